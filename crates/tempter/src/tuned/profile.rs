//! The state of the broken-profile (or *plug*) dynamic programming in `count`.
//!
//! Cells are decided one by one, row by row. The *profile* is the line between the decided cells and
//! the others, and a *plug* is a place where a piece of route crosses it. Pieces cannot cross each
//! other, so their plugs pair up like brackets:
//!
//! ```text
//! S   o───────────o
//! │   │           │        *  leads to the start or the door
//! o   o   o───o   o        (  and  )  are the two ends of one piece
//! │   │   │   │   │
//! *   (   (   )   )
//! ```
//!
//! The next cell, in column `c`, has slot `c` on its left and slot `c + 1` above it. Once it is
//! decided, those slots are below it and on its right. No piece may close into a cycle, and the start
//! and the door take one step each. So whatever has no plugs after the last cell is a route.

const NONE: u16 = 0;
const OPEN: u16 = 1;
const CLOSE: u16 = 2;
const END: u16 = 3;

/// Two bits for the plug in each slot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Profile(u16);

/// The cell that is to be decided.
#[derive(Clone, Copy)]
pub(super) struct Square {
    pub col: usize,
    /// Whether it is the start or the door.
    pub is_end: bool,
    pub is_open_below: bool,
    pub is_open_right: bool,
}

impl Profile {
    pub const EMPTY: Self = Self(0);
    /// The most cells in a row, which has one slot more.
    pub const MOST_COLS: usize = u16::BITS as usize / 2 - 1;

    /// A number below `4 << 2 * cols` that no other profile has.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Moves the empty slot on the right of a finished row to the left of the next.
    #[inline]
    pub fn begin_row(&mut self) {
        self.0 <<= 2;
    }

    /// Whether a route may leave `square` out, which changes no plug.
    #[inline]
    pub fn can_skip(self, square: Square) -> bool {
        !square.is_end && self.plug(square.col) == NONE && self.plug(square.col + 1) == NONE
    }

    /// Gives `next` the profile after each way in which a route can pass through `square`.
    #[inline]
    pub fn pass_through(self, square: Square, mut next: impl FnMut(Self)) {
        let (first, second) = (square.col, square.col + 1);
        let rest = self.with(first, NONE).with(second, NONE);
        // The start and the door behave as if one plug came into them from an end.
        let incoming = match (self.plug(first), self.plug(second)) {
            plugs if !square.is_end => plugs,
            (NONE, above) => (END, above),
            (left, NONE) => (left, END),
            _ => return,
        };
        match incoming {
            (NONE, NONE) if square.is_open_below && square.is_open_right => {
                next(rest.with(first, OPEN).with(second, CLOSE));
            }
            (NONE, NONE) | (OPEN, CLOSE) => {}
            (plug, NONE) | (NONE, plug) => {
                if square.is_open_below {
                    next(rest.with(first, plug));
                }
                if square.is_open_right {
                    next(rest.with(second, plug));
                }
            }
            // A finished route can take in no piece that is left over.
            (END, END) if rest != Self::EMPTY => {}
            (END, END) | (CLOSE, OPEN) => next(rest),
            // Two pieces join, and the far end of one takes over from the near end of the other.
            (left, OPEN) | (left @ END, _) => next(rest.with(self.mate(second), left)),
            (_, above) => next(rest.with(self.mate(first), above)),
        }
    }

    #[inline]
    fn plug(self, slot: usize) -> u16 {
        self.0 >> (2 * slot) & 3
    }

    #[inline]
    fn with(self, slot: usize, plug: u16) -> Self {
        Self(self.0 & !(3 << (2 * slot)) | plug << (2 * slot))
    }

    /// The slot of the bracket that pairs with the one in `slot`.
    #[inline]
    fn mate(self, mut slot: usize) -> usize {
        let nesting =
            |slot| isize::from(self.plug(slot) == OPEN) - isize::from(self.plug(slot) == CLOSE);
        let direction = nesting(slot);
        let mut depth = direction;
        while depth != 0 {
            slot = slot.wrapping_add_signed(direction);
            depth += nesting(slot);
        }
        slot
    }
}
