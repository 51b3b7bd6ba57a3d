//! The Rules tab. It is drawn from the stock figures' own file and types, so a new figure appears here by itself.

mod formations;
mod order_tables;
mod regiment_types;
mod ship_types;

use egui::{RichText, Ui};
use serde_json::{Map, Value};

use super::{EditForm, fields};
use crate::app::theme::number_field::refuse;
use crate::app::theme::{self, icon, widgets};
use crate::map::Terrain;
use crate::model::{BattleOverrides, Catalogue, Cost, RuleOverrides, Rules, STOCK_BATTLE_FIGURES, STOCK_FIGURES};
use crate::text::capitalised;
use order_tables::{CITY, GARRISON, SEA_FORMATION, SEA_STANCE, WEATHER, effects};
use ship_types::ship_types;

const CATALOGUES: [(Option<Catalogue>, &str); 2] = [(None, "horse and musket"), (Some(Catalogue::Ancient), "ancient")];
/// These come from the catalogue, and not from the stock figures' file.
const USUAL_DIVISIONS: [(&str, &str); 3] = [
    ("usual_infantry", "The regiments of an infantry division that lists none"),
    ("usual_mixed", "Those of a mixed division"),
    ("usual_cavalry", "Those of a cavalry division"),
];

pub fn figures(form: &mut EditForm, ui: &mut Ui) {
    let (scenario, rules) = (&mut form.work.scenario, &form.work.built.theatre.rules);
    let stock = Rules::stock(scenario.rules.catalogue.unwrap_or_default(), scenario.turn);
    widgets::section(ui, "Switches");
    let mut catalogue = scenario.rules.catalogue.filter(|&catalogue| catalogue != Catalogue::default());
    let hint = "The stock regiment and ship types. Those of a type that it lacks are listed as problems.";
    fields::narrow(ui, 320.0, |ui| fields::one_of(ui, "Catalogue", hint, &mut catalogue, &CATALOGUES));
    if catalogue.unwrap_or_default() != stock.catalogue {
        scenario.rules.catalogue = catalogue;
    }
    let switches = [
        ("Orders travel by courier", &mut scenario.rules.couriers, stock.couriers),
        ("Troops tire", &mut scenario.rules.fatigue, stock.fatigue),
    ];
    for (text, switch, usual) in switches {
        let mut on = switch.unwrap_or(usual);
        if ui.checkbox(&mut on, text).changed() {
            *switch = Some(on).filter(|&on| on != usual);
        }
    }
    let (usual, own) = (serde_json::json!(stock.as_overrides()), &mut scenario.rules);
    let mut written = serde_json::json!(own);
    let mut show = |ui: &mut Ui, own: &mut RuleOverrides, (name, hint): (&'static str, &str)| {
        fields::seek(ui, &mut form.sought.field, name);
        match name {
            "city_orders" => effects(ui, name, &mut own.city_orders, &stock.city_orders, CITY),
            "garrison_orders" => effects(ui, name, &mut own.garrison_orders, &stock.garrison_orders, GARRISON),
            "weathers" => effects(ui, name, &mut own.weathers, &stock.weathers, WEATHER),
            "sea_losses" => effects(ui, name, &mut own.sea_losses, &stock.sea_losses, SEA_STANCE),
            "sea_formations" => effects(ui, name, &mut own.sea_formations, &stock.sea_formations, SEA_FORMATION),
            _ => {
                let changed = ui.push_id(name, |ui| figure(ui, (name, hint), &usual[name], &written[name], rules));
                if let Some(value) = changed.inner {
                    written = serde_json::json!(own);
                    written[name] = value;
                    match serde_json::from_value(written.clone()) {
                        Ok(changed) => *own = changed,
                        Err(_) => refuse(&changed.response, "This figure cannot be so large, or cannot be 0.".into()),
                    }
                }
            }
        }
    };
    each_figure(ui, STOCK_FIGURES, "", |ui, figure| show(ui, own, figure));
    formations::show(ui, &mut own.formations, &stock);
    widgets::section(ui, "Usual divisions");
    USUAL_DIVISIONS.into_iter().for_each(|division| show(ui, own, division));
    fields::seek(ui, &mut form.sought.field, "battle");
    battle_figures(ui, &mut own.battle, &usual["battle"], rules);
    fields::seek(ui, &mut form.sought.field, "regiment_types");
    regiment_types::show(ui, &mut scenario.rules.regiment_types, &stock, &rules.battle);
    ship_types(form, ui, &stock);
}

/// Goes through a file of stock figures: a heading for each comment on a line of its own, and `show` for each figure
/// with its name and comment.
fn each_figure(ui: &mut Ui, file: &'static str, part: &str, mut show: impl FnMut(&mut Ui, (&'static str, &str))) {
    for line in file.lines().filter_map(|line| line.strip_prefix("    ")) {
        if let Some(heading) = line.strip_prefix("// ") {
            widgets::section(ui, &format!("{part}{heading}"));
        } else if let Some(((name, _), (_, hint))) = line.split_once(": ").zip(line.split_once(" // ")) {
            show(ui, (name, hint));
        }
    }
}

