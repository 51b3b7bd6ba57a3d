//! The map while the staff planner is open: its goal and its bottleneck, and what a click then means.

use egui::{Pos2, Response, Stroke, Ui};

use super::Target;
use super::pointer::FORGIVENESS;
use crate::app::chart::Canvas;
use crate::app::desk::Desk;
use crate::app::theme::{self, icon};
use crate::map::{LegId, TownId};

impl Desk {
    fn bottleneck(&self) -> &[LegId] {
        let plan = self.planning().and_then(|planner| planner.proposal.as_ref()).map(|proposal| &proposal.plan);
        plan.and_then(|plan| plan.bottleneck.as_ref()).map_or(&[], |bottleneck| &bottleneck.legs)
    }

    /// Under the routes and the towns.
    pub(super) fn draw_the_brief(&self, canvas: &Canvas) {
        let Some(planner) = self.planning() else { return };
        for leg in self.bottleneck() {
            let road = canvas.trace(&canvas.atlas.roads[leg.index()].course);
            canvas.painter.line(road, Stroke::new(11.0, theme::FIGHTING.gamma_multiply(0.75)));
        }
        let ring = |town: TownId, colour: egui::Color32| {
            let at = canvas.at(canvas.map()[town].cell);
            canvas.painter.circle(at, canvas.town_radius() + 10.0, colour.gamma_multiply(0.35), (3.0, colour));
        };
        planner.avoid.iter().for_each(|&town| ring(town, theme::FIGHTING));
        planner.goal.into_iter().for_each(|town| ring(town, theme::SELECTED));
    }

    pub(super) fn tag_the_bottleneck(&self, canvas: &Canvas) {
        for leg in self.bottleneck() {
            let at = canvas.lens.to_screen(canvas.atlas.roads[leg.index()].course.at(0.5).0);
            canvas.medallion(at, 11.0, icon::HOURGLASS_MEDIUM, theme::FIGHTING);
        }
    }

    /// A click on a block ticks it, and any other click near a town makes that the goal.
    pub(super) fn point_for_the_staff(
        &mut self,
        ui: &Ui,
        canvas: &Canvas,
        response: &Response,
        target: Option<&Target>,
        pointer: Pos2,
    ) {
        let is_a_block = matches!(target, Some(Target::Commands(_)));
        let meant = self.hex_meant(canvas, target, pointer).and_then(|cell| canvas.map().town_at(cell));
        let town = meant.or_else(|| canvas.town_near(pointer, canvas.town_radius() + FORGIVENESS));
        if let Some(town) = town.filter(|_| !is_a_block) {
            canvas.mark_destination(canvas.map()[town].cell, (2.5, theme::STAR).into());
        }
        if let Some(Target::Commands(ids)) = target.filter(|_| response.clicked()) {
            self.click_on(ids.clone(), ui.input(|input| input.modifiers));
        } else if let Some(planner) =
            self.planner.as_mut().filter(|_| response.clicked() || response.secondary_clicked())
        {
            planner.goal = town.or(planner.goal);
        }
    }
}
