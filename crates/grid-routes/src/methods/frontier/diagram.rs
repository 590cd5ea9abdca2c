//! The decision diagram of all routes: a level for each edge, and in it a node for each state.

use crate::budget::{Claim, Meter, Metered};
use crate::frontier::{COMPLETE, Children, DEAD, EdgeSweep};
use crate::graph::{Dart, Graph, Vertex};

/// A level's own size, with room for the list of levels to grow.
const BYTES_PER_LEVEL: usize = 96;

/// The fewest and the most steps that can complete a route. Not all between need be possible.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Span {
    least: u32,
    most: u32,
}

impl Span {
    const EMPTY: Self = Self { least: u32::MAX, most: 0 };
    const ZERO: Self = Self { least: 0, most: 0 };

    /// How far `steps` is from the nearer end of the span, if it is inside.
    #[inline]
    pub fn margin(self, steps: u32) -> Option<u32> {
        Some(steps.checked_sub(self.least)?.min(self.most.checked_sub(steps)?))
    }

    fn plus(self, steps: u32) -> Self {
        if self == Self::EMPTY {
            self
        } else {
            Self { least: self.least + steps, most: self.most + steps }
        }
    }

    fn union(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }
}

pub struct Node {
    pub children: Children,
    span: Span,
}

pub struct Level {
    /// The edge that is decided here, and its steps.
    pub dart: Dart,
    pub steps: u32,
    pub nodes: Vec<Node>,
}

pub struct Diagram {
    pub levels: Vec<Level>,
    _memory: Claim,
}

impl Diagram {
    pub fn new(graph: &Graph, order: &[Vertex], meter: &mut Meter) -> Metered<Self> {
        let (mut sweep, mut levels) = (EdgeSweep::new(graph, order, 0, meter), Vec::new());
        let mut memory = meter.empty_claim();
        while let Some(edge) = sweep.next_edge()? {
            memory.grow(BYTES_PER_LEVEL + sweep.width() * size_of::<Node>())?;
            let mut nodes = Vec::with_capacity(sweep.width());
            sweep.decide(edge, meter, |_, children| {
                nodes.push(Node { children, span: Span::EMPTY });
            })?;
            levels.push(Level { dart: edge.dart, steps: graph.weight(edge.dart) as u32, nodes });
        }
        let mut diagram = Self { levels, _memory: memory };
        diagram.fill_spans(meter)?;
        Ok(diagram)
    }

    /// The span of `node` in the level at `depth`. The top is node 0 at depth 0.
    #[inline]
    pub fn span(&self, depth: usize, node: u32) -> Span {
        match self.levels.get(depth) {
            _ if node == COMPLETE => Span::ZERO,
            Some(level) if node != DEAD => level.nodes[node as usize].span,
            _ => Span::EMPTY,
        }
    }

    fn fill_spans(&mut self, meter: &mut Meter) -> Metered {
        for depth in (0..self.levels.len()).rev() {
            let steps = self.levels[depth].steps;
            for node in 0..self.levels[depth].nodes.len() {
                meter.spend(2)?;
                let Children { left_out, taken } = self.levels[depth].nodes[node].children;
                self.levels[depth].nodes[node].span =
                    self.span(depth + 1, left_out).union(self.span(depth + 1, taken).plus(steps));
            }
        }
        Ok(())
    }
}
