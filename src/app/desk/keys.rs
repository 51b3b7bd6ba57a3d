//! The desk's keys.

use egui::{Key, Modifiers, Ui};

use super::dialogs::Dialog;
use super::map::Layer;
use super::{Desk, Intent};
use crate::app::keys::{self, Line, ctrl, plain};
use crate::app::settings::Settings;
use crate::model::Command;

#[derive(Clone, Copy)]
pub enum Action {
    EndTurn,
    Next,
    Hold,
    Planner,
    TearUp,
    Type,
    SelectAll,
    Undo,
    Redo,
    Skip,
    Replay,
    Pause,
    Step(i32),
    Treasury,
    Show(Layer),
    Table,
    Briefing,
    Save,
    Help,
    Back,
}

/// Shift+Ctrl+Z must come before Ctrl+Z, which matches it too.
pub const KEYS: [Line<Action>; 19] = [
    ("Enter", "End the turn", &[plain(Key::Enter, Action::EndTurn)]),
    ("N", "Next command without orders", &[plain(Key::N, Action::Next)]),
    ("H", "Hold", &[plain(Key::H, Action::Hold)]),
    (
        "Delete",
        "Tear up the unsent order",
        &[plain(Key::Delete, Action::TearUp), plain(Key::Backspace, Action::TearUp)],
    ),
    ("S", "Staff planner; Enter issues its orders", &[plain(Key::S, Action::Planner)]),
    ("T", "Type an order", &[plain(Key::T, Action::Type)]),
    ("Ctrl+A", "Select every command", &[ctrl(Key::A, Action::SelectAll)]),
    (
        "Ctrl+Z, Ctrl+Y",
        "Undo, redo",
        &[
            (Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z, Action::Redo),
            ctrl(Key::Z, Action::Undo),
            ctrl(Key::Y, Action::Redo),
        ],
    ),
    ("Space", "Skip the playback", &[plain(Key::Space, Action::Skip)]),
    ("K", "Pause the playback, or go on", &[plain(Key::K, Action::Pause)]),
    (
        "Comma, full stop",
        "Play the day before, the day after",
        &[plain(Key::Comma, Action::Step(-1)), plain(Key::Period, Action::Step(1))],
    ),
    ("P", "Play the last turn again", &[plain(Key::P, Action::Replay)]),
    (
        "1 to 5",
        "Roads, supply, scouting, zones, control",
        &[
            plain(Key::Num1, Action::Show(Layer::Roads)),
            plain(Key::Num2, Action::Show(Layer::Supply)),
            plain(Key::Num3, Action::Show(Layer::Scouting)),
            plain(Key::Num4, Action::Show(Layer::Zones)),
            plain(Key::Num5, Action::Show(Layer::Control)),
        ],
    ),
    ("M", "Open or fold the march table", &[plain(Key::M, Action::Table)]),
    ("R", "Treasury and treaties", &[plain(Key::R, Action::Treasury)]),
    ("B", "Briefing", &[plain(Key::B, Action::Briefing)]),
    ("Ctrl+S", "Save", &[ctrl(Key::S, Action::Save)]),
    ("F1", "This list", &[plain(Key::F1, Action::Help)]),
    ("Esc", "Deselect, then the menu", &[plain(Key::Escape, Action::Back)]),
];

impl Desk {
    pub(super) fn read_keys(&mut self, ui: &Ui, settings: &Settings) {
        if self.dialog.is_none() && !keys::are_taken(ui.ctx()) && !self.panel.is_typing() {
            keys::steer(ui.ctx(), &mut self.camera, self.atlas.bounds);
            keys::read(ui.ctx(), &KEYS).into_iter().for_each(|action| self.act(action, settings));
        }
    }

    fn would_waste_a_week(&self) -> bool {
        let by_the_week = self.view.theatre.calendar.turn == crate::model::TurnLength::Week;
        by_the_week
            && self.is_open()
            && self.draft().is_empty()
            && self.without_orders().count() * 2 > self.view.commands.len()
    }

    fn act(&mut self, action: Action, settings: &Settings) {
        match action {
            Action::Skip | Action::EndTurn | Action::Back if self.playback.is_some() => self.playback = None,
            Action::Show(layer) => self.layer = layer,
            Action::Pause => self.playback.iter_mut().for_each(|playback| playback.pause_or_resume()),
            Action::Step(days) => self.playback.iter_mut().for_each(|playback| playback.step(days)),
            Action::Treasury if self.playback.is_some() => {}
            Action::Treasury => self.dialog = Some(Dialog::Treasury),
            Action::Table => self.table_open ^= true,
            Action::Briefing => self.dialog = Some(Dialog::Briefing),
            Action::Help => self.dialog = Some(Dialog::Keys),
            Action::Save => self.intent = Some(Intent::Save),
            Action::Replay => self.play_back(),
            Action::EndTurn if self.planning().is_some() => self.issue_the_plan(),
            Action::Back if self.planning().is_some() => self.close_planner(),
            // Enter also closes each battle report, and one press too many should not cost a whole week.
            Action::EndTurn if self.would_waste_a_week() => {
                self.announce("No orders are written. To let the week pass, click End week.")
            }
            Action::EndTurn => self.end_turn(settings),
            Action::Back if self.selection.is_empty() && !self.panel.has_unwritten_line() => {
                self.dialog = Some(Dialog::Menu)
            }
            Action::Back => self.select(Vec::new()),
            _ if !self.is_open() => {}
            Action::Planner => self.open_or_close_planner(),
            Action::Hold | Action::TearUp | Action::Next if self.planner.is_some() => {}
            Action::Next => self.select_next_without_orders(),
            Action::Hold => self.hold(),
            Action::TearUp => self.tear_up(),
            Action::Type => {
                self.close_planner();
                self.panel.start_typing();
            }
            Action::SelectAll => self.select(self.view.commands.iter().map(Command::id).collect()),
            Action::Undo => self.undo(),
            Action::Redo => self.redo(),
            Action::Skip => {}
        }
    }
}
