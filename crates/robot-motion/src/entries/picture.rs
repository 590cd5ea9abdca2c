//! Every robot on one floor, each drawn until it joins an earlier one.

use grid_core::Pos;
use grid_core::draw::{Key, Scene, Stroke};
use grid_messages::tr;

use super::shared_table::Walk;
use crate::Floor;

/// Beyond this many, the caption would dwarf the picture.
const MOST_LINES: usize = 40;
/// No picture is this wide, so the walks need not be traced.
const MOST_DRAWN: usize = 1 << 12;

pub(super) fn scene<'a>(floor: &'a Floor, walks: &[Walk]) -> Scene<'a> {
    let cols = walks.len();
    let loops = walks.iter().filter(|walk| walk.length > 0).count();
    let mut scene = floor.scene(tr!("entries-headline", exits = cols - loops, cols, loops));

    scene.ask(tr!("entries-question"));
    let mut before = 0;
    for (col, walk) in walks.iter().enumerate().take(MOST_DRAWN) {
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
        scene.key(Key::Stroke(Stroke::Loop), tr!("a-loop"));
    }
    for (outcome, entry) in walks.iter().map(Walk::outcome).zip(1..).take(MOST_LINES) {
        scene.say(tr!("from-column", entry, outcome));
    }
    if cols > MOST_LINES {
        scene.say(tr!("more-columns", cols));
    }
    scene
}
