//! The large-maze benchmark's cases.

use std::time::Duration;

use tempter::Budget;

use super::kinds::{FAMILIES, KINDS};
use super::maze;
use crate::case::Case;
use crate::dice::Dice;
use crate::problems::LargeSuite;

pub const SUITE: LargeSuite = LargeSuite {
    sides: &[8, 12, 16, 24, 32, 64],
    cases,
    peer: ("CP-SAT", "ortools", include_str!("cpsat.py")),
};

/// One maze of each family, asked halfway to its longest route, at 95% of it, at it, two beyond,
/// and in its highest gap if it has one. "Longest" is the longest that ten seconds find.
fn cases(dice: &mut Dice, side: usize) -> Vec<(String, Case)> {
    let mut cases = Vec::new();
    for kind in KINDS.iter().filter(|kind| FAMILIES.contains(&kind.name)) {
        let case = (kind.make)(dice, (side, side));
        let (maze, budget) = (maze(&case), Budget::default().time_limit(Duration::from_secs(10)));
        let Ok(times) = maze.all_times_within(&budget, |_| {}) else { continue };
        let &[shortest, .., longest] = times.working() else { continue };
        let near = |share: u64| Some(shortest + (longest - shortest) * share / 200 * 2);
        let is_impossible = |time: &u64| {
            ![times.working(), times.undecided()]
                .iter()
                .any(|list| list.binary_search(time).is_ok())
        };
        let gap = (shortest..longest).step_by(2).filter(is_impossible).last();
        for (name, time) in [
            ("mid", near(50)),
            ("near", near(95)),
            ("longest", near(100)),
            ("beyond", Some(longest + 2)),
            ("gap", gap),
        ] {
            cases.extend(
                time.map(|time| (format!("{} {name}", kind.name), case.with_number(time as usize))),
            );
        }
    }
    cases
}
