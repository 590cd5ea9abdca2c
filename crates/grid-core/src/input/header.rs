//! A case's first line, `ROWS COLS NUMBER`, and a way to parse the usual ones with no branch.

use super::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Header {
    pub rows: usize,
    pub cols: usize,
    pub number: u64,
}

/// A 1 in each byte of a word.
const EACH_BYTE: u64 = u64::MAX / 255;

/// Where a header has its digits and its spaces, as masks for a word of eight bytes.
#[derive(Clone, Copy)]
#[repr(align(32))] // So that a shift finds it in the table.
struct Shape {
    /// `0` for a digit and a space for a space. XOR with it leaves 0 to 9, and 0.
    zeros: u64,
    /// The most that can then be added to each byte with no carry into its high half.
    headroom: u64,
    /// The high half of each byte of the header.
    high_halves: u64,
}

/// Bit `i` of the index is set if number `i` has two digits.
#[rustfmt::skip]
const SHAPES: [Shape; 8] = [
    shape(*b"0 0 0\0\0\0"), shape(*b"00 0 0\0\0"), shape(*b"0 00 0\0\0"), shape(*b"00 00 0\0"),
    shape(*b"0 0 00\0\0"), shape(*b"00 0 00\0"), shape(*b"0 00 00\0"), shape(*b"00 00 00"),
];

const fn shape(zeros: [u8; 8]) -> Shape {
    let zeros = u64::from_le_bytes(zeros);
    let (used, digits) = (zeros >> 5 & EACH_BYTE, zeros >> 4 & EACH_BYTE);
    Shape { zeros, headroom: 15 * used - 9 * digits, high_halves: 0xf0 * used }
}

impl Header {
    #[inline]
    pub fn size(self) -> usize {
        self.rows * self.cols
    }

    /// Whether the sizes and the number are within what the statement of `F` promises.
    #[inline]
    pub fn is_promised<F: Format>(self) -> bool {
        let (rows, cols) = (self.rows as u64, self.cols as u64);
        F::PROMISED_SIDES.contains(&rows)
            && F::PROMISED_SIDES.contains(&cols)
            && F::promised_numbers(cols).contains(&self.number)
    }

    /// The bytes of three numbers below 100, with single spaces and no leading zeros.
    #[inline]
    pub fn short_length(self) -> usize {
        let numbers = [self.rows, self.cols, self.number as usize];
        "1 1 1".len() + numbers.iter().filter(|&&number| number > 9).count()
    }

    /// The header that opens `bytes` and its length, if it is three numbers below 100 with single
    /// spaces, and legal in `F`. A side may have two digits only if the statement allows that. The caller
    /// checks what follows the header.
    ///
    /// Numbers have one or two digits at random, so a branch on that would often be mispredicted.
    /// All eight bytes are parsed as one word instead (SWAR).
    #[expect(clippy::inline_always, reason = "a call would pass the header through memory")]
    #[inline(always)]
    pub fn parse_short<F: Format>(bytes: [u8; 8]) -> Option<(Self, usize)> {
        let word = u64::from_le_bytes(bytes);
        // A space counts as 0, so each byte becomes the value of the number that ends there.
        let mut values = (word & (15 * EACH_BYTE)).wrapping_mul(10 << 8 | 1);
        let (mut rest, mut shape, mut bits) = (word, 0, 40);
        let [rows, cols, number] = [0, 1, 2].map(|index| {
            // Of a digit, a space and a line end, only a digit has bit 4. So this is 8 or 0.
            let second_digit = rest >> (16 * index + 9) & 8;
            let is_short_side = index < 2 && *F::PROMISED_SIDES.end() < 10;
            let shift = if is_short_side { 0 } else { second_digit };
            rest >>= shift;
            values >>= shift;
            shape |= shift << index;
            bits += shift;
            (values >> (16 * index)) as u8
        });
        let Shape { zeros, headroom, high_halves } = SHAPES[shape as usize / 8];
        let digits = word ^ zeros;
        if (digits | digits.wrapping_add(headroom)) & high_halves != 0 {
            return None;
        }
        let header = Self { rows: rows.into(), cols: cols.into(), number: number.into() };
        let is_legal = (1..=F::MAX_CELLS).contains(&header.size())
            && F::numbers(cols.into()).contains(&header.number);
        is_legal.then_some((header, bits as usize / 8))
    }
}
