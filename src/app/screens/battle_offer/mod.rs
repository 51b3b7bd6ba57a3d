//! Before a pitched battle: the field, both armies, and the choice of how to fight. It shows an army's plan and its
//! latecomers only to those who may know them.

mod miniatures;

use std::sync::Arc;

use egui::{CentralPanel, Panel, RichText, ScrollArea, Ui};

use super::SaveDialog;
use crate::app::field_picture::draw_armies;
use crate::app::formation_diagram::diagram;
use crate::app::formation_picker::particulars;
use crate::app::keys::Shortcut;
use crate::app::manual::{Explain, Topic};
use crate::app::map_view::{Canvas, Lens, MapArt};
use crate::app::services::{Request, Services, SessionRequest};
use crate::app::settings::WayToFight;
use crate::app::theme::widgets::{self, Segment, segment};
use crate::app::theme::{self, livery};
use crate::battle::{Battle, BattleSetup, Words, at_first_sight};
use crate::model::{Fight, FightResult, Measure, Options, SideId, Theatre};
use crate::text::{thousands, times_in_100};
use miniatures::ResultForm;

pub enum BattleChoice {
    Quick,
    Field {
        measure: Measure,
        /// Both armies have been shown in full, so nothing on the field is hidden from either.
        is_all_known: bool,
    },
    Result(FightResult),
    Session(SessionRequest),
}

pub struct BattleOffer {
    theatre: Arc<Theatre>,
    fight: Fight,
    setup: BattleSetup,
    /// As it would begin.
    opening: Battle,
    /// The same as far as it may be shown, with the armies that were known then.
    shown: Option<([bool; 2], Battle)>,
    art: MapArt,
    /// The sides that people play.
    people: Vec<SideId>,
    remember: bool,
    form: Option<ResultForm>,
    /// The table shows both armies in full, and that cannot be forgotten.
    has_seen_the_table: bool,
    saving: Option<SaveDialog>,
    /// Where the briefing was written.
    briefing: Option<String>,
}

