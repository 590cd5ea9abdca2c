/* Windows would ask the user about a crash, and the program would wait for the answer. */
#include <windows.h>

__attribute__((constructor)) static void shim_no_dialog(void) {
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
}
