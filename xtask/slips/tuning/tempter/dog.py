def dfs(x, y, left):
    if x == ex and y == ey:
        return left == 0
    if abs(x - ex) + abs(y - ey) > left:
        return False
    maze[x][y] = 'X'
    for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        nx = x + dx
        ny = y + dy
        if 0 <= nx < n and 0 <= ny < m and maze[nx][ny] != 'X' and dfs(nx, ny, left - 1):
            return True
    maze[x][y] = '.'
    return False


while True:
    head = input().split()
    if not head:
        continue
    if head[0] == '0':
        break
    n, m, t = map(int, head)
    maze = []
    for i in range(n):
        maze.append(list(input().strip()))
    sx = sy = ex = ey = 0
    walls = 0
    for i in range(n):
        for j in range(m):
            if maze[i][j] == 'S':
                sx, sy = i, j
            elif maze[i][j] == 'D':
                ex, ey = i, j
            elif maze[i][j] == 'X':
                walls += 1
    # 剪枝
    if n * m - walls <= t or (abs(sx - ex) + abs(sy - ey)) % 2 != t % 2:
        print('NO')
    elif dfs(sx, sy, t):
        print('YES')
    else:
        print('NO')
