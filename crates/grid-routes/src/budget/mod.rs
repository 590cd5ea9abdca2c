//! The limits on one call: its counted work, its time, and its share of a pool of memory.

mod memory;
mod meter;

pub use memory::{Claim, NoRoom, Pool};
pub use meter::{Halt, Meter, Metered, Standing};
