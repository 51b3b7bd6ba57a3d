//! Where each division of a party goes this week, and when it sets out, so that they come to a fight together.

use crate::ai::estimate::strength::Force;
use crate::ai::estimate::survey::Survey;
use crate::ai::estimate::ways::Ways;
use crate::ai::orders::moves::{Aim, Move, Party, doorstep, main_body};
use crate::map::Cell;
use crate::model::{Command, Day};

pub fn moves<'a>(survey: &Survey, ways: &Ways, party: &'a Party<'a>) -> Vec<Move<'a>> {
    let force = Force::of(survey.view, party.members.iter().copied());
    let meeting = (party.aim == Aim::Attack).then(|| meeting(survey, ways, party)).flatten();
    let (place, day) = meeting.unwrap_or((party.goal, 0));
    let unopposed = survey.threat_to(party.goal) == 0;
    let go = |&division: &&'a Command| {
        // Those in front go on if it is safe, and those at the goal keep up its siege.
        let in_front = division.cell().distance(party.goal) < place.distance(party.goal);
        let goes_on = division.cell() == party.goal || in_front && unopposed;
        let way = ways.of(division, if goes_on { party.goal } else { place });
        let way = way.or_else(|| ways.of(division, division.cell()))?;
        let delay = if goes_on { 0 } else { day.saturating_sub(way.days()) };
        Some(Move { division, party, force, way, delay, conduct: None })
    };
    party.members.iter().filter_map(go).collect()
}

/// The goal, if enough of the party can be there this week. Otherwise as far toward it as the main body gets.
fn meeting(survey: &Survey, ways: &Ways, party: &Party) -> Option<(Cell, u32)> {
    let body = main_body(survey, &party.members)?;
    let (way, needed) = (ways.of(body, party.goal)?, survey.needed_at(party.goal));
    let by = |day: u32| {
        let in_time = |member: &&Command| ways.days(member, party.goal).is_some_and(|days| days <= day);
        Force::of(survey.view, party.members.iter().copied().filter(in_time)).power
    };
    let week = Day::WEEK.min(survey.days_left);
    if way.days() <= week && by(week) >= needed {
        if let Some(doorstep) = doorstep(survey, party, body, &way) {
            return Some((doorstep, 0));
        }
        // Twice what is needed is not worth adding to.
        let enough = by(week).min(2 * needed);
        return Some((party.goal, (way.days()..=week).find(|&day| by(day) >= enough)?));
    }
    if body.cell().distance(party.goal) == 1 {
        return Some((body.cell(), 0));
    }
    let gap = survey.view.theatre.hexes_per_leg.saturating_sub(1).max(1);
    let short = way.within(week).rfind(|cell| cell.distance(party.goal) >= gap).unwrap_or(body.cell());
    Some((short, ways.days(body, short)?))
}
