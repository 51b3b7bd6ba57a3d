use egui::{Context, Grid, Key, RichText, Ui};

use super::{BattleScreen, Wish};
use crate::app::keys;
use crate::app::screens::{MenuChoice, game_menu};
use crate::app::services::SessionRequest;
use crate::app::theme::{self, livery, widgets};
use crate::battle::{Battle, Morale, Piece};
use crate::text::thousands;

const MOUSE: [(&str, &str); 10] = [
    ("Click", "Select a piece; Shift adds"),
    ("Double-click", "Select its like in its command"),
    ("Shift+drag", "Select everything in a box"),
    ("Drag a piece", "Move it, with the rest of the selection"),
    ("Drag the knob", "Wheel"),
    ("Right-click", "Move as far as they can that way"),
    ("Right-drag", "Move there, and face the way you drag"),
    ("Right-click an enemy", "Shoot at it, or charge it"),
    ("Drag the ground", "Pan"),
    ("Wheel", "Zoom at the pointer"),
];

#[derive(Clone, Copy)]
pub enum Dialog {
    Menu,
    Keys,
    Briefing,
    HandOver,
    Verdict,
}

impl BattleScreen {
    pub(super) fn dialogs(&mut self, context: &Context, battle: &Battle, testing: bool) {
        let Some(dialog) = self.dialog.take() else { return };
        let done = match dialog {
            Dialog::Keys => keys::help(context, &MOUSE, keys::Scope::Battle),
            Dialog::Menu => game_menu(context, testing).map(|choice| self.choose(choice)).is_some(),
            Dialog::Briefing => {
                let (done, closed) = widgets::dialog(context, self.title(), 560.0, |ui| {
                    widgets::dialog_body(ui, |ui| self.briefing(ui, battle));
                    widgets::close_button(ui, "To the field")
                });
                done || closed
            }
            Dialog::HandOver => {
                let text = "The computer leads both armies to the end of the battle. This cannot be undone.";
                let answer = widgets::question(context, "Leave it to the staff?", text, &["Finish it", "Fight on"], 1);
                self.wishes.extend((answer == Some(0)).then_some(Wish::StaffFinishes));
                answer.is_some()
            }
            Dialog::Verdict => self.verdict(context, battle),
        };
        if done {
            context.request_repaint();
        } else {
            self.dialog = Some(dialog);
        }
    }

    fn choose(&mut self, choice: MenuChoice) {
        match choice {
            MenuChoice::Back => {}
            MenuChoice::Briefing => self.dialog = Some(Dialog::Briefing),
            MenuChoice::Keys => self.dialog = Some(Dialog::Keys),
            MenuChoice::Session(intent) => self.intent = Some(intent),
        }
    }

    fn briefing(&self, ui: &mut Ui, battle: &Battle) {
        if self.theatre.single_battle.is_some() {
            widgets::prose(ui, &self.theatre.briefing);
        }
        widgets::section(ui, "How to win");
        ui.label(self.how_to_win(battle));
    }

    pub(super) fn how_to_win(&self, battle: &Battle) -> String {
        format!(
            "Break the other army. Failing that, at {} the attacker ({}) must have more foot and horse in good order \
             inside the starred ring, or victory goes to the defender ({}).",
            battle.time_of(battle.last_turn),
            self.side_name(0),
            self.side_name(1)
        )
    }

    /// Returns whether it was closed.
    fn verdict(&mut self, context: &Context, battle: &Battle) -> bool {
        let Some(verdict) = battle.verdict else { return true };
        let victor = self.side_name(verdict.victor);
        let reason = match verdict.victor {
            _ if verdict.broken => {
                let beaten = 1 - verdict.victor;
                let (role, name) = (["attacking", "defending"][beaten], self.side_name(beaten));
                format!("At {} the {role} army ({name}) breaks.", battle.time_of(battle.turn))
            }
            0 => "Night falls with the attacker on the objective.".into(),
            _ => "Night falls, and the attacker has not taken the objective.".into(),
        };
        let ((leave, look), closed) = widgets::dialog(context, &format!("Victory to {victor}"), 480.0, |ui| {
            ui.label(RichText::new(reason).font(theme::italic(19.0)));
            widgets::card(ui, |ui| self.butchers_bill(ui, battle));
            widgets::buttons(ui, |ui| {
                let leave = ui.add(widgets::primary(self.way_out())).clicked() || widgets::pressed(ui, Key::Enter);
                (leave, ui.add(widgets::secondary("Look at the field")).clicked())
            })
        });
        if leave {
            self.intent = Some(SessionRequest::MoveOn);
        }
        leave || look || closed
    }

    fn butchers_bill(&self, ui: &mut Ui, battle: &Battle) {
        Grid::new("bill").min_col_width(100.0).min_row_height(22.0).show(ui, |ui| {
            ["", "Men", "Lost", "Fled"].into_iter().for_each(|heading| _ = ui.label(widgets::caption(heading)));
            ui.end_row();
            for (army, host) in battle.hosts.iter().enumerate() {
                let sum = |men: &dyn Fn(&Piece) -> u32| {
                    let pieces = battle.all_of(army);
                    thousands(pieces.map(|piece| u64::from(men(piece))).sum::<u64>())
                };
                ui.label(widgets::strong(self.side_name(army)).color(livery(host.side).light));
                ui.label(sum(&|piece| piece.full));
                ui.label(sum(&|piece| piece.full - piece.men));
                ui.label(sum(&|piece| if piece.morale == Morale::Routed { piece.men } else { 0 }));
                ui.end_row();
            }
        });
    }
}
