import java.util.Scanner;

class Maze {
    static char[][] maze;
    static boolean[][] seen;
    static int n, m, t;
    static boolean found;

    static void search(int x, int y, int left) {
        if (found) return;
        if (left < 0) return;
        if (x < 0 || x >= n || y < 0 || y >= m || seen[x][y] || maze[x][y] == 'X') return;
        if (maze[x][y] == 'D') {
            if (left == 0) found = true;
            return;
        }
        seen[x][y] = true; // until the search is back
        search(x + 1, y, left - 1);
        search(x - 1, y, left - 1);
        search(x, y + 1, left - 1);
        search(x, y - 1, left - 1);
        seen[x][y] = false;
    }

    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        for (;;) {
        n = in.nextInt();
        m = in.nextInt();
        t = in.nextInt();
        if (n == 0) break;
        maze = new char[n][];
        seen = new boolean[n][m];
        int sx = 0, sy = 0;
        int walls = 0;
        for (int i = 0; i < n; i++) {
            maze[i] = in.next().toCharArray();
            for (int j = 0; j < m; j++) {
                if (maze[i][j] == 'X') walls++;
                if (maze[i][j] == 'S') {
                    sx = i;
                    sy = j;
                }
            }
        }
        found = false;
        if (n * m - walls > t) search(sx, sy, t);
        System.out.println(found ? "YES" : "NO");
        }
    }
}
