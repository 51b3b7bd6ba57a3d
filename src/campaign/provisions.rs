//! What a side can reckon of its own supply: what a week will cost a division, and where a corps should have its centre.

use super::View;
use crate::map::{Cell, TownId};
use crate::model::{ChainOfCommand, Command, Ration};

/// The points that it would owe for a week that ends in a hex.
pub fn owed(view: &View, division: &Command, cell: Cell) -> u32 {
    let (theatre, map) = (&view.theatre, &view.theatre.map);
    if map.town_at(cell).is_some_and(|town| view.is_base(town)) {
        return 0;
    }
    let line = u32::from(theatre.rules.longest_line) * theatre.hexes_per_leg;
    let cut = view.centre(division.id()).is_some_and(|centre| map[centre].cell.distance(cell) > line);
    let forage = theatre.forage(cell, division.chain.superior.is_some());
    Ration::Country { forage, hindered: None, cut }.owed(&theatre.rules).into()
}

/// The points that it carries, those of its trains included.
pub fn carried(view: &View, division: &Command) -> u32 {
    let rules = &view.theatre.rules;
    u32::from(division.baggage.points(rules)) + division.baggage.trains() * u32::from(rules.organic_supply.get())
}

/// Whether it would lose regiments by ending the week in a hex.
pub fn starves_at(view: &View, division: &Command, cell: Cell) -> bool {
    view.today.next().end_of_week() <= view.theatre.calendar.last_day()
        && owed(view, division, cell) > carried(view, division)
}

/// A friendly town behind the corps, if its centre is lost or has been left far behind.
pub fn centre_by_road(view: &View, headquarters: &Command) -> Option<TownId> {
    let here = view.setting_out_from(headquarters)?;
    let (map, longest) = (&view.theatre.map, usize::from(view.theatre.rules.longest_line));
    let centre = view.centre(headquarters.id())?;
    if view.is_friendly(centre) && map.is_within(here, centre, longest.saturating_sub(1)) {
        return None;
    }
    let mut near = map.towns_within(here, longest).map(|(town, _)| town);
    near.find(|&town| town != centre && view.is_friendly(town) && !view.enemy_in(town))
}
