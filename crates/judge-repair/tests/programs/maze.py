import sys


def search(x: int, y: int, steps: int) -> bool:
    if maze[x][y] == "D":
        return steps == t
    for dx, dy in (0, 1), (0, -1), (1, 0), (-1, 0):
        nx = x + dx
        ny = y + dy
        if 0 <= nx < n and 0 <= ny < m and maze[nx][ny] != "X" and not seen[nx][ny]:
            seen[nx][ny] = True
            if search(nx, ny, steps + 1):
                return True
            seen[nx][ny] = False  # for other routes
    return False


while True:
    n, m, t = map(int, sys.stdin.readline().split())
    if n == 0:
        break
    maze = [input() for _ in range(n)]
    seen = [[False] * m for _ in range(n)]
    for i in range(n):
        for j in range(m):
            if maze[i][j] == "S":
                sx, sy = i, j
            elif maze[i][j] == "D":
                ex, ey = i, j
    seen[sx][sy] = True
    found = (sx + sy + ex + ey + t) % 2 == 0 and search(sx, sy, 0)
    print("YES" if found else "NO")
