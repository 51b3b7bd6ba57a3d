//! What the side knew at one moment of a turn: its own forces, its reports, and the state of towns.

use std::collections::BTreeMap;

use crate::app::desk::navy::Navy;
use crate::game::View;
use crate::map::{Cell, TownId};
use crate::model::{
    CharacterNews, CityNews, CityState, CommandId, Day, Event, FleetReport, Happening, Investment, LeaderFate, News,
    Report, SideId,
};

#[derive(Clone, Default)]
pub struct Scene {
    /// Its commands and characters. None if the view that the turn began from is not to hand.
    pub army: Option<View>,
    pub reports: BTreeMap<(Cell, SideId), Report>,
    pub sails: BTreeMap<(Cell, SideId), FleetReport>,
    pub navy: Navy,
    /// The characters who are with no command.
    pub people: BTreeMap<CommandId, Cell>,
    pub owners: Vec<Option<SideId>>,
    pub cities: BTreeMap<TownId, CityState>,
}

pub enum Change {
    /// Whatever it does to the side's own.
    Befell(Box<Event>),
    /// The turn is over, and the army is as the evening's view has it.
    Evening(Box<View>),
    Seen(Report),
    Gone(Cell, SideId),
    Taken(TownId, SideId),
    Invested(TownId, Option<Investment>),
    Walls(TownId, u16),
    Harbour(TownId, Option<SideId>),
    Sails(FleetReport),
    /// The fleet of an earlier report has been seen elsewhere, or was not found again.
    SailsGone(Cell, SideId),
    Afloat(CommandId, News),
    /// Where a character now stands by himself, if he does.
    Stands(CommandId, Option<Cell>),
}

impl Change {
    pub fn made_by(what: &Happening, day: Day) -> Option<Self> {
        Some(match *what {
            Happening::Sighting { ref report, .. } => Self::Seen(report.clone()),
            Happening::FleetSighted { ref report, .. } => Self::Sails(report.clone()),
            Happening::Vanished { side, cell, .. } => Self::Gone(cell, side),
            Happening::Capture { town, by } => Self::Taken(town, by),
            Happening::City { town, by, ref news } => match *news {
                CityNews::Invested { siege } => Self::Invested(town, Some(Investment { by, since: day, siege })),
                CityNews::Raised | CityNews::StarvedOut | CityNews::BrokeOut { .. } => Self::Invested(town, None),
                CityNews::HarbourClosed => Self::Harbour(town, Some(by)),
                CityNews::HarbourOpen => Self::Harbour(town, None),
                CityNews::Endured { walls, .. } => Self::Walls(town, walls),
                _ => return None,
            },
            _ => return None,
        })
    }

    /// For one of the side's own commands or characters.
    pub fn to(view: &View, id: CommandId, at: Cell, news: &News) -> Option<Self> {
        let is_a_command = |other| !view.theatre.army_list.is_character(other);
        Some(match *news {
            News::Sea(_) | News::Joined(_) | News::Lost { .. } => Self::Afloat(id, news.clone()),
            News::Character(CharacterNews::Joined(other) | CharacterNews::TookOver(other)) => {
                Self::Stands(id, (!is_a_command(other)).then_some(at))
            }
            News::Character(CharacterNews::Left(_) | CharacterNews::Escaped | CharacterNews::HeadsCompany) => {
                Self::Stands(id, Some(at))
            }
            News::Character(CharacterNews::Fell(LeaderFate::Killed | LeaderFate::Captured)) => Self::Stands(id, None),
            _ => return None,
        })
    }
}

impl Scene {
    /// With no earlier view, it is the present one less whatever the events are about to bring.
    pub fn opening(view: &View, before: Option<&View>, events: &[Event]) -> Self {
        let known = before.unwrap_or(view);
        let free = known.characters.iter().filter(|one| one.is_active() && one.command().is_none());
        let mut scene = Self {
            army: before.cloned(),
            sails: known.fleet_reports().map(|report| ((report.cell, report.side), report.clone())).collect(),
            navy: Navy::of(known),
            people: free.map(|one| (one.id, one.cell)).collect(),
            reports: known.reports().map(|report| ((report.cell, report.side), report.clone())).collect(),
            owners: known.knowledge.owners.clone(),
            cities: known.knowledge.cities.clone(),
        };
        for event in events.iter().rev().filter(|_| before.is_none()) {
            event.what.news().into_iter().for_each(|(id, news)| scene.navy.take_back(id, news));
            match Change::made_by(&event.what, event.day) {
                Some(Change::Seen(report)) => scene.apply(&Change::Gone(report.cell, report.side)),
                Some(Change::Sails(report)) => scene.apply(&Change::SailsGone(report.cell, report.side)),
                Some(Change::Invested(town, _)) => scene.apply(&Change::Invested(town, None)),
                Some(Change::Taken(town, _)) => scene.owners[town.index()] = None,
                _ => {}
            }
        }
        scene
    }

    pub fn apply(&mut self, change: &Change) {
        match *change {
            Change::Befell(ref event) => self.army.iter_mut().for_each(|army| super::army::follow(army, event)),
            Change::Evening(ref view) => self.army = Some((**view).clone()),
            Change::Seen(ref report) => _ = self.reports.insert((report.cell, report.side), report.clone()),
            Change::Gone(cell, side) => _ = self.reports.remove(&(cell, side)),
            Change::Taken(town, by) => {
                self.owners[town.index()] = Some(by);
                self.apply(&Change::Invested(town, None));
            }
            Change::Invested(town, investment) => {
                self.cities.entry(town).and_modify(|city| city.investment = investment);
            }
            Change::Harbour(town, by) => _ = self.cities.entry(town).and_modify(|city| city.blockade = by),
            Change::Sails(ref report) => _ = self.sails.insert((report.cell, report.side), report.clone()),
            Change::SailsGone(cell, side) => _ = self.sails.remove(&(cell, side)),
            Change::Afloat(id, ref news) => self.navy.note(id, news),
            Change::Stands(id, Some(cell)) => _ = self.people.insert(id, cell),
            Change::Stands(id, None) => _ = self.people.remove(&id),
            Change::Walls(town, walls) => _ = self.cities.entry(town).and_modify(|city| city.walls = walls),
        }
    }
}
