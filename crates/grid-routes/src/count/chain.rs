//! Cuts the maze into its chain of blocks, and counts each by the method that suits it.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use fastrand::Rng;
use num_bigint::BigUint;

use super::dense::DenseSweep;
use super::lengths::{Lengths, Place};
use super::series::{self, Series};
use super::uncounted::Uncounted;
use super::{shortest, sparse};
use crate::budget::{Claim, Halt, Meter, Metered};
use crate::frontier::{Order, WIDEST};
use crate::graph::{Block, Cell, Distances, Graph, Lattice};
use crate::layout::Layout;

/// A block's place in the lists of blocks and of their counts.
const BYTES_PER_BLOCK: usize = 192;
/// How many words `dense` visits in the time that `sparse` takes for a state of its estimate.
const VISITS_PER_STATE: f64 = 200.0;
/// The most work that goes into a better order, so that a hopeless maze is soon known as such.
const MOST_BEAM_WORK: f64 = 4e7;

/// The routes of `time` steps, or of any.
pub fn count_routes(
    layout: &Layout,
    time: Option<u64>,
    meter: &mut Meter,
) -> Result<BigUint, Uncounted> {
    let Some(chain) = Chain::new(layout, time, meter)? else { return Ok(BigUint::ZERO) };
    if chain.detours != Some(0) && !chain.blocks.is_empty() {
        let side = chain.widest_open_square(meter)?;
        if side > WIDEST {
            return Err(Uncounted::OpenSquare(side));
        }
    }
    let mut most: usize = chain.blocks.iter().map(|block| chain.most_detours(block)).sum();
    let mut factors = Vec::with_capacity(chain.blocks.len());
    for block in &chain.blocks {
        most -= chain.most_detours(block);
        // What the other blocks cannot make up, this one must.
        let wanted = chain.detours.map(|detours| detours.saturating_sub(most)..=detours);
        let series = chain.count_in(block, wanted, meter)?;
        if series.is_zero() {
            return Ok(BigUint::ZERO);
        }
        most += series.most();
        factors.push(series);
    }
    Ok(series::product_at(factors, chain.detours.unwrap_or(0), meter)?)
}

/// What a wanted route can use of a maze.
struct Chain {
    lattice: Lattice,
    from_start: Distances,
    to_door: Distances,
    /// The blocks that are more than one step. The largest is first, as it may be hopeless.
    blocks: Vec<Block>,
    /// The detours that the time leaves over, if a time is given.
    detours: Option<usize>,
    _memory: Claim,
}

impl Chain {
    /// `None` if plainly no route takes `time`.
    fn new(layout: &Layout, time: Option<u64>, meter: &mut Meter) -> Metered<Option<Self>> {
        let mut lattice = Lattice::new(layout, meter)?;
        let to_door = lattice.to_door(meter)?;
        let Some(shortest) = to_door.get(layout.start) else { return Ok(None) };
        let time = time.map(|time| time.try_into().unwrap_or(usize::MAX));
        if time.is_some_and(|time| {
            !(shortest..layout.size()).contains(&time) || time % 2 != shortest % 2
        }) {
            return Ok(None);
        }
        let from_start = lattice.out_from_start(meter)?;
        if let Some(time) = time {
            lattice.keep_within(time, [&from_start, &to_door], meter)?;
        }
        // The search for blocks cannot claim memory as it goes, so a first one measures the list.
        let (mut bytes, mut blocks) = (0, Vec::new());
        visit_choices(&mut lattice, meter, |block| {
            bytes += BYTES_PER_BLOCK + 4 * block.cells.len();
        })?;
        let memory = meter.claim(bytes)?;
        if bytes > 0 {
            visit_choices(&mut lattice, meter, |block| blocks.push(block.clone()))?;
        }
        blocks.sort_unstable_by_key(|block| Reverse(block.cells.len()));
        let detours = time.map(|time| (time - shortest) / 2);
        let chain = Self { lattice, from_start, to_door, blocks, detours, _memory: memory };
        let most: usize = chain.blocks.iter().map(|block| chain.most_detours(block)).sum();
        (meter.standing.longest, meter.standing.bound) =
            (shortest, shortest + 2 * detours.unwrap_or(most));
        Ok(detours.is_none_or(|detours| detours <= most).then_some(chain))
    }

    /// The side of the largest square of crossroads. No sweep is narrower, so this shows most
    /// hopeless mazes for what they are before a graph is built.
    fn widest_open_square(&self, meter: &mut Meter) -> Metered<usize> {
        // For each column, the side of the largest square that ends there in the latest row.
        let (mut sides, mut widest) = (vec![0_u32; self.lattice.cols], 0);
        for first in (0..self.lattice.size()).step_by(sides.len()) {
            meter.spend(sides.len())?;
            let (mut left, mut above_left) = (0, 0);
            for (cell, side) in (first..).zip(&mut sides) {
                let is_crossroads = self.lattice.degree(cell.into()) == 4;
                left = if is_crossroads { 1 + left.min(above_left).min(*side) } else { 0 };
                above_left = std::mem::replace(side, left);
                widest = widest.max(left);
            }
        }
        Ok(widest as usize)
    }

    fn shortest(&self, block: &Block) -> usize {
        (self.from_start.of(block.exit) - self.from_start.of(block.entry)) as usize
    }

    fn most_detours(&self, block: &Block) -> usize {
        (block.cells.len() - self.shortest(block)) / 2
    }

    fn place(&self, cell: Cell) -> Place {
        let (out, back) = (self.from_start.of(cell), self.to_door.of(cell));
        let across = self.to_door.of(self.lattice.start);
        let pos = self.lattice.pos(cell);
        Place {
            from_start: out.min(back.saturating_add(across)),
            to_door: back.min(out.saturating_add(across)),
            row: pos.row as u32,
            col: pos.col as u32,
        }
    }

