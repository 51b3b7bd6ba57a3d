//! M3: the three ways to order a move across country; and the way back to the roads (R4).

use std::collections::HashMap;

use super::land_allowance::{CrossCountry, LandAllowance};
use super::march::has_arrived;
use crate::map::Cell;
use crate::model::{CommandId, Course, Delay, Gait, News, SideId, Step, Task, Trek};

/// The day's best routes by side, gait, start and goal, since commands often go together. Only ever looked up.
type Routes = HashMap<(SideId, Gait, Cell, Cell), Option<Vec<Cell>>>;

pub fn move_all(mut country: CrossCountry) {
    let routes = &mut Routes::new();
    for id in std::mem::take(&mut country.traffic.order_of_march) {
        let unit = country.forces.get(id);
        if unit.today.spent || unit.condition.reacting {
            continue;
        }
        if country.forces.is_halted_by_a_garrison(id) {
            let news = unit.condition.at_city.is_none().then_some(News::Waited(Delay::Garrison));
            news.into_iter().for_each(|news| country.log.news(*unit.identity, unit.position.cell, news));
            continue;
        }
        match unit.orders.task.clone() {
            Task::Trek(trek) => travel(&mut country, routes, id, trek),
            Task::March(_) if country.forces.town_of(id).is_none() => make_for_the_roads(&mut country, id),
            Task::Join(division) => seek(&mut country, routes, id, division),
            _ => {}
        }
    }
}

fn travel(country: &mut CrossCountry, routes: &mut Routes, id: CommandId, mut trek: Trek) {
    let has_forced_steps = matches!(&trek.course, Course::Steps(steps) if steps.iter().any(|step| step.is_forced()));
    let mut allowance = country.set_out(id, trek.forced || has_forced_steps);
    let halted = match &mut trek.course {
        Course::Steps(steps) => take_steps(country, id, &mut allowance, steps, trek.forced),
        &mut Course::Straight(goal) => head_for(country, routes, id, &mut allowance, (goal, true), trek.forced),
        &mut Course::Best(goal) => head_for(country, routes, id, &mut allowance, (goal, false), trek.forced),
    };
    allowance.day.arrived = match &trek.course {
        Course::Steps(steps) => steps.is_empty() && halted != Err(Delay::AsOrdered),
        Course::Straight(goal) | Course::Best(goal) => country.forces.cell_of(id) == *goal,
    };
    let over = allowance.day.arrived || matches!(halted, Err(Delay::Impassable | Delay::NoRoad));
    let orders = country.forces.get_mut(id).orders;
    if over || trek.course == Course::Steps(Vec::new()) {
        orders.task = Task::None;
        orders.way = Vec::new();
        orders.going = None;
    } else {
        orders.task = Task::Trek(trek);
    }
    country.halt(allowance, halted.err());
}

fn take_steps(
    country: &mut CrossCountry,
    id: CommandId,
    allowance: &mut LandAllowance,
    steps: &mut Vec<Step>,
    forced: bool,
) -> Result<(), Delay> {
    while let Some(&step) = steps.first() {
        if step == Step::Wait {
            // A wait is a whole day, so one that comes up on the march begins tomorrow.
            return if allowance.day.path.went_anywhere() {
                Ok(())
            } else {
                steps.remove(0);
                Err(Delay::AsOrdered)
            };
        }
        let next = step.taken_from(country.forces.cell_of(id)).ok_or(Delay::Impassable)?;
        let stepped = country.step(allowance, next, forced || step.is_forced());
        if country.forces.cell_of(id) == next {
            steps.remove(0);
        }
        stepped?;
    }
    Ok(())
}

/// The way is kept from day to day, and laid out afresh only if it no longer serves.
fn head_for(
    country: &mut CrossCountry,
    routes: &mut Routes,
    id: CommandId,
    allowance: &mut LandAllowance,
    (goal, straight): (Cell, bool),
    forced: bool,
) -> Result<(), Delay> {
    let mut way = std::mem::take(&mut country.forces.get_mut(id).orders.way);
    let (unit, theatre, today) = (country.forces.get(id), &*country.theatre, country.log.today());
    let (side, here) = (unit.identity.side, unit.position.cell);
    let knowledge = &country.intelligence.by_side[side.index()];
    let joins_up = way.first() == Some(&goal) && way.last().is_some_and(|next| next.distance(here) == 1);
    if !joins_up || !straight && way[1..].iter().any(|&cell| knowledge.enemy_at(theatre, side, cell, today)) {
        way = if straight {
            here.line_to(goal).split_off(1)
        } else {
            let gait = allowance.gait;
            let search = || knowledge.best_way(theatre, (side, today), gait, here, goal);
            routes.entry((side, gait, here, goal)).or_insert_with(search).clone().ok_or(Delay::NoRoad)?
        };
        way.reverse();
    }
    let halted = country.follow(allowance, &mut way, forced);
    country.forces.get_mut(id).orders.way = way;
    halted
}

/// A regiment goes after the division that it is to join.
fn seek(country: &mut CrossCountry, routes: &mut Routes, id: CommandId, division: CommandId) {
    let goal = country.forces.find(division).map(|division| division.position.cell);
    let Some(goal) = goal.filter(|&goal| goal != country.forces.cell_of(id)) else { return };
    let mut allowance = country.set_out(id, false);
    let halted = head_for(country, routes, id, &mut allowance, (goal, false), false);
    allowance.day.arrived = country.forces.cell_of(id) == goal;
    country.halt(allowance, halted.err());
}

fn make_for_the_roads(country: &mut CrossCountry, id: CommandId) {
    let mut allowance = country.set_out(id, false);
    let way = country.theatre.way_to_town(country.forces.get(id).identity.kind, country.forces.cell_of(id), |_| true);
    let halted = way.ok_or(Delay::NoRoad).and_then(|mut way| {
        way.reverse();
        country.follow(&mut allowance, &mut way, false)
    });
    let (town, orders) = (country.forces.town_of(id), country.forces.get_mut(id).orders);
    allowance.day.arrived =
        matches!((&orders.task, town), (Task::March(march), Some(town)) if has_arrived(&mut march.clone(), town));
    if allowance.day.arrived {
        orders.task = Task::None;
    }
    country.halt(allowance, halted.err());
}
