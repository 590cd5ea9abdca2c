//! What each symbol of a map stands for.

use grid_core::input::MapFault;
use grid_messages::phrase;

use crate::Cell;

/// The user's own symbols, which win over those of either form.
#[derive(Clone, Debug, Default)]
pub(super) struct Legend {
    pub wall: String,
    pub floor: String,
}

impl Legend {
    pub fn own(&self, symbol: char) -> Option<Cell> {
        let wall = self.wall.contains(symbol).then_some(Cell::Wall);
        wall.or_else(|| self.floor.contains(symbol).then_some(Cell::Floor))
    }

    pub fn plain(&self, found: char) -> Result<Cell, MapFault> {
        // Text that was copied from a web page has no-break spaces.
        let symbol = if found == '\u{a0}' { ' ' } else { found };
        self.own(symbol).map(Ok).unwrap_or(match symbol.to_ascii_uppercase() {
            '#' | 'X' | '█' => Ok(Cell::Wall),
            '.' | ' ' => Ok(Cell::Floor),
            'S' => Ok(Cell::Start),
            'D' | 'E' | 'G' => Ok(Cell::Door),
            _ => Err(MapFault::UnknownSymbol { found, legend: phrase!("legend") }),
        })
    }

    pub fn moving_ai(&self, found: char) -> Result<Cell, MapFault> {
        self.own(found).map(Ok).unwrap_or(match found.to_ascii_uppercase() {
            '@' | 'O' | 'T' | 'W' => Ok(Cell::Wall),
            '.' | 'G' | 'S' => Ok(Cell::Floor),
            _ => Err(MapFault::UnknownSymbol { found, legend: phrase!("legend-moving-ai") }),
        })
    }
}
