//! The judge's built-in problems: how to read, answer and generate their cases, their suites of
//! tests, and the mistakes that programs for them make.
//!
//! Each problem has a folder, which defines one [`GridProblem`]. Other crates find it in [`ALL`],
//! or by [`named`] and [`numbered`]. The right answers come from the problem's solver crate.
//!
//! | Module | Job |
//! | --- | --- |
//! | `tempter`, `robot_motion` | the two problems |
//! | `problem`, `knowledge`, `case` | what each problem must provide, and the form of a case |
//! | `generator`, `stream`, `sampling`, `random` | seeded cases, the same on every platform |
//! | `answers` | finds the answers in a program's output |
//! | `fixtures`, `statement` | the suites as files, and a statement as HTML or Markdown |
//!
//! # Adding a problem
//!
//! 1. Write its solver crate. That implements `grid_core`'s `input::Format` for its text, `Answer` for
//!    its explanation and `cli::Problem` for its command. `robot-motion` is the shorter model.
//! 2. Give it a folder here, and list it in [`ALL`] and in the xtask's `PROBLEMS`.
//! 3. Put its statement, validators and solutions in `fixtures/NAME`, and run `cargo xtask fixtures`.

mod answers;
mod case;
mod fixtures;
mod generator;
mod knowledge;
mod problem;
mod random;
mod robot_motion;
mod sampling;
mod statement;
mod stream;
mod tempter;

pub use answers::{ParsedOutput, has_right_answers, parse_output};
pub use case::{Case, Remarks, TERMINATOR, input_of};
pub use fixtures::generated_fixtures;
pub use generator::{Generator, NoSuchCase};
pub use knowledge::{Costly, Cut, CutKind, Knowledge, Mistake, Spotted};
pub use problem::{CaseKind, Draw, GridProblem};
pub use random::Rng;
pub use statement::ProblemStatement;
pub use stream::CaseStream;

grid_messages::catalogue!();

/// Every problem.
pub const ALL: [&GridProblem; 2] = [&tempter::PROBLEM, &robot_motion::PROBLEM];

/// The problem of this name.
pub fn named(name: &str) -> Option<&'static GridProblem> {
    ALL.into_iter().find(|problem| problem.name == name)
}

/// The problem that an online judge knows by this name, in either letter case.
pub fn numbered(name: &str) -> Option<&'static GridProblem> {
    ALL.into_iter().find(|problem| problem.numbers.iter().any(|one| one.eq_ignore_ascii_case(name)))
}

/// A regular expression that is compiled once.
macro_rules! pattern {
    ($text:expr) => {{
        static COMPILED: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($text).expect("a valid pattern"));
        &*COMPILED
    }};
}
use pattern;

#[cfg(test)]
mod tests {
    use super::sampling::sift;
    use super::*;

    #[test]
    fn every_kind_is_legal_at_every_legal_size_and_readable_past_it() {
        for problem in ALL {
            for kind in problem.kinds {
                let cases = sift(1, 500, problem.sides.clone(), kind.make, |_| true);
                assert!(problem.is_legal(&cases), "{}", kind.name);
                let odd = [(1, 2), (2, 1), (1, 30), (12, 13)]
                    .map(|size| (kind.make)(&mut Rng::new(1), size));
                assert_eq!((problem.read)(input_of(&odd).as_bytes()).0, odd, "{}", kind.name);
            }
        }
    }

    #[test]
    fn each_mistake_must_fail_some_of_the_suite_and_may_fail_all_of_that() {
        for problem in ALL {
            let cases: Vec<_> = (problem.judge_suite)()
                .into_iter()
                .flat_map(|(_, cases)| cases)
                .filter(problem.is_light)
                .collect();
            for mistake in (problem.knowledge.mistakes)() {
                let id = mistake.id;
                let failed: Vec<_> =
                    cases.iter().filter(|case| (mistake.must_fail)(case)).collect();
                assert!(!failed.is_empty(), "no case of the suite shows {id}");
                for case in failed {
                    assert!((mistake.may_fail)(case), "{id} must fail, but may not, on\n{case}");
                }
                // A `may_fail` that is always true would pass the loop above, and explain any
                // failure.
                assert!(!cases.iter().all(|case| (mistake.may_fail)(case)), "{id} spares no case");
            }
        }
    }
}
