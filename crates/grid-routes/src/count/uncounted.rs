use crate::budget::Halt;

/// Why there is no count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Uncounted {
    /// The time limit came first.
    Time,
    /// The count needs more memory than the limit allows.
    Memory,
    /// The narrowest sweep that was found is so wide, which is too wide for the memory limit.
    WideForMemory(usize),
    /// It is so wide, which is too wide for any limit.
    Wide(usize),
    /// Routes can cross an open square that is so wide.
    OpenSquare(usize),
}

impl From<Halt> for Uncounted {
    fn from(halt: Halt) -> Self {
        if halt == Halt::Memory { Self::Memory } else { Self::Time }
    }
}
