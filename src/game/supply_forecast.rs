//! The forecast of each division's food: week by week while it moves, and then until it starves where it has halted.

use std::collections::{BTreeMap, BTreeSet};

use super::View;
use crate::map::Cell;
use crate::model::{Baggage, CommandId, Day, Delay, Event, ForageHindrance, Happening, News, Ration};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SupplyForecast {
    /// This week's at least.
    pub weeks: Vec<WeeksFood>,
    /// The end of the first week in which it owes supply that it does not have. None if not before the game ends.
    pub starves: Option<Day>,
    /// Where it is then, and what it has to live on.
    pub want: Option<(Cell, Ration)>,
    /// The forecast ends before its march does, so nothing is foretold beyond that.
    pub on_the_march: bool,
}

impl SupplyForecast {
    /// Hunger further off than this many days is left to the panel.
    const NOTICE: u32 = 28;

    pub fn starves_soon(&self, today: Day) -> Option<Day> {
        self.starves.filter(|&day| day <= today.plus(Self::NOTICE))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WeeksFood {
    pub ends: Day,
    pub at: Cell,
    pub ration: Ration,
    /// Its organic supply afterward.
    pub left: u8,
    /// It refills from a city or a train.
    pub refills: bool,
}

/// Reads the weeks that the forecast has played.
pub struct Ledger<'a> {
    view: &'a View,
    supplies: BTreeMap<CommandId, SupplyForecast>,
    /// Each division's supply so far, and whether it has refilled this week.
    points: BTreeMap<CommandId, (u8, bool)>,
    on_the_march: BTreeSet<CommandId>,
}

impl<'a> Ledger<'a> {
    pub fn new(view: &'a View) -> Self {
        let points =
            view.divisions().map(|division| (division.id(), (division.baggage.points(&view.theatre.rules), false)));
        Self { view, supplies: BTreeMap::new(), points: points.collect(), on_the_march: BTreeSet::new() }
    }

    pub fn is_on_the_march(&self, division: CommandId) -> bool {
        self.on_the_march.contains(&division)
    }

    pub fn note(&mut self, event: &Event) {
        let Happening::Command { command, at, ref news } = event.what else { return };
        // A reinforcement takes no orders until it comes, so where it will live is not known yet.
        if !self.points.contains_key(&command) {
            return;
        }
        match marches_on(news) {
            Some(true) => _ = self.on_the_march.insert(command),
            Some(false) => _ = self.on_the_march.remove(&command),
            None => {}
        }
        let rules = &self.view.theatre.rules;
        let full = rules.organic_supply.get();
        match *news {
            News::Refilled(_) => drop(self.points.insert(command, (full, true))),
            News::Fed { ration, left } => {
                let (had, refills) = self.points.insert(command, (left, false)).unwrap_or((full, false));
                let food = self.supplies.entry(command).or_default();
                food.weeks.push(WeeksFood { ends: event.day, at, ration, left, refills });
                if food.starves.is_none() && ration.owed(rules) > had {
                    food.starves = Some(event.day);
                    food.want = Some((at, ration));
                }
            }
            _ => {}
        }
    }

    /// Carries each division that has halted on from `today`, supposing that it stays where it is.
    pub fn close(
        mut self,
        today: Day,
        divisions: impl Iterator<Item = (CommandId, Cell, Ration, Baggage)>,
    ) -> BTreeMap<CommandId, SupplyForecast> {
        let (theatre, rules) = (&self.view.theatre, &self.view.theatre.rules);
        for (id, at, mut ration, mut baggage) in divisions.filter(|(id, ..)| self.points.contains_key(id)) {
            let food = self.supplies.entry(id).or_default();
            food.on_the_march = self.on_the_march.contains(&id);
            let mut ends = today.next().end_of_week();
            let last_day = if food.on_the_march { today } else { theatre.calendar.last_day() };
            while food.weeks.is_empty() || food.starves.is_none() && ends <= last_day {
                if let Ration::Stores(stores) = ration {
                    ration = stores.checked_sub(1).map_or(Ration::SHUT_IN, Ration::Stores);
                }
                let meal = baggage.pay(ration.owed(rules), rules);
                if food.weeks.is_empty() {
                    let left = baggage.points(rules);
                    food.weeks.push(WeeksFood { ends, at, ration, left, refills: meal.train.is_some() });
                }
                if meal.starving && ends <= last_day {
                    food.starves = Some(ends);
                    food.want = Some((at, ration));
                }
                match ration {
                    Ration::Country { hindered: Some(ForageHindrance::Forcing), cut, .. } => {
                        let superior = self.view.command(id).and_then(|division| division.chain.superior);
                        let forage = theatre.forage(at, superior.is_some());
                        ration = Ration::Country { forage, hindered: None, cut };
                    }
                    Ration::Stores(_) => {}
                    _ if ration.owed(rules) == 0 => break,
                    _ => {}
                }
                ends = ends.plus(Day::WEEK);
            }
        }
        self.supplies
    }
}

/// Whether a command means to go on from where this news leaves it. None if the news does not say.
fn marches_on(news: &News) -> Option<bool> {
    let is_for_good = |why| matches!(why, Delay::Garrison | Delay::ShutIn | Delay::Impassable | Delay::NoRoad);
    match news {
        News::Marched(marched) if marched.reaction.is_some() => None,
        News::Marched(marched) => Some(!marched.arrived && !marched.halted.is_some_and(is_for_good)),
        // Troops that only react to the enemy wait for this too, and a last step of waiting ends the order.
        News::Waited(Delay::RoughGoing | Delay::AsOrdered) => None,
        News::Waited(why) => Some(!is_for_good(*why)),
        News::Retreated { .. } => Some(false),
        _ => None,
    }
}
