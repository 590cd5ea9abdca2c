/* Windows' functions that change or ignore letter case. */
#ifndef _WIN32
static __inline__ char *shim_recase(char *text, char from, char to) {
    char *at;
    for (at = text; *at; at++)
        if (*at >= from && *at < from + 26) *at = (char)(*at - from + to);
    return text;
}

#define strupr(text) shim_recase(text, 'a', 'A')
#define strlwr(text) shim_recase(text, 'A', 'a')
#define _strupr strupr
#define _strlwr strlwr
#define stricmp __builtin_strcasecmp
#define _stricmp stricmp
#define strcmpi stricmp
#endif
