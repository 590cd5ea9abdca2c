//! `fix` on right programs with a slip or two.

use std::fs;

use serde_json::{Value, json};

use crate::{Home, WALK, ids, solution, spoiled};

/// Makes the `slips` in an accepted solution and runs `fix`. Returns the exit code, the report, and
/// whether the mended source is the accepted one again.
fn fix(problem: &str, name: &str, slips: &[(&str, &str)]) -> (i32, Value, bool) {
    let right = solution(problem, &format!("accepted/{name}"));
    let wrong =
        slips.iter().fold(right.clone(), |source, (line, slip)| spoiled(&source, line, slip));
    let home = Home::with(&[(name, wrong.as_bytes())]);
    // The time is ample, since other tests share the cores.
    let (code, mut reports) =
        home.json("fix --seconds 240 --write out", &[problem, "--solution", name]);
    assert_eq!(home.read(name), wrong);
    (
        code,
        reports.remove(0),
        fs::read_to_string(home.path("out")).is_ok_and(|mended| mended == right),
    )
}

#[test]
#[ignore = "needs g++"]
fn a_slip_in_cpp_is_mended_at_its_line() {
    let (code, report, is_restored) = fix("tempter", "search.cpp", &[("c >= m ||", "c >= n ||")]);
    let edit = json!({
        "line": 18,
        "before": "if (r < 0 || r >= n || c < 0 || c >= n || maze[r][c] == 'X') continue;",
        "after": "if (r < 0 || r >= n || c < 0 || c >= m || maze[r][c] == 'X') continue;",
    });
    assert_eq!(report["fix"], json!({"verdict": "AC", "edits": [edit]}));
    assert!(
        code == 0
            && is_restored
            && report["suspects"] == json!([18])
            && report["input"].is_string()
    );
}

#[test]
#[ignore = "needs g++"]
fn a_cut_is_mended_and_not_switched_off() {
    let (_, report, is_restored) =
        fix("tempter", "search.cpp", &[("doorCol + t)", "doorRow + t)")]);
    assert!(is_restored || report["fix"]["verdict"] == "AC", "{report}");
    assert_eq!(report["suspects"], json!([37]));
}

#[test]
#[ignore = "needs g++"]
fn pasted_code_with_a_slip_is_mended() {
    let slips = [
        ("way < 4", "way &lt; 4"),
        ("    bool found = false;", "\u{a0}   bool found = false；"),
        ("\"YES\"", "\"Yes\""),
    ];
    let (code, report, is_restored) = fix("tempter", "search.cpp", &slips);
    assert!(code == 0 && report["verdict"] == "CE" && is_restored, "{report}");
}

#[test]
#[ignore = "needs javac and python3"]
fn slips_in_java_and_python_are_mended() {
    for (name, slips) in [
        ("Main.java", &[("row < 0 || ", "row <= 0 || ")][..]),
        ("walk.py", &[("0 <= col < m", "0 <= col < n"), ("to exit", "to exits")]),
    ] {
        let (code, report, is_restored) = fix("robot-motion", name, slips);
        assert!(code == 0 && is_restored, "{report}");
    }
}

#[test]
#[ignore = "needs gcc"]
fn a_slip_in_c_is_shown_as_the_compiler_would() {
    let path = crate::fixture("../xtask/slips/tuning/robot-motion/steps.c");
    let wrong =
        spoiled(&fs::read_to_string(path).unwrap(), "=++cnt", "=cnt++").replace('\n', "\r\n");
    let home = Home::with(&[("a.c", wrong.as_bytes())]);
    let (code, text) = home.run("fix robot-motion --seconds 240 --solution a.c --write b.c", &[]);
    let shown = "  31 -             step[x][y]=cnt++;\n  31 +             step[x][y]=++cnt;\n     |                        ^^^^^\n";
    assert!(code == 0 && text.contains(shown) && text.contains("on this input"), "{text}");
    assert_eq!(home.read("b.c"), wrong.replace("cnt++", "++cnt"));
}

#[test]
#[ignore = "needs g++"]
fn a_slip_and_then_a_missing_cut_are_mended() {
    let slow = solution("tempter", "time_limit_exceeded/no-open-cell-cut.cpp");
    let source = spoiled(&slow, "return left == 0", "return left >= 0");
    let home = Home::with(&[("a.cpp", source.as_bytes())]);
    let (code, text) = home.run("fix tempter --seconds 240 --solution a.cpp --write b.cpp", &[]);
    assert!(
        code == 0 && text.contains("return left == 0") && text.contains("- walls > t"),
        "{text}"
    );

    // No template can guard a search that is started in two places.
    let twice = source + "bool never() { return escapes(0, 0, 0); }\n";
    home.write("a.cpp", twice.as_bytes());
    let (code, reports) = home.json("fix tempter --seconds 120 --solution a.cpp", &[]);
    let fix = &reports[0]["fix"];
    assert!(
        code == 1 && fix["verdict"] == "TLE" && ids(fix, "causes") == ["no-cell-count-cut"],
        "{}",
        reports[0]
    );
}

