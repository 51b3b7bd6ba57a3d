//! Noticing that the player has left the lesson's path, and saying how.

use std::collections::{BTreeMap, BTreeSet};

use super::PUPIL;
use super::condition::Observed;
use super::lesson::LessonStep;
use crate::game::{Game, View, recipients};
use crate::model::{CommandId, Order, sheet};

/// What the player may do during one step.
pub struct Leeway {
    first_turn: u32,
    may_end_the_turn: bool,
    /// The draft as the step began.
    draft: Vec<Order>,
    /// The step's own order for each command that it concerns. Any other way to the same place will do.
    asked: BTreeMap<CommandId, Order>,
    /// Those of tonight's later steps, which a quick player may write early.
    later: Vec<Order>,
}

impl Leeway {
    /// For the first of `steps`, which begins now.
    pub fn new(game: &Game, steps: &[LessonStep]) -> Self {
        let view = game.view(PUPIL);
        let tonight = steps.split_inclusive(LessonStep::ends_the_turn).next().unwrap_or_default();
        let mut tonight = tonight.iter().map(|step| step.orders(&view.theatre));
        let shared = |order: Order| recipients(&view, &order).into_iter().map(move |id| (id, order.clone()));
        Self {
            first_turn: game.turns_played(),
            may_end_the_turn: game.is_in_mid_turn() || steps.first().is_some_and(LessonStep::ends_the_turn),
            draft: game.draft(PUPIL).to_vec(),
            asked: tonight.next().into_iter().flatten().flat_map(shared).collect(),
            later: tonight.flatten().collect(),
        }
    }

    /// What keeps the step from being done as things stand.
    pub fn breach(&self, now: Observed) -> Option<String> {
        let game = now.session.game();
        let turns = game.turns_played() + u32::from(game.is_in_mid_turn()) - self.first_turn;
        if turns > self.may_end_the_turn.into() {
            let turn = game.theatre().calendar.turn.name();
            return Some(format!(
                "The {turn} was ended before this step was done, and the troops have gone on without it. In a real game \
                 that could not be taken back."
            ));
        }
        let book = now.book().filter(|_| turns == 0)?;
        let addressed: BTreeSet<_> = book.draft.orders().iter().chain(&self.draft).map(|order| order.command).collect();
        addressed.into_iter().find_map(|id| self.slip(&book.view, id, book.draft.orders()))
    }

    /// Whether the turn that the step was to end has been played out.
    pub fn has_run_out(&self, now: Observed) -> bool {
        let game = now.session.game();
        game.turns_played() > self.first_turn && (now.screen().is_some() || game.outcome().is_some())
    }

    fn slip(&self, view: &View, id: CommandId, draft: &[Order]) -> Option<String> {
        let [order, before] = [draft, &self.draft].map(|draft| draft.iter().rfind(|order| order.command == id));
        if order == before || order.is_some_and(|order| self.later.contains(order)) {
            return None;
        }
        let (theatre, name) = (&view.theatre, view.theatre.command_name(id));
        let goal = |order: &Order| order.destination(&theatre.map, view.command(id)?.cell());
        let undo = "*Undo* takes that back.";
        match (order, before, self.asked.get(&id)) {
            (Some(order), _, Some(asked)) => {
                let allowed = [goal(asked), before.and_then(goal)];
                let place = theatre.locality(goal(order).filter(|&place| !allowed.contains(&Some(place)))?);
                Some(format!("{name} is sent to {place}, which is not where this step needs it. {undo}"))
            }
            (None, _, Some(_)) | (None, None, _) => None,
            (_, Some(before), None) => Some(format!(
                "The lesson counts on the order “{}”, which is changed or gone. *Undo* or *Redo* brings it back.",
                sheet::line_of(theatre, before)
            )),
            (Some(order), None, None) => {
                Some(format!("The order “{}” is no part of this step. {undo}", sheet::line_of(theatre, order)))
            }
        }
    }
}
