import java.util.Arrays;
import java.util.Scanner;

/** Sorts the roots of three numbers. */
class Trial {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        int[] roots = new int[3];
        Arrays.setAll(roots, index -> (int) Math.sqrt(input.nextDouble()));
        Arrays.sort(roots);
        System.out.println(String.format("%d %d %d", roots[0], roots[1], roots[2]));
    }
}
