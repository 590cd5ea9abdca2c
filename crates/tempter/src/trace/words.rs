//! A step of the plain search, in words and as JSON.

use grid_messages::tr;
use serde::Serialize;

use crate::Maze;
use crate::plain::{Cut, Event, Step, Turn};

#[derive(Serialize)]
pub(super) struct Told {
    event: &'static str,
    row: usize,
    col: usize,
    pub time: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<String>,
    /// A 0 or 1 for each cell, in reading order.
    pub visited: String,
    pub text: String,
}

impl Told {
    pub fn new(step: &Step, maze: &Maze, door_opens: u64) -> Self {
        let Step { event, cell, time, came, visited, .. } = *step;
        let (event, why, text) = match (event, came) {
            (Event::Visit, None) => ("visit", None, tr!("starts", cell)),
            (Event::Visit, Some(direction)) => ("visit", None, tr!("goes", direction, cell)),
            (Event::Escape, _) => ("escape", None, tr!("door-opens")),
            (Event::TurnBack(turn), _) => {
                let (name, reason) = reason(turn, door_opens, door_opens - time);
                (
                    "back",
                    Some(name),
                    if came.is_some() {
                        tr!("turns-back", reason)
                    } else {
                        tr!("gives-up", reason)
                    },
                )
            }
        };
        let visited =
            (0..maze.size()).map(|bit| if visited >> bit & 1 == 1 { '1' } else { '0' }).collect();
        Self { event, row: cell.row + 1, col: cell.col + 1, time, why, visited, text }
    }
}

fn reason(turn: Turn, time: u64, left: u64) -> (String, String) {
    match turn {
        Turn::DoorShut => ("door-shut".into(), tr!("door-shut", time)),
        Turn::TimeUp => ("time-up".into(), tr!("time-up")),
        Turn::DeadEnd => ("dead-end".into(), tr!("dead-end")),
        Turn::Cut(cut) => {
            let words = match cut {
                Cut::Cells => tr!("cut-cells", time),
                Cut::Parity => tr!("cut-parity", left),
                Cut::Distance => tr!("cut-distance", left),
                Cut::Reach => tr!("cut-reach"),
            };
            (cut.to_string(), words)
        }
    }
}
