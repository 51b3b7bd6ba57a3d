//! The brief, and what the staff makes of it, in place of the order panel.

use egui::{Align, Layout, Panel, RichText, ScrollArea, Ui};

use super::{Planner, Proposal};
use crate::app::desk::Desk;
use crate::app::keys::Shortcut;
use crate::app::theme::{self, icon, widgets};
use crate::game::View;
use crate::map::TownId;
use crate::model::Command;
use crate::text::{count, list, thousands};

/// How far ahead the list of dates runs.
const DATES: u32 = 60;

impl Desk {
    pub(in crate::app::desk) fn planner_panel(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            widgets::title(ui, "Staff planner", 27.0);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if widgets::icon_button(ui, icon::X, "Close the planner (Esc)", true).clicked() {
                    self.close_planner();
                }
            });
        });
        // The order of battle has been drawn already, and does not yet show what this click changes.
        if ui.input(|input| input.pointer.any_released()) {
            ui.ctx().request_repaint();
        }
        let foot = Panel::bottom("issue").frame(egui::Frame::new()).resizable(false).show_separator_line(false);
        foot.show(ui, |ui| self.issue_button(ui));
        ScrollArea::vertical().id_salt("planner").auto_shrink(false).show(ui, |ui| {
            self.who(ui);
            let Some(planner) = &mut self.planner else { return };
            where_and_when(ui, &self.view, planner);
            self.consult_the_staff(ui);
            self.findings(ui);
        });
    }

    fn who(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.label(widgets::caption("Who"));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.link(RichText::new("None").size(12.0)).clicked() {
                    self.select(Vec::new());
                }
                if ui.link(RichText::new("All").size(12.0)).on_hover_text("Every command in the field").clicked() {
                    let in_the_field = |command: &&Command| !command.is_afloat() && !command.position.in_garrison;
                    self.select(self.view.commands.iter().filter(in_the_field).map(Command::id).collect());
                }
            });
        });
        if self.selection.is_empty() {
            ui.label(RichText::new("Tick commands in the order of battle, or click their blocks.").color(theme::GOLD));
        } else {
            let men: u64 = self.selected().map(|command| u64::from(command.troops.men())).sum();
            ui.label(format!("{} · {} men", count(self.selection.len(), "command"), thousands(men)));
        }
    }

    fn findings(&mut self, ui: &mut Ui) {
        if self.planning().is_some_and(|planner| planner.in_hand.is_some()) {
            widgets::section(ui, "The staff is at work…");
            return;
        }
        let Some(Proposal { brief, plan, .. }) = self.planning().and_then(|planner| planner.proposal.as_ref()) else {
            return;
        };
        let (view, small) = (&self.view, |text: &str| RichText::new(text).size(12.5));
        let (shortfalls, mut sought) = (plan.shortfalls(view, brief), None);
        widgets::section(ui, "The staff reports");
        widgets::card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 6.0;
            if let Some(verdict) = plan.verdict(view, brief) {
                let colour = if shortfalls.is_empty() { theme::GREEN } else { theme::TEXT };
                ui.label(widgets::strong(verdict).color(colour));
            }
            shortfalls.iter().for_each(|text| widgets::complaint(ui, text));
            if let Some((text, bottleneck)) = plan.hindrance(view).zip(plan.bottleneck.as_ref()) {
                ui.label(small(&text));
                if ui.link(small("Show it on the map")).clicked() {
                    let cells = bottleneck.legs.first().map(|&leg| &view.theatre.map[leg].cells);
                    sought = cells.map(|cells| cells[cells.len() / 2]);
                }
            } else if plan.days_late > 0 {
                let advice = if brief.forced { "" } else { " Forced marches may help." };
                ui.label(small(&format!("No one road is the cause.{advice}")));
            }
            if plan.forces() && view.theatre.rules.fatigue {
                ui.label(widgets::muted("A division that tires on a forced march will be later than this."));
            }
        });
        let concerned = self.selection.clone();
        let warnings = self.forecast.warnings.iter();
        for warning in warnings.filter(|warning| warning.commands.iter().any(|id| concerned.contains(id))) {
            widgets::card(ui, |ui| {
                ui.label(RichText::new(warning.concern.title()).font(theme::bold(13.0)).color(theme::AMBER));
                ui.label(small(&warning.text));
            });
        }
        sought.into_iter().for_each(|cell| self.point_at(cell));
    }

    fn issue_button(&mut self, ui: &mut Ui) {
        ui.add_space(6.0);
        if let Some(planner) = &mut self.planner {
            let segments = [
                widgets::segment(false, "Routes", "The table below the map gives each command's route and orders"),
                widgets::segment(true, "Day by day", "It gives each command's place on each day"),
            ];
            let chosen = widgets::row(ui, "March table", "", |ui| {
                widgets::segmented(ui, ui.available_width(), Some(planner.day_by_day), segments)
            });
            planner.day_by_day = chosen.unwrap_or(planner.day_by_day);
        }
        let button = widgets::primary("Issue the orders");
        let size = egui::vec2(ui.available_width(), 34.0);
        let response = ui.add_enabled_ui(self.has_a_plan_to_issue(), |ui| ui.add_sized(size, button)).inner;
        let idle = match self.planning().is_some_and(|planner| planner.proposal.is_some()) {
            true => "The plan needs no new orders.",
            false => "Choose commands and a town first.",
        };
        let hint = Shortcut::EndTurn.hint(ui, "They join tonight's orders, where you can still change or undo them");
        if response.on_hover_text(hint).on_disabled_hover_text(idle).clicked() {
            self.issue_the_plan();
        }
    }
}

