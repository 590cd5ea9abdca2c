//! `verify` and `stress` on programs that are right, wrong and unruly.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{has, root, xtask};

fn solutions(problem: &str, folder: &str) -> Vec<PathBuf> {
    let entries =
        fs::read_dir(root().join("fixtures").join(problem).join("solutions").join(folder));
    let compiler = |path: &Path| match path.extension().unwrap().to_str() {
        Some("java") => "javac",
        Some("py") => "python3",
        _ => "g++",
    };
    entries.unwrap().map(|entry| entry.unwrap().path()).filter(|path| has(compiler(path))).collect()
}

fn holds_to_verdicts(problem: &str) {
    for (folder, verdict) in [
        ("accepted", "AC"),
        ("wrong_answer", "WA"),
        ("time_limit_exceeded", "TLE"),
        ("run_time_error", "RE"),
    ] {
        for path in solutions(problem, folder) {
            let (code, text) = xtask(&["verify", problem, "--solution", path.to_str().unwrap()]);
            let verdicts: Vec<_> = text
                .lines()
                .filter(|line| line.contains(" s ") || line.ends_with(" s"))
                .filter_map(|line| line.split(' ').next())
                .collect();
            assert_eq!(code, i32::from(verdict != "AC"), "{}: {text}", path.display());
            // How undefined behaviour fails is up to the compiler.
            let is_undefined = path.ends_with("missing-return.cpp");
            assert!(is_undefined || verdicts.contains(&verdict), "{}: {text}", path.display());
        }
    }
}

#[test]
fn tempter_solutions_get_their_verdicts() {
    holds_to_verdicts("tempter");
}

#[test]
fn robot_solutions_get_their_verdicts() {
    holds_to_verdicts("robot-motion");
}

#[test]
fn stress_shrinks_and_diagnoses() {
    if !has("g++") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("it's saved.in");
    for (problem, program, diagnosis, most_bytes) in [
        ("tempter", "wrong_answer/breadth-first", "breadth-first search", 18),
        ("tempter", "wrong_answer/start-not-marked", "does not mark the start", 21),
        ("tempter", "wrong_answer/stale-flag", "fails one after another", 30),
        ("robot-motion", "wrong_answer/loop-through-entry", "through the entry cell", 16),
        ("robot-motion", "wrong_answer/one-digit-entry", "one digit", 25),
        // How far a timeout shrinks depends on the machine, but one case must be enough.
        ("robot-motion", "time_limit_exceeded/endless-loop", "no diagnosis", 125),
    ] {
        let source = format!("fixtures/{problem}/solutions/{program}.cpp");
        let (code, text) =
            xtask(&["stress", problem, "--solution", &source, "--save", saved.to_str().unwrap()]);
        assert!(code == 1 && text.contains(diagnosis), "{program}: {text}");
        let input = fs::read_to_string(&saved).unwrap();
        assert!(input.len() <= most_bytes && text.contains(&input), "{program}: {text}");
    }
}

#[test]
fn stress_notices_a_program_that_only_fails_when_optimised() {
    if has("g++") {
        let folder = tempfile::tempdir().unwrap();
        let right = root().join("fixtures/tempter/solutions/accepted/search.cpp");
        let fault =
            "#include <cstdio>\n#ifdef __OPTIMIZE__\n#define puts(line) puts(\"NO\")\n#endif\n";
        let [source, saved] = ["fickle.cpp", "saved.in"].map(|name| folder.path().join(name));
        fs::write(&source, fault.to_owned() + &fs::read_to_string(right).unwrap()).unwrap();
        let [source, saved] = [&source, &saved].map(|path| path.to_str().unwrap());
        let (code, text) = xtask(&["stress", "tempter", "--solution", source, "--save", saved]);
        assert!(code == 1 && text.contains("passes this input at -O0"), "{text}");
    }
}

