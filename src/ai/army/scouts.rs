//! An army that stands still for want of news sends somebody to look. The wargame cannot tell what news would be worth.

use super::Situation;
use super::wargame::Errand;
use super::write::Assignment;
use crate::model::TaskKind;

/// The most legs that a scout is sent.
const FARTHEST: usize = 6;

/// Horse goes if there is any. Otherwise the smallest group does, but only if the war would else be lost.
pub fn send(situation: &Situation, assignments: &mut [Assignment]) {
    let (intelligence, map) = (situation.intelligence, &situation.view.theatre.map);
    let is_idle = |(group, task): &Assignment| task.is_none_or(|task| task.goal == group.town);
    let is_horse = |(group, _): &Assignment| group.is_horse();
    let is_at_a_halt = assignments.iter().filter(|it| !is_horse(it)).all(is_idle);
    let is_out = |it: &Assignment| is_horse(it) && !is_idle(it);
    if intelligence.unseen() < 0.5 || !is_at_a_halt || assignments.iter().any(is_out) {
        return;
    }
    let must_win = situation.lead < 0.0 && situation.judgement.conquest > 0.0;
    let can_go = |it: &&mut Assignment| (is_horse(it) || must_win) && !situation.view.is_pinned(it.0.divisions[0]);
    let Some((group, task)) = assignments.iter_mut().filter(can_go).min_by_key(|it| (!is_horse(it), it.0.men())) else {
        return;
    };
    let near = map.towns_within(group.town, FARTHEST).filter(|(town, _)| !intelligence.certain[town.index()]);
    let promise = near.map(|(town, legs)| (intelligence.expected[town.index()] / (legs + 1) as f64, town));
    let likeliest = promise.filter(|it| it.0 > 0.0).max_by(|one, other| one.0.total_cmp(&other.0));
    *task = likeliest.map(|(_, town)| Errand::new(town, TaskKind::March)).or(*task);
}
