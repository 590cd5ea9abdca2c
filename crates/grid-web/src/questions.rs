//! Each question, put to either solver.

use std::time::Duration;

use anyhow::{Context, Result};
use grid_core::{Answer, TraceLimits};
use grid_messages::tr;
use serde::Deserialize;
use serde_json::{Value, json, to_value};
use tempter::plain::{self, Event};
use tempter::{Budget, Outcome};

use crate::cases::{self, Case, Problem};
use crate::picture::{self, Shown};

/// A browser may give a page little more.
const MEMORY: usize = 512 << 20;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
pub enum Question {
    /// The cases, and any fault in their text. They may be of `any` problem, or only of the one named.
    Read {
        any: bool,
    },
    /// The judge's line and its scene.
    Answer,
    /// What the page shows, as an SVG file.
    Picture {
        puzzle: Case,
        shown: Shown,
    },
    /// Every time, or every entry.
    Overview,
    Longest,
    Count {
        any_length: bool,
    },
    Trace {
        cuts: String,
        steps: usize,
    },
    /// How many visits the plain search makes, or null if that is over `most`.
    Visits {
        cuts: String,
        most: u64,
    },
}

impl Question {
    pub fn answer(&self, problem: Problem, input: &[u8], thin: &str) -> Result<Value> {
        match (self, problem) {
            (Self::Read { any: true }, _) => Ok(to_value(cases::read_any(problem, input))?),
            (Self::Read { any: false }, _) => Ok(to_value(cases::read(problem, input, true))?),
            (Self::Picture { puzzle, shown }, _) => {
                Ok(picture::svg(problem, puzzle, shown)?.into())
            }
            (_, Problem::Tempter) => {
                let mut case =
                    tempter::read_cases(input).next().with_context(|| tr!("no-case"))??;
                cases::thin_walls(thin, case.maze.cols())
                    .try_for_each(|(pos, side)| case.maze.add_thin_wall(pos, side))?;
                self.of_maze(&case)
            }
            (_, Problem::RobotMotion) => self.of_floor(
                &robot_motion::read_cases(input).next().with_context(|| tr!("no-case"))??,
            ),
        }
    }

    fn of_maze(&self, &tempter::Case { ref maze, time }: &tempter::Case) -> Result<Value> {
        let within = |seconds| {
            Budget::default().memory_limit(MEMORY).time_limit(Duration::from_secs(seconds))
        };
        match self {
            Self::Overview => Ok(to_value(maze.all_times_within(&within(3), |_| {})?)?),
            Self::Longest => {
                let longest = maze.longest(&within(5), |_| {})?;
                let (steps, bound) = (longest.steps(), longest.bound());
                Ok(json!({ "steps": steps, "bound": bound, "scene": scene(&longest) }))
            }
            Self::Count { any_length } => {
                let count =
                    maze.count_routes(Some(time).filter(|_| !any_length), &within(5), |_| {})?;
                Ok(json!({ "routes": count.routes(), "why": count.why_unknown() }))
            }
            Self::Trace { cuts, steps } => {
                let limits = TraceLimits::default().steps(*steps).visits(*steps as u64);
                Ok(to_value(maze.trace(time, cuts.parse()?, limits, &within(30))?)?)
            }
            Self::Visits { cuts, most } => {
                let mut visits = 0;
                let outcome = plain::search(maze, time, cuts.parse()?, |step| {
                    visits += u64::from(step.event == Event::Visit);
                    visits <= *most
                })?;
                Ok((outcome != Outcome::Unknown).then_some(visits).into())
            }
            _ => Ok(shown(&maze.explain_within(time, &within(10), |_| {})?)),
        }
    }

    fn of_floor(
        &self,
        &robot_motion::Case { ref floor, entry }: &robot_motion::Case,
    ) -> Result<Value> {
        match self {
            Self::Overview => {
                let fate = |outcome: robot_motion::Outcome| json!({ "line": outcome.to_string(), "fate": outcome });
                Ok(
                    json!({ "entries": floor.all_entries().outcomes().map(fate).collect::<Value>() }),
                )
            }
            Self::Trace { steps, .. } => {
                Ok(to_value(floor.trace(entry, TraceLimits::default().steps(*steps))?)?)
            }
            _ => Ok(shown(&floor.explain(entry)?)),
        }
    }
}

fn shown(answer: &impl Answer) -> Value {
    json!({ "line": answer.to_string(), "scene": scene(answer) })
}

/// Without the paragraph that points to `--json`, which the page does not have.
fn scene(answer: &impl Answer) -> Value {
    let mut scene = json!(answer.scene());
    if let Some(paragraphs) = scene["paragraphs"].as_array_mut() {
        paragraphs.retain(|text| text.as_str().is_some_and(|text| !text.contains("--json")));
    }
    scene
}
