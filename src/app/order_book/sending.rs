//! Sending the selection somewhere, by road or across country.

use super::city_orders::prepare_for_the_city;
use super::instructions::stance_of;
use super::missions::send_characters;
use super::sailing::{sail_to, send_by_sea, steer_through, voyage_of};
use super::status::{OrderStage, OrderStatus};
use super::tasks::task_for;
use super::writing::{Manner, in_manner, without_the_shared};
use super::{OrderBook, Selection};
use crate::game::{itinerary, itinerary_through_the_enemy};
use crate::map::{Cell, TownId};
use crate::model::{ChainOfCommand, Command, Course, March, Order, Stance, Step, TaskKind, Trek, TurnLength, Verb};

/// How a command gets there: by R5, or in one of the three ways of M3.
#[derive(Clone, Copy, PartialEq)]
pub enum Routing {
    Roads,
    Best,
    Straight,
    Steps,
}

impl Routing {
    pub fn of(verb: &Verb) -> Option<Self> {
        match verb {
            Verb::March(_) | Verb::Column(_) => Some(Self::Roads),
            Verb::Trek(Trek { course: Course::Best(_), .. }) => Some(Self::Best),
            Verb::Trek(Trek { course: Course::Straight(_), .. }) => Some(Self::Straight),
            Verb::Trek(Trek { course: Course::Steps(_), .. }) => Some(Self::Steps),
            _ => None,
        }
    }
}

/// The way that has been chosen, or failing that the way across country of tonight's order.
pub fn chosen_way(book: &OrderBook, selection: &Selection) -> Option<Routing> {
    let status =
        selection.ids.first().and_then(|&id| book.status(id)).filter(|status| status.stage == OrderStage::Unsent);
    let tonight = status.and_then(|status| Routing::of(&status.order.verb));
    selection.way.or(tonight.filter(|&way| way == Routing::Straight || way == Routing::Steps))
}

/// A kind of order has been chosen, so that a plain click on the map completes it.
pub fn awaits_a_destination(selection: &Selection) -> bool {
    matches!(selection.task, Some(TaskKind::March | TaskKind::Attack))
        || selection.manner.is_some()
        || selection.way.is_some()
        || selection.carrier.is_some()
        || selection.journey.is_some()
}

fn has_selection(book: &mut OrderBook, selection: &Selection) -> bool {
    if selection.ids.is_empty() {
        book.refusal = Some("Select a command first: click its block, or its line in the order of battle.".into());
    }
    !selection.ids.is_empty()
}

/// What a right-click on a hex orders. `adding` carries tonight's steps or voyage on to there.
pub fn order_to(book: &mut OrderBook, selection: &mut Selection, cell: Cell, adding: bool, manner: Option<Manner>) {
    let (first, way) = (selection.commands(book).next().map(Command::kind), chosen_way(book, selection));
    if adding && first.is_some_and(|kind| kind.is_naval()) {
        sail_to(book, selection, cell, selection.way, true);
    } else if first.is_some() && (adding || way == Some(Routing::Steps)) {
        add_steps(book, selection, &[cell], true);
    } else {
        send_to(book, selection, cell, manner, way);
    }
}

