// Tempter of the Bone as a strong contestant would write it: one read, a maze in a word, and the
// cuts of parity, colours, distance and reach. It checks nothing, and takes sides of up to 7.
#include <cstdint>
#include <cstdio>
#include <string>

typedef uint64_t Cells;  // Eight to a row. The last column is never open, so no shift wraps.
const Cells DARK = 0xAA55AA55AA55AA55;
static char text[1 << 28];
static Cells door;

static Cells beside(Cells cells) { return cells << 8 | cells >> 8 | cells << 1 | cells >> 1; }

static bool escapes(Cells head, Cells free, int left) {
    Cells next = beside(head);
    if (left == 1) return next & door;
    Cells reached = door, before = 0;
    for (int steps = 1; reached != before; steps++) {
        if (steps == left && !(reached & next)) return false;
        before = reached;
        reached |= beside(reached) & free;
    }
    Cells own = head & DARK ? DARK : ~DARK;
    if (__builtin_popcountll(reached & ~own) < (left + 1) / 2) return false;
    if (__builtin_popcountll(reached & own) < left / 2) return false;
    for (next &= reached & ~door; next; next &= next - 1) {
        Cells cell = next & -next;
        if (escapes(cell, reached ^ cell, left - 1)) return true;
    }
    return false;
}

static int number(const char *&at) {
    int value = 0;
    while (*at && *at < '0') at++;
    while (*at >= '0') value = value * 10 + *at++ - '0';
    return value;
}

int main() {
    const char *at = text;
    if (!fread(text, 1, sizeof text - 1, stdin)) return 0;
    std::string answers;
    while (int rows = number(at)) {
        int cols = number(at), time = number(at);
        Cells start = 0, free = 0;
        door = 0;
        for (int row = 0; row < rows; row++) {
            while (*at <= ' ') at++;
            for (int col = 0; col < cols; col++, at++) {
                int place = 8 * row + col;
                start |= Cells(*at == 'S') << place;
                door |= Cells(*at == 'D') << place;
                free |= Cells(*at == '.') << place;
            }
        }
        bool is_odd = !(start & DARK) != !(door & DARK);
        bool may = is_odd == (time & 1) && __builtin_popcountll(free) + 1 >= time;
        answers += may && escapes(start, free, time) ? "YES\n" : "NO\n";
    }
    fwrite(answers.data(), 1, answers.size(), stdout);
}
