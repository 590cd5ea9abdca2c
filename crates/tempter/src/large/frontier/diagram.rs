//! The decision diagram of all routes: a level for each edge, and in it a node for each state.

use std::collections::HashSet;

use super::state::{Joined, Numbering, SLOTS, State, TO_END};
use crate::large::cover::Cover;
use crate::large::graph::Graph;
use crate::ledger::Ledger;
use crate::meter::{Meter, Metered};

/// Children that are no nodes.
const DEAD: u32 = u32::MAX;
const COMPLETE: u32 = u32::MAX - 1;

struct Level {
    dart: usize,
    nodes: Vec<Node>,
}

#[derive(Clone, Copy)]
struct Node {
    /// Where leaving the edge out and taking it lead, in the next level.
    children: [u32; 2],
    /// The fewest and the most steps that can complete a route from here.
    span: (u32, u32),
}

const NO_SPAN: (u32, u32) = (u32::MAX, 0);

/// What stopped the diagram short.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shortage {
    None,
    Work,
    Memory,
}

pub(super) struct Diagram<'a> {
    graph: &'a Graph<'a>,
    levels: Vec<Level>,
    /// Level, node and steps from which no route can be completed.
    failed: HashSet<[u32; 3]>,
    until: u64,
    memory: usize,
    shortage: Shortage,
}

impl<'a> Diagram<'a> {
    /// A diagram that gives up when the meter reaches `until`.
    pub fn new(graph: &'a Graph, until: u64) -> Self {
        Self {
            graph,
            levels: Vec::new(),
            failed: HashSet::new(),
            until,
            memory: 0,
            shortage: Shortage::None,
        }
    }

    pub fn settle(&mut self, order: &[u32], ledger: &mut Ledger, meter: &mut Meter) -> Metered {
        if !self.build(order, meter)? {
            return Ok(());
        }
        self.measure(meter)?;
        let (least, most) = self.span(0, 0);
        ledger.refute_unless(|time| (least as usize..=most as usize).contains(&time));
        while !ledger.is_settled() {
            let time = ledger.highest();
            match self.find(time as u32, meter)? {
                Some(darts) => drop(Cover::new(self.graph, darts.into_iter()).offer(ledger)),
                None if self.shortage == Shortage::None => ledger.refute_from(time),
                None => break,
            }
        }
        Ok(())
    }

    pub fn finish(self, meter: &mut Meter) -> Shortage {
        meter.release(self.memory);
        self.shortage
    }

    /// Whether there is work left, and `bytes` more of memory.
    fn affords(&mut self, bytes: usize, meter: &mut Meter) -> bool {
        if meter.work() > self.until {
            self.shortage = Shortage::Work;
        } else if meter.request(bytes) {
            self.memory += bytes;
        } else {
            self.shortage = Shortage::Memory;
        }
        self.shortage == Shortage::None
    }

