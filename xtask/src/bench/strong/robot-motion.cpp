// Robot Motion as a strong contestant would write it: one read, a walk on the text itself, a visit
// table that is never cleared, and one write. It checks nothing.
#include <cstdio>
#include <cstring>

static char text[1 << 28], answers[1 << 28], *out = answers;
static int stamps[1 << 26], clock_now;  // A stamp from before the case began is no visit.

static int number(const char *&at) {
    int value = 0;
    while (*at && *at < '0') at++;
    while (*at >= '0') value = value * 10 + *at++ - '0';
    return value;
}

static void put_number(int value) {
    if (value > 9) put_number(value / 10);
    *out++ = '0' + value % 10;
}

template <size_t SIZE> static void put(const char (&words)[SIZE]) {
    memcpy(out, words, SIZE);
    out += SIZE - 1;
}

int main() {
    const char *at = text;
    if (!fread(text, 1, sizeof text - 1, stdin)) return 0;
    int moves[128] = {};
    moves['E'] = 1, moves['W'] = -1;
    while (int rows = number(at)) {
        int cols = number(at), cell = number(at) - 1, began = clock_now;
        int stride = cols + 1 + (*at == '\r');
        while (*at <= ' ') at++;
        moves['S'] = stride, moves['N'] = -stride;
        unsigned size = rows * stride;
        // A step over the side lands on a line end.
        while (unsigned(cell) < size && at[cell] > ' ' && stamps[cell] <= began) {
            stamps[cell] = ++clock_now;
            cell += moves[int(at[cell])];
        }
        if (unsigned(cell) < size && at[cell] > ' ') {
            put_number(stamps[cell] - began - 1);
            put(" step(s) before a loop of ");
            put_number(clock_now - stamps[cell] + 1);
            put(" step(s)\n");
        } else {
            put_number(clock_now - began);
            put(" step(s) to exit\n");
        }
        at += size;
    }
    fwrite(answers, 1, out - answers, stdout);
}
