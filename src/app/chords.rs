//! Keeps Ctrl, Alt and Shift with the key or click they were held for.
//!
//! The egui integration looks at the modifiers once a frame, after all of its events. When frames are slow, a quick
//! Ctrl+Z has come and gone by then, and would arrive as a plain Z.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::EguiInputSet;
use bevy_egui::input::ModifierKeysState;

/// The modifiers as they really are, while they are being held over.
#[derive(Resource, Default)]
struct HeldOver(Option<ModifierKeysState>);

pub fn plugin(app: &mut App) {
    app.init_resource::<HeldOver>().add_systems(
        PreUpdate,
        (
            hold_over.after(EguiInputSet::InitReading).before(EguiInputSet::FocusContext),
            let_go.after(EguiInputSet::WriteEguiEvents),
        ),
    );
}

fn hold_over(
    mut keys: MessageReader<KeyboardInput>,
    buttons: Res<ButtonInput<MouseButton>>,
    mut modifiers: ResMut<ModifierKeysState>,
    mut held_over: ResMut<HeldOver>,
) {
    let mut used = buttons.get_just_released().next().is_some();
    for key in keys.read() {
        let really = *modifiers;
        let modifier = match key.logical_key {
            Key::Shift => &mut modifiers.shift,
            Key::Control => &mut modifiers.ctrl,
            Key::Alt => &mut modifiers.alt,
            Key::Super | Key::Meta => &mut modifiers.win,
            _ => {
                used |= key.state.is_pressed();
                continue;
            }
        };
        if used && !key.state.is_pressed() {
            *modifier = true;
            held_over.0.get_or_insert(really);
        }
    }
}

fn let_go(
    mut modifiers: ResMut<ModifierKeysState>,
    mut held_over: ResMut<HeldOver>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if let Some(really) = held_over.0.take() {
        *modifiers = really;
        redraw.write(RequestRedraw);
    }
}
