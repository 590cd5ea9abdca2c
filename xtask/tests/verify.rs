//! `cargo xtask verify`.
//!
//! It builds the solvers, and cargo then replaces their files. Windows refuses that while a solver
//! runs, and elsewhere a file is missing for a moment. So these tests are a program of their own,
//! which never runs beside the other tests, and they take turns.

use std::fs;
use std::process::Command;
use std::sync::Mutex;

/// The exit code, and standard output followed by standard error.
fn verify(arguments: &[&str]) -> (i32, String) {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    let output =
        Command::new(env!("CARGO_BIN_EXE_xtask")).arg("verify").args(arguments).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
}

#[test]
fn the_solvers_pass_every_fixture() {
    let (code, text) = verify(&[]);
    assert!(code == 0 && text.contains("AC   extended/utf-16"), "{text}");
}

#[test]
fn verify_tells_a_wrong_fixture_from_a_right_one() {
    let folder = tempfile::tempdir().unwrap();
    for (name, answer) in [
        ("right.ans", "\u{feff}1 step(s) to exit\r\n"),
        ("wrong.out", "2 step(s) to exit\n"),
        ("lone.txt", ""),
    ] {
        fs::write(folder.path().join(name), answer).unwrap();
        fs::write(folder.path().join(name).with_extension("in"), "1 1 1 N").unwrap();
    }
    let (code, text) = verify(&["robot-motion", "--fixtures", folder.path().to_str().unwrap()]);
    let lines = [
        "FAIL lone",
        "AC   right",
        "WA   wrong",
        "expected: 2 step(s)",
        "1 1 1",
        "1 passed, 2 failed",
    ];
    assert!(code == 1 && lines.iter().all(|line| text.contains(line)), "{text}");
}
