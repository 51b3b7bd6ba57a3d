//! The world as plain data: at the opening, out of the ECS and back into it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use bevy_ecs::prelude::{Entity, World};
use serde::{Deserialize, Serialize};

use super::characters::CharacterIndex;
use super::command_index::CommandIndex;
use super::events::Story;
use super::knowledge::Knowledge;
use super::march::RoadTraffic;
use super::reinforcements::{self, Expected, Reinforcement};
use super::state::{
    AllIntelligence, BattleQueue, Cities, Clock, Contacts, Mailbag, Owners, PendingEvents, Post, Standing, Standings,
    TheatreRes,
};
use crate::map::{Cell, Closures, TownId};
use crate::model::{
    ArmyId, ArmyState, Cause, Character, CityState, Command, CommandId, Day, KnownWill, Leaving, Outcome, Path,
    Position, Posting, Relations, Scoreboard, SideId, Theatre, WILL_POINT, Weather,
};
use crate::scenario::{Setup, assemble, format};

/// The whole state, by stable ids. It is what a save holds and what a turn's hash covers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub day: Day,
    /// In order of id.
    pub commands: Vec<Command>,
    /// In order of id.
    #[serde(default)]
    pub characters: Vec<Character>,
    #[serde(default)]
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
    #[serde(default)]
    pub traffic: Vec<u16>,
    /// In the middle of a day, the retreats that commanders will remember that evening.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub retreats: Vec<(CommandId, Path, Leaving)>,
    pub post: Vec<Mailbag>,
    pub knowledge: Vec<Knowledge>,
    pub standings: Vec<Standing>,
    #[serde(default)]
    pub board: Scoreboard,
    pub outcome: Option<Outcome>,
    #[serde(default, skip_serializing_if = "crate::files::is_default")]
    pub story: Story,
    #[serde(default, skip_serializing_if = "Closures::is_empty")]
    pub closures: Closures,
}

impl Snapshot {
    pub fn opening(setup: &Setup) -> Self {
        let (sides, (mut commands, reinforcements)) = (setup.theatre.sides.len(), reinforcements::hold_back(setup));
        assemble(&setup.theatre, &mut commands);
        let (theatre, winter) = (&setup.theatre, setup.theatre.calendar.winter_follows(Day(0)));
        let city = |(town, city): (TownId, _)| (town, CityState::new(city, setup.owners[town.index()], winter));
        let cities: BTreeMap<_, _> = theatre.map.cities().map(city).collect();
        let knowledge = Knowledge {
            cities: cities.clone(),
            relations: theatre.relations.clone(),
            owners: setup.owners.clone(),
            looked: vec![None; setup.owners.len()],
            losses: vec![0; sides],
            ..Knowledge::default()
        };
        // The first quarter's spare stores are the average.
        let spare_stores = |commander| {
            let has_a_city = cities.values().any(|city| city.home == Some(theatre.army_list.side_of(commander)));
            if has_a_city && !winter { theatre.rules.most_spare_stores.div_ceil(2) } else { 0 }
        };
        let leader_of = |command| setup.characters.iter().find(|character| character.post == Posting::Leads(command));
        let standing = |(&commander, side): (_, &format::Side)| Standing {
            commander: Some(commander),
            chief: leader_of(commander).map(|chief| chief.id),
            treasury: side.treasury,
            morale: side.morale.0,
            spare_stores: spare_stores(commander),
            ..Standing::default()
        };
        Self {
            closures: setup.source.map.broken_bridges(&theatre.map),
            commands,
            characters: setup.characters.clone(),
            weather: setup.source.weather,
            reinforcements,
            owners: setup.owners.clone(),
            post: vec![Mailbag::default(); sides],
            knowledge: vec![knowledge; sides],
            standings: setup.commanders.iter().zip(&setup.source.sides).map(standing).collect(),
            relations: theatre.relations.clone(),
            cities,
            ..Self::default()
        }
    }

