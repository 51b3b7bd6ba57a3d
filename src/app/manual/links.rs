//! The ways into the manual: links, the top bars' button, and tooltips that end with their rule.

use std::rc::Rc;

use egui::{Response, RichText, Ui};

use super::Topic;
use crate::app::keys::Shortcut;
use crate::app::theme::{Hint, icon, reachable_tooltip, widgets};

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
    if widgets::icon_button(ui, icon::BOOK_OPEN, &Shortcut::Manual.hint(ui, "Manual"), true).clicked() {
        super::open(ui.ctx());
    }
}

/// The last line of an explanation that the pointer cannot enter. The key opens the rule instead.
pub fn cite(ui: &mut Ui, topic: Topic) {
    offer(ui, topic);
    let key = Shortcut::Manual.key(ui).map(|key| format!(" (press {key})"));
    ui.label(widgets::muted(format!("{}{}", topic.caption(), key.unwrap_or_default())));
}

fn footer(ui: &mut Ui, topic: Topic) {
    offer(ui, topic);
    ui.spacing_mut().interact_size.y = 16.0;
    ui.horizontal(|ui| {
        link(ui, topic);
        if let Some(key) = Shortcut::Manual.key(ui) {
            ui.label(widgets::muted(format!("({key})")));
        }
    });
}

fn offer(ui: &mut Ui, topic: Topic) {
    super::with_state(ui.ctx(), |state| state.offered = Some(topic));
    ui.add(egui::Separator::default().spacing(3.0));
}

/// So a row or a segment takes `(text, topic)` for its hint.
impl<S: Into<String>> From<(S, Topic)> for Hint {
    fn from((text, topic): (S, Topic)) -> Self {
        Self { text: text.into(), footer: Some(Rc::new(move |ui| footer(ui, topic))) }
    }
}

/// Tooltips that end with a link to their rule. `ui` is the one that the widget is in.
pub trait Explain {
    fn explain(self, ui: &Ui, text: impl Into<String>, topic: Topic) -> Self;
    fn explain_ui(self, ui: &Ui, topic: Topic, contents: impl FnOnce(&mut Ui)) -> Self;
}

impl Explain for Response {
    fn explain(self, ui: &Ui, text: impl Into<String>, topic: Topic) -> Self {
        self.explain_ui(ui, topic, |ui| _ = ui.label(text.into()))
    }

    fn explain_ui(self, ui: &Ui, topic: Topic, contents: impl FnOnce(&mut Ui)) -> Self {
        reachable_tooltip(ui, &self, |ui| {
            contents(ui);
            footer(ui, topic);
        });
        self
    }
}
