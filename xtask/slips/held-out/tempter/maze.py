import sys


def can_escape(rows, n, m, limit):
    blocked = [[True] * (m + 2) for _ in range(n + 2)]
    free = 0
    for i, row in enumerate(rows, 1):
        for j, ch in enumerate(row, 1):
            if ch == "S":
                sr, sc = i, j
            elif ch != "X":
                blocked[i][j] = False
                free += 1
            if ch == "D":
                tr, tc = i, j
    if free < limit or (sr + sc + tr + tc + limit) % 2 == 1:
        return False

    def go(r, c, used):
        gap = abs(r - tr) + abs(c - tc)
        if gap == 0:
            return used == limit
        if used + gap > limit:
            return False
        for a, b in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if not blocked[a][b]:
                blocked[a][b] = True
                if go(a, b, used + 1):
                    return True
                blocked[a][b] = False
        return False

    return go(sr, sc, 0)


tokens = iter(sys.stdin.read().split())
for first in tokens:
    n = int(first)
    if n == 0:
        break
    m = int(next(tokens))
    t = int(next(tokens))
    rows = [next(tokens) for _ in range(n)]
    print("YES" if can_escape(rows, n, m, t) else "NO")
