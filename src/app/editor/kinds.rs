//! Changing the kind of a command, or of the scenario. It asks first if anything would be lost.

use egui::Context;

use super::dialog::Dialog;
use super::form::{Form, Intent};
use crate::app::theme::widgets;
use crate::model::CommandKind;
use crate::scenario::edit;
use crate::scenario::format::Scenario;
use crate::text::list;

pub struct KindChange {
    side: usize,
    index: usize,
    kind: CommandKind,
    losses: Vec<&'static str>,
}

impl KindChange {
    pub fn new(scenario: &Scenario, side: usize, index: usize, kind: CommandKind) -> Self {
        Self { side, index, kind, losses: edit::lost_with_kind(scenario, side, index, kind) }
    }
}

pub fn change_kind(form: &mut Form, change: KindChange) {
    if change.losses.is_empty() {
        form.prune(|scenario| edit::set_kind(scenario, change.side, change.index, change.kind));
    } else {
        form.ask(Intent::Open(Dialog::ChangeKind(change)));
    }
}

pub fn ask_about_a_battle(form: &mut Form, context: &Context) -> Option<Dialog> {
    let scenario = &mut form.work.scenario;
    let length = crate::text::count(scenario.last_turn as usize, scenario.turn.name());
    let text = format!("A battle takes one day. The file would no longer say that the campaign takes {length}.");
    match widgets::question(context, "Make it a single battle?", &text, &["Change it", "Cancel"], 1) {
        None => return Some(Dialog::MakeABattle),
        Some(0) => scenario.set_single_battle(true, &mut form.work.set_aside),
        Some(_) => {}
    }
    None
}

pub fn ask_about_the_kind(form: &mut Form, context: &Context, change: KindChange) -> Option<Dialog> {
    let name = &form.work.scenario.sides[change.side].commands[change.index].name;
    let text = format!("{name} would lose {}. Only Undo would bring that back.", list(&change.losses));
    match widgets::question(
        context,
        &format!("Change it to {}?", change.kind.name()),
        &text,
        &["Change it", "Cancel"],
        1,
    ) {
        None => return Some(Dialog::ChangeKind(change)),
        Some(0) => change_kind(form, KindChange { losses: Vec::new(), ..change }),
        Some(_) => {}
    }
    None
}
