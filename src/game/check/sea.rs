//! The part of the order check that concerns ships, and the troops that go with them.

use super::country::MOST_STEPS;
use super::{Refusal, hindered, refuse_if};
use crate::game::View;
use crate::model::{
    Call, ChainOfCommand, Choice, Command, CommandId, CommandKind, Course, INSTRUCTIONS, Obstacle, Options, Order,
    Passage, Shipping, Step, Subjects, Undertaking, Verb, Voyage,
};

/// Every order to a fleet, an armada or a squadron. `ships` is a squadron as it would be when detached.
pub fn check_ships(view: &View, ships: &Command, order: &Order) -> Result<(), Refusal> {
    let for_troops = [
        ("piquets", order.piquets.is_some()),
        ("centre", order.centre.is_some()),
        ("garrison", order.inside.is_some()),
        ("embark", order.passage.is_some()),
    ];
    for_troops.into_iter().try_for_each(|(word, given)| refuse_if(given, Refusal::NotForShips(word)))?;
    let (id, parent) =
        (ships.id(), view.command(order.command).is_none().then(|| view.fleet_of(order.command)).flatten());
    let joins = matches!(order.verb, Verb::Join(_));
    if let Some(parent) = parent {
        let (what, price) =
            (if joins { Undertaking::Transfer } else { Undertaking::FormFleet }, view.rules().fleet_price.into());
        view.may_spare(parent.id(), id).map_err(|why| Refusal::Hindered(what, why))?;
        hindered(!joins && view.standing.treasury < price, what, Obstacle::TooPoor { price })?;
    }
    match order.verb {
        Verb::Sail(ref voyage) => check_voyage(view, ships, voyage),
        Verb::Escort(other) => refuse_if(other == id || !is_ships(view, other), Refusal::NotShips(other)),
        Verb::Join(other) => {
            let host = view.subject(other).filter(|host| host.kind() == CommandKind::Fleet && other != id);
            let host = host.filter(|_| ships.kind() == CommandKind::Fleet).ok_or(Refusal::NotShips(other))?;
            refuse_if(parent.is_some_and(|parent| parent.id() == other), Refusal::AlreadyThere(other))?;
            hindered(parent.is_some() && host.cell() != ships.cell(), Undertaking::Transfer, Obstacle::NotAlongside)?;
            refuse_if(parent.is_none() && view.command(other).is_none(), Refusal::NotShips(other))?;
            view.may_add(other, ships.ships.squadrons.len())
                .map_err(|why| Refusal::Hindered(Undertaking::Transfer, why))
        }
        Verb::Hold | Verb::Instruct => Ok(()),
        Verb::Task(_) => Err(Refusal::NotForShips("task")),
        Verb::Rejoin => Err(Refusal::NotForShips("rejoin")),
        Verb::Retreat => Err(Refusal::NotForShips("retreat")),
        Verb::Send(_) => Err(Refusal::NotForShips("send")),
        _ => Err(Refusal::NotForShips("march")),
    }
}

fn is_ships(view: &View, id: CommandId) -> bool {
    view.subject(id).is_some_and(|other| other.kind().is_naval())
}

/// A task force's voyage is made by each of the fleets and armadas directly under it.
pub fn check_task_force(view: &View, command: &Command, order: &Order) -> Result<(), Refusal> {
    let under = view.ships_under(command.id());
    refuse_if(under.is_empty(), Refusal::ShipsOnly(if order.voyage().is_some() { "sail" } else { "escort" }))?;
    let passed_on = |ships: &Command| check_ships(view, ships, &Order::new(ships.id(), order.verb.clone()));
    under.into_iter().filter_map(|id| view.command(id)).try_for_each(passed_on)
}

