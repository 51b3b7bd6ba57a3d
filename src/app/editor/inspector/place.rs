use egui::Ui;

use crate::app::editor::map::tools::road_class;
use crate::app::editor::map::waterways;
use crate::app::editor::scenario::battlefields::battlefield_button;
use crate::app::editor::{EditForm, EditIntent, fields};
use crate::app::theme::widgets;
use crate::map::{Cell, City};
use crate::model::Rules;
use crate::model::sheet::Named;
use crate::scenario::edit::{self, WhichMap, same};
use crate::scenario::format::{Place, Scenario, Town};

pub fn hex(ui: &mut Ui, label: &str, cell: &mut Cell) {
    widgets::row(ui, label, "Column and row, from 0 at the top left.", |ui| {
        fields::spinner(ui, "Column", &mut cell.col, 0..=999);
        fields::spinner(ui, "Row", &mut cell.row, 0..=999);
    });
}

/// A town by its name, or a hex in open country, which is `here` until it is changed.
pub fn starting_place(ui: &mut Ui, hint: &str, now: &Place, here: Cell, towns: impl FnOnce() -> Vec<String>) -> Place {
    let mut town = if let Place::Town(town) = now { Some(town.clone()) } else { None };
    fields::optional(ui, "At", hint, &mut town, "a hex with no town", towns);
    town.map(Place::Town).unwrap_or_else(|| {
        let mut cell = if let Place::Hex(col, row) = *now { Cell::new(col, row) } else { here };
        hex(ui, "Hex", &mut cell);
        cell.into()
    })
}

fn confuses_an_order(scenario: &Scenario, old: &str, new: &str) -> bool {
    scenario.sides.iter().any(|side| side.would_confuse(Named::Place, old, new))
}

fn city_fields(ui: &mut Ui, city: &mut City, rules: &Rules) {
    fields::number(ui, "Walls", "", &mut city.walls, 0..=9);
    ui.label(widgets::muted(match u32::from(city.walls) * u32::from(rules.wall_power) {
        0 => "They add nothing to its garrison's power.".into(),
        added => format!("Its garrison has {added}% more power against an assault. A siege wears them down."),
    }));
    fields::number(ui, "Stores", "", &mut city.stores, 0..=4);
    let stores = "Supply points a quarter. Each refills a division, or feeds a blockaded garrison for a week.";
    ui.label(widgets::muted(stores));
    fields::number(ui, "Tax", "", &mut city.tax, 0..=u16::MAX);
    ui.label(widgets::muted("Talents a quarter, for its owner."));
    fields::number(ui, "Garrison limit", "", &mut city.garrison, 0..=255);
    ui.label(widgets::muted("The regiments that fit behind its walls."));
}

pub fn town_fields(form: &mut EditForm, ui: &mut Ui, index: usize) {
    let (scenario, on) = (&mut form.work.scenario, form.focus.on);
    // Halting places' names are taken too.
    let others = form.focus.art.theatre.map.towns().filter(|other| other.0.index() != index).map(|other| &other.1.name);
    let old = &scenario.map_of(on).towns[index].name;
    let confuses = |new: &str| on == WhichMap::Main && confuses_an_order(scenario, old, new);
    if let Some(name) = fields::name(ui, "Name", old, others, confuses) {
        edit::rename_town(scenario, on, index, &name);
    }
    let Town { mut at, name, .. } = scenario.map_of(on).towns[index].clone();
    hex(ui, "Hex", &mut at);
    if at != scenario.map_of(on).towns[index].at {
        scenario.map_of_mut(on).keeping_crossings(|map| map.towns[index].at = at);
    }
    if scenario.is_fought_on(on) {
        village_fields(form, ui, index, &name);
    } else {
        campaign_town_fields(form, ui, index, &name);
        battlefield_button(form, ui, &name);
    }
}

fn village_fields(form: &mut EditForm, ui: &mut Ui, index: usize, name: &str) {
    let (scenario, single) = (&mut form.work.scenario, form.focus.on == WhichMap::Main);
    let sides: Vec<String> = scenario.sides.iter().filter(|_| single).map(|side| side.name.clone()).collect();
    let town = &mut scenario.map_of_mut(form.focus.on).towns[index];
    if single || town.owner.is_some() {
        fields::optional(ui, "Owner", "Whose flag it flies.", &mut town.owner, "nobody", || sides);
    }
    ui.checkbox(&mut town.signpost, "Only a signpost, with no houses");
    fields::present(ui, "Drawn with walls", &mut town.city, City::default());
    if town.port {
        ui.checkbox(&mut town.port, "A port");
    }
    let objective = match form.focus.on {
        WhichMap::Main => scenario.objectives.first().map(|objective| objective.town.as_str()),
        WhichMap::Battlefield(field) => Some(scenario.battlefields[field].fought_for()),
    };
    if objective.is_some_and(|objective| same(objective, name)) {
        ui.label(widgets::muted("This is the place that is fought for."));
    } else if ui.button("Make it the objective").clicked() {
        match form.focus.on {
            WhichMap::Main => scenario.set_objective(name),
            WhichMap::Battlefield(index) => {
                let field = &mut scenario.battlefields[index];
                field.objective = (!same(name, &field.town)).then(|| name.into());
            }
        }
    }
}

