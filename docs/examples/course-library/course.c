#include "course.h"
#include <stdio.h>
#include <stdlib.h>

int ask_number(const char *prompt) {
    char line[80];
    int number;
    do {
        printf("%s", prompt);
        if (!fgets(line, sizeof line, stdin)) exit(1);
    } while (sscanf(line, "%d", &number) != 1);
    return number;
}
