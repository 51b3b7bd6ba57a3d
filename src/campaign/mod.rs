//! The rules of the campaign, as systems over a world of command entities. Start with `schedule.rs`.

mod aftermath;
mod assault;
mod attrition;
mod bridges;
mod casualties;
mod characters;
mod collapse;
mod column;
mod command_index;
pub mod commanders;
mod communications;
mod companions;
mod conditions;
mod contact;
mod couriers;
mod cross_country;
mod diplomacy;
mod engagement;
mod errands;
mod events;
mod fatigue;
mod forces;
mod front;
mod garrison;
mod holding;
mod itinerary;
mod knowledge;
mod land_allowance;
mod letters;
mod line_up;
mod march;
mod neutral_ground;
mod obedience;
mod overrun;
pub mod planner;
mod plunder;
pub mod provisions;
mod pursuit;
mod quarter;
mod quick_battle;
mod reactions;
mod reinforcements;
mod reputes;
mod retreat;
mod schedule;
mod scoreboard;
mod scouting;
mod sea;
mod siege;
mod sighted;
mod snapshot;
mod standing;
mod state;
mod strengths;
mod supply;
mod transfers;
mod victory;
mod view;
mod wayfinding;
mod will;

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;

pub use communications::{Cut, Line, is_base};
pub use itinerary::{itinerary, itinerary_through_the_enemy};
pub use knowledge::{Knowledge, Viewpoint};
pub use letters::recipients;
pub use reinforcements::Reinforcement;
pub use reputes::Reputes;
pub use snapshot::Snapshot;
pub use state::{Mailbag, Standing};
pub use transfers::travel_days;
pub use view::View;

use crate::model::{Baggage, CommandId, Day, Event, Fight, FightResult, Order, Outcome, Ration, SideId, Theatre, Verb};
use crate::scenario::Setup;
use characters::CharacterIndex;
use command_index::CommandIndex;
use forces::Forces;
use schedule::Schedules;
use state::{Clock, PendingEvents, Seed, Standings, TheatreRes};

/// The world of one game, or of one forecast.
pub struct Campaign {
    world: World,
    schedules: Schedules,
}

impl Default for Campaign {
    fn default() -> Self {
        Self { world: World::new(), schedules: Schedules::new() }
    }
}

impl Campaign {
    /// The evening of day 0, with the first reports in.
    pub fn start(setup: &Setup, seed: u64) -> (Self, Vec<Event>) {
        let mut campaign = Self::resume(setup, Snapshot::opening(setup), seed);
        campaign.world.insert_resource(reinforcements::FirstOrders { orders: setup.orders_on(Day(0)) });
        campaign.schedules.opening.run(&mut campaign.world);
        let events = campaign.take_events();
        (campaign, events)
    }

    /// A real game, which follows its scenario's events.
    pub fn resume(setup: &Setup, snapshot: Snapshot, seed: u64) -> Self {
        let mut campaign = Self::default();
        campaign.restore(&setup.theatre, snapshot, Some(seed));
        campaign.world.insert_resource(events::Script { scenario: Some(setup.source.clone()), variant: setup.variant });
        campaign
    }

    /// The events, by their places in the list, that are to fire on the next evening whatever their conditions.
    pub fn events_to_fire(&mut self) -> &mut Vec<usize> {
        &mut self.world.resource_mut::<events::Story>().into_inner().by_hand
    }

    /// Replaces the whole state. With no seed the world is a forecast's, in which no die is ever rolled.
    pub fn restore(&mut self, theatre: &Arc<Theatre>, mut snapshot: Snapshot, seed: Option<u64>) {
        snapshot.muster(theatre);
        let world = &mut self.world;
        let characters = world.remove_resource::<CharacterIndex>().unwrap_or_default().entities.into_values();
        let commands = world.get_resource::<CommandIndex>().map(CommandIndex::entities).unwrap_or_default();
        for entity in commands.into_iter().chain(characters) {
            world.despawn(entity);
        }
        let mut index = CommandIndex::default();
        for command in std::mem::take(&mut snapshot.commands) {
            let entity = world.spawn_empty();
            index.enlist(command.identity, &command.position, entity.id());
            command_index::fill(entity, command);
        }
        world.insert_resource(index);
        let characters = std::mem::take(&mut snapshot.characters).into_iter();
        let entities = characters.map(|character| (character.id, world.spawn(character).id())).collect();
        world.insert_resource(CharacterIndex { entities });
        world.insert_resource(TheatreRes(theatre.with_closures(&snapshot.closures)));
        world.insert_resource(Seed { value: seed });
        world.insert_resource(PendingEvents::default());
        world.init_resource::<events::Script>();
        world.insert_resource(reinforcements::FirstOrders::default());
        world.insert_resource(march::RoadTraffic::default());
        snapshot.insert_resources(world);
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(&self.world, None)
    }

