#include <bits/stdc++.h>
using namespace std;

struct Point {
  int r, c;
};

const int dr[] = {1, 0, -1, 0};
const int dc[] = {0, 1, 0, -1};
int n, m, limit;
string a[6];
bool used[6][6];
Point st, door;

bool inside(int r, int c) { return r >= 0 && r < n && c >= 0 && c < m; }

bool solve(Point p, int remain) {
  int d = abs(p.r - door.r) + abs(p.c - door.c);
  if (d == 0) return remain == 0;
  if (d > remain || ((remain - d) & 1)) return false;
  for (int k = 0; k < 4; ++k) {
    Point q = {p.r + dr[k], p.c + dc[k]};
    if (!inside(q.r, q.c)) continue;
    if (used[q.r][q.c] || a[q.r][q.c] == 'X') continue;
    used[q.r][q.c] = true;
    if (solve(q, remain - 1)) return true;
    used[q.r][q.c] = false;
  }
  return false;
}

int main() {
  ios::sync_with_stdio(false);
  while (cin >> n >> m >> limit && n != 0) {
    int blocks = 0;
    for (int i = 0; i < n; ++i) cin >> a[i];
    for (int i = 0; i < n; ++i) {
      for (int j = 0; j < m; ++j) {
        used[i][j] = false;
        if (a[i][j] == 'S') st = {i, j};
        else if (a[i][j] == 'D') door = {i, j};
        else if (a[i][j] == 'X') ++blocks;
      }
    }
    used[st.r][st.c] = true;
    bool ans = limit < n * m - blocks && solve(st, limit);
    cout << (ans ? "YES" : "NO") << "\n";
  }
}
