/* A program that keeps looking whether a key has been pressed is waiting for one, and so is one
 * that waits for a key with a time-out. Both are held here until it comes. */
#undef __OPTIMIZE__ /* or <stdio.h> defines its own getchar */
#include "world.h"
#include <errno.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <sys/time.h>
#include <termios.h>
#include <unistd.h>

#define MOST_POLLS 256

/* Call when a look has found nothing, or before a wait. True if a key has come since. */
static int await_key(int patient) {
    struct world *w = world();
    int error = errno, held = (patient || ++w->polls >= MOST_POLLS) && isatty(0);
    if (held) {
        w->polling = 1;
        held = REAL(poll)(&(struct pollfd){0, POLLIN, 0}, 1, -1) > 0;
        w->polling = 0;
    }
    errno = error;
    return held;
}

/* Waiting for no descriptor at all is an old way to sleep. */
int select(int count, fd_set *in, fd_set *out, fd_set *odd, struct timeval *wait) {
    if (wait && !(count && (in || out || odd)))
        return rest(wait->tv_sec * SECOND + wait->tv_usec * 1000ull);
    if (count == 1 && in && !out && FD_ISSET(0, in)) await_key(!wait || timerisset(wait));
    return REAL(select)(count, in, out, odd, wait);
}

int pselect(int count, fd_set *in, fd_set *out, fd_set *odd, const struct timespec *wait,
            const sigset_t *mask) {
    if (wait && !(count && (in || out || odd))) return rest(wait->tv_sec * SECOND + wait->tv_nsec);
    if (count == 1 && in && !out && FD_ISSET(0, in)) await_key(!wait || wait->tv_sec || wait->tv_nsec);
    return REAL(pselect)(count, in, out, odd, wait, mask);
}

int poll(struct pollfd *watched, nfds_t count, int milliseconds) {
    if (!count && milliseconds >= 0) return rest(milliseconds * (SECOND / 1000));
    if (count == 1 && watched->fd == 0 && watched->events & POLLIN) await_key(milliseconds);
    return REAL(poll)(watched, count, milliseconds);
}

int ioctl(int fd, unsigned long request, ...) {
    va_list more;
    va_start(more, request);
    void *argument = va_arg(more, void *);
    va_end(more);
    if (fd == 0 && request == FIONREAD) await_key(0);
    return REAL(ioctl)(fd, request, argument);
}

/* A read that gave nothing was only a look, unless that was the end of the input. */
static int only_looked(void) {
    struct termios modes;
    int error = errno, raw = !tcgetattr(0, &modes) && !(modes.c_lflag & ICANON);
    errno = error;
    return raw || error == EAGAIN;
}

ssize_t read(int fd, void *buffer, size_t length) {
    ssize_t got = REAL(read)(fd, buffer, length);
    if (fd == 0 && length && got <= 0 && only_looked() && await_key(0))
        got = REAL(read)(fd, buffer, length);
    return got;
}

int getchar(void) {
    int key = getc(stdin);
    if (key == EOF && only_looked() && await_key(0)) {
        clearerr(stdin);
        key = getc(stdin);
    }
    return key;
}