#[test]
#[ignore = "needs g++"]
fn a_bogus_special_case_is_deleted_and_not_left_dead() {
    let right = solution("robot-motion", "accepted/walk.cpp");
    let at = right.find("        for (").unwrap();
    let bogus = "        if (n == 3 && m == 2) puts(\"1 step(s) to exit\");\n";
    let home = Home::with(&[("a.cpp", [&right[..at], bogus, &right[at..]].concat().as_bytes())]);
    let (code, text) =
        home.run("fix robot-motion --seconds 240 --solution a.cpp --write b.cpp", &[]);
    assert!(code == 0 && home.read("b.cpp") == right, "{text}");

    // Here a branch could also be a cut, and this one could be edited into one.
    let right = solution("tempter", "accepted/search.cpp");
    let at = right.find("        bool roomy").unwrap();
    let bogus = "        if (abs(startRow - doorRow) + abs(startCol - doorCol) == t) { puts(\"YES\"); continue; }\n";
    home.write("a.cpp", [&right[..at], bogus, &right[at..]].concat().as_bytes());
    let (code, text) = home.run("fix tempter a.cpp --seconds 240 --write c.cpp", &[]);
    assert!(code == 0 && home.read("c.cpp") == right, "{text}");

    // A cure's own count of the walls is no special case, though the tests could do without it.
    home.write("a.cpp", spoiled(&right, "if (maze[r][c] != 'X') cells++;", "").as_bytes());
    let (code, text) = home.run("fix tempter a.cpp --seconds 240 --write d.cpp", &[]);
    assert!(code == 0 && text.contains("walls") == text.contains("walls++"), "{text}");
}

#[cfg(unix)]
#[test]
#[ignore = "needs g++"]
fn a_compiler_with_no_sanitizers_still_gives_the_line() {
    use std::os::unix::fs::PermissionsExt;

    let script = format!(
        "#!/bin/sh\ncase \" $*\" in *' -fsanitize'*) exit 1;; esac\nexec {} \"$@\"\n",
        which::which("g++").unwrap().display()
    );
    let home = Home::with(&[("bin/g++", script.as_bytes()), ("t/1.in", b"1"), ("t/1.out", b"2")]);
    fs::set_permissions(home.path("bin/g++"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", home.path("bin").display(), std::env::var("PATH").unwrap());
    for (body, said) in [
        ("int f(int i) { return a[i - 2]; }", "Line 3: Your program uses the index -1"),
        ("int f(int i) { a[i] = 1; }", "Line 3: This function ends"),
    ] {
        let source = format!(
            "#include <cstdio>\nint a[4];\n{body}\nint main() {{ printf(\"%d\", f(getchar() - '0')); }}"
        );
        home.write("class/a.cpp", source.as_bytes());
        let output = home
            .command("grade t class --no-sandbox --json", &[])
            .env("PATH", &path)
            .output()
            .unwrap();
        let report = String::from_utf8(output.stdout).unwrap();
        assert!(report.contains(said), "{report}");
    }
}

#[test]
#[ignore = "needs g++"]
fn another_algorithm_gets_no_fix_and_the_time_is_kept() {
    let home =
        Home::with(&[("a.cpp", solution("tempter", "wrong_answer/breadth-first.cpp").as_bytes())]);
    let (code, text) = home.run("fix tempter --seconds 15 --solution a.cpp --write out", &[]);
    assert!(code == 1 && text.contains("No fix was found") && !home.path("out").exists(), "{text}");
}

#[test]
fn what_it_cannot_take_is_refused() {
    let long = "int a;".repeat(2000);
    let home = Home::with(&[("a.rs", WALK.as_bytes()), ("a.c", b""), ("long.c", long.as_bytes())]);
    for (words, why) in [
        ("a.rs", "this is Rust"),
        ("a.c --write ./a.c", "never changed"),
        ("long.c", "4000 tokens"),
    ] {
        let (code, text) = home.run(&format!("fix tempter --solution {words}"), &[]);
        assert!(code == 2 && text.contains(why), "{text}");
    }
}
