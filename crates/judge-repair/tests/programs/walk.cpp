#include <cstring>
#include <iostream>
using namespace std;

char grid[110][110];
int visit[110][110];

int main() {
    int rows, cols, entry;
    while (cin >> rows >> cols >> entry && rows != 0) {
        for (int i = 0; i < rows; i++) cin >> grid[i];
        memset(visit, -1, sizeof(visit));
        int r = 0, c = entry - 1;
        int steps = 0;
        while (r >= 0 && r < rows && c >= 0 && c < cols && visit[r][c] == -1) {
            visit[r][c] = steps++;
            if (grid[r][c] == 'N') r--;
            else if (grid[r][c] == 'S') r++;
            else if (grid[r][c] == 'W') c--;
            else c++;
        }
        if (r >= 0 && r < rows && c >= 0 && c < cols && visit[r][c] != -1) {
            cout << visit[r][c] << " step(s) before a loop of " << steps - visit[r][c] << " step(s)\n";
        } else {
            cout << steps << " step(s) to exit\n";
        }
    }
}
