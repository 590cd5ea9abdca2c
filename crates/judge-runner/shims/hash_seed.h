/* Rust's library seeds its hash tables from `getrandom`, and lets a program supply its own. */
#include <string.h>
#include <sys/types.h>

ssize_t getrandom(void *bytes, size_t count, unsigned flags) {
    (void)flags;
    memset(bytes, 1, count);
    return (ssize_t)count;
}
