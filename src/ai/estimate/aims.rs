//! What towns and men are worth toward victory (V5, V6), in points.

use super::days_left;
use crate::game::View;
use crate::map::TownId;
use crate::model::{Aim, VictoryCondition};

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
    let staked = open_conditions(view).filter(|condition| match condition.aim {
        // Whoever is sent there leaves the map, so `departure.rs` chooses who.
        Aim::Leave { .. } if condition.side == view.side => false,
        aim => aim.town() == Some(town),
    });
    let staked: u32 = staked.map(|condition| condition.points + if condition.wins { WINNING } else { 0 }).sum();
    by_time + staked.div_ceil(2)
}

/// The men whose loss is worth a point, by the score for losses and by the will that it costs.
pub fn men_per_point(view: &View) -> u64 {
    let (theatre, rules) = (&view.theatre, &view.theatre.rules);
    // The enemy is supposed to be as strong as we are, so the stakes of both sides are averaged.
    let staked = |condition: &VictoryCondition| match condition.aim {
        Aim::Break(army) if view.at_war(condition.side, theatre.army(army).side) => {
            u64::from(condition.points) * u64::from(rules.loss_will)
                / u64::from(theatre.army(army).starting_will.max(1))
        }
        _ => 0,
    };
    let for_an_army: u64 = open_conditions(view).map(staked).sum::<u64>() / 2;
    let men = view.standing.armies.iter().map(|army| army.men).sum::<u64>().max(1);
    (men / (for_an_army + men / u64::from(rules.men_per_point.get())).max(1)).clamp(1, rules.men_per_point.get().into())
}
