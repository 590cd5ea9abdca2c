//! The large-maze benchmark's cases.

use std::time::Duration;

use anyhow::{Context, Result};
use grid_problems::Generator;
use tempter::Budget;

const FAMILIES: [&str; 11] = [
    "random10",
    "random20",
    "random30",
    "braided",
    "rooms",
    "open",
    "pillars",
    "blocks",
    "shelves",
    "colonnade",
    "staggered",
];

/// One maze of each family, asked halfway to its longest route, at 95% of it, at it, two beyond,
/// and in its highest gap if it has one. "Longest" is the longest that ten seconds find.
pub fn of_side(generator: &mut Generator, side: usize) -> Result<Vec<(String, String)>> {
    let (mut cases, budget) = (Vec::new(), Budget::default().time_limit(Duration::from_secs(10)));
    for family in FAMILIES {
        let text = super::inputs::cases(generator, "tempter", family, Some(side), 1)?;
        let maze = tempter::read_cases(text.as_bytes()).next().context("no case was made")??.maze;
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
            cases.extend(time.map(|time| {
                (format!("{family} {name}"), format!("{side} {side} {time}\n{maze}0 0 0\n"))
            }));
        }
    }
    Ok(cases)
}
