use anyhow::{Context, Result};
use grid_problems::Generator;

/// The next `count` cases as judge input, with no terminator. They are squares of `side`, or else of
/// any size that the statement allows.
pub fn cases(
    generator: &mut Generator,
    problem: &str,
    kind: &str,
    side: Option<usize>,
    count: usize,
) -> Result<String> {
    let problem = grid_problems::named(problem).context("there is no such problem")?;
    Ok(generator
        .cases(problem, kind, [side; 2])?
        .take(count)
        .map(|case| case.to_string())
        .collect())
}
