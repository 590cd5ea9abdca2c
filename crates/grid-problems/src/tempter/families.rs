//! Families of large mazes. Start and door lie in the largest connected part.

use std::ops::Range;

use super::maze::shortest;
use crate::case::Case;
use crate::problem::Size;
use crate::random::Rng;

/// A maze in which `PERCENT` of the cells are walls, in random places.
pub fn scattered<const PERCENT: usize>(rng: &mut Rng, size: Size) -> Case {
    with_walls(rng, size, (size.0 * size.1 * PERCENT + 50) / 100)
}

pub fn open(rng: &mut Rng, size: Size) -> Case {
    let walls = rng.below(4);
    with_walls(rng, size, walls)
}

fn with_walls(rng: &mut Rng, size: Size, walls: usize) -> Case {
    let mut case = Case::filled(size, b'.');
    for cell in case.cells.iter_mut().take(walls) {
        *cell = b'X';
    }
    rng.shuffle(&mut case.cells);
    furnish(rng, case)
}

/// A depth-first maze on the even rows and columns, with some more walls removed to make loops.
pub fn braided(rng: &mut Rng, size: Size) -> Case {
    /// The share of the walls between two corridors that is removed.
    const REMOVED_PERCENT: usize = 15;
    /// Even a small maze gets this many loops, if it has the walls for them.
    const LEAST_REMOVED: usize = 3;
    let mut case = Case::filled(size, b'X');
    let mut path = vec![0];
    while let Some(&cell) = path.last() {
        case.cells[cell] = b'.';
        let leap = |direction| {
            let between = case.step(cell, direction)?;
            Some((between, case.step(between, direction).filter(|&next| case.cells[next] == b'X')?))
        };
        if let Some((between, next)) =
            rng.pick(&grid_core::Direction::ALL.into_iter().filter_map(leap).collect::<Vec<_>>())
        {
            case.cells[between] = b'.';
            path.push(next);
        } else {
            path.pop();
        }
    }
    let parts_corridors = |&cell: &usize| {
        let pos = case.pos(cell);
        let open = case.neighbours(cell).filter(|&next| case.cells[next] == b'.');
        case.cells[cell] == b'X' && (pos.row + pos.col) % 2 == 1 && open.count() == 2
    };
    let mut walls: Vec<_> = (0..case.cells.len()).filter(parts_corridors).collect();
    rng.shuffle(&mut walls);
    for &wall in walls.iter().take((walls.len() * REMOVED_PERCENT / 100).max(LEAST_REMOVED)) {
        case.cells[wall] = b'.';
    }
    furnish(rng, case)
}

/// Rooms of 3 to 7 cells a side; neighbours share one or two doorways.
pub fn rooms(rng: &mut Rng, size: Size) -> Case {
    let mut case = Case::filled(size, b'X');
    let heights = room_spans(rng, size.0);
    let widths = room_spans(rng, size.1);
    for rows in &heights {
        for cols in &widths {
            for row in rows.clone() {
                case.cells[row * size.1..][cols.clone()].fill(b'.');
            }
            let mut east = Vec::new();
            if cols.end < size.1 {
                east.extend(rows.clone().map(|row| row * size.1 + cols.end));
            }
            let mut south = Vec::new();
            if rows.end < size.0 {
                south.extend(cols.clone().map(|col| rows.end * size.1 + col));
            }
            // The number of doorways is drawn even for a missing wall. What a seed gives depends on
            // that.
            for mut wall in [east, south] {
                rng.shuffle(&mut wall);
                for &doorway in wall.iter().take(rng.within(1..=2)) {
                    case.cells[doorway] = b'.';
                }
            }
        }
    }
    furnish(rng, case)
}

/// Divides one side of a maze among rooms, with a wall of one cell between each two.
fn room_spans(rng: &mut Rng, length: usize) -> Vec<Range<usize>> {
    const SMALLEST: usize = 3;
    const LARGEST: usize = 7;
    let mut spans = Vec::new();
    let mut first = 0;
    while length - first > LARGEST {
        // This room must leave space for a wall and one more room.
        let most = (length - first - 1 - SMALLEST).min(LARGEST);
        let end = first + rng.within(SMALLEST..=most);
        spans.push(first..end);
        first = end + 1;
    }
    spans.push(first..length);
    spans
}

/// Single walls on the odd rows and columns.
pub fn pillars(rng: &mut Rng, size: Size) -> Case {
    streets(rng, size, (2, 2))
}

/// Square blocks of 2 to 4 cells a side.
pub fn blocks(rng: &mut Rng, size: Size) -> Case {
    let pitch = rng.within(3..=5);
    streets(rng, size, (pitch, pitch))
}

/// Rows of shelves that are 2 to 5 cells long.
pub fn shelves(rng: &mut Rng, size: Size) -> Case {
    let pitch = rng.within(3..=6);
    streets(rng, size, (2, pitch))
}

/// Single walls on the odd rows, in every third column.
pub fn colonnade(rng: &mut Rng, size: Size) -> Case {
    walled(rng, size, |row, col| row % 2 == 1 && col % 3 == 1)
}

/// A [`colonnade`] with every other row of walls shifted.
pub fn staggered(rng: &mut Rng, size: Size) -> Case {
    walled(rng, size, |row, col| row % 2 == 1 && col % 3 == row % 4 - 1)
}

/// Streets one cell wide, on every `pitch.0`th row and every `pitch.1`th column.
fn streets(rng: &mut Rng, size: Size, pitch: Size) -> Case {
    walled(rng, size, |row, col| !row.is_multiple_of(pitch.0) && !col.is_multiple_of(pitch.1))
}

fn walled(rng: &mut Rng, size: Size, is_wall: impl Fn(usize, usize) -> bool) -> Case {
    let mut case = Case::filled(size, b'.');
    for (at, cell) in case.cells.iter_mut().enumerate() {
        if is_wall(at / size.1, at % size.1) {
            *cell = b'X';
        }
    }
    furnish(rng, case)
}

/// Places the start and the door, and asks for about half of the cells that they can reach.
fn furnish(rng: &mut Rng, mut case: Case) -> Case {
    let mut largest = largest_part(&case);
    if largest.len() < 2 {
        largest = vec![0, 1];
    }
    rng.shuffle(&mut largest);
    case.cells[largest[0]] = b'S';
    case.cells[largest[1]] = b'D';
    let least = shortest(&case).unwrap_or(1);
    // The detour is rounded down to an even number, so that parity does not settle the case.
    let detour = (largest.len() / 2).saturating_sub(least) / 2 * 2;
    Case { number: least + detour, ..case }
}

/// The cells of the largest connected part of the floor. What a seed gives depends on their order,
/// so the order of this search must stay as it is.
fn largest_part(case: &Case) -> Vec<usize> {
    let mut largest = Vec::new();
    let mut seen = vec![false; case.cells.len()];
    for first in 0..case.cells.len() {
        let mut part = Vec::new();
        let mut pending = vec![first];
        while let Some(cell) = pending.pop() {
            if case.cells[cell] == b'.' && !seen[cell] {
                seen[cell] = true;
                part.push(cell);
                pending.extend(case.neighbours(cell));
            }
        }
        if part.len() > largest.len() {
            largest = part;
        }
    }
    largest
}
