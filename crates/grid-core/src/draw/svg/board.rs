//! The grid itself. Each kind of mark is one `<path>`, which keeps a large picture light.

use super::markup::Markup;
use crate::draw::scene::{Glyph, Scene, Shade, Step, Stroke, Trail};
use crate::{Direction, Pos};

/// Room around the grid for the rulers and for arrows that enter or leave.
const MARGIN: f64 = 44.0;
/// A longer board is shrunk to fit paper or a slide, so its words are enlarged to match.
const UNZOOMED_LENGTH: f64 = 760.0;
/// From this many pixels a cell, every step gets its number.
const ROOMY: f64 = 36.0;
/// Below this many, marks inside a cell would be a blur.
const FINE: f64 = 8.0;

type Point = (f64, f64);

pub(super) struct Board<'a> {
    scene: &'a Scene<'a>,
    /// Pixels to a cell: an even number, so that centres are whole.
    cell: f64,
    steps: Vec<Option<Step>>,
}

impl<'a> Board<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let (rows, cols) = (scene.rows.max(1) as f64, scene.cols.max(1) as f64);
        let cell = (1152.0 / (rows * cols).sqrt()).min(2304.0 / rows.max(cols)).clamp(4.0, 56.0);
        Self { scene, cell: (cell / 2.0).floor() * 2.0, steps: scene.steps_by_cell() }
    }

    /// The factor by which words are enlarged, in quarters.
    pub fn zoom(&self) -> f64 {
        let (width, height) = self.corner(Pos::new(self.scene.rows, self.scene.cols));
        (4.0 * width.max(height) / UNZOOMED_LENGTH).round().max(4.0) / 4.0
    }

    /// Where every step has its number, a badge must stay within its cell.
    fn badge_zoom(&self) -> f64 {
        if self.cell >= ROOMY { 1.0 } else { self.zoom() }
    }

    pub fn margin(&self) -> f64 {
        MARGIN * self.zoom()
    }

    /// Width and height, with the margins.
    pub fn size(&self) -> Point {
        let (width, height) = self.corner(Pos::new(self.scene.rows, self.scene.cols));
        (width + 2.0 * self.margin(), height + 2.0 * self.margin())
    }

    /// Whether the cells' own arrows are too small to draw.
    pub fn hides_arrows(&self) -> bool {
        let is_arrow = |pos| matches!((self.scene.tile)(pos).0, Glyph::Arrow(_));
        self.cell < FINE && self.scene.positions().any(is_arrow)
    }

    pub fn draw(&self, svg: &mut Markup) {
        self.tiles(svg);
        self.rulers(svg);
        for stroke in [Stroke::Path, Stroke::Loop] {
            self.trails(svg, stroke);
        }
        let size = (self.cell / 5.0).clamp(3.0, 9.0);
        let entry = |&col: &usize| {
            // It steps aside for a route that leaves the same way.
            let pos = Pos::new(0, col);
            let is_shared =
                self.step_from(pos).is_some_and(|step| step.direction == Direction::North);
            let aside = if is_shared { 2.0 * size } else { 0.0 };
            head((self.centre(pos).0 - aside, -size - 1.0), Direction::South, size)
        };
        svg.path("entry", &self.scene.entries.iter().map(entry).collect::<String>());
        svg.open(r#"g class="label""#);
        self.numbers(svg);
        self.letters(svg);
        svg.close("g");
    }

    fn tiles(&self, svg: &mut Markup) {
        let (scene, cell) = (self.scene, self.cell);
        let (width, height) = self.corner(Pos::new(scene.rows, scene.cols));
        svg.element(format_args!(r#"rect class="floor" width="{width}" height="{height}""#));
        svg.path("tint", &self.area(|tile| tile.1 == Shade::Tinted));
        if cell >= FINE {
            let across = (1..scene.rows).map(|row| format!("M0 {}h{width}", row as f64 * cell));
            let down = (1..scene.cols).map(|col| format!("M{} 0v{height}", col as f64 * cell));
            svg.path("lines", &across.chain(down).collect::<String>());
        }
        let half = (cell / 16.0).ceil();
        let thin_wall = |(pos, side): (Pos, Direction)| {
            let (x, y) = towards(self.centre(pos), side, cell / 2.0);
            let (long, thick) = (cell + 2.0 * half, 2.0 * half);
            let (width, height) = match side {
                Direction::East | Direction::West => (thick, long),
                Direction::North | Direction::South => (long, thick),
            };
            format!("M{} {}h{width}v{height}h-{width}z", x - width / 2.0, y - height / 2.0)
        };
        let thin_walls: String = scene.thin_and_outer_walls().into_iter().map(thin_wall).collect();
        svg.path("wall", &(self.area(|tile| tile.0 == Glyph::Wall) + &thin_walls));

        let (mut crosses, mut arrows) = (Vec::new(), Vec::new());
        let reach = (cell / 5.0).round();
        for (pos, _) in scene.positions().zip(&self.steps).filter(|(_, step)| step.is_none()) {
            let (x, y) = self.centre(pos);
            match (scene.tile)(pos) {
                (Glyph::Floor, Shade::Struck) => {
                    let (left, top, side) = (x - reach, y - reach, 2.0 * reach);
                    crosses.push(format!("M{left} {top}l{side} {side}m0-{side}l-{side} {side}"));
                }
                (Glyph::Arrow(direction), _) if cell >= FINE => {
                    arrows.push(arrow((x, y), direction, reach));
                }
                _ => {}
            }
        }
        svg.path("struck", &crosses.concat());
        svg.path("arrow", &arrows.concat());
    }

    /// The outline of the cells that `covered` accepts, one rectangle for each run in a row.
    fn area(&self, covered: impl Fn((Glyph, Shade)) -> bool) -> String {
        let (scene, cell) = (self.scene, self.cell);
        let cells: Vec<_> = scene.positions().filter(|&pos| covered((scene.tile)(pos))).collect();
        let rectangle = |run: &[Pos]| {
            let ((x, y), width) = (self.corner(run[0]), run.len() as f64 * cell);
            format!("M{x} {y}h{width}v{cell}h-{width}z")
        };
        let runs = cells.chunk_by(|a, &b| a.step(Direction::East) == Some(b));
        runs.map(rectangle).collect::<Vec<_>>().concat()
    }

    /// Row and column numbers, so that a caption's "row 2, column 3" can be found.
    fn rulers(&self, svg: &mut Markup) {
        let zoom = self.zoom();
        let has_room = |&every: &usize| every as f64 * self.cell >= 28.0 * zoom;
        let spacing = [1, 5, 10, 50].into_iter().find(has_room);
        let marked =
            |index: &usize| *index == 0 || (index + 1).is_multiple_of(spacing.unwrap_or(50));
        svg.open(format_args!(r#"g class="ruler" font-size="{}""#, 12.0 * zoom));
        for col in (0..self.scene.cols).filter(marked) {
            let x = self.centre(Pos::new(0, col)).0;
            svg.text(format_args!(r#"x="{x}" y="{}""#, -26.0 * zoom), &(col + 1).to_string());
        }
        for row in (0..self.scene.rows).filter(marked) {
            let y = self.centre(Pos::new(row, 0)).1 + 4.0 * zoom;
            svg.text(format_args!(r#"x="{}" y="{y}""#, -34.0 * zoom), &(row + 1).to_string());
        }
        svg.close("g");
    }

    fn trails(&self, svg: &mut Markup, stroke: Stroke) {
        let (cell, class) = (self.cell, class(stroke));
        let steps: Vec<_> = self.scene.steps().filter(|step| step.stroke == stroke).collect();
        let (mut line, mut heads, mut pen) = (Vec::new(), Vec::new(), None);
        let size = (cell / 8.0).round().max(4.0);
        for run in
            steps.chunk_by(|a, b| a.direction == b.direction && self.after(a) == Some(b.from))
        {
            let (first, last) = (run[0], run[run.len() - 1]);
            if pen != Some(first.from) {
                let (x, y) = self.centre(first.from);
                line.push(format!("M{x} {y}"));
            }
            pen = self.after(&last);
            let reach = if pen.is_some() { cell } else { cell / 2.0 + 12.0 };
            let (x, y) = towards(self.centre(last.from), last.direction, reach);
            line.push(format!("L{x} {y}"));
            if pen.is_none() {
                heads.push(head((x, y), last.direction, size.max(7.0)));
            }
        }
        let every = if cell >= ROOMY { 1 } else { 3 };
        for step in steps.iter().step_by(every).filter(|_| cell >= 1.5 * FINE) {
            if let Some(next) = self.after(step) {
                // In a loop of two cells the heads would hide each other, so each moves on a little.
                let returns =
                    self.step_from(next).and_then(|back| self.after(&back)) == Some(step.from);
                let reach = cell / 2.0 + if returns { size } else { 0.0 };
                let place = towards(self.centre(step.from), step.direction, reach);
                heads.push(head(place, step.direction, size));
            }
        }
        if !line.is_empty() {
            let (width, line) = ((cell / 12.0).round().max(2.0), line.concat());
            svg.element(format_args!(r#"path class="{class}" stroke-width="{width}" d="{line}""#));
        }
        svg.path(&format!("{class}-fill"), &heads.concat());
    }

    fn numbers(&self, svg: &mut Markup) {
        /// About this many numbers are shown where there is no room for all.
        const SPARSE: usize = 24;
        let numbered = self.scene.steps().filter(|step| step.number.is_some()).count();
        let sparse =
            (numbered / SPARSE).max((60.0 * self.zoom() / self.cell) as usize).next_multiple_of(5);
        let every = if self.cell >= ROOMY { 1 } else { sparse.max(1) };
        let radius = (self.cell * 0.25).max(9.0 * self.badge_zoom()).round();

        let label = |svg: &mut Markup, pos, stroke, number: usize| {
            if matches!((self.scene.tile)(pos).0, Glyph::Floor | Glyph::Arrow(_)) {
                let (look, corner) =
                    (format!("{}-fill", class(stroke)), badge_corner(stroke, radius));
                self.badge(svg, pos, &number.to_string(), &look, (radius, corner));
            }
        };

        for &Trail { ref route, stroke, first_number } in &self.scene.trails {
            let Some(number) = first_number else { continue };
            // A numbered trail of no moves marks where the walker stands.
            let stands = route.moves().is_empty() && self.is_inside(route.start());
            if stands || stroke == Stroke::Loop {
                let ((x, y), ring) = (self.centre(route.start()), radius + 10.0);
                svg.element(format_args!(
                    r#"circle class="{}" stroke-width="2" cx="{x}" cy="{y}" r="{ring}""#,
                    class(stroke)
                ));
            }
            if stands {
                label(svg, route.start(), stroke, number);
            }
        }
        for step in self.scene.steps() {
            if let Some(number) = step.number.filter(|number| number % every == 0) {
                label(svg, step.from, step.stroke, number);
            }
        }
    }

    fn letters(&self, svg: &mut Markup) {
        let radius = (self.cell * 0.32).max(11.0 * self.badge_zoom()).round();
        for pos in self.scene.positions() {
            let (letter, look, corner) = match (self.scene.tile)(pos).0 {
                Glyph::Start(letter) => (letter, "start", radius),
                Glyph::Goal(letter) => (letter, "goal", 4.0),
                _ => continue,
            };
            self.badge(svg, pos, &letter.to_string(), look, (radius, corner));
        }
    }

    fn badge(&self, svg: &mut Markup, pos: Pos, words: &str, look: &str, (radius, corner): Point) {
        let (x, y) = self.centre(pos);
        let size = (radius * if words.len() > 2 { 1.05 } else { 1.15 }).round().max(11.0);
        let half = radius.max((words.len() as f64 * size * 0.35).round() + 1.0);
        let (left, top, width, height) = (x - half, y - radius, 2.0 * half, 2.0 * radius);
        svg.element(format_args!(
            r#"rect class="{look}" x="{left}" y="{top}" width="{width}" height="{height}" rx="{corner}""#
        ));
        let baseline = y + (size * 0.36).round();
        svg.text(format_args!(r#"x="{x}" y="{baseline}" font-size="{size}""#), words);
    }

    /// The cell that `step` enters, unless it leaves the grid.
    fn after(&self, step: &Step) -> Option<Pos> {
        step.from.step(step.direction).filter(|&pos| self.is_inside(pos))
    }

    fn is_inside(&self, pos: Pos) -> bool {
        pos.row < self.scene.rows && pos.col < self.scene.cols
    }

    fn step_from(&self, pos: Pos) -> Option<Step> {
        *self.steps.get(pos.row * self.scene.cols + pos.col)?
    }

    fn corner(&self, pos: Pos) -> Point {
        (pos.col as f64 * self.cell, pos.row as f64 * self.cell)
    }

    fn centre(&self, pos: Pos) -> Point {
        let (x, y) = self.corner(pos);
        (x + self.cell / 2.0, y + self.cell / 2.0)
    }
}

fn towards((x, y): Point, direction: Direction, distance: f64) -> Point {
    let (down, right) = direction.offset();
    (x + right as f64 * distance, y + down as f64 * distance)
}

/// Two barbs of `size` that meet at `tip`.
fn barbs(tip: Point, direction: Direction, length: f64, size: f64) -> String {
    let base = towards(tip, direction, -length);
    let sideways = Direction::ALL[(direction as usize + 1) % 4];
    let (left, right) = (towards(base, sideways, -size), towards(base, sideways, size));
    format!("M{} {}L{} {}L{} {}", left.0, left.1, tip.0, tip.1, right.0, right.1)
}

/// A solid arrowhead around `place`.
fn head(place: Point, direction: Direction, size: f64) -> String {
    barbs(towards(place, direction, size), direction, 2.0 * size, size) + "z"
}

/// A thin arrow that reaches `reach` to each side of `place`.
fn arrow(place: Point, direction: Direction, reach: f64) -> String {
    let (tail, tip) = (towards(place, direction, -reach), towards(place, direction, reach));
    let size = (reach * 0.6).round();
    format!("M{} {}L{} {}{}", tail.0, tail.1, tip.0, tip.1, barbs(tip, direction, size, size))
}

/// The style sheet's name for `stroke`.
pub(super) fn class(stroke: Stroke) -> &'static str {
    match stroke {
        Stroke::Path => "path",
        Stroke::Loop => "loop",
    }
}

/// A path's step numbers are round and a loop's are square.
pub(super) fn badge_corner(stroke: Stroke, radius: f64) -> f64 {
    match stroke {
        Stroke::Path => radius,
        Stroke::Loop => 2.0,
    }
}
