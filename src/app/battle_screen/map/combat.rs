//! What has happened: smoke, shot, blows, losses, and the tracks of those who gave way.

use egui::epaint::RectShape;
use egui::{Align2, Color32, Rect, Stroke, Vec2, vec2};

use crate::app::battle_screen::scene::FieldScene;
use crate::app::field_picture::drawing::{colour_of, dashed_arrow, direction, millimetre, spot};
use crate::app::map_view::{Canvas, scatter};
use crate::app::theme::{self, icon};
use crate::battle::{Battle, Deed, Piece};

fn smoke(canvas: &Canvas, battle: &Battle, piece: &Piece, density: f32) {
    if !battle.has_gunpowder() {
        return;
    }
    let (base, ahead) = (battle.base_of(piece), direction(piece.pose.facing));
    let puffs = (base.front / 22).clamp(2, 5) as u32;
    for nth in 0..puffs {
        let chance = scatter((piece.id.index() as u32) << 3 | nth);
        let aside = ((nth as f32 + 0.5) / puffs as f32 - 0.5) * base.front as f32 * 0.85;
        let offset = ahead * (base.depth as f32 / 2.0 + 17.0 + 7.0 * chance) + ahead.rot90() * aside;
        let size = (17.0 + 9.0 * chance) * millimetre(canvas) * (0.5 + 0.5 * density);
        let puff = Rect::from_center_size(spot(canvas, piece.at()) + offset * millimetre(canvas), Vec2::splat(size));
        for (drop, colour) in [(2.0, Color32::GRAY.gamma_multiply(0.35)), (0.0, Color32::WHITE.gamma_multiply(0.92))] {
            let shape = RectShape::filled(puff.translate(vec2(0.0, drop)), size / 2.0, colour.gamma_multiply(density));
            canvas.painter.add(shape.with_blur_width(size * 0.5));
        }
    }
}

pub fn draw_trails(canvas: &Canvas, scene: &FieldScene, battle: &Battle) {
    for trail in scene.trails.iter().filter(|_| scene.clips.is_empty()) {
        let colour = colour_of(canvas, battle, trail.army).gamma_multiply(0.45);
        dashed_arrow(canvas, &trail.ends.map(|end| spot(canvas, end)), colour);
    }
    battle.on_the_field().filter(|piece| piece.turn.fired).for_each(|piece| smoke(canvas, battle, piece, 1.0));
}

pub fn draw_combat(canvas: &Canvas, scene: &FieldScene, battle: &Battle) {
    let Some(clip) = scene.clips.front() else { return };
    let Some(time) = clip.fighting() else { return };
    let at = |id| spot(canvas, battle.piece(id).at());
    for deed in &clip.deeds {
        match *deed {
            Deed::Fires { piece, target, .. } => {
                smoke(canvas, battle, battle.piece(piece), (time * 3.0).min(1.0));
                let flown = |lag: f32| at(piece).lerp(at(target), (time * 2.6 - lag).clamp(0.0, 1.0));
                canvas.painter.line_segment([flown(0.3), flown(0.0)], Stroke::new(2.2, theme::JAM));
            }
            Deed::Charges { piece, target, .. } => {
                let radius = 11.0 + 2.5 * (time * 14.0).sin();
                canvas.medallion(at(piece).lerp(at(target), 0.5), radius.round(), icon::SWORD, theme::FIGHTING);
            }
            _ => {}
        }
    }
    for (piece, men) in clip.losses().filter(|_| time > 0.35) {
        let at = spot(canvas, piece.at()) - vec2(0.0, 8.0 + 22.0 * time);
        canvas.lettering(at, Align2::CENTER_CENTER, &format!("−{men}"), theme::bold(14.0), theme::FIGHTING);
    }
}
