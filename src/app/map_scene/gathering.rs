//! The map while the staff planner is open: its goal and its bottleneck.

use egui::Stroke;

use super::MapScene;
use crate::app::map_view::Canvas;
use crate::app::theme::{self, icon};
use crate::map::{LegId, TownId};

fn bottleneck(scene: &MapScene) -> &[LegId] {
    let bottleneck = scene.proposal().and_then(|proposal| proposal.plan.bottleneck.as_ref());
    bottleneck.map_or(&[], |bottleneck| &bottleneck.legs)
}

/// Under the routes and the towns.
pub fn draw_the_brief(scene: &MapScene, canvas: &Canvas) {
    let Some(planner) = scene.planning() else { return };
    for leg in bottleneck(scene) {
        let road = canvas.trace(&canvas.art.roads[leg.index()].course);
        canvas.painter.line(road, Stroke::new(11.0, theme::FIGHTING.gamma_multiply(0.75)));
    }
    let ring = |town: TownId, colour: egui::Color32| {
        let at = canvas.at(canvas.map()[town].cell);
        canvas.painter.circle(at, canvas.town_radius() + 10.0, colour.gamma_multiply(0.35), (3.0, colour));
    };
    planner.form.avoid.iter().for_each(|&town| ring(town, theme::FIGHTING));
    planner.form.goal.into_iter().for_each(|town| ring(town, theme::SELECTED));
}

pub fn tag_the_bottleneck(scene: &MapScene, canvas: &Canvas) {
    for leg in bottleneck(scene) {
        let at = canvas.lens.to_screen(canvas.art.roads[leg.index()].course.at(0.5).0);
        canvas.medallion(at, 11.0, icon::HOURGLASS_MEDIUM, theme::FIGHTING);
    }
}
