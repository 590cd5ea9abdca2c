other-language = fix 只支持 C、C++、Java 和 Python，不支持 { $language }；请改用 stress
too-long = fix 只能处理不超过 { $tokens } 个记号、{ $kib } KiB 的程序；请改用 stress
first-error = 编译器报告的第一个错误在这里
see-cause = 见上面的 `{ $id }`
