//! Families of large mazes. Start and door lie in the largest connected part.

use super::maze::shortest;
use crate::case::Case;
use crate::problem::Size;
use crate::random::Rng;

pub fn scattered<const PERCENT: usize>(rng: &mut Rng, size: Size) -> Case {
    with_walls(rng, size, (size.0 * size.1 * PERCENT + 50) / 100)
}

pub fn open(rng: &mut Rng, size: Size) -> Case {
    let walls = rng.below(4);
    with_walls(rng, size, walls)
}

fn with_walls(rng: &mut Rng, size: Size, walls: usize) -> Case {
    let mut case = Case::filled(size, b'.');
    case.cells.iter_mut().take(walls).for_each(|cell| *cell = b'X');
    rng.shuffle(&mut case.cells);
    furnish(rng, case)
}

/// A depth-first maze on the even rows and columns, with 15% of the other inner walls removed.
pub fn braided(rng: &mut Rng, size: Size) -> Case {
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
    for &wall in walls.iter().take((walls.len() * 15 / 100).max(3)) {
        case.cells[wall] = b'.';
    }
    furnish(rng, case)
}

/// Rooms of 3 to 7 cells a side; neighbours share one or two doorways.
pub fn rooms(rng: &mut Rng, size: Size) -> Case {
    let mut case = Case::filled(size, b'X');
    let [heights, widths] = [size.0, size.1].map(|length| {
        let (mut spans, mut first) = (Vec::new(), 0);
        while length - first > 7 {
            let end = first + rng.within(3..=(length - first - 4).min(7));
            spans.push(first..end);
            first = end + 1;
        }
        spans.push(first..length);
        spans
    });
    for (rows, cols) in heights.iter().flat_map(|rows| widths.iter().map(move |cols| (rows, cols)))
    {
        for row in rows.clone() {
            case.cells[row * size.1..][cols.clone()].fill(b'.');
        }
        let east = rows.clone().filter(|_| cols.end < size.1).map(|row| row * size.1 + cols.end);
        let south = cols.clone().filter(|_| rows.end < size.0).map(|col| rows.end * size.1 + col);
        for mut wall in [east.collect::<Vec<_>>(), south.collect()] {
            rng.shuffle(&mut wall);
            for &doorway in wall.iter().take(rng.within(1..=2)) {
                case.cells[doorway] = b'.';
            }
        }
    }
    furnish(rng, case)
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

/// The same, with every other row of walls shifted.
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
/// What a seed gives depends on the order of this search, so that must stay as it is.
fn furnish(rng: &mut Rng, mut case: Case) -> Case {
    let (mut largest, mut seen) = (Vec::new(), vec![false; case.cells.len()]);
    for first in 0..case.cells.len() {
        let (mut part, mut pending) = (Vec::new(), vec![first]);
        while let Some(cell) = pending.pop() {
            if case.cells[cell] == b'.' && !std::mem::replace(&mut seen[cell], true) {
                part.push(cell);
                pending.extend(case.neighbours(cell));
            }
        }
        if part.len() > largest.len() {
            largest = part;
        }
    }
    if largest.len() < 2 {
        largest = vec![0, 1];
    }
    rng.shuffle(&mut largest);
    (case.cells[largest[0]], case.cells[largest[1]]) = (b'S', b'D');
    let least = shortest(&case).unwrap_or(1);
    Case { number: least + (largest.len() / 2).saturating_sub(least) / 2 * 2, ..case }
}
