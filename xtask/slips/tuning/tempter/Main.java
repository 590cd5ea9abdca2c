import java.util.Scanner;

public class Main {
    static int n, m, t, endX, endY;
    static char[][] map;
    static boolean[][] visited;
    static boolean found;
    static int[] dx = {-1, 1, 0, 0};
    static int[] dy = {0, 0, -1, 1};

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        while (sc.hasNextInt()) {
            n = sc.nextInt();
            m = sc.nextInt();
            if (n == 0) break;
            t = sc.nextInt();
            map = new char[n][];
            visited = new boolean[n][m];
            int startX = 0, startY = 0, free = 0;
            for (int i = 0; i < n; i++) {
                map[i] = sc.next().toCharArray();
                for (int j = 0; j < m; j++) {
                    if (map[i][j] == 'S') {
                        startX = i;
                        startY = j;
                    } else if (map[i][j] != 'X') {
                        free++;
                    }
                    if (map[i][j] == 'D') {
                        endX = i;
                        endY = j;
                    }
                }
            }
            found = false;
            visited[startX][startY] = true;
            if (free >= t) dfs(startX, startY, 0);
            System.out.println(found ? "YES" : "NO");
        }
    }

    static void dfs(int x, int y, int time) {
        if (x == endX && y == endY) {
            if (time == t) found = true;
            return;
        }
        int rest = t - time - Math.abs(endX - x) - Math.abs(endY - y);
        if (rest < 0 || rest % 2 != 0) return;
        for (int k = 0; k < 4 && !found; k++) {
            int a = x + dx[k], b = y + dy[k];
            if (a >= 0 && a < n && b >= 0 && b < m && map[a][b] != 'X' && !visited[a][b]) {
                visited[a][b] = true;
                dfs(a, b, time + 1);
                visited[a][b] = false;
            }
        }
    }
}
