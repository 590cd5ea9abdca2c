/* What gcc's checks of bounds and of `return` call, where it has no library for them, as in MinGW. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* The data of every check starts with this. */
struct check_place { const char *file; unsigned line, column; };

static void check_begin(const void *data) {
    const struct check_place *place = (const struct check_place *)data;
    fprintf(stderr, "\n%s:%u:%u: runtime error: ", place->file, place->line, place->column);
}

#ifdef __cplusplus
extern "C" {
#endif

void __ubsan_handle_out_of_bounds(void *data, void *index) {
    check_begin(data);
    fprintf(stderr, "index %d out of bounds\n", (int)(intptr_t)index);
    exit(1);
}

void __ubsan_handle_missing_return(void *data) {
    check_begin(data);
    fputs("execution reached the end of a function without returning a value\n", stderr);
    exit(1);
}

#ifdef __cplusplus
}
#endif