    /// The state with only one side's commands in it, as the first step toward its view.
    pub fn snapshot_for(&self, side: SideId) -> Snapshot {
        Snapshot::of(&self.world, Some(side))
    }

    /// With the roads as they are now.
    pub fn theatre(&self) -> &Arc<Theatre> {
        &self.world.resource::<TheatreRes>().0
    }

    pub fn today(&self) -> Day {
        self.world.resource::<Clock>().today
    }

    pub fn standings(&self) -> &[Standing] {
        &self.world.resource::<Standings>().sides
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.world.resource::<Standings>().outcome
    }

    /// Sends a side's orders of this evening, in the order they were written.
    pub fn send(&mut self, side: SideId, orders: &[Order]) {
        if !self.world.resource::<state::AllIntelligence>().by_side[side.index()].told.questions.is_empty() {
            self.world
                .run_system_once_with(events::take_answers, (side, orders.to_vec()))
                .expect("the world is complete");
        }
        match orders.iter().any(|order| order.verb == Verb::Resign) {
            true => self.world.run_system_once_with(victory::resign, side),
            false => self.world.run_system_once_with(
                letters::send,
                (side, orders.iter().filter_map(Order::without_answers).collect()),
            ),
        }
        .expect("the world is complete");
    }

    /// Once every side's orders are sent: ends the game there and then, if resignations have left no war (V7).
    pub fn accept_resignations(&mut self) {
        if self.standings().iter().any(|standing| standing.resigned) {
            self.schedules.resignations.run(&mut self.world);
        }
    }

    pub fn run_day(&mut self) {
        self.begin_day();
        while self.has_contacts_to_settle() {
            self.settle_next(None);
        }
        self.end_day();
    }

    /// Up to the day's battles.
    pub fn begin_day(&mut self) {
        self.schedules.before_battles.run(&mut self.world);
    }

    pub fn has_contacts_to_settle(&self) -> bool {
        !self.world.resource::<state::BattleQueue>().cells.is_empty()
    }

    /// The next contact to be settled, if it comes to a pitched battle.
    pub fn next_fight(&mut self) -> Option<Fight> {
        self.world.run_system_cached(engagement::next_fight).expect("the world is complete")
    }

    /// A `result` must fit the next fight. With none, the rules settle it.
    pub fn settle_next(&mut self, result: Option<FightResult>) {
        self.world.insert_resource(engagement::GivenResult(result));
        self.schedules.battle.run(&mut self.world);
    }

    pub fn end_day(&mut self) {
        self.schedules.end_day(&mut self.world);
    }

    /// The line of communications of each of a side's divisions (R12).
    pub fn lines(&mut self, side: SideId) -> Vec<(CommandId, Line)> {
        let trace = move |forces: Forces, owners: Res<state::Owners>| {
            let divisions = forces.identities().filter(|unit| unit.side == side && unit.kind.is_division());
            divisions.map(|unit| (unit.id, communications::trace(&forces, &owners, unit.id))).collect::<Vec<_>>()
        };
        self.world.run_system_once(trace).expect("the world is complete")
    }

    /// How each of a side's divisions would be fed if the week ended now, and what it carries.
    pub fn rations(&mut self, side: SideId) -> Vec<(CommandId, Ration, Baggage)> {
        let reckon = move |forces: Forces, owners: Res<state::Owners>, cities: Res<state::Cities>| {
            let divisions = forces.identities().filter(|unit| unit.side == side && unit.kind.is_division());
            let ration = |id| (id, supply::ration(&forces, &owners, &cities, id), *forces.get(id).baggage);
            divisions.map(|unit| ration(unit.id)).collect::<Vec<_>>()
        };
        self.world.run_system_once(reckon).expect("the world is complete")
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.world.resource_mut::<PendingEvents>().events)
    }
}
