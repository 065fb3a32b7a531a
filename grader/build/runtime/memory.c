/* Linked with AddressSanitizer, which finds invalid accesses. Its own search for leaks needs ptrace
 * and /proc, which the sandbox withholds, so that is done here: at the exit, a block is lost if no
 * chain of pointers leads to it from a global, or from the stack of a program that called `exit`. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <link.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>

int __sanitizer_install_malloc_and_free_hooks(void (*)(const void *, size_t), void (*)(const void *));
void __sanitizer_set_report_fd(void *);
void __sanitizer_start_switch_fiber(void **, const void *, size_t);
void __sanitizer_finish_switch_fiber(void *, const void **, size_t *);
int __sanitizer_get_ownership(const void *);
const char *__asan_locate_address(void *, char *, size_t, void **, size_t *);
size_t __asan_get_alloc_stack(void *, void **, size_t, int *);
void *__asan_get_current_fake_stack(void);
void *__asan_addr_is_in_fake_stack(void *, void *, void **, void **);
int __real_main(int, char **, char **);
extern void *__libc_stack_end;

#define SLOTS (1u << 23) /* untouched pages cost nothing */
#define MOST_FRAMES 16
#define MOST_SHOWN 200

struct block { uintptr_t start; size_t size; int reached; };

static struct block *blocks; /* every allocation, in order; tidied when full and at the exit */
static size_t count, *waiting, waiting_count;
static int report = -1, main_returned, overfull;
static volatile char busy;

const char *__asan_default_options(void) {
    return "detect_leaks=0:verify_asan_link_order=0:symbolize=0:abort_on_error=1:handle_segv=2:"
           "detect_stack_use_after_return=1:allocator_may_return_null=1:quarantine_size_mb=32:"
           "fast_unwind_on_malloc=0:malloc_context_size=16:detect_odr_violation=0:"
           "new_delete_type_mismatch=1:print_legend=0:color=never";
}

static void sift(size_t at, size_t end) {
    for (size_t child; (child = 2 * at + 1) < end; at = child) {
        child += child + 1 < end && blocks[child + 1].start > blocks[child].start;
        if (blocks[at].start >= blocks[child].start) return;
        struct block held = blocks[at];
        blocks[at] = blocks[child], blocks[child] = held;
    }
}

/* Keep each live block once, in the order of addresses. qsort would allocate. */
static void tidy(void) {
    size_t live = 0, kept = 0;
    for (size_t i = 0; i < count; i++)
        if (__sanitizer_get_ownership((void *)blocks[i].start)) blocks[live++] = blocks[i];
    for (size_t at = live / 2; at--;) sift(at, live);
    for (size_t end = live; end-- > 1;) {
        struct block held = blocks[0];
        blocks[0] = blocks[end], blocks[end] = held;
        sift(0, end);
    }
    for (size_t i = 0; i < live; i++)
        if (!kept || blocks[kept - 1].start != blocks[i].start) blocks[kept++] = blocks[i];
    count = kept;
}

static void allocated(const void *start, size_t size) {
    while (__atomic_test_and_set(&busy, __ATOMIC_ACQUIRE)) {}
    if (count == SLOTS && !overfull) tidy(), overfull = count > SLOTS / 2;
    if (!overfull) blocks[count++] = (struct block){(uintptr_t)start, size, 0};
    __atomic_clear(&busy, __ATOMIC_RELEASE);
}

static void freed(const void *start) { (void)start; }

static void scan(const void *from, const void *to) {
    for (const uintptr_t *word = (void *)(((uintptr_t)from + 7) & ~7ul); word + 1 <= (uintptr_t *)to; word++) {
        size_t low = 0, high = count;
        while (low < high) {
            size_t middle = (low + high) / 2;
            if (blocks[middle].start <= *word) low = middle + 1; else high = middle;
        }
        struct block *found = low ? &blocks[low - 1] : NULL;
        if (found && !found->reached && *word <= found->start + found->size)
            found->reached = 1, waiting[waiting_count++] = low - 1;
    }
}

