//! Changing the kind of a command, or of the scenario. It asks first if anything would be lost.

use egui::Context;

use super::Editor;
use super::dialog::Dialog;
use crate::app::theme::widgets;
use crate::model::CommandKind;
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
        Self { side, index, kind, losses: scenario.lost_with_kind(side, index, kind) }
    }
}

impl Editor {
    pub(super) fn change_kind(&mut self, change: KindChange) {
        if change.losses.is_empty() {
            self.prune(|scenario| scenario.set_kind(change.side, change.index, change.kind));
        } else {
            self.dialog = Some(Dialog::ChangeKind(change));
        }
    }

    pub(super) fn ask_about_a_battle(&mut self, context: &Context) -> Option<Dialog> {
        let scenario = &mut self.work.scenario;
        let length = crate::text::count(scenario.last_turn as usize, scenario.turn.name());
        let text = format!("A battle takes one day. The file would no longer say that the campaign takes {length}.");
        match widgets::question(context, "Make it a single battle?", &text, &["Change it", "Cancel"], 1) {
            None => return Some(Dialog::MakeABattle),
            Some(0) => scenario.set_single_battle(true, &mut self.work.set_aside),
            Some(_) => {}
        }
        None
    }

    pub(super) fn ask_about_the_kind(&mut self, context: &Context, change: KindChange) -> Option<Dialog> {
        let name = &self.work.scenario.sides[change.side].commands[change.index].name;
        let text = format!("{name} would lose {}. Only Undo would bring that back.", list(&change.losses));
        match widgets::question(
            context,
            &format!("Change it to {}?", change.kind.name()),
            &text,
            &["Change it", "Cancel"],
            1,
        ) {
            None => return Some(Dialog::ChangeKind(change)),
            Some(0) => self.change_kind(KindChange { losses: Vec::new(), ..change }),
            Some(_) => {}
        }
        None
    }
}
