## Explanations

rules = 每一步向上、下、左、右走到相邻的格子，不能穿墙。每个格子（包括 S 和 D）都不能重复经过，小狗也不能原地停留。
question = 有没有从 S 到 D 恰好走 { $time } 步的路线？
headline = { $outcome }（T = { $time }）
escapes = 小狗恰好用 { $time } 步走到门，没有重复走任何格子。
route = 路线（已逐步验证）：{ $route }
long-route = 这条路线已逐步验证；用 --json 可以看到它的每一步。
undecided = 时间用完了：既没有找到 { $time } 步的路线，也没有证明它不存在。
walled-off = 门被墙隔开了：从 S 走不到 D。
no-time-reaches = 门被墙隔开了：从 S 走不到 D，所以 T 取多少都无解。
too-far = 门太远了。它在第 { $time } 秒打开，而最短的路线也要 { $least } 步。
parity-same = 这是奇偶剪枝：把迷宫像棋盘那样染成两种颜色，每走一步颜色必定改变。S 和 D 同色，所以任何路线的步数都是偶数，而 { $time } 是奇数。
parity-different = 这是奇偶剪枝：把迷宫像棋盘那样染成两种颜色，每走一步颜色必定改变。S 和 D 异色，所以任何路线的步数都是奇数，而 { $time } 是偶数。
period = 除了死胡同和连着 S、D 的通道，每条通道的步数都是 { $corridor } 的倍数。所以任何路线的步数都是 { $shortest } 加上 { $period } 的倍数，而 { $time } 不是。
remainders = 除了死胡同和连着 S、D 的通道，每条通道的步数都是 { $corridor } 的倍数。任何路线的步数除以 { $period }，余数只能是 { $others } 或 { $last }，而 { $time } 的余数是 { $own }。
too-few-reachable = 走 { $time } 步需要 { $needed } 个格子，但算上 S 和 D，能用的格子只有 { $usable } 个。
too-few-passable = 走 { $time } 步需要 { $needed } 个格子，但算上 S 和 D，能用的格子只有 { $usable } 个。其余的格子要么走不到，要么进去之后只能走回头路。
too-few-by-colour = 走 { $time } 步需要 { $needed } 个格子。每走一步，棋盘的颜色必定改变，所以从深色的 S 走到{ $odd ->
        [1] 浅色
       *[other] 深色
    }的 D 需要 { $shaded } 个深色格和 { $unshaded } 个浅色格。能经过的分别只有 { $own } 个和 { $other } 个，所以最多能用 { $usable } 个格子。
only-search = 没有恰好 { $time } 步的路线。距离、奇偶性和格子数都不能直接排除它，只有完整地搜索一遍才能确定。
nearest-time = 最接近的有解的 T 是 { $one }。
nearest-times = 最接近的有解的 T 是 { $below } 和 { $above }。
some-time = T = { $one } 时有解。
some-times = T = { $below } 和 T = { $above } 时有解。
key-reachable = 小狗能走到的格子
key-passable = 路线能用的格子
key-useless = 没有用的格子：从 S 到 D 的路线都不经过
key-shortest = 一条最短的路线
key-colour = 棋盘染色后与 S 同色的格子

## Every time

times-question = 小狗可以在哪些时刻到达 D？
times-headline = { $working ->
        [0] T 取多少都无解
       *[other] { $working } 个 T 有解
    }
times-headline-undecided = { $working } 个 T 有解，{ $undecided } 个尚未确定
times = 小狗可以在这些时刻到达 D：{ $times }。
times-undecided = 时间用完了，这些 T 尚未确定：{ $times }。
and-more-times = { $times } 等
longest-takes = 最长的路线有 { $steps } 步。
longest-found-takes = 已找到的最长路线有 { $steps } 步。

## The longest route

longest-question = 从 S 到 D 的路线最长有多少步？
no-route = 没有路线
no-route-found = 没有找到路线
only-bound = 时间用完了。任何路线都不超过 { $bound } 步。
longest-headline = 最长的路线有 { $steps } 步
longest-proved = 这条路线已逐步验证，并且已证明没有更长的路线。
longest-range = 最长的路线有 { $steps } 到 { $bound } 步
longest-unproved = 这条 { $steps } 步的路线已逐步验证。时间用完时，已证明任何路线都不超过 { $bound } 步。
progress = 已用 { $seconds } 秒，找到的最长路线 { $longest } 步，上界 { $bound }

## Counting