/// Judges `source`, saved as `name`, on one case whose answer is `YES`.
fn judge(name: &str, source: &[u8]) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in
        [("one.in", &b"2 2 1\nSD\n..\n0 0 0\n"[..]), ("one.ans", b"YES\r\n"), (name, source)]
    {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let (folder, source) = (folder.path().to_str().unwrap(), folder.path().join(name));
    let told =
        xtask(&["verify", "tempter", "--fixtures", folder, "--solution", source.to_str().unwrap()]);
    assert_eq!(fs::read_dir(folder).unwrap().count(), 3, "something was left in the user's folder");
    told
}

#[test]
fn old_judge_code_builds() {
    let old = b"#include <stdio.h>\nvoid main() { char s[99]; __int64 n; gets(s); // \xd5\x5c\n\
        sprintf(s, \"%I64d\", n = 1); puts(s[0] == '1' ? \"YES\" : \"NO\"); }";
    let java = b"package a.b; // public class Old\npublic final class Dog { public static void main(String[] x) { System.out.println(\"YES\"); } }";
    for (tool, name, source) in [
        ("g++", "a b'; $(x).cpp", &old[..]),
        ("javac", "1010.java", java),
        ("gcc", "-o.c", b"main() { puts(\"YES\"); return 0; }"),
        ("rustc", "my dog.rs", b"fn main() { println!(\"YES\"); }"),
    ] {
        if has(tool) {
            let (code, text) = judge(name, source);
            assert_eq!(code, 0, "{text}");
        }
    }
    let (code, text) = judge("broken.rs", b"fn main() { oops }");
    assert!(code == 2 && text.contains("does not build") && text.contains("oops"), "{text}");
}

#[cfg(target_os = "linux")]
#[test]
fn unruly_programs_are_stopped() {
    for (body, verdict) in [
        ("loop { std::hint::black_box(0); }", "TLE"),
        ("std::thread::sleep(std::time::Duration::MAX);", "TLE"),
        ("loop { println!(\"{}\", \"YES\\n\".repeat(999)); }", "WA"),
        ("loop { std::hint::black_box(vec![1_u8; 1 << 20].leak()); }", "MLE"),
        ("std::process::exit(7);", "RE"),
        ("println!(\"yes\");", "       They differ only in letter case"),
    ] {
        let (code, text) = judge("unruly.rs", format!("fn main() {{ {body} }}").as_bytes());
        assert!(code == 1 && text.lines().any(|line| line.starts_with(verdict)), "{body}: {text}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn children_are_stopped_on_exit_and_on_ctrl_c() {
    use std::process::{Command, Stdio};
    let folder = tempfile::tempdir().unwrap();
    for (ending, code) in [("exit", 1), ("wait", 130)] {
        let note = folder.path().join(ending);
        let script = format!("setsid sleep 100 & echo $! >> '{}'; {ending}", note.display());
        let mut run = Command::new(env!("CARGO_BIN_EXE_xtask"));
        run.args(["verify", "tempter", "--time-limit", "30", "--command", &script]);
        let mut run = run.stdout(Stdio::null()).spawn().unwrap();
        if ending == "wait" {
            while fs::read(&note).unwrap_or_default().is_empty() {
                std::thread::sleep(std::time::Duration::from_millis(10));
            }
            Command::new("sh").args(["-c", &format!("kill -INT {}", run.id())]).status().unwrap();
        }
        assert_eq!(run.wait().unwrap().code(), Some(code));
        for id in fs::read_to_string(&note).unwrap().lines() {
            assert!(!Path::new("/proc").join(id).exists(), "process {id} is still there");
        }
    }
}

#[test]
fn a_right_but_brittle_program_passes_with_a_warning() {
    if has("python3") {
        let folder = tempfile::tempdir().unwrap();
        let right =
            fs::read_to_string(root().join("fixtures/robot-motion/solutions/accepted/walk.py"))
                .unwrap();
        let path = folder.path().join("brittle.py");
        fs::write(&path, right + "else:\n    sys.exit(1)\n").unwrap();
        let (code, text) = xtask(&[
            "stress",
            "robot-motion",
            "--seconds",
            "0.2",
            "--solution",
            path.to_str().unwrap(),
        ]);
        assert!(code == 0 && text.contains("long-loop"), "{text}");
        assert!(text.matches("warning").count() == 1 && text.contains("terminator"), "{text}");
    }
}
