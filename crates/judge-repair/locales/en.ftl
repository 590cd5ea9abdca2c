other-language = fix takes C, C++, Java and Python, and this is { $language }; try stress
too-long = fix takes a source of up to { $tokens } tokens and { $kib } KiB; try stress
first-error = the compiler's first error is here
see-cause = see `{ $id }` above
