//! Settles the times of a ledger.
//!
//! The maze is first cut down to the cells that a route could use (`reduce`), and the lengths of
//! its corridors refute whole classes of times. The methods in `schedule` then take turns on what
//! is left. Each has a file or folder here, which opens with why it is sound.
//!
//! To add one, implement `search::Method` and give it a row in `schedule`. It must charge its work to
//! the meter, and hold a `Claim` for as long as it holds memory. Test it alone against the brute
//! force, and see what it is worth with `cargo xtask bench tempter --large --without NAME`, or with
//! `--longest` in place of `--large`.

mod ablation;
mod annealing;
mod backtrack;
mod branch_and_cut;
mod frontier;
mod local_search;
mod long_routes;
mod reduce;
mod schedule;
mod search;

use crate::budget::{Halt, Meter, Metered, NoRoom};
use crate::graph::{Cover, Faces, Graph, Lattice, Remainders};
use crate::layout::Layout;
use crate::ledger::{Findings, Ledger};
use reduce::Reduced;
pub use schedule::method_names;
use search::Search;

/// The most that the faces and the routes on a graph take for each vertex.
const BYTES_PER_VERTEX: usize = 48;

/// Works until every time in `ledger` is settled, or the meter's time or work is spent.
pub fn settle<'a>(
    layout: &Layout,
    mut ledger: Ledger<'a>,
    mut meter: Meter<'a>,
) -> Result<Findings, NoRoom> {
    match prepare(layout, &mut ledger, &mut meter, schedule::take_turns) {
        Err(Halt::Memory) => Err(NoRoom),
        _ => Ok(ledger.close()),
    }
}

/// Memory in which [`settle`] can finish, whatever the times.
pub fn most_memory(layout: &Layout) -> usize {
    /// The lattice, its distances, a route, and the table from which the graph is built.
    const BYTES_PER_CELL: usize = 12;
    let (size, cols) = (layout.size(), layout.cols);
    let is_junction = |&cell: &usize| {
        let beside = [
            cell.checked_sub(cols),
            (cell % cols > 0).then(|| cell - 1),
            (cell % cols + 1 < cols).then_some(cell + 1),
            Some(cell + cols).filter(|&below| below < size),
        ];
        layout.is_open(cell)
            && beside.into_iter().flatten().filter(|&next| layout.is_open(next)).count() > 2
    };
    let vertices = 2 + (0..size).filter(is_junction).count();
    let searching = size * BYTES_PER_CELL + vertices * (Graph::BYTES_PER_VERTEX + BYTES_PER_VERTEX);
    Lattice::memory(layout).max(searching)
}

/// Settles what needs no search, and leaves the rest, if any, to `search`.
fn prepare<'a>(
    layout: &Layout,
    ledger: &mut Ledger<'a>,
    meter: &mut Meter<'a>,
    search: impl FnOnce(&mut Search) -> Metered,
) -> Metered {
    let Some(Reduced { lattice, to_door, is_about_the_top }) =
        &reduce::reduce(layout, ledger, meter)?
    else {
        return Ok(());
    };
    let graph = &Graph::new(lattice, meter)?;
    match Remainders::new(graph, meter) {
        Ok(Some(remainders)) => ledger.refute_unless(|time| remainders.allow(time)),
        Ok(None) | Err(Halt::Memory) => {}
        Err(halt) => return Err(halt),
    }
    if ledger.is_settled() {
        return Ok(());
    }
    let _memory = meter.claim(graph.size() * BYTES_PER_VERTEX + 3 * lattice.size())?;
    let faces = &Faces::new(graph, meter)?;
    let shortest = Cover::new(graph, graph.darts_along(&lattice.shortest_route(to_door)));
    meter.spend(shortest.length + graph.size())?;
    let is_about_the_top = *is_about_the_top;
    search(&mut Search {
        is_about_the_top,
        ..Search::new(&shortest, faces, to_door, ledger, meter)
    })
}

#[cfg(test)]
mod tests;
