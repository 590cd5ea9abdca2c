//! The [plain](crate::plain) visit table, made small.
//!
//! A stamp is one byte, because fresh memory costs more than the walk. On a floor of the judge's size
//! a stamp still names one step. On a larger one it names a *segment* of many steps, and the exact
//! step is found by walking that segment again, which adds less than a hundredth of the grid.

use grid_core::Pos;

use crate::{Error, Floor, Outcome};

/// Stamps run from 1 to this; 0 is a cell not yet visited.
const STAMPS: usize = 128;

impl Floor<'_> {
    /// What becomes of a robot that enters at column `entry`, in time linear in its walk.
    ///
    /// # Errors
    /// If there is no such column.
    #[inline]
    pub fn solve(&self, entry: usize) -> Result<Outcome, Error> {
        let (start, size) = (self.entrance(entry)?, self.letters().len());
        Ok(if size <= STAMPS {
            walk(self, start, &mut [0; STAMPS])
        } else {
            walk(self, start, &mut vec![0; size])
        })
    }
}

#[expect(clippy::inline_always, reason = "only inlined does it know that a segment is one step")]
#[inline(always)]
fn walk(floor: &Floor, start: Pos, stamps: &mut [u8]) -> Outcome {
    let segment_length = stamps.len().div_ceil(STAMPS);
    let mut segment_starts = Vec::new();
    let (mut pos, mut steps, mut stamp) = (start, 0, 0);
    loop {
        stamp += 1;
        if segment_length > 1 {
            segment_starts.push(pos);
        }
        for _ in 0..segment_length {
            let found = std::mem::replace(&mut stamps[floor.index(pos)], stamp);
            if let Some(segment) = usize::from(found).checked_sub(1) {
                let steps_from = |&first| floor.walk(first).take_while(|&cell| cell != pos).count();
                let lead_in =
                    segment * segment_length + segment_starts.get(segment).map_or(0, steps_from);
                return Outcome::Loop { lead_in, length: steps - lead_in };
            }
            steps += 1;
            match floor.next(pos) {
                Some(next) => pos = next,
                None => return Outcome::Exit { steps },
            }
        }
    }
}
