/* At a fatal signal, leave the call stack in the world file, so that a report can name the line. */
#include "world.h"
#include <execinfo.h>
#include <link.h>
#include <signal.h>
#include <sys/resource.h>
#include <ucontext.h>

static int find_program(struct dl_phdr_info *info, size_t size, void *base) {
    (void)size;
    *(uintptr_t *)base = info->dlpi_addr;
    return 1; /* the program itself comes first */
}

#define STACK_OVERFLOW UINT64_MAX /* stands before the frames */

static uintptr_t stack_top;

/* The fault lies past the end of the stack, and so does the stack pointer. */
static int overflowed(int number, const siginfo_t *info, const ucontext_t *context) {
#if defined __x86_64__
    uintptr_t pointer = context->uc_mcontext.gregs[REG_RSP];
#elif defined __aarch64__
    uintptr_t pointer = context->uc_mcontext.sp;
#else
    uintptr_t pointer = (uintptr_t)info->si_addr;
#endif
    struct rlimit room;
    uintptr_t fault = (uintptr_t)info->si_addr, slack = 1 << 17;
    if (number != SIGSEGV || getrlimit(RLIMIT_STACK, &room) || pointer > stack_top) return 0;
    uintptr_t depth = stack_top - pointer;
    return depth + slack > room.rlim_cur && fault + slack > pointer && fault < stack_top;
}

static void record(int number, siginfo_t *info, void *context) {
    void *frames[MOST_FRAMES];
    uintptr_t base = 0;
    dl_iterate_phdr(find_program, &base);
    int count = backtrace(frames, MOST_FRAMES);
    /* Frames 0 and 1 are this handler's. Above frame 2 they are return addresses, one past the call. */
    struct world *w = world();
    w->frame_count = 0;
    if (overflowed(number, info, context)) w->frames[w->frame_count++] = STACK_OVERFLOW;
    for (int i = 2; i < count; i++) w->frames[w->frame_count++] = (uintptr_t)frames[i] - base - (i > 2);
    raise(number);
}

__attribute__((constructor)) static void watch(void) {
    static char spare[1 << 16]; /* the program's own stack may be what ran out */
    sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, NULL);
    struct sigaction action = {.sa_sigaction = record,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    stack_top = (uintptr_t)&action;
    for (const int *n = (int[]){SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, 0}; *n; n++)
        sigaction(*n, &action, NULL);
}
