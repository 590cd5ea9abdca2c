/* Windows' `%I64d`. A format is translated as it is used, so no other string of the program changes. */
#ifndef _WIN32
#ifdef __cplusplus
#include <cstdio>
#endif
#include <stdio.h>

struct shim_translation { struct shim_translation *next; char *from, *to; };

static __inline__ const char *shim_format(const char *format) {
    /* They are kept, as the arguments of one call may make another. */
    static struct shim_translation *known;
    struct shim_translation *one;
    char *at;
    if (!__builtin_strstr(format, "I64")) return format;
    for (one = known; one; one = one->next)
        if (!__builtin_strcmp(one->from, format)) return one->to;
    one = (struct shim_translation *)__builtin_malloc(sizeof *one);
    one->from = __builtin_strdup(format);
    one->to = __builtin_strdup(format);
    for (at = one->to; (at = __builtin_strchr(at, '%')); at += *at != 0) {
        at += 1 + __builtin_strspn(at + 1, "-+ #.*0123456789");
        if (__builtin_strncmp(at, "I64", 3)) continue;
        at[0] = at[1] = 'l';
        __builtin_memmove(at + 2, at + 3, __builtin_strlen(at + 3) + 1);
    }
    one->next = known;
    known = one;
    return one->to;
}

#undef printf
#undef fprintf
#undef sprintf
#undef snprintf
#define printf(format, ...) printf(shim_format(format), ##__VA_ARGS__)
#define scanf(format, ...) scanf(shim_format(format), ##__VA_ARGS__)
#define fprintf(file, format, ...) fprintf(file, shim_format(format), ##__VA_ARGS__)
#define fscanf(file, format, ...) fscanf(file, shim_format(format), ##__VA_ARGS__)
#define sprintf(text, format, ...) sprintf(text, shim_format(format), ##__VA_ARGS__)
#define sscanf(text, format, ...) sscanf(text, shim_format(format), ##__VA_ARGS__)
#define snprintf(text, size, format, ...) snprintf(text, size, shim_format(format), ##__VA_ARGS__)
#endif
