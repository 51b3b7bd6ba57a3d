//! The state that belongs to no one command.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use serde::{Deserialize, Serialize};

use super::forces::Forces;
use super::knowledge::{Knowledge, Viewpoint};
use crate::map::{Cell, TownId};
use crate::model::{
    ArmyId, ArmyState, Audience, BattleReport, CityState, CommandId, Day, Delay, Dice, Event, FallenLeader, Happening,
    Identity, Leaving, Letter, News, Order, Outcome, Path, Scoreboard, Serial, SideId, Theatre,
};
use rustc_hash::FxHashSet;

#[derive(Resource)]
pub struct TheatreRes(pub Arc<Theatre>);

impl std::ops::Deref for TheatreRes {
    type Target = Theatre;

    fn deref(&self) -> &Theatre {
        &self.0
    }
}

/// The day being played, or between turns the last one played.
#[derive(Resource)]
pub struct Clock {
    pub today: Day,
}

/// The game's seed. A forecast has none.
#[derive(Resource)]
pub struct Seed {
    pub value: Option<u64>,
}

impl Seed {
    pub fn dice(&self, day: Day) -> Option<Dice> {
        self.value.map(|seed| Dice { seed, day })
    }
}

/// Who owns each town (W8).
#[derive(Resource)]
pub struct Owners {
    pub by_town: Vec<Option<SideId>>,
}

impl Owners {
    pub fn of(&self, town: TownId) -> Option<SideId> {
        self.by_town[town.index()]
    }
}

/// The hexes where enemies stand together, with the day they met (R10).
#[derive(Resource)]
pub struct Contacts {
    pub met_on: BTreeMap<Cell, Day>,
}

/// The hexes whose fights are still to be settled today.
#[derive(Resource)]
pub struct BattleQueue {
    pub cells: VecDeque<Cell>,
}

#[derive(Resource)]
pub struct Post {
    pub by_side: Vec<Mailbag>,
}

/// One side's orders that have been written and not yet received.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mailbag {
    pub last_serial: Serial,
    pub couriers: Vec<Courier>,
    pub follow_ons: BTreeMap<CommandId, FollowOn>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Courier {
    pub at: Cell,
    pub letter: Letter,
    /// He found no way yesterday, and will now leave the roads if he must.
    pub held_up: bool,
    /// Where he has himself found the enemy in his way.
    #[serde(default)]
    pub met: Vec<Cell>,
}

/// The next part of a march too long for one order (R4).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FollowOn {
    /// The order that it follows.
    pub after: Serial,
    /// Where that order ends.
    pub from: TownId,
    pub order: Order,
}

#[derive(Resource)]
pub struct AllIntelligence {
    pub by_side: Vec<Knowledge>,
}

impl AllIntelligence {
    pub fn viewpoint<'a>(&'a self, forces: &'a Forces, side: SideId) -> Viewpoint<'a> {
        Viewpoint { knowledge: &self.by_side[side.index()], theatre: forces.theatre(), side, today: forces.today() }
    }
}

#[derive(Resource)]
pub struct Cities {
    pub by_town: BTreeMap<TownId, CityState>,
}

#[derive(Resource)]
pub struct Standings {
    pub sides: Vec<Standing>,
    pub board: Scoreboard,
    pub outcome: Option<Outcome>,
}

impl Standings {
    pub fn armies(&self) -> impl Iterator<Item = &ArmyState> {
        self.sides.iter().flat_map(|standing| &standing.armies)
    }

    pub fn army_mut(&mut self, army: ArmyId) -> &mut ArmyState {
        let mut all = self.sides.iter_mut().flat_map(|standing| &mut standing.armies);
        all.nth(army.index()).expect("every army is mustered")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// Its senior command.
    pub commander: Option<CommandId>,
    /// The character whom couriers start from. With none, they start from the senior command.
    pub chief: Option<CommandId>,
    pub treasury: u32,
    /// Supply points that it has yet to place (S2).
    pub spare_stores: u8,
    pub morale: u8,
    pub men_lost: u64,
    pub out: bool,
    #[serde(default)]
    pub resigned: bool,
    #[serde(default)]
    pub armies: Vec<ArmyState>,
}

impl Standing {
    /// Returns false, and takes nothing, if the treasury does not hold so much.
    pub fn spend(&mut self, talents: u32) -> bool {
        self.treasury.checked_sub(talents).map(|left| self.treasury = left).is_some()
    }
}

#[derive(Resource, Default)]
pub struct PendingEvents {
    pub events: Vec<Event>,
    /// Kept apart for the commanders, since the events are taken whenever a day stops for a battle.
    pub retreats: Vec<(CommandId, Path, Leaving)>,
}

/// Appends today's events.
#[derive(SystemParam)]
pub struct Log<'w> {
    clock: Res<'w, Clock>,
    journal: ResMut<'w, PendingEvents>,
}

impl Log<'_> {
    pub fn today(&self) -> Day {
        self.clock.today
    }

    pub fn tell(&mut self, audience: impl Into<Audience>, what: Happening) {
        if let Some((id, News::Retreated { path, why })) = what.news() {
            self.journal.retreats.push((id, path.clone(), *why));
        }
        self.journal.events.push(Event { day: self.clock.today, audience: audience.into(), what });
    }

    /// The latest battle whose events have not been taken yet.
    pub fn last_battle(&self) -> Option<&BattleReport> {
        self.journal.events.iter().rev().find_map(|event| match &event.what {
            Happening::Battle(report) => Some(&**report),
            _ => None,
        })
    }

    /// For the report of today's last fight in a hex. One fought on the field has its own fallen already.
    pub fn add_to_the_fallen(&mut self, cell: Cell, leader: FallenLeader) {
        let today = self.journal.events.iter_mut().rev().take_while(|event| event.day == self.clock.today);
        let mut reports =
            today.filter_map(|event| if let Happening::Battle(report) = &mut event.what { Some(report) } else { None });
        if let Some(report) = reports.find(|report| report.cell == cell).filter(|report| report.measure.is_none()) {
            report.fallen.push(leader);
        }
    }

    /// Takes back today's word that the enemy halted these commands, now that he has been swept aside.
    pub fn forget_halts(&mut self, freed: &FxHashSet<CommandId>) {
        let today = self.clock.today;
        self.journal.events.retain_mut(|event| match &mut event.what {
            Happening::Command { command, news, .. } if event.day == today && freed.contains(command) => {
                if let News::Marched(marched) = news {
                    marched.halted.take_if(|why| *why == Delay::Contact);
                }
                *news != News::Waited(Delay::Contact)
            }
            _ => true,
        });
    }

    /// Those of every side since this was last asked, the latest first.
    pub fn take_retreats(&mut self) -> impl Iterator<Item = (CommandId, Path, Leaving)> + use<> {
        std::mem::take(&mut self.journal.retreats).into_iter().rev()
    }

    /// Where and how a command has just left the map.
    pub fn ending_of(&self, id: CommandId) -> Option<(Cell, News)> {
        let is_an_end = |news: &News| matches!(news, News::Lost { .. } | News::Joined(_) | News::SetOut { .. });
        self.journal.events.iter().rev().find_map(|event| match &event.what {
            Happening::Command { command, at, news } if *command == id && is_an_end(news) => Some((*at, news.clone())),
            _ => None,
        })
    }

    /// Tells a command's own side.
    pub fn news(&mut self, of: Identity, at: Cell, news: News) {
        self.tell(of.side, Happening::Command { command: of.id, at, news });
    }
}
