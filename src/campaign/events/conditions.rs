//! Whether an event's condition holds this evening. The scenario's check has found all that it names.

use super::Teller;
use crate::map::Cell;
use crate::scenario::edit::same;
use crate::scenario::events::prospects::day_of;
use crate::scenario::events::{When, road_between};
use crate::scenario::format::Scenario;

impl Teller<'_, '_> {
    pub(super) fn holds(&self, scenario: &Scenario, when: &When) -> bool {
        let (forces, standings, story) = (&self.casualties.forces, &self.casualties.standings, &self.story);
        let (theatre, today) = (forces.theatre(), forces.today());
        let (map, side_named) = (&theatre.map, |name: &str| theatre.side_named(name).ok());
        let is_in = |place: &str| {
            let town = map.town_named(place).map(|town| map[town].cell);
            let area = scenario.map.areas.iter().find(|area| same(&area.name, place));
            move |cell: Cell| town == Some(cell) || area.is_some_and(|area| area.hexes.contains(&cell))
        };
        let fired = |event: &str| story.fired.get(&scenario.event_named(event)?);
        match when {
            When::All(terms) => terms.iter().all(|term| self.holds(scenario, term)),
            When::Any(terms) => terms.iter().any(|term| self.holds(scenario, term)),
            When::Not(term) => !self.holds(scenario, term),
            When::From(date) => today >= day_of(theatre.calendar, date),
            When::Until(date) => today <= day_of(theatre.calendar, date),
            When::Holds { side, town } => {
                map.town_named(town).is_some_and(|town| self.owners.of(town) == side_named(side))
            }
            When::Enters { side, place } => {
                side_named(side).is_some_and(|side| forces.trodden_by(side).any(is_in(place)))
            }
            When::RoadClosed { between } => road_between(map, between).is_some_and(|leg| map.is_closed(leg)),
            When::At { command, place } => {
                let unit = theatre.command_named(command).and_then(|id| forces.find(id));
                unit.is_some_and(|unit| is_in(place)(unit.position.cell))
            }
            When::Losses { side, percent } => side_named(side).is_some_and(|side| {
                let armies = &standings.sides[side.index()].armies;
                let (men, lost) = armies.iter().fold((0, 0), |(men, lost), army| (men + army.men, lost + army.lost));
                100 * lost >= men.max(1) * u64::from(percent.unsigned_abs())
            }),
            When::WillBelow { army, will } => {
                standings.armies().any(|its| same(&theatre.army(its.army).name, army) && i32::from(its.will) < *will)
            }
            When::Won { side } => story.victories.iter().any(|won| Some(won.0) == side_named(side)),
            When::WonAt { side, place } => {
                story.victories.iter().any(|won| Some(won.0) == side_named(side) && is_in(place)(won.1))
            }
            When::Fallen(who) => story.fallen.iter().any(|&id| same(theatre.command_name(id), who)),
            When::Fired(event) => fired(event).is_some(),
            When::After { event, days } => fired(event).is_some_and(|&day| today.since(day) >= days.unsigned_abs()),
            When::Answered { event, answer } => scenario.event_named(event).is_some_and(|nth| {
                story.answered.get(&nth).is_some_and(|&given| same(&scenario.events[nth].answers()[given].text, answer))
            }),
            When::Variant(name) => scenario.variant_named(name) == self.script.variant,
        }
    }
}
