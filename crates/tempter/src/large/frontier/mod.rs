//! Dynamic programming over a moving frontier, in the manner of Knuth's Simpath.
//!
//! The edges are decided one at a time. What may follow depends only on the *frontier*, the
//! vertices that have both decided and undecided edges: which are untouched, which are full, and
//! which are the two ends of one piece of route. Choices that agree on that are merged, and the
//! result is a `diagram` that holds every route exactly once. A time is impossible if it is not
//! the length of a path through the diagram, so both answers are exhaustive.

mod diagram;
mod order;
mod state;

use fastrand::Rng;

use super::graph::Graph;
use crate::ledger::Ledger;
use crate::meter::{Meter, Metered};
use diagram::{Diagram, Shortage};
use order::Order;

const MOST_BREADTH: u64 = 128;

pub(super) struct Frontier<'a> {
    graph: &'a Graph<'a>,
    order: Option<Order>,
    /// Work that earlier turns have left unused.
    saved: u64,
    /// The work for each estimated state. It rises whenever it proves too hopeful.
    work_per_state: f64,
    /// The estimate of the last order that ran out of memory.
    too_many: f64,
    rng: Rng,
}

impl<'a> Frontier<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self {
            graph,
            order: None,
            saved: 0,
            work_per_state: 12.0,
            too_many: f64::INFINITY,
            rng: Rng::with_seed(1010),
        }
    }

    /// Looks for a better order, and follows it if that seems to fit in the work saved up.
    pub fn run(&mut self, ledger: &mut Ledger, meter: &mut Meter, work: u64) -> Metered {
        let (graph, began) = (self.graph, meter.work());
        let memory = graph.size() * 32;
        if ledger.is_settled() || !meter.request(memory) {
            return Ok(());
        }
        self.saved = self.saved.saturating_add(work);
        let mut order = self.order.take().map_or_else(|| order::sweep(graph, ledger, meter), Ok)?;
        let fits = |order: &Order| {
            order.states * self.work_per_state < self.saved as f64 && order.states < self.too_many
        };
        let breadth = (work / 2 / order::beam_work(graph)).min(MOST_BREADTH) as usize;
        let beam_memory = graph.size() * (12 * breadth + 64);
        if !fits(&order) && breadth > 0 && meter.request(beam_memory) {
            let other = order::beam(graph, breadth, &mut self.rng, meter)?;
            meter.release(beam_memory);
            order = if other.states < order.states { other } else { order };
        }
        if fits(&order) {
            let mut diagram =
                Diagram::new(graph, meter.work().saturating_add(self.saved.saturating_mul(2)));
            diagram.settle(&order.vertices, ledger, meter)?;
            match diagram.finish(meter) {
                Shortage::Memory => self.too_many = order.states / 2.0,
                Shortage::Work => self.work_per_state *= 4.0,
                Shortage::None => {}
            }
        }
        self.saved = self.saved.saturating_sub(meter.work() - began);
        self.order = Some(order);
        meter.release(memory);
        Ok(())
    }
}