fn check_voyage(view: &View, ships: &Command, voyage: &Voyage) -> Result<(), Refusal> {
    let (theatre, deep) = (&view.theatre, view.sails_deep(ships));
    let steps = |call: &Call| if let Call::Sail(Course::Steps(steps)) = call { steps.len() } else { 1 };
    refuse_if(voyage.calls.iter().map(steps).sum::<usize>() > MOST_STEPS, Refusal::StepCount)?;
    let (mut here, mut number) = (ships.cell(), 0);
    for call in &voyage.calls {
        match call {
            Call::Sail(Course::Steps(steps)) => {
                for step in steps {
                    number += 1;
                    refuse_if(step.is_forced(), Refusal::NotForShips("forced"))?;
                    let next = step.taken_from(here).filter(|&next| theatre.map.contains(next));
                    let floats = |&next: &_| *step == Step::Wait || theatre.sailing_cost(deep, here, next).is_some();
                    here = next.filter(floats).ok_or(Refusal::Aground { number, into: next })?;
                }
            }
            &Call::Sail(Course::Straight(goal)) => here = goal,
            &Call::Sail(Course::Best(goal)) => {
                // A city that bars a river today may have fallen by the time the ships come.
                let any_step = |from, to| theatre.sailing_cost(deep, from, to).map(|_| 1);
                let is_reached = theatre.map.floats(goal) && theatre.map.way_to(here, goal, 1, any_step).is_some();
                refuse_if(!is_reached, Refusal::NoWater { goal, deep })?;
                here = goal;
            }
            Call::Load(troops) | Call::Land(troops) => {
                let what = if matches!(call, Call::Load(_)) { Undertaking::Load } else { Undertaking::Land };
                hindered(!theatre.map.is_land(here), what, Obstacle::NoShore)?;
                let ships = troops.filter(|&id| theatre.army_list.is_naval(id));
                ships.map_or(Ok(()), |ships| Err(Refusal::NotTroops(ships)))?;
            }
        }
    }
    Ok(())
}

pub fn check_passage(view: &View, command: &Command, order: &Order, passage: &Passage) -> Result<(), Refusal> {
    let (map, what) = (&view.theatre.map, Undertaking::Embark);
    refuse_if(command.position.aboard.is_some(), Refusal::Aboard)?;
    refuse_if(!is_ships(view, passage.ships), Refusal::NotShips(passage.ships))?;
    refuse_if(passage.all && !command.kind().is_headquarters(), Refusal::HeadquartersOnly("all"))?;
    let shore = order.destination(map, command.cell()).unwrap_or(command.cell());
    refuse_if(!map.is_shore(shore), Refusal::Inland(shore))?;
    // Ships may be reinforced or unloaded first, so only what no fleet could carry is refused.
    let needs = command.troops.regiments.len() as u32;
    let room: u32 = view.commands.iter().map(|other| other.ships.capacity(view.rules())).sum();
    hindered(needs > room, what, Obstacle::NoRoom { needs, room: view.room(passage.ships) })?;
    passage.onward.as_ref().map_or(Ok(()), |onward| check_from_the_beach(view, onward))
}

/// Where the troops will land is the fleet's affair, so little can be told.
pub fn check_from_the_beach(view: &View, course: &Course) -> Result<(), Refusal> {
    match *course {
        Course::Steps(ref steps) => refuse_if(steps.is_empty() || steps.len() > MOST_STEPS, Refusal::StepCount),
        Course::Straight(goal) | Course::Best(goal) => refuse_if(!view.theatre.map.is_land(goal), Refusal::NoWay(goal)),
    }
}

pub fn check_instructions(view: &View, command: &Command, order: &Order) -> Result<(), Refusal> {
    for row in INSTRUCTIONS.iter().filter(|row| (row.given)(&order.instructions).is_some()) {
        let refusal = if row.subjects == Subjects::Ships { Refusal::ShipsOnly } else { Refusal::NotForShips };
        refuse_if(!row.subjects.include(command.kind()), refusal(row.keyword))?;
    }
    let formation = order.instructions.sea_formation.and_then(Choice::own).unwrap_or_default();
    let (least, morale) = (formation.effect(view.rules()).morale, view.standing.morale);
    let is_too_low = order.instructions.sea_formation.is_some() && least > morale;
    refuse_if(is_too_low, Refusal::MoraleTooLow { formation: formation.name(), least, morale })
}
