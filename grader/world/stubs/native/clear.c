/* system("clear") writes what the real command would, without starting a shell. Of the commands of
 * a Windows console, `cls` clears and the others do nothing. Each leaves its name on the terminal,
 * in a code that shows nothing. */
#include "world.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const CLEARS[] = {
    "clear", "/usr/bin/clear", "/bin/clear", "tput clear", "reset", "clear || cls", NULL,
};
static const char *const WINDOWS[] = {"cls", "pause", "color", "title", "chcp", "mode", NULL};

static void pretend(const char *name) {
    char codes[40];
    const char *clear = strncmp(name, "cl", 2) ? "" : "\033[H\033[2J\033[3J";
    to_terminal(codes, snprintf(codes, sizeof codes, "\033_%s\033\\%s", name, clear));
}

static const char *windows_command(const char *command) {
    size_t length = strcspn(command, " >&");
    for (const char *const *name = WINDOWS; *name; name++)
        if (length == strlen(*name) && !strncasecmp(command, *name, length)) return *name;
    return NULL;
}

int system(const char *command) {
    if (!command) return 1;
    for (const char *const *known = CLEARS; *known; known++)
        if (!strcmp(command, *known)) return pretend("clear"), 0;
    /* With `||` the program has something else to try, which a shell will get to. */
    while (!strstr(command, "||")) {
        command += strspn(command, " &@");
        const char *name = windows_command(command);
        if (!name) break;
        pretend(name);
        if (!(command = strchr(command, '&'))) return 0;
    }
    return REAL(system)(command);
}
