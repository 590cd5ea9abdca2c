use std::fmt;

use serde::Serialize;

/// What becomes of the robot. It is displayed as the judge's line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "outcome", rename_all = "lowercase")]
pub enum Outcome {
    /// The robot leaves the grid.
    Exit {
        /// The cells that it obeys.
        steps: usize,
    },
    /// The robot goes round for ever.
    Loop {
        /// The cells that it obeys once, before the loop.
        #[serde(rename = "steps")]
        lead_in: usize,
        /// The cells of the loop.
        #[serde(rename = "loop")]
        length: usize,
    },
}

impl Outcome {
    /// Hands the judge's line to `write` in pieces. This is several times as fast as `Display`.
    #[inline]
    pub fn write_line(self, mut write: impl FnMut(&str)) {
        match self {
            Self::Exit { steps } => {
                write_number(steps, &mut write);
                write(" step(s) to exit");
            }
            Self::Loop { lead_in, length } => {
                write_number(lead_in, &mut write);
                write(" step(s) before a loop of ");
                write_number(length, &mut write);
                write(" step(s)");
            }
        }
    }

    /// How many different cells the robot stands on.
    pub(crate) fn cells(self) -> usize {
        match self {
            Self::Exit { steps } => steps,
            Self::Loop { lead_in, length } => lead_in + length,
        }
    }
}

#[expect(clippy::inline_always, reason = "only inlined does `write` know a digit's length")]
#[inline(always)]
fn write_number(number: usize, write: &mut impl FnMut(&str)) {
    // Most walks are short, and a piece of a fixed length is copied without a call.
    if number < 10 {
        write(char::from(b'0' + number as u8).encode_utf8(&mut [0; 4]));
    } else {
        write(itoa::Buffer::new().format(number));
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut result = Ok(());
        self.write_line(|piece| result = result.and_then(|()| f.write_str(piece)));
        result
    }
}
