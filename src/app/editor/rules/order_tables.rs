//! The tables of what each order, weather, and stance and formation at sea does.

use std::collections::BTreeMap;

use egui::emath::Numeric;
use egui::{CollapsingHeader, RichText, Ui};

use super::title_of;
use crate::app::editor::fields;
use crate::app::theme::{self, widgets};
use crate::model::{CityEffect, GarrisonEffect, Options, SeaFormationEffect, WeatherEffect};

/// A figure's label, what it means, and where it is kept.
type Column<Effect> = (&'static str, &'static str, fn(&mut Effect) -> &mut dyn Spinnable);

/// A number of any type.
pub trait Spinnable {
    fn spinner(&mut self, ui: &mut Ui, label: &str);
}

impl<N: Numeric> Spinnable for N {
    fn spinner(&mut self, ui: &mut Ui, label: &str) {
        fields::spinner(ui, label, self, N::MIN..=N::MAX);
    }
}

pub const CITY: &[Column<CityEffect>] = &[
    ("Exposure", "Per cent of its power lost in the field", |effect| &mut effect.exposure),
    ("Assault", "Per cent of its power in an assault; 0 makes none", |effect| &mut effect.assault),
    ("Least chance", "The chance in 100 below which it does not assault", |effect| &mut effect.least_chance),
    ("Losses", "Per cent of an assault's usual losses", |effect| &mut effect.losses),
    ("Wait", "Days of siege before the first assault", |effect| &mut effect.wait),
    ("Walls", "Tenths of a level worn a week; a siege adds its guns", |effect| &mut effect.walls),
    ("Toll", "Per cent of its own men lost a week", |effect| &mut effect.toll),
    ("Talents", "Per cent of the quarter's tax seized a week", |effect| &mut effect.talents),
    ("Ruin", "Per cent of the tax destroyed a week", |effect| &mut effect.ruin),
    ("Stores", "Supply points carried off a week", |effect| &mut effect.stores),
    ("Forage", "Points added to the week's forage", |effect| &mut effect.forage),
];

pub const GARRISON: &[Column<GarrisonEffect>] = &[
    ("On the walls", "Per cent of its power against an assault", |effect| &mut effect.on_the_walls),
    ("In the field", "Per cent of its power in a sally that comes to battle", |effect| &mut effect.in_the_field),
    ("Own loss", "Per cent of its men lost in going out", |effect| &mut effect.own_loss),
    ("Enemy loss", "The enemy's loss, per cent of the garrison's men", |effect| &mut effect.enemy_loss),
];

pub const WEATHER: &[Column<WeatherEffect>] = &[
    ("Sailing", "Points gained or lost in the next week", |effect| &mut effect.allowance),
    ("Upkeep", "Per cent added to what fleets pay", |effect| &mut effect.upkeep),
    ("Sinking", "The chance in 100 for each squadron at sea", |effect| &mut effect.sinking),
    ("In summer", "How often it comes, against the others", |effect| &mut effect.summer),
    ("In winter", "The same, from November to March", |effect| &mut effect.winter),
];

pub const SEA_STANCE: &[Column<u8>] = &[("Accepts", "Per cent of its strength lost before it breaks off", |loss| loss)];

pub const SEA_FORMATION: &[Column<SeaFormationEffect>] = &[
    ("Least morale", "What a side needs to keep it", |effect| &mut effect.morale),
    ("Power", "Per cent of its power in a fight", |effect| &mut effect.power),
];

/// A fold for each line. Only those that differ from the stock ones are written.
pub fn effects<Order: Options + Ord, Effect: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    own: &mut Option<BTreeMap<Order, Effect>>,
    stock: &BTreeMap<Order, Effect>,
    columns: &[Column<Effect>],
) {
    ui.label(title_of(name));
    for (&order, &usual) in stock {
        let before = own.as_ref().and_then(|table| table.get(&order)).copied().unwrap_or(usual);
        let mut effect = before;
        let heading = RichText::new(order.name()).color(if before == usual { theme::TEXT } else { theme::GOLD });
        CollapsingHeader::new(heading).id_salt((name, order.name())).show(ui, |ui| {
            for &(label, meaning, figure) in columns {
                widgets::row(ui, label, "", |ui| {
                    figure(&mut effect).spinner(ui, label);
                    ui.add(egui::Label::new(widgets::muted(meaning)).wrap());
                });
            }
            if before != usual && ui.button(format!("Reset {}", order.name())).clicked() {
                effect = usual;
            }
        });
        if effect != before {
            let mut table = own.take().unwrap_or_default();
            table.insert(order, effect);
            table.retain(|order, effect| stock.get(order) != Some(effect));
            *own = Some(table).filter(|table| !table.is_empty());
        }
    }
}
