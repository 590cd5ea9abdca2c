//! A maze as a picture.

use grid_core::Pos;
use grid_core::draw::{Glyph, Scene, Shade};
use grid_messages::tr;

use super::{Cell, Maze};

impl Maze {
    /// The maze under `headline`, with a `shade` for each open cell.
    pub(crate) fn scene<'a>(
        &'a self,
        headline: String,
        shade: impl Fn(Pos) -> Shade + 'a,
    ) -> Scene<'a> {
        let mut scene = Scene::new(headline, (self.rows, self.cols), move |pos| {
            match self.cell_at(self.index(pos)) {
                Cell::Start => (Glyph::Start('S'), shade(pos)),
                Cell::Door => (Glyph::Goal('D'), shade(pos)),
                Cell::Floor => (Glyph::Floor, shade(pos)),
                Cell::Wall => (Glyph::Wall, Shade::Plain),
            }
        });
        self.thin_walls().for_each(|(pos, side)| scene.thin_wall(pos, side));
        scene.with_rules(tr!("rules"))
    }
}
