//! Counts routes exactly, without listing them.
//!
//! Every route passes through the same chain of *blocks*, and what it does in one block does not
//! limit what it does in another. So each block is counted alone, and the counts multiply:
//!
//! ```text
//! S───o       o───o───o
//! │   │       │   │   │        2 × 1 × 4 = 8 routes
//! o───o───────o───o───D
//! ```
//!
//! For a given time, a block's routes are told apart by their *detours*: the pairs of steps that
//! they take beyond its shortest route. The blocks' detours must add up to what the time leaves
//! over, so their counts multiply as polynomials do.
//!
//! | File | Job |
//! | --- | --- |
//! | `chain` | cuts the maze into blocks, and picks a method for each |
//! | `sparse` | counts in any narrow block, by detours if need be, along a frontier |
//! | `lengths` | bounds the steps that a state of `sparse` still needs |
//! | `dense` | counts far faster in a block with few walls, for any length |
//! | `words` | numbers the states of `dense` without a hash table |
//! | `shortest` | counts shortest routes, in a block of any width |
//! | `tallies` | holds a layer's big integers in one array |
//! | `series` | multiplies the blocks' counts |
//! | `uncounted` | says why there is no count |

mod chain;
mod dense;
mod lengths;
mod series;
mod shortest;
mod sparse;
mod tallies;
mod uncounted;
mod words;

pub use chain::count_routes;
pub use uncounted::Uncounted;
