//! The Events tab: events, each read back as a sentence; variants; and the areas that events may name.

mod blanks;
mod menus;

use egui::Ui;

use super::map::tools::Tools;
use super::{EditForm, fields};
use crate::app::theme::{self, widgets};
use crate::map::Area;
use crate::scenario::edit::unused_name;
use crate::scenario::events::{Event, Subject, Variant, When};
use crate::scenario::format::Scenario;
use blanks::Names;

pub fn events(form: &mut EditForm, tools: &mut Tools, ui: &mut Ui) {
    let scenario = &form.work.scenario;
    if scenario.battle.is_some() && scenario.events.is_empty() && scenario.variants.is_empty() {
        ui.label(widgets::muted("A single battle has no events. Give a latecomer an hour under Forces."));
        return;
    }
    widgets::section(ui, "Events");
    ui.label(widgets::muted(
        "They are tried each evening, from the top down. No player, and no computer, knows of one before it fires.",
    ));
    let mut removed = None;
    for nth in 0..form.work.scenario.events.len() {
        let (scenario, is_open) = (&form.work.scenario, tools.event == Some(nth));
        if form.sought.item == nth {
            fields::seek(ui, &mut form.sought.field, "events");
        }
        let card = widgets::card_button(ui, &scenario.events[nth].name, is_open, |ui| {
            widgets::bold_note(ui, &scenario.events[nth].name, 13.5, theme::GOLD);
            ui.label(scenario.event_in_words(nth));
        });
        if card.clicked() {
            tools.event = (!is_open).then_some(nth);
        }
        if is_open {
            ui.push_id(("event", nth), |ui| event_fields(form, ui, nth));
            ui.horizontal(|ui| {
                if ui.add_enabled(nth > 0, egui::Button::new("Move it up")).clicked() {
                    form.prune(|scenario| scenario.events.swap(nth, nth - 1));
                    tools.event = Some(nth - 1);
                }
                removed = ui.button("Delete this event").clicked().then_some(nth);
            });
            ui.separator();
        }
    }
    if let Some(nth) = removed {
        form.prune(|scenario| _ = scenario.events.remove(nth));
        tools.event = None;
    }
    if ui.add(widgets::primary("New event")).clicked() {
        let scenario = &mut form.work.scenario;
        let name = unused_name("New event", &scenario.names_of(Subject::Event));
        scenario.events.push(Event {
            name,
            when: When::All(Vec::new()),
            chance: None,
            by: None,
            again_after: None,
            then: Vec::new(),
        });
        tools.event = Some(scenario.events.len() - 1);
    }
    fields::seek(ui, &mut form.sought.field, "variants");
    variants(form, ui);
    fields::seek(ui, &mut form.sought.field, "areas");
    areas(&mut form.work.scenario, tools, ui);
}

/// A name that events refer to, and that they follow when it changes.
fn name_field(ui: &mut Ui, scenario: &mut Scenario, subject: Subject, name: impl Fn(&mut Scenario) -> &mut String) {
    let (old, all) = (name(scenario).clone(), scenario.names_of(subject));
    if let Some(new) = fields::name(ui, "Name", &old, all.iter().filter(|other| **other != old), |_| false) {
        name(scenario).clone_from(&new);
        scenario.follow_in_events(subject, &old, &new);
    }
}

fn event_fields(form: &mut EditForm, ui: &mut Ui, nth: usize) {
    name_field(ui, &mut form.work.scenario, Subject::Event, |scenario| &mut scenario.events[nth].name);
    let mut event = form.work.scenario.events[nth].clone();
    let names = Names { scenario: &form.work.scenario, theatre: &form.work.built.theatre };
    widgets::section(ui, "When");
    blanks::when(ui, &names, &mut event.when);
    let last_day = names.all(Subject::Date).pop().unwrap_or_default();
    fields::present(ui, "On an uncertain day, up to a date", &mut event.by, last_day);
    if let Some(date) = &mut event.by {
        event.chance = None;
        let hint = "It fires on one of the evenings from the first on which all that holds to this, each as likely.";
        widgets::row(ui, "By", hint, |ui| fields::pick(ui, "By", date, || names.all(Subject::Date)));
    } else {
        let chance = ("Chance", "In 100, on each evening on which all that holds.");
        fields::number_or_usual(ui, chance, &mut event.chance, 100, 0..=100);
    }
    fields::present(ui, "It may fire again", &mut event.again_after, 7);
    event.again_after.iter_mut().for_each(|days| _ = fields::number(ui, "After days", "", days, 1..=10_000));
    widgets::section(ui, "Then");
    let may_ask = event.answers().is_empty();
    blanks::effects(ui, &names, &mut event.then, may_ask);
    let old = std::mem::replace(&mut form.work.scenario.events[nth], event.clone());
    for (old, new) in old.answers().iter().zip(event.answers()).filter(|_| old.answers().len() == event.answers().len())
    {
        if old.text != new.text {
            form.work.scenario.follow_answer(nth, &old.text, &new.text);
        }
    }
}

