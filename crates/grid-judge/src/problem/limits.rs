//! A problem's limits, and those that the user gives in their place.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Result, ensure};
use grid_messages::tr;
use judge_runner::{Language, Limits, MIB, Origin, Submission, Supervision};

/// How many times the time and the memory Java and Python get, as on most judges.
const RUNTIME_SCALE: u32 = 2;
/// The seconds that an option or a package may give as a time.
const SECONDS: RangeInclusive<f64> = 0.001..=1e6;

/// A problem's own limits.
#[derive(Clone, Copy)]
pub enum DefaultLimits {
    /// Limits for compiled languages. A language with a runtime gets [`RUNTIME_SCALE`] times as much.
    Scaled(Limits),
    /// Limits that hold in every language, and a limit in bytes on the output.
    Fixed(Limits, u64),
}

/// The limits that the user gives on the command line.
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
    /// The limits of both built-in problems.
    pub const HDU: Self = Self::Scaled(Limits { time: Duration::from_secs(1), memory: 32 * MIB });

    /// The limits for a program in `language`.
    pub fn of(self, language: Language) -> Limits {
        match self {
            Self::Scaled(Limits { time, memory }) if language.has_runtime() => {
                Limits { time: RUNTIME_SCALE * time, memory: u64::from(RUNTIME_SCALE) * memory }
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

/// Parses a number of seconds.
pub fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse()?;
    ensure!(SECONDS.contains(&seconds), tr!("seconds-out-of-range"));
    Ok(Duration::from_secs_f64(seconds))
}