fn where_and_when(ui: &mut Ui, view: &View, planner: &mut Planner) {
    let (theatre, calendar) = (&view.theatre, view.theatre.calendar);
    let towns = || {
        let named = theatre.map.towns().filter(|(_, town)| !town.halt);
        let mut towns: Vec<(TownId, String)> = named.map(|(id, town)| (id, town.name.clone())).collect();
        towns.sort_by_cached_key(|town| crate::text::fold(&town.1));
        towns
    };
    widgets::section(ui, "Where and when");
    let goal = planner.goal.map_or("choose a town", |town| theatre.town_name(town));
    let chosen =
        widgets::row(ui, "Be at", "Or click a town on the map", |ui| widgets::choose(ui, "Be at", goal, towns));
    planner.goal = chosen.or(planner.goal);
    if planner.goal.is_none() {
        ui.label(RichText::new("Click a town on the map, or pick one here.").color(theme::GOLD));
    }
    let avoided = list(planner.avoid.iter().map(|&town| theatre.town_name(town)));
    let chosen = widgets::row(ui, "Avoid", "No route passes through these. Pick a town again to allow it.", |ui| {
        let choices =
            || [(None, "nothing".into())].into_iter().chain(towns().into_iter().map(|(id, name)| (Some(id), name)));
        widgets::choose(ui, "Avoid", if avoided.is_empty() { "nothing" } else { &avoided }, || choices().collect())
    });
    match chosen {
        Some(None) => planner.avoid.clear(),
        Some(Some(town)) if planner.avoid.contains(&town) => planner.avoid.retain(|&other| other != town),
        Some(Some(town)) => planner.avoid.push(town),
        None => {}
    }
    ui.checkbox(&mut planner.together, "Together").on_hover_text("All enter the town on the same day");
    ui.horizontal(|ui| {
        let mut dated = planner.by.is_some();
        let tick = ui.checkbox(&mut dated, "By date").on_hover_text("The staff says whether the date can be met");
        if tick.changed() {
            let last = planner.proposal.as_ref().and_then(|proposal| proposal.plan.last_arrival());
            planner.by = dated.then(|| last.unwrap_or_default().max(view.today.next()));
        }
        if let Some(by) = planner.by {
            ui.add_space((96.0 - tick.rect.width()).max(0.0));
            let days = (1..=DATES).map(|days| view.today.plus(days)).filter(|&day| day <= calendar.last_day());
            let dates = || days.map(|day| (day, calendar.short(day))).collect();
            planner.by = widgets::choose(ui, "By", &calendar.short(by), dates).or(planner.by);
        }
    });
    ui.checkbox(&mut planner.forced, "Allow forced marches")
        .on_hover_text("Only where they gain a day, and not at all if the date can be met without");
}
