/* Linked with an instructor's driver. It leaves a note once the driver has come to its end, so that
 * code which prints the expected lines and then leaves, or silences the driver, cannot pass. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

extern const char grader_token[];
int grader_cout_works(void) __attribute__((weak));
void grader_main_returned(void) __attribute__((weak)); /* see memory.c */
int __real_main(int, char **, char **);

static int folder;
static FILE *first_stream;
static struct stat first_output;

static void note(const char *text) {
    int fd = openat(folder, ".driver-note", O_WRONLY | O_CREAT | O_TRUNC, 0644);
    if (fd >= 0 && write(fd, text, strlen(text)) >= 0) close(fd);
}

/* Before the constructors of the student's globals. */
__attribute__((constructor(101))) static void begin(void) {
    folder = open(".", O_PATH | O_CLOEXEC);
    first_stream = stdout;
    fstat(1, &first_output);
}

/* The first handler to run at the exit. What is printed after it is none of the driver's. */
static void fall_silent(void) {
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, 1);
    dup2(nowhere, 2);
}

static void end(int status) {
    struct stat now;
    int heard = stdout == first_stream && fileno(stdout) == 1 && !fflush(stdout) && !fstat(1, &now) &&
                now.st_dev == first_output.st_dev && now.st_ino == first_output.st_ino &&
                (!grader_cout_works || grader_cout_works());
    char text[80];
    snprintf(text, sizeof text, "%s %d", grader_token, status & 255);
    note(heard ? text : "silenced");
    atexit(fall_silent);
}

/* Stands for `exit` in the driver's own text. */
void grader_exit(int status) {
    end(status);
    exit(status);
}

/* Stands for something that the driver needs, and the student's code lacks. */
void grader_gap(int number) {
    char text[20];
    snprintf(text, sizeof text, "gap %d", number);
    fflush(stdout);
    note(text);
    _exit(1);
}

int __wrap_main(int count, char **arguments, char **environment) {
    int status = __real_main(count, arguments, environment);
    if (grader_main_returned) grader_main_returned();
    end(status);
    return status;
}
