#include <cstdio>
#include <iostream>
using namespace std;

const int MAXN = 12;
char mp[MAXN][MAXN];
int when[MAXN][MAXN];
int row, col;

void go(int r, int c, int num) {
    if (r < 1 || r > row || c < 1 || c > col) {
        cout << num << " step(s) to exit" << endl;
        return;
    }
    if (when[r][c] != -1) { // 走过了，有环
        cout << when[r][c] << " step(s) before a loop of " << num - when[r][c] << " step(s)" << endl;
        return;
    }
    when[r][c] = num;
    if (mp[r][c] == 'N') go(r - 1, c, num + 1);
    else if (mp[r][c] == 'S') go(r + 1, c, num + 1);
    else if (mp[r][c] == 'E') go(r, c + 1, num + 1);
    else go(r, c - 1, num + 1);
}

int main() {
    int start;
    while (cin >> row >> col >> start && row) {
        for (int i = 1; i <= row; i++) {
            for (int j = 1; j <= col; j++) {
                cin >> mp[i][j];
                when[i][j] = -1;
            }
        }
        go(1, start, 0);
    }
    return 0;
}
