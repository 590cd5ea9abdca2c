// Sorts the roots of three numbers. It is C++98 with no warning, so it builds with any course's flags.
#include <cmath>
#include <iostream>
#include <set>

int main() {
    std::set<int> roots;
    for (double number; std::cin >> number;) roots.insert(static_cast<int>(std::sqrt(number)));
    for (std::set<int>::iterator root = roots.begin(); root != roots.end(); ++root) std::cout << *root << ' ';
    std::cout << std::endl;
}
