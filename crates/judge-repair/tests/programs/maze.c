#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char maze[8][8];
int seen[8][8];
int dx[4] = {0, 0, 1, -1}, dy[4] = {1, -1, 0, 0};
int n, m, t, ex, ey;

int search(int x, int y, int steps) {
    if (steps > t) return 0;
    if (x == ex && y == ey) return steps == t;
    if (abs(x - ex) + abs(y - ey) > t - steps) return 0;
    for (int i = 0; i < 4; i++) {
        int nx = x + dx[i];
        int ny = y + dy[i];
        if (nx < 0 || nx >= n || ny < 0 || ny >= m) continue;
        if (maze[nx][ny] == 'X') continue;
        if (seen[nx][ny]) continue;
        seen[nx][ny] = 1;
        if (search(nx, ny, steps + 1)) return 1;
        seen[nx][ny] = 0;
    }
    return 0;
}

int main(void) {
    while (scanf("%d%d%d", &n, &m, &t) == 3 && n != 0) {
        int sx = 0, sy = 0;
        int walls = 0;
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < m; j++) {
                scanf(" %c", &maze[i][j]);
                if (maze[i][j] == 'X') walls++;
                if (maze[i][j] == 'S') { sx = i; sy = j; }
                if (maze[i][j] == 'D') { ex = i; ey = j; }
            }
        }
        memset(seen, 0, sizeof(seen));
        seen[sx][sy] = 1;
        int found = (sx + sy + ex + ey + t) % 2 == 0 && n * m - walls > t && search(sx, sy, 0);
        puts(found ? "YES" : "NO");
    }
    return 0;
}
