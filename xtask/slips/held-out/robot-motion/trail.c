#include <stdio.h>

char board[11][11];
int px[105], py[105]; /* 记录走过的路径 */

int find(int len, int x, int y) {
    for (int i = 0; i < len; i++) {
        if (px[i] == x && py[i] == y)
            return i;
    }
    return -1;
}

int main(void) {
    int h, w, s;
    while (scanf("%d%d%d", &h, &w, &s) == 3 && h > 0) {
        for (int i = 1; i <= h; i++)
            for (int j = 1; j <= w; j++)
                scanf(" %c", &board[i][j]);
        int x = s, y = 1, len = 0, at = -1;
        while (x >= 1 && x <= w && y >= 1 && y <= h) {
            at = find(len, x, y);
            if (at >= 0)
                break;
            px[len] = x;
            py[len] = y;
            len++;
            char d = board[y][x];
            if (d == 'E') x++;
            if (d == 'W') x--;
            if (d == 'S') y++;
            if (d == 'N') y--;
        }
        if (at < 0)
            printf("%d step(s) to exit\n", len);
        else
            printf("%d step(s) before a loop of %d step(s)\n", at, len - at);
    }
    return 0;
}
