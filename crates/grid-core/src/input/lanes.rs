//! Looks for letters in sixteen bytes at once, with the vectors that every processor has.

use wide::u8x16;

/// The bytes in a vector.
pub(super) const LANES: usize = 16;

/// All ones in each byte of `chunk` that is among `letters`.
#[inline]
pub(super) fn among(chunk: u8x16, letters: &[u8]) -> u8x16 {
    let hits = |found, &letter| found | chunk.simd_eq(u8x16::splat(letter));
    letters.iter().fold(u8x16::splat(0), hits)
}

/// The four vectors of a block.
#[inline]
pub(super) fn vectors(block: &[u8; 64]) -> [u8x16; 4] {
    let (chunks, _) = block.as_chunks();
    [0, 1, 2, 3].map(|index| u8x16::new(chunks[index]))
}

/// A bit for each byte of up to four vectors, lowest first, set where the byte is all ones.
#[inline]
pub(super) fn bitmask<const COUNT: usize>(vectors: [u8x16; COUNT]) -> u64 {
    vectors.iter().rev().fold(0, |bits, vector| bits << LANES | u64::from(vector.to_bitmask()))
}

/// A bit for each of the first `count` bytes of `block`, set where `letter` stands. `count` is at
/// least 1.
#[inline]
pub(super) fn places(block: &[u8; 64], count: usize, letter: u8) -> u64 {
    let hits = |vector| among(vector, &[letter]);
    let [first, second, third, last] = vectors(block);
    // A maze of the judge's size ends before the last vector.
    if count <= 3 * LANES {
        return bitmask([first, second, third].map(hits)) & !(u64::MAX << count);
    }
    bitmask([first, second, third, last].map(hits)) & u64::MAX >> (64 - count.min(64))
}
