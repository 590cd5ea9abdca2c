import sys

MOVE = {"N": (-1, 0), "S": (1, 0), "E": (0, 1), "W": (0, -1)}


def simulate(grid, rows, cols, entry):
    seen = {}
    r, c = 0, entry - 1
    steps = 0
    while 0 <= r < rows and 0 <= c < cols:
        if (r, c) in seen:
            first = seen[(r, c)]
            return f"{first} step(s) before a loop of {steps - first} step(s)"
        seen[(r, c)] = steps
        dr, dc = MOVE[grid[r][c]]
        r += dr
        c += dc
        steps += 1
    return f"{steps} step(s) to exit"


def main():
    data = sys.stdin.read().split()
    pos = 0
    while pos + 2 < len(data):
        rows = int(data[pos])
        cols = int(data[pos + 1])
        entry = int(data[pos + 2])
        pos += 3
        if rows == 0:
            break
        grid = data[pos:pos + rows]
        pos += rows
        print(simulate(grid, rows, cols, entry))


if __name__ == "__main__":
    main()
