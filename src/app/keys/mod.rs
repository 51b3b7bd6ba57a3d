//! The keyboard: what is bound, what was pressed, and what to call it on screen.

mod chord;
pub mod cursor;
pub mod focus;
mod help;
mod keymap;
mod mac_click;
mod shortcut;

use std::sync::Arc;

use egui::{Context, Event, Id, Key, Rect, Vec2};

pub use chord::{Chord, for_this_system, is_a_function_key};
pub use help::help;
pub use keymap::Keymap;
pub use shortcut::{Group, Scope, Shortcut};

use super::map_view::Camera;
use super::theme::widgets;

const PAN_STEP: f32 = 90.0;
const ZOOM_STEP: f32 = 1.3;

/// For the pass of this number.
#[derive(Clone, PartialEq)]
struct Suspended(u64);

/// Leaves the bindings in egui's memory, where any tooltip can find them.
pub fn install(context: &Context, keymap: &Keymap) {
    if *bound(context) != *keymap {
        context.data_mut(|data| data.insert_temp(Id::NULL, Arc::new(keymap.clone())));
    }
    focus::install(context);
    context.plugin_or_default::<mac_click::CtrlClick>();
}

fn bound(context: &Context) -> Arc<Keymap> {
    context.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
}

impl Shortcut {
    /// The first that is bound to it.
    pub fn chord(self, context: &Context) -> Option<Chord> {
        bound(context).keys(self).first().copied()
    }

    pub fn key(self, context: &Context) -> Option<String> {
        self.chord(context).map(|chord| chord.label(context))
    }

    /// "Undo (Ctrl+Z)", or with no key bound "Undo".
    pub fn hint(self, context: &Context, text: &str) -> String {
        let (words, stop) = text.strip_suffix('.').map_or((text, ""), |words| (words, "."));
        self.key(context).map_or(text.into(), |key| format!("{words} ({key}){stop}"))
    }

    /// Takes its presses, even under a dialog.
    pub fn pressed(self, context: &Context) -> bool {
        let keymap = bound(context);
        !take(context, |chord| keymap.keys(self).contains(&chord).then_some(self)).is_empty()
    }
}

/// No shortcut works in the next frame, whose key is about to be bound.
pub fn suspend(context: &Context) {
    let next = Suspended(context.cumulative_pass_nr() + 1);
    context.data_mut(|data| data.insert_temp(Id::NULL, next));
}

/// Whether a dialog or a list has the keyboard.
pub fn are_taken(context: &Context) -> bool {
    context.memory(|memory| memory.top_modal_layer().is_some()) || egui::Popup::is_any_open(context)
}

/// Takes this frame's presses of a screen's keys, in order.
pub fn read(context: &Context, scope: Scope) -> Vec<Shortcut> {
    let keymap = bound(context);
    // The manual is shown after the screen, and reads its own key.
    take(context, |chord| keymap.find(scope, chord).filter(|&shortcut| shortcut != Shortcut::Manual))
}

fn take(context: &Context, meaning: impl Fn(Chord) -> Option<Shortcut>) -> Vec<Shortcut> {
    if context.data(|data| data.get_temp(Id::NULL)) == Some(Suspended(context.cumulative_pass_nr())) {
        return Vec::new();
    }
    let (typing, on_a_control) = (context.text_edit_focused(), widgets::control_has_focus(context));
    let is_free = |chord: &Chord| {
        let is_a_bare_arrow = chord::is_an_arrow(chord.key) && chord.modifiers().is_none();
        let works_controls = matches!(chord.key, Key::Enter | Key::Space) || is_a_bare_arrow;
        !(typing && chord.edits_text() || on_a_control && works_controls)
    };
    let mut taken = Vec::new();
    context.input_mut(|input| {
        input.events.retain(|event| {
            let &Event::Key { key, physical_key, modifiers, pressed: true, repeat } = event else { return true };
            // On a French keyboard the row of figures types signs.
            let figure = physical_key.filter(|key| key.name().parse::<u8>().is_ok());
            let bound_to = |key| Chord::of(key, modifiers).filter(is_free).and_then(&meaning);
            let shortcut = bound_to(key).or_else(|| bound_to(figure?));
            taken.extend(shortcut.filter(|shortcut| !repeat || shortcut.repeats()));
            shortcut.is_none()
        });
        if !taken.is_empty() && !typing {
            input.events.retain(|event| !matches!(event, Event::Text(_)));
        }
    });
    if !taken.is_empty() {
        context.request_repaint();
    }
    taken
}

/// Returns whether it was one of the camera's.
pub fn steer(shortcut: Shortcut, camera: &mut Camera, bounds: Rect) -> bool {
    match shortcut {
        Shortcut::PanLeft => camera.pan(Vec2::LEFT * PAN_STEP),
        Shortcut::PanRight => camera.pan(Vec2::RIGHT * PAN_STEP),
        Shortcut::PanUp => camera.pan(Vec2::UP * PAN_STEP),
        Shortcut::PanDown => camera.pan(Vec2::DOWN * PAN_STEP),
        Shortcut::ZoomIn => camera.zoom(ZOOM_STEP, None),
        Shortcut::ZoomOut => camera.zoom(1.0 / ZOOM_STEP, None),
        Shortcut::WholeMap => *camera = Camera::framing(bounds.expand(1.0)),
        _ => return false,
    }
    true
}
