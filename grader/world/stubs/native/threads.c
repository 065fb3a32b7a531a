/* Threads take turns, as grader/run/turns.py describes. */
#include "world.h"
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#define LISTENING (SECOND / 200)

struct sleeper {
    uint64_t until;
    int shown, due; /* its pause is already on the terminal; it waits for no time at all */
    struct sleeper *next;
};

static struct sleeper *first;
static uint64_t slept;
static long threaded_process; /* a fork of it has one thread again */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void enlist(struct sleeper *me, uint64_t nanoseconds) {
    pthread_mutex_lock(&lock);
    me->until = slept + nanoseconds;
    struct sleeper **place = &first;
    while (*place && (*place)->until <= me->until) place = &(*place)->next;
    me->next = *place;
    *place = me;
    world()->sleepers++;
    world()->due += me->due;
    pthread_mutex_unlock(&lock);
}

static void leave(void *sleeper) {
    struct sleeper *me = sleeper, **place = &first;
    pthread_mutex_lock(&lock);
    while (*place != me) place = &(*place)->next;
    *place = me->next;
    world()->sleepers--;
    world()->due -= me->due;
    pthread_mutex_unlock(&lock);
}

/* Every sleeper hears the bell, and the first alone answers it. */
static int answers_bell(struct sleeper *me, int milliseconds) {
    struct pollfd bell = {BELL_FD, POLLIN, 0};
    char ring;
    if (REAL(poll)(&bell, 1, milliseconds) <= 0) return 0;
    if (!(bell.revents & POLLIN)) return 1; /* the program has closed it */
    pthread_mutex_lock(&lock);
    int mine = first == me, shown = 0;
    if (mine && syscall(SYS_ppoll, &bell, 1, &(struct timespec){0, 0}, NULL, 0) == 1) {
        syscall(SYS_read, BELL_FD, &ring, 1);
        for (struct sleeper *each = first; each; each = each->next) shown |= each->shown;
    } else {
        mine = 0;
    }
    uint64_t passed = mine ? me->until - slept : 0;
    slept += passed;
    world()->clock += passed;
    pthread_mutex_unlock(&lock);
    if (passed && !shown) show_pause(passed);
    return mine;
}

static void await_turn(struct sleeper *me) {
    pthread_cleanup_push(leave, me);
    while (!answers_bell(me, -1)) sched_yield();
    pthread_cleanup_pop(1);
}

void pass_time(uint64_t nanoseconds) {
    int alone = !threaded_process || threaded_process != syscall(SYS_getpid);
    struct sleeper me = {.shown = alone || syscall(SYS_gettid) == threaded_process};
    if (me.shown) show_pause(nanoseconds);
    if (alone) {
        world()->clock += nanoseconds;
    } else if (fcntl(BELL_FD, F_GETFD) >= 0) {
        enlist(&me, nanoseconds);
        await_turn(&me);
    } else if (!me.shown) { /* under a debugger, where time is real */
        syscall(SYS_nanosleep, &(struct timespec){nanoseconds / SECOND, nanoseconds % SECOND}, NULL);
    }
}

static void take_turns(void) {
    if (threaded_process != syscall(SYS_getpid)) first = NULL;
    threaded_process = syscall(SYS_getpid);
    world()->threaded = 1;
}

#if __GLIBC_PREREQ(2, 30)
/* A condition and the bell cannot be waited for together, so this listens to each in turn. */
int pthread_cond_clockwait(pthread_cond_t *condition, pthread_mutex_t *held, clockid_t which,
                           const struct timespec *end) {
    (void)which;
    uint64_t until = end->tv_sec * SECOND + end->tv_nsec, now = world()->clock;
    if (until <= now) return ETIMEDOUT;
    struct sleeper me = {0};
    int result;
    take_turns();
    enlist(&me, until - now);
    pthread_cleanup_push(leave, &me);
    do {
        struct timespec soon;
        syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &soon);
        soon.tv_sec += (soon.tv_nsec + LISTENING) / SECOND;
        soon.tv_nsec = (soon.tv_nsec + LISTENING) % SECOND;
        result = REAL(pthread_cond_clockwait)(condition, held, CLOCK_MONOTONIC, &soon);
    } while (result == ETIMEDOUT && !answers_bell(&me, 0));
    pthread_cleanup_pop(1);
    return result;
}

int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *held,
                           const struct timespec *end) {
    return pthread_cond_clockwait(condition, held, CLOCK_REALTIME, end);
}
#endif

int pthread_create(pthread_t *thread, const pthread_attr_t *how, void *(*work)(void *), void *data) {
    struct sleeper me = {.due = 1};
    take_turns();
    enlist(&me, 0);
    int error = REAL(pthread_create)(thread, how, work, data);
    await_turn(&me);
    return error;
}
