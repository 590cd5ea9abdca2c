//! The judge beside the bare work, as a shell would do it.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::thread::available_parallelism;

use anyhow::Result;

use super::race::{self, Runner};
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

    let runner = |name, is_ours: bool, words: Vec<String>| -> Runner {
        let start = move || {
            let mut command = Command::new(if is_ours { judge } else { Path::new("sh") });
            command.args(&words).current_dir(home);
            Ok(command)
        };
        (name, Box::new(start))
    };
    let shell = |name, line: &str| runner(name, false, vec!["-c".into(), line.into()]);
    let ours = |line: &'static str| runner(line, true, line.split(' ').map(Into::into).collect());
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
