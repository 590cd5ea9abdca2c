//! `verify` on programs that are right, wrong and unruly.

use std::fs;

use crate::dialects::judge;
use crate::{Home, WALK, fixture, spoiled, wrong_walk};

fn holds_to_verdicts(problem: &str) {
    for (folder, verdict) in [
        ("accepted", "AC"),
        ("wrong_answer", "WA"),
        ("time_limit_exceeded", "TLE"),
        ("run_time_error", "RE"),
    ] {
        for entry in fs::read_dir(fixture(problem).join("solutions").join(folder)).unwrap() {
            let path = entry.unwrap().path();
            let (code, reports) =
                Home::with(&[]).json("verify", &[problem, "--solution", path.to_str().unwrap()]);
            assert_eq!(code, i32::from(verdict != "AC"), "{}", reports[0]);
            // How undefined behaviour fails is up to the compiler.
            let tests = reports[0]["tests"].as_array().unwrap();
            let is_undefined = path.ends_with("missing-return.cpp");
            assert!(
                is_undefined || tests.iter().any(|test| test["verdict"] == verdict),
                "{}",
                reports[0]
            );
        }
    }
}

#[test]
#[ignore = "needs g++, javac and python3"]
fn tempter_solutions_get_their_verdicts() {
    holds_to_verdicts("tempter");
}

#[test]
#[ignore = "needs g++, javac and python3"]
fn robot_solutions_get_their_verdicts() {
    holds_to_verdicts("robot-motion");
}

#[test]
fn a_complaint_is_made_once_and_one_verdict_ends_it() {
    let loud = spoiled(WALK, "println!(\"{}\", walk(", "println!(\"Case: {}\", walk(");
    let home = Home::with(&[("loud.rs", loud.as_bytes())]);
    let (code, text) = home.run("verify robot-motion --solution loud.rs", &[]);
    assert!(code == 1 && text.ends_with(" failed\nVerdict: WA\n"), "{text}");
    // Many tests fail, but only two are shown in detail: one for exits and one for loops.
    assert!(text.matches("\nWA ").count() > 10 && text.matches("expected:").count() == 2, "{text}");
    assert_eq!(home.run("verify", &[]).0, 2);
}

#[test]
fn an_input_is_read_as_people_save_it() {
    let home = Home::with(&[
        ("wrong.rs", wrong_walk().as_bytes()),
        ("typed.in", "\u{feff}1 2 1\r\ne w\r\n\r\n1 1 1\r\nn\r\n2 1 1 s n".as_bytes()),
        ("wide.in", b"1 11 1\nNNNNNNNNNNN\n"),
        ("bad.in", b"1 2 1\nE?\n"),
        ("empty.in", b""),
    ]);
    let verify = |input| home.run("verify robot-motion --solution wrong.rs --input", &[input]);
    let (code, text) = verify("typed.in");
    assert!(code == 1 && text.contains("case 1\n") && text.contains("case 3\n"), "{text}");
    assert_eq!(text.matches("The right answer").count(), 2, "{text}");
    for (input, code, words) in [
        ("wide.in", 0, "Case 1 is outside the statement"),
        ("bad.in", 2, "bad.in:2:2: case 1: `?` is not a cell"),
        ("empty.in", 2, "holds no case"),
    ] {
        let told = verify(input);
        assert!(told.0 == code && told.1.contains(words), "{told:?}");
    }
}

#[test]
fn a_compile_error_is_json_too() {
    let home = Home::with(&[("broken.rs", b"fn main() { oops }")]);
    for command in ["verify", "stress"] {
        let (code, reports) = home.json(command, &["tempter", "--solution", "broken.rs"]);
        assert!(code == 2 && reports.len() == 1 && reports[0]["verdict"] == "CE");
        assert!(reports[0]["error"].as_str().unwrap().contains("oops"));
    }
}

#[test]
fn unruly_programs_are_stopped() {
    for (body, verdict) in [
        ("loop { std::hint::black_box(0); }", "TLE"),
        ("std::thread::sleep(std::time::Duration::MAX);", "TLE"),
        ("loop { println!(\"{}\", \"YES\\n\".repeat(999)); }", "WA"),
        ("loop { std::hint::black_box(vec![1_u8; 1 << 20].leak()); }", "MLE"),
        ("std::process::exit(7);", "RE"),
        ("eprintln!(\"std::bad_alloc\"); std::process::abort();", "RE"),
        ("println!(\"\\u{feff}YES\");", "WA"),
    ] {
        assert_eq!(
            judge("unruly.rs", format!("fn main() {{ {body} }}"))["verdict"],
            verdict,
            "{body}"
        );
    }
}

#[cfg(target_os = "linux")]
mod interrupted {
    use std::path::Path;
    use std::process::{Command, Stdio};
    use std::time::Duration;
    use std::{fs, thread};

    use crate::Home;

    /// Runs `command` and returns its exit code. With a `sign`, Ctrl-C is sent once that file is written.
    fn exit_code(command: &mut Command, sign: Option<&Path>) -> Option<i32> {
        let mut run = command.stdout(Stdio::null()).spawn().unwrap();
        if let Some(sign) = sign {
            while fs::read(sign).unwrap_or_default().is_empty() {
                assert!(run.try_wait().unwrap().is_none());
                thread::sleep(Duration::from_millis(10));
            }
            Command::new("sh").args(["-c", &format!("kill -INT {}", run.id())]).status().unwrap();
        }
        run.wait().unwrap().code()
    }

    #[test]
    fn children_are_stopped_on_exit_and_on_ctrl_c() {
        let home = Home::with(&[]);
        for (ending, code) in [("exit", 1), ("wait", 130)] {
            let script = format!("setsid sleep 100 & echo $! >> {ending}; {ending}");
            let command = &mut home.command("verify tempter --time-limit 30 --command", &[&script]);
            assert_eq!(exit_code(command, (code == 130).then_some(&home.path(ending))), Some(code));
            for id in home.read(ending).lines() {
                assert!(!Path::new("/proc").join(id).exists(), "process {id} is still there");
            }
        }
    }

    #[test]
    fn a_compiler_leaves_no_files() {
        let home = Home::with(&[("a.cpp", b"")]);
        let compiler =
            format!("#!/bin/sh\nmktemp > '{}'\nsleep 100\n", home.path("began").display());
        let make = "mkdir bin tmp; printf %s \"$0\" > bin/g++; chmod +x bin/g++";
        Command::new("sh")
            .args(["-c", make, &compiler])
            .current_dir(home.path(""))
            .status()
            .unwrap();
        let path = format!("{}:{}", home.path("bin").display(), std::env::var("PATH").unwrap());
        for words in ["verify tempter --solution a.cpp", "grade tempter ."] {
            let command = &mut home.command(words, &[]);
            command.env("PATH", &path).env("TMPDIR", home.path("tmp"));
            assert_eq!(exit_code(command, Some(&home.path("began"))), Some(130));
            assert_eq!(fs::read_dir(home.path("tmp")).unwrap().count(), 0);
            fs::remove_file(home.path("began")).unwrap();
        }
    }
}
