//! Dynamic programming over a moving frontier, in the manner of Knuth's Simpath.
//!
//! # The idea
//!
//! A route is a set of edges. So go through the edges in a fixed order, and for each decide
//! whether to take it or leave it out. Part of the way through, the edges taken are some *pieces*
//! of route that are yet to be joined. The *frontier* is the vertices that have both decided and
//! undecided edges. Here the order runs row by row, and the frontier is the row `a` to `e`:
//!
//! ```text
//! S───o   o───o   .        S   .   .   .   .
//!     │   │   │            │                       decided
//! .   o   o   o───o        o───o   o───o───o
//!     │   │       │            │   │       │
//! a   b   c   d   e        a   b   c   d   e       the frontier
//!
//! .   .   .   .   D        .   .   .   .   D       undecided
//! ```
//!
//! These two pasts differ, but the undecided edges cannot tell. In both, `b` leads to the start,
//! `c` and `e` are the ends of one piece, and `a` and `d` are untouched. Whatever completes one
//! completes the other, so the two are merged into one *state*. There are exponentially many pasts
//! in the size of the maze, but the number of states grows only with the width of the frontier.
//!
//! # A state
//!
//! A state gives each frontier vertex a *mate*: itself while it is untouched, the other end of its
//! piece if it is an end, and `full` once it has two edges. The start and the door count as having
//! one edge already, which leads to `end`. Taking an edge joins two pieces, and their far ends
//! become each other's mates:
//!
//! ```text
//!               a     b     c     d     e
//! as above      a    end    e     d     c
//! take b─c      a    full  full   d    end
//! take d─e      a    full  full  end   full
//! ```
//!
//! Four rules keep exactly the routes:
//!
//! - An edge at a full vertex would make a fork, so it cannot be taken.
//! - An edge between two mates would close a cycle, so it cannot be taken.
//! - A vertex that leaves the frontier must be untouched or full, or its piece would dangle.
//! - An edge between two vertices that both lead to `end` completes a route, provided that no
//!   other piece is left over. All later edges are left out.
//!
//! The states before each edge form a *layer*, and each state has two children in the next.
//!
//! | File | Job |
//! | --- | --- |
//! | `state` | packs the mates into a word, and applies the rules |
//! | `layer` | leads from one layer to the next |
//! | `edge_sweep` | does so for each edge of a graph in turn |
//! | `order` | finds an order of the vertices that keeps the frontier narrow |
//! | `best_paths` | finds the best way through the layers |

mod best_paths;
mod edge_sweep;
mod layer;
mod order;
mod state;

pub use best_paths::BestPaths;
pub use edge_sweep::{Children, EdgeSweep};
pub use layer::{COMPLETE, DEAD, Layer, Link, WIDEST};
pub use order::Order;
pub use state::Slot;
