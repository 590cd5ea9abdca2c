import java.util.*;

public class Main {
    static String run(char[][] floor, int n, int m, int entry) {
        List<Integer> path = new ArrayList<>();
        int r = 0;
        int c = entry - 1;
        while (true) {
            if (r < 0 || c < 0 || r >= n || c >= m) {
                return path.size() + " step(s) to exit";
            }
            int key = r * m + c;
            int before = path.indexOf(key);
            if (before != -1) {
                int cycle = path.size() - before;
                return before + " step(s) before a loop of " + cycle + " step(s)";
            }
            path.add(key);
            switch (floor[r][c]) {
                case 'W':
                    c--;
                    break;
                case 'E':
                    c++;
                    break;
                case 'N':
                    r--;
                    break;
                default:
                    r++;
            }
        }
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        StringBuilder sb = new StringBuilder();
        while (input.hasNext()) {
            int n = input.nextInt();
            int m = input.nextInt();
            if (n == 0 && m == 0) {
                break;
            }
            int entry = input.nextInt();
            char[][] floor = new char[10][];
            for (int i = 0; i < n; i++) {
                floor[i] = input.next().toCharArray();
            }
            sb.append(run(floor, n, m, entry)).append("\n");
        }
        System.out.print(sb);
    }
}
