/* Takes the place of the library's `system`, and skips the commands that only tend a console window. */
#undef __STRICT_ANSI__
#define _DEFAULT_SOURCE 1
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

int system(const char *command) {
    static const char *const skipped[] = {"pause", "cls", "color", "chcp", "title", "mode"};
    size_t index, length;
    FILE *shell;
    if (!command) return 1;
    length = strcspn(command, " >");
    for (index = 0; index < sizeof skipped / sizeof *skipped; index++)
        if (strlen(skipped[index]) == length && !strncasecmp(command, skipped[index], length)) return 0;
    shell = popen(command, "w");
    return shell ? pclose(shell) : -1;
}
