//! The judge beside the bare work, as a shell would do it.

use std::fs;
use std::path::Path;
use std::thread::available_parallelism;

use anyhow::Result;

use super::race::{self, Program};
use crate::workspace;

const TESTS: usize = 400;
const STUDENTS: usize = 16;
const SUM: &str = "#include <stdio.h>\nint main(void) { int a, b; \
    if (scanf(\"%d%d\", &a, &b) == 2) printf(\"%d\\n\", a + b); return 0; }\n";
const LOOP: &str = "gcc -O2 sum.c -o sum && \
    for test in tests/*.in; do ./sum <$test | cmp -s - ${test%.in}.ans || exit; done";

pub fn run(judge: &Path, runs: u16) -> Result<()> {
    let home = &workspace::fresh_folder("bench/judge")?;
    workspace::write(&home.join("sum.c"), SUM)?;
    for test in 0..TESTS {
        let file = |ending| home.join(format!("tests/{test}.{ending}"));
        workspace::write(&file("in"), format!("{test} {}\n", test * test))?;
        workspace::write(&file("ans"), format!("{}\n", test + test * test))?;
    }
    let right = workspace::root().join("fixtures/tempter/solutions/accepted/search.cpp");
    let right = fs::read_to_string(right)?.replace("<cstdio>", "<bits/stdc++.h>");
    for student in 0..STUDENTS {
        let source = right.replace("escapes", &format!("search{student}"));
        workspace::write(&home.join(format!("class/{student}.cpp")), source)?;
    }

    let shell = |name, line: &str| Program::new(name, "sh", &["-c", line]).in_folder(home);
    let ours = |line: &str| {
        Program::new(line, judge, &line.split(' ').collect::<Vec<_>>()).in_folder(home)
    };
    let title = format!("a small C program on {TESTS} tests");
    race::compare(
        &title,
        &[shell("gcc, and a loop with cmp", LOOP), ours("verify tests sum.c")],
        runs,
    )?;
    let compiling =
        format!("ls class | xargs -P {} -I @ g++ -O2 class/@ -o @.out", available_parallelism()?);
    let title = format!("{STUDENTS} right C++ programs with <bits/stdc++.h>");
    race::compare(
        &title,
        &[shell("g++ on all cores", &compiling), ours("grade tempter class")],
        runs,
    )
}
