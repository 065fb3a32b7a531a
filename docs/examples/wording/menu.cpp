#include <iostream>

int main() {
    int choice, a, b;
    std::cout << "1. Add\n2. Compare\nChoice: ";
    std::cin >> choice;
    std::cout << "Two numbers: ";
    std::cin >> a >> b;
    if (choice == 1) std::cout << "Sum: " << a + b << "\n";
    else std::cout << "The first is " << (a > b ? "larger" : "not larger") << "\n";
}
