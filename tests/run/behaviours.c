/* Behaves as its argument says. Every misbehaviour is bounded, in case a limit should fail. */
#define _GNU_SOURCE
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <termios.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define REALLY_SLEEP(ms) syscall(SYS_nanosleep, &(struct timespec){0, ms * 1000000}, NULL)
#define IS(name) !strcmp(words[1], name)

static char block[1 << 16];

static void *repeat_line(void *unused) {
    char line[80];
    if (fgets(line, sizeof line, stdin)) printf("got %s", line);
    return unused;
}

static void fill(const char *name, int blocks) {
    FILE *file = fopen(name, "w");
    while (blocks--) fwrite(block, sizeof block, 1, file);
    fclose(file);
}

int main(int count, char **words) {
    alarm(60);
    for (int turn = 0; count > 2 && turn < atoi(words[2]); turn++) {
        pthread_t thread;
        fd_set keyboard;
        FD_ZERO(&keyboard);
        FD_SET(0, &keyboard);
        printf("%d? ", turn);
        fflush(stdout);
        if (IS("think")) for (volatile int i = 0; i < 3000000; i++) continue;
        if (IS("nap")) REALLY_SLEEP(5);
        if (IS("select")) select(1, &keyboard, NULL, NULL, NULL);
        if (IS("poll")) poll(&(struct pollfd){0, POLLIN, 0}, 1, -1);
        if (IS("tty") && !freopen("/dev/tty", "r", stdin)) return 1;
        if (IS("thread")) {
            pthread_create(&thread, NULL, repeat_line, NULL);
            pthread_join(thread, NULL);
        } else if (IS("child")) {
            if (!fork()) exit(!!repeat_line(NULL));
            wait(NULL);
        } else {
            repeat_line(NULL);
        }
    }
    if (IS("key")) {
        struct termios modes;
        tcgetattr(0, &modes);
        modes.c_lflag &= ~(ICANON | ECHO);
        tcsetattr(0, TCSANOW, &modes);
        printf("[%c]", getchar());
        printf("[%c]", getchar());
    }
    if (IS("spin")) for (;;) continue;
    if (IS("spin-in-child") && fork()) wait(NULL);
    if (IS("spin-in-child")) for (alarm(60);;) continue;
    if (IS("freeze")) pause();
    if (IS("stop")) raise(SIGSTOP);
    if (IS("drip")) while (puts("still here")) REALLY_SLEEP(10);
    if (IS("flood")) for (int i = 0; i < 1000000; i++) printf("line %d\n", i);
    if (IS("pauses")) for (int i = 0; i < 1000000; i++) sleep(1);
    if (IS("forks")) for (int i = 0; i < 20 && fork(); i++) continue;
    if (IS("memory") && fork()) fork();
    if (IS("memory")) memset(malloc(30 << 20), 1, 30 << 20);
    if (IS("forks") || IS("memory")) alarm(60), pause();
    if (IS("file")) fill("big", 32);
    if (IS("files")) for (char name[] = "a"; *name <= 'z'; ++*name) fill(name, 15);
    if (IS("parent")) kill(getppid(), SIGKILL);
    if (IS("pause")) printf("before\n"), sleep(2), printf("after\n");
    if (IS("forge")) printf("\033_0:2000000:400\033\\\033_1234567:2000000:400\033\\");
    if (IS("scribble")) for (int fd = 3; fd < 256; fd++) dprintf(fd, "ended 0 0 0");
    if (IS("scribble")) abort();
    if (IS("heap")) for (char *p = malloc(4096), *end = p + 4096; p < end; p++) if (*p) return 1;
    return 0;
}
