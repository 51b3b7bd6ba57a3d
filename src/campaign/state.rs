//! The state that belongs to no one command, and the snapshot of everything.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use serde::{Deserialize, Serialize};

use super::forces::Roll;
use super::march::Traffic;
use super::reinforcements::{self, Expected, Reinforcement};
use crate::map::{Cell, TownId};
use crate::model::{
    Audience, Command, CommandId, Day, Dice, Event, Happening, Identity, Letter, News, Order, Outcome, Report, Serial,
    SideId, Theatre,
};
use crate::scenario::Setup;

#[derive(Resource)]
pub struct Setting(pub Arc<Theatre>);

impl std::ops::Deref for Setting {
    type Target = Theatre;

    fn deref(&self) -> &Theatre {
        &self.0
    }
}

/// The day being played, or between turns the last one played.
#[derive(Resource)]
pub struct Clock(pub Day);

/// The game's seed. A forecast has none.
#[derive(Resource)]
pub struct Fortune(pub Option<u64>);

impl Fortune {
    pub fn dice(&self, day: Day) -> Option<Dice> {
        self.0.map(|seed| Dice { seed, day })
    }
}

/// Who owns each town (W8).
#[derive(Resource)]
pub struct Owners(pub Vec<Option<SideId>>);

/// The hexes where enemies stand together, with the day they met (R10).
#[derive(Resource)]
pub struct Contacts(pub BTreeMap<Cell, Day>);

/// The hexes whose fights are still to be settled today.
#[derive(Resource)]
pub struct BattleQueue(pub VecDeque<Cell>);

#[derive(Resource)]
pub struct Post(pub Vec<Mailbag>);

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
pub struct Intelligence(pub Vec<Knowledge>);

/// All that one side has learned of the others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Knowledge {
    #[serde(with = "pairs")]
    pub reports: BTreeMap<Cell, Vec<Report>>,
    /// For each town, its owner when last heard of.
    pub owners: Vec<Option<SideId>>,
    /// For each town, when it was last looked into.
    pub looked: Vec<Option<Day>>,
    /// For each side, the men it has been seen to lose.
    pub losses: Vec<u64>,
}

impl Knowledge {
    /// Whether a report recent enough to act on puts the side's enemies in a hex.
    pub fn enemy_at(&self, theatre: &Theatre, side: SideId, cell: Cell, today: Day) -> bool {
        self.reports
            .get(&cell)
            .is_some_and(|reports| reports.iter().any(|report| Self::threatens(theatre, side, report, today)))
    }

    pub fn threatens(theatre: &Theatre, side: SideId, report: &Report, today: Day) -> bool {
        theatre.at_war(side, report.side)
            && report.may_hold_divisions()
            && today.since(report.day) <= theatre.rules.report_trusted_days.into()
    }
}

#[derive(Resource)]
pub struct Standings {
    pub sides: Vec<Standing>,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// Couriers start from it.
    pub commander: Option<CommandId>,
    pub treasury: u32,
    pub morale: u8,
    pub men_lost: u64,
    pub out: bool,
}

#[derive(Resource, Default)]
pub struct Journal(pub Vec<Event>);

/// Appends today's events.
#[derive(SystemParam)]
pub struct Log<'w> {
    clock: Res<'w, Clock>,
    journal: ResMut<'w, Journal>,
}

impl Log<'_> {
    pub fn today(&self) -> Day {
        self.clock.0
    }

    pub fn tell(&mut self, audience: impl Into<Audience>, what: Happening) {
        self.journal.0.push(Event { day: self.clock.0, audience: audience.into(), what });
    }

    /// Of the latest battle whose events have not been taken yet.
    pub fn last_victor(&self) -> Option<SideId> {
        self.journal.0.iter().rev().find_map(|event| {
            if let Happening::Battle(report) = &event.what { Some(report.forces[0].side) } else { None }
        })
    }

    /// Tells a command's own side.
    pub fn news(&mut self, of: Identity, at: Cell, news: News) {
        self.tell(of.side, Happening::Command { command: of.id, at, news });
    }
}

