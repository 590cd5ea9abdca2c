## Remarks

error = 错误：
warning = 警告：
note = 注意：
hint = 提示：
see-help = 加上 --help 可以查看用法

## Files

no-such-file = 没有这个文件或文件夹
permission-denied = 没有权限
is-a-folder = 这是一个文件夹

## clap's own words

cli-heading-usage = 用法：
cli-heading-commands = 命令
cli-heading-arguments = 参数
cli-heading-options = 选项
cli-default = （默认：{ $value }）
cli-help = 显示帮助
cli-version = 显示版本
cli-lang = 讲解和提示所用的语言：en 或 zh（默认：跟随系统）
cli-unknown-argument = 无法识别参数 { $argument }。如果它是带空格的文件名的一部分，请给文件名加上双引号。
cli-unknown-command = 没有 { $command } 这个命令。
cli-missing-argument = 缺少参数 { $argument }。
cli-conflict = { $argument } 不能和 { $other } 同时使用。
cli-bad-value = { $argument } 的值不能是“{ $value }”。{ $allowed ->
        [0] { $why }
       *[other] 可用的值有 { $allowed }。
    }
cli-misuse = 命令的写法不对。