fn campaign_town_fields(form: &mut EditForm, ui: &mut Ui, index: usize, name: &str) {
    let scenario = &mut form.work.scenario;
    let sides = || scenario.sides.iter().map(|side| side.name.clone()).collect();
    fields::optional(ui, "Owner", "At the start.", &mut scenario.map.towns[index].owner, "nobody", sides);
    let mut points = scenario.points_for(name);
    let hint = "What it scores for its owner at the end. With none it is no objective.";
    if fields::number(ui, "Points", hint, &mut points, 0..=u16::MAX).changed() {
        edit::set_points(scenario, name, points);
    }
    let town = &mut scenario.map.towns[index];
    if town.signpost {
        ui.checkbox(&mut town.signpost, "Only a signpost, with no houses");
    }
    let hint = "Friendly fleets shelter here for nothing. A city that is a port cannot be starved from the land.";
    ui.checkbox(&mut town.port, "A port").on_hover_text(hint);
    let hint = "A supply base for its owner, and enough to keep a side in the game.";
    fields::present(ui, "A city", &mut town.city, City::USUAL).on_hover_text(hint);
    if let Some(city) = &mut town.city {
        city_fields(ui, city, &form.work.built.theatre.rules);
    }
}

pub fn road_fields(form: &mut EditForm, ui: &mut Ui, index: usize) {
    let (fought_on, theatre) = (form.work.scenario.is_fought_on(form.focus.on), &form.focus.art.theatre);
    let map = form.work.scenario.map_of_mut(form.focus.on);
    let by_the_map = map.crosses_river(&map.roads[index]);
    let (road, towns) = (&mut map.roads[index], || map.towns.iter().map(|town| town.name.clone()).collect());
    widgets::row(ui, "From", "", |ui| fields::pick(ui, "From", &mut road.between.0, towns));
    widgets::row(ui, "To", "", |ui| fields::pick(ui, "To", &mut road.between.1, towns));
    road_class(ui, &mut road.class);
    widgets::section(ui, "Its bends");
    ui.label(widgets::muted("With the Select tool, drag a small handle on the road to bend it."));
    fields::list(ui, "bend", &mut road.via, |ui, cell| hex(ui, "Bend", cell));
    // The rest means nothing on a battlefield, and is shown there only to be taken out.
    if fought_on && road.legs.0 == 1 && road.halts.is_empty() && road.capacity.is_none() {
        return;
    }
    widgets::section(ui, "For a march");
    let hint = "Days' marches for infantry. Between each two is a halting place.";
    if fields::number(ui, "Legs", hint, &mut road.legs.0, 1..=255).changed() {
        road.halts.truncate(usize::from(road.legs.0).saturating_sub(1));
    }
    ui.checkbox(&mut road.river, "It crosses a river").on_hover_text("A bridge halves its places.");
    ui.label(widgets::muted(if by_the_map { "By the map it does." } else { "By the map it does not." }));
    if road.river || road.broken {
        ui.checkbox(&mut road.broken, "Its bridge is down at the start");
    }
    let usual = theatre.rules.road_capacity(road.class, road.river);
    fields::present(ui, &format!("Its own capacity, and not {usual} a day"), &mut road.capacity, usual);
    if let Some(capacity) = &mut road.capacity {
        fields::number(ui, "Capacity", "Commands a day, in both directions together.", capacity, 1..=u16::MAX);
    }
    let legs = theatre.map.legs().filter(|(_, leg)| leg.road == index);
    let halts: Vec<String> = legs.skip(1).map(|(_, leg)| theatre.map[leg.ends[0]].name.clone()).collect();
    let scenario = &mut form.work.scenario;
    for (nth, halt) in halts.iter().enumerate().filter(|_| form.focus.on == WhichMap::Main) {
        let others = theatre.map.towns().map(|(_, town)| &town.name).filter(|name| *name != halt);
        let confuses = |new: &str| confuses_an_order(scenario, halt, new);
        if let Some(name) = fields::name(ui, &format!("Halt {}", nth + 1), halt, others, confuses) {
            let named = &mut scenario.map.roads[index].halts;
            named.extend(halts.iter().take(nth + 1).skip(named.len()).cloned());
            named[nth].clone_from(&name);
            edit::rename_place(scenario, halt, &name);
        }
    }
    let named = &mut scenario.map_of_mut(form.focus.on).roads[index].halts;
    if named.len() > halts.len() && ui.button("Drop the spare halts' names").clicked() {
        named.truncate(halts.len());
    }
}

pub fn river_fields(form: &mut EditForm, ui: &mut Ui, index: usize) {
    let is_campaign = !form.work.scenario.is_fought_on(form.focus.on);
    let map = form.work.scenario.map_of_mut(form.focus.on);
    let river = &mut map.rivers[index];
    fields::text(ui, "Name", "", &mut river.name);
    if !is_campaign || river.stream {
        ui.checkbox(&mut river.stream, "Only a stream").on_hover_text("It slows those who cross, anywhere along it.");
    }
    let hint =
        "Otherwise it is crossed only by road in a day scenario, and on a battlefield only at bridges and fords.";
    ui.checkbox(&mut river.fordable, "It can be forded").on_hover_text(hint);
    if is_campaign || river.navigable > 0 {
        waterways::fields(ui, &form.focus.art.theatre.map, river);
    }
    widgets::section(ui, "Its course");
    ui.label(widgets::muted("With the Select tool, drag its points on the map."));
    let mut through = river.through.clone();
    fields::list(ui, "point", &mut through, |ui, cell| hex(ui, "Point", cell));
    if let Some(&last) = through.last().filter(|_| ui.button("Draw on from its end").clicked()) {
        form.intents.push(EditIntent::ExtendRiver(index, last));
    }
    if through != river.through {
        map.keeping_crossings(|map| map.rivers[index].through = through);
    }
}
