//! What a picture shows, whichever way it is drawn.

use grid_messages::tr;

use crate::{Direction, Pos, Route};

/// What stands in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Glyph {
    /// Nothing.
    Floor,
    /// A wall.
    Wall,
    /// Where a route must begin, with its letter.
    Start(char),
    /// Where a route must end, with its letter.
    Goal(char),
    /// An arrow.
    Arrow(Direction),
}

/// How a cell is set apart from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shade {
    /// Not at all.
    Plain,
    /// Tinted: part of a region, or a dark chessboard square.
    Tinted,
    /// Struck out: of no use.
    Struck,
}

/// How a route is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stroke {
    /// The usual line.
    Path,
    /// A line that returns to its first cell, which is ringed.
    Loop,
}

/// What a line of the legend explains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Key {
    /// A kind of cell.
    Shade(Shade),
    /// A kind of line.
    Stroke(Stroke),
}

pub(super) struct Trail {
    pub route: Route,
    pub stroke: Stroke,
    pub first_number: Option<usize>,
}

impl Trail {
    /// Each move, with the cell that it leaves and that cell's number.
    fn steps(&self) -> impl Iterator<Item = Step> {
        let moves = self.route.cells().zip(self.route.moves()).enumerate();
        moves.map(|(index, (from, &direction))| Step {
            from,
            direction,
            stroke: self.stroke,
            number: self.first_number.map(|first| first.saturating_add(index)),
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub from: Pos,
    pub direction: Direction,
    pub stroke: Stroke,
    pub number: Option<usize>,
}

/// A grid, the routes on it, and the words that go with them.
pub struct Scene<'a> {
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// Asked only when the grid is drawn, so a grid that is too large to draw costs nothing.
    pub(super) tile: Box<dyn Fn(Pos) -> (Glyph, Shade) + 'a>,
    pub(super) trails: Vec<Trail>,
    /// Columns that are entered from above.
    pub(super) entries: Vec<usize>,
    /// Each as a cell and its east or south side.
    pub(super) thin_walls: Vec<(Pos, Direction)>,
    pub(super) headline: String,
    /// The headline of the blank picture.
    question: String,
    /// The caption of the blank picture.
    rules: Option<String>,
    pub(super) legend: Vec<(Key, String)>,
    pub(super) paragraphs: Vec<String>,
}

impl<'a> Scene<'a> {
    /// A grid of `rows` by `cols` whose cells look as `tile` says.
    pub fn new(
        headline: impl Into<String>,
        (rows, cols): (usize, usize),
        tile: impl Fn(Pos) -> (Glyph, Shade) + 'a,
    ) -> Self {
        Self {
            rows,
            cols,
            tile: Box::new(tile),
            trails: Vec::new(),
            entries: Vec::new(),
            thin_walls: Vec::new(),
            headline: headline.into(),
            question: String::new(),
            rules: None,
            legend: Vec::new(),
            paragraphs: Vec::new(),
        }
    }

    /// Puts `title` in front of the headline.
    #[must_use]
    pub fn titled(self, title: &str) -> Self {
        Self { headline: tr!("titled", title, headline = self.headline), ..self }
    }

    /// Says what is asked, for [`Self::blank`].
    pub fn ask(&mut self, question: impl Into<String>) {
        self.question = question.into();
    }

    /// States the `rules` that the answer depends on, for [`Self::blank`].
    #[must_use]
    pub fn with_rules(self, rules: impl Into<String>) -> Self {
        Self { rules: Some(rules.into()), ..self }
    }

    /// The question alone: the grid, its entries and the rules, with nothing that gives the
    /// answer away.
    #[must_use]
    pub fn blank(self) -> Self {
        let Self { rows, cols, tile, entries, thin_walls, question, rules, .. } = self;
        Self {
            entries,
            thin_walls,
            paragraphs: rules.into_iter().collect(),
            ..Self::new(question, (rows, cols), move |pos| (tile(pos).0, Shade::Plain))
        }
    }

    /// Draws `route`, whose last move may leave the grid. With a `first_number`, the cells that
    /// it moves from are numbered from there.
    pub fn trail(&mut self, route: Route, stroke: Stroke, first_number: Option<usize>) {
        self.trails.push(Trail { route, stroke, first_number });
    }

    /// Draws an arrow that enters column `col` from above.
    pub fn entry(&mut self, col: usize) {
        if col < self.cols {
            self.entries.push(col);
        }
    }

    /// Draws a wall on that `side` of the cell at `pos`, if another cell lies there.
    pub fn thin_wall(&mut self, pos: Pos, side: Direction) {
        let is_inside = |pos: &Pos| pos.row < self.rows && pos.col < self.cols;
        if let Some(next) = pos.step(side).filter(|next| is_inside(&pos) && is_inside(next)) {
            let side = if pos.row == next.row { Direction::East } else { Direction::South };
            self.thin_walls.push((pos.min(next), side));
        }
    }

    /// Adds a line to the legend.
    pub fn key(&mut self, key: Key, meaning: impl Into<String>) {
        self.legend.push((key, meaning.into()));
    }

    /// Adds a paragraph to the caption.
    pub fn say(&mut self, paragraph: impl Into<String>) {
        self.paragraphs.push(paragraph.into());
    }

    pub(super) fn positions(&self) -> impl Iterator<Item = Pos> {
        (0..self.rows).flat_map(|row| (0..self.cols).map(move |col| Pos::new(row, col)))
    }

    /// Each thin wall, as a cell and one of its sides. A grid that has any is walled all round.
    pub(super) fn thin_and_outer_walls(&self) -> Vec<(Pos, Direction)> {
        let mut walls = self.thin_walls.clone();
        if !walls.is_empty() {
            for row in 0..self.rows {
                walls.push((Pos::new(row, 0), Direction::West));
                walls.push((Pos::new(row, self.cols - 1), Direction::East));
            }
            for col in 0..self.cols {
                walls.push((Pos::new(0, col), Direction::North));
                walls.push((Pos::new(self.rows - 1, col), Direction::South));
            }
        }
        walls
    }

    /// Every trail's moves that begin inside the grid.
    pub(super) fn steps(&self) -> impl Iterator<Item = Step> {
        let inside = |step: &Step| step.from.row < self.rows && step.from.col < self.cols;
        self.trails.iter().flat_map(move |trail| trail.steps().take_while(inside))
    }

    /// For each cell, row by row, the move that leaves it.
    pub(super) fn steps_by_cell(&self) -> Vec<Option<Step>> {
        let mut cells = vec![None; self.rows * self.cols];
        for step in self.steps() {
            cells[step.from.row * self.cols + step.from.col] = Some(step);
        }
        cells
    }
}