    fn build(&mut self, order: &[u32], meter: &mut Meter) -> Metered<bool> {
        let graph = self.graph;
        let mut undecided = graph.degrees();
        let (mut slot_of, mut vacant) =
            (vec![None; graph.size()], (0..SLOTS).rev().collect::<Vec<_>>());
        let (mut states, mut next, mut widest) = (vec![State::EMPTY], Numbering::default(), 0);
        for vertex in order.iter().map(|&vertex| vertex as usize) {
            let Some(slot) = vacant.pop() else {
                self.shortage = Shortage::Memory;
                return Ok(false);
            };
            slot_of[vertex] = Some(slot);
            let mate = if graph.is_end(vertex) { TO_END } else { slot };
            states.iter_mut().for_each(|state| *state = state.with(slot, mate));

            // Edges that finish a vertex go first, which merges states sooner.
            let mut darts: Vec<_> = graph.darts_of(vertex).collect();
            darts.sort_by_key(|&dart| undecided[graph.head(dart)]);
            for dart in darts {
                let Some(other_slot) = slot_of[graph.head(dart)] else { continue };
                let leaving =
                    [(vertex, slot), (graph.head(dart), other_slot)].map(|(end, slot)| {
                        undecided[end] -= 1;
                        (undecided[end] == 0).then_some(slot)
                    });
                vacant.extend(leaving.into_iter().flatten());

                let wider = (2 * states.len()).saturating_sub(widest);
                widest += wider;
                let bytes = 96
                    + states.len() * size_of::<Node>()
                    + wider * (Numbering::BYTES_PER_STATE + size_of::<State>());
                if !self.affords(bytes, meter) {
                    return Ok(false);
                }
                next.reset(2 * states.len());
                let mut child = |state: State| {
                    leaving
                        .into_iter()
                        .flatten()
                        .try_fold(state, State::vacate)
                        .map_or(DEAD, |state| next.number(state))
                };
                let mut nodes = Vec::with_capacity(states.len());
                for &state in &states {
                    meter.spend(8)?;
                    let taken = match state.join(slot, other_slot) {
                        Joined::Invalid => DEAD,
                        Joined::Route => COMPLETE,
                        Joined::Partial(state) => child(state),
                    };
                    nodes.push(Node { children: [child(state), taken], span: NO_SPAN });
                }
                self.levels.push(Level { dart, nodes });
                std::mem::swap(&mut states, &mut next.states);
            }
        }
        Ok(true)
    }

    /// Fills in the spans, from the last level up.
    fn measure(&mut self, meter: &mut Meter) -> Metered {
        for level in (0..self.levels.len()).rev() {
            let weight = self.graph.weight(self.levels[level].dart) as u32;
            for node in 0..self.levels[level].nodes.len() {
                meter.spend(2)?;
                let [left, taken] = self.levels[level].nodes[node]
                    .children
                    .map(|child| self.span(level + 1, child));
                let taken =
                    if taken == NO_SPAN { taken } else { (taken.0 + weight, taken.1 + weight) };
                self.levels[level].nodes[node].span = (left.0.min(taken.0), left.1.max(taken.1));
            }
        }
        Ok(())
    }

    #[inline]
    fn span(&self, level: usize, node: u32) -> (u32, u32) {
        match self.levels.get(level) {
            _ if node == COMPLETE => (0, 0),
            Some(level) if node != DEAD => level.nodes[node as usize].span,
            _ => NO_SPAN,
        }
    }

    /// The edges of a route of `time` steps, by a depth-first search that the spans steer.
    fn find(&mut self, time: u32, meter: &mut Meter) -> Metered<Option<Vec<usize>>> {
        const BYTES_PER_FAILURE: usize = 48;
        // For each level so far: the node, the steps left, the choices tried, and the last one.
        let mut path = vec![(0_u32, time, 0, false)];
        while let Some(&(node, left, tried, _)) = path.last() {
            meter.spend(10)?;
            let level = path.len() - 1;
            if node == COMPLETE {
                let taken = path.iter().zip(&self.levels).take(level).filter(|(step, _)| step.3);
                return Ok(Some(taken.map(|(_, level)| level.dart).collect()));
            }
            if tried == 2 {
                if self.failed.len().is_multiple_of(256)
                    && !self.affords(256 * BYTES_PER_FAILURE, meter)
                {
                    break;
                }
                self.failed.insert([level as u32, node, left]);
                path.pop();
                continue;
            }
            // How far inside its span each choice would leave the steps; gaps lie near the ends.
            let Level { dart, ref nodes } = self.levels[level];
            let options = [false, true].map(|take| {
                let child = nodes[node as usize].children[usize::from(take)];
                let left =
                    left.checked_sub(if take { self.graph.weight(dart) as u32 } else { 0 })?;
                let (least, most) = self.span(level + 1, child);
                Some((left.checked_sub(least)?.min(most.checked_sub(left)?), child, left))
            });
            let take = (options[1] > options[0]) == (tried == 0);
            path[level] = (node, left, tried + 1, take);
            if let Some((_, child, left)) = options[usize::from(take)]
                && !self.failed.contains(&[level as u32 + 1, child, left])
            {
                path.push((child, left, 0, false));
            }
        }
        Ok(None)
    }
}
