/* Runs many candidates in one process. `src/harness/batch.rs` describes the jobs and the marks. */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __cplusplus
#include <iostream>
#endif

/* The arguments of each candidate's `main`. */
static char driver_name[] = "solution", *driver_words[] = {driver_name, 0};

static jmp_buf driver_stop;
static long driver_fuel, driver_last_byte;

static void driver_check(void) {
    if (driver_fuel <= 0 || ftell(stdout) > driver_last_byte) longjmp(driver_stop, 1);
}

#define DRIVER_TICK if (--driver_fuel % 1024 == 0) driver_check()

/* `enter` runs a candidate's `main`, and returns its exit code. */
static int driver_run(int (*enter)(int)) {
    static struct { int candidate; long fuel, bytes; char input[512]; } jobs[8192];
    static int count, done;
    while (count < 8192 && scanf("%d %ld %ld %511[^\n]", &jobs[count].candidate, &jobs[count].fuel,
                                 &jobs[count].bytes, jobs[count].input) == 4) count++;
    for (; done < count && freopen(jobs[done].input, "r", stdin); done++) {
#ifdef __cplusplus
        std::cin.clear();
#endif
        fputs("\x1e", stdout);
        fflush(stdout);
        driver_fuel = jobs[done].fuel / 1024 * 1024 + 1024;
        driver_last_byte = ftell(stdout) + jobs[done].bytes;
        if (setjmp(driver_stop)) fputs("\x1f" "1", stdout);
        else fputs(enter(jobs[done].candidate) ? "\x1f" "1" : "\x1f" "0", stdout);
    }
    return 0;
}

/* A candidate must leave the streams as they are, for those that come after it. */
#define freopen(...) (longjmp(driver_stop, 1), stdin)
#define fclose(file) 0
#define sync_with_stdio(...) sync_with_stdio(true)
