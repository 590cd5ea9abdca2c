//! Mazes that are drawn with thin walls. Each room of the [`Lattice`] is a cell.

use grid_core::input::{Cause, Format, MapFault, MapText, ReadError};
use grid_core::{Direction, Grid, Pos};

use super::MazeFault;
use super::lattice::{Drawn, Lattice, Part, characters, is_bar, is_dash, posts_of};
use super::legend::{Legend, SOLID_ROOM};
use super::sketch::Check;
use crate::{Cell, JudgeFormat};

/// For each room, a bit for each side on which a wall is drawn.
pub(super) struct Sides {
    cols: usize,
    bits: Vec<u8>,
}

impl Sides {
    pub fn is_shut(&self, room: Pos, side: Direction) -> bool {
        self.bits[room.row * self.cols + room.col] & 1 << side as u8 != 0
    }

    /// Draws a wall, which the room behind it has too.
    fn shut(&mut self, room: Pos, side: Direction) {
        self.bits[room.row * self.cols + room.col] |= 1 << side as u8;
        if let Some(next) = room.step(side).filter(|next| next.col < self.cols)
            && let Some(bits) = self.bits.get_mut(next.row * self.cols + next.col)
        {
            *bits |= 1 << side.opposite() as u8;
        }
    }
}

/// Whether the top line runs from post to post, and the user has not made cells of the strokes.
pub(super) fn are_drawn(text: &MapText, legend: &Legend) -> bool {
    let Some(posts) = posts_of(text) else { return false };
    let is_wall = |symbol| is_dash(symbol) || is_bar(symbol);
    let is_stroke = |symbol| is_wall(symbol) || posts.contains(symbol);
    text.lines().any(|line| line.contains(is_wall))
        && !legend.wall.contains(is_stroke)
        && !legend.floor.contains(is_stroke)
}

/// The symbol in each room, and its walls.
pub(super) fn read(
    text: &MapText,
    legend: &Legend,
    check: Check,
) -> Result<(Grid<char>, Sides), ReadError> {
    let lattice = Lattice::of(text)?;
    let (rows, cols) = (lattice.rows, lattice.cols);
    // The engine sees each wall and each post as a cell.
    let limit = JudgeFormat::MAX_CELLS / 4;
    if rows.saturating_mul(cols) > limit {
        return Err(text.fail(text.top(), MapFault::TooLarge { limit }));
    }
    text.check_size(rows, cols)?;

    let mut symbols = vec![' '; rows * cols];
    let mut sides = Sides { cols, bits: vec![0; rows * cols] };
    for drawn in characters(text) {
        let (room, part) = lattice.locate(drawn.y, drawn.x);
        let is_stroke = lattice.is_stroke(drawn.symbol);
        let placed = match part {
            Part::Post if is_stroke => Ok(()),
            Part::Side(side @ (Direction::North | Direction::South)) if is_dash(drawn.symbol) => {
                sides.shut(room, side);
                Ok(())
            }
            Part::Side(side @ (Direction::East | Direction::West)) if is_bar(drawn.symbol) => {
                sides.shut(room, side);
                Ok(())
            }
            _ if is_stroke || !may_stand(&drawn, part, &lattice, legend) => {
                Err(MazeFault::OffLattice.into())
            }
            _ => check(drawn.symbol, room)
                .and_then(|_| add_symbol(&mut symbols[room.row * cols + room.col], &drawn, legend)),
        };
        placed.map_err(|cause| text.fail(drawn.place, cause))?;
    }
    let symbols = Grid::new(cols, symbols).map_err(|_| text.fail(text.top(), MapFault::Empty))?;
    Ok((symbols, sides))
}

/// Adds a drawn symbol to the one that a room `held`. An end's mark wins over a route's symbol.
fn add_symbol(held: &mut char, drawn: &Drawn, legend: &Legend) -> Result<(), Cause> {
    let is_floor = legend.cell(drawn.symbol) == Some(Cell::Floor);
    let symbol = if drawn.place.starts_with("###") { SOLID_ROOM } else { drawn.symbol };
    let is_route = |symbol| super::solved::may_draw_route(symbol) && legend.named(symbol).is_none();
    match *held {
        _ if is_floor || symbol == *held => {}
        SOLID_ROOM if symbol == '#' => {}
        ' ' => *held = symbol,
        mark if legend.is_mark(mark) && is_route(symbol) => {}
        route if is_route(route) && legend.is_mark(symbol) => *held = symbol,
        _ => return Err(MazeFault::OffLattice.into()),
    }
    Ok(())
}

/// Whether a symbol that is no stroke can stand at that `part` of its room. A route may cross an
/// open side, and a mark in a gap of the border stands for the room inside it.
fn may_stand(drawn: &Drawn, part: Part, lattice: &Lattice, legend: &Legend) -> bool {
    match (part, legend.cell(drawn.symbol)) {
        (Part::Outside, _) | (Part::Post, None | Some(Cell::Wall)) => false,
        (Part::Inside, _) | (_, None | Some(Cell::Floor)) => true,
        (_, Some(Cell::Start | Cell::Door)) => lattice.is_border(drawn.y, drawn.x),
        (_, Some(Cell::Wall)) => {
            legend.named(drawn.symbol).is_none() && !drawn.place.starts_with("###")
        }
    }
}
