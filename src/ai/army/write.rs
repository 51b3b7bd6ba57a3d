//! A plan as orders: tasks for the corps, and marches for the troops that have no commander on the spot.

use std::collections::BTreeMap;

use super::Situation;
use super::groups::{Group, bound_for};
use super::wargame::Errand;
use crate::ai::orders::{OrderWriter, marches};
use crate::campaign::provisions::starves_at;
use crate::map::{Exit, TownId};
use crate::model::{
    ChainOfCommand, Choice, Command, CommandKind, CorpsTask, OddsStep, Order, Stance, TaskKind, TaskTarget, Verb,
    holds_the_enemy,
};

/// Our men for each 100 of the enemy's with which troops go in who have no commander to judge for them.
const ATTACKING_MEN: f64 = 110.0;
/// Allowed for delays on the way back to a base.
const DAYS_IN_HAND: usize = 2;

/// A group and what it is to do. With None, a division stays with its corps or goes back to it.
pub type Assignment<'a> = (&'a Group<'a>, Option<Errand<TownId>>);

pub fn orders(situation: &Situation, assignments: &[Assignment]) -> Vec<Order> {
    let (view, mut orders) = (situation.view, Vec::new());
    let mut men_for = BTreeMap::<TownId, Vec<&Group>>::new();
    assignments
        .iter()
        .for_each(|&(group, task)| task.into_iter().for_each(|task| men_for.entry(task.goal).or_default().push(group)));
    for &(group, task) in assignments {
        match (group.headquarters, task) {
            (Some(headquarters), Some(Errand { goal, kind, forced })) if task != group.task || !group.has_its_task => {
                let task = CorpsTask { forced, ..CorpsTask::new(kind, TaskTarget::Place(view.theatre.map[goal].cell)) };
                let mut writer = OrderWriter::new(view, headquarters, Some(Verb::Task(task)));
                if !headquarters.condition.routed() {
                    writer.keep_the_peace();
                }
                orders.push(writer.order);
            }
            (None, Some(task)) => orders.extend(
                group.divisions.iter().map(|division| by_hand(situation, group, division, task, &men_for[&task.goal])),
            ),
            (None, None) if group.task.is_some() => {
                orders.extend(group.divisions.iter().map(|it| Order::new(it.id(), Verb::Rejoin)))
            }
            _ => {}
        }
    }
    orders.extend(staffs(situation, assignments));
    orders.retain(|order| !order.is_blank());
    // A first task would take back any division whose order came before it.
    orders.sort_by_key(|order| order.task().is_none());
    orders
}

fn by_hand(
    situation: &Situation,
    group: &Group,
    division: &Command,
    Errand { goal, kind, .. }: Errand<TownId>,
    all: &[&Group],
) -> Order {
    let (view, roads) = (situation.view, situation.roads);
    let here = view.setting_out_from(division).unwrap_or(group.town);
    let town =
        base_in_time(situation, division, here, goal).unwrap_or_else(|| short_of_the_enemy(situation, here, goal, all));
    let is_told = group.task.is_some()
        && bound_for(roads, division) == Some(town)
        && (town != here || view.town_of(division).is_some());
    let verb = match view.is_pinned(division) && !can_be_spared(situation, division) {
        true => (group.task.is_none()).then_some(Verb::Hold),
        false => (!is_told).then(|| marches::by_road(roads, division, town)).flatten(),
    };
    let mut writer = OrderWriter::new(view, division, verb);
    if division.condition.routed() {
        return writer.order;
    }
    let (stance, odds) = match kind {
        TaskKind::Attack => (Stance::Attack, OddsStep::Half),
        TaskKind::Hold => (Stance::Defend, OddsStep::Whole),
        TaskKind::Screen => (Stance::Skirmish, OddsStep::Whole),
        _ if division.kind() == CommandKind::Cavalry => (Stance::Skirmish, OddsStep::Half),
        _ => (Stance::Defend, OddsStep::Half),
    };
    writer.give(stance);
    // A march that names no stance is an attack on any enemy at its end (B1).
    if writer.order.march().is_some() {
        writer.order.instructions.stance = Some(Choice::Own(stance));
    }
    writer.give(odds);
    writer.keep_the_peace();
    let (map, enemy) = (&view.theatre.map, |town: TownId| situation.intelligence.expected[town.index()] as u64);
    if view.enemy_in(town) {
        writer.draw_up(stance, map[town].cell, [all.iter().map(|it| u64::from(it.men())).sum(), enemy(town)]);
    }
    if map[town].city.is_some() && view.is_hostile(town) {
        writer.take_city(town, true);
    }
    let is_at_a_halt =
        town == here && !writer.order.moves() && roads.letter_for(division).is_none() && !view.is_pinned(division);
    if is_at_a_halt
        && division.kind() == CommandKind::Cavalry
        && !division.condition.fatigued
        && view.town_of(division).is_some()
    {
        writer.post_piquets(
            map.exits(here)
                .iter()
                .map(|exit| exit.to)
                .filter(|&next| view.enemy_in(next))
                .max_by_key(|&next| enemy(next)),
        );
    }
    writer.order
}

