//! The Rules tab. It is drawn from the stock figures' own file and types, so a new figure appears here by itself.

use egui::{RichText, Ui};
use serde_json::Value;

use super::{Editor, fields, formations, order_tables, regiment_types};
use crate::app::theme::{self, icon, widgets};
use crate::map::Terrain;
use crate::model::{Catalogue, RuleOverrides, Rules, STOCK_FIGURES};
use crate::text::capitalised;

const CATALOGUES: [(Option<Catalogue>, &str); 2] = [(None, "horse and musket"), (Some(Catalogue::Ancient), "ancient")];
/// These come from the catalogue, and not from the stock figures' file.
const USUAL_DIVISIONS: [(&str, &str); 3] = [
    ("usual_infantry", "The regiments of an infantry division that lists none"),
    ("usual_mixed", "Those of a mixed division"),
    ("usual_cavalry", "Those of a cavalry division"),
];

impl Editor {
    pub(super) fn figures(&mut self, ui: &mut Ui) {
        let (scenario, rules) = (&mut self.work.scenario, &self.work.built.theatre.rules);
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
            fields::seek(ui, &mut self.sought, name);
            match name {
                "city_orders" => {
                    order_tables::show(ui, "City orders", &mut own.city_orders, &stock.city_orders, order_tables::CITY)
                }
                "garrison_orders" => {
                    let (own, columns) = (&mut own.garrison_orders, order_tables::GARRISON);
                    order_tables::show(ui, "Garrison orders", own, &stock.garrison_orders, columns)
                }
                "weathers" => {
                    order_tables::show(ui, "Weathers", &mut own.weathers, &stock.weathers, order_tables::WEATHER)
                }
                "sea_losses" => order_tables::show(
                    ui,
                    "Sea losses",
                    &mut own.sea_losses,
                    &stock.sea_losses,
                    order_tables::SEA_STANCE,
                ),
                "sea_formations" => {
                    let (own, columns) = (&mut own.sea_formations, order_tables::SEA_FORMATION);
                    order_tables::show(ui, "Sea formations", own, &stock.sea_formations, columns)
                }
                _ => {
                    let changed = ui.push_id(name, |ui| figure(ui, (name, hint), &usual[name], &written[name], rules));
                    if let Some(value) = changed.inner {
                        written = serde_json::json!(own);
                        written[name] = value;
                        // A number that its figure cannot hold is simply not taken.
                        *own = serde_json::from_value(written.clone()).unwrap_or_else(|_| own.clone());
                    }
                }
            }
        };
        for line in STOCK_FIGURES.lines().filter_map(|line| line.strip_prefix("    ")) {
            if let Some(heading) = line.strip_prefix("// ") {
                widgets::section(ui, heading);
            } else if let Some(((name, _), (_, hint))) = line.split_once(": ").zip(line.split_once(" // ")) {
                show(ui, own, (name, hint));
            }
        }
        formations::show(ui, &mut own.formations, &stock);
        widgets::section(ui, "Usual divisions");
        USUAL_DIVISIONS.into_iter().for_each(|division| show(ui, own, division));
        fields::seek(ui, &mut self.sought, "regiment_types");
        regiment_types::show(ui, &mut scenario.rules.regiment_types, &stock);
        self.ship_types(ui, &stock);
    }
}

/// Returns its new override once it is changed: null for the usual value.
fn figure(ui: &mut Ui, (name, hint): (&str, &str), usual: &Value, own: &Value, rules: &Rules) -> Option<Value> {
    let before = if own.is_null() { usual } else { own }.clone();
    let (mut value, title) = (before.clone(), capitalised(&name.replace('_', " ")));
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
            let terrains = Terrain::ALL.map(|terrain| format!("{terrain:?}"));
            let by_terrain = table.keys().all(|key| terrains.contains(key));
            ui.horizontal_wrapped(|ui| {
                for (key, entry) in table.iter_mut() {
                    fields::narrow(ui, 132.0, |ui| {
                        ui.horizontal(|ui| {
                            (
                                number(ui, &format!("{title}, {key}"), entry),
                                ui.label(widgets::muted(key.to_lowercase())),
                            )
                        })
                    });
                }
                let choices = || {
                    terrains
                        .iter()
                        .map(|key| {
                            (
                                key.clone(),
                                format!(
                                    "{} {}",
                                    if table.contains_key(key) { "Remove" } else { "Add" },
                                    key.to_lowercase()
                                ),
                            )
                        })
                        .collect()
                };
                if let Some(key) = by_terrain
                    .then(|| fields::narrow(ui, 132.0, |ui| widgets::choose(ui, "Terrains", "Terrains…", choices)))
                    .flatten()
                    && table.remove(&key).is_none()
                {
                    table.insert(key, table.values().next().cloned().unwrap_or(1.into()));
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
    (value != before).then(|| if value == *usual { Value::Null } else { value })
}

fn number(ui: &mut Ui, name: &str, value: &mut Value) {
    if let Some(mut number) = value.as_u64() {
        fields::spinner(ui, name, &mut number, 0..=u32::MAX.into());
        *value = number.into();
    }
}
