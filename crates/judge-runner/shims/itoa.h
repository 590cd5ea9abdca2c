/* Windows' `itoa` and `ltoa`. Its `long` has 32 bits, and only base 10 gets a sign. */
#ifndef _WIN32
static __inline__ char *shim_itoa(int value, char *text, int base) {
    char digits[32], *end = text;
    int count = 0, has_sign = value < 0 && base == 10;
    unsigned rest = has_sign ? 0u - (unsigned)value : (unsigned)value;
    do digits[count++] = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base];
    while (rest /= base);
    if (has_sign) *end++ = '-';
    while (count) *end++ = digits[--count];
    *end = 0;
    return text;
}

#define itoa shim_itoa
#define _itoa shim_itoa
#define ltoa shim_itoa
#define _ltoa shim_itoa
#endif
