//! Where a maze starts and ends: where the user says, else at its marks, else at its openings.

use grid_core::{Direction, Pos};

use super::legend::{Alphabet, Legend};
use super::sketch::Sketch;
use super::{End, MazeFault};
use crate::maze::distances::Flood;
use crate::{Cell, Maze};

/// The ends that are known so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ends {
    pub start: Option<Pos>,
    pub door: Option<Pos>,
}

impl Ends {
    /// The first cell that is a wall under a given end, or a second mark of an end that is not given.
    pub fn first_fault(self, sketch: &Sketch) -> Option<(Pos, MazeFault)> {
        let ends = [(End::Start, Cell::Start, self.start), (End::Door, Cell::Door, self.door)];
        let faults = ends.into_iter().filter_map(|(end, mark, given)| {
            if let Some(pos) = given {
                let is_wall = sketch.legend.is_wall(*sketch.symbols.get(pos)?);
                return is_wall.then_some((pos, MazeFault::EndInWall { end, pos }));
            }
            let second = *marked(sketch, &sketch.legend, mark).get(1)?;
            Some((second, MazeFault::RepeatedEnd { end }))
        });
        faults.min_by_key(|&(pos, _)| pos)
    }

    /// Takes each missing end from its mark. A maze with no marks and just two openings in its
    /// border has its ends there, unless a given end is elsewhere.
    pub fn or_drawn(self, sketch: &Sketch, legend: &Legend) -> Self {
        let start = marked(sketch, legend, Cell::Start).first().copied();
        let door = marked(sketch, legend, Cell::Door).first().copied();
        if start.is_some() || door.is_some() {
            return Self { start: self.start.or(start), door: self.door.or(door) };
        }
        let [first, second] = openings(sketch, legend).take(3).collect::<Vec<_>>()[..] else {
            return self;
        };
        let both_ways = [(first, second), (second, first)];
        let agreeing = both_ways.into_iter().find(|&(start, door)| {
            self.start.is_none_or(|given| given == start)
                && self.door.is_none_or(|given| given == door)
        });
        agreeing.map_or(self, |(start, door)| Self { start: Some(start), door: Some(door) })
    }

    /// Puts each missing end as far from the other as it can be. With neither known, the first is
    /// the farthest cell from the corner of the largest region.
    pub fn or_far_apart(self, maze: &Maze) -> Self {
        let farthest = |from| Flood::new(maze).spread(from).last().map(|&(pos, _)| pos);
        match (self.start, self.door) {
            (Some(start), None) => Self { door: farthest(start), ..self },
            (None, Some(door)) => Self { start: farthest(door), ..self },
            (None, None) => {
                let mut flood = Flood::new(maze);
                let largest =
                    (0..maze.size()).map(|cell| flood.spread(maze.pos(cell))).max_by_key(Vec::len);
                let one = largest.and_then(|region| region.last().map(|&(pos, _)| pos));
                let other = one.and_then(farthest);
                Self { start: one.min(other), door: one.max(other) }
            }
            (Some(_), Some(_)) => self,
        }
    }
}

/// The first few cells whose symbol is a `mark`, in reading order.
fn marked(sketch: &Sketch, legend: &Legend, mark: Cell) -> Vec<Pos> {
    let symbols = sketch.counts.iter().filter(|&(&symbol, _)| legend.cell(symbol) == Some(mark));
    let mut places: Vec<_> =
        symbols.flat_map(|(&symbol, &count)| sketch.places_of(symbol).take(count.min(2))).collect();
    places.sort_unstable();
    places
}

/// The open cells of the border, in reading order. A Moving AI map is terrain, and has no openings.
fn openings(sketch: &Sketch, legend: &Legend) -> impl Iterator<Item = Pos> {
    let (symbols, is_terrain) = (&sketch.symbols, legend.alphabet == Alphabet::MovingAi);
    let leads_out = move |pos: Pos, side| {
        let is_border = pos.step(side).and_then(|next| symbols.get(next)).is_none();
        is_border && !sketch.is_shut(pos, side)
    };
    let border = (0..symbols.rows()).flat_map(|row| {
        let is_whole = row == 0 || row + 1 == symbols.rows();
        let step = if is_whole { 1 } else { (symbols.cols() - 1).max(1) };
        (0..symbols.cols()).step_by(step).map(move |col| Pos::new(row, col))
    });
    border.filter(move |&pos| {
        !is_terrain
            && symbols.get(pos).is_some_and(|&symbol| !legend.is_wall(symbol))
            && Direction::ALL.into_iter().any(|side| leads_out(pos, side))
    })
}
