//! Times `grid-judge grade` on a class of C++ programs, a third of which are wrong.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::Result;
use serde_json::Value;

use crate::workspace;

const STUDENTS: usize = 100;

/// Returns whether just the right programs got full marks.
pub fn run(judge: &Path, problem: &str) -> Result<bool> {
    let solutions = |verdict| format!("fixtures/{problem}/solutions/{verdict}");
    let slips = |set| format!("xtask/slips/{set}/{problem}");
    let right = sources(&[solutions("accepted"), slips("held-out"), slips("tuning")])?;
    let wrong = sources(&["wrong_answer", "time_limit_exceeded", "run_time_error"].map(solutions))?;
    let class = workspace::fresh_folder("bench/class")?;
    let is_wrong = |student: usize| student % 3 == 2;
    for student in 0..STUDENTS {
        let source = if is_wrong(student) {
            &wrong[student / 3 % wrong.len()]
        } else {
            &right[student / 2 % right.len()]
        };
        fs::copy(source, class.join(format!("{student:03}.cpp")))?;
    }

    let feedback = workspace::fresh_folder("bench/feedback")?.join("feedback.zip");
    let began = Instant::now();
    let mut grade = Command::new(judge);
    grade.args(["grade", problem]).arg(&class).args(["--json", "--feedback"]);
    grade.arg(feedback).args((!cfg!(target_os = "linux")).then_some("--no-sandbox"));
    let output = grade.stderr(Stdio::inherit()).output()?.stdout;
    let reports = serde_json::Deserializer::from_slice(&output).into_iter::<Value>().flatten();
    let as_due = reports
        .enumerate()
        .filter(|(student, report)| (report["mark"] == 100) != is_wrong(*student))
        .count();
    println!(
        "{problem}: {STUDENTS} programs in {:.0} s, {as_due} marked as due",
        began.elapsed().as_secs_f64()
    );
    Ok(as_due == STUDENTS)
}

fn sources(folders: &[String]) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for folder in folders {
        found.extend(
            fs::read_dir(workspace::root().join(folder))?.flatten().map(|entry| entry.path()),
        );
    }
    found.retain(|path| path.extension().is_some_and(|ending| ending == "cpp"));
    found.sort();
    Ok(found)
}
