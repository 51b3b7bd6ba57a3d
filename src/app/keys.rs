//! Key tables. One table gives both the bindings and the list of them.

use egui::{Context, Grid, Key, Modifiers, Rect, RichText, Ui, Vec2};

use super::chart::Camera;
use super::theme::{self, widgets};

const PAN_STEP: f32 = 90.0;
const ZOOM_STEP: f32 = 1.3;

pub type Binding<A> = (Modifiers, Key, A);
/// The keys as the list shows them, what they do, and the bindings behind that.
pub type Line<A> = (&'static str, &'static str, &'static [Binding<A>]);

pub const fn plain<A>(key: Key, action: A) -> Binding<A> {
    (Modifiers::NONE, key, action)
}

pub const fn ctrl<A>(key: Key, action: A) -> Binding<A> {
    (Modifiers::COMMAND, key, action)
}

#[derive(Clone, Copy)]
enum Steer {
    Pan(Vec2),
    Zoom(f32),
    WholeMap,
}

const CAMERA: [Line<Steer>; 3] = [
    (
        "Arrows",
        "Pan",
        &[
            plain(Key::ArrowLeft, Steer::Pan(Vec2::LEFT)),
            plain(Key::ArrowRight, Steer::Pan(Vec2::RIGHT)),
            plain(Key::ArrowUp, Steer::Pan(Vec2::UP)),
            plain(Key::ArrowDown, Steer::Pan(Vec2::DOWN)),
        ],
    ),
    (
        "+, −",
        "Zoom",
        &[
            plain(Key::Plus, Steer::Zoom(ZOOM_STEP)),
            plain(Key::Equals, Steer::Zoom(ZOOM_STEP)),
            plain(Key::Minus, Steer::Zoom(1.0 / ZOOM_STEP)),
        ],
    ),
    ("Home", "Show the whole map", &[plain(Key::Home, Steer::WholeMap)]),
];

/// Whether a dialog or a list has the keyboard.
pub fn are_taken(context: &Context) -> bool {
    context.memory(|memory| memory.top_modal_layer().is_some()) || egui::Popup::is_any_open(context)
}

/// Takes this frame's presses of the table's keys.
pub fn read<A: Copy>(context: &Context, table: &[Line<A>]) -> Vec<A> {
    let pressed = |&&(modifiers, key, _): &&Binding<A>| {
        // A button reached with Tab keeps the keys that press it.
        let presses_a_button = matches!(key, Key::Enter | Key::Space) && context.egui_wants_keyboard_input();
        let held_down = |event: &egui::Event| matches!(event, egui::Event::Key { key: Key::Enter, repeat: true, .. });
        !presses_a_button
            && context.input_mut(|input| !input.events.iter().any(held_down) && input.consume_key(modifiers, key))
    };
    let actions: Vec<A> = table.iter().flat_map(|line| line.2).filter(pressed).map(|binding| binding.2).collect();
    if !actions.is_empty() {
        context.input_mut(|input| input.events.retain(|event| !matches!(event, egui::Event::Text(_))));
        context.request_repaint();
    }
    actions
}

pub fn steer(context: &Context, camera: &mut Camera, bounds: Rect) {
    for steer in read(context, &CAMERA) {
        match steer {
            Steer::Pan(direction) => camera.pan(direction * PAN_STEP),
            Steer::Zoom(factor) => camera.zoom(factor, None),
            Steer::WholeMap => *camera = Camera::framing(bounds.expand(1.0)),
        }
    }
}

/// Returns whether it was closed.
pub fn help<A>(context: &Context, mouse: &[(&str, &str)], table: &[Line<A>]) -> bool {
    let list = |ui: &mut Ui, name: &str, lines: Vec<(&str, &str)>| {
        ui.label(widgets::caption(name));
        Grid::new(name).spacing([14.0, 3.0]).min_row_height(18.0).show(ui, |ui| {
            for (keys, meaning) in lines {
                ui.label(RichText::new(keys).font(theme::bold(12.5)).color(theme::GOLD));
                ui.label(RichText::new(meaning).size(12.5));
                ui.end_row();
            }
        });
    };
    let keys = table.iter().map(|line| (line.0, line.1)).chain(CAMERA.iter().map(|line| (line.0, line.1)));
    let keys = keys.chain([("F2", "The manual, at the tooltip's rule")]);
    let (done, closed) = widgets::dialog(context, "Mouse and keys", 780.0, |ui| {
        widgets::dialog_body(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| list(ui, "Mouse", mouse.into()));
                ui.add_space(24.0);
                ui.vertical(|ui| list(ui, "Keys", keys.collect()));
            })
        });
        widgets::close_button(ui, "Close")
    });
    done || closed
}
