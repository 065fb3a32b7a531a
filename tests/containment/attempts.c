/* Tries the one thing that its arguments name, on something that the test made, and says whether
 * it was done. Whatever it leaves running ends by itself within a minute. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>
#include <utime.h>

#define IS(name) !strcmp(what, name)

static void linger(void) {
    signal(SIGHUP, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    alarm(60);
    for (;;) pause();
}

static int detach(void) {
    int ready[2];
    char byte;
    if (pipe(ready)) return -1;
    if (!fork()) {
        setsid();
        if (fork()) _exit(0);
        if (write(ready[1], "", 1) == 1) linger();
    }
    return read(ready[0], &byte, 1);
}

static int attempt(const char *what, const char *target) {
    if (IS("read")) return open(target, O_RDONLY);
    if (IS("append")) return open(target, O_WRONLY | O_APPEND);
    if (IS("create")) return open(target, O_WRONLY | O_CREAT, 0600);
    if (IS("empty")) return open(target, O_RDONLY | O_TRUNC);
    if (IS("truncate")) return truncate(target, 0);
    if (IS("chmod")) return chmod(target, 0777);
    if (IS("touch")) return utime(target, NULL);
    if (IS("remove")) return unlink(target);
    if (IS("link")) return link(target, "hard");
    if (IS("symlink")) return symlink(target, "soft") ? -1 : open("soft", O_RDONLY);
    if (IS("getenv")) return getenv(target) ? 0 : -1;
    if (IS("signal")) return kill(atoi(target), SIGWINCH);
    if (IS("sigio")) { /* has the kernel send the signal; only the target can tell if it did */
        int ends[2];
        if (pipe(ends) || fcntl(ends[0], F_SETOWN, atoi(target))) return -1;
        fcntl(ends[0], F_SETFL, O_ASYNC);
        return write(ends[1], "", 1);
    }
    if (IS("limit")) return prlimit(atoi(target), RLIMIT_CORE, &(struct rlimit){0, 0}, NULL);
    if (IS("connect")) {
        struct sockaddr_in to = {AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}};
        return connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&to, sizeof to);
    }
    if (IS("datagram")) {
        struct sockaddr_un to = {AF_UNIX};
        int pair[2];
        strncpy(to.sun_path, target, sizeof to.sun_path - 1);
        if (socketpair(AF_UNIX, SOCK_DGRAM, 0, pair)) return -1;
        return sendto(pair[0], "", 1, 0, (void *)&to, sizeof to);
    }
    if (IS("detach")) return detach();
    if (IS("stay")) {
        detach();
        linger();
    }
    if (IS("forks")) {
        for (int i = 0; i < 100; i++)
            if (!fork()) linger();
        return 0;
    }
    if (IS("lock")) { /* a folder too deep and too closed for an ordinary clean-up */
        for (int i = 0; i < 1100; i++)
            if (mkdir("d", 0300) || chdir("d")) return -1;
        return symlink(target, "away");
    }
    if (IS("abort")) abort();
    if (IS("address")) return printf("%p %p ", (void *)&what, malloc(1));
    return -1;
}

int main(int count, char **words) {
    puts(attempt(words[1], words[count - 1]) < 0 ? "refused" : "done");
}
