//! Keeps the keys from the screen beneath, which is drawn first and would otherwise have the first of them.

use egui::{Context, Event, Ui};

#[derive(Default)]
struct Keyboard {
    held: Vec<Event>,
}

impl egui::Plugin for Keyboard {
    fn debug_name(&self) -> &'static str {
        "the manual's keyboard"
    }

    fn on_begin_pass(&mut self, ui: &mut Ui) {
        let is_typed = |event: &mut Event| {
            matches!(event, Event::Key { .. } | Event::Text(_) | Event::Paste(_) | Event::Copy | Event::Cut)
        };
        let on_top = ui.memory(|memory| memory.top_modal_layer()).is_some_and(|layer| layer.id == super::id());
        self.held = ui.input_mut(|input| input.events.extract_if(.., |event| on_top && is_typed(event)).collect());
    }
}

/// Gives back this frame's keys, for the manual to read.
pub fn release(context: &Context) {
    let held = std::mem::take(&mut context.plugin_or_default::<Keyboard>().lock().held);
    context.input_mut(|input| input.events.extend(held));
}
