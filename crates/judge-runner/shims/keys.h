/* There is no keyboard, so a wait for a key ends at once. */
#ifdef _WIN32
#include <conio.h>
#endif

static __inline__ int shim_key(void) { return '\r'; }

#define getch shim_key
#define _getch shim_key
#define getche shim_key
#define _getche shim_key
