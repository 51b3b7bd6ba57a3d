//! Cities in a campaign of days, which is too short to starve one.

use super::approach::Goal;
use super::situation::Situation;
use crate::game::View;
use crate::map::TownId;
use crate::model::{ChainOfCommand, Choice, CityOrder, Command, Order};

/// What men are worth behind so many tenths of a level of wall.
pub fn behind(view: &View, men: u64, walls: u16) -> u64 {
    men * u64::from(view.theatre.rules.walls_percent(walls)) / 100
}

/// The same for a city's walls as last seen.
pub fn within(view: &View, men: u64, town: TownId) -> u64 {
    behind(view, men, view.city(town).map_or(0, |city| city.walls))
}

/// For a division that the walls have daunted, and that has time to sit before them.
pub fn patient_order(view: &View, division: &Command) -> CityOrder {
    if division.troops.siege(&view.theatre.rules) > 0 {
        CityOrder::SiegeAndAssaultWithCare
    } else {
        CityOrder::Blockade
    }
}

/// Whether a town's walls can take in every division that stands outside with this one.
pub fn has_room_for_all(view: &View, division: &Command, town: TownId) -> bool {
    let outside = view.divisions().filter(|other| other.cell() == division.cell() && !other.position.in_garrison);
    outside.map(|other| other.troops.regiments.len()).sum::<usize>() <= view.garrison_room(town)
}

/// Attackers storm, or dig if the walls have daunted them. Those who guard a city go inside if they all can.
pub fn instruct(situation: &Situation, division: &Command, goal: &Goal, order: &mut Order) {
    let view = situation.view;
    let Some(city) = view.theatre.map[goal.town].city else { return };
    if !view.is_friendly(goal.town) {
        let daunted = view.city(goal.town).is_some_and(|city| city.held_back);
        let wanted = match (daunted, situation.is_closing()) {
            (true, false) => patient_order(view, division),
            (true, true) if !situation.ahead => CityOrder::AssaultRegardless,
            _ => CityOrder::AssaultWithCare,
        };
        order.instructions.city =
            (wanted != view.instruction::<CityOrder>(division.id())).then_some(Choice::Own(wanted));
    } else if view.town_of(division) == Some(goal.town) && !division.orders.inside.value {
        let shelters = city.walls > 0 && situation.is_our_objective(goal.town) && !division.position.in_garrison;
        order.inside = (shelters && has_room_for_all(view, division, goal.town)).then_some(true);
    }
}
