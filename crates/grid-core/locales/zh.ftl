## Names

position = 第 { $row } 行第 { $col } 列
north = 北
east = 东
south = 南
west = 西
number-of-rows = 行数
number-of-columns = 列数
time = 时间
entry-column = 入口列号
a-space = 空格
one-space = 一个空格
a-line-end = 换行
a-line-feed = 换行符（LF）
a-carriage-return = 回车符（CR）
a-byte-order-mark = 字节顺序标记（BOM）
a-zero-byte = 零字节（可能是不带 BOM 的 UTF-16）
a-bad-byte = 非 UTF-8 的字节
full-width = 全角的 `{ $found }`
a-header = 一组数据的首行或 `0 0 0`
a-cell = 一个格子
a-number = 一个数
end-of-input = 输入的结尾

## Errors in judge input

in-case = 第 { $case } 组数据：{ $words }
row-too-short = 网格的第 { $row } 行太短：应有 { $cols } 个格子，只有 { $found } 个
row-too-long = 网格的第 { $row } 行太长：按首行的列数，它只能有 { $cols } 个格子
ends-inside-case = 这组数据不完整：网格应有 { $rows } 行，读到 { $found } 行时输入就结束了
missing-row = 网格应有 { $rows } 行，但第 { $row } 行的位置上是一个数；是不是少了一行？
not-a-cell = 格子不能是 { $found }；可用的字符有 { $cells }
near-miss = 格子不能是 { $found }；你是不是想写 `{ $meant }`？
ellipsis = 格子不能是 { $found }；可能是编辑器把 `...` 换成了它
missing-header = 这一行上面缺少写着三个数的首行，或者上一组数据的行数太多
comma = 首行的数之间要用空格分隔，不能用逗号
fourth-number = 首行多了第四个数；这里只写行数、列数和{ $name }
missing-number = 首行缺少{ $name }
not-a-number = { $name }必须是整数，这里却是 { $found }
negative = { $name }不能是负数
overflow = { $name }太大了
zero-size = 行数和列数不能是 0；表示输入结束的是 `0 0 0`
grid-too-large = { $rows }×{ $cols } 的网格太大，最多只能有 { $limit } 个格子
out-of-range = { $name }是 { $found }，不在 { $least } 到 { $most } 之间
missing-cell = 网格里没有 `{ $cell }`；它必须恰好有一个
repeated-cell = 这是第二个 `{ $cell }`；网格里只能有一个
text-after-ctrl-z = Ctrl-Z 表示文件结束，但它后面还有内容
not-exact = 按题目的格式，这里应该是{ $expected }，实际是 { $found }
no-cases = 按题目的要求，`0 0 0` 之前至少要有一组数据
no-cells = 网格是空的
row-differs = 第 { $row } 行和第 1 行的长度不同
no-cell-at = { $pos }的 { $found } 不是格子

## Errors in a map

map-empty = 地图是空的
map-too-large = 地图太大，最多只能有 { $limit } 个格子
map-too-long = 地图的文本太长，最多只能有 { $bytes } 字节
not-text = 地图里有{ $found }；请把它保存为 UTF-8 文本
unknown-symbol = 无法识别地图里的 { $found }；{ $legend }
stray-blank = 这一行的其他格子都紧挨着，这里却有空格
ragged = 第 { $row } 行有 { $found } 个格子，而第 1 行有 { $cols } 个
unparted = 在表格或列表里，每个格子只能是一个字符或 0 到 9 的整数，格子之间要有分隔符
text-among-rows = 地图的行旁边或行之间有文字；请删掉它，或者把它单独放在地图的上方或下方，并且开头不要像地图的一行
row-outside-fence = 这一行像是地图的一行，却在地图所在的代码块之外
empty-line = 这一行上面的空行可能是被编辑器删掉了空格的一行；请删除它，或为每个格子补上一个空格
second-map = 从这里开始似乎是第二张地图；请把每张地图单独存成一个文件；如果它们是同一张，请把各行连在一起
long-size-line = 地图上方的数字只能是行数和列数
size-differs = 这一行给出了地图的大小，但下面的网格实际是 { $rows }×{ $cols }

## Notes on what was read

titles = 跳过了 { $count } 行标题
text-after-end = 忽略了结束行之后的内容
filled-rows = 有 { $count } 行偏短，已用空地补齐
text-below-map = 忽略了地图下面的文字
joined-rows = 空行上下的部分已合成一张地图；如果它们是两张，请分成两个文件；如果空行也是一行，请把它补全
empty-cells = 空的单元格已当作空地
choice = { $choice }；{ $otherwise }

## Pictures

case = 第 { $case } 组数据
titled = { $title }：{ $headline }
too-large-for-text = （{ $rows }×{ $cols } 的网格太大，这里画不下；加上 --svg DIR 可以生成图片。）
too-large-to-draw = （{ $rows }×{ $cols } 的网格太大，这里画不下，也超过了 --svg 的上限；详细结果可以用 --json 查看。）
too-large-for-picture = { $rows }×{ $cols } 的网格太大，无法生成图片；最多 { $cells } 个格子，边长不超过 { $side }
arrows-too-small = 格子太小，里面的箭头没有画出。

## The command

type-rows = 请逐行输入地图，然后按 Ctrl-D 结束（Windows 上按 Ctrl-Z 再回车）
type-cases = 请输入行数、列数和{ $name }，再输入网格；输入 `0 0 0` 结束
try-map = 如果这是一张没有首行的地图，请加上 --map
no-such-case = 没有第 { $wanted } 组数据：输入里一共只有 { $count } 组
valid-cases = { $name }：{ $count } 组数据都符合题目的格式
cannot-read = 无法读取 { $path }：{ $error }
cannot-write = 无法写入 { $path }：{ $error }
cannot-write-answers = 无法输出答案：{ $error }

## The help

cli-heading-input = 输入
cli-heading-output = 输出
cli-heading-question = 问题
cli-heading-limits = 限制
cli-files = 依次读取的输入文件；不写或写 `-` 表示标准输入
cli-explain = 画出网格，并说明答案的理由
cli-json = 每组数据输出一个 JSON 对象
cli-svg = 另外把每组数据画成图片 DIR/case-N.svg
cli-blank = 配合 --svg：只画题目不画答案，用于课件或练习
cli-case = 只回答第 N 组数据，从 1 开始数
cli-jobs = 最多使用 N 个线程（默认：按输入的大小决定）
cli-validate = 不求解，只检查输入是否严格符合题目的格式和范围