count-question = 从 S 到 D 有多少条路线？
count-question-of-time = 从 S 到 D 恰好走 { $time } 步的路线有多少条？
count-headline = { $routes ->
        [0] 没有路线
       *[other] { $routes } 条路线
    }
count-in-digits = 路线的条数是一个 { $digits } 位数
count = { $routes ->
        [0] 从 S 走不到 D。
        [1] 只有一条路线。
       *[other] 一共有 { $routes } 条路线。
    }
count-of-time = { $routes ->
        [0] 没有从 S 到 D 恰好走 { $time } 步的路线。
        [1] 恰好走 { $time } 步的路线只有一条。
       *[other] 恰好走 { $time } 步的路线一共有 { $routes } 条。
    }
uncounted = 没能数出路线的条数：{ $why }。
uncounted-time = 时间用完了
uncounted-memory = 计数所需的内存超过了限制
uncounted-wide-for-memory = 迷宫太宽，内存不够：找到的最窄的轮廓线也有 { $width } 格宽
uncounted-wide = 迷宫太宽：找到的最窄的轮廓线也有 { $width } 格宽
uncounted-open-square = 迷宫太宽：路线可以穿过一片边长 { $width } 格的正方形空地

## The trace

trace-title = T = { $time }，使用的剪枝：{ $cuts }
heading-second = { "  " }时刻
heading-visited = 已走过
heading-step = 动作
heading-comparison = 剪枝        访问次数
cuts = { $name ->
        [none] 不剪枝
        [cells] 格子数
        [parity] 奇偶
        [distance] 距离
        [reach] 连通性
       *[all] 全部
    }
starts = 从{ $cell }出发
goes = 向{ $direction }走到{ $cell }
door-opens = 门开了，小狗正好在门口
turns-back = 回溯：{ $reason }
gives-up = 放弃：{ $reason }
door-shut = 门要到第 { $time } 秒才开
time-up = 时间到了，但这里不是门
dead-end = 没有可以再试的方向
cut-cells = 格子数剪枝，可走的格子不够走 { $time } 步
cut-parity = 奇偶剪枝，再走 { $left } 步不可能停在与门同色的格子上
cut-distance = 距离剪枝，到门的距离超过了剩下的 { $left } 步
cut-reach = 连通性剪枝，已经没有路通向门
steps-left-out = 这里只显示前 { $shown } 步。
search-ended = 访问 { $visits } 次之后得到答案 { $outcome }。
search-stopped = 搜索在访问 { $visits } 次之后被中止。优化过的求解器给出的答案是 { $outcome }。
and-more-visits = { $row } 以上（在此中止）

## Maps

legend = 墙是 `#` `X` `█`，空地是 `.`，起点是 `S`，门是 `D` `E` `G`
legend-moving-ai = 墙是 `@` `O` `T` `W`，空地是 `.` `G` `S`
read-rooms = 每个房间已当作一个格子
read-rooms-otherwise = 如果每个字符才是一个格子，请用 --wall 指出墙的符号
read-route = 起点和终点之间画出的路线已当作空地
read-route-otherwise = 如果它是墙，请用 --wall 指出它的符号
read-gaps = 每隔一列的空格已当作格子之间的间隔
read-pairs-otherwise = 如果每个字符都是一个格子，请加上 --floor " "
read-spaces = 空格已当作空地；如果它们只是格子之间的间隔，请删掉
read-second-floor = 地图里有别的符号表示空地，空格也已当作空地
read-second-wall = 地图里有两种墙，都已当作墙
read-second-wall-otherwise = 如果其中一种是路线的标记，请用 --floor 指出它的符号
read-pairs = 每面墙都画了两遍，所以每两列已当作一个格子
read-double = 每个字符已当作一个格子，但各列两两相同；如果两个字符才是一个格子，请各留一个
start = 起点
door = 门
map-header = 地图文件头的这一行应该是 { $expected }
wrong-size = 文件头里的 { $side } 是 { $declared }，而地图实际是 { $found }
missing-end = 地图上没有标出{ $end }
repeated-end = 这是第二个{ $end }；地图上只能有一个
end-in-wall = { $end }所在的{ $pos }是墙
end-outside = { $end }所在的{ $pos }不在 { $rows }×{ $cols } 的网格里
same-ends = 起点和门都在{ $pos }
off-lattice = 这里和图中的房间对不上：墙角的间距必须相同，每个房间最多有一个标记
thin-walls = 这张地图有薄墙，无法用普通的网格表示
scenario = 这是 Moving AI 的场景文件，里面只有起点和终点，没有地图
wall-or-route = 地图里已经有别的墙，所以无法确定 `{ $found }` 是墙还是路线的标记
blank-edge = 地图这一边的一列全是空格，无法确定它是空地还是页边的空白
fault-and-cure = { $fault }；{ $cure }
cure-symbols = 请用 --floor 或 --wall 说明 { $symbols } 是空地还是墙
cure-mark = { $cure }；如果 { $symbol } 标的是起点或门，请用 --floor 指出它，并给 --start 或 --door 写上 { $row },{ $col }
cure-judge-input = 这是题目格式的输入，请去掉 --map
cure-slope = --floor { $symbols } 可以把斜坡当作普通的空地，斜坡就成了双向的
cure-stroke = 薄墙要像 +--+--+ 那样画出墙角才能读取
cure-spaces = 如果行尾表示空地的空格被删掉了，请加上 --floor " "，偏短的行会自动补齐
cure-blank-edge = 如果它是页边的空白，请删掉；如果是空地，请加上 --floor " "
cure-scenario = .scen 文件不是地图：请用 --map 读取它所指的 .map 文件，并按 Y+1,X+1 给出 --start 和 --door
cure-ends = 请用 --start 行,列 和 --door 行,列 指定起点和门
cure-end = 请用 --{ $option } 行,列 指定一格空地，行和列都从 1 开始数

