import java.io.*;

public class Main
{
	public static void main(String[] args) throws IOException
	{
		StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
		PrintWriter out = new PrintWriter(System.out);
		while (in.nextToken() != StreamTokenizer.TT_EOF)
		{
			int rows = (int) in.nval;
			if (rows == 0)
				break;
			in.nextToken();
			int cols = (int) in.nval;
			in.nextToken();
			int y = (int) in.nval - 1;
			String[] grid = new String[rows];
			for (int i = 0; i < rows; i++)
			{
				in.nextToken();
				grid[i] = in.sval;
			}
			int[][] mark = new int[10][10];
			int x = 0, count = 0;
			boolean loop = false;
			while (x >= 0 && x < rows && y >= 0 && y < cols)
			{
				if (mark[x][y] > 0)
				{
					loop = true;
					break;
				}
				count++;
				mark[x][y] = count;
				char ch = grid[x].charAt(y);
				if (ch == 'N')
					x--;
				else if (ch == 'S')
					x++;
				else if (ch == 'E')
					y++;
				else
					y--;
			}
			if (loop)
				out.println((mark[x][y] - 1) + " step(s) before a loop of " + (count - mark[x][y] + 1) + " step(s)");
			else
				out.println(count + " step(s) to exit");
		}
		out.flush();
	}
}
