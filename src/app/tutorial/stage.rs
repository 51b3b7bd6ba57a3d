//! The coach's way into egui: it sees each finished frame, adds to the next one's input, and keeps room for the card.

use std::collections::VecDeque;
use std::sync::Arc;

use egui::accesskit::NodeId;
use egui::epaint::MarginF32;
use egui::{Context, Event, FullOutput, Key, Modifiers, PointerButton, Pos2, RawInput, SafeAreaInsets};

use super::frame::LastFrame;
use super::lesson::ClickKind;
use crate::app::keys::focus;

#[derive(Default)]
struct Stage {
    /// The card's height. It is asked for in every frame, so everything here lapses once the tutorial is left.
    card: Option<f32>,
    frame: Arc<LastFrame>,
    /// For each coming frame.
    events: VecDeque<Vec<Event>>,
    /// Something else wants the controls' names too.
    named_already: bool,
}

impl egui::Plugin for Stage {
    fn debug_name(&self) -> &'static str {
        "tutorial"
    }

    fn setup(&mut self, context: &Context) {
        self.named_already = context.accesskit_node_builder(egui::accesskit_root_id(), |_| ()).is_some();
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        let card = self.card.take();
        // Dialogs, lists and tooltips all keep to the safe area, so the card covers none of them.
        input.safe_area_insets = Some(SafeAreaInsets(MarginF32 { bottom: card.unwrap_or(0.0), ..MarginF32::ZERO }));
        if card.is_some() {
            context.enable_accesskit();
            input.events.extend(self.events.pop_front().into_iter().flatten());
        } else {
            self.events.clear();
            if !self.named_already {
                context.disable_accesskit();
            }
        }
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        self.frame = self.card.map(|_| Arc::new(LastFrame::of(context, output))).unwrap_or_default();
    }
}

fn with_stage<R>(context: &Context, act: impl FnOnce(&mut Stage) -> R) -> R {
    act(&mut context.plugin_or_default::<Stage>().lock())
}

/// Keeps room for the card, and returns what the last frame showed.
pub fn hold(context: &Context, card_height: f32) -> Arc<LastFrame> {
    with_stage(context, |stage| {
        stage.card = Some(card_height);
        stage.frame.clone()
    })
}

/// Whether some input is still to be given.
pub fn is_busy(context: &Context) -> bool {
    with_stage(context, |stage| !stage.events.is_empty())
}

fn give(context: &Context, frames: impl IntoIterator<Item = Vec<Event>>) {
    with_stage(context, |stage| stage.events.extend(frames));
    context.request_repaint();
}

/// As a mouse would make it. The pointer then goes back to where the player has it.
pub fn gesture(context: &Context, gesture: ClickKind, pos: Pos2) {
    let button = if gesture == ClickKind::RightClick { PointerButton::Secondary } else { PointerButton::Primary };
    let modifiers = if gesture == ClickKind::ShiftClick { Modifiers::SHIFT } else { Modifiers::NONE };
    let [press, release] = [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
    let back = context.pointer_hover_pos().map_or(Event::PointerGone, Event::PointerMoved);
    let click = vec![Event::ModifiersChanged(modifiers), Event::PointerMoved(pos), press, release];
    let leave = vec![Event::ModifiersChanged(Modifiers::NONE), back];
    give(context, [vec![Event::PointerMoved(pos)], click, leave, Vec::new()]);
}

pub fn press(context: &Context, modifiers: Modifiers, key: Key) {
    let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    give(context, [vec![event(true), event(false)], Vec::new(), Vec::new()]);
}

pub fn scroll_to(context: &Context, node: NodeId) {
    give(context, [vec![focus::scroll_into_view(node)], Vec::new()]);
}
