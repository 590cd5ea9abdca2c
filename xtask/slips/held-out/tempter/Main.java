import java.io.*;
import java.util.*;

public class Main {
	static char[][] g = new char[8][8];
	static int[][] move = { { 0, 1 }, { 0, -1 }, { 1, 0 }, { -1, 0 } };
	static int total, tr, tc;

	static boolean walk(int r, int c, int sec) {
		if (r == tr && c == tc)
			return sec == total;
		if (sec + Math.abs(r - tr) + Math.abs(c - tc) > total)
			return false;
		char old = g[r][c];
		g[r][c] = 'X';
		for (int[] d : move) {
			if (g[r + d[0]][c + d[1]] != 'X' && walk(r + d[0], c + d[1], sec + 1))
				return true;
		}
		g[r][c] = old; // 回溯
		return false;
	}

	public static void main(String[] args) throws IOException {
		BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
		String line;
		while ((line = br.readLine()) != null) {
			StringTokenizer st = new StringTokenizer(line);
			if (!st.hasMoreTokens())
				continue;
			int h = Integer.parseInt(st.nextToken());
			if (h == 0)
				break;
			int w = Integer.parseInt(st.nextToken());
			total = Integer.parseInt(st.nextToken());
			for (char[] row : g)
				Arrays.fill(row, 'X');
			int sr = 0, sc = 0, dots = 0;
			for (int i = 1; i <= h; i++) {
				String s = br.readLine().trim();
				for (int j = 1; j <= w; j++) {
					g[i][j] = s.charAt(j - 1);
					switch (g[i][j]) {
					case 'S': sr = i; sc = j; break;
					case 'D': tr = i; tc = j; break;
					case '.': dots++; break;
					}
				}
			}
			if (dots + 1 >= total && (sr + sc + tr + tc + total) % 2 == 0 && walk(sr, sc, 0))
				System.out.println("YES");
			else
				System.out.println("NO");
		}
	}
}
