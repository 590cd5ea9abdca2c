//! The picture that is saved. It is drawn from what the page shows, so it needs no solving.

use anyhow::{Context, Result};
use grid_core::draw::{Glyph, Key, Scene, Shade, Stroke};
use grid_core::{Direction, Pos, Route};
use serde::Deserialize;

use crate::cases::{Case, Problem};

/// A scene as the solvers send it, and as the page makes one of a step.
#[derive(Deserialize)]
pub struct Shown {
    headline: String,
    shades: String,
    trails: Vec<Trail>,
    legend: Vec<(String, String)>,
    paragraphs: Vec<String>,
    head: Option<Head>,
}

/// Where the dog or the robot stands, counted from 0.
#[derive(Deserialize)]
struct Head {
    row: usize,
    col: usize,
    number: usize,
}

#[derive(Deserialize)]
struct Trail {
    stroke: String,
    row: usize,
    col: usize,
    moves: String,
    first: Option<usize>,
}

pub fn svg(problem: Problem, case: &Case, shown: &Shown) -> Result<String> {
    let cols = case.rows.first().map_or(0, String::len);
    let tile = |Pos { row, col }| {
        let letter = case.rows[row].as_bytes().get(col).map_or('.', |&letter| char::from(letter));
        let glyph = match (problem, letter) {
            (Problem::RobotMotion, _) => {
                Direction::from_letter(letter).map_or(Glyph::Floor, Glyph::Arrow)
            }
            (_, 'S') => Glyph::Start(letter),
            (_, 'D') => Glyph::Goal(letter),
            (_, 'X') => Glyph::Wall,
            _ => Glyph::Floor,
        };
        match shown.shades.as_bytes().get(row * cols + col) {
            Some(b't') => (glyph, Shade::Tinted),
            Some(b'x') => (glyph, Shade::Struck),
            _ => (glyph, Shade::Plain),
        }
    };
    let mut scene = Scene::new(&shown.headline, (case.rows.len(), cols), tile);
    crate::cases::thin_walls(&case.thin, cols).for_each(|(pos, side)| scene.thin_wall(pos, side));
    if problem == Problem::RobotMotion {
        scene.entry(case.number.parse::<usize>()?.saturating_sub(1));
    }
    let stroke = |name: &str| if name == "loop" { Stroke::Loop } else { Stroke::Path };
    for Trail { stroke: name, row, col, moves, first } in &shown.trails {
        let moves =
            moves.chars().map(Direction::from_letter).collect::<Option<_>>().context("no route")?;
        let start = Pos::new(row.saturating_sub(1), col.saturating_sub(1));
        scene.trail(Route::new(start, moves), stroke(name), *first);
    }
    if let Some(Head { row, col, number }) = shown.head {
        scene.trail(Route::new(Pos::new(row, col), Vec::new()), Stroke::Path, Some(number));
    }
    for (name, meaning) in &shown.legend {
        let key = match name.as_str() {
            "tinted" => Key::Shade(Shade::Tinted),
            "struck" => Key::Shade(Shade::Struck),
            other => Key::Stroke(stroke(other)),
        };
        scene.key(key, meaning);
    }
    shown.paragraphs.iter().for_each(|paragraph| scene.say(paragraph));
    Ok(scene.to_svg()?)
}
