//! Two forces side by side, for the report of a fight on land or at sea.

use egui::{Color32, Grid, RichText, Ui};

use crate::app::manual::{Explain, Topic};
use crate::app::theme::{self, livery, widgets};
use crate::model::{Factor, SideId, Term, Theatre};

pub fn stance_change(ordered: &str, taken: &str) -> RichText {
    if ordered == taken { taken.into() } else { format!("{ordered} → {taken}").into() }
}

/// A table of two forces, the winner on the left.
pub struct ForceTable<'a, F> {
    ui: &'a mut Ui,
    forces: &'a [F; 2],
    /// What a row's tooltip links to, unless it has a rule of its own.
    rule: Topic,
}

impl<F> ForceTable<'_, F> {
    pub fn show(
        ui: &mut Ui,
        theatre: &Theatre,
        forces: &[F; 2],
        sides: [SideId; 2],
        rule: Topic,
        rows: impl FnOnce(&mut ForceTable<F>),
    ) {
        let width = (ui.available_width() - 20.0) / 3.0;
        let grid = Grid::new("terms").min_col_width(width).max_col_width(width).min_row_height(19.0);
        grid.spacing([6.0, 1.0]).show(ui, |ui| {
            ForceTable { ui, forces: &sides, rule }.row("", "The winner is on the left.", |&side| {
                widgets::strong(theatre.side_name(side)).color(livery(theatre, side).light)
            });
            rows(&mut ForceTable { ui, forces, rule });
        });
    }

    pub fn row(&mut self, name: &str, hint: &str, cell: impl Fn(&F) -> RichText) {
        self.row_under(self.rule, name, hint, cell);
    }

    pub fn row_under(&mut self, rule: Topic, name: &str, hint: &str, cell: impl Fn(&F) -> RichText) {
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
        all.into_iter().for_each(|term| self.term(term.factor, of, explained));
    }

    pub fn term(
        &mut self,
        factor: Factor,
        of: fn(&F) -> &[Term],
        explained: fn(Factor) -> (&'static str, &'static str),
    ) {
        let (name, hint) = explained(factor);
        self.row(name, hint, |force| match of(force).iter().find(|own| own.factor == factor) {
            Some(own) => RichText::new(format!("× {}%", own.percent)).color(tone(own.percent)),
            None => RichText::new("–").color(theme::MUTED),
        });
    }
}

fn tone(percent: u32) -> Color32 {
    match percent {
        ..100 => theme::AMBER,
        100 => theme::MUTED,
        _ => theme::GREEN.lerp_to_gamma(Color32::WHITE, 0.25),
    }
}
