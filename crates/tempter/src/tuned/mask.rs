//! A bitset in one integer, so that the search is written once for 64 and for 128 cells.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

/// A set of up to [`Self::BITS`] cells or times, one bit each.
pub(crate) trait Mask:
    Copy
    + Eq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + Sub<Output = Self>
    + Into<u128>
{
    const BITS: u32;
    const EMPTY: Self;

    /// The low bits of `bits`.
    fn of(bits: u128) -> Self;
    fn count(self) -> u32;
    fn lowest(self) -> u32;

    fn bit(index: u32) -> Self {
        Self::of(1) << index
    }

    /// The bits from 0 to `last`, which is less than [`Self::BITS`].
    fn up_to(last: u32) -> Self {
        !Self::EMPTY >> (Self::BITS - 1 - last)
    }

    fn meets(self, other: Self) -> bool {
        self & other != Self::EMPTY
    }
}

macro_rules! impl_mask {
    ($($word:ty),*) => {$(
        impl Mask for $word {
            const BITS: u32 = <$word>::BITS;
            const EMPTY: Self = 0;

            fn of(bits: u128) -> Self {
                bits as Self
            }

            fn count(self) -> u32 {
                self.count_ones()
            }

            fn lowest(self) -> u32 {
                self.trailing_zeros()
            }
        }
    )*};
}

impl_mask!(u64, u128);
