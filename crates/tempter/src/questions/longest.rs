//! The longest route, and a proved bound on it.

use std::fmt;

use grid_core::draw::{Scene, Shade, Stroke};
use grid_core::{Answer, Route};
use grid_messages::tr;
use grid_routes::Findings;
use serde::{Serialize, Serializer};

use crate::tuned::Sought;
use crate::{Budget, Maze, OutOfMemory, Progress};

/// The longest route that was found. It is displayed as `--longest` prints it, and serialized as
/// that option's JSON.
#[derive(Clone, Debug)]
pub struct Longest<'a> {
    maze: &'a Maze,
    route: Option<Route>,
    bound: Option<u64>,
}

impl Maze {
    /// Lengthens a route and lowers a bound until they meet or the budget's time is up, telling
    /// `observer` how that is going.
    ///
    /// ```
    /// let maze: tempter::Maze = "S.. \n ... \n .D.".parse()?;
    /// let longest = maze.longest(&tempter::Budget::default(), |_| {})?;
    /// assert_eq!((longest.steps(), longest.is_proved()), (Some(7), true));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the maze does not fit the budget's memory.
    pub fn longest(
        &self,
        budget: &Budget,
        observer: impl Fn(Progress),
    ) -> Result<Longest<'_>, OutOfMemory> {
        let Findings { working, undecided, longest_route } =
            self.settle(Sought::Longest, || self.meter(budget, observer))?;
        let bound = undecided.last().max(working.last()).map(|&steps| steps as u64);
        Ok(Longest { maze: self, route: longest_route, bound })
    }
}

impl Longest<'_> {
    /// The longest route found, which was replayed.
    pub fn route(&self) -> Option<&Route> {
        self.route.as_ref()
    }

    /// The steps of the longest route found.
    pub fn steps(&self) -> Option<u64> {
        self.route().map(|route| route.moves().len() as u64)
    }

    /// No route has more steps. `None` if there is no route at all.
    pub fn bound(&self) -> Option<u64> {
        self.bound
    }

    /// Whether it is known that no route is longer.
    pub fn is_proved(&self) -> bool {
        self.steps() == self.bound
    }
}

impl Answer for Longest<'_> {
    fn scene(&self) -> Scene<'_> {
        let (headline, words) = match (self.steps(), self.bound) {
            (_, None) => (tr!("no-route"), tr!("walled-off")),
            (None, Some(bound)) => (tr!("no-route-found"), tr!("only-bound", bound)),
            (Some(steps), Some(bound)) if steps == bound => {
                (tr!("longest-headline", steps), tr!("longest-proved"))
            }
            (Some(steps), Some(bound)) => {
                (tr!("longest-range", steps, bound), tr!("longest-unproved", steps, bound))
            }
        };
        let mut scene = self.maze.scene(headline, |_| Shade::Plain);
        scene.ask(tr!("longest-question"));
        scene.say(words);
        if let Some(route) = &self.route {
            scene.trail(route.clone(), Stroke::Path, Some(0));
        }
        scene
    }
}

impl fmt::Display for Longest<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.steps(), self.bound) {
            (_, None) => f.write_str("none"),
            (None, Some(bound)) => write!(f, "UNKNOWN (at most {bound})"),
            (Some(steps), Some(bound)) if steps == bound => write!(f, "{steps}"),
            (Some(steps), Some(bound)) => write!(f, "{steps} (at most {bound})"),
        }
    }
}

impl Serialize for Longest<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            rows: usize,
            cols: usize,
            longest: Option<u64>,
            bound: Option<u64>,
            route: Option<&'a Route>,
        }
        let Self { maze, bound, .. } = *self;
        Fields {
            rows: maze.rows(),
            cols: maze.cols(),
            longest: self.steps(),
            bound,
            route: self.route(),
        }
        .serialize(serializer)
    }
}
