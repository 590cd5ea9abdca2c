//! Moves the frontier across a graph, deciding one edge at a time.

use std::collections::VecDeque;
use std::slice;

use super::layer::{Child, DEAD, Layer, Link};
use super::state::{SLOTS, Slot};
use crate::budget::{Meter, Metered};
use crate::graph::{Dart, Graph, PerVertex, Vertex};

/// Where the two choices about an edge lead.
#[derive(Clone, Copy)]
pub struct Children {
    pub left_out: Child,
    pub taken: Child,
}

/// An edge between two vertices of the frontier.
#[derive(Clone, Copy)]
pub struct Edge {
    pub dart: Dart,
    slots: Link,
}

pub struct EdgeSweep<'a> {
    graph: &'a Graph<'a>,
    pub layer: Layer,
    /// The vertices that have yet to enter the frontier.
    to_enter: slice::Iter<'a, Vertex>,
    /// The undecided edges of the vertex that entered last, to those that entered before.
    to_decide: VecDeque<Edge>,
    /// For each vertex, how many of its edges are undecided.
    undecided: PerVertex<u8>,
    slot_of: PerVertex<Option<Slot>>,
    vertex_in: [Vertex; SLOTS as usize],
}

impl<'a> EdgeSweep<'a> {
    /// A sweep in which the vertices enter in `order`. The caller keeps `bytes` for each state.
    pub fn new(graph: &'a Graph, order: &'a [Vertex], bytes: usize, meter: &Meter) -> Self {
        Self {
            graph,
            layer: Layer::new(i32::MAX as usize, bytes, meter),
            to_enter: order.iter(),
            to_decide: VecDeque::new(),
            undecided: graph.degrees(),
            slot_of: graph.per_vertex(None),
            vertex_in: Default::default(),
        }
    }

    /// The number of states in the current layer.
    pub fn width(&self) -> usize {
        self.layer.states().len()
    }

    /// How many vertices have undecided edges.
    pub fn unfinished(&self) -> usize {
        self.to_enter.len() + self.layer.slots_in_use()
    }

    pub fn has_entered(&self, vertex: Vertex) -> bool {
        self.slot_of[vertex].is_some()
    }

    /// The vertices of the frontier that need just one more edge in the state `number`.
    pub fn loose_ends(&self, number: usize) -> impl Iterator<Item = Vertex> {
        let state = self.layer.states()[number];
        let slots = (0..SLOTS).filter(move |&slot| state.is_loose_end(slot));
        slots.map(|slot| self.vertex_in[usize::from(slot)])
    }

    /// The edge that must go to [`Self::decide`] next, or `None` after the last.
    pub fn next_edge(&mut self) -> Metered<Option<Edge>> {
        while self.to_decide.is_empty()
            && let Some(&vertex) = self.to_enter.next()
        {
            self.enter(vertex)?;
        }
        Ok(self.to_decide.pop_front())
    }

    /// Moves on to the next layer, and hands `visit` each state's number and children, in order.
    pub fn decide(
        &mut self,
        Edge { dart, slots }: Edge,
        meter: &mut Meter,
        mut visit: impl FnMut(usize, Children),
    ) -> Metered {
        let ends = [(dart.tail(), slots[0]), (self.graph.head(dart), slots[1])];
        let leaving = ends.map(|(end, slot)| {
            self.undecided[end] -= 1;
            (self.undecided[end] == 0).then_some(slot)
        });
        let mut taken = DEAD;
        self.layer.advance(&[&[slots], &[]], &leaving, meter, |state, choice, child| match choice {
            0 => taken = child,
            _ => visit(state, Children { left_out: child, taken }),
        })
    }

    /// Gives `vertex` a slot, and lines up its edges to the frontier.
    fn enter(&mut self, vertex: Vertex) -> Metered {
        let graph = self.graph;
        let slot = self.layer.enter(graph.is_end(vertex))?;
        self.slot_of[vertex] = Some(slot);
        self.vertex_in[usize::from(slot)] = vertex;
        let edge = |dart| Some(Edge { dart, slots: [slot, self.slot_of[graph.head(dart)]?] });
        self.to_decide.extend(graph.darts_of(vertex).filter_map(edge));
        // Edges that finish a vertex go first, which merges states sooner.
        self.to_decide.make_contiguous().sort_by_key(|edge| self.undecided[graph.head(edge.dart)]);
        Ok(())
    }
}
