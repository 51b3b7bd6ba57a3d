//! What the window shows when every person has finished and the computer has not.

use egui::{Align2, Color32, Context, Id, Modal, RichText, Ui, vec2};

use super::{Phase, Session};
use crate::app::services::{Request, Services, SessionRequest};
use crate::app::theme::{self, icon, widgets};
use crate::game::Level;

/// Seconds. A shorter wait passes without a word, since the notice would only flash.
const UNREMARKED: f64 = 0.25;

#[derive(Default)]
pub struct Wait {
    since: Option<f64>,
    menu_open: bool,
    /// A computer player has failed, and the autosave for that has been tried.
    pub failed: bool,
}

impl Session {
    pub(super) fn show_waiting(&mut self, ui: &mut Ui, services: &mut Services) {
        let context = ui.ctx().clone();
        match &mut self.phase {
            // Nothing that the screen asks for is granted, and the notice keeps the pointer and the keys from it.
            Phase::Sent(screen) => _ = screen.show(ui, services),
            _ => _ = ui.painter().rect_filled(ui.max_rect(), 0, theme::PANEL),
        }
        if self.wait.menu_open {
            self.offer_to_leave(&context, services);
        } else if self.saving.is_some() {
            // The dialog for the save's name is up.
        } else if self.thinking.failure().is_some() {
            self.offer_a_stand_in(&context);
        } else {
            self.notice(&context);
        }
        if self.thinking.failure().is_none() && !self.is_interrupted() {
            context.request_repaint();
        }
    }

    /// The turn does not go on under a menu.
    pub(super) fn is_interrupted(&self) -> bool {
        self.wait.menu_open || self.saving.is_some()
    }

    fn notice(&mut self, context: &Context) {
        let now = context.input(|input| input.time);
        let waited = now - *self.wait.since.get_or_insert(now);
        let text = match self.game.people().any(|side| !self.game.is_out(side)) {
            true => "The enemy is writing his orders…",
            false => "The other armies fight on…",
        };
        let id = Id::new("waiting");
        let area = match self.phase {
            Phase::Sent(_) => Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 64.0)),
            _ => Modal::default_area(id),
        };
        let modal = Modal::new(id).area(area).backdrop_color(Color32::TRANSPARENT).frame(egui::Frame::new());
        modal.show(context, |ui| {
            if waited < UNREMARKED {
                ui.set_invisible();
            }
            widgets::panel(theme::PANEL, 16, 6).corner_radius(6).show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.add(egui::Spinner::new().size(16.0).color(theme::GOLD));
                    ui.add_space(4.0);
                    if waited >= UNREMARKED {
                        ui.add(egui::Label::new(RichText::new(text).font(theme::italic(22.0))).extend());
                    }
                    self.wait.menu_open = widgets::icon_button(ui, icon::LIST, "Save or leave (Esc)", true).clicked()
                        || widgets::pressed(ui, egui::Key::Escape);
                });
            });
        });
    }

    fn offer_to_leave(&mut self, context: &Context, services: &mut Services) {
        let answers = ["Back to the game", "Save", if services.testing { "Back to the editor" } else { "Main menu" }];
        let text = "Your orders are sent. A game that is saved now goes on from here.";
        let answer = widgets::question(context, "Between turns", text, &answers, 0);
        self.wait.menu_open = answer.is_none();
        match answer {
            Some(1) => self.act_on(SessionRequest::Save, services),
            Some(2) => self.act_on(SessionRequest::Shell(Request::Leave), services),
            _ => {}
        }
    }

    /// The same thoughts would meet the same fault, so there is no trying again.
    fn offer_a_stand_in(&mut self, context: &Context) {
        let Some(failure) = self.thinking.failure() else { return };
        let (side, name) = (failure.side, self.game.theatre().side_name(failure.side));
        let text = format!(
            "The computer ({}) met a fault in the program while it wrote the orders of {name}: {}.\n\n\
             The game and your orders are as you left them. A save made now will show the fault again, \
             which helps to get it mended.",
            failure.level.name(),
            failure.cause.trim_end_matches('.'),
        );
        let mut answers = vec![("Go on without them", Some(Level::Idle)), ("Menu", None)];
        if failure.level != Level::Cadet {
            answers.insert(0, ("Let the cadet write them", Some(Level::Cadet)));
        }
        let labels: Vec<&str> = answers.iter().map(|answer| answer.0).collect();
        let heading = format!("No orders from {name}");
        match widgets::question(context, &heading, &text, &labels, labels.len() - 1).map(|nth| answers[nth].1) {
            Some(Some(level)) => self.thinking.stand_in(&self.game, side, level),
            Some(None) => self.wait.menu_open = true,
            None => {}
        }
    }
}