## Errors

too-large = 迷宫太大，最多只能有 { $limit } 个格子
not-exactly-one = 迷宫里必须恰好有一个 `{ $letter }`
out-of-memory = 内存限制不够求解这个迷宫；有 { $mib } MiB 就够了
memory-limit-too-low = --memory-limit { $limit } 不够求解这个迷宫；改成 { $enough } 就够了
unknown-cut = 没有 { $word } 这种剪枝；可以写 none、all，或者 cells、parity、distance、reach 中的几个。
cannot-trace = 无法显示搜索过程
too-large-for-mask = 朴素搜索的访问掩码只有 { $bits } 位，而这个迷宫有 { $cells } 个格子
must-be-positive = 它必须大于 0。
not-a-place = 请写出行和列，都从 1 开始数，例如 2,5。
wall-and-floor = { $symbol } 不能既是 --wall 又是 --floor
map-needs-time = 地图里没有 T：请加上 --time T，或者改用 --longest、--count-all 或 --all-times

## The help

cli-tempter = Tempter of the Bone（HDU 1010）：有没有恰好走 T 步、不重复经过任何格子的路线？
cli-tempter-after =
    输入格式：
      若干组数据，以 `0 0 0` 结束。每组的首行是行数、列数和时间 T，然后是迷宫：
      S 是起点，D 是门，X 是墙，. 是空地。
    
      加上 --map 时，每个文件是一张地图：# X █ 是墙，. 或空格是空地，S 是起点，D E G F 是门，
      也可以用 A 和 B。地图上方可以有标题和写着大小的一行。
    
    退出码：
      0 全部回答完毕；1 输入有误或文件不可用；2 命令的写法不对；3 有答案是 UNKNOWN
cli-heading-with---trace = 配合 --trace
cli-map = 把每个文件当作一张没有首行的地图：Moving AI 地图、普通的字符行、表格或带薄墙的房间
cli-wall = 配合 --map：这些符号也是墙
cli-floor = 配合 --map：这些符号也是空地
cli-start = 把起点放在这个格子，行和列都从 1 开始数
cli-door = 把门放在这个格子，行和列都从 1 开始数
cli-time = 求 T 步的路线，不管首行怎么写
cli-all-times = 不管 T，列出所有有解的时间
cli-longest = 不管 T，输出最长路线的步数
cli-count = 输出恰好 T 步的路线有多少条
cli-count-all = 不管 T，输出一共有多少条路线
cli-trace = 逐步显示朴素搜索的过程，以及每种剪枝省下的访问次数
cli-cuts = 使用的剪枝，用逗号分隔：none、all，或 cells（格子数）、parity（奇偶）、distance（距离）、reach（连通性）
cli-max-steps = 最多显示 N 步
cli-max-visits = 每次搜索最多访问 N 次
cli-time-limit = 一组数据在这么多秒内解不出就输出 UNKNOWN（默认：不限时）
cli-memory-limit = 整个进程最多使用的内存