/// The whole state, by stable ids. It is what a save holds and what a turn's hash covers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub day: Day,
    /// In order of id.
    pub commands: Vec<Command>,
    /// In order of day, and then of id.
    pub reinforcements: Vec<Reinforcement>,
    pub owners: Vec<Option<SideId>>,
    #[serde(with = "pairs")]
    pub contacts: BTreeMap<Cell, Day>,
    pub battles: VecDeque<Cell>,
    /// In the middle of a day, the places taken on each leg so far.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub traffic: Vec<u16>,
    pub post: Vec<Mailbag>,
    pub knowledge: Vec<Knowledge>,
    pub standings: Vec<Standing>,
    pub outcome: Option<Outcome>,
}

impl Snapshot {
    pub fn opening(setup: &Setup) -> Self {
        let (sides, (mut commands, reinforcements)) = (setup.theatre.sides.len(), reinforcements::hold_back(setup));
        crate::scenario::assemble(&setup.theatre, &mut commands);
        let knowledge = Knowledge {
            reports: BTreeMap::new(),
            owners: setup.owners.clone(),
            looked: vec![None; setup.owners.len()],
            losses: vec![0; sides],
        };
        let standing = |(&commander, side): (_, &crate::scenario::format::Side)| Standing {
            commander: Some(commander),
            treasury: side.treasury,
            morale: side.morale.0,
            ..Standing::default()
        };
        Self {
            day: Day(0),
            commands,
            reinforcements,
            owners: setup.owners.clone(),
            contacts: BTreeMap::new(),
            battles: VecDeque::new(),
            traffic: Vec::new(),
            post: vec![Mailbag::default(); sides],
            knowledge: vec![knowledge; sides],
            standings: setup.commanders.iter().zip(&setup.source.sides).map(standing).collect(),
            outcome: None,
        }
    }

    pub(super) fn of(world: &World, only: Option<SideId>) -> Self {
        let standings = world.resource::<Standings>();
        Self {
            day: world.resource::<Clock>().0,
            commands: world.resource::<Roll>().copy_commands(world, only),
            reinforcements: {
                let expected = world.resource::<Expected>().0.iter();
                expected
                    .filter(|coming| only.is_none_or(|side| side == coming.command.identity.side))
                    .cloned()
                    .collect()
            },
            owners: world.resource::<Owners>().0.clone(),
            contacts: world.resource::<Contacts>().0.clone(),
            battles: world.resource::<BattleQueue>().0.clone(),
            traffic: world.resource::<Traffic>().used.clone(),
            post: world.resource::<Post>().0.clone(),
            knowledge: world.resource::<Intelligence>().0.clone(),
            standings: standings.sides.clone(),
            outcome: standings.outcome,
        }
    }

    pub(super) fn insert_resources(self, world: &mut World) {
        world.insert_resource(Clock(self.day));
        world.insert_resource(Expected(self.reinforcements));
        world.insert_resource(Owners(self.owners));
        world.insert_resource(Contacts(self.contacts));
        world.insert_resource(BattleQueue(self.battles));
        world.resource_mut::<Traffic>().used = self.traffic;
        world.insert_resource(Post(self.post));
        world.insert_resource(Intelligence(self.knowledge));
        world.insert_resource(Standings { sides: self.standings, outcome: self.outcome });
    }
}

/// JSON's keys can only be strings, so a map keyed by hex is stored as a list of pairs.
mod pairs {
    use super::{BTreeMap, Cell, Deserialize, Serialize};

    pub fn serialize<S: serde::Serializer, V: Serialize>(map: &BTreeMap<Cell, V>, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(map)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>, V: Deserialize<'de>>(
        from: D,
    ) -> Result<BTreeMap<Cell, V>, D::Error> {
        Ok(Vec::deserialize(from)?.into_iter().collect())
    }
}
