//! Changing the kind of a command, or of the scenario. It asks first if anything would be lost.

use egui::Context;

use crate::app::editor::{EditForm, EditIntent, EditorDialog};
use crate::app::theme::widgets;
use crate::model::CommandKind;
use crate::scenario::edit;
use crate::text::{count, list};

pub struct KindChange {
    side: usize,
    index: usize,
    kind: CommandKind,
    losses: Vec<&'static str>,
}

pub fn change_kind(form: &mut EditForm, side: usize, index: usize, kind: CommandKind) {
    let losses = edit::lost_with_kind(&form.work.scenario, side, index, kind);
    if losses.is_empty() {
        form.prune(|scenario| edit::set_kind(scenario, side, index, kind));
    } else {
        form.ask(EditIntent::Open(EditorDialog::ChangeKind(KindChange { side, index, kind, losses })));
    }
}

impl KindChange {
    pub fn show(&self, form: &mut EditForm, context: &Context) -> bool {
        let name = &form.work.scenario.sides[self.side].commands[self.index].name;
        let heading = format!("Change it to {}?", self.kind.name());
        let text = format!("{name} would lose {}. Only Undo would bring that back.", list(&self.losses));
        let answer = widgets::question(context, &heading, &text, &["Change it", "Cancel"], 1);
        if answer == Some(0) {
            form.prune(|scenario| edit::set_kind(scenario, self.side, self.index, self.kind));
        }
        answer.is_none()
    }
}

pub fn ask_about_a_battle(form: &mut EditForm, context: &Context) -> bool {
    let scenario = &mut form.work.scenario;
    let length = count(scenario.last_turn as usize, scenario.turn.name());
    let text = format!("A battle takes one day. The file would no longer say that the campaign takes {length}.");
    let answer = widgets::question(context, "Make it a single battle?", &text, &["Change it", "Cancel"], 1);
    if answer == Some(0) {
        scenario.set_single_battle(true, &mut form.work.set_aside);
    }
    answer.is_none()
}
