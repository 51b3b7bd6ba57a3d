//! What towns and men are worth toward victory (V5, V6), in points.

use super::days_left;
use crate::game::View;
use crate::map::TownId;
use crate::model::{Aim, Army, ArmyId, Day, VictoryCondition};

/// What a condition that ends the war counts for, beyond its points.
const WINNING: u32 = 60;

fn open_conditions(view: &View) -> impl Iterator<Item = &VictoryCondition> {
    let concerns_us = |side| view.theatre.allied(view.side, side) || view.at_war(view.side, side);
    view.knowledge.board.open_conditions(&view.theatre).filter(move |condition| concerns_us(condition.side))
}

/// Its points for the days that are left, and half of what either side's conditions stake on it: a town that changes
/// hands counts twice, and a condition once.
pub fn town_worth(view: &View, town: TownId) -> u32 {
    let (left, whole) = (days_left(view).saturating_sub(1), view.theatre.calendar.last_day().0);
    let by_time = (u64::from(view.theatre.points_for(town)) * u64::from(left)).div_ceil(whole.max(1).into()) as u32;
    by_time + stakes_on(view, town).map(|(points, _)| points).sum::<u32>().div_ceil(2)
}

/// The points of each open condition that names a town, and the day on which it is settled.
pub fn stakes_on(view: &View, town: TownId) -> impl Iterator<Item = (u32, Day)> {
    open_conditions(view).filter(move |condition| condition.aim.town() == Some(town)).filter_map(|condition| {
        let date = match condition.aim {
            // Whoever is sent there leaves the map, so `departure.rs` chooses who.
            Aim::Leave { .. } if condition.side == view.side => return None,
            Aim::Take { by: date, .. } | Aim::Hold { until: date, .. } | Aim::Leave { by: date, .. } => date,
            _ => None,
        };
        Some((
            condition.points + if condition.wins { WINNING } else { 0 },
            date.unwrap_or(view.theatre.calendar.last_day()),
        ))
    })
}

pub fn is_our_exit(view: &View, town: TownId) -> bool {
    let leaves_by_it = |it: &VictoryCondition| matches!(it.aim, Aim::Leave { .. }) && it.aim.town() == Some(town);
    open_conditions(view).any(|condition| condition.side == view.side && leaves_by_it(condition))
}

/// What each point of an army's will scores for those who are to break it.
pub fn points_for_will(view: &View, army: ArmyId) -> f64 {
    let staked = open_conditions(view).filter(|condition| condition.aim == Aim::Break(army));
    f64::from(staked.map(|condition| condition.points).max().unwrap_or(0))
        / f64::from(view.theatre.army(army).starting_will.max(1))
}

/// In points, the will that hangs on a base or a capital (V2), if to break an army is worth `breaking` besides its score.
pub fn will_at(view: &View, town: TownId, breaking: f64) -> f64 {
    let (theatre, rules) = (&view.theatre, &view.theatre.rules);
    let worth = |army: ArmyId| {
        let (Army { side, capital, .. }, bases) = (theatre.army(army), theatre.named_bases(army));
        let is_known = *side == view.side || theatre.sides[side.index()].names_its_bases;
        let will = f64::from(is_known && bases.contains(&town)) * f64::from(rules.base_will)
            / bases.len().max(1) as f64
            + f64::from(*capital == Some(town)) * f64::from(rules.capital_will);
        let state = view.knowledge.board.wills[army.index()];
        let matters = !state.broken && (*side == view.side || view.at_war(view.side, *side));
        f64::from(matters)
            * will
            * (points_for_will(view, army) + breaking / 2.0 / f64::from(state.will).max(will).max(1.0))
    };
    theatre.army_ids().map(worth).sum()
}