    fn lengths(&self, block: &Block, graph: &Graph, detours: RangeInclusive<usize>) -> Lengths {
        let places = graph.vertices().map(|vertex| self.place(graph.cell(vertex))).collect();
        Lengths { shortest: self.shortest(block), detours, places }
    }

    /// The routes through `block` by their `wanted` detours, or all as one.
    fn count_in(
        &self,
        block: &Block,
        wanted: Option<RangeInclusive<usize>>,
        meter: &mut Meter,
    ) -> Result<Series, Uncounted> {
        if self.detours == Some(0) {
            let routes = shortest::count(&self.lattice, block, &self.from_start, meter)?;
            return Ok(Series::new(0, vec![routes], meter)?);
        }
        let graph = Graph::of_block(&self.lattice, block, meter)?;
        let order = self.order(&graph, meter)?;
        // Either method keeps a place for each cell of the block, at most.
        let _places = meter.claim(16 * (block.cells.len() + 1)).map_err(Halt::from)?;
        let (cells, pos) =
            (block.cells.iter().chain([&block.entry]), |cell: &Cell| self.lattice.pos(*cell));
        if wanted.is_none()
            && let Some(sweep) =
                DenseSweep::new(cells.map(pos), [&block.entry, &block.exit].map(pos))
            && sweep.visits() < VISITS_PER_STATE * order.states
            && sweep.bytes() <= meter.room() as f64
        {
            return Ok(Series::new(0, vec![sweep.count(meter)?], meter)?);
        }
        let lengths = wanted.map(|detours| self.lengths(block, &graph, detours));
        if order.width > WIDEST {
            Err(Uncounted::Wide(order.width))
        } else if sparse::bytes(&graph, order.width, lengths.as_ref()) > meter.room() as f64 {
            Err(Uncounted::WideForMemory(order.width))
        } else {
            Ok(sparse::count(&graph, &order.vertices, lengths.as_ref(), meter)?)
        }
    }

    /// The cheapest of the sweeps by rows, columns, diagonals and distance from the start, or a
    /// better order that a small share of its work finds.
    fn order(&self, graph: &Graph, meter: &mut Meter) -> Metered<Order> {
        let (pos, cols) = (|cell| self.lattice.pos(cell), self.lattice.cols);
        let keys: [&dyn Fn(Cell) -> usize; 3] = [
            &|cell| pos(cell).row + pos(cell).col,
            &|cell| pos(cell).row + cols - pos(cell).col,
            &|cell| self.place(cell).from_start as usize,
        ];
        let mut best = Order::by_rows_or_cols(graph, meter)?;
        for key in keys {
            best = best.or_cheaper(Order::by_key(graph, key, meter)?);
        }
        let work = (best.states / 4.0).min(MOST_BEAM_WORK) as u64;
        best.improved(graph, work, &mut Rng::with_seed(1010), meter)
    }
}

/// Cuts `lattice` down to its chain, and visits the blocks that offer a choice.
fn visit_choices(
    lattice: &mut Lattice,
    meter: &mut Meter,
    mut visit: impl FnMut(&Block),
) -> Metered {
    lattice.keep_chain(meter, |_, block| {
        if block.cells.len() > 1 {
            visit(block);
        }
    })
}

#[test]
fn no_state_can_finish_in_fewer_steps_than_its_bound() {
    use crate::frontier::{COMPLETE, DEAD, EdgeSweep};
    use crate::testing::{cluttered, layout, meter, samples};

    let (mut finishing, mut exact) = (0, 0);
    for rows in samples(cluttered(5..9), 300) {
        let meter = &mut meter(1 << 30);
        let Some(chain) = Chain::new(&layout(&rows), None, meter).unwrap() else { continue };
        for block in &chain.blocks {
            let graph = Graph::of_block(&chain.lattice, block, meter).unwrap();
            let (order, lengths) =
                (chain.order(&graph, meter).unwrap(), chain.lengths(block, &graph, 0..=0));
            let (mut sweep, mut levels) =
                (EdgeSweep::new(&graph, &order.vertices, 0, meter), Vec::new());
            while let Some(edge) = sweep.next_edge().unwrap() {
                let mut children = Vec::new();
                sweep.decide(edge, meter, |_, pair| children.push(pair)).unwrap();
                let bounds =
                    (0..sweep.width()).map(|state| lengths.least_to_come(&graph, &sweep, state));
                levels.push((graph.weight(edge.dart) as u32, children, bounds.collect::<Vec<_>>()));
            }
            // The true fewest steps that finish each state, from the last layer up.
            let mut fewest = Vec::<Option<u32>>::new();
            for (steps, children, bounds) in levels.into_iter().rev() {
                for (bound, fewest) in bounds
                    .iter()
                    .zip(&fewest)
                    .filter_map(|(&bound, &fewest)| Some((bound, fewest?)))
                {
                    assert!(bound <= fewest);
                    (finishing, exact) = (finishing + 1, exact + usize::from(bound == fewest));
                }
                let of = |child| match child {
                    COMPLETE => Some(0),
                    DEAD => None,
                    _ => fewest.get(child as usize).copied()?,
                };
                let ways = children
                    .iter()
                    .map(|pair| [of(pair.left_out), of(pair.taken).map(|rest| rest + steps)]);
                fewest = ways.map(|ways| ways.into_iter().flatten().min()).collect();
            }
        }
    }
    assert!(finishing > 10_000 && 4 * exact > finishing, "{exact} of {finishing}");
}
