//! A right program stays right on a machine that is busy, old or broken.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::Home;

const ONE_TEST: [(&str, &[u8]); 2] = [("one.in", b"2 2 1\nSD\n..\n0 0 0\n"), ("one.out", b"YES\n")];

/// Verifies `source` with a shell `script` in place of `tool`, and returns all that is printed.
fn with_tool(tool: &str, script: &str, (name, source): (&str, &str)) -> (Option<i32>, String) {
    let path = format!("bin/{tool}");
    let script = format!("#!/bin/sh\n{script}\n");
    let home = Home::with(&[
        ONE_TEST[0],
        ONE_TEST[1],
        (name, source.as_bytes()),
        (&path, script.as_bytes()),
    ]);
    fs::set_permissions(home.path(&path), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", home.path("bin").display(), std::env::var("PATH").unwrap());
    let output = home
        .command("verify tempter --fixtures . --solution", &[name])
        .env("PATH", path)
        .output()
        .unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
#[ignore = "needs g++ and javac"]
fn an_old_or_broken_tool_is_not_the_programs_fault() {
    let right = ("a.cpp", "#include <cstdio>\nint main() { puts(\"YES\"); }");
    let old = format!(
        "case \"$*\" in *++17*|*++20*) echo \"g++: error: unrecognized command line option '$1'\" >&2; exit 1;; esac\nexec {} \"$@\"",
        which::which("g++").unwrap().display()
    );
    let (code, text) = with_tool("g++", &old, right);
    assert!(code == Some(0) && !text.contains("dialect"), "{text}");
    let (_, text) = with_tool("g++", &old, ("a.cpp", "int main() { oops; }"));
    assert!(text.contains("oops") && !text.contains("unrecognized"), "{text}");

    let (code, text) = with_tool("g++", "echo 'cannot find cc1plus' >&2; exit 1", right);
    assert!(
        code == Some(2) && text.contains("this machine's") && !text.contains("does not build"),
        "{text}"
    );

    let java =
        "class Main { public static void main(String[] x) { System.out.println(\"YES\"); } }";
    assert_eq!(with_tool("java", "exit 1", ("Main.java", java)).0, Some(0));
}

#[test]
#[ignore = "needs taskset"]
fn waiting_for_a_core_is_not_idling() {
    let counts = "fn main() { let ticks = || std::fs::read_to_string(\"/proc/self/schedstat\").unwrap();
        while ticks().split(' ').next().unwrap().parse::<u64>().unwrap() < 120_000_000 {} println!(\"YES\"); }";
    let home = Home::with(&[ONE_TEST[0], ONE_TEST[1], ("counts.rs", counts.as_bytes())]);
    assert!(
        Command::new("rustc")
            .arg("counts.rs")
            .current_dir(home.path(""))
            .status()
            .unwrap()
            .success()
    );
    // The lowest priority beside one busy loop is as slow as an equal share among dozens.
    let busy = "timeout 30 sh -c 'while :; do :; done'";
    let mut rival = Command::new("taskset")
        .args(["-c", "0", "sh", "-c", &format!("exec {busy}")])
        .spawn()
        .unwrap();
    let (code, text) = home.run(
        "verify tempter --fixtures . --time-limit 0.2 --command",
        &["taskset -c 0 nice -n 12 ./counts"],
    );
    Command::new("kill").arg(rival.id().to_string()).status().unwrap();
    rival.wait().unwrap();
    assert_eq!(code, 0, "{text}");
}

#[test]
fn each_run_starts_in_an_empty_folder() {
    let litters = "fn main() { let is_clean = std::fs::read_dir(\".\").unwrap().count() == 0;
        std::fs::write(\"left\", \"\").unwrap(); std::fs::remove_file(\"../stream.out\").unwrap();
        println!(\"{}\", if is_clean { \"YES\" } else { \"NO\" }); }";
    let [(_, input), (_, answer)] = ONE_TEST;
    let home = Home::with(&[
        ONE_TEST[0],
        ONE_TEST[1],
        ("two.in", input),
        ("two.out", answer),
        ("a.rs", litters.as_bytes()),
    ]);
    let (code, text) = home.run("verify tempter --no-sandbox --fixtures . --solution a.rs", &[]);
    assert!(code == 0 && text.contains("2 passed"), "{text}");
}
