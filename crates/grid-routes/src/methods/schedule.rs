//! The methods, and what share of the work each gets.
//!
//! They take turns, with twice the work each round. So none starves, and whichever suits the maze
//! wins at a small multiple of its own cost.

use super::ablation::{ROOMS, WITHOUT};
use super::backtrack::Backtrack;
use super::branch_and_cut::BranchAndCut;
use super::frontier::Frontier;
use super::local_search::LocalSearch;
use super::long_routes::LongRoutes;
use super::search::{Method, Search};
use crate::budget::{Halt, Metered};

/// Eight shares of the first round, for each vertex: enough for a few sweeps over the faces.
const FIRST_WORK_PER_VERTEX: u64 = 100;
/// The work, about a tenth of a second, in which most mazes are settled by the lighter methods.
const QUICK_WORK: u64 = 30_000_000;
/// A maze that is settled in this much work, a few hundredths of a second, gets no second thread.
pub const EASY_WORK: u64 = 8_000_000;

/// Only branch and cut proves the hardest questions, those near the longest time in wide mazes. Its
/// turn is about as long as all the others together, so that two threads finish a round together.
const BRANCH_AND_CUT: &str = "branch-and-cut";
const BRANCH_AND_CUT_SHARES: u64 = 64;

type Boxed<'a> = Box<dyn Method<'a> + 'a>;

pub struct Entry {
    pub name: &'static str,
    shares: u64,
    takes_part: fn(&Search) -> bool,
    begin: for<'a> fn(&mut Search<'a, '_>) -> Metered<Boxed<'a>>,
}

impl Entry {
    /// Begins the `method` if this is its first turn, and runs it.
    pub fn take_turn<'a>(
        &self,
        method: &mut Option<Boxed<'a>>,
        search: &mut Search<'a, '_>,
        work: u64,
    ) -> Metered {
        match method {
            Some(method) => method.run(search, work),
            None => method.insert((self.begin)(search)?).run(search, work),
        }
    }
}

/// In the order of their turns.
pub const METHODS: [Entry; 6] = [
    // At the top of the range the matching's bound and route often meet at once. Annealing would have
    // to bring the last unused cells together by chance.
    Entry {
        name: "long-routes",
        shares: 40,
        takes_part: |search| search.is_about_the_top,
        begin: |_| Ok(Box::new(LongRoutes::default())),
    },
    // Local search finds most routes, at any size, and mostly in its first turn.
    Entry {
        name: "local-search",
        shares: 8,
        takes_part: |_| true,
        begin: |search| Ok(Box::new(LocalSearch::new(search))),
    },
    // For times just past the shortest. Its table is built only for what local search has missed.
    // It pays on huge, regular mazes, such as streets of side 1000, and not at the benchmark's sizes.
    Entry {
        name: "detours",
        shares: 8,
        takes_part: |_| true,
        begin: |search| Ok(Box::new(Backtrack::guided(search)?)),
    },
    // Backtracking seldom wins, but needs no memory, so it can always finish.
    Entry {
        name: "backtrack",
        shares: 1,
        takes_part: |_| true,
        begin: |search| Ok(Box::new(Backtrack::plain(search))),
    },
    // For narrow mazes and gaps. It saves its work up until the whole diagram seems affordable.
    Entry {
        name: "frontier",
        shares: 32,
        takes_part: |_| true,
        begin: |_| Ok(Box::new(Frontier::new())),
    },
    // Below the top of the range, the matching is a late resort.
    Entry {
        name: "long-routes",
        shares: 32,
        takes_part: |search| !search.is_about_the_top && search.meter.work() > QUICK_WORK,
        begin: |_| Ok(Box::new(LongRoutes::default())),
    },
];

/// The names of the methods that a benchmark can leave out.
pub fn method_names() -> std::collections::BTreeSet<&'static str> {
    METHODS.iter().map(|entry| entry.name).chain([BRANCH_AND_CUT, ROOMS]).collect()
}

/// Gives the methods their turns until every time is settled.
pub fn take_turns(search: &mut Search) -> Metered {
    let (mut begun, mut branch_and_cut) = (METHODS.map(|_| None), BranchAndCut::new(search));
    let mut work = FIRST_WORK_PER_VERTEX * search.graph.size() as u64;
    while !search.ledger.is_settled() {
        let share = work * BRANCH_AND_CUT_SHARES / 8;
        if WITHOUT == Some(BRANCH_AND_CUT) {
            round(&mut begun, search, work)?;
        } else if search.meter.work() > EASY_WORK {
            branch_and_cut.run_beside(search, share, |search| round(&mut begun, search, work))?;
        } else {
            round(&mut begun, search, work)?;
            branch_and_cut.run(search, share)?;
        }
        work = (2 * work).min(u64::MAX / 128);
    }
    Ok(())
}

fn round<'a>(begun: &mut [Option<Boxed<'a>>], search: &mut Search<'a, '_>, work: u64) -> Metered {
    for (entry, method) in METHODS.iter().zip(begun) {
        if search.ledger.is_settled() || WITHOUT == Some(entry.name) || !(entry.takes_part)(search)
        {
            continue;
        }
        match entry.take_turn(method, search, work * entry.shares / 8) {
            // A method that finds no room steps aside until its next turn.
            Ok(()) | Err(Halt::Memory) => search.meter.spend(1)?,
            halted => return halted,
        }
    }
    Ok(())
}
