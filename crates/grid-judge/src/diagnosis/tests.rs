//! The stress and the causes, on stand-ins for programs with known faults.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use grid_problems::Case;
use judge_runner::Runnable;

use super::stress::{Effort, Plan, find_failure};
use super::*;
use crate::problem::Problem;
use crate::stand_in::{StandIn, answering, robot_motion};

/// The input that is shown, and the ids of its causes.
fn diagnosed(problem: &Problem, program: &dyn Runnable) -> (String, String) {
    let failure =
        find_failure(problem, program, Plan::after_tests(1, Effort::Fixed)).unwrap().1.unwrap();
    let Diagnosis { failure, causes, .. } = diagnose(problem, program, failure).unwrap();
    let ids: Vec<_> = causes.iter().map(|cause| cause.id.to_string()).collect();
    (String::from_utf8(failure.test.input.to_vec()).unwrap(), ids.join(" "))
}

#[test]
fn a_failure_is_shrunk_to_the_smallest_case_that_shows_it() {
    let problem = Problem::with_tests(robot_motion(), &[]);
    let program =
        answering(
            |case, right| {
                if case.rows > 2 && case.cols > 3 { "0 step(s) to exit".into() } else { right }
            },
        );
    let (input, ids) = diagnosed(&problem, &program);
    assert!(
        input.starts_with("3 4 1\n") && input.lines().count() == 5 && ids == "pattern",
        "{input}{ids}"
    );
}

#[test]
fn each_fault_of_a_line_gets_its_own_cause() {
    let problem = Problem::with_tests(robot_motion(), &[]);
    let causes = |line: fn(&Case, String) -> String| diagnosed(&problem, &answering(line)).1;
    assert_eq!(causes(|_, right| right.replace("step(s)", "steps")), "wording");
    assert_eq!(causes(|_, right| format!("debug\n{right}")), "extra-output");
    assert_eq!(causes(|_, _| String::new()), "no-output");
    assert_eq!(
        causes(|_, right| if right.starts_with("0 ") {
            right.replacen('0', "1", 1)
        } else {
            right
        }),
        "loop-through-entry"
    );
}

#[test]
fn faults_across_cases_and_runs_get_their_own_causes() {
    let problem = Problem::with_tests(robot_motion(), &[]);
    let grid = robot_motion();
    let causes = |output: &(dyn Fn(&[Case]) -> (String, u64) + Sync)| {
        let program = StandIn(|input: &str| {
            let (text, millis) = output(&(grid.read)(input.as_bytes()).0);
            (text, Duration::from_millis(millis))
        });
        diagnosed(&problem, &program).1
    };
    let first = |cases: &[Case]| grid.answers(&cases[..cases.len().min(1)]);
    assert_eq!(causes(&|cases| (first(cases), 0)), "one-case-only");
    assert_eq!(causes(&|cases| (first(cases).repeat(cases.len()), 0)), "state-leak");
    assert_eq!(causes(&|cases| (grid.answers(cases), 10 * cases.len() as u64)), "fixed-cost");
    let runs = AtomicUsize::new(0);
    let by_chance = |cases: &[Case]| {
        format!("{} step(s) to exit\n", runs.fetch_add(1, Ordering::Relaxed)).repeat(cases.len())
    };
    assert_eq!(causes(&|cases| (by_chance(cases), 0)), "flaky");
}
