//! The keyboard. One table gives both the bindings and the list of them.

use egui::{Key, Modifiers, Ui, Vec2};

use super::dialogs::Dialog;
use super::map::Layer;
use super::{Desk, Intent};
use crate::app::chart::Camera;
use crate::app::settings::Settings;
use crate::model::Command;

const PAN_STEP: f32 = 90.0;
const ZOOM_STEP: f32 = 1.3;

#[derive(Clone, Copy)]
enum Action {
    EndTurn,
    Next,
    Hold,
    TearUp,
    Type,
    SelectAll,
    Undo,
    Redo,
    Skip,
    Replay,
    Pan(Vec2),
    Zoom(f32),
    WholeMap,
    Show(Layer),
    Table,
    Briefing,
    Save,
    Help,
    Back,
}

type Binding = (Modifiers, Key, Action);

const fn plain(key: Key, action: Action) -> Binding {
    (Modifiers::NONE, key, action)
}

const fn ctrl(key: Key, action: Action) -> Binding {
    (Modifiers::COMMAND, key, action)
}

/// What the list shows, and the bindings behind each line. Shift+Ctrl+Z must come before Ctrl+Z, which matches it too.
const KEYS: [(&str, &str, &[Binding]); 18] = [
    ("Enter", "End the turn", &[plain(Key::Enter, Action::EndTurn)]),
    ("N", "Next command without orders", &[plain(Key::N, Action::Next)]),
    ("H", "Hold", &[plain(Key::H, Action::Hold)]),
    (
        "Delete",
        "Tear up the unsent order",
        &[plain(Key::Delete, Action::TearUp), plain(Key::Backspace, Action::TearUp)],
    ),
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
    ("P", "Play the last turn again", &[plain(Key::P, Action::Replay)]),
    (
        "Arrows",
        "Pan",
        &[
            plain(Key::ArrowLeft, Action::Pan(Vec2::LEFT)),
            plain(Key::ArrowRight, Action::Pan(Vec2::RIGHT)),
            plain(Key::ArrowUp, Action::Pan(Vec2::UP)),
            plain(Key::ArrowDown, Action::Pan(Vec2::DOWN)),
        ],
    ),
    (
        "+, −",
        "Zoom",
        &[
            plain(Key::Plus, Action::Zoom(ZOOM_STEP)),
            plain(Key::Equals, Action::Zoom(ZOOM_STEP)),
            plain(Key::Minus, Action::Zoom(1.0 / ZOOM_STEP)),
        ],
    ),
    ("Home", "Show the whole map", &[plain(Key::Home, Action::WholeMap)]),
    (
        "1, 2, 3",
        "Roads, lines, scouting",
        &[
            plain(Key::Num1, Action::Show(Layer::Roads)),
            plain(Key::Num2, Action::Show(Layer::Lines)),
            plain(Key::Num3, Action::Show(Layer::Scouting)),
        ],
    ),
    ("M", "Open or fold the march table", &[plain(Key::M, Action::Table)]),
    ("B", "Briefing", &[plain(Key::B, Action::Briefing)]),
    ("Ctrl+S", "Save", &[ctrl(Key::S, Action::Save)]),
    ("F1", "This list", &[plain(Key::F1, Action::Help)]),
    ("Esc", "Deselect, then the menu", &[plain(Key::Escape, Action::Back)]),
];

pub fn listed() -> impl Iterator<Item = (&'static str, &'static str)> {
    KEYS.iter().map(|&(keys, meaning, _)| (keys, meaning))
}

impl Desk {
    pub(super) fn read_keys(&mut self, ui: &Ui, settings: &Settings) {
        let context = ui.ctx();
        let covered = self.dialog.is_some()
            || context.memory(|memory| memory.top_modal_layer().is_some())
            || egui::Popup::is_any_open(context);
        if covered || self.panel.is_typing() {
            return;
        }
        for &(modifiers, key, action) in KEYS.iter().flat_map(|line| line.2) {
            // A button reached with Tab keeps the keys that press it.
            let presses_a_button = matches!(key, Key::Enter | Key::Space) && context.egui_wants_keyboard_input();
            let held_down =
                |event: &egui::Event| matches!(event, egui::Event::Key { key: Key::Enter, repeat: true, .. });
            if !presses_a_button
                && context.input_mut(|input| !input.events.iter().any(held_down) && input.consume_key(modifiers, key))
            {
                context.input_mut(|input| input.events.retain(|event| !matches!(event, egui::Event::Text(_))));
                self.act(action, settings);
                context.request_repaint();
            }
        }
    }

    fn act(&mut self, action: Action, settings: &Settings) {
        match action {
            Action::Skip | Action::EndTurn | Action::Back if self.playback.is_some() => self.playback = None,
            Action::Pan(direction) => self.camera.pan(direction * PAN_STEP),
            Action::Zoom(factor) => self.camera.zoom(factor, None),
            Action::WholeMap => self.camera = Camera::framing(self.atlas.bounds.expand(1.0)),
            Action::Show(layer) => self.layer = layer,
            Action::Table => self.table_open ^= true,
            Action::Briefing => self.dialog = Some(Dialog::Briefing),
            Action::Help => self.dialog = Some(Dialog::Keys),
            Action::Save => self.intent = Some(Intent::Save),
            Action::Replay => self.play_back(),
            Action::EndTurn => self.end_turn(settings),
            Action::Back if self.selection.is_empty() && !self.panel.has_unwritten_line() => {
                self.dialog = Some(Dialog::Menu)
            }
            Action::Back => self.select(Vec::new()),
            _ if !self.is_open() => {}
            Action::Next => self.select_next_without_orders(),
            Action::Hold => self.hold(),
            Action::TearUp => self.tear_up(),
            Action::Type => self.panel.start_typing(),
            Action::SelectAll => self.select(self.view.commands.iter().map(Command::id).collect()),
            Action::Undo => self.undo(),
            Action::Redo => self.redo(),
            Action::Skip => {}
        }
    }
}
