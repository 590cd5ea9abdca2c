## Explanations

rules = 机器人从 ▼ 处进入，每到一个格子就按箭头走一步。请写出它走出网格用了多少步；如果陷入循环，写出进入循环前的步数和循环的步数。
question = 机器人从第 { $entry } 列进入，会走到哪里？
exits = 机器人从第 { $entry } 列进入，走了 { $steps } 步。最后一步从{ $last }向{ $side }走出网格。
reaches-loop = 机器人从第 { $entry } 列进入，走了 { $steps } 步之后进入循环。
enters-on-loop = 机器人从第 { $entry } 列进入，入口本身就在循环上。
closes-loop = 第 { $last } 步把它带回{ $knot }，也就是它走第 { $first } 步的地方。从此它永远重复这 { $length } 步。
lead-in = 进入循环之前的路，只走一次
the-loop = 循环，永远重复

## Every entry

entries-question = 机器人从每一列进入，分别会走到哪里？
entries-headline = { $cols } 个入口中，{ $exits } 个走出网格，{ $loops } 个进入循环
a-loop = 循环，永远重复
from-column = 第 { $entry } 列：{ $outcome }
more-columns = 只用 --all-entries 可以列出全部 { $cols } 列。

## The trace

trace-heading = { " " }步数  机器人
stamps = 在{ $cell }记下 { $stamp }，向{ $arrow }走
stamps-and-leaves = 在{ $cell }记下 { $stamp }，向{ $arrow }走出网格
meets-stamp = { $cell }已经记着 { $stamp }，所以循环的长度是 { $steps } - { $stamp } = { $length }
steps-left-out = 一共 { $all } 步，这里只显示前 { $shown } 步和最后一步。

## Errors

too-large = 网格太大，最多只能有 { $limit } 个格子
no-such-entry = 入口列号是 { $entry }，不在 1 到 { $cols } 之间
entry-option-outside = --entry { $entry } 不在第 1 列到第 { $cols } 列之间
legend = 箭头只能用 `NSEW`、`^v<>`、`↑↓←→` 或 `UDLR` 中的一套
map-needs-entry = 地图里没有入口：请加上 --entry COL，或者用 --all-entries 查看所有入口
needs-no-map = 这是题目格式的输入，请去掉 --map

## The help

cli-robot-motion = Robot Motion（HDU 1035）：机器人按 N/S/E/W 行走，几步之后走出网格，或者怎样进入循环？
cli-robot-motion-after =
    输入格式：
      若干组数据，以 `0 0 0` 结束。每组的首行是行数、列数和入口列号（从 1 开始），
      然后是网格，每个格子是 N、S、E、W 之一。
    
    退出码：
      0 全部回答完毕；1 输入有误或文件不可用；2 命令的写法不对
cli-map = 把每个文件当作一张没有首行的方向图
cli-entry = 从这一列进入（从 1 开始数），不管首行怎么写
cli-all-entries = 不管入口，对每一列都给出答案
cli-trace = 逐步显示机器人记下的步数，以及循环的长度是怎样算出来的
cli-max-steps = 配合 --trace：最多显示前 N 步和最后一步
