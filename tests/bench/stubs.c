// What the baselines are given, so that they play the same games as the grader and never sleep.
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

time_t time(time_t *result) {
    time_t now = atol(getenv("BENCH_CLOCK"));
    if (result) *result = now;
    return now;
}

unsigned sleep(unsigned seconds) { return 0; }

int system(const char *command) { return write(1, "\033[H\033[2J", 7) < 0; }
