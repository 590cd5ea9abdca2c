## The header

title = grid-walk：骨头的诱惑与机器人运动
other-language = English
problem = 题目
tempter = 骨头的诱惑
robot-motion = 机器人运动
examples = 示例
open = 粘贴或打开…
copy-input = 复制输入
copy-link = 复制链接
save = 保存图片
save-blank = 保存练习题
print = 打印
print-blank = 打印练习题
scope = 复制、保存练习题和打印的范围
scope-all = 复制和打印全部
scope-one = 只复制和打印本组

## Examples

example-detour = 绕路
example-parity = 奇偶性不对
example-too-far = 门太远
example-walled-off = 门被墙隔开
example-few-cells = 空格子太少
example-dead-ends = 死胡同帮不上忙
example-gap = 可行的时间不连续
example-every-cell = 走遍所有格子
example-large = 更大的迷宫
example-lead-in = 先走一段，再进入循环
example-exit = 走出网格
example-entry-loop = 经过入口的循环
example-short-loop = 最短的循环
example-sample = 题目的样例

## The editor

editor = 当前数据
grid = 网格
maze-question = 小狗能否从起点 S 出发，不重复经过格子，恰好用 T 步走到门 D？
robot-question = 机器人从上方进入，按每个格子的箭头行走。它会走出网格，还是陷入循环？
maze-hint = 点击或拖动来画墙，S 和 D 可以拖动。键盘：方向键、空格、S、D。
robot-hint = 点击箭头可转向，拖动可画出路线，▼ 可以拖动。键盘：方向键、空格、N、E、S、W，按 R 设置入口。
touch-hint = 轻点格子，或按住后拖动。滑动可滚动页面，双指可缩放。
case = 数据组号
case-count = 共 { $count } 组
rows = 行数
columns = 列数
entry = 入口
undo = 撤销
redo = 重做
clear = 清空
dismiss = 关闭提示
refused-number = “{ $field }”必须是 { $least } 到 { $most } 之间的整数，所以仍为 { $value }。
cursor-floor = 第 { $row } 行第 { $col } 列：空地
cursor-wall = 第 { $row } 行第 { $col } 列：墙
cursor-letter = 第 { $row } 行第 { $col } 列：{ $letter }
covered-wall = { $end } 覆盖了一面墙。
dropped-walls = 缩小后去掉了 { $count } 面墙。
dropped-rooms = 缩小后去掉了 { $count } 个格子及其薄墙。
dropped-arrows = 缩小后去掉了 { $count } 个箭头。
restored-walls = 放大后恢复了 { $count } 面墙。
restored-rooms = 放大后恢复了 { $count } 个格子及其薄墙。
restored-arrows = 放大后恢复了 { $count } 个箭头。
moved-end = { $end } 已移到第 { $row } 行第 { $col } 列。
moved-entry = 入口已移到第 { $col } 列。
grow-again = 把网格重新调大即可恢复。
not-kept = 刷新页面后，这个浏览器无法保留全部内容。

## Times, entries and counts

maze-strip = 哪些 T 可行
robot-strip = 每个入口的结果
lower = ‹ 更小
higher = 更大 ›
time-works = T = { $time }：有路线
time-fails = T = { $time }：没有路线
time-undecided = T = { $time }：在时限内未能判定
entry-line = 第 { $col } 列：{ $line }
entry-exit = 走出
entry-loop = 循环
longest = 最长路线
draw-longest = 画出来
longest-none = 没有路线
longest-unknown = 未知（至多 { $bound }）
longest-unproved = { $steps }（至多 { $bound }）
count = 恰好 T 步的路线数
count-all = 路线总数
count-unknown = 未知
count-one = 仅此一条

## The answer

answer = 答案
solving = 正在求解…
for-time = （T = { $time }）
arrows-too-small = 格子里的箭头太小，没有画出。
no-worker = 这个浏览器无法启动求解器。请使用新版 Chrome、Edge 或 Firefox。

## The player

maze-search = 观看搜索过程
robot-search = 观看机器人在格子上记下步数
no-trace = 无法演示搜索过程：{ $reason }。
play = 播放
pause = 暂停
back = ‹ 上一步
back-label = 上一步
forward = 下一步 ›
forward-label = 下一步
show-answer = 显示答案
speed = 速度
slow = 慢速
normal = 正常
fast = 快速
very-fast = 极快
scrubber = 搜索进度
visited = 已访问
press-play = 点击“播放”，在网格上逐步观看。
step-count = 共 { $total } 步
step-place = { $place } / { $total }
dog-headline = 搜索的第 { $place } 步（T = { $time }）
dog-trail = 小狗目前走过的路线
dog-colour = 棋盘染色后与 S 同色的格子
dog-found = 这次搜索找到了路线 { $moves }。
dog-goes-on = 搜索还在继续，但页面不再记录后面的步骤。
robot-headline = 走了 { $steps } 步的机器人
robot-trail = 记下的数：到达该格子之前走过的步数
robot-skipped = 这是最后一步。前 { $kept } 步之后的步骤已略去。

