//! The state that belongs to no one command, and the snapshot of everything.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use serde::{Deserialize, Serialize};

use super::characters::Cast;
use super::knowledge::Knowledge;
use super::march::Traffic;
use super::reinforcements::{self, Expected, Reinforcement};
use super::roll::Roll;
use crate::map::{Cell, TownId};
use crate::model::{
    Audience, Character, CityState, Command, CommandId, Day, Dice, Event, Happening, Identity, Letter, News, Order,
    Outcome, Posting, Relations, Serial, SideId, Theatre, Weather,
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

/// The weather of the last week to have ended (N1).
#[derive(Resource)]
pub struct Sky(pub Weather);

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

#[derive(Resource)]
pub struct Cities(pub BTreeMap<TownId, CityState>);

#[derive(Resource)]
pub struct Treaties(pub Relations);

#[derive(Resource)]
pub struct Standings {
    pub sides: Vec<Standing>,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// Its senior command.
    pub commander: Option<CommandId>,
    /// The character whom couriers start from. With none, they start from the senior command.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chief: Option<CommandId>,
    pub treasury: u32,
    /// Supply points that it has yet to place (S2).
    pub spare_stores: u8,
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

    /// Where and how a command has just ceased to be.
    pub fn ending_of(&self, id: CommandId) -> Option<(Cell, News)> {
        self.journal.0.iter().rev().find_map(|event| match &event.what {
            Happening::Command { command, at, news: news @ (News::Lost { .. } | News::Joined(_)) }
                if *command == id =>
            {
                Some((*at, news.clone()))
            }
            _ => None,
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
    /// In order of id.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub characters: Vec<Character>,
    #[serde(default, skip_serializing_if = "crate::files::is_default")]
    pub weather: Weather,
    /// In order of day, and then of id.
    pub reinforcements: Vec<Reinforcement>,
    pub owners: Vec<Option<SideId>>,
    pub cities: BTreeMap<TownId, CityState>,
    pub relations: Relations,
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
        let (theatre, winter) = (&setup.theatre, setup.theatre.calendar.winter_follows(Day(0)));
        let city = |(town, city): (TownId, _)| (town, CityState::new(city, setup.owners[town.index()], winter));
        let cities: BTreeMap<_, _> = theatre.map.cities().map(city).collect();
        let knowledge = Knowledge {
            met: BTreeMap::new(),
            cities: cities.clone(),
            relations: theatre.relations.clone(),
            reports: BTreeMap::new(),
            fleets: BTreeMap::new(),
            owners: setup.owners.clone(),
            looked: vec![None; setup.owners.len()],
            losses: vec![0; sides],
        };
        // The first quarter's spare stores are the average.
        let spare_stores = |commander| {
            let has_a_city = cities.values().any(|city| city.home == Some(theatre.army_list.side_of(commander)));
            if has_a_city && !winter { theatre.rules.most_spare_stores.div_ceil(2) } else { 0 }
        };
        let standing = |(&commander, side): (_, &crate::scenario::format::Side)| Standing {
            commander: Some(commander),
            chief: setup
                .characters
                .iter()
                .find(|character| character.post == Posting::Leads(commander))
                .map(|chief| chief.id),
            treasury: side.treasury,
            morale: side.morale.0,
            spare_stores: spare_stores(commander),
            ..Standing::default()
        };
        Self {
            day: Day(0),
            commands,
            characters: setup.characters.clone(),
            weather: setup.source.weather,
            reinforcements,
            owners: setup.owners.clone(),
            contacts: BTreeMap::new(),
            battles: VecDeque::new(),
            traffic: Vec::new(),
            post: vec![Mailbag::default(); sides],
            knowledge: vec![knowledge; sides],
            standings: setup.commanders.iter().zip(&setup.source.sides).map(standing).collect(),
            outcome: None,
            relations: theatre.relations.clone(),
            cities,
        }
    }

    pub(super) fn of(world: &World, only: Option<SideId>) -> Self {
        let standings = world.resource::<Standings>();
        Self {
            day: world.resource::<Clock>().0,
            commands: world.resource::<Roll>().copy_commands(world, only),
            characters: {
                let cast = world.resource::<Cast>().0.values().filter_map(|&entity| world.get::<Character>(entity));
                let own = cast.filter(|character| only.is_none_or(|side| side == character.side));
                own.map(|one| Character { quarry: one.quarry.filter(|_| only.is_none()), ..one.clone() }).collect()
            },
            weather: world.resource::<Sky>().0,
            reinforcements: {
                let expected = world.resource::<Expected>().0.iter();
                expected
                    .filter(|coming| only.is_none_or(|side| side == coming.command.identity.side))
                    .cloned()
                    .collect()
            },
            owners: world.resource::<Owners>().0.clone(),
            cities: world.resource::<Cities>().0.clone(),
            relations: world.resource::<Treaties>().0.clone(),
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
        world.insert_resource(Sky(self.weather));
        world.insert_resource(Expected(self.reinforcements));
        world.insert_resource(Owners(self.owners));
        world.insert_resource(Cities(self.cities));
        world.insert_resource(Treaties(self.relations));
        world.insert_resource(Contacts(self.contacts));
        world.insert_resource(BattleQueue(self.battles));
        world.resource_mut::<Traffic>().used = self.traffic;
        world.insert_resource(Post(self.post));
        world.insert_resource(Intelligence(self.knowledge));
        world.insert_resource(Standings { sides: self.standings, outcome: self.outcome });
    }
}

/// JSON's keys can only be strings, so a map keyed by hex is stored as a list of pairs.
pub(super) mod pairs {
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
