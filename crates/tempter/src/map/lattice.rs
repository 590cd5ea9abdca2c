//! The geometry of a drawing with thin walls.
//!
//! ```text
//! +---+---+    The posts stand on a lattice, whose pitch each way is the
//! | S   G |    greatest that fits them all. A dash or a bar between two
//! +---+---+    posts is a wall, and all else lies in a room.
//! ```

use grid_core::input::{MapText, ReadError};
use grid_core::{Direction, Pos};

use super::MazeFault;

const CORNERS: &str = "┌┐└┘├┤┬┴┼╴╵╶╷╭╮╯╰┏┓┗┛┣┫┳┻╋╸╹╺╻╔╗╚╝╠╣╦╩╬";
/// A drawing has posts of just one of these kinds, so that an `o` between `+` posts can mark a route.
const POSTS: [&str; 3] = ["+", "oO", CORNERS];

pub(super) fn is_dash(symbol: char) -> bool {
    matches!(symbol, '-' | '─' | '━' | '═')
}

pub(super) fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '│' | '┃' | '║')
}

/// The kind of post with which the top line begins and ends.
pub(super) fn posts_of(text: &MapText) -> Option<&'static str> {
    let top = text.top().trim();
    POSTS.into_iter().find(|posts| {
        let is_post = |symbol| posts.contains(symbol);
        top.starts_with(is_post) && top.ends_with(is_post)
    })
}

/// A character of the drawing that is not blank.
pub(super) struct Drawn<'a> {
    /// The line and the column, from the drawing's corner.
    pub y: usize,
    pub x: usize,
    pub symbol: char,
    pub place: &'a str,
}

pub(super) fn characters(text: &MapText) -> impl Iterator<Item = Drawn<'_>> {
    let indent = super::spaces::indent(text);
    text.visible_lines().enumerate().flat_map(move |(y, line)| {
        let all = line.char_indices().skip(indent).enumerate();
        all.filter(|(_, (_, symbol))| !symbol.is_whitespace()).map(move |(x, (at, symbol))| Drawn {
            y,
            x,
            symbol,
            place: &line[at..],
        })
    })
}

/// A part of the drawing, as seen from a room.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Inside,
    Side(Direction),
    Post,
    Outside,
}

pub(super) struct Lattice {
    posts: &'static str,
    pub rows: usize,
    pub cols: usize,
    /// The lines and the columns from one post to the next.
    row_pitch: usize,
    col_pitch: usize,
}

impl Lattice {
    pub fn of(text: &MapText) -> Result<Self, ReadError> {
        let posts = posts_of(text).unwrap_or_default();
        let (mut row_pitch, mut col_pitch, mut bottom, mut right) = (0, 0, 0, 0);
        for Drawn { y, x, place, .. } in characters(text).filter(|at| posts.contains(at.symbol)) {
            (row_pitch, col_pitch) = (gcd(row_pitch, y), gcd(col_pitch, x));
            (bottom, right) = (y, right.max(x));
            if row_pitch == 1 || col_pitch == 1 {
                return Err(text.fail(place, MazeFault::OffLattice));
            }
        }
        if row_pitch == 0 || col_pitch == 0 {
            return Err(text.fail(text.top(), MazeFault::OffLattice));
        }
        Ok(Self { posts, rows: bottom / row_pitch, cols: right / col_pitch, row_pitch, col_pitch })
    }

    pub fn is_stroke(&self, symbol: char) -> bool {
        is_dash(symbol) || is_bar(symbol) || self.posts.contains(symbol)
    }

    /// The room that a place belongs to. A side belongs to the room below it or to its right, if any.
    pub fn locate(&self, y: usize, x: usize) -> (Pos, Part) {
        let (row, col) = (y / self.row_pitch, x / self.col_pitch);
        let part = match (y % self.row_pitch, x % self.col_pitch) {
            _ if y > self.rows * self.row_pitch || x > self.cols * self.col_pitch => Part::Outside,
            (0, 0) => Part::Post,
            (0, _) if row == self.rows => Part::Side(Direction::South),
            (0, _) => Part::Side(Direction::North),
            (_, 0) if col == self.cols => Part::Side(Direction::East),
            (_, 0) => Part::Side(Direction::West),
            _ => Part::Inside,
        };
        (Pos::new(row.min(self.rows - 1), col.min(self.cols - 1)), part)
    }

    pub fn is_border(&self, y: usize, x: usize) -> bool {
        [0, self.rows * self.row_pitch].contains(&y) || [0, self.cols * self.col_pitch].contains(&x)
    }
}

fn gcd(one: usize, other: usize) -> usize {
    if other == 0 { one } else { gcd(other, one % other) }
}
