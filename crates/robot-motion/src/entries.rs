//! Every entry column at once.
//!
//! The robots walk one after another over one visit table, and the stamps count on from walk to
//! walk. A robot that meets its own stamp has found a loop. One that meets an older stamp has
//! joined an earlier robot, and shares the rest of its fate. No cell is obeyed twice.

use std::fmt;

use grid_core::draw::{Key, Scene, Stroke};
use grid_core::{Answer, Pos};
use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::{Floor, Outcome};

/// The outcome for each entry column. It is displayed as `--all-entries` prints it, and
/// serialized as that option's JSON.
#[derive(Clone, Debug)]
pub struct Entries<'a> {
    floor: &'a Floor<'a>,
    walks: Vec<Walk>,
}

/// One robot's walk, kept small because a single row can have millions.
#[derive(Clone, Copy, Debug)]
struct Walk {
    /// The stamps that this robot and the earlier ones have used.
    stamps: u32,
    /// The steps to the exit or to the loop.
    steps: u32,
    /// The loop's length, or 0 for an exit.
    length: u32,
}

impl<'a> Entries<'a> {
    pub(crate) fn new(floor: &'a Floor) -> Self {
        let mut stamps = vec![0_u32; floor.rows() * floor.cols()];
        let mut walks: Vec<Walk> = Vec::with_capacity(floor.cols());
        let mut used = 0;
        for col in 0..floor.cols() {
            let (before, mut next) = (used, Some(Pos::new(0, col)));
            while let Some(pos) = next.filter(|&pos| stamps[floor.index(pos)] == 0) {
                used += 1;
                stamps[floor.index(pos)] = used;
                next = floor.stride(pos);
            }
            let (steps, length) = match next.map(|pos| stamps[floor.index(pos)]) {
                None => (used - before, 0),
                Some(own) if own > before => (own - 1 - before, used + 1 - own),
                Some(older) => {
                    let (steps, length) = fate_from(&walks, older);
                    (used - before + steps, length)
                }
            };
            walks.push(Walk { stamps: used, steps, length });
        }
        Self { floor, walks }
    }

    /// The outcomes, from column 1 on.
    pub fn outcomes(&self) -> impl ExactSizeIterator<Item = Outcome> {
        self.walks.iter().map(|walk| match (walk.steps as usize, walk.length as usize) {
            (steps, 0) => Outcome::Exit { steps },
            (lead_in, length) => Outcome::Loop { lead_in, length },
        })
    }
}

impl Answer for Entries<'_> {
    fn scene(&self) -> Scene<'_> {
        /// Beyond this many, the caption would dwarf the picture.
        const MOST_LINES: usize = 40;
        /// No picture is this wide, so the walks need not be traced.
        const MOST_DRAWN: usize = 1 << 12;
        let (floor, cols) = (self.floor, self.walks.len());
        let loops = self.walks.iter().filter(|walk| walk.length > 0).count();
        let mut scene =
            floor.scene(format!("{} of {cols} entries exit, {loops} loop", cols - loops));

        let mut before = 0;
        for (col, walk) in self.walks.iter().enumerate().take(MOST_DRAWN) {
            let (start, new) = (Pos::new(0, col), (walk.stamps - before) as usize);
            let lead_in = new.min(walk.steps as usize);
            scene.entry(col);
            scene.trail(floor.route(start, lead_in), Stroke::Path, None);
            if let Some(knot) = floor.walk(start).nth(lead_in).filter(|_| new > lead_in) {
                scene.trail(floor.route(knot, new - lead_in), Stroke::Loop, None);
            }
            before = walk.stamps;
        }
        if loops > 0 {
            scene.key(Key::Stroke(Stroke::Loop), "a loop, walked for ever");
        }
        for (outcome, entry) in self.outcomes().zip(1..).take(MOST_LINES) {
            scene.say(format!("column {entry}: {outcome}"));
        }
        if cols > MOST_LINES {
            scene.say(format!("Plain --all-entries lists all {cols} columns."));
        }
        scene
    }
}

/// The steps and the loop length from the cell that bears `stamp`.
fn fate_from(walks: &[Walk], stamp: u32) -> (u32, u32) {
    let owner = walks.partition_point(|walk| walk.stamps < stamp);
    let before = owner.checked_sub(1).map_or(0, |previous| walks[previous].stamps);
    // A cell past the owner's lead-in is on the loop, no steps away from it.
    (walks[owner].steps.saturating_sub(stamp - 1 - before), walks[owner].length)
}

impl fmt::Display for Entries<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.outcomes().zip(1_usize..).try_for_each(|(outcome, entry)| {
            write!(f, "{}column {entry}: {outcome}", if entry > 1 { "\n" } else { "" })
        })
    }
}

impl Serialize for Entries<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Entry {
            entry: usize,
            #[serde(flatten)]
            outcome: Outcome,
        }
        struct List<'a>(&'a Entries<'a>);
        impl Serialize for List<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let entries = self.0.outcomes().zip(1..);
                serializer.collect_seq(entries.map(|(outcome, entry)| Entry { entry, outcome }))
            }
        }
        let mut fields = serializer.serialize_struct("Entries", 3)?;
        fields.serialize_field("rows", &self.floor.rows())?;
        fields.serialize_field("cols", &self.floor.cols())?;
        fields.serialize_field("entries", &List(self))?;
        fields.end()
    }
}
