//! Which of Ctrl, Alt and Shift are held, in place of the egui integration's own account.
//!
//! That goes by what a key means, which can change while it is down: on X11, Alt is let go as Meta if Shift is held,
//! and would stick. It also looks only once a frame, by when a quick Ctrl+Z has come and gone.

use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::EguiInputSet;
use bevy_egui::input::ModifierKeysState;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Modifier {
    Shift,
    Ctrl,
    Alt,
    Super,
}

/// Each by the key that was pressed for it.
#[derive(Default)]
struct Held(Vec<(KeyCode, Modifier)>);

/// By its meaning, since people swap Ctrl and Caps Lock.
fn modifier(code: KeyCode, meaning: &Key) -> Option<Modifier> {
    match (meaning, code) {
        (Key::Shift, _) => Some(Modifier::Shift),
        (Key::Control, _) => Some(Modifier::Ctrl),
        (Key::Alt, _) | (Key::Meta, KeyCode::AltLeft | KeyCode::AltRight) => Some(Modifier::Alt),
        (Key::Super | Key::Meta, _) => Some(Modifier::Super),
        _ => None,
    }
}

impl Held {
    /// Takes in a frame's keys, each with whether it went down. Returns those that count in that frame: the held
    /// ones, and any that were let go after a key or a click.
    fn follow<'a>(&mut self, keys: impl Iterator<Item = (KeyCode, &'a Key, bool)>, mut used: bool) -> Vec<Modifier> {
        let mut counted = Vec::new();
        for (code, meaning, is_pressed) in keys {
            let released = self.0.extract_if(.., |(held, _)| *held == code).map(|(_, modifier)| modifier).last();
            counted.extend(released.filter(|_| used));
            match modifier(code, meaning).filter(|_| is_pressed) {
                Some(modifier) => self.0.push((code, modifier)),
                None => used |= is_pressed,
            }
        }
        counted.extend(self.0.iter().map(|&(_, modifier)| modifier));
        counted
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, tell_egui.after(EguiInputSet::InitReading).before(EguiInputSet::FocusContext));
}

fn tell_egui(
    (mut keys, mut focus_lost): (MessageReader<KeyboardInput>, MessageReader<KeyboardFocusLost>),
    buttons: Res<ButtonInput<MouseButton>>,
    mut held: Local<Held>,
    mut state: ResMut<ModifierKeysState>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if focus_lost.read().count() > 0 {
        held.0.clear();
    }
    let keys = keys.read().map(|key| (key.key_code, &key.logical_key, key.state.is_pressed()));
    let counted = held.follow(keys, buttons.get_just_released().next().is_some());
    state.shift = counted.contains(&Modifier::Shift);
    state.ctrl = counted.contains(&Modifier::Ctrl);
    state.alt = counted.contains(&Modifier::Alt);
    state.win = counted.contains(&Modifier::Super);
    if counted.len() > held.0.len() {
        redraw.write(RequestRedraw);
    }
}

#[cfg(test)]
mod tests {
    use KeyCode::{AltLeft, CapsLock, ControlLeft, KeyZ, ShiftLeft};

    use super::*;

    #[test]
    fn a_key_is_let_go_whatever_it_has_come_to_mean() {
        let mut held = Held::default();
        let keys = [(AltLeft, &Key::Alt, true), (ShiftLeft, &Key::Shift, true), (AltLeft, &Key::Meta, false)];
        assert_eq!(held.follow(keys.into_iter(), false), [Modifier::Shift]);
        assert_eq!(held.follow([(ShiftLeft, &Key::Shift, false)].into_iter(), false), []);
        assert_eq!(held.follow([(CapsLock, &Key::Control, true)].into_iter(), false), [Modifier::Ctrl]);
    }

    #[test]
    fn a_chord_that_comes_and_goes_in_one_frame_counts_in_that_frame_alone() {
        let (mut held, z) = (Held::default(), Key::Character("z".into()));
        let keys = [(ControlLeft, &Key::Control, true), (KeyZ, &z, true), (ControlLeft, &Key::Control, false)];
        assert_eq!(held.follow(keys.into_iter(), false), [Modifier::Ctrl]);
        assert_eq!(held.follow([].into_iter(), false), []);
    }
}
