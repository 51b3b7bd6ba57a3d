//! The part of the order check that concerns open country, regiments, garrisons and stores.

use super::{Refusal, hindered, refuse_if};
use crate::game::View;
use crate::map::{Cell, TownId};
use crate::model::{
    BridgeWork, ChainOfCommand, Command, CommandId, CommandKind, Course, Errand, Gait, Obstacle, Order, Shipping, Step,
    Trek, Undertaking, Verb,
};

/// Nobody plans more than this, and the forecast's work stays small.
pub const MOST_STEPS: usize = 500;

pub fn check_trek_clauses(command: &Command, trek: &Trek) -> Result<(), Refusal> {
    refuse_if(trek.all && !command.kind().is_headquarters(), Refusal::HeadquartersOnly("all"))?;
    refuse_if(trek.priority.is_some_and(|priority| !(1..=4).contains(&priority)), Refusal::PriorityOutOfRange)
}

pub fn check_trek(view: &View, command: &Command, trek: &Trek) -> Result<(), Refusal> {
    let (theatre, from) = (&view.theatre, command.cell());
    check_trek_clauses(command, trek)?;
    match &trek.course {
        Course::Steps(steps) => {
            refuse_if(steps.is_empty() || steps.len() > MOST_STEPS, Refusal::StepCount)?;
            let (gait, mut here) = (view.going(command, trek.all).gait, from);
            for (number, step) in steps.iter().enumerate().filter(|step| *step.1 != Step::Wait) {
                let next = step.taken_from(here).filter(|&next| theatre.map.contains(next));
                let passable = next.filter(|&next| theatre.hoped_cost(gait, true, here, next).is_some());
                here = passable.ok_or(Refusal::BarredStep { number: number + 1, into: next })?;
            }
            Ok(())
        }
        Course::Straight(_) => Ok(()),
        &Course::Best(goal) => check_way(view, view.going(command, trek.all).gait, from, goal),
    }
}

fn check_way(view: &View, gait: Gait, from: Cell, goal: Cell) -> Result<(), Refusal> {
    let theatre = &view.theatre;
    // Any way will do, so the search presses on toward the goal as if every step left were dear.
    const HASTE: u32 = 8;
    let any_step = |from, to| theatre.hoped_cost(gait, true, from, to).map(|_| 1);
    let is_reached = theatre.map.is_land(goal) && theatre.map.way_to(from, goal, HASTE, any_step).is_some();
    refuse_if(!is_reached, Refusal::NoWay(goal))
}

pub fn check_join(view: &View, regiment: &Command, division: CommandId) -> Result<(), Refusal> {
    refuse_if(regiment.kind() != CommandKind::Scout, Refusal::RegimentsOnly("join"))?;
    let host =
        view.command(division).filter(|host| host.kind().is_division()).ok_or(Refusal::NotADivision(division))?;
    refuse_if(host.troops.regiment(regiment.id()).is_some(), Refusal::AlreadyThere(division))?;
    let gait = regiment.going(&view.theatre.rules).gait;
    refuse_if(host.kind() == CommandKind::Cavalry && gait == Gait::Foot, Refusal::TooSlowFor(division))?;
    check_way(view, gait, regiment.cell(), host.cell())
}

/// M5.
pub fn check_send(view: &View, regiment: &Command, to: TownId) -> Result<(), Refusal> {
    let (map, what) = (&view.theatre.map, Undertaking::StrategicMove);
    refuse_if(regiment.kind() != CommandKind::Scout, Refusal::RegimentsOnly("send"))?;
    let from = map.city_at(regiment.cell()).ok_or(Refusal::Hindered(what, Obstacle::NotInACity))?;
    [from, to].into_iter().try_for_each(|city| hindered(!view.is_our_city(city), what, Obstacle::NotOurCity(city)))?;
    refuse_if(from == to, Refusal::SentNowhere)?;
    hindered(view.is_pinned(regiment), what, Obstacle::Invested(from))?;
    hindered(view.garrison_room(to) == 0, what, Obstacle::GarrisonFull(to))
}

/// What an order asks for besides movement and stance.
pub fn check_clauses(view: &View, command: &Command, order: &Order) -> Result<(), Refusal> {
    let map = &view.theatre.map;
    let stays = matches!(order.verb, Verb::Hold) || !order.moves() && !command.orders.travels();
    let halts_at = order.destination(map, command.cell()).or(stays.then_some(command.cell()));
    let goes_by_sea = order.passage.is_some() || command.is_afloat();
    let stays = stays && !goes_by_sea;
    if let Some(cell) = halts_at.filter(|_| order.inside == Some(true) && !goes_by_sea) {
        let city = map.city_at(cell).ok_or(Refusal::Hindered(Undertaking::Garrison, Obstacle::NotInACity))?;
        let is_inside = command.position.in_garrison && cell == command.cell();
        let too_many = !is_inside && command.troops.regiments.len() > view.garrison_room(city);
        hindered(too_many, Undertaking::Garrison, Obstacle::GarrisonFull(city))?;
    }
    if let Some(superior) = order.under {
        refuse_if(command.kind().is_headquarters(), Refusal::NotForHeadquarters("under"))?;
        let refusal = if command.kind().is_naval() { Refusal::CannotBeUnder } else { Refusal::NotAHeadquarters };
        refuse_if(!view.link(superior).is_some_and(|link| link.0.kind.can_command(command.kind())), refusal(superior))?;
        let is_needed = view.flag_over(command.id()) != Some(superior) && view.is_needed_by_its_armada(command.id());
        hindered(is_needed, Undertaking::Transfer, Obstacle::ArmadaNeedsIt)?;
    }
    let (mut talents, mut spare, mut trains) =
        (view.standing.treasury, view.standing.spare_stores, command.baggage.trains());
    for &errand in &order.errands {
        let (rules, what) = (&view.theatre.rules, Undertaking::Errand(errand));
        match errand {
            Errand::Draw => {
                refuse_if(!command.kind().is_division(), Refusal::DivisionsOnly("draw"))?;
                hindered(stays && order.from.is_none() && command.baggage.eaten == 0, what, Obstacle::AlreadyFull)?;
            }
            Errand::Build(train) => {
                refuse_if(!command.kind().is_division(), Refusal::DivisionsOnly("build"))?;
                let price = rules.train_price(train);
                talents = talents.checked_sub(price).ok_or(Refusal::Hindered(what, Obstacle::TooPoor { price }))?;
                trains += 1;
                hindered(trains > rules.most_trains.into(), what, Obstacle::TooManyTrains)?;
                hindered(stays && map.city_at(command.cell()).is_none(), what, Obstacle::NotInACity)?;
            }
            Errand::Bridge(work, toward) => {
                let has_hands = command.kind().is_division() || command.kind().is_headquarters();
                refuse_if(!has_hands || command.kind().is_naval(), Refusal::DivisionsOnly(work.verb()))?;
                let none_there = || Refusal::Hindered(what, Obstacle::NoBridge(view.halts_at(command, order)));
                let is_down = map.is_broken(view.bridge_job(command, order, work, toward).ok_or_else(none_there)?.leg);
                let is_needless = order.from.is_none() && is_down == (work == BridgeWork::Break);
                hindered(is_needless, what, if is_down { Obstacle::BridgeDown } else { Obstacle::BridgeStands })?;
            }
            Errand::Place(city) => {
                hindered(!view.is_our_city(city), what, Obstacle::NotOurCity(city))?;
                spare = spare.checked_sub(1).ok_or(Refusal::Hindered(what, Obstacle::NoSpareStores))?;
            }
        }
    }
    Ok(())
}
