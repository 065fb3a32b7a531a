/* The clock, and sleeps that only move it and tell the grader. */
#include "world.h"
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define SPINNING 20000 /* this many readings in a row are a pause made by watching the clock */

static uint64_t readings, started;

static uint64_t now(void) {
    static uint64_t draws;
    if (!started) started = world()->clock;
    if (draws != world()->draws) readings = 0;
    draws = world()->draws;
    if (++readings > SPINNING && readings % 100 == 0) pass_time(SECOND / 100);
    return world()->clock += 1000 + entropy() % 1000;
}

int rest(uint64_t nanoseconds) {
    readings = 0;
    pass_time(nanoseconds);
    return 0;
}

time_t time(time_t *out) {
    time_t seconds = now() / SECOND;
    if (out) *out = seconds;
    return seconds;
}

int clock_gettime(clockid_t which, struct timespec *out) {
    (void)which;
    uint64_t moment = now();
    *out = (struct timespec){moment / SECOND, moment % SECOND};
    return 0;
}

int timespec_get(struct timespec *out, int base) { clock_gettime(0, out); return base; }

int gettimeofday(struct timeval *restrict out, void *restrict zone) {
    (void)zone;
    uint64_t moment = now();
    *out = (struct timeval){moment / SECOND, moment % SECOND / 1000};
    return 0;
}

clock_t clock(void) {
    uint64_t moment = now();
    return (moment - started) / 1000 + started % 1000003;
}

unsigned sleep(unsigned seconds) { return rest(seconds * SECOND); }
int usleep(useconds_t microseconds) { return rest(microseconds * 1000ull); }

int nanosleep(const struct timespec *length, struct timespec *left) {
    (void)left;
    if (length->tv_sec < 0 || (uint64_t)length->tv_nsec >= SECOND) return -1;
    return rest(length->tv_sec * SECOND + length->tv_nsec);
}

int clock_nanosleep(clockid_t which, int flags, const struct timespec *t, struct timespec *left) {
    (void)which;
    if (!(flags & TIMER_ABSTIME)) return nanosleep(t, left);
    uint64_t until = t->tv_sec * SECOND + t->tv_nsec;
    return rest(until > world()->clock ? until - world()->clock : 0);
}
