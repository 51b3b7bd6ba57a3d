//! The ground in section, from the selected piece toward the pointer.

use egui::{Color32, Mesh, Pos2, Rect, Sense, Shape, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::distance;
use crate::app::battle_screen::scene::FieldScene;
use crate::app::manual::{Explain, Topic};
use crate::app::theme::{self, livery, widgets};
use crate::battle::geometry::{HEX, Point};
use crate::battle::ground::{EYE, LEVEL};
use crate::battle::{Battle, FieldGoing, Piece};
use crate::map::Cell;

const HEIGHT: f32 = 62.0;
/// Millimetres that it shows straight ahead, while the pointer is on the piece itself.
const AHEAD: i32 = 600;
const EARTH: Color32 = Color32::from_rgb(0x7f, 0x8b, 0x5c);
const DEAD_EARTH: Color32 = Color32::from_rgb(0x4a, 0x52, 0x47);
const TREES: Color32 = Color32::from_rgb(0x4f, 0x82, 0x45);

pub fn profile(ui: &mut Ui, scene: &FieldScene, battle: &Battle, piece: &Piece) {
    let pointer = scene.pointer;
    let (ground, from) = (&battle.ground, piece.at());
    let pointer = pointer.filter(|pointer| pointer.cell() != from.cell());
    let to = pointer.unwrap_or(from.ahead(piece.pose.facing, AHEAD));
    let way = [from].into_iter().chain(from.steps_to(to, HEX)).take_while(|&point| ground.contains(point));
    let cells: Vec<Cell> = way.filter_map(Point::cell).collect();
    let [_, .., last] = cells[..] else { return };
    let hint = "From this piece toward the pointer. It cannot see the dark ground.";
    widgets::section(ui, "The ground before it").explain(ui, hint, Topic::Sight);
    let (card, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "Profile of the ground"));
    let (painter, plot) = (ui.painter_at(card), card.shrink2(vec2(10.0, 5.0)));
    painter.rect_filled(card, 6, theme::CARD);

    let heights: Vec<[i32; 2]> = cells.iter().map(|&cell| ground.heights_in(cell)).collect();
    let lowest = heights.iter().map(|height| height[0]).min().unwrap_or(0) - LEVEL / 2;
    let highest = heights.iter().map(|height| height[1] + EYE).max().unwrap_or(0).max(lowest + 3 * LEVEL);
    let at = |nth: usize, height: i32| {
        plot.lerp_inside(vec2(
            nth as f32 / (cells.len() - 1) as f32,
            (highest - height) as f32 / (highest - lowest) as f32,
        ))
    };
    let mut earth = Mesh::default();
    for (nth, (&cell, &[height, top])) in cells.iter().zip(&heights).enumerate() {
        let (surface, going) = (at(nth, height), ground.in_hex(cell));
        let half = (plot.width() / cells.len() as f32 * 0.42).min(9.0);
        let colour = match going {
            FieldGoing::Wood | FieldGoing::Orchard => TREES,
            _ if going.stands_tall() => theme::ROOF,
            _ => theme::WATER,
        };
        if top > height || !going.is_passable() || going == FieldGoing::Stream {
            painter.rect_filled(
                Rect::from_min_max(at(nth, top) - vec2(half, 2.0), surface + vec2(half, 6.0)),
                3,
                colour,
            );
        }
        let shade = if ground.is_in_sight(from, Point::of(cell)) { EARTH } else { DEAD_EARTH };
        [surface, pos2(surface.x, plot.bottom())].into_iter().for_each(|corner| earth.colored_vertex(corner, shade));
        if let Some(first) = (2 * nth as u32).checked_sub(2) {
            earth.add_triangle(first, first + 1, first + 2);
            earth.add_triangle(first + 1, first + 2, first + 3);
        }
    }
    painter.add(earth);
    let eyes: [Pos2; 2] = [0, cells.len() - 1].map(|nth| at(nth, heights[nth][0] + EYE));
    let is_in_sight = ground.is_in_sight(from, Point::of(last));
    painter.extend(Shape::dashed_line(
        &eyes,
        Stroke::new(1.2, if is_in_sight { theme::GOLD } else { theme::MUTED }),
        4.0,
        3.0,
    ));
    for other in battle.on_the_field() {
        if let Some(nth) = cells.iter().position(|&cell| Some(cell) == other.at().cell()) {
            painter.circle_filled(
                at(nth, heights[nth][0] + EYE),
                3.5,
                livery(&scene.theatre, battle.hosts[other.army].side).light,
            );
        }
    }
    let slope = match ground.level_in(last).cmp(&ground.level(from)) {
        std::cmp::Ordering::Less => "lower",
        std::cmp::Ordering::Equal => "level",
        std::cmp::Ordering::Greater => "higher",
    };
    let (going, far) = (ground.in_hex(last).name(), distance(battle, from.distance(Point::of(last)) / 10 * 10 + 10));
    let sight = if is_in_sight { "in sight" } else { "out of sight" };
    let way = if pointer.is_some() { "off" } else { "ahead" };
    ui.label(widgets::muted(format!("{going}, {slope}, {far} {way}, {sight}")));
}