/// With no `way`, by road where one serves and otherwise by the best route.
pub fn send_to(
    book: &mut OrderBook,
    selection: &mut Selection,
    goal: Cell,
    manner: Option<Manner>,
    way: Option<Routing>,
) {
    if !has_selection(book, selection) {
        return;
    }
    if selection.commands(book).next().is_none() {
        return send_characters(book, selection, goal);
    }
    if send_by_sea(book, selection, goal, manner == Some(Manner::Alone), way.filter(|&way| way != Routing::Best)) {
        selection.forget_the_way();
        return;
    }
    let (view, map) = (&book.view, &book.view.theatre.map);
    let town = map.town_at(goal);
    let order = |command: &Command| {
        let (status, from) = (book.status(command.id())?, command.cell());
        let with_its_corps = takes_its_corps(book, selection, command, status, manner);
        let best = || view.best_way(view.going(command, with_its_corps), from, goal);
        let is_by_road = |&town: &TownId| way.map_or(roads_serve(book, command, town), |way| way == Routing::Roads);
        // A march or a column that has been asked for, tonight or by its button, is not turned into a task.
        let is_by_hand =
            status.stage == OrderStage::Unsent && status.with.is_none() && Routing::of(&status.order.verb).is_some();
        let is_left_to_him = match selection.task {
            Some(_) => command.kind().is_headquarters(),
            None => (with_its_corps || status.order.task().is_some()) && !is_by_hand,
        };
        let is_a_task =
            is_left_to_him && way.is_none() && manner.or(selection.manner).is_none() && !command.is_afloat();
        let verb = match town.filter(is_by_road) {
            _ if is_a_task => Verb::Task(task_for(book, selection, status, command, goal)),

            Some(town) => by_road(book, command, status, town, with_its_corps),
            None if goal == from && !with_its_corps && !command.is_afloat() => Verb::Hold,
            None => across_country(selection, command, status, course(way, from, goal, best), with_its_corps),
        };
        let adjoins = |&toward: &TownId| town.is_some_and(|town| map.leg_between(town, toward).is_some());
        let inside = status.order.inside.filter(|_| !is_a_task && status.order.destination(map, from) == Some(goal));
        let piquets = status.order.piquets.filter(adjoins);
        Some(Order { verb, piquets, inside, passage: None, ..status.order.clone() })
    };
    let mut orders = without_the_shared(&book.view, selection.commands(book).filter_map(order).collect());
    if orders.iter().all(|order| order.task().is_none()) {
        prepare_for_the_city(book, goal, &mut orders);
    }
    book.write(orders);
    selection.forget_the_way();
}

/// A headquarters takes its corps, unless some of that corps are selected with it and not in its column, or `manner` says not.
fn takes_its_corps(
    book: &OrderBook,
    selection: &Selection,
    command: &Command,
    status: &OrderStatus,
    manner: Option<Manner>,
) -> bool {
    let divisions = book.view.divisions_directly_under(command.id());
    let chosen_alone = status.stage == OrderStage::Unsent
        && status.with.is_none()
        && matches!(status.order.verb, Verb::March(_) | Verb::Trek(Trek { all: false, .. }));
    let by_default = status.in_column || !chosen_alone && !divisions.iter().any(|id| selection.ids.contains(id));
    !divisions.is_empty() && manner.or(selection.manner).map_or(by_default, |manner| manner == Manner::InColumn)
}

/// In a week scenario a command in open country does not first go back to a town.
fn roads_serve(book: &OrderBook, command: &Command, town: TownId) -> bool {
    let by_day = book.view.theatre.calendar.turn == TurnLength::Day;
    let from = if by_day { book.view.setting_out_from(command) } else { book.view.town_of(command) };
    !command.is_afloat() && from.is_some_and(|from| book.view.theatre.map.legs_apart(from, town).is_some())
}

fn by_road(book: &OrderBook, command: &Command, status: &OrderStatus, town: TownId, in_column: bool) -> Verb {
    // Options chosen tonight carry over to the new destination; those of an old march do not.
    let options =
        status.order.march().filter(|_| status.stage == OrderStage::Unsent).cloned().unwrap_or(March::to(town));
    let bold = book.view.theatre.calendar.turn == TurnLength::Week && stance_of(book, command) == Stance::Attack;
    let route = if bold { itinerary_through_the_enemy } else { itinerary }(&book.view, command, town, &options.avoid);
    let march = March { to: route.to, via: route.via, then: route.then, ..options };
    match in_column {
        false if book.view.town_of(command) == Some(town) && !march.all => Verb::Hold,
        false => in_manner(march, Manner::Alone),
        true => in_manner(march, Manner::InColumn),
    }
}

