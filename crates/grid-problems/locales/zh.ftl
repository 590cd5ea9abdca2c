## Causes in Tempter of the Bone. Each says what is wrong, and then one thing to do.

time-plus-one = 你的程序求的是走 T + 1 步的答案，而不是 T 步。请把小狗在 S 的时刻记为 0，每走一步加 1。
time-minus-one = 你的程序求的是走 T - 1 步的答案，而不是 T 步。请把小狗在 S 的时刻记为 0，每走一步加 1。
shared-index = 有两个格子共用了访问数组里的同一个位置，走过一个，另一个也不能走了。请用 `row * M + col` 给格子编号，其中 M 是列数。
narrow-mask = 迷宫最多有 36 个格子，而 `int` 只有 32 位，所以有两个格子共用了状态压缩的同一位。请改用 64 位整数，移位时写 `1ULL`。
moves-add-up = 你的程序枚举方向时坐标累加了（比如写成 `x += dx[i]`），或者方向数组里少了一个方向。请每次都从当前格子算出相邻的格子，写成 `nx = x + dx[i]`。
start-not-marked = 你的程序允许小狗走回起点 S。请在搜索开始之前把 S 标记为已访问。
through-door = 你的程序允许小狗在门打开之前穿过它，再绕回来。请在走到 D 时立即返回，只有恰好是第 T 秒才算成功。
revisits = 你的程序允许小狗重复走同一个格子。请用 DFS 加回溯：进入格子时标记，离开时取消标记。
at-most-t = 小狗提前到达门时，你的程序也输出 YES，但门只在第 T 秒打开。请判断 `steps == T`，不相等就继续搜索别的路线。
cell-count = 你的格子数剪枝太严，把走满或几乎走满迷宫的路线也剪掉了。只有可走的格子（含 S 和 D）少于 T + 1 个时，才能直接输出 NO。
shortest-only = 你的程序只考虑了最短路，但小狗可能要绕路才能恰好在第 T 秒到达。请用 DFS 加回溯搜索所有路线，不要用 BFS。
never-unmarks = 你的程序回溯时没有取消格子的标记，之后的路线就不能再走它。请在递归调用之后取消标记，并确认中间没有提前 `return`。
rows-cols-swapped = 你的程序只在正方形的迷宫上正确，说明行数和列数弄反了。第一个数 N 是行数，M 是列数，请检查读入和每一处越界判断。
no-parity-cut = 你的程序太慢：它缺少奇偶剪枝。如果 T 与 S 到 D 的曼哈顿距离一奇一偶，请直接输出 NO。
no-cell-count-cut = 你的程序太慢：格子数剪枝没有写，或者不够严。走 T 步需要 T + 1 个格子，所以 `N * M - 墙数 <= T` 时请直接输出 NO。
no-time-stop = 你的程序太慢：走满 T 步之后还在往下搜。请在步数达到 T 时立即回溯。
no-early-exit = 你的程序在很容易找到路线的空旷迷宫上太慢。请在找到一条路线后让每一层递归都立即返回，并加上距离剪枝。

## Causes in Robot Motion

entry-digit = 入口在第 10 列时你的程序会出错，像是只读了一位数字。请把首行按三个整数读入。
entry-from-zero = 你的程序让机器人的起点向右偏了一列。入口列号从 1 开始，如果你的下标从 0 开始，请先减 1。
table-before-bounds = 你的程序先查访问数组、后判断越界，于是读到了另一行的格子，误报为循环。请先判断机器人是否已经走出网格。
exit-count = 你的程序算错了走出网格的步数。机器人经过的每个格子都算一步，包括最后一个。
missed-north = 你的程序没有发现机器人从北边（上边）走出了网格。请在每走一步之后判断行号是否小于第一行。
missed-east = 你的程序没有发现机器人从东边（右边）走出了网格。请在每走一步之后判断列号是否大于最后一列。
missed-south = 你的程序没有发现机器人从南边（下边）走出了网格。请在每走一步之后判断行号是否大于最后一行。
missed-west = 你的程序没有发现机器人从西边（左边）走出了网格。请在每走一步之后判断列号是否小于第一列。
loop-through-entry = 你的程序没有识别出经过入口的循环，常见的原因是用 0 同时表示“第 0 步”和“没走过”。请把入口也标记上，并让步数从 1 开始记。
loop-start = 你的程序找到了循环，但算错了进入循环前的步数。请在每个格子记下第一次到达时已走的步数，再次走到的格子里记着的数就是答案。
loop-length = 你的程序算错了循环的长度。请用当前的步数减去再次走到的格子里记着的步数。

## What failing mazes may have in common

arrives-early = 小狗能在 T 之前到达门，却不能恰好在 T 到达。
needs-detour = 小狗需要绕路。
shortest-is-time = 最短路恰好是 T 步。
walled-off = 门被墙隔开了。
too-far = 最短路也超过 T 步。
wrong-parity = T 的奇偶性不对。
right-parity = T 的奇偶性是对的。
too-few-cells = 可走的格子不够走 T 步。
several-ways = 通向门的路不止一条。
time-is-distance = T 等于 S 到 D 的曼哈顿距离。
tall = 行数大于列数。
wide = 列数大于行数。
maze-not-square = 迷宫不是正方形。
door-above = 门在 S 的上方。
door-below = 门在 S 的下方。
door-left = 门在 S 的左边。
door-right = 门在 S 的右边。
door-above-or-left = 门在 S 的上方或左边。
steps-north = 每条路线都要向上走。
steps-east = 每条路线都要向右走。
steps-south = 每条路线都要向下走。
steps-west = 每条路线都要向左走。
enters-first-row = 每条路线都要经过第一行。
enters-last-row = 每条路线都要经过最后一行。
enters-first-column = 每条路线都要经过第一列。
enters-last-column = 每条路线都要经过最后一列。
time = 时间 T 的值
rows = 行数
columns = 列数
walls = 墙的个数
spare-cells = 路线没有用到的空格子数
spare-time = 走完最短路之后剩下的时间

## What failing walks may have in common

leaves = 机器人走出了网格。
loops = 机器人进入了循环。
leaves-north = 机器人从北边走出网格。
leaves-east = 机器人从东边走出网格。
leaves-south = 机器人从南边走出网格。
leaves-west = 机器人从西边走出网格。
has-lead-in = 循环不经过入口。
obeys-n = 机器人走过写着 N 的格子。
obeys-e = 机器人走过写着 E 的格子。
obeys-s = 机器人走过写着 S 的格子。
obeys-w = 机器人走过写着 W 的格子。
obeys-e-or-w = 机器人走过写着 E 或 W 的格子。
in-last-row = 机器人到过最后一行。
in-last-column = 机器人到过最后一列。
in-first-column = 机器人到过第一列。
on-every-cell = 机器人走遍了所有格子。
grid-not-square = 网格不是正方形。
lead-in = 进入循环前的步数
length-of-loop = 循环的长度
cells-obeyed = 机器人走过的格子数
longer-side = 较长一边的长度
entry = 入口列号
