use super::*;
use crate::{Direction, Pos, Route};

#[test]
fn words_stay_text_in_a_picture() {
    let mut scene = Scene::new("<script>&\u{1}", (1, 1), |_| (Glyph::Start('<'), Shade::Plain));
    scene.say("</svg>");
    let svg = scene.to_svg().unwrap();
    assert!(svg.contains("&lt;script&gt;&amp;\u{fffd}") && svg.contains("&lt;/svg&gt;"));
    assert!(!svg.contains("><<") && !svg.contains("<script"));
}

#[test]
fn a_route_that_strays_is_cut_at_the_edge() {
    let mut scene = Scene::new("", (1, 2), |_| (Glyph::Floor, Shade::Plain));
    scene.trail(Route::new(Pos::new(0, 0), vec![Direction::East; 9]), Stroke::Path, Some(1));
    assert!(scene.to_text(TextStyle::new(80, false)).contains("1 → 2 →\n"));
    assert!(scene.to_svg().is_ok());
}

#[test]
fn a_huge_grid_is_not_drawn() {
    let scene = Scene::new("", (usize::MAX, usize::MAX), |_| unreachable!());
    assert!(scene.to_text(TextStyle::new(80, false)).contains("too large"));
    assert!(scene.to_svg().is_err());
}

#[test]
fn only_the_blank_picture_states_the_rules() {
    let scene =
        Scene::new("", (1, 1), |_| (Glyph::Floor, Shade::Plain)).with_rules("No cell twice.");
    assert!(!scene.to_svg().unwrap().contains("No cell twice."));
    assert!(scene.blank().to_svg().unwrap().contains("No cell twice."));
}

#[test]
fn a_grid_with_thin_walls_is_walled_all_round() {
    let mut scene = Scene::new("", (1, 2), |_| (Glyph::Floor, Shade::Plain));
    scene.thin_wall(Pos::new(0, 0), Direction::East);
    assert_eq!(scene.to_text(TextStyle::new(80, false)), " --- ---\n| . | . |\n --- ---\n");
    let svg = scene.to_svg().unwrap();
    let walls = svg.lines().find(|line| line.contains(r#"class="wall""#)).unwrap();
    assert_eq!(walls.matches('M').count(), 1 + 6);
}