/// R14: in a stand-off, whether the divisions listed before it are enough to hold the enemy.
fn can_be_spared(situation: &Situation, division: &Command) -> bool {
    let (view, here) = (situation.view, division.cell());
    let holds = |other: &&Command| {
        let is_out = !other.position.in_garrison && !other.condition.routed();
        other.id() < division.id() && other.cell() == here && is_out && other.orders.stays_in_contact()
    };
    let staying = || view.divisions().filter(holds).map(|other| u64::from(other.troops.men())).sum();
    let enemy = view.town_of(division).map_or(f64::MAX, |town| situation.intelligence.expected[town.index()]);
    view.contacts.get(&here).is_some_and(|&met| met < view.today)
        && holds_the_enemy(&view.theatre.rules, staying(), enemy as u64)
}

/// The goal, or the last town before an enemy whom those who are near enough could not beat.
fn short_of_the_enemy(situation: &Situation, here: TownId, goal: TownId, all: &[&Group]) -> TownId {
    let (view, route) = (situation.view, situation.roads.route(here, goal).unwrap_or_default());
    let is_too_strong = |(legs, exit): &(usize, &Exit)| {
        let is_in_time = |other: &&&Group| view.theatre.map.is_within(other.town, exit.to, legs + 1);
        let men = || all.iter().filter(is_in_time).map(|other| f64::from(other.men())).sum::<f64>();
        let enemy = situation.intelligence.expected[exit.to.index()] * situation.judgement.caution;
        view.enemy_in(exit.to)
            && !view.contacts.contains_key(&view.theatre.map[exit.to].cell)
            && men() * 100.0 < enemy * ATTACKING_MEN
    };
    route
        .iter()
        .enumerate()
        .find(is_too_strong)
        .map_or(goal, |(legs, _)| route[..legs].last().map_or(here, |exit| exit.to))
}

/// The nearest base, once a division that would starve at the week's end has only just time to get there.
fn base_in_time(situation: &Situation, division: &Command, here: TownId, goal: TownId) -> Option<TownId> {
    let (view, roads, map) = (situation.view, situation.roads, &situation.view.theatre.map);
    let days = view.today.next().end_of_week().since(view.today) as usize;
    let is_open = |town| view.is_base(town) && roads.is_clear(town);
    let starves = [goal, here].into_iter().any(|town| starves_at(view, division, map[town].cell));
    let route = starves.then(|| map.route_to_nearest(here, usize::MAX, is_open, |town| roads.is_clear(town)))??;
    let pace = view.theatre.rules.pace(division.kind(), &division.troops, None);
    (days <= roads.courier_days(here) + route.len().div_ceil(pace) + DAYS_IN_HAND)
        .then(|| route.last().map_or(here, |exit| exit.to))
}

/// A headquarters with no troops in hand rides with the strongest under it, of those that are bound where the most are.
fn staffs(situation: &Situation, assignments: &[Assignment]) -> Vec<Order> {
    let (view, mut under) = (situation.view, BTreeMap::<_, Vec<(&Group, TownId)>>::new());
    for (group, goal) in assignments.iter().filter_map(|&(group, task)| Some((group, task?.goal))) {
        view.upward(group.divisions[0].id())
            .skip(1)
            .for_each(|above| under.entry(above).or_default().push((group, goal)));
    }
    let everyone: Vec<(&Group, TownId)> =
        assignments.iter().filter_map(|&(group, task)| Some((group, task?.goal))).collect();
    let order = |staff: &Command| {
        let its = under.get(&staff.id()).or((view.standing.commander == Some(staff.id())).then_some(&everyone))?;
        if its.iter().any(|(group, _)| group.headquarters.is_some_and(|it| it.id() == staff.id())) {
            return None;
        }
        let mut bound = BTreeMap::<TownId, u64>::new();
        its.iter().for_each(|(group, goal)| *bound.entry(*goal).or_default() += u64::from(group.men()));
        let told = situation
            .roads
            .letter_for(staff)
            .map_or(staff.orders.corps_task.as_ref().map(|it| it.task), |letter| letter.order.task());
        let leader = |group: &Group| group.headquarters.unwrap_or(group.divisions[0]).id();
        let is_his = |group: &Group| told.and_then(CorpsTask::friend) == Some(leader(group));
        let (group, _) =
            its.iter().max_by_key(|(group, goal)| (bound[goal] * if is_his(group) { 3 } else { 2 }, group.men()))?;
        let task = CorpsTask::new(TaskKind::Support, TaskTarget::Friend(leader(group)));
        (!is_his(group)).then(|| Order::new(staff.id(), Verb::Task(task)))
    };
    view.commands
        .iter()
        .filter(|command| command.kind().is_headquarters() && !command.is_afloat())
        .filter_map(order)
        .collect()
}
