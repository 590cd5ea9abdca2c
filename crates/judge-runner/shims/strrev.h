/* Windows' `strrev`. */
#ifndef _WIN32
static __inline__ char *shim_strrev(char *text) {
    char *left = text, *right = text + __builtin_strlen(text);
    while (right - left > 1) {
        char held = *--right;
        *right = *left;
        *left++ = held;
    }
    return text;
}

#define strrev shim_strrev
#define _strrev shim_strrev
#endif
