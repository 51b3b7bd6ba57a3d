//! A replay's keys, its top bar, and the panel of figures.

use egui::{Key, RichText, Ui};

use super::journal::JournalPage;
use super::{Clock, Eyes, ReplayScreen};
use crate::app::keys::{self, Scope, Shortcut};
use crate::app::screens::plots::{Figure, day_after};
use crate::app::theme::{self, livery, widgets};
use crate::game::Game;
use crate::model::CommandKind;
use crate::text::thousands;

/// With less than this to spare in the top bar, the switch is a list.
const ROOM_FOR_THE_DATE: f32 = 440.0;

#[derive(Clone, Copy)]
pub enum ReplayAction {
    PlayOrPause,
    Back,
    On,
    LastFight,
    NextFight,
    NextEyes,
    Unseen,
    Open(JournalPage),
}

fn action_of(shortcut: Shortcut) -> Option<ReplayAction> {
    Some(match shortcut {
        Shortcut::PlayOrPause => ReplayAction::PlayOrPause,
        Shortcut::TurnBack => ReplayAction::Back,
        Shortcut::TurnOn => ReplayAction::On,
        Shortcut::LastFight => ReplayAction::LastFight,
        Shortcut::NextFight => ReplayAction::NextFight,
        Shortcut::NextEyes => ReplayAction::NextEyes,
        Shortcut::Unseen => ReplayAction::Unseen,
        Shortcut::Events => ReplayAction::Open(JournalPage::Events),
        Shortcut::Orders => ReplayAction::Open(JournalPage::Orders),
        _ => return None,
    })
}

fn all_eyes(game: &Game) -> Vec<Eyes> {
    [Eyes::Truth].into_iter().chain(game.theatre().side_ids().map(Eyes::Of)).collect()
}

impl ReplayScreen {
    pub(super) fn read_keys(&mut self, ui: &Ui, game: &Game) {
        if self.report.is_none() && !keys::are_taken(ui.ctx()) {
            for shortcut in keys::read(ui, Scope::Replay) {
                keys::steer(shortcut, &mut self.camera, self.art.bounds);
                action_of(shortcut).into_iter().for_each(|action| self.act(action, game));
            }
            self.leaving |= widgets::pressed(ui, Key::Escape);
        }
    }

    pub(super) fn act(&mut self, action: ReplayAction, game: &Game) {
        let (in_motion, position) = (matches!(self.clock, Clock::Marching(_)), self.position());
        match action {
            ReplayAction::PlayOrPause if self.playing => self.playing = false,
            ReplayAction::PlayOrPause => {
                if !in_motion {
                    self.go_to(if self.turn == self.evenings.last_turn() { 0 } else { self.turn });
                }
                self.playing = true;
            }
            ReplayAction::Back => self.go_to(self.turn.saturating_sub(1)),
            ReplayAction::On => self.go_to(self.turn + usize::from(!in_motion)),
            ReplayAction::LastFight | ReplayAction::NextFight => {
                let known = self.fights.iter().filter(|fight| self.eyes.know_of(&fight.event));
                let ahead = if matches!(action, ReplayAction::NextFight) { 1.0 } else { -1.0 };
                let beyond = known.filter(|fight| (fight.turn as f32 - position) * ahead > 0.0);
                if let Some(fight) = beyond.min_by_key(|fight| fight.turn.abs_diff(self.turn)) {
                    let cell = fight.cell;
                    self.go_to(fight.turn);
                    self.point_at(cell);
                }
            }
            ReplayAction::NextEyes => {
                let next = all_eyes(game).into_iter().skip_while(|&eyes| eyes != self.eyes).nth(1);
                self.eyes = next.unwrap_or(Eyes::Truth);
            }
            ReplayAction::Unseen => self.shows_the_unseen ^= self.eyes != Eyes::Truth,
            ReplayAction::Open(page) => self.page = page,
        }
    }

