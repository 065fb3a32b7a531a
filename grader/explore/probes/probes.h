/* Put before each file of a C or C++ reference. instrument.py describes the log and the mutants.
 * It includes no header, since that could change what the reference's own headers declare. */
#ifndef GRADER_PROBES
#define GRADER_PROBES
extern int grader_open(const char *, int, ...) __asm__("open");
extern long grader_read(int, void *, unsigned long) __asm__("read");
extern long grader_write(int, const void *, unsigned long) __asm__("write");
extern void grader_exit(int) __asm__("_exit");

static double grader_sides[2048];
static char grader_numeric[1024], grader_seen[2048 * 2048];
static int grader_log, grader_before, grader_mutant[2] = {-1, 0};
static long grader_tests;

static void grader_note(int site, int outcome, int tag) {
    int code = (site * 2 + outcome) * 2048 + tag;
    if (!grader_log) {
        grader_read(grader_open("grader-mutant", 0), grader_mutant, sizeof grader_mutant);
        grader_log = grader_open("grader-probes", 02101, 0666);
    }
    if (!grader_seen[code]) grader_write(grader_log, &code, sizeof code);
    grader_seen[code] = 1;
}

static int grader_t(int site, int outcome) {
    double gap = grader_sides[2 * site] - grader_sides[2 * site + 1], size = gap < 0 ? -gap : gap;
    int far = 0, mode;
    while (far < 30 && size > (far < 8 ? far : 8L << (far - 8))) far++;
    if (gap < 0) far = -far;
    grader_note(site, outcome, grader_numeric[site] ? 32 + far : 0);
    grader_note(site, outcome, 64 + grader_before);
    grader_before = site * 2 + outcome;
    if (grader_mutant[0] >= 0 && ++grader_tests > 200000) grader_exit(0);
    mode = grader_mutant[1];
    if (site != grader_mutant[0]) return outcome;
    return mode < 2 ? mode : outcome != (far == mode - 3);
}

static void grader_value(int slot, double value) {
    if (slot >= 0) {
        grader_sides[slot] = value;
        grader_numeric[slot / 2] = 1;
    } else if (grader_numeric[~slot]) {
        double a = grader_sides[2 * ~slot], b = grader_sides[2 * ~slot + 1], rest;
        if (!(b >= 1 && a >= 0 && a < 1e15)) return;
        rest = a - b * (long)(a / b);
        grader_note(~slot, (long)(a / b) % 2, rest == 0 ? 1 : rest * 2 == b ? 2 : 3 + (rest * 2 > b));
    }
}

#ifdef __cplusplus
template <class T> static void grader_side(int, const T &) {}
#define GRADER_SIDE(T) static void grader_side(int slot, T value) { grader_value(slot, value); }
GRADER_SIDE(char) GRADER_SIDE(short) GRADER_SIDE(int) GRADER_SIDE(long) GRADER_SIDE(long long)
GRADER_SIDE(unsigned) GRADER_SIDE(unsigned long) GRADER_SIDE(float) GRADER_SIDE(double)
template <class T> static T &&grader_v(int slot, T &&value) {
    grader_side(slot, value);
    return static_cast<T &&>(value);
}
#else
#define GRADER_OF(x, otherwise, number) _Generic(x, default: otherwise, char: number, \
    short: number, int: number, long: number, long long: number, unsigned: number, \
    unsigned long: number, float: number, double: number)
#define grader_v(slot, ...) __extension__({ \
    __auto_type grader_x = (__VA_ARGS__); \
    if (GRADER_OF(grader_x, 0, 1)) grader_value(slot, GRADER_OF(grader_x, 0, grader_x)); \
    grader_x; })
#endif
#endif
#line 1
