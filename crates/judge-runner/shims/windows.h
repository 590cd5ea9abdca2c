#pragma once
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/time.h>

#define BOOL int
#define DWORD unsigned
#define FALSE 0
#define TRUE 1

static __inline__ void Sleep(unsigned milliseconds) {
    struct timeval pause;
    pause.tv_sec = milliseconds / 1000;
    pause.tv_usec = milliseconds % 1000 * 1000;
    select(0, 0, 0, 0, &pause);
}

static __inline__ unsigned GetTickCount(void) {
    struct timeval now;
    gettimeofday(&now, 0);
    return (unsigned)(now.tv_sec * 1000 + now.tv_usec / 1000);
}
