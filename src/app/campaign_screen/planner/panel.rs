//! The brief, and what the staff makes of it, in place of the order panel.

use egui::{Panel, RichText, ScrollArea, Ui};

use crate::app::campaign_screen::dialogs::spell_out;
use crate::app::campaign_screen::intent::Intent;
use crate::app::campaign_screen::panel::OrderPanel;
use crate::app::keys::Shortcut;
use crate::app::order_book::planner::{PlannerForm, StaffProposal};
use crate::app::theme::{self, icon, widgets};
use crate::game::View;
use crate::map::TownId;
use crate::model::{Command, Day};
use crate::text::{count, list, thousands};

/// How far ahead the list of dates runs.
const DATES: u32 = 60;

pub fn planner_panel(panel: &mut OrderPanel, ui: &mut Ui) {
    ui.horizontal(|ui| {
        widgets::title(ui, "Staff planner", 27.0);
        let close =
            widgets::from_the_right(ui, |ui| widgets::icon_button(ui, icon::X, "Close the planner (Esc)", true));
        panel.on_click(close, Intent::OpenOrClosePlanner);
    });
    // The order of battle has been drawn already, and does not yet show what this click changes.
    if ui.input(|input| input.pointer.any_released()) {
        ui.ctx().request_repaint();
    }
    widgets::fixed(Panel::bottom("issue"), egui::Frame::new()).show(ui, |ui| issue_button(panel, ui));
    ScrollArea::vertical().id_salt("planner").auto_shrink(false).show(ui, |ui| {
        who(panel, ui);
        let Some(planner) = &panel.scene.planner else { return };
        let (mut form, last) =
            (planner.form.clone(), planner.proposal.as_ref().and_then(|proposal| proposal.plan.last_arrival()));
        where_and_when(ui, panel.view, &mut form, last);
        if form != planner.form {
            panel.ask(Intent::ChangePlan(form));
        }
        findings(panel, ui);
    });
}

fn who(panel: &mut OrderPanel, ui: &mut Ui) {
    widgets::captioned(ui, 0.0, "Who", |ui| {
        panel.on_click(ui.link(RichText::new("None").size(12.0)), Intent::Select(Vec::new()));
        if ui.link(RichText::new("All").size(12.0)).on_hover_text("Every command in the field").clicked() {
            let in_the_field = |command: &&Command| !command.is_afloat() && !command.position.in_garrison;
            panel.ask(Intent::Select(panel.view.commands.iter().filter(in_the_field).map(Command::id).collect()));
        }
    });
    if panel.selection.ids.is_empty() {
        ui.label(RichText::new("Tick commands in the order of battle, or click their counters.").color(theme::GOLD));
    } else {
        let men: u64 = panel.selection.commands(panel.book).map(|command| u64::from(command.troops.men())).sum();
        ui.label(format!("{} · {} men", count(panel.selection.ids.len(), "command"), thousands(men)));
    }
}

fn findings(panel: &mut OrderPanel, ui: &mut Ui) {
    let Some(planner) = panel.scene.planning() else { return };
    if planner.is_at_work() {
        widgets::section(ui, "The staff is at work…");
        return;
    }
    let Some(StaffProposal { brief, plan, .. }) = &planner.proposal else { return };
    let (view, small) = (panel.view, |text: &str| RichText::new(text).size(12.5));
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
    let warnings = panel.book.forecast.warnings.iter();
    for warning in warnings.filter(|warning| warning.commands.iter().any(|id| panel.selection.ids.contains(id))) {
        widgets::card(ui, |ui| spell_out(ui, warning));
    }
    sought.into_iter().for_each(|cell| panel.ask(Intent::PointAt(cell)));
}

fn issue_button(panel: &mut OrderPanel, ui: &mut Ui) {
    ui.add_space(6.0);
    if let Some(planner) = &panel.scene.planner {
        let segments = [
            widgets::segment(false, "Routes", "The table below the map gives each command's route and orders"),
            widgets::segment(true, "Day by day", "It gives each command's place on each day"),
        ];
        let chosen = widgets::segmented_row(ui, "March table", "", Some(planner.form.day_by_day), segments);
        if let Some(day_by_day) = chosen {
            panel.ask(Intent::ChangePlan(PlannerForm { day_by_day, ..planner.form.clone() }));
        }
    }
    let button = widgets::primary("Issue the orders");
    let size = egui::vec2(ui.available_width(), 34.0);
    let is_ready = panel.scene.planning().is_some_and(|planner| planner.has_a_plan_to_issue(panel.book));
    let response = ui.add_enabled_ui(is_ready, |ui| ui.add_sized(size, button)).inner;
    let idle = match panel.scene.proposal().is_some() {
        true => "The plan needs no new orders.",
        false => "Choose commands and a town first.",
    };
    let hint = Shortcut::EndTurn.hint(ui, "They join tonight's orders, where you can still change or undo them");
    panel.on_click(response.on_hover_text(hint).on_disabled_hover_text(idle), Intent::IssuePlan);
}

/// `last` is the last arrival of the plan so far.
fn where_and_when(ui: &mut Ui, view: &View, form: &mut PlannerForm, last: Option<Day>) {
    let (theatre, calendar) = (&view.theatre, view.theatre.calendar);
    let towns = || {
        let named = theatre.map.towns().filter(|(_, town)| !town.halt);
        let mut towns: Vec<(TownId, String)> = named.map(|(id, town)| (id, town.name.clone())).collect();
        towns.sort_by_cached_key(|town| crate::text::fold(&town.1));
        towns
    };
    widgets::section(ui, "Where and when");
    let goal = form.goal.map_or("choose a town", |town| theatre.town_name(town));
    form.goal = widgets::choice_row(ui, "Be at", "Or click a town on the map", goal, towns).or(form.goal);
    if form.goal.is_none() {
        ui.label(RichText::new("Click a town on the map, or pick one here.").color(theme::GOLD));
    }
    let avoided = list(form.avoid.iter().map(|&town| theatre.town_name(town)));
    let shown = if avoided.is_empty() { "nothing" } else { &avoided };
    let hint = "No route passes through these. Pick a town again to allow it.";
    match widgets::choice_row(ui, "Avoid", hint, shown, || widgets::or_none("nothing", towns())) {
        Some(None) => form.avoid.clear(),
        Some(Some(town)) if form.avoid.contains(&town) => form.avoid.retain(|&other| other != town),
        Some(Some(town)) => form.avoid.push(town),
        None => {}
    }
    ui.checkbox(&mut form.together, "Together").on_hover_text("All enter the town on the same day");
    ui.horizontal(|ui| {
        let mut dated = form.by.is_some();
        let tick = ui.checkbox(&mut dated, "By date").on_hover_text("The staff says whether the date can be met");
        if tick.changed() {
            form.by = dated.then(|| last.unwrap_or_default().max(view.today.next()));
        }
        if let Some(by) = form.by {
            ui.add_space((96.0 - tick.rect.width()).max(0.0));
            let days = (1..=DATES).map(|days| view.today.plus(days)).filter(|&day| day <= calendar.last_day());
            let dates = || days.map(|day| (day, calendar.short(day))).collect();
            form.by = widgets::choose(ui, "By", &calendar.short(by), dates).or(form.by);
        }
    });
    ui.checkbox(&mut form.forced, "Allow forced marches")
        .on_hover_text("Only where they gain a day, and not at all if the date can be met without");
}