## Cuts

cuts = 各种剪枝的效果
cuts-when = 何时回溯
cuts-visits = 访问次数
cuts-chosen = 已勾选的剪枝
cut-cells = 格子数剪枝：空格子不够
cut-parity = 奇偶剪枝：门的颜色不对
cut-distance = 距离剪枝：门太远
cut-reach = 连通性剪枝：已经走不到门
cuts-none = 不剪枝
cuts-all = 四种剪枝全用
cut-saves = 节省 { $percent }%
cut-uncounted = 超过 { $most }

## Opening

opener = 粘贴或打开评测输入或地图
judge-input = 评测输入
open-file = 打开文件…
cancel = 取消
close = 关闭
load = 载入
unreadable = 无法把它作为文件读取。
in-file = { $name }：{ $words }
other-problem = 它的数据已在“{ $problem }”中打开。
replaced = 原来打开的内容已被替换。
no-case = 这段文本里没有任何一组数据。
partly-opened = 只打开了这个错误之前的数据：
too-many-bytes = 页面最多只能打开 { $most } MiB 的内容。
too-many-cases = 页面只打开前 { $most } 组数据。
case-too-large = 第 { $number } 组数据的大小是 { $rows }×{ $cols }，而页面每边最多支持 { $most } 个格子。请改用命令行。
map-too-large = 地图的大小是 { $rows }×{ $cols }，而页面每边最多支持 { $most } 个格子。请改用命令行。
link-unread = 无法读取链接里的数据，现在显示的是另一组。
link-problem = 页面不认识链接里的题目。
link-thin-walls = 链接里的薄墙与网格不匹配。
map-entry = 地图没有给出入口，所以机器人从第 1 列进入。
map-slopes = 斜坡（< > ^ v）按空地处理，所以可以双向通行。
map-digits = 0 按空地处理，1 按墙处理。
map-squares = 白色方块按空地处理，黑色方块按墙处理。
map-no-ends = 地图里找不到两个可以作为 S 和 D 的空格子。
map-far-ends = 地图没有标全起点和门，所以页面选了相距很远的两个格子：S 在{ $start }，D 在{ $door }。
map-time = 地图没有给出时间，所以 T 取最短路线的长度 { $steps }。
map-time-no-route = 地图没有给出时间，起点和门之间也没有路线，所以 T 取 1。
note = 第 { $line } 行：{ $words }。

## Copying, saving and printing

copied-input = 已复制评测输入
copied-map = 评测输入无法表示薄墙，已复制为带 T 的地图
copied-link = 已复制链接
taken-all = { $done }：全部 { $count } 组
taken-one = { $done }：仅第 { $number } 组，共 { $count } 组
link-too-long = 这些数据太长，无法放进链接。请使用“复制输入”。
saved-picture = 已保存图片
saved-worksheet = 已保存练习题
copy-by-hand = 浏览器不允许页面复制，请手动复制下面的文本。
save-waits = 求出答案后就会保存图片。
print-waits = 求出答案后就会打印：共 { $count } 组，已完成 { $solved } 组。按退出键可取消。
print-cancelled = 打开的数据已改变，打印已取消。
maze-asked = 是否存在从 S 到 D、恰好 { $time } 步且不重复经过格子的路线？
maze-rules = 每一步向上、下、左、右走到相邻的格子，不能穿墙。每个格子（包括 S 和 D）都不能重复经过，小狗也不能原地停留。
robot-rules = 机器人从 ▼ 处进入，每到一个格子就按箭头走一步。请写出它走出网格用了多少步；如果陷入循环，写出进入循环前的步数和循环的步数。
robot-asked = 机器人从第 { $col } 列进入后会走到哪里？
worksheet = { $problem }：练习题
answer-key = { $problem }：参考答案
first-cases = 共 { $count } 组数据，这里是前 { $printed } 组。
numbered = 第 { $number } 组数据：{ $headline }
unsolved = 尚未求解。请使用页面上的“打印”按钮，它会等所有答案求出后再打印。
