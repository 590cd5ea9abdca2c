//! Finds a route of a given length in a diagram, by a depth-first search that the spans steer.

use std::collections::HashSet;

use super::diagram::Diagram;
use crate::budget::{Claim, Meter, Metered};
use crate::frontier::COMPLETE;
use crate::graph::Dart;

const BYTES_PER_FAILURE: usize = 48;

/// To complete a route from `node`, in the level at `depth`, with exactly `steps` more steps.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Goal {
    depth: u32,
    node: u32,
    steps: u32,
}

/// A goal on the search's path.
struct Frame {
    goal: Goal,
    /// How many of its two choices have been tried, and whether the last takes the edge.
    tried: u8,
    takes_edge: bool,
}

impl Frame {
    fn new(goal: Goal) -> Self {
        Self { goal, tried: 0, takes_edge: false }
    }
}

/// Where a choice leads. The greater is tried first, because gaps lie near the ends of a span.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Choice {
    /// How far inside the child's span the steps are.
    margin: u32,
    goal: Goal,
}

pub struct RouteSearch<'a> {
    diagram: &'a Diagram,
    /// Goals that cannot be met. They serve every later search too.
    failed: HashSet<Goal>,
    memory: Claim,
}

impl<'a> RouteSearch<'a> {
    pub fn new(diagram: &'a Diagram, meter: &Meter) -> Self {
        Self { diagram, failed: HashSet::new(), memory: meter.empty_claim() }
    }

    /// The darts of a route of `steps`, or `None` if there is none.
    pub fn find(&mut self, steps: u32, meter: &mut Meter) -> Metered<Option<Vec<Dart>>> {
        let mut path = vec![Frame::new(Goal { depth: 0, node: 0, steps })];
        while let Some(frame) = path.last_mut() {
            meter.spend(10)?;
            if frame.goal.node == COMPLETE {
                let taken =
                    path.iter().zip(&self.diagram.levels).filter(|(frame, _)| frame.takes_edge);
                return Ok(Some(taken.map(|(_, level)| level.dart).collect()));
            }
            if frame.tried == 2 {
                self.memory.grow(BYTES_PER_FAILURE)?;
                self.failed.insert(frame.goal);
                path.pop();
                continue;
            }
            let [leave, take] = self.choices(frame.goal);
            frame.takes_edge = (take > leave) == (frame.tried == 0);
            frame.tried += 1;
            if let Some(Choice { goal, .. }) = if frame.takes_edge { take } else { leave }
                && !self.failed.contains(&goal)
            {
                path.push(Frame::new(goal));
            }
        }
        Ok(None)
    }

    /// Leaving the edge out and taking it, each unless its span rules it out.
    #[inline]
    fn choices(&self, Goal { depth, node, steps }: Goal) -> [Option<Choice>; 2] {
        let level = &self.diagram.levels[depth as usize];
        let children = level.nodes[node as usize].children;
        [(children.left_out, 0), (children.taken, level.steps)].map(|(node, cost)| {
            let goal = Goal { depth: depth + 1, node, steps: steps.checked_sub(cost)? };
            let margin = self.diagram.span(goal.depth as usize, node).margin(goal.steps)?;
            Some(Choice { margin, goal })
        })
    }
}
