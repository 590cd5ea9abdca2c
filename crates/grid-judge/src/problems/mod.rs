//! The problems that the judge knows. Nothing outside this folder names one.

mod robot_motion;
mod sampling;
mod tempter;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::problem::Problem;

pub const ALL: [&Problem; 2] = [&tempter::PROBLEM, &robot_motion::PROBLEM];

pub fn parser() -> impl TypedValueParser<Value = &'static Problem> {
    PossibleValuesParser::new(ALL.map(|problem| problem.name)).try_map(|name| named(&name))
}

pub fn named(name: &str) -> Result<&'static Problem> {
    ALL.into_iter().find(|problem| problem.name == name).context("there is no such problem")
}

#[cfg(test)]
mod tests {
    use super::sampling::sift;
    use super::*;
    use crate::case::input_of;
    use crate::program::{Language, StatedLimits};
    use crate::random::Rng;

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
    fn the_suites_are_legal_and_fair() {
        for problem in ALL {
            let suites =
                [(problem.judge_suite, Language::Python), (problem.compiled_suite, Language::Java)];
            for (suite, slowest) in suites {
                for (name, cases) in suite() {
                    assert!(problem.is_legal(&cases), "{name}");
                    let steps = cases
                        .iter()
                        .map(|case| (problem.textbook_steps)(case, 1 << 23))
                        .sum::<Option<_>>();
                    let time = slowest.textbook_time(cases.len() as u64, steps.unwrap());
                    assert!(
                        time <= StatedLimits::default().of(slowest).time / 2,
                        "{name} may take {slowest} {time:?}"
                    );
                }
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
                let mut showing =
                    cases.iter().filter(|case| (mistake.must_fail)(case)).take(20).peekable();
                assert!(
                    showing.peek().is_some() && showing.all(|case| (mistake.may_fail)(case)),
                    "{}",
                    mistake.text
                );
            }
        }
    }
}
