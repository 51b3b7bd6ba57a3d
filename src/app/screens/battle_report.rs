//! A fight's result, with every term that went into it.

use egui::{Color32, Grid, RichText, Ui};

use crate::app::manual::{Explain, Topic};
use crate::app::theme::{self, livery, widgets};
use crate::model::{BattleReport, Day, Encounter, Factor, Options, SideId, Stance, Term, Theatre, TurnLength, wording};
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
                egui::Sides::new().show(ui, |ui| ui.label(name), |ui| ui.label(lost));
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
    Comparison::show(ui, theatre, &report.forces, sides, rule, |table| {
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

pub(super) fn stance_change(ordered: &str, taken: &str) -> RichText {
    if ordered == taken { taken.into() } else { format!("{ordered} → {taken}").into() }
}

/// A table of two forces, the winner on the left.
pub(super) struct Comparison<'a, F> {
    ui: &'a mut Ui,
    forces: &'a [F; 2],
    /// What a row's tooltip links to, unless it has a rule of its own.
    rule: Topic,
}

impl<F> Comparison<'_, F> {
    pub fn show(
        ui: &mut Ui,
        theatre: &Theatre,
        forces: &[F; 2],
        sides: [SideId; 2],
        rule: Topic,
        rows: impl FnOnce(&mut Comparison<F>),
    ) {
        let width = (ui.available_width() - 20.0) / 3.0;
        let grid = Grid::new("terms").min_col_width(width).max_col_width(width).min_row_height(19.0);
        grid.spacing([6.0, 1.0]).show(ui, |ui| {
            Comparison { ui, forces: &sides, rule }.row("", "The winner is on the left.", |&side| {
                widgets::strong(theatre.side_name(side)).color(livery(side).light)
            });
            rows(&mut Comparison { ui, forces, rule });
        });
    }

    pub fn row(&mut self, name: &str, hint: &str, cell: impl Fn(&F) -> RichText) {
        self.row_under(self.rule, name, hint, cell);
    }

    fn row_under(&mut self, rule: Topic, name: &str, hint: &str, cell: impl Fn(&F) -> RichText) {
        self.ui.label(RichText::new(name).color(theme::MUTED)).explain(self.ui, hint, rule);
        self.forces.iter().for_each(|force| drop(self.ui.label(cell(force)).explain(self.ui, hint, rule)));
        self.ui.end_row();
    }

    /// The rarer terms are listed only for a force that they touch.
    pub fn terms(&mut self, of: fn(&F) -> &[Term], explained: fn(Factor) -> (&'static str, &'static str)) {
        let [ours, theirs] = self.forces.each_ref().map(of);
        let mut all: Vec<_> =
            ours.iter().chain(theirs.iter().filter(|term| ours.iter().all(|own| own.factor != term.factor))).collect();
        all.sort_by_key(|term| term.factor == Factor::Dice);
        for term in all {
            let (name, hint) = explained(term.factor);
            self.row(name, hint, |force| match of(force).iter().find(|own| own.factor == term.factor) {
                Some(own) => RichText::new(format!("× {}%", own.percent)).color(tone(own.percent)),
                None => RichText::new("–").color(theme::MUTED),
            });
        }
    }
}

fn tone(percent: u32) -> Color32 {
    match percent {
        ..100 => theme::AMBER,
        100 => theme::MUTED,
        _ => theme::GREEN.lerp_to_gamma(Color32::WHITE, 0.25),
    }
}
