//! Mazes that are drawn with thin walls. Each room is a cell.
//!
//! ```text
//! +---+---+    The posts stand on a lattice, whose pitch each way is the
//! | S   G |    greatest that fits them all. A dash or a bar between two
//! +---+---+    posts is a wall, and all else lies in a room.
//! ```

use grid_core::input::{Format, MapFault, MapText, ReadError};
use grid_core::{Direction, Grid, Pos};

use super::legend::Legend;
use crate::{Cell, JudgeFormat};

const POSTS: &str = "+oO┌┐└┘├┤┬┴┼╴╵╶╷";
const DASHES: &str = "-─";
const BARS: &str = "|│";

pub(super) struct Rooms {
    pub grid: Grid<Cell>,
    pub thin_walls: Vec<(Pos, Direction)>,
    /// The room inside each gap in the border.
    pub openings: Vec<Pos>,
}

pub(super) fn is_stroke(symbol: char) -> bool {
    [POSTS, DASHES, BARS].iter().any(|strokes| strokes.contains(symbol))
}

/// Whether the top line runs from post to post, and the user has not made cells of the strokes.
pub(super) fn are_drawn(text: &MapText, legend: &Legend) -> bool {
    let (top, is_post) =
        (lines(text).next().unwrap_or_default().trim(), |symbol| POSTS.contains(symbol));
    top.starts_with(is_post)
        && top.ends_with(is_post)
        && lines(text)
            .any(|line| line.contains(|symbol| DASHES.contains(symbol) || BARS.contains(symbol)))
        && !legend.wall.contains(is_stroke)
        && !legend.floor.contains(is_stroke)
}

pub(super) fn read(
    text: &MapText,
    legend: &Legend,
    mut check: impl FnMut(Cell, Pos) -> Result<Cell, MapFault>,
) -> Result<Rooms, ReadError> {
    let indent = lines(text)
        .map(|line| line.chars().take_while(|found| found.is_whitespace()).count())
        .min();
    // Each symbol, with its line, its column and its place in the text.
    let symbols = || {
        lines(text).enumerate().flat_map(|(y, line)| {
            let all = line.char_indices().skip(indent.unwrap_or(0)).enumerate();
            all.filter(|(_, (_, found))| !found.is_whitespace())
                .map(move |(x, (at, found))| (y, x, found, &line[at..]))
        })
    };
    let ([mut high, mut wide], [mut height, mut width]) = ([0; 2], [0; 2]);
    for (y, x, symbol, _) in
        symbols().filter(|&(_, _, symbol, _)| POSTS.contains(symbol) || BARS.contains(symbol))
    {
        (wide, width) = (gcd(wide, x), width.max(x));
        if POSTS.contains(symbol) {
            (high, height) = (gcd(high, y), height.max(y));
        }
    }
    let top = lines(text).next().unwrap_or_default();
    if high.min(wide) < 2 {
        return Err(text.fail(misfit(text).unwrap_or(top), MapFault::OffLattice));
    }
    let (rows, cols) = (height / high, width / wide);
    // The engine sees each wall and each post as a cell.
    if (2 * rows).saturating_mul(2 * cols) > JudgeFormat::MAX_CELLS {
        return Err(text.fail(top, MapFault::TooLarge { limit: JudgeFormat::MAX_CELLS / 4 }));
    }

    let (mut cells, mut thin_walls) = (vec![Cell::Floor; rows * cols], Vec::new());
    for (y, x, symbol, place) in symbols() {
        let room = Pos::new((y / high).min(rows - 1), (x / wide).min(cols - 1));
        let (is_across, is_down) = (y % high == 0, x % wide == 0);
        let is_border = [0, height].contains(&y) || [0, width].contains(&x);
        let placed = match (is_across, is_down) {
            _ if y > height || x > width => Err(MapFault::OffLattice),
            (true, true) if is_stroke(symbol) => Ok(None),
            (true, false) if DASHES.contains(symbol) => {
                Ok(Some(if y == height { Direction::South } else { Direction::North }))
            }
            (false, true) if BARS.contains(symbol) => {
                Ok(Some(if x == width { Direction::East } else { Direction::West }))
            }
            _ if is_stroke(symbol) => Err(MapFault::OffLattice),
            _ => legend.plain(symbol).and_then(|cell| {
                let held = &mut cells[room.row * cols + room.col];
                // A mark in a gap of the border stands for the room inside it.
                let is_placed = !(is_across || is_down) || is_border && cell != Cell::Wall;
                if cell != Cell::Floor && cell != *held {
                    *held = if is_placed && *held == Cell::Floor {
                        check(cell, room)
                    } else {
                        Err(MapFault::OffLattice)
                    }?;
                }
                Ok(None)
            }),
        };
        let wall = placed.map_err(|fault| text.fail(place, fault))?.map(|side| (room, side));
        // A wall is drawn with several dashes.
        thin_walls.extend(wall.filter(|wall| thin_walls.last() != Some(wall)));
    }
    let grid = Grid::new(cols, cells).map_err(|_| text.fail(top, MapFault::Empty))?;
    Ok(Rooms { openings: openings(rows, cols, &thin_walls), grid, thin_walls })
}

fn openings(rows: usize, cols: usize, thin_walls: &[(Pos, Direction)]) -> Vec<Pos> {
    let across = (0..cols).flat_map(|col| {
        [(Pos::new(0, col), Direction::North), (Pos::new(rows - 1, col), Direction::South)]
    });
    let down = (0..rows).flat_map(|row| {
        [(Pos::new(row, 0), Direction::West), (Pos::new(row, cols - 1), Direction::East)]
    });
    let walled: std::collections::BTreeSet<_> =
        thin_walls.iter().map(|&(pos, side)| (pos, side as u8)).collect();
    let gaps = across.chain(down).filter(|&(pos, side)| !walled.contains(&(pos, side as u8)));
    let mut rooms: Vec<_> = gaps.map(|(room, _)| room).collect();
    rooms.sort_unstable();
    rooms
}

/// The first post or bar that has no post above it in the top line.
fn misfit(text: &MapText) -> Option<&str> {
    let top: Vec<_> = lines(text).next()?.chars().collect();
    lines(text).find_map(|line| {
        let is_astray = |&(x, (_, symbol)): &(usize, (usize, char))| {
            (POSTS.contains(symbol) || BARS.contains(symbol))
                && !top.get(x).is_some_and(|&above| POSTS.contains(above))
        };
        line.char_indices().enumerate().find(is_astray).map(|(_, (at, _))| &line[at..])
    })
}

fn lines(text: &MapText) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.trim().is_empty())
}

fn gcd(one: usize, other: usize) -> usize {
    if other == 0 { one } else { gcd(other, one % other) }
}
