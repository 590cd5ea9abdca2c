//! What the methods share, and the trait that they stand behind.

use crate::budget::{Meter, Metered};
use crate::graph::{Cover, Distances, Faces, Graph};
use crate::ledger::Ledger;

/// A way to settle times: by finding routes, by proving that there are none, or both.
pub trait Method<'a> {
    /// Goes on for about `work`. Running out of memory ends only this turn.
    fn run(&mut self, search: &mut Search<'a, '_>, work: u64) -> Metered;
}

/// One reduced maze, and all that is known of it so far.
pub struct Search<'a, 'b> {
    pub graph: &'a Graph<'a>,
    pub faces: &'a Faces,
    pub to_door: &'a Distances,
    pub shortest: &'a Cover<'a>,
    /// The longest route that any method has found.
    pub incumbent: Cover<'a>,
    /// Whether the question was about the very longest times, perhaps among others.
    pub is_about_the_top: bool,
    pub ledger: &'a mut Ledger<'b>,
    pub meter: &'a mut Meter<'b>,
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(
        shortest: &'a Cover<'a>,
        faces: &'a Faces,
        to_door: &'a Distances,
        ledger: &'a mut Ledger<'b>,
        meter: &'a mut Meter<'b>,
    ) -> Self {
        let (graph, incumbent) = (shortest.graph, shortest.clone());
        Self { graph, faces, to_door, shortest, incumbent, is_about_the_top: true, ledger, meter }
    }

    /// Records `route` if its time is open, and makes it the incumbent if it is the longest yet.
    pub fn offer(&mut self, route: &Cover<'a>) {
        route.offer(self.ledger);
        if route.length > self.incumbent.length && !self.ledger.is_settled() {
            self.incumbent = route.clone();
            self.meter.standing.longest = route.length;
        }
    }

    /// The lowest open time that is longer than the incumbent.
    pub fn goal(&self) -> Option<usize> {
        self.ledger.open().range(self.incumbent.length + 1..).next().copied()
    }

    /// Records a proof that no route of an open time has more than `steps`.
    pub fn bound(&mut self, steps: usize) {
        self.ledger.refute_from(steps + 1);
        self.meter.standing.bound = self.ledger.highest();
    }
}
