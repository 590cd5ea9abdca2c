//! What each symbol of a map stands for.

use grid_core::input::MapFault;
use grid_messages::phrase;

use crate::Cell;

/// The symbols that a map has without any option.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Alphabet {
    #[default]
    Plain,
    /// Plain, with `A` for the start and `B` or `F` for the door.
    MoreMarks,
    MovingAi,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Legend {
    pub alphabet: Alphabet,
    /// The symbols that are named as walls. Named symbols win over the alphabet.
    pub wall: String,
    pub floor: String,
}

impl Legend {
    pub fn with(&self, alphabet: Alphabet) -> Self {
        Self { alphabet, ..self.clone() }
    }

    pub fn named(&self, symbol: char) -> Option<Cell> {
        let is_in = |symbols: &str| symbols.chars().any(|named| named == symbol);
        if is_in(&self.wall) { Some(Cell::Wall) } else { is_in(&self.floor).then_some(Cell::Floor) }
    }

    pub fn cell(&self, symbol: char) -> Option<Cell> {
        // Text that was copied from a web page has no-break spaces.
        let symbol = if symbol == '\u{a0}' { ' ' } else { symbol };
        self.named(symbol).or(match (self.alphabet, symbol.to_ascii_uppercase()) {
            (Alphabet::MovingAi, '@' | 'O' | 'T' | 'W') => Some(Cell::Wall),
            (Alphabet::MovingAi, '.' | 'G' | 'S') => Some(Cell::Floor),
            (Alphabet::MovingAi, _) => None,
            (_, '#' | 'X' | '█' | SOLID_ROOM) => Some(Cell::Wall),
            (_, '.' | ' ') => Some(Cell::Floor),
            (_, 'S') => Some(Cell::Start),
            (_, 'D' | 'E' | 'G') => Some(Cell::Door),
            (Alphabet::MoreMarks, _) if symbol == 'A' => Some(Cell::Start),
            (Alphabet::MoreMarks, _) if matches!(symbol, 'B' | 'F') => Some(Cell::Door),
            _ => None,
        })
    }

    pub fn is_wall(&self, symbol: char) -> bool {
        self.cell(symbol) == Some(Cell::Wall)
    }

    pub fn is_mark(&self, symbol: char) -> bool {
        matches!(self.cell(symbol), Some(Cell::Start | Cell::Door))
    }

    /// The fault of a symbol that has no [`Self::cell`].
    pub fn unknown(&self, found: char) -> MapFault {
        let legend = match self.alphabet {
            Alphabet::MovingAi => phrase!("legend-moving-ai"),
            _ => phrase!("legend"),
        };
        MapFault::UnknownSymbol { found, legend }
    }
}

/// The symbol of a room that is filled with `###`, and so is a wall and no part of a drawn route.
/// No map's text can hold it.
pub(super) const SOLID_ROOM: char = '\0';
