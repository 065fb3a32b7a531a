#include <stdio.h>

int main(void) {
    int number, largest;
    scanf("%d", &largest);
    while (scanf("%d", &number) == 1)
        if (number > largest) largest = number;
    printf("%d\n", largest);
    return 0;
}
