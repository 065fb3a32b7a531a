/* Random sources. A generator still runs from the seed that the program gave it, so a missing seed
 * shows; each draw is counted, and replaced while chosen values remain. */
#include "world.h"
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define WITH_REAL(name) __typeof__(&name) real = REAL(name)

/* A chosen value lies in the middle of the k-th n-th of [low, high] and is also k modulo n, so it
 * means k whether the program scales it or takes a remainder. */
static uint64_t next_draw(uint64_t natural, uint64_t low, uint64_t high) {
    struct world *w = world();
    if (w->marked) show_pause(0);
    if (w->draws < MOST_DRAWS) w->log[w->draws].n = 0; /* it may be one that was taken back */
    uint64_t index = w->draws++ - w->script_start;
    if (index >= w->script_length || index >= MOST_DRAWS) return natural;
    uint64_t k = w->script[index].k, n = w->script[index].n;
    uint64_t middle = low + (uint64_t)(((__uint128_t)(high - low) + 1) * (2 * k + 1) / (2 * n));
    uint64_t value = middle - middle % n + k;
    return value >= low && value <= high ? value : middle;
}

static uint64_t device_run; /* device draws since a generator's last */

/* A generator's draw; engines.cpp calls this too. What a device gave just before it was only a
 * seed, so that is taken back: it is no draw, and uses up no chosen value. */
uint64_t grader_draw(uint64_t natural, uint64_t low, uint64_t high) {
    struct world *w = world();
    w->draws -= device_run;
    if (w->script_start > w->draws) w->script_start = w->draws;
    device_run = 0;
    return next_draw(natural, low, high);
}

static long draw31(long natural) { return grader_draw(natural, 0, RAND_MAX); }

static uint32_t device_draw(void) {
    world()->device_draws++;
    device_run++;
    return next_draw(entropy() >> 32, 0, UINT32_MAX);
}

int rand(void) { WITH_REAL(rand); return draw31(real()); }
long random(void) { WITH_REAL(random); return draw31(real()); }
int rand_r(unsigned *state) { WITH_REAL(rand_r); return draw31(real(state)); }
long lrand48(void) { WITH_REAL(lrand48); return draw31(real()); }
long nrand48(unsigned short state[3]) { WITH_REAL(nrand48); return draw31(real(state)); }
long mrand48(void) { WITH_REAL(mrand48); return (int32_t)grader_draw(real(), 0, UINT32_MAX); }

static double draw_fraction(double natural) {
    return grader_draw(natural * 0x1p48, 0, (1ull << 48) - 1) / 0x1p48;
}

double drand48(void) { WITH_REAL(drand48); return draw_fraction(real()); }
double erand48(unsigned short state[3]) { WITH_REAL(erand48); return draw_fraction(real(state)); }

void srand(unsigned seed) { WITH_REAL(srand); world()->reseeds++; real(seed); }
void srandom(unsigned seed) { WITH_REAL(srandom); world()->reseeds++; real(seed); }
void srand48(long seed) { WITH_REAL(srand48); world()->reseeds++; real(seed); }

/* std::random_device::_M_getval() */
unsigned _ZNSt13random_device9_M_getvalEv(void *device) { (void)device; return device_draw(); }

uint32_t arc4random(void) { return device_draw(); }

/* The last draw became the k-th of n outcomes; engines.cpp calls this too. A choice among one
 * outcome is no draw, unless the chosen value was just that. */
void grader_outcome(uint64_t k, uint64_t n) {
    struct world *w = world();
    uint64_t number = w->draws - 1, index = number - w->script_start;
    if (n == 1 && !(index < w->script_length && index < MOST_DRAWS && w->script[index].n == 1)) {
        w->draws--;
        device_run -= device_run > 0;
    } else if (number < MOST_DRAWS && n <= UINT32_MAX) {
        w->log[number].k = k;
        w->log[number].n = n;
    }
}

uint32_t arc4random_uniform(uint32_t bound) {
    uint32_t n = bound ? bound : 1, k = device_draw() % n;
    grader_outcome(k, n);
    return k;
}

void arc4random_buf(void *buffer, size_t length) {
    for (unsigned char *byte = buffer; length--; byte++) *byte = entropy();
}

ssize_t getrandom(void *buffer, size_t length, unsigned flags) {
    (void)flags;
    arc4random_buf(buffer, length);
    return length;
}

int getentropy(void *buffer, size_t length) { arc4random_buf(buffer, length); return 0; }

pid_t getpid(void) {
    static pid_t id, real;
    if (real != syscall(SYS_getpid)) id = 1000 + entropy() % 4000000; /* a fork has its own */
    real = syscall(SYS_getpid);
    return id;
}

/* /dev/urandom becomes a file of this world's bytes. */
static int is_device(const char *path) {
    return !strcmp(path, "/dev/urandom") || !strcmp(path, "/dev/random");
}

static int open_device(void) {
    int fd = memfd_create("urandom", 0);
    uint64_t block[512];
    for (off_t offset = 0; offset < 1 << 18; offset += sizeof block) {
        for (int i = 0; i < 512; i++) block[i] = entropy();
        if (pwrite(fd, block, sizeof block, offset) < 0) break;
    }
    return fd;
}

#define STUB_FOPEN(name)                                                        \
    FILE *name(const char *path, const char *mode) {                            \
        WITH_REAL(name);                                                        \
        return is_device(path) ? fdopen(open_device(), "r") : real(path, mode); \
    }
STUB_FOPEN(fopen)
STUB_FOPEN(fopen64)

int open(const char *path, int flags, ...) {
    va_list more;
    va_start(more, flags);
    mode_t mode = va_arg(more, mode_t);
    va_end(more);
    return is_device(path) ? open_device() : openat(AT_FDCWD, path, flags, mode);
}
