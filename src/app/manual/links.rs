//! The ways into the manual: links, the top bars' button, and tooltips that end with their rule.

use egui::{Response, RichText, Ui};

use super::{KEY, Topic};
use crate::app::theme::{icon, widgets};

/// A link such as "Rule R3: priority", which opens the manual there.
pub fn link(ui: &mut Ui, topic: Topic) -> Response {
    let response = ui.link(RichText::new(topic.caption()).size(12.5));
    if response.clicked() {
        super::open_at(ui.ctx(), topic);
    }
    response
}

/// For a top bar.
pub fn button(ui: &mut Ui) {
    if widgets::icon_button(ui, icon::BOOK_OPEN, &format!("Manual ({})", KEY.name()), true).clicked() {
        super::open(ui.ctx());
    }
}
