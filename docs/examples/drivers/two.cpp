#include <iostream>
#include "Counter.h"

int main() {
    Counter one, other;
    one.click();
    std::cout << one.value() << " " << other.value() << "\n";
}