fn battle_figures(ui: &mut Ui, own: &mut BattleOverrides, usual: &Value, rules: &Rules) {
    let mut written = serde_json::json!(own);
    each_figure(ui, STOCK_BATTLE_FIGURES, "Battlefield: ", |ui, (name, hint)| {
        let changed = ui.push_id(("battle", name), |ui| figure(ui, (name, hint), &usual[name], &written[name], rules));
        if let Some(value) = changed.inner {
            written[name] = value;
            match serde_json::from_value(written.clone()) {
                Ok(changed) => *own = changed,
                Err(_) => refuse(&changed.response, "This figure cannot be so large.".into()),
            }
        }
    });
}

/// Returns its new override once it is changed: null for the usual value.
fn figure(ui: &mut Ui, (name, hint): (&str, &str), usual: &Value, own: &Value, rules: &Rules) -> Option<Value> {
    let mut before = usual.clone();
    match (&mut before, own) {
        (Value::Object(table), Value::Object(lines)) => table.extend(lines.clone()),
        (_, Value::Null) => {}
        (whole, own) => *whole = own.clone(),
    }
    let is_terrain = |key: &String| Terrain::ALL.into_iter().any(|terrain| key_of(terrain) == *key);
    let by_terrain = usual.as_object().filter(|table| table.keys().all(is_terrain));
    let (mut value, title) = (before.clone(), title_of(name));
    ui.horizontal(|ui| {
        let colour = if value == *usual { theme::TEXT } else { theme::GOLD };
        fields::narrow(ui, 320.0, |ui| {
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(RichText::new(&title).color(colour));
                ui.label(RichText::new(hint).size(11.5).color(theme::MUTED));
            })
        });
        number(ui, &title, &mut value);
        if before != *usual
            && widgets::icon_button(ui, icon::ARROW_COUNTER_CLOCKWISE, &format!("Reset {title}"), true).clicked()
        {
            value = usual.clone();
        }
    });
    match &mut value {
        Value::Object(table) => {
            ui.horizontal_wrapped(|ui| {
                for (key, entry) in table.iter_mut() {
                    fields::narrow(ui, 132.0, |ui| {
                        ui.horizontal(|ui| {
                            number(ui, &format!("{title}, {key}"), entry);
                            ui.label(widgets::muted(key.to_lowercase().replace('_', " ")));
                        })
                    });
                }
                if let Some(usual) = by_terrain.filter(|_| name.ends_with("_costs")) {
                    choose_terrains(ui, table, usual);
                }
            });
        }
        Value::Array(kinds) => {
            let known = || rules.regiment_types.iter().map(|kind| kind.name.clone()).collect();
            fields::list(ui, "regiment", kinds, |ui, kind| {
                if let Value::String(kind) = kind {
                    fields::pick(ui, "Type", kind, known);
                }
            });
            if ui.button("Add a regiment").clicked() {
                kinds.extend(rules.regiment_types.first().map(|kind| kind.name.clone().into()));
            }
        }
        _ => {}
    }
    if value == before || value == *usual {
        return (value != before).then_some(Value::Null);
    }
    if let Some((table, usual)) = value.as_object_mut().zip(by_terrain) {
        table.retain(|key, line| usual.get(key) != Some(line) || own.get(key) == Some(line));
    }
    Some(value)
}

pub fn title_of(name: &str) -> String {
    capitalised(&name.replace('_', " "))
}

fn key_of(terrain: Terrain) -> String {
    format!("{terrain:?}")
}

/// Bars or opens a terrain in a table of costs, or adds or removes one in a table that has no stock lines.
fn choose_terrains(ui: &mut Ui, table: &mut Map<String, Value>, usual: &Map<String, Value>) {
    let change = |key: String| {
        let name = key.to_lowercase();
        let (line, text) = match (table.get(&key), usual.get(&key)) {
            (Some(Value::String(_)), usual) => (usual.cloned(), format!("Make {name} passable")),
            (_, Some(_)) => (Some(Cost::IMPASSABLE.into()), format!("Make {name} impassable")),
            (Some(_), None) => (None, format!("Remove {name}")),
            (None, None) => (Some(1.into()), format!("Add {name}")),
        };
        ((key, line), text)
    };
    let keys = Terrain::ALL.into_iter().map(key_of).filter(|key| usual.is_empty() || usual.contains_key(key));
    let changes = || keys.map(change).collect();
    match fields::narrow(ui, 132.0, |ui| widgets::choose(ui, "Terrains", "Terrains…", changes)) {
        Some((key, Some(line))) => _ = table.insert(key, line),
        Some((key, None)) => _ = table.remove(&key),
        None => {}
    }
}

fn number(ui: &mut Ui, name: &str, value: &mut Value) {
    if let Some(mut number) = value.as_u64() {
        fields::spinner(ui, name, &mut number, 0..=u32::MAX.into());
        *value = number.into();
    } else if value.is_string() {
        ui.label(RichText::new("impassable").size(11.5).color(theme::GOLD));
    }
}
