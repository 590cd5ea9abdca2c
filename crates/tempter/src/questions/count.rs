//! How many routes there are. A tuned method counts them in a small maze, and the engine in any other.

use std::fmt;

use grid_core::draw::{Scene, Shade, Stroke};
use grid_core::{Answer, Route};
use grid_messages::tr;
use grid_routes::{Lattice, Meter, Uncounted};
use serde::{Serialize, Serializer};

use crate::tuned::{self, Sought};
use crate::{Budget, Maze, OutOfMemory, Progress};

/// How many routes there are. It is displayed as `--count` and `--count-all` print it, and
/// serialized as their JSON.
#[derive(Clone, Debug)]
pub struct Count<'a> {
    maze: &'a Maze,
    time: Option<u64>,
    digits: Result<String, Uncounted>,
    only_route: Option<Route>,
}

impl Maze {
    /// Counts the routes of exactly `time` steps, or with `None` those of any length, within
    /// `budget`, telling `observer` how a slow case is going. The count is exact or unknown.
    ///
    /// ```
    /// use tempter::{Budget, Maze};
    ///
    /// let (maze, budget) = ("S.. \n ... \n ..D".parse::<Maze>()?, Budget::default());
    /// assert_eq!(maze.count_routes(None, &budget, |_| {})?.routes(), Some("12"));
    /// assert_eq!(maze.count_routes(Some(8), &budget, |_| {})?.routes(), Some("2"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the maze itself does not fit the budget's memory. A count that does not is unknown.
    pub fn count_routes(
        &self,
        time: Option<u64>,
        budget: &Budget,
        observer: impl Fn(Progress),
    ) -> Result<Count<'_>, OutOfMemory> {
        if let Some(routes) = tuned::count(self, time) {
            let only_route = if routes == 1 {
                self.some_route(time, || self.meter(budget, observer))
            } else {
                None
            };
            return Ok(Count { maze: self, time, digits: Ok(routes.to_string()), only_route });
        }
        let (layout, mut meter) = (self.layout(), self.meter(budget, observer));
        if meter.room() < Lattice::memory(&layout) {
            return Err(OutOfMemory::needing(Lattice::memory(&layout)));
        }
        let steps = time.map(|time| time.saturating_mul(self.stride() as u64));
        let digits =
            grid_routes::count_routes(&layout, steps, &mut meter).map(|routes| routes.to_string());
        let is_unique = digits.as_deref() == Ok("1");
        let only_route = if is_unique { self.some_route(time, || meter) } else { None };
        Ok(Count { maze: self, time, digits, only_route })
    }

    /// A route that is known to exist, unless the budget runs out first.
    fn some_route<'a>(
        &self,
        time: Option<u64>,
        meter: impl FnOnce() -> Meter<'a>,
    ) -> Option<Route> {
        if let Some(time) = time {
            return self.settle(Sought::Time(time as usize), meter).ok()?.longest_route;
        }
        if let Some(route) =
            tuned::search(self, Sought::Longest).and_then(|found| found.longest_route)
        {
            return Some(route);
        }
        let meter = &mut meter();
        let lattice = Lattice::new(&self.layout(), meter).ok()?;
        let route = self.own_route(&lattice.shortest_route(&lattice.to_door(meter).ok()?));
        self.allows(&route).then_some(route)
    }
}

impl Count<'_> {
    /// The number of routes in decimal digits, or `None` if it is unknown.
    pub fn routes(&self) -> Option<&str> {
        self.digits.as_deref().ok()
    }

    /// Why the number is unknown, if it is: a clause in lower case, with no full stop.
    pub fn why_unknown(&self) -> Option<String> {
        Some(match self.digits.as_ref().err()? {
            Uncounted::Time => tr!("uncounted-time"),
            Uncounted::Memory => tr!("uncounted-memory"),
            Uncounted::WideForMemory(width) => tr!("uncounted-wide-for-memory", width),
            Uncounted::Wide(width) => tr!("uncounted-wide", width),
            Uncounted::OpenSquare(width) => tr!("uncounted-open-square", width),
        })
    }
}

impl Answer for Count<'_> {
    fn scene(&self) -> Scene<'_> {
        /// A longer number would not fit a picture's headline.
        const MOST_DIGITS: usize = 24;
        let headline = match self.routes() {
            None => "UNKNOWN".into(),
            Some(routes) if routes.len() <= MOST_DIGITS => tr!("count-headline", routes),
            Some(routes) => tr!("count-in-digits", digits = routes.len()),
        };
        let mut scene = self.maze.scene(headline, |_| Shade::Plain);
        scene.ask(
            self.time
                .map_or_else(|| tr!("count-question"), |time| tr!("count-question-of-time", time)),
        );
        scene.say(match (self.routes(), self.time) {
            (None, _) => tr!("uncounted", why = self.why_unknown().unwrap_or_default()),
            (Some(routes), None) => tr!("count", routes),
            (Some(routes), Some(time)) => tr!("count-of-time", routes, time),
        });
        if let Some(route) = &self.only_route {
            scene.trail(route.clone(), Stroke::Path, Some(0));
        }
        scene
    }
}

impl fmt::Display for Count<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.routes().unwrap_or("UNKNOWN"))
    }
}

impl Serialize for Count<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            rows: usize,
            cols: usize,
            #[serde(skip_serializing_if = "Option::is_none")]
            time: Option<u64>,
            routes: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            reason: Option<String>,
        }
        let (rows, cols, time) = (self.maze.rows(), self.maze.cols(), self.time);
        Fields { rows, cols, time, routes: self.routes(), reason: self.why_unknown() }
            .serialize(serializer)
    }
}
