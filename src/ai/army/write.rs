//! A plan as orders: tasks for the corps, and marches for the troops that have no commander on the spot.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::Situation;
use super::groups::Group;
use super::wargame::Errand;
use super::{bridges, by_hand, cities, formations, patrols, stores};
use crate::ai::estimate::strength::main_body;
use crate::ai::estimate::ways::Way;
use crate::ai::orders::OrderWriter;
use crate::map::TownId;
use crate::model::{ChainOfCommand, Choice, Command, CorpsTask, Order, Stance, TaskKind, TaskTarget, Verb};

/// A group and what it is to do. With None, a division stays with its corps or goes back to it.
pub type Assignment<'a> = (&'a Group<'a>, Option<Errand<TownId>>);

pub fn orders(situation: &Situation, assignments: &[Assignment]) -> Vec<Order> {
    let mut orders = Vec::new();
    let mut men_for = BTreeMap::<TownId, Vec<&Group>>::new();
    assignments
        .iter()
        .for_each(|&(group, task)| task.into_iter().for_each(|task| men_for.entry(task.goal).or_default().push(group)));
    let led = fields_of_the_corps(situation, assignments);
    for &(group, task) in assignments {
        match (group.headquarters, task) {
            (Some(headquarters), Some(errand)) => orders.extend(tasks(situation, group, headquarters, errand)),
            (None, Some(errand)) => {
                orders.extend(by_hand::orders(situation, group, errand, &men_for[&errand.goal], &led))
            }
            (None, None) if group.task.is_some() => {
                orders.extend(group.divisions.iter().map(|it| Order::new(it.id(), Verb::Rejoin)))
            }
            _ => {}
        }
    }
    orders.extend(staffs(situation, assignments));
    if situation.turn > 1 {
        let journeys = journeys(situation, assignments);
        orders.extend(cities::garrison_orders(situation, &journeys));
        orders.extend(stores::orders(situation.survey, &journeys));
        orders.extend(patrols::orders(situation, &journeys));
    } else if situation.mind.strategy {
        bridges::add_demolitions(situation, assignments, &mut orders);
    }
    orders.retain(|order| !order.is_blank());
    // A first task would take back any division whose order came before it.
    orders.sort_by_key(|order| order.task().is_none());
    orders
}

/// In day turns, the enemy's towns that a corps stands in or is sent to, and the contacts next to it.
fn fields_of_the_corps(situation: &Situation, assignments: &[Assignment]) -> BTreeSet<TownId> {
    let (view, map, mut towns) = (situation.view, &situation.view.theatre.map, BTreeSet::new());
    for (group, task) in assignments.iter().filter(|(group, _)| group.headquarters.is_some() && situation.turn == 1) {
        let next = map.exits(group.town).iter().map(|exit| exit.to);
        towns.extend(next.filter(|&town| view.contacts.contains_key(&map[town].cell)));
        towns.extend(task.map(|it| it.goal).into_iter().chain([group.town]).filter(|&town| view.enemy_in(town)));
    }
    towns
}

fn tasks(situation: &Situation, group: &Group, headquarters: &Command, errand: Errand<TownId>) -> Vec<Order> {
    let view = situation.view;
    let task = |kind, town: TownId| CorpsTask::new(kind, TaskTarget::Place(view.theatre.map[town].cell));
    let field = view.theatre.map[group.town].cell;
    let can_advise = situation.mind.picks_formations && group.delays[1] == 0 && view.contacts.contains_key(&field);
    let formation = can_advise.then(|| formations::for_the_battle(situation, field)).flatten();
    // A new task also frees him of last week's city order, or of the last battle's formation (K2).
    let is_bound = formation.is_some()
        || headquarters.orders.binding(&headquarters.orders.instructions.formation).is_some() && group.delays[0] == 0;
    let is_new = Some(errand) != group.task || !group.has_its_task || situation.turn > 1 || is_bound;
    let verb = is_new.then(|| Verb::Task(CorpsTask { forced: errand.forced, ..task(errand.kind, errand.goal) }));
    let mut writer = OrderWriter::new(view, headquarters, verb);
    if is_new && !headquarters.condition.routed() {
        writer.keep_the_peace();
        writer.order.instructions.stance = errand.pressed.then_some(Choice::Own(Stance::Attack));
        writer.order.instructions.formation = formation.map(Choice::Own);
        writer.order.instructions.city = cities::for_a_corps(situation, group, errand.goal).map(Choice::Own);
    }
    let sequel = errand.then.and_then(|next| {
        let days = situation.ways.days(main_body(view, &group.divisions)?, view.theatre.map[errand.goal].cell)?;
        let order = Order::new(headquarters.id(), Verb::Task(task(TaskKind::Attack, next)));
        Some(Order { from: Some(view.today.plus(days + 1)), ..order }).filter(|_| days < situation.turn)
    });
    [writer.order].into_iter().chain(sequel).collect()
}

/// A division, and its way to the goal of its group or its corps.
pub struct Journey<'a> {
    pub division: &'a Command,
    pub way: Rc<Way>,
}

/// Each group's own, or else its corps'.
pub fn errands<'a>(assignments: &[Assignment<'a>]) -> Vec<(&'a Group<'a>, Errand<TownId>)> {
    let corps: BTreeMap<_, _> =
        assignments.iter().filter_map(|(group, task)| Some((group.headquarters?.id(), (*task)?))).collect();
    let errand = |&(group, task): &Assignment<'a>| Some((group, task.or_else(|| corps.get(&group.corps?).copied())?));
    assignments.iter().filter_map(errand).collect()
}

fn journeys<'a>(situation: &Situation, assignments: &[Assignment<'a>]) -> Vec<Journey<'a>> {
    let mut journeys = Vec::new();
    for (group, errand) in errands(assignments) {
        let goal = situation.view.theatre.map[errand.goal].cell;
        let journey = |&division: &&'a Command| Some(Journey { division, way: situation.ways.of(division, goal)? });
        journeys.extend(group.divisions.iter().filter_map(journey));
    }
    journeys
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
