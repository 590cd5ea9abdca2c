use std::fmt;

use grid_core::draw::{Key, Scene, Stroke};
use grid_core::{Answer, Route};
use grid_messages::tr;
use serde::{Serialize, Serializer};

use crate::{Error, Floor, Outcome};

/// One robot's outcome and the route that shows it. It is displayed as the judge's line, and
/// serialized as `--json` prints it.
#[derive(Clone, Debug)]
pub struct Explanation<'a> {
    pub(crate) floor: &'a Floor<'a>,
    outcome: Outcome,
    route: Route,
}

impl Floor<'_> {
    /// Like [`Self::solve`], with the route and a picture.
    ///
    /// # Errors
    /// If there is no such column.
    pub fn explain(&self, entry: usize) -> Result<Explanation<'_>, Error> {
        let outcome = self.solve(entry)?;
        let route = self.route(self.entrance(entry)?, outcome.cells());
        Ok(Explanation { floor: self, outcome, route })
    }
}

impl Explanation<'_> {
    /// What becomes of the robot.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Every move up to the one that leaves the grid or closes the loop.
    pub fn route(&self) -> &Route {
        &self.route
    }
}

impl Answer for Explanation<'_> {
    fn scene(&self) -> Scene<'_> {
        let (start, moves) = (self.route.start(), self.route.moves());
        let cell = |step| self.route.cells().nth(step).unwrap_or(start);
        let mut scene = self.floor.scene(self.outcome.to_string());
        scene.entry(start.col);
        let entry = start.col + 1;
        scene.ask(tr!("question", entry));
        match self.outcome {
            Outcome::Exit { steps } => {
                let (last, side) = (cell(steps - 1), moves[steps - 1]);
                scene.trail(self.route.clone(), Stroke::Path, Some(1));
                scene.say(tr!("exits", entry, steps, last, side));
            }
            Outcome::Loop { lead_in, length } => {
                let (knot, (before, round)) = (cell(lead_in), moves.split_at(lead_in));
                let last = lead_in + length;
                if lead_in > 0 {
                    scene.trail(Route::new(start, before.to_vec()), Stroke::Path, Some(1));
                    scene.key(Key::Stroke(Stroke::Path), tr!("lead-in"));
                    scene.say(tr!("reaches-loop", entry, steps = lead_in));
                } else {
                    scene.say(tr!("enters-on-loop", entry));
                }
                scene.trail(Route::new(knot, round.to_vec()), Stroke::Loop, Some(lead_in + 1));
                scene.key(Key::Stroke(Stroke::Loop), tr!("the-loop"));
                scene.say(tr!("closes-loop", last, knot, first = lead_in + 1, length));
            }
        }
        scene
    }
}

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.outcome.fmt(f)
    }
}

impl Serialize for Explanation<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            rows: usize,
            cols: usize,
            entry: usize,
            #[serde(flatten)]
            outcome: Outcome,
            route: &'a Route,
        }
        let Self { floor, outcome, ref route } = *self;
        let entry = route.start().col + 1;
        Fields { rows: floor.rows(), cols: floor.cols(), entry, outcome, route }
            .serialize(serializer)
    }
}
