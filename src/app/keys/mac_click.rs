//! On macOS a click with Ctrl held is a right click.

use egui::os::OperatingSystem;
use egui::{Context, Event, PointerButton, RawInput};

#[derive(Default)]
pub struct CtrlClick {
    /// Ctrl may be let go before the button is.
    is_down: bool,
}

impl egui::Plugin for CtrlClick {
    fn debug_name(&self) -> &'static str {
        "Ctrl-click"
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        for event in input.events.iter_mut().filter(|_| context.os() == OperatingSystem::Mac) {
            if let Event::PointerButton { button: button @ PointerButton::Primary, pressed, modifiers, .. } = event {
                if *pressed {
                    self.is_down = modifiers.ctrl;
                }
                if self.is_down {
                    *button = PointerButton::Secondary;
                    modifiers.ctrl = false;
                }
            }
        }
    }
}
