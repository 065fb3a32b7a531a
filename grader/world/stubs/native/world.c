/* Reaching the world file and the terminal. */
#include "world.h"
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static struct world *shared, alone;

struct world *world(void) {
    if (!shared) {
        shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, WORLD_FD, 0);
        if (shared == MAP_FAILED) shared = &alone; /* a child whose descriptors were closed */
    }
    return shared;
}

uint64_t entropy(void) { /* SplitMix64 */
    uint64_t z = world()->entropy += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

void to_terminal(const char *text, size_t length) {
    if (write(TERMINAL_FD, text, length) < 0) return;
}

void show_pause(uint64_t nanoseconds) {
    char marker[80];
    to_terminal(marker, snprintf(marker, sizeof marker, "\033_%lu:%lu:%lu\033\\", world()->token,
                                 nanoseconds / 1000, world()->draws));
}

__attribute__((constructor)) static void begin(void) {
    shared = NULL; /* another library may have asked before the fork server had a game */
    world()->started = 1;
}