impl BattleOffer {
    pub fn new(
        theatre: Arc<Theatre>,
        (fight, opening): (Fight, Battle),
        people: Vec<SideId>,
        on_a_table: bool,
    ) -> Self {
        let setup = BattleSetup::of(&theatre, &fight);
        let art = MapArt::of_a_battlefield(&theatre, setup.field.clone(), setup.underfoot.snow);
        let form = on_a_table.then(|| ResultForm::blank(&setup));
        Self {
            theatre,
            fight,
            setup,
            opening,
            shown: None,
            art,
            people,
            remember: false,
            form,
            has_seen_the_table: on_a_table,
            saving: None,
            briefing: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, services: &mut Services) -> Option<BattleChoice> {
        let side =
            Panel::right("battle").exact_size(440.0).resizable(false).frame(widgets::panel(theme::PANEL, 18, 14));
        let choice = side.show(ui, |ui| {
            let foot = Panel::bottom("how").frame(egui::Frame::new()).resizable(false).show_separator_line(false);
            let choice = foot.show(ui, |ui| {
                if self.form.is_some() { self.result_controls(ui, services) } else { self.ways_to_fight(ui, services) }
            });
            widgets::title(ui, &self.setup.title, 32.0);
            let date = self.theatre.calendar.long(self.fight.day);
            let BattleSetup { opens, men_per_figure, .. } = self.setup;
            let scale = self.form.as_ref().map(|_| format!(" · a figure is about {men_per_figure} men"));
            ui.label(widgets::muted(format!("{date}, {opens}{}", scale.unwrap_or_default())));
            ui.add_space(4.0);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                if self.theatre.single_battle.is_some() && self.form.is_none() {
                    widgets::prose(ui, &self.theatre.briefing);
                }
                (0..2).for_each(|army| self.army(ui, army, services.settings.open_table))
            });
            choice.inner
        });
        CentralPanel::no_frame().show(ui, |ui| {
            let lens = Lens::fitting(self.art.bounds, ui.max_rect().shrink(30.0));
            let known = [0, 1].map(|army| self.is_known(army, services.settings.open_table));
            self.shown.take_if(|shown| shown.0 != known);
            let first_sight = || (known, at_first_sight(self.opening.clone(), &self.setup, known));
            let canvas = Canvas::new(ui, ui.max_rect(), &self.art, lens);
            draw_armies(&canvas, &self.shown.get_or_insert_with(first_sight).1);
            *services.backdrop = Some(canvas.backdrop());
        });
        self.save_briefing(ui);
        choice.inner
    }

    /// Some of the people at the screen fight in each army.
    fn is_between_people(&self) -> bool {
        self.fight.armies.iter().all(|army| self.people.iter().any(|&side| army.has_troops_of(side)))
    }

    /// To everyone at the screen, with its plan and its latecomers.
    fn is_known(&self, army: usize, open_table: bool) -> bool {
        let is_theirs = self.people.iter().all(|&side| self.fight.armies[army].has_troops_of(side));
        is_theirs || self.has_seen_the_table || open_table && self.is_between_people()
    }

    fn army(&mut self, ui: &mut Ui, index: usize, open_table: bool) {
        let is_known = self.is_known(index, open_table);
        let (army, theatre) = (&self.fight.armies[index], &self.theatre);
        let role = ["Attacking", "Defending"][index];
        ui.add_space(8.0);
        let whose = if self.people == [army.side] { " (you)" } else { "" };
        let (men, present) =
            if is_known { (army.men(), "") } else { (self.setup.men_at_the_start(index), " on the field") };
        let heading = format!("{role}: {}{whose}, {} men{present}", theatre.side_name(army.side), thousands(men));
        let formation = match army.formation.power(&theatre.rules, &army.situation) {
            100 => army.formation.title().to_owned(),
            percent => format!("{}, for {percent}% of its power", army.formation.title()),
        };
        ui.label(widgets::strong(heading).color(livery(theatre, army.side).light));
        if is_known {
            ui.label(widgets::muted(format!("Formation: {formation}"))).explain_ui(ui, Topic::Formations, |ui| {
                diagram(ui, army.formation, egui::vec2(240.0, 110.0), livery(theatre, army.side).colour);
                particulars(ui, army.formation, &theatre.rules);
            });
            let usual = ["It will attack", "It will hold its ground"][index];
            let plan = self.opening.hosts[index].plan.map(|plan| format!("Its plan is to {}.", plan.aim()));
            ui.label(widgets::muted(plan.unwrap_or(format!("{usual}, as its commander thinks best."))));
            if !army.formation.layout().detached.is_empty() && !self.setup.at_posts {
                let hour = self.setup.opens.after_turns(self.setup.rules.flank_march_turns);
                ui.label(widgets::muted(format!("Part of it is marching round the flank, and comes on at {hour}.")));
            }
        } else {
            let hint = "Its formation shows as its troops come in sight, and latecomers as dust on their road.";
            ui.label(widgets::muted("Its plan is not known, nor whether more are coming.")).explain(
                ui,
                hint,
                Topic::Sight,
            );
        }
        widgets::card(ui, |ui| {
            for (nth, (detachment, division)) in self.setup.armies[index].iter().zip(&army.divisions).enumerate() {
                if !is_known && detachment.arrives.is_some() {
                    continue;
                }
                let name = theatre.command_name(detachment.command);
                let left = |ui: &mut Ui| {
                    widgets::block(ui, theatre, division.identity.side, division.kind());
                    let arms: Vec<String> = detachment.arms.iter().map(ToString::to_string).collect();
                    let (men, condition) = (thousands(detachment.men), detachment.condition());
                    let hint = format!("{men} men, {condition}\n{}", arms.join("\n"));
                    ui.label(name).explain(ui, hint, Topic::FieldAndCampaign);
                };
                let due = if detachment.arrives.is_some() { "due at " } else { "" };
                egui::Sides::new().shrink_left().truncate().show(ui, left, |ui| match &mut self.form {
                    Some(form) => form.losses_field(ui, (index, nth), name, detachment.figures()),
                    None => _ = ui.label(widgets::muted(format!("{due}{}", detachment.arrival()))),
                });
            }
        });
    }

    fn ways_to_fight(&mut self, ui: &mut Ui, services: &mut Services) -> Option<BattleChoice> {
        let defender = self.theatre.side_name(self.fight.armies[1].side);
        widgets::section(ui, "How will you fight it?");
        if self.people.len() > 1 {
            let rule = format!("Both players may look. If you disagree, the defender ({defender}) chooses.");
            ui.label(widgets::muted(rule));
        }
        if self.has_seen_the_table {
            ui.label(widgets::muted("Both armies have been shown, so on screen each will now see all of the other."));
        } else if self.is_between_people() {
            let open_table = &mut services.settings.open_table;
            *open_table =
                widgets::segmented(ui, ui.available_width(), Some(*open_table), tables()).unwrap_or(*open_table);
        }
        let battalions = Words::of(self.theatre.rules.catalogue).battalions;
        // The true odds would give away an army's latecomers.
        let quick = match (0..2).all(|army| self.is_known(army, services.settings.open_table)) {
            true => format!("Settled at once. The attacker wins {}.", times_in_100(self.fight.armies[0].chance)),
            false => "Settled at once, by strength and the dice.".into(),
        };
        let ways = [
            (WayToFight::Field(Measure::Hex), "By the hex", "Companies and squadrons, from hex to hex.".into()),
            (WayToFight::Field(Measure::Ruler), "With a ruler", format!("{battalions}, at any position and angle.")),
            (WayToFight::Quick, "Quick result", quick),
            (WayToFight::Table, "On a table", "Print a briefing, which shows both armies in full.".into()),
        ];
        let designed = self.theatre.single_battle.as_ref().map(|battle| WayToFight::Field(battle.measure));
        let mut chosen = None;
        for pair in ways.chunks(2) {
            ui.columns(2, |columns| {
                for (ui, (way, name, text)) in columns.iter_mut().zip(pair) {
                    let is_designed = Some(*way) == designed;
                    let text = if is_designed { "As this battle was designed to be fought." } else { text };
                    let card = widgets::card_button(ui, name, is_designed, |ui| {
                        ui.set_min_height(54.0);
                        ui.vertical(|ui| {
                            ui.label(RichText::new(*name).font(theme::bold(15.0)).color(theme::GOLD));
                            ui.label(widgets::muted(text));
                        });
                    });
                    chosen = chosen.or(card.clicked().then_some(*way));
                }
            });
        }
        if designed.is_none() {
            ui.checkbox(&mut self.remember, "Fight every battle this way")
                .on_hover_text("Settings turns the question back on.");
        }
        if self.remember && chosen.is_some() {
            services.settings.way_to_fight = chosen;
        }
        match chosen {
            Some(WayToFight::Quick) => return Some(BattleChoice::Quick),
            Some(WayToFight::Field(measure)) => {
                return Some(BattleChoice::Field { measure, is_all_known: self.has_seen_the_table });
            }
            Some(WayToFight::Table) => {
                (self.form, self.has_seen_the_table) = (Some(ResultForm::blank(&self.setup)), true)
            }
            None => {}
        }
        save_or_leave(ui, services.testing)
    }
}

/// The ways for two people to share the screen in a battle, by whether the table is open.
pub fn tables() -> [Segment<bool>; 2] {
    [
        segment(
            false,
            "Handovers",
            ("Each sees only what his troops see, and looks away for the other's turn.", Topic::Sight),
        ),
        segment(true, "Open table", ("Both see every piece, and nobody need look away.", Topic::Sight)),
    ]
}

fn save_or_leave(ui: &mut Ui, testing: bool) -> Option<BattleChoice> {
    let (way_out, hint) = match testing {
        true => ("Back to the editor", "A test game is not kept."),
        false => ("Leave it for now", "The game waits here until you come back."),
    };
    let links = ui.horizontal(|ui| {
        let by_key = Shortcut::Save.pressed(ui);
        let save = (ui.link("Save the game").clicked() || by_key).then_some(SessionRequest::Save);
        ui.add_space(10.0);
        save.or(ui.link(way_out).on_hover_text(hint).clicked().then_some(SessionRequest::Shell(Request::Leave)))
    });
    links.inner.map(BattleChoice::Session)
}
