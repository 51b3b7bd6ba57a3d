//! A fight's result, with every term that went into it.

use egui::{RichText, Ui};

use super::comparison::{ForceTable, stance_change};
use crate::app::manual::Topic;
use crate::app::theme::{self, livery, widgets};
use crate::model::{BattleReport, Day, Encounter, Options, Stance, Theatre, TurnLength, wording};
use crate::text::thousands;

pub fn show(ui: &mut Ui, theatre: &Theatre, day: Day, report: &BattleReport) {
    ui.label(widgets::muted(theatre.calendar.long(day)));
    ui.label(RichText::new(wording::battle_result(theatre, report)).font(theme::bold(15.0)).color(theme::GOLD));
    wording::battle_aftermath(theatre, report).into_iter().for_each(|sentence| _ = ui.label(sentence));
    let modelled = !report.forces[0].terms.is_empty();
    ui.label(widgets::muted(match report.encounter {
 _ if report.measure.is_some() => "It was fought on the battlefield.",
 _ if !modelled => "It was fought on a table, and its result entered by hand.",
        Encounter::Assault if report.forces[0].stance == Stance::Attack => "The stormers had the greater power, so the city falls and its garrison is taken.",
        Encounter::Assault if report.bloody_repulse => "The garrison had the greater power. The stormers stay before the walls, disordered by their losses.",
        Encounter::Assault => "The garrison had the greater power. The stormers stay before the walls and may try again.",
        _ if report.routed && theatre.calendar.turn == TurnLength::Week => "So great a difference in power broke the loser, who flees and needs a week to rally. The victor moves at half pace for as long.",
        _ if report.routed => "So great a difference in power broke the loser, who flees and needs days to rally. The victor rests tomorrow.",
        Encounter::Battle => "The greater power keeps the field, and the loser falls back.",
        Encounter::Pursuit => "A force on Withdraw leaves the field whatever its power, which decides only the losses.",
        _ => "A force on Skirmish gives way whatever its power, which decides only the losses. Defend holds its ground.",
    }));
    widgets::card(ui, |ui| terms(ui, theatre, report));
    widgets::section(ui, "Losses");
    ui.spacing_mut().item_spacing.x = 32.0;
    ui.columns_const(|columns: &mut [Ui; 2]| {
        for (ui, force) in columns.iter_mut().zip(&report.forces) {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = 19.0;
            for division in &force.divisions {
                let name =
                    RichText::new(theatre.command_name(division.command)).size(12.5).color(livery(force.side).light);
                let lost = widgets::muted(format!("{} of {}", thousands(division.lost), thousands(division.men)));
                egui::Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(name), |ui| ui.label(lost));
            }
        }
    });
}

fn terms(ui: &mut Ui, theatre: &Theatre, report: &BattleReport) {
    let sides = report.forces.each_ref().map(|force| force.side);
    let rule = match report.encounter {
        Encounter::Assault => Topic::Assaults,
        _ if report.forces[0].terms.is_empty() => Topic::FieldAndCampaign,
        _ => Topic::QuickBattle,
    };
    ForceTable::show(ui, theatre, &report.forces, sides, rule, |table| {
        if report.encounter == Encounter::Assault {
            table.row("Part", "Stances and formations count for nothing at a wall.", |force| {
                if force.stance == Stance::Attack { "Storming" } else { "On the walls" }.into()
            });
        } else {
            table.row_under(Topic::Odds, "Orders", "The stance ordered, and what the odds made of it.", |force| {
                stance_change(force.ordered.name(), force.stance.name())
            });
            table.row_under(Topic::Formations, "Formed as", "The formation that it fought in.", |force| {
                force.formation.name().into()
            });
        }
        table.row("Men", "In the divisions that took part.", |force| thousands(force.men()).into());
        table.terms(|force| &force.terms, wording::factor);
        if !report.forces[0].terms.is_empty() {
            table.row("Power", "The men, multiplied by every line above.", |force| {
                widgets::strong(thousands(force.power))
            });
        }
    });
}
