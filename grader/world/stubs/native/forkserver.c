/* This holds a native program just before its own first instruction and forks it for each run,
 * which spares every game the loading of its libraries. Each fork is made while the grader still
 * judges the game before. It says "started" on RUNS_FD, and waits there for its request. On
 * CONTROL_FD the server hears "stop" and says "ended", as the launcher does.
 *
 * It lives in the student's process, so nothing depends on its honesty: the launcher confined it,
 * and clears up after it. It never allocates, as programs rely on fresh heap memory being zero. */
#include "world.h"
#include <alloca.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define RUNS_FD 196 /* these four are as in grader/sandbox/inside/server.py */
#define CONTROL_FD 197
#define MOST_FILES 16
#define ASIDE 232 /* above every number that a request names */

struct request {
    int targets[MOST_FILES]; /* the numbers that the attached files are to have */
    char folder[PATH_MAX];
};

static void say(int fd, const char *text) {
    if (send(fd, text, strlen(text), MSG_NOSIGNAL) < 0) _exit(1);
}

static void await_run(void) {
    union { struct cmsghdr head; char bytes[CMSG_SPACE(sizeof(int) * MOST_FILES)]; } attached;
    struct request request;
    struct iovec body = {&request, sizeof request};
    struct msghdr message = {.msg_iov = &body, .msg_iovlen = 1, .msg_control = &attached,
                             .msg_controllen = sizeof attached};
    setsid();
    say(RUNS_FD, "started");
    if (recvmsg(RUNS_FD, &message, 0) <= 0 || chdir(request.folder)) _exit(127);
    close(RUNS_FD);
    int *fds = (int *)CMSG_DATA(&attached.head);
    int count = (attached.head.cmsg_len - CMSG_LEN(0)) / sizeof(int);
    for (int i = 0; i < count; i++) {
        int aside = fcntl(fds[i], F_DUPFD, ASIDE);
        close(fds[i]);
        fds[i] = aside;
    }
    for (int i = 0; i < count; i++) {
        dup2(fds[i], request.targets[i]);
        close(fds[i]);
    }
    syscall(SYS_ioctl, 1, TIOCSCTTY, 0);
}

static void supervise(pid_t pid, int signals) {
    struct pollfd events[] = {{CONTROL_FD, POLLIN, 0}, {signals, POLLIN, 0}};
    struct signalfd_siginfo signal;
    struct rusage used;
    int status, flags = WNOHANG;
    while (wait4(pid, &status, flags, &used) != pid) {
        REAL(poll)(events, 2, -1);
        if (events[0].revents || read(signals, &signal, sizeof signal) < 0) {
            kill(pid, SIGKILL);
            flags = 0;
        }
    }
    long cpu = (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000L + used.ru_utime.tv_usec +
               used.ru_stime.tv_usec;
    siginfo_t other;
    int leftovers = !waitid(P_ALL, 0, &other, WEXITED | WNOHANG | WNOWAIT);
    char answer[64];
    snprintf(answer, sizeof answer, "ended %d %ld %d", status, cpu, leftovers);
    say(CONTROL_FD, answer);
    /* Every run gets one "stop". Leftovers pass to the launcher, which kills them. */
    if (recv(CONTROL_FD, answer, sizeof answer, 0) <= 0 || leftovers) _exit(0);
}

/* Returns only in a fork. */
__attribute__((noinline)) static void serve(void) {
    sigset_t child, before;
    sigemptyset(&child);
    sigaddset(&child, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child, &before);
    int signals = signalfd(-1, &child, 0);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    for (;;) {
        pid_t pid = fork();
        if (pid < 0) _exit(1);
        if (pid == 0) {
            close(signals);
            close(CONTROL_FD);
            sigprocmask(SIG_SETMASK, &before, NULL);
            await_run();
            return;
        }
        supervise(pid, signals);
    }
}

/* Before the other stubs, so that those start afresh in each fork. */
__attribute__((constructor(101))) static void start(void) {
    /* Work far down the stack, so that uninitialised variables hold what they would have held. */
    *(volatile char *)alloca(1 << 16) = 0;
    if (fcntl(CONTROL_FD, F_GETFD) >= 0) serve(); /* not in programs that this one starts */
    errno = 0;
}