fn variants(form: &mut EditForm, ui: &mut Ui) {
    widgets::section(ui, "Variants");
    ui.label(widgets::muted("A player chooses one under New game. An event can ask which is being played."));
    let (scenario, theatre) = (&mut form.work.scenario, &form.work.built.theatre);
    let removed = fields::lines(ui, "variant", scenario.variants.len(), |ui, nth| {
        name_field(ui, scenario, Subject::Variant, |scenario| &mut scenario.variants[nth].name);
        let (mut variant, names) = (scenario.variants[nth].clone(), Names { scenario, theatre });
        ui.label(widgets::muted("What the players are told of it"));
        fields::paragraph(ui, "Briefing", &mut variant.briefing);
        let hint = "In 100. With any, it is drawn in secret when no variant is chosen, and New game does not offer it.";
        fields::number(ui, "Secret chance", hint, &mut variant.chance, 0..=100);
        fields::list(ui, "starting place", &mut variant.starts, |ui, (command, town)| {
            ui.horizontal_wrapped(|ui| {
                names.pick(ui, Subject::Command, command);
                ui.label("starts at");
                names.pick(ui, Subject::Town, town);
            });
        });
        if ui.button("Start a command elsewhere").clicked() {
            variant.starts.push((names.first(Subject::Command), names.first(Subject::Town)));
        }
        scenario.variants[nth] = variant;
        ui.add_space(8.0);
    });
    if ui.button("New variant").clicked() {
        scenario.variants.push(Variant {
            name: unused_name("New variant", &scenario.names_of(Subject::Variant)),
            ..Variant::default()
        });
    }
    removed.into_iter().for_each(|nth| form.prune(|scenario| _ = scenario.variants.remove(nth)));
}

fn areas(scenario: &mut Scenario, tools: &mut Tools, ui: &mut Ui) {
    widgets::section(ui, "Areas");
    ui.label(widgets::muted("Paint one, and an event can ask who is in it. Shift rubs out, and a right-click stops."));
    let removed = fields::lines(ui, "area", scenario.map.areas.len(), |ui, nth| {
        name_field(ui, scenario, Subject::Place, |scenario| &mut scenario.map.areas[nth].name);
        ui.horizontal(|ui| {
            let mut is_in_hand = tools.area == Some(nth);
            if ui.checkbox(&mut is_in_hand, "Paint it").changed() {
                tools.area = is_in_hand.then_some(nth);
            }
            ui.checkbox(&mut scenario.map.areas[nth].shown, "Players see it");
        });
        if tools.area == Some(nth) {
            let widths = [0, 1, 3]
                .map(|rings| widgets::segment(rings, (2 * rings + 1).to_string(), "The brush's width in hexes"));
            widgets::row(ui, "Brush", "", |ui| fields::segmented(ui, 150.0, &mut tools.area_rings, widths));
        }
        let (area, hint) = (&mut scenario.map.areas[nth], "Points for the enemy, when a side's divisions first enter.");
        let mut price = Some(area.neutral).filter(|&points| points > 0);
        fields::present(ui, "Neutral ground, which marches keep off", &mut price, 10);
        price.iter_mut().for_each(|points| _ = fields::number(ui, "Price", hint, points, 1..=1000));
        area.neutral = price.unwrap_or(0);
        area.shown |= area.neutral > 0;
    });
    if let Some(nth) = removed {
        scenario.map.areas.remove(nth);
        tools.area = None;
    }
    if ui.button("New area").clicked() {
        scenario.map.areas.push(Area {
            name: unused_name("New area", &scenario.names_of(Subject::Place)),
            shown: true,
            ..Area::default()
        });
        tools.area = Some(scenario.map.areas.len() - 1);
    }
}
