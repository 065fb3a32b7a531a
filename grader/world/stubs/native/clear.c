/* system("clear") writes what the real command would, without starting a shell. */
#include "world.h"
#include <stdlib.h>
#include <string.h>

int system(const char *command) {
    static const char *const clears[] = {
        "clear", "/usr/bin/clear", "/bin/clear", "tput clear", "reset", "clear || cls", NULL,
    };
    static const char codes[] = "\033[H\033[2J\033[3J";
    for (const char *const *known = clears; command && *known; known++) {
        if (!strcmp(command, *known)) {
            to_terminal(codes, sizeof codes - 1);
            return 0;
        }
    }
    return REAL(system)(command);
}
