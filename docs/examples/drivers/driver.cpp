#include <iostream>
#include <string>
#include "Counter.h"

int main(int, char **words) {
    Counter counter;
    for (int i = 0; i < 3; i++) counter.click();
    if (std::string(words[1]) == "reset") {
        counter.reset();
        std::cout << "after a reset: " << counter.value() << "\n";
    } else {
        std::cout << "after 3 clicks: " << counter.value() << "\n";
    }
}
