use crate::budget::Halt;

/// Why there is no count.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message documents it")]
pub enum Uncounted {
    #[error("the time limit came first")]
    Time,
    #[error("the count needs more memory than the limit allows")]
    Memory,
    #[error("the maze is too wide for the memory limit: the narrowest sweep found is {0} across")]
    WideForMemory(usize),
    #[error("the maze is too wide to count in: the narrowest sweep found is {0} across")]
    Wide(usize),
    #[error("the maze is too wide to count in: routes can cross an open square {0} cells wide")]
    OpenSquare(usize),
}

impl From<Halt> for Uncounted {
    fn from(halt: Halt) -> Self {
        if halt == Halt::Memory { Self::Memory } else { Self::Time }
    }
}
