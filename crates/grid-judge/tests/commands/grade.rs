//! `grade`.

use crate::{Home, WALK, spoiled, wrong_walk};

#[test]
fn a_class_becomes_a_table_a_sheet_and_json() {
    check_table_sheet_and_json(&["--no-sandbox"]);
}

pub fn check_table_sheet_and_json(options: &[&str]) {
    let hangs = spoiled(
        WALK,
        "let mut steps = 0;",
        "let mut steps = 0; while grid[0] == b\"SWWN\" && entry == 3 {}",
    );
    let home = Home::with(&[
        ("class/=1+1.rs", wrong_walk().as_bytes()),
        ("class/张三_2021/作业/main.rs", WALK.as_bytes()),
        ("class/张三_2021/报告.docx", b"PK"),
        ("class/李四/hangs.rs", hangs.as_bytes()),
        ("class/王五/a, b.rs", b"fn main() { oops }"),
        ("class/赵六/crash.rs", b"fn main() { std::process::abort() }"),
        ("class/late/sorry.txt", b""),
        ("class/__MACOSX/李四/._hangs.rs", b"\0"),
    ]);
    let (code, text) = home.run("grade robot-motion class --csv out/marks.csv", options);
    assert!(code == 0 && text.contains("there is no source file in late"), "{text}");
    assert!(
        text.contains("\n张三_2021/作业/main.rs  AC")
            && text.contains("\n李四/hangs.rs           TLE"),
        "{text}"
    );

    let sheet = home.read("out/marks.csv");
    assert!(sheet.starts_with("\u{feff}file,verdict,passed,tests,seconds,mib,cause,input\r\n"));
    let rows: Vec<_> =
        csv::Reader::from_reader(sheet.as_bytes()).records().map(Result::unwrap).collect();
    let marks = [
        ["'=1+1.rs", "WA"],
        ["张三_2021/作业/main.rs", "AC"],
        ["李四/hangs.rs", "TLE"],
        ["王五/a, b.rs", "CE"],
        ["赵六/crash.rs", "RE"],
    ];
    assert_eq!(rows.iter().map(|row| [&row[0], &row[1]]).collect::<Vec<_>>(), marks);
    assert!(
        rows[0][7].ends_with("0 0 0\n") && rows[1][2] == rows[1][3] && rows[3][6].contains("oops")
    );

    let (code, reports) = home.json("grade robot-motion class --jobs 1", options);
    let verdicts: Vec<_> = reports.iter().map(|report| &report["verdict"]).collect();
    assert!(code == 0 && verdicts == marks.map(|mark| mark[1]) && reports[0]["file"] == "=1+1.rs");
}

#[test]
fn what_cannot_be_graded_is_an_error() {
    let home = Home::with(&[("class/li/main.rs", b""), ("empty/notes.txt", b"")]);
    for (words, cause) in [
        ("empty", "there is no .c"),
        ("nowhere", "is no folder"),
        ("class --csv class", "cannot write"),
    ] {
        let (code, text) = home.run(&format!("grade tempter {words}"), &[]);
        assert!(code == 2 && text.contains(cause), "{text}");
    }
    // The class is in Rust, since Windows' g++ is found in its usual folders even with no `PATH`.
    let output =
        home.command("grade tempter class --no-sandbox", &[]).env("PATH", "").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("rustc is not installed"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_near_miss_of_the_time_limit_is_run_again() {
    // The program works for 0.7 s on each of its first two runs, as if others were in its way.
    let source = r#"fn main() {
        let runs = std::fs::read_to_string(LOG).unwrap_or_default() + ".";
        std::fs::write(LOG, &runs).unwrap();
        let ticks = || std::fs::read_to_string("/proc/self/schedstat").unwrap();
        while runs.len() <= 2 && ticks().split(' ').next().unwrap().parse::<u64>().unwrap() < 700_000_000 {}
        println!("1");
    }"#;
    let home = Home::with(&[("tests/1.in", b"1"), ("tests/1.ans", b"1")]);
    let log = format!("{:?}", home.path("runs").to_str().unwrap());
    home.add(&[("class/ann.rs", source.replace("LOG", &log))]);
    let rows = home.json("grade tests class --no-sandbox --time-limit 0.5", &[]).1;
    assert_eq!((&rows[0]["verdict"], &rows[0]["mark"]), (&"AC".into(), &100.into()));
    assert!(home.read("runs").len() >= 3);
}
