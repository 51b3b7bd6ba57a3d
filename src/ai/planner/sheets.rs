//! An order sheet's lines for the staff, turned into orders in their turn.

use std::collections::BTreeSet;

use super::{Brief, Omission, plan};
use crate::campaign::planner::roads::Roads;
use crate::campaign::planner::staff::muster;
use crate::game::{Game, View, recipients};
use crate::model::sheet::{Gathering, LineError, Sheet};
use crate::model::{ChainOfCommand, CommandId};

/// Each line is planned round the whole army's traffic, so its cost does not shrink with its own commands.
const MOST_LINES_A_TURN: usize = 100;

impl Brief {
    pub fn of(view: &View, gathering: &Gathering) -> Self {
        let Gathering { goal, together, by, forced, .. } = *gathering;
        let corps = |id| [vec![id], view.field_force_under(id)].concat();
        // A headquarters that is named both ways sends its troops and stays behind itself.
        let left_out = |&id: &CommandId| if gathering.with.contains(&id) { vec![id] } else { corps(id) };
        let without: BTreeSet<CommandId> = gathering.without.iter().flat_map(left_out).collect();
        let commands = gathering.with.iter().copied().flat_map(corps).filter(|id| !without.contains(id)).collect();
        Self { commands, goal, together, by, forced, avoid: gathering.avoid.clone() }
    }
}

/// Adds a sheet's orders for the coming turn as [`Game::submit_sheet`] does, and then the staff's, planned round them.
/// All or none. Returns whatever the staff could not do as asked, with the number of the line.
pub fn submit_sheet(game: &mut Game, sheet: &Sheet, with_unheaded: bool) -> Result<Vec<(usize, String)>, LineError> {
    let turn = game.turns_played() + 1;
    let is_due = |headed: Option<u32>| headed.map_or(with_unheaded, |headed| headed == turn);
    let requests = || sheet.requests.iter().filter(|request| is_due(request.turn));
    if let Some(request) = requests().nth(MOST_LINES_A_TURN) {
        let cause = format!(
            "A turn can have at most {MOST_LINES_A_TURN} lines for the staff. Gather more commands in each line, or write marches."
        );
        return Err(LineError { line: request.line, column: 1, cause });
    }
    let mut briefs = Vec::new();
    for request in requests() {
        let view = game.view(request.gathering.side);
        let mut brief = Brief::of(&view, &request.gathering);
        // As with any two orders, the later line wins.
        let later = sheet.iter().filter(|entry| entry.line > request.line && is_due(entry.turn) && entry.order.moves());
        let spoken_for: BTreeSet<_> = later.flat_map(|entry| recipients(&view, &entry.order)).collect();
        brief.commands.retain(|id| !spoken_for.contains(id));
        let (able, left_out) = muster(&view, &Roads::new(&view), &brief);
        if able.is_empty() && left_out.iter().any(|&(_, why)| why == Omission::NoRoad) {
            let town = view.theatre.town_name(brief.goal);
            let cause = format!("No road leads any of these commands to {town}. Choose another town.");
            return Err(LineError { line: request.line, column: 1, cause });
        }
        briefs.push((request.line, view, brief));
    }
    game.submit_sheet(sheet, with_unheaded)?;
    let mut remarks = Vec::new();
    for (line, view, brief) in briefs {
        let plan = plan(&view, game.draft(view.side), &brief);
        let orders = plan.written_into(game.draft(view.side));
        game.set_draft(&view, orders).expect("the staff's orders pass the check, and the others have passed it");
        let shortfalls = plan.shortfalls(&view, &brief);
        let cause = plan.hindrance(&view).filter(|_| plan.days_late > 0 || plan.apart);
        remarks.extend(shortfalls.into_iter().chain(cause).map(|remark| (line, remark)));
    }
    Ok(remarks)
}