/// With `corps` a headquarters takes all under it.
fn across_country(selection: &Selection, command: &Command, status: &OrderStatus, course: Course, corps: bool) -> Verb {
    let tonight = Some(&status.order).filter(|_| status.stage == OrderStage::Unsent);
    let options = tonight.and_then(Order::trek).cloned().unwrap_or(Trek::new(course.clone()));
    let took_all = tonight.and_then(Order::march).is_some_and(|march| march.all);
    let all = command.kind().is_headquarters() && (corps || took_all || options.all && selection.manner.is_none());
    Verb::Trek(Trek { course, all, ..options })
}

/// `best` finds the hexes of the best route, which only steps need.
pub fn course(way: Option<Routing>, from: Cell, goal: Cell, best: impl FnOnce() -> Option<Vec<Cell>>) -> Course {
    let steps = || steps_along(from, &best()?);
    match way {
        Some(Routing::Straight) => Course::Straight(goal),
        Some(Routing::Steps) => steps().filter(|steps| !steps.is_empty()).map_or(Course::Best(goal), Course::Steps),
        _ => Course::Best(goal),
    }
}

/// Tonight's steps of the first selected command, and the hex where they end.
pub fn steps_so_far(book: &OrderBook, selection: &Selection) -> Option<(Vec<Step>, Cell)> {
    let command = selection.commands(book).next()?;
    let status = book.status(command.id()).filter(|status| status.stage == OrderStage::Unsent);
    if command.kind().is_naval() {
        return Some((Vec::new(), voyage_of(book, command.id()).goal(command.cell())));
    }
    Some(match status.and_then(|status| status.order.trek()) {
        Some(trek @ Trek { course: Course::Steps(steps), .. }) => (steps.clone(), trek.goal(command.cell())),
        _ => (Vec::new(), command.cell()),
    })
}

/// Steps through these hexes, with any gap joined by a straight line; after tonight's steps if it `carries_on`.
pub fn add_steps(book: &mut OrderBook, selection: &mut Selection, through: &[Cell], carries_on: bool) {
    if selection.commands(book).next().is_some_and(|first| first.kind().is_naval()) {
        return steer_through(book, selection, through, carries_on);
    }
    let afresh = selection.commands(book).next().map(|command| (Vec::new(), command.cell()));
    let so_far = if carries_on { steps_so_far(book, selection) } else { afresh };
    let Some((mut steps, end)) = has_selection(book, selection).then_some(so_far).flatten() else { return };
    steps.extend(steps_through(end, through));
    set_steps(book, selection, steps);
}

/// The same steps for each selected command. With none, the order is torn up and the panel waits for more.
pub fn set_steps(book: &mut OrderBook, selection: &mut Selection, steps: Vec<Step>) {
    let order = |command: &Command| {
        let status = book.status(command.id())?;
        let all = takes_its_corps(book, selection, command, status, None);
        let verb = across_country(selection, command, status, Course::Steps(steps.clone()), all);
        let verb = if steps.is_empty() { Verb::Instruct } else { verb };
        Some(Order { verb, piquets: None, inside: None, passage: None, ..status.order.clone() })
    };
    let mut orders = without_the_shared(&book.view, selection.commands(book).filter_map(order).collect());
    let start = selection.commands(book).next().map(Command::cell);
    if let Some(&goal) = start.map(|start| Step::hexes(&steps, start)).unwrap_or_default().last() {
        prepare_for_the_city(book, goal, &mut orders);
    }
    book.write(orders);
    selection.manner = None;
    selection.way = steps.is_empty().then_some(Routing::Steps);
}

/// With any gap joined by a straight line.
pub fn steps_through(from: Cell, corners: &[Cell]) -> Vec<Step> {
    let corners = [&[from], corners].concat();
    let hexes: Vec<Cell> = corners.windows(2).flat_map(|pair| pair[0].line_to(pair[1]).split_off(1)).collect();
    steps_along(from, &hexes).unwrap_or_default()
}

/// None if the hexes do not follow one another.
fn steps_along(from: Cell, hexes: &[Cell]) -> Option<Vec<Step>> {
    [&[from], hexes].concat().windows(2).map(|pair| Step::between(pair[0], pair[1])).collect()
}
