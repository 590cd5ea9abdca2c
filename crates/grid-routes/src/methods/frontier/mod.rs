//! Settles every time at once, from a decision diagram of all routes. It suits narrow mazes.
//!
//! Kept together, the layers of [`crate::frontier`] are a decision diagram in which every route is
//! exactly one path from the top to `complete`. For a square with two routes:
//!
//! ```text
//! S─1─p      edge 1           ( )─────────┐
//! │   │                    leave          take
//! 2   3      edge 2           ( )         ( )
//! │   │                     take          leave        Choices that lead to
//! q─4─D      edge 3           ( )         ( )          no route are not drawn.
//!                          leave          take
//!            edge 4           ( )         complete
//!                           take
//!                       complete
//! ```
//!
//! Taking an edge costs its steps, so a time works exactly if it is the cost of such a path. A pass
//! from the bottom up gives each node the *span* from its cheapest completion to its dearest. The
//! top's span refutes every time outside it. For a time inside, a depth-first search follows the
//! spans down and remembers where it failed, so it ends in a route or in a proof of a gap.

mod diagram;
mod route_search;

use fastrand::Rng;

use super::search::{Method, Search};
use crate::budget::{Halt, Metered};
use crate::frontier::Order;
use crate::graph::Cover;
use diagram::Diagram;
use route_search::RouteSearch;

pub struct Frontier {
    /// The narrowest order found so far.
    order: Option<Order>,
    /// Work that earlier turns have left unused.
    saved: u64,
    /// The work for each estimated state. It rises whenever an attempt runs out of work.
    work_per_state: f64,
    /// An order of this many states would run out of memory, as the last attempt did.
    too_many: f64,
    rng: Rng,
}

impl Frontier {
    pub fn new() -> Self {
        Self {
            order: None,
            saved: 0,
            work_per_state: 12.0,
            too_many: f64::INFINITY,
            rng: Rng::with_seed(1010),
        }
    }

    fn can_afford(&self, order: &Order) -> bool {
        order.states * self.work_per_state < self.saved as f64 && order.states < self.too_many
    }
}

impl Method<'_> for Frontier {
    /// Looks for a better order, and follows it if that seems to fit in the work saved up.
    fn run(&mut self, search: &mut Search, work: u64) -> Metered {
        let began = search.meter.work();
        self.saved = self.saved.saturating_add(work);
        let mut order = self
            .order
            .take()
            .map_or_else(|| Order::by_rows_or_cols(search.graph, search.meter), Ok)?;
        if !self.can_afford(&order) {
            order = order.improved(search.graph, work / 2, &mut self.rng, search.meter)?;
        }
        if self.can_afford(&order) {
            match settle(search, &order, self.saved.saturating_mul(2)) {
                Err(Halt::Memory) => self.too_many = order.states / 2.0,
                Err(Halt::Work) => self.work_per_state *= 4.0,
                other => other?,
            }
        }
        self.saved = self.saved.saturating_sub(search.meter.work() - began);
        self.order = Some(order);
        Ok(())
    }
}

/// Builds the diagram, and settles the open times from the highest down. The diagram and each
/// time may take `work`.
fn settle(search: &mut Search, order: &Order, work: u64) -> Metered {
    let Search { graph, ledger, meter, .. } = search;
    let diagram = meter.within(work, |meter| Diagram::new(graph, &order.vertices, meter))?;
    ledger.refute_unless(|time| diagram.span(0, 0).margin(time as u32).is_some());
    let mut routes = RouteSearch::new(&diagram, meter);
    while !ledger.is_settled() {
        let time = ledger.highest();
        match meter.within(work, |meter| routes.find(time as u32, meter))? {
            Some(darts) => drop(Cover::new(graph, darts).offer(ledger)),
            None => ledger.refute_from(time),
        }
    }
    Ok(())
}
