//! A task for a corps commander: `task attack TOWN, forced`.

use super::object::Clause;
use super::words::{first_word, quoted_if_needed, unquoted};
use super::write::place;
use crate::model::{CorpsTask, Options, TaskKind, TaskTarget, Theatre};

impl Clause<'_> {
    pub(super) fn task(&self) -> Result<CorpsTask, String> {
        let (word, rest) = first_word(&self.object);
        let kind: TaskKind = self.with("task", word.into()).option()?;
        let target = self.with(&format!("task {}", kind.name().to_lowercase()), unquoted(rest));
        let target = match kind {
            TaskKind::Support => TaskTarget::Friend(target.command("a command")?),
            TaskKind::Hold | TaskKind::Screen | TaskKind::Pursue if rest.is_empty() => TaskTarget::Here,
            _ => TaskTarget::Place(target.hex()?),
        };
        Ok(CorpsTask::new(kind, target))
    }

    pub(super) fn apply_to_task(&self, task: &mut CorpsTask) -> Result<(), String> {
        match self.word.as_str() {
            "forced" => task.forced = self.flag()?,
            "all" => task.all = self.flag()?,
            word => return Err(format!("A commander chooses his own roads, so a task takes no \"{word}\".")),
        }
        Ok(())
    }
}

pub fn clause(theatre: &Theatre, task: CorpsTask) -> String {
    let target = match task.target {
        TaskTarget::Here => String::new(),
        TaskTarget::Place(cell) => format!(" {}", place(theatre, cell)),
        TaskTarget::Friend(id) => format!(" {}", quoted_if_needed(theatre.command_name(id))),
    };
    format!("task {}{target}", task.kind.name().to_lowercase())
}
