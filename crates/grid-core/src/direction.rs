use std::fmt;

use grid_messages::phrase;

/// A move to a neighbouring cell. North is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Up one row.
    North,
    /// Right one column.
    East,
    /// Down one row.
    South,
    /// Left one column.
    West,
}

impl Direction {
    /// The four directions, clockwise from north. `direction as usize` indexes this array.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The direction that `N`, `E`, `S` or `W` stands for, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_uppercase())
    }

    /// `N`, `E`, `S` or `W`.
    pub const fn letter(self) -> char {
        ['N', 'E', 'S', 'W'][self as usize]
    }

    /// The direction that undoes this one.
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// The change in row and in column.
    pub const fn offset(self) -> (isize, isize) {
        // A table that is not a constant would be built anew on the stack at each call.
        const OFFSETS: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
        OFFSETS[self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::North => phrase!("north"),
            Self::East => phrase!("east"),
            Self::South => phrase!("south"),
            Self::West => phrase!("west"),
        })
    }
}
