//! Tidies a stretch of input for the fast path: upper case, and no blanks but those that part numbers.

use super::STRETCH;
use crate::input::source::PADDING;

/// Each byte in upper case, and a space for a tab.
static TIDY: [u8; 256] = {
    let mut tidy = [0; 256];
    let mut byte = 0;
    while byte < tidy.len() {
        tidy[byte] = (byte as u8).to_ascii_uppercase();
        byte += 1;
    }
    tidy[b'\t' as usize] = b' ';
    tidy
};

/// For each byte, the byte that is dropped if it comes next. A blank stays after a digit, where it
/// parts two numbers, and after a CR, where it parts two line ends.
static DROPS: [u8; 256] = {
    let mut drops = [b' '; 256];
    let mut byte = 0;
    while byte < drops.len() {
        if matches!(byte as u8, b'0'..=b'9' | b'\r') {
            // No tidy byte is a tab.
            drops[byte] = b'\t';
        }
        byte += 1;
    }
    drops
};

pub struct Tidied {
    padded: [u8; STRETCH + PADDING],
    /// For each tidy byte, its place in the input.
    origins: [u16; STRETCH],
}

impl Tidied {
    pub const EMPTY: Self = Self { padded: [0; _], origins: [0; _] };

    /// Tidies up to [`STRETCH`] bytes of `text`, and returns them followed by [`PADDING`] zeros.
    pub fn fill(&mut self, text: &[u8]) -> &[u8] {
        let (mut kept, mut dropped) = (0, b' ');
        for (place, &byte) in text[..text.len().min(STRETCH)].iter().enumerate() {
            // Blanks come at random, so one is not skipped by a branch, but overwritten.
            let tidy = TIDY[usize::from(byte)];
            self.padded[kept % STRETCH] = tidy;
            self.origins[kept % STRETCH] = place as u16;
            kept += usize::from(tidy != dropped);
            dropped = DROPS[usize::from(byte)];
        }
        self.padded[kept..][..PADDING].fill(0);
        &self.padded[..kept + PADDING]
    }

    /// How many bytes of the input the first `bytes` tidy ones stand for.
    pub fn input_bytes(&self, bytes: usize) -> usize {
        self.origins[..bytes].last().map_or(0, |&last| usize::from(last) + 1)
    }
}
