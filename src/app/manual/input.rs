//! Keeps the keys and the pointer from the screen beneath, which is drawn first and would have the first of them.

use egui::{Context, Event, Pos2, RawInput, Ui};

use crate::app::keys::is_a_function_key;

#[derive(Default)]
struct Guard {
    keys: Vec<Event>,
    /// Where the pointer is to be lifted from, and then put back.
    lift: Option<Pos2>,
    put_back: Option<Pos2>,
}

impl egui::Plugin for Guard {
    fn debug_name(&self) -> &'static str {
        "the manual's guard"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        let back = self.put_back.map(Event::PointerMoved);
        self.put_back = self.lift.take();
        input.events.splice(..0, back.into_iter().chain(self.put_back.map(|_| Event::PointerGone)));
    }

    fn on_begin_pass(&mut self, ui: &mut Ui) {
        let is_typed = |event: &mut Event| match event {
            // No dialog acts on these, and one of them switches to full screen.
            Event::Key { key, .. } => !is_a_function_key(*key),
            _ => matches!(event, Event::Text(_) | Event::Paste(_) | Event::Copy | Event::Cut),
        };
        let on_top = ui.memory(|memory| memory.top_modal_layer()).is_some_and(|layer| layer.id == super::id());
        self.keys = ui.input_mut(|input| input.events.extract_if(.., |event| on_top && is_typed(event)).collect());
    }
}

/// Gives back this frame's keys, for the manual to read.
pub fn release_keys(context: &Context) {
    let keys = std::mem::take(&mut context.plugin_or_default::<Guard>().lock().keys);
    context.input_mut(|input| input.events.extend(keys));
}

/// egui leaves a tooltip up until the pointer goes, whatever covers its widget. So the pointer goes for a frame.
pub fn dismiss_tooltips(context: &Context) {
    let pointer = context.pointer_hover_pos();
    context.plugin_or_default::<Guard>().lock().lift = pointer;
}