    /// Counts the armies of the sides that have none yet, as they stand, and begins any scoreboard that is blank.
    pub(super) fn muster(&mut self, theatre: &Theatre) {
        let known = self.knowledge.iter_mut().map(|knowledge| (&mut knowledge.board, &knowledge.owners));
        for (board, owners) in
            known.chain([(&mut self.board, &self.owners)]).filter(|(board, _)| board.wills.is_empty())
        {
            *board = Scoreboard::new(theatre, self.day, owners);
        }
        let mut men = vec![0; theatre.armies.list.len()];
        let expected = self.reinforcements.iter().filter(|coming| coming.day != Day::NEVER);
        for command in self.commands.iter().chain(expected.map(|coming| &coming.command)) {
            men[theatre.army_of(command.id(), command.identity.side).index()] += u64::from(command.troops.men());
        }
        let army = |id: ArmyId| {
            let KnownWill { will, broken, .. } = self.board.wills[id.index()];
            let mut army = ArmyState::new(id, men[id.index()], will);
            let worn = (i32::from(will) - i32::from(theatre.army(id).starting_will)) * WILL_POINT;
            army.causes.extend((worn != 0).then_some((Cause::Defeats, worn)));
            army.broken_on = broken.then_some(self.day);
            army
        };
        for (side, standing) in theatre.side_ids().zip(&mut self.standings).filter(|(_, its)| its.armies.is_empty()) {
            standing.armies = theatre.armies_of(side).map(army).collect();
        }
    }

    pub(super) fn of(world: &World, only: Option<SideId>) -> Self {
        let (index, standings) = (world.resource::<CommandIndex>(), world.resource::<Standings>());
        let placed = |&entity: &Entity| {
            let character = world.get::<Character>(entity)?;
            let position = character.command().and_then(|command| world.get::<Position>(index.entity(command)?));
            Some(Character { cell: position.map_or(character.cell, |position| position.cell), ..character.clone() })
        };
        let state = Self {
            day: world.resource::<Clock>().today,
            commands: index.copy_commands(world, only),
            characters: world.resource::<CharacterIndex>().entities.values().filter_map(placed).collect(),
            weather: *world.resource::<Weather>(),
            reinforcements: world.resource::<Expected>().coming.clone(),
            owners: world.resource::<Owners>().by_town.clone(),
            cities: world.resource::<Cities>().by_town.clone(),
            relations: world.resource::<Relations>().clone(),
            contacts: world.resource::<Contacts>().met_on.clone(),
            battles: world.resource::<BattleQueue>().cells.clone(),
            traffic: world.resource::<RoadTraffic>().used.clone(),
            retreats: world.resource::<PendingEvents>().retreats.clone(),
            post: world.resource::<Post>().by_side.clone(),
            knowledge: world.resource::<AllIntelligence>().by_side.clone(),
            standings: standings.sides.clone(),
            board: standings.board.clone(),
            outcome: standings.outcome,
            story: world.resource::<Story>().clone(),
            closures: world.resource::<TheatreRes>().0.map.closures().clone(),
        };
        if let Some(side) = only { state.with_only(side) } else { state }
    }

    /// Without the other sides' commands and characters, the script's secrets, or whom its own agents are following.
    pub fn with_only(mut self, side: SideId) -> Self {
        self.commands.retain(|command| command.identity.side == side);
        let unheard_of = self.reinforcements.extract_if(.., |coming| coming.day == Day::NEVER);
        let unheard_of: BTreeSet<CommandId> = unheard_of.map(|coming| coming.command.id()).collect();
        self.characters.retain(|character| character.command().is_none_or(|command| !unheard_of.contains(&command)));
        self.reinforcements.retain(|coming| coming.command.identity.side == side);
        self.story = Story::default();
        self.retreats.clear();
        self.characters.retain(|character| character.side == side);
        self.characters.iter_mut().for_each(|character| character.quarry = None);
        self
    }

    pub(super) fn insert_resources(self, world: &mut World) {
        world.insert_resource(Clock { today: self.day });
        world.insert_resource(self.weather);
        world.insert_resource(self.story);
        world.insert_resource(Expected { coming: self.reinforcements });
        world.insert_resource(Owners { by_town: self.owners });
        world.insert_resource(Cities { by_town: self.cities });
        world.insert_resource(self.relations);
        world.insert_resource(Contacts { met_on: self.contacts });
        world.insert_resource(BattleQueue { cells: self.battles });
        world.resource_mut::<RoadTraffic>().used = self.traffic;
        world.resource_mut::<PendingEvents>().retreats = self.retreats;
        world.insert_resource(Post { by_side: self.post });
        world.insert_resource(AllIntelligence { by_side: self.knowledge });
        world.insert_resource(Standings { sides: self.standings, board: self.board, outcome: self.outcome });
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
