//! A sea fight's result, with every term that went into it.

use egui::{RichText, Ui};

use super::comparison::{ForceTable, stance_change};
use crate::app::manual::Topic;
use crate::app::theme::{self, widgets};
use crate::model::{Day, Factor, Options, SeaFight, SeaStance, Theatre, wording};
use crate::text::{list, thousands};

pub fn show(ui: &mut Ui, theatre: &Theatre, day: Day, fight: &SeaFight) {
    ui.label(widgets::muted(theatre.calendar.long(day)));
    ui.label(RichText::new(wording::sea_fight_result(theatre, fight)).font(theme::bold(15.0)).color(theme::GOLD));
    ui.label(widgets::muted(match fight.forces[1].stance {
        SeaStance::Withdraw => "Ships on Withdraw that are caught give way whatever their power, and fall back toward a port.",
        _ => "The greater a force's power, the more it deals out and the more it bears. The first to lose more than its stance accepts falls back toward a port.",
    }));
    let sides = fight.forces.each_ref().map(|force| force.side);
    widgets::card(ui, |ui| {
        ForceTable::show(ui, theatre, &fight.forces, sides, Topic::SeaFights, |table| {
            table.row("Fleets", "Those that took part.", |force| {
                RichText::new(list(force.fleets.iter().map(|&fleet| theatre.command_name(fleet)))).size(12.5)
            });
            table.row("Orders", "The boldest stance ordered, and what the odds made of it.", |force| {
                stance_change(force.ordered.name(), force.stance.name())
            });
            table.row("Formed as", "The line that it fought in.", |force| force.formation.name().into());
            table.row("Squadrons", "Transports too.", |force| force.squadrons.to_string().into());
            table.row("Strength", "That of its squadrons, added. Troops aboard count for nothing.", |force| {
                thousands(force.strength).into()
            });
            table.terms(|force| &force.terms, factor);
            table.row("Power", "The strength, multiplied by every line above.", |force| {
                widgets::strong(thousands(force.power))
            });
            table.row("Disabled", "Of its strength when the fight ended, and what its stance accepts.", |force| {
                format!("{}%, accepting {}%", force.disabled, force.stance.accepts(&theatre.rules)).into()
            });
            table.row("Sunk", "In squadrons. Warships screen the transports.", |force| force.sunk.to_string().into());
            table.row("Taken", "Squadrons lost as prizes, which only the loser gives up.", |force| {
                force.taken.to_string().into()
            });
        });
    });
}

fn factor(factor: Factor) -> (&'static str, &'static str) {
    match factor {
        Factor::Quality => ("Crews", "Veteran and elite crews fight better than regulars, conscripts worse."),
        Factor::Leader => {
            ("Admiral", "The senior flag's rating, or each fleet's own. It counts for more than on land.")
        }
        Factor::Headquarters => ("Flag", "Several fleets with no armada or task force over them fight less well."),
        Factor::Formation => ("Formation", "The line's worth, with what a margin of national morale adds."),
        other => wording::factor(other),
    }
}
