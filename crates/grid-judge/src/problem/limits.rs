//! A problem's limits, and those that the user gives in their place.

use std::time::Duration;

use anyhow::{Result, ensure};
use grid_messages::tr;
use judge_runner::{Language, Limits, MIB, Origin, Submission, Supervision};

/// A problem's own limits.
#[derive(Clone, Copy)]
pub enum DefaultLimits {
    /// Twice these for a language with a runtime.
    Scaled(Limits),
    /// The same in every language, with a limit in bytes on the output.
    Fixed(Limits, u64),
}

#[derive(clap::Args, Clone, Copy, Default)]
pub struct GivenLimits {
    /// [default: the problem's; for the built-in ones 1, or 2 for Java and Python]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// [default: the problem's; for the built-in ones 32, or 64 beyond the runtime's own for Java and Python]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    pub memory_limit: Option<u32>,
}

impl DefaultLimits {
    pub const HDU: Self = Self::Scaled(Limits { time: Duration::from_secs(1), memory: 32 * MIB });

    pub fn of(self, language: Language) -> Limits {
        match self {
            Self::Scaled(Limits { time, memory }) if language.has_runtime() => {
                Limits { time: 2 * time, memory: 2 * memory }
            }
            Self::Scaled(limits) | Self::Fixed(limits, _) => limits,
        }
    }

    /// A program that is held to these limits, or to those that are `given`.
    pub fn submission(
        self,
        given: GivenLimits,
        origin: Origin,
        supervision: Supervision,
    ) -> Submission {
        let default = self.of(origin.language());
        let limits = Limits {
            time: given.time_limit.unwrap_or(default.time),
            memory: given.memory_limit.map_or(default.memory, |mib| u64::from(mib) * MIB),
        };
        let most_output = if let Self::Fixed(_, bytes) = self { Some(bytes) } else { None };
        Submission { origin, limits, most_output, supervision }
    }
}

pub fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse()?;
    ensure!((0.001..=1e6).contains(&seconds), tr!("seconds-out-of-range"));
    Ok(Duration::from_secs_f64(seconds))
}
