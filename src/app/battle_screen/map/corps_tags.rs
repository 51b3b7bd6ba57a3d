//! A tag for each of the player's corps, by which all its divisions are given one task.

use egui::{Rect, StrokeKind, vec2};

use crate::app::battle_screen::scene::FieldScene;
use crate::app::field_picture::drawing::{colour_of, direction, millimetre, spot};
use crate::app::map_view::Canvas;
use crate::app::theme;
use crate::battle::geometry::Point;
use crate::battle::{Battle, aides};

/// From the middle of the corps: degrees from the army's front, and millimetres.
const PLACES: [(i32, f32); 11] = [
    (180, 110.0),
    (180, 170.0),
    (150, 150.0),
    (-150, 150.0),
    (180, 50.0),
    (180, 230.0),
    (120, 170.0),
    (-120, 170.0),
    (180, 300.0),
    (150, 280.0),
    (-150, 280.0),
];

pub struct CorpsTag {
    pub place: Rect,
    pub divisions: Vec<usize>,
}

/// Divisions that are directly under the commander are no corps.
pub fn draw_corps_tags(canvas: &Canvas, scene: &FieldScene, battle: &Battle) -> Vec<CorpsTag> {
    let (army, painter) = (battle.active, &canvas.painter);
    let (colour, forward) = (colour_of(canvas, battle, army), battle.hosts[army].forward);
    let commander = aides::commander(battle, army).map(|general| battle.generals[general].command);
    let draw = |(chief, divisions): (Option<_>, Vec<usize>)| {
        let chief = chief.filter(|&chief| Some(chief) != commander && divisions.len() > 1)?;
        let middle = spot(canvas, Point::mean(divisions.iter().filter_map(|&nth| battle.division(army, nth).place()))?);
        let galley = painter.layout(scene.theatre.command_name(chief).into(), theme::bold(11.5), colour, 150.0);
        let places = PLACES.map(|(turn, length)| {
            let at = middle + direction(forward.turned(turn)) * length * millimetre(canvas);
            Rect::from_center_size(at, galley.size() + vec2(16.0, 6.0))
        });
        let place = canvas.claim(places, |place| if canvas.is_free(place) { 0.0 } else { place.area() }).1;
        let fill = if scene.selection.divisions == divisions { theme::SELECTED } else { theme::LABEL };
        painter.rect(place, 9, fill, (1.5, colour), StrokeKind::Inside);
        painter.galley(place.min + vec2(8.0, 3.0), galley, colour);
        Some(CorpsTag { place, divisions })
    };
    scene.corps(battle).into_iter().filter(|_| scene.is_open(battle)).filter_map(draw).collect()
}