static int scan_globals(struct dl_phdr_info *info, size_t size, void *unused) {
    (void)size, (void)unused;
    for (const char *letter = info->dlpi_name; *letter; letter++) /* it remembers every block */
        if (!__builtin_strncmp(letter, "/libasan", 8) || !__builtin_strncmp(letter, "rt.asan", 7)) return 0;
    for (const ElfW(Phdr) *part = info->dlpi_phdr; part < info->dlpi_phdr + info->dlpi_phnum; part++) {
        char *start = part->p_type == PT_TLS ? info->dlpi_tls_data : (char *)info->dlpi_addr + part->p_vaddr;
        if (start && (part->p_type == PT_TLS || (part->p_type == PT_LOAD && part->p_flags & PF_W)))
            scan(start, start + part->p_memsz);
    }
    return 0;
}

/* The sanitizer moves local variables to frames of its own, to which the real stack points. */
static void scan_stack(void) {
    jmp_buf registers;
    __builtin_unwind_init();
    setjmp(registers);
    void *moved = __asan_get_current_fake_stack(), *from, *to;
    scan(&registers, __libc_stack_end);
    for (void **word = (void **)&registers; moved && word < (void **)__libc_stack_end; word++)
        if (__asan_addr_is_in_fake_stack(moved, *word, &from, &to)) scan(from, to);
}

static void follow(void) {
    while (waiting_count) {
        struct block *next = &blocks[waiting[--waiting_count]];
        scan((void *)next->start, (void *)(next->start + next->size));
    }
}

/* The loader keeps what it allocates for threads where no scan finds it. */
static int by_loader(void *caller) { return (uintptr_t)caller - getauxval(AT_BASE) < 1 << 18; }

__attribute__((destructor(101))) static void find_leaks(void) {
    if (overfull) return;
    overfull = 1; /* what is allocated from now on is ours */
    tidy();
    for (size_t i = 0; i < count; i++) { /* an address may have been used twice */
        void *start;
        __asan_locate_address((void *)blocks[i].start, NULL, 0, &start, &blocks[i].size);
    }
    dl_iterate_phdr(scan_globals, NULL);
    if (!main_returned) scan_stack();
    follow();
    size_t lost = 0;
    for (struct block *block = blocks; block < blocks + count; block++) {
        void *frames[MOST_FRAMES];
        int thread;
        size_t depth = block->reached ? 0 : __asan_get_alloc_stack((void *)block->start, frames, MOST_FRAMES, &thread);
        if (depth < 2 || by_loader(frames[1])) continue;
        dprintf(report, "lost %zu", block->size);
        for (size_t i = 0; i < depth && lost < MOST_SHOWN; i++) dprintf(report, " %p", frames[i]);
        dprintf(report, "\n");
        if (++lost == 100 * MOST_SHOWN) break;
    }
}

static void *reserve(size_t size) {
    return mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
}

/* The sanitizer looks for the stack in /proc. Where that is closed it would miss dangling pointers,
 * and see mistakes after each exception. */
static void name_the_stack(void) {
    struct rlimit room;
    void *moved;
    getrlimit(RLIMIT_STACK, &room);
    uintptr_t top = ((uintptr_t)__libc_stack_end | 4095) + 1;
    __sanitizer_start_switch_fiber(&moved, (void *)(top - room.rlim_cur), room.rlim_cur);
    __sanitizer_finish_switch_fiber(moved, NULL, NULL);
}

__attribute__((constructor(101))) static void watch(void) {
    name_the_stack();
    report = open(".memory-report", O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0644);
    __sanitizer_set_report_fd((void *)(intptr_t)report);
    blocks = reserve(SLOTS * sizeof *blocks);
    waiting = reserve(SLOTS * sizeof *waiting);
    __sanitizer_install_malloc_and_free_hooks(allocated, freed);
}

void grader_main_returned(void) { main_returned = 1; }

/* Under a driver, driver.c has this job. */
__attribute__((weak)) int __wrap_main(int total, char **arguments, char **environment) {
    int status = __real_main(total, arguments, environment);
    grader_main_returned();
    return status;
}
