/* Visual C++'s `_s` functions, which take the sizes of their buffers. The sizes are not checked. */
#ifndef _WIN32
#include <stdarg.h>
#include <stdio.h>

enum { SHIM_MOST_TARGETS = 12 };

/* Scans `text` if there is one, or else `file`. A size follows each target of %s, %c and %[. */
static __inline__ int shim_scan(FILE *file, const char *text, const char *format, ...) {
    void *to[SHIM_MOST_TARGETS] = {0};
    int count = 0;
    const char *at = format;
    va_list rest;
    va_start(rest, format);
    while (count < SHIM_MOST_TARGETS && (at = __builtin_strchr(at, '%'))) {
        int is_stored = at[1] != '*' && at[1] != '%';
        at += 1 + __builtin_strspn(at + 1, "*0123456789hlLzI");
        if (is_stored) to[count++] = va_arg(rest, void *);
        if (is_stored && (*at == 's' || *at == 'c' || *at == '[')) (void)va_arg(rest, unsigned);
        if (*at) at++;
    }
    va_end(rest);
#define SHIM_TARGETS to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8], to[9], to[10], to[11]
    return text ? sscanf(text, format, SHIM_TARGETS) : fscanf(file, format, SHIM_TARGETS);
}

static __inline__ char *shim_gets(char *line) {
    if (!fgets(line, 1 << 20, stdin)) return 0;
    line[__builtin_strcspn(line, "\r\n")] = 0;
    return line;
}

#define scanf_s(...) shim_scan(stdin, 0, __VA_ARGS__)
#define fscanf_s(file, ...) shim_scan(file, 0, __VA_ARGS__)
#define sscanf_s(...) shim_scan(0, __VA_ARGS__)
#define printf_s printf
#define gets_s(line, ...) shim_gets(line)
/* The comma operator drops the size, if there is one. */
#define strcpy_s(target, ...) __builtin_strcpy(target, (__VA_ARGS__))
#endif
