//! The methods, and what share of the work each gets.
//!
//! They take turns, with twice the work each round. So none starves, and whichever suits the maze
//! wins at a small multiple of its own cost.

use super::backtrack::Backtrack;
use super::branch_and_cut::BranchAndCut;
use super::frontier::Frontier;
use super::local_search::LocalSearch;
use super::long_routes::LongRoutes;
use super::pruned_frontier::PrunedFrontier;
use super::search::{Method, Search};
use crate::budget::{Halt, Metered};

/// A method that this build leaves out, for a benchmark to show what it is worth.
const WITHOUT: Option<&str> = option_env!("GRID_ROUTES_WITHOUT");
/// Eight shares of the first round, for each vertex: enough for a few sweeps over the faces.
const FIRST_WORK_PER_VERTEX: u64 = 100;
/// The work, about a tenth of a second, in which most mazes are settled by the lighter methods.
const QUICK_WORK: u64 = 30_000_000;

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
pub const METHODS: [Entry; 8] = [
    // Where only the longest route is sought, its bound and its route often meet at once.
    Entry {
        name: "long-routes",
        shares: 64,
        takes_part: |search| search.ledger.seeks_longest(),
        begin: |_| Ok(Box::new(LongRoutes::default())),
    },
    // It finds most routes, at any size, and mostly in its first turn.
    Entry {
        name: "local-search",
        shares: 8,
        takes_part: |_| true,
        begin: |search| Ok(Box::new(LocalSearch::new(search))),
    },
    // For times just past the shortest. Its table is built only for what local search has missed.
    Entry {
        name: "detours",
        shares: 8,
        takes_part: |_| true,
        begin: |search| Ok(Box::new(Backtrack::guided(search)?)),
    },
    // It seldom wins, but it needs no memory, so it can always finish.
    Entry {
        name: "backtrack",
        shares: 1,
        takes_part: |_| true,
        begin: |search| Ok(Box::new(Backtrack::plain(search))),
    },
    // For narrow mazes and gaps. It saves its work up until the whole diagram seems affordable.
    Entry {
        name: "frontier",
        shares: 16,
        takes_part: |_| true,
        begin: |_| Ok(Box::new(Frontier::new())),
    },
    // The hardest questions are near the longest time in wide mazes, and it alone proves those.
    Entry {
        name: "branch-and-cut",
        shares: 64,
        takes_part: |_| true,
        begin: |search| Ok(Box::new(BranchAndCut::new(search))),
    },
    // For the longest time at middle widths. Its two flows would slow an easy maze down.
    Entry {
        name: "pruned-frontier",
        shares: 16,
        takes_part: |search| search.meter.work() > QUICK_WORK,
        begin: |_| Ok(Box::new(PrunedFrontier::default())),
    },
    // For other questions it is a late resort, as few of them are about the top of the range.
    Entry {
        name: "long-routes",
        shares: 8,
        takes_part: |search| !search.ledger.seeks_longest() && search.meter.work() > QUICK_WORK,
        begin: |_| Ok(Box::new(LongRoutes::default())),
    },
];

/// The names of the methods. A build with one of them in `GRID_ROUTES_WITHOUT` leaves it out.
pub fn method_names() -> std::collections::BTreeSet<&'static str> {
    METHODS.iter().map(|entry| entry.name).collect()
}

/// Gives the methods their turns until every time is settled.
pub fn take_turns(search: &mut Search) -> Metered {
    let mut begun = METHODS.map(|_| None);
    let mut work = FIRST_WORK_PER_VERTEX * search.graph.size() as u64;
    loop {
        for (entry, method) in METHODS.iter().zip(&mut begun) {
            if search.ledger.is_settled() {
                return Ok(());
            } else if WITHOUT == Some(entry.name) || !(entry.takes_part)(search) {
                continue;
            }
            match entry.take_turn(method, search, work * entry.shares / 8) {
                // A method that finds no room steps aside until its next turn.
                Ok(()) | Err(Halt::Memory) => search.meter.spend(1)?,
                halted => return halted,
            }
        }
        work = (2 * work).min(u64::MAX / 128);
    }
}
