/* The shared file that grader/world/world.py describes, for the stubs preloaded into C and C++
 * programs. No stub allocates or flushes: programs rely on fresh heap memory being zero, and an
 * unflushed prompt must stay as invisible as it is to a person. */
#pragma once
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stddef.h>
#include <stdint.h>

#define BELL_FD 195
#define WORLD_FD 198
#define TERMINAL_FD 199
#define MOST_FRAMES 32
#define MOST_DRAWS 16384
#define PRIVATE __attribute__((visibility("hidden")))
#define SECOND 1000000000ull
#define REAL(name) \
    ({ static void *found; (__typeof__(&name))(found ?: (found = dlsym(RTLD_NEXT, #name))); })

struct world {
    uint64_t entropy, clock, token, draws, device_draws, reseeds;
    uint64_t script_start, script_length, frame_count, marked, started;
    volatile uint64_t threaded, sleepers, due, polls, polling;
    uint64_t frames[MOST_FRAMES];
    struct { uint32_t k, n; } script[MOST_DRAWS], log[MOST_DRAWS];
};

PRIVATE struct world *world(void);
PRIVATE uint64_t entropy(void);
PRIVATE void to_terminal(const char *text, size_t length);
PRIVATE void show_pause(uint64_t nanoseconds);
PRIVATE void pass_time(uint64_t nanoseconds);
PRIVATE int rest(uint64_t nanoseconds);
