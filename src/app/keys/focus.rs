//! Shows which control has the keyboard, on every screen: it is ringed, and scrolled into view.

use egui::accesskit::{Action, ActionRequest, NodeId, TreeId};
use egui::{Context, Event, FocusDirection, Id, Key, LayerId, Order, RawInput, StrokeKind, Ui};

use crate::app::theme::{self, widgets};

#[derive(Default)]
struct Ring {
    round: Option<Id>,
    to_reveal: Option<Id>,
}

impl egui::Plugin for Ring {
    fn debug_name(&self) -> &'static str {
        "the focus ring"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        input.events.extend(self.to_reveal.take().map(|id| scroll_into_view(id.accesskit_id())));
    }

    fn on_begin_pass(&mut self, ui: &mut Ui) {
        // An Enter held down must not answer dialogs that have not been read.
        if !ui.text_edit_focused() {
            let is_held = |event: &Event| matches!(event, Event::Key { key: Key::Enter, repeat: true, .. });
            ui.input_mut(|input| input.events.retain(|event| !is_held(event)));
        }
        // egui has let go of the control already. The same Esc should not deselect as well.
        let on_a_control = self.round.is_some_and(|id| egui::TextEdit::load_state(ui.ctx(), id).is_none());
        if on_a_control && !super::are_taken(ui.ctx()) {
            widgets::pressed(ui, Key::Escape);
        }
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        let context = ui.ctx();
        let focused = context.memory(|memory| memory.focused());
        let control = focused.and_then(|id| context.viewport(|viewport| viewport.this_pass.widgets.get(id).copied()));
        let before = std::mem::replace(&mut self.round, control.map(|control| control.id));
        let Some(control) = control else { return };
        let (whole, shown) = (control.rect, control.interact_rect);
        if before != self.round && shown.height() < whole.height() - 1.0 {
            self.to_reveal = self.round;
            context.request_repaint();
        }
        // A field has its own border and its caret.
        if shown.is_positive() && !context.text_edit_focused() {
            let painter = context.layer_painter(LayerId::new(Order::Tooltip, Id::new("focus ring")));
            painter.rect_stroke(shown, 4, (1.5, theme::WELL), StrokeKind::Outside);
            painter.rect_stroke(shown.expand(1.0), 5, (2.0, theme::SELECTED), StrokeKind::Outside);
        }
    }
}

/// What a screen reader would send.
pub fn scroll_into_view(target_node: NodeId) -> Event {
    let request = ActionRequest { action: Action::ScrollIntoView, target_tree: TreeId::ROOT, target_node, data: None };
    Event::AccessKitActionRequest(request)
}

pub(super) fn install(context: &Context) {
    context.plugin_or_default::<Ring>();
}

/// Gives the keyboard back to the map.
pub fn release(context: &Context) {
    context.memory_mut(|memory| memory.stop_text_input());
}

/// Gives the keyboard to the next control that is shown.
pub fn enter(context: &Context) {
    release(context);
    context.memory_mut(|memory| memory.move_focus(FocusDirection::Next));
}

/// For a screen with no map to steer, where an arrow would otherwise do nothing until Tab had been pressed.
pub fn enter_by_arrow(context: &Context) {
    let arrow = context.input(|input| input.key_pressed(Key::ArrowDown) || input.key_pressed(Key::ArrowUp));
    if arrow && !context.egui_wants_keyboard_input() && !super::are_taken(context) {
        enter(context);
    }
}
