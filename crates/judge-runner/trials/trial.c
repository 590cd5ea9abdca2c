/* Sorts the roots of three numbers. It is C89 with no warning, so it builds with any course's flags. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static int compare(const void *one, const void *other) { return *(const int *)one - *(const int *)other; }

int main(void) {
    int roots[3], index;
    for (index = 0; index < 3; index++) {
        double number, root;
        if (scanf("%lf", &number) != 1) return 1;
        root = sqrt(number);
        roots[index] = (int)root;
    }
    qsort(roots, 3, sizeof *roots, compare);
    printf("%d %d %d\n", roots[0], roots[1], roots[2]);
    return 0;
}