    pub(super) fn top_bar(&mut self, ui: &mut Ui, game: &Game) {
        let (theatre, calendar) = (game.theatre(), game.theatre().calendar);
        widgets::from_the_right(ui, |ui| {
            self.leaving |= ui.add(widgets::secondary("Back to the result")).on_hover_text("Esc").clicked();
            crate::app::manual::button(ui);
            self.switch(ui, game);
            widgets::from_the_left(ui, |ui| {
                let date = match self.picture.today() {
                    Some(today) => calendar.long(today),
                    None => format!("Evening of {}", calendar.long(day_after(game, self.turn))),
                };
                let progress = match self.turn {
                    0 => "the opening".into(),
                    turn => format!("after {} {turn} of {}", calendar.turn.name(), self.evenings.last_turn()),
                };
                if ui.available_width() > 520.0 {
                    ui.scope(|ui| {
                        ui.set_max_width(ui.available_width() - 370.0);
                        ui.add(egui::Label::new(RichText::new(&theatre.name).font(theme::serif(24.0))).truncate());
                    });
                    ui.add_space(14.0);
                }
                ui.label(widgets::strong(date));
                ui.add(egui::Label::new(RichText::new(progress).color(theme::MUTED)).truncate());
            });
        });
    }

    fn switch(&mut self, ui: &mut Ui, game: &Game) {
        let name = |eyes| match eyes {
            Eyes::Truth => "The truth".to_owned(),
            Eyes::Of(side) => game.theatre().side_name(side).to_owned(),
        };
        let all = all_eyes(game);
        let width_of = |&eyes| ui.painter().layout_no_wrap(name(eyes), theme::bold(12.5), theme::TEXT).size().x;
        let each = all.iter().map(width_of).fold(0.0, f32::max) + 24.0;
        let whole = each * all.len() as f32;
        let chosen = if whole < ui.available_width() - ROOM_FOR_THE_DATE {
            let hint = |eyes| match eyes {
                Eyes::Truth => "Every side's forces, where they really were",
                Eyes::Of(_) => "What this side knew: its own forces, and its reports of the rest",
            };
            let segment = |&eyes| widgets::segment(eyes, name(eyes), Shortcut::NextEyes.hint(ui, hint(eyes)));
            let segments: Vec<_> = all.iter().map(segment).collect();
            widgets::segmented(ui, whole, Some(self.eyes), segments)
        } else {
            let choices = || all.iter().map(|&eyes| (eyes, name(eyes))).collect();
            let size = egui::vec2(each.min(260.0) + 24.0, 26.0);
            ui.allocate_ui(size, |ui| widgets::choose(ui, "Whose map", &name(self.eyes), choices)).inner
        };
        self.eyes = chosen.unwrap_or(self.eyes);
        ui.label(widgets::caption("Whose map"));
    }

    pub(super) fn figures(&mut self, ui: &mut Ui, game: &Game) {
        let (theatre, record) = (game.theatre(), &game.history()[self.position() as usize]);
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().interact_size.y = 22.0;
        let unseen = egui::Checkbox::new(&mut self.shows_the_unseen, "Show the unseen");
        ui.add_enabled(self.eyes != Eyes::Truth, unseen)
            .on_hover_text(Shortcut::Unseen.hint(ui, "The other sides' forces, faintly, where they really were"))
            .on_disabled_hover_text("For a side's knowledge, which is chosen above");
        ui.checkbox(&mut self.shows_territory, "Colour the land by its owner");
        let rows = 25.0 * theatre.sides.len() as f32;
        let height = (ui.available_height() / 2.0 - rows - 36.0).clamp(90.0, 300.0);
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for figure in [Figure::Men, Figure::Score, Figure::Will] {
                widgets::section(ui, figure.title(theatre)).on_hover_text("The true figures, whoever's map is shown");
                if let Some(turn) = figure.plot(ui, game, height, Some(self.position())) {
                    self.go_to(turn);
                }
                for (nth, (name, side)) in figure.lines(theatre).into_iter().enumerate() {
                    ui.horizontal(|ui| {
                        let block = ui.allocate_exact_size(egui::vec2(24.0, 16.0), egui::Sense::hover()).0;
                        livery(theatre, side).block(ui.painter(), block, Some(CommandKind::Infantry), 1.0);
                        widgets::from_the_right(ui, |ui| {
                            ui.label(widgets::strong(figure.of(record, nth).map_or("–".into(), thousands)));
                            let name = RichText::new(name).color(livery(theatre, side).light);
                            widgets::from_the_left(ui, |ui| ui.add(egui::Label::new(name).truncate()));
                        });
                    });
                }
            }
        });
    }
}
