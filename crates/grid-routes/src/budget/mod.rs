//! The limits on one call: its counted work, its time, and its share of a pool of memory and threads.

mod memory;
mod meter;

pub use memory::{Claim, NoRoom, Pool};
pub use meter::{Clock, Halt, Meter, Metered, Standing};
