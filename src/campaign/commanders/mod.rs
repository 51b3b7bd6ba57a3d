//! Section K: the commander of a headquarters with a task writes its divisions' orders.
//!
//! He decides from his side's `View`, so he can betray nothing: `surroundings` is what he makes of it, `decision` what he
//! will do today, `queues` and `marches` the roads for that, and `conduct` how his troops meet what they find.

pub mod conduct;
mod corps;
mod decision;
mod marches;
mod queues;
mod surroundings;
mod way;

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;

use super::forces::{Forces, Status, Writer};
use super::state::{Log, TheatreRes};
use super::{Snapshot, View};
use crate::map::{Cell, TownId};
use crate::model::{
    ChainOfCommand, Column, CommandId, CommanderReport, Day, Errand, Going, Identity, Instructions, LastFight, Leaving,
    News, OrdersInForce, Position, SideId, Task,
};
use surroundings::Surroundings;
pub use way::doorstep;

/// What a commander settles for one command.
pub enum Directive {
    Move { id: CommandId, task: Task, column: Option<Column>, going: Option<Going>, piquets: Option<TownId> },
    Instruct(CommandId, Instructions),
    Draw(CommandId),
    Centre(CommandId, TownId),
    Reached(CommandId),
    Report(CommandId, CommanderReport),
}

type Commands<'w, 's> = Query<'w, 's, (&'static Identity, &'static OrdersInForce, &'static Position)>;

fn sides_with_tasks(commands: &Commands) -> BTreeSet<SideId> {
    commands.iter().filter(|(_, orders, ..)| orders.corps_task.is_some()).map(|(identity, ..)| identity.side).collect()
}

fn view_of(world: &World, side: SideId) -> View {
    View::new(world.resource::<TheatreRes>().0.clone(), side, Snapshot::of(world, Some(side)))
}

pub fn plan_the_day(world: &World, commands: Commands) -> Vec<Directive> {
    let plan = |side| {
        let mut view = view_of(world, side);
        // Nothing has been learned since last evening, from which reports and the planner count.
        view.today = Day(view.today.0 - 1);
        let surroundings = Surroundings::new(&view);
        let (decisions, mut roads) = (decision::for_every_corps(&surroundings), marches::Roads::new(&surroundings));
        let mut directives = Vec::new();
        for (corps, decision) in decisions {
            directives.extend(roads.direct(corps, &decision));
            directives.extend(conduct::on_the_march(&surroundings, corps, &decision));
        }
        directives
    };
    sides_with_tasks(&commands).into_iter().flat_map(plan).collect()
}

/// After the day's reports, and before its fights.
pub fn meet_the_enemy(world: &World, commands: Commands) -> Vec<Directive> {
    let sides = sides_with_tasks(&commands);
    if sides.is_empty() {
        return Vec::new();
    }
    let mut first_in = rustc_hash::FxHashMap::<Cell, SideId>::default();
    let is_shared = |(unit, _, position): (&Identity, _, &Position)| {
        *first_in.entry(position.cell).or_insert(unit.side) != unit.side
    };
    if !commands.iter().any(is_shared) {
        return Vec::new();
    }
    sides.into_iter().flat_map(|side| conduct::in_contact(&Surroundings::new(&view_of(world, side)))).collect()
}

pub fn hand_out(In(directives): In<Vec<Directive>>, mut forces: Writer<Status>, mut log: Log) {
    for directive in directives {
        match directive {
            Directive::Move { id, task, column, going, piquets } => {
                // Only a new order marches on past a garrison (C1).
                let is_barred = forces.is_halted_by_a_garrison(id);
                let unit = forces.get_mut(id);
                // A way across country is slow to find, and serves until the goal changes.
                if unit.orders.task != task || is_barred {
                    unit.orders.way = Vec::new();
                    unit.orders.since = log.today();
                }
                unit.orders.task = task;
                unit.orders.column = column;
                unit.orders.going = going;
                unit.orders.piquets = piquets;
                unit.orders.attacking = false;
                unit.condition.reacting = false;
            }
            Directive::Instruct(id, instructions) => forces.get_mut(id).orders.from_commander = instructions,
            Directive::Draw(id) => forces.get_mut(id).orders.errands.push(Errand::Draw),
            Directive::Centre(id, town) => forces.get_mut(id).orders.centre.value = Some(town),
            Directive::Reached(id) => {
                forces.get_mut(id).orders.corps_task.iter_mut().for_each(|task| task.reached = true)
            }
            Directive::Report(id, report) => {
                let (unit, gist) = (forces.get_mut(id), (report.resolve, report.place));
                if unit.orders.corps_task.as_mut().is_some_and(|task| task.reported.replace(gist) != Some(gist)) {
                    log.news(*unit.identity, unit.position.cell, News::Commander(report));
                }
            }
        }
    }
}

/// After the retreats: whether a corps gave way, or else which way the enemy was seen to go.
pub fn remember_the_fight(mut forces: Writer<Status>, mut log: Log) {
    let (day, mut fights) = (log.today(), BTreeMap::new());
    // By the field and the side that left it.
    let mut beaten = BTreeMap::new();
    for (id, path, why) in
        log.take_retreats().filter(|(id, ..)| forces.find(*id).is_some_and(|unit| unit.identity.kind.is_division()))
    {
        let lost = LastFight { day, trail: None, enemy_routed: false, enemy_men: 0, called_off: false };
        fights.extend(forces.in_the_hands_of(id).map(|corps| (corps, lost)));
        let won =
            LastFight { trail: Some(first_part_of(&forces, &path.stops)), enemy_routed: why == Leaving::Rout, ..lost };
        beaten.entry((path.stops[0], forces.side_of(id))).or_insert(won).enemy_men += forces.men(&[id]);
    }
    for ((field, side), fight) in beaten {
        let victors = forces.divisions_of(field, |other| forces.at_war(side, other));
        for corps in victors.filter_map(|victor| forces.in_the_hands_of(victor.id)) {
            fights.entry(corps).or_insert(fight);
        }
    }
    for (corps, fight) in fights {
        forces.get_mut(corps).orders.corps_task.iter_mut().for_each(|task| task.last_fight = Some(fight));
    }
}

/// As far as a retreat can be seen: to the next town, or for a leg's worth of hexes.
fn first_part_of(forces: &Forces, stops: &[Cell]) -> Cell {
    let (theatre, rest) = (forces.theatre(), &stops[1..]);
    let in_sight = &rest[..rest.len().min(theatre.hexes_per_leg.max(1) as usize)];
    *in_sight.iter().find(|&&cell| theatre.map.town_at(cell).is_some()).or(in_sight.last()).unwrap_or(&stops[0])
}
