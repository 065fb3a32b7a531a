/* At a fatal signal, leave the call stack in the world file, so that a report can name the line. */
#include "world.h"
#include <execinfo.h>
#include <link.h>
#include <signal.h>

static int find_program(struct dl_phdr_info *info, size_t size, void *base) {
    (void)size;
    *(uintptr_t *)base = info->dlpi_addr;
    return 1; /* the program itself comes first */
}

static void record(int number) {
    void *frames[MOST_FRAMES];
    uintptr_t base = 0;
    dl_iterate_phdr(find_program, &base);
    int count = backtrace(frames, MOST_FRAMES);
    /* Frames 0 and 1 are this handler's. Above frame 2 they are return addresses, one past the call. */
    for (int i = 2; i < count; i++) world()->frames[i - 2] = (uintptr_t)frames[i] - base - (i > 2);
    world()->frame_count = count > 2 ? count - 2 : 0;
    raise(number);
}

__attribute__((constructor)) static void watch(void) {
    static char spare[1 << 16]; /* the program's own stack may be what ran out */
    sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, NULL);
    struct sigaction action = {.sa_handler = record, .sa_flags = SA_ONSTACK | SA_RESETHAND};
    for (const int *n = (int[]){SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, 0}; *n; n++)
        sigaction(*n, &action, NULL);
}
