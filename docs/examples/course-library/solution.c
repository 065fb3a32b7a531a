#include <course.h>
#include <stdio.h>

int main(void) {
    printf("%d\n", 2 * ask_number("Number: "));
}
