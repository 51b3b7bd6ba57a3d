//! M3: the three ways to order a move across country; and the way back to the roads (R4).

use super::land_allowance::LandAllowance;
use super::march::{Marching, has_arrived};
use crate::map::Cell;
use crate::model::{CommandId, Course, Delay, News, Step, Task, Trek};

pub fn move_all(mut land: Marching) {
    for id in land.traffic.order_of_march.clone() {
        let unit = land.forces.get(id);
        if unit.today.spent || unit.condition.reacting {
            continue;
        }
        if land.forces.is_halted_by_a_garrison(id) {
            let news = unit.condition.at_city.is_none().then_some(News::Waited(Delay::Garrison));
            news.into_iter().for_each(|news| land.log.news(*unit.identity, unit.position.cell, news));
            continue;
        }
        move_one(&mut land, id);
    }
}

pub fn move_one(land: &mut Marching, id: CommandId) {
    match land.forces.get(id).orders.task.clone() {
        Task::Trek(trek) => travel(land, id, trek),
        Task::March(_) if land.forces.town_of(id).is_none() => make_for_the_roads(land, id),
        Task::Join(division) => seek(land, id, division),
        _ => {}
    }
}

/// The day's movement, or after an overrun what is left of it (R13).
fn allowance_for(land: &mut Marching, id: CommandId, may_force: bool) -> LandAllowance {
    land.traffic.unspent.remove(&id).unwrap_or_else(|| land.set_out(id, may_force))
}

fn travel(land: &mut Marching, id: CommandId, mut trek: Trek) {
    let has_forced_steps = matches!(&trek.course, Course::Steps(steps) if steps.iter().any(|step| step.is_forced()));
    let mut allowance = allowance_for(land, id, trek.forced || has_forced_steps);
    allowance.forced = trek.forced;
    let halted = match &mut trek.course {
        Course::Steps(steps) => take_steps(land, &mut allowance, steps),
        Course::Straight(goal) => head_for(land, &mut allowance, *goal, true),
        Course::Best(goal) => head_for(land, &mut allowance, *goal, false),
    };
    allowance.day.arrived = match &trek.course {
        Course::Steps(steps) => steps.is_empty() && halted != Err(Delay::AsOrdered),
        Course::Straight(goal) | Course::Best(goal) => land.forces.cell_of(id) == *goal,
    };
    let over = allowance.day.arrived || matches!(halted, Err(Delay::Impassable | Delay::NoRoad));
    let orders = land.forces.get_mut(id).orders;
    if over || trek.course == Course::Steps(Vec::new()) {
        orders.task = Task::None;
        orders.way = Vec::new();
        orders.going = None;
    } else {
        orders.task = Task::Trek(trek);
    }
    land.halt(allowance, halted.err());
}

fn take_steps(land: &mut Marching, allowance: &mut LandAllowance, steps: &mut Vec<Step>) -> Result<(), Delay> {
    while let Some(&step) = steps.first() {
        if step == Step::Wait {
            // A wait is a whole day, so one that comes up on the march begins tomorrow.
            if allowance.day.path.went_anywhere() {
                return Ok(());
            }
            steps.remove(0);
            return Err(Delay::AsOrdered);
        }
        let next = step.taken_from(land.forces.cell_of(allowance.id)).ok_or(Delay::Impassable)?;
        let stepped = land.step(allowance, next, allowance.forced || step.is_forced());
        if land.forces.cell_of(allowance.id) == next {
            steps.remove(0);
        }
        stepped?;
    }
    Ok(())
}

/// The way is kept from day to day, and laid out afresh only if it no longer serves.
fn head_for(land: &mut Marching, allowance: &mut LandAllowance, goal: Cell, straight: bool) -> Result<(), Delay> {
    let (id, gait) = (allowance.id, allowance.gait);
    let mut way = std::mem::take(&mut land.forces.get_mut(id).orders.way);
    let (side, here) = (land.forces.side_of(id), land.forces.cell_of(id));
    let known = land.intelligence.viewpoint(&land.forces, side);
    let joins_up = way.first() == Some(&goal) && way.last().is_some_and(|next| next.distance(here) == 1);
    if !joins_up || !straight && way[1..].iter().any(|&cell| known.enemy_at(cell)) {
        way = if straight {
            here.line_to(goal).split_off(1)
        } else {
            let best = land.traffic.best_ways.entry((side, gait, here, goal));
            best.or_insert_with(|| known.best_way(gait, here, goal)).clone().ok_or(Delay::NoRoad)?
        };
        way.reverse();
    }
    let halted = land.follow(allowance, &mut way);
    land.forces.get_mut(id).orders.way = way;
    halted
}

/// A regiment goes after the division that it is to join.
fn seek(land: &mut Marching, id: CommandId, division: CommandId) {
    let goal = land.forces.find(division).map(|division| division.position.cell);
    let Some(goal) = goal.filter(|&goal| goal != land.forces.cell_of(id)) else { return };
    let mut allowance = allowance_for(land, id, false);
    let halted = head_for(land, &mut allowance, goal, false);
    allowance.day.arrived = land.forces.cell_of(id) == goal;
    land.halt(allowance, halted.err());
}

fn make_for_the_roads(land: &mut Marching, id: CommandId) {
    let mut allowance = allowance_for(land, id, false);
    let way = land.theatre.way_to_town(land.forces.get(id).identity.kind, land.forces.cell_of(id), |_| true);
    let halted = way.ok_or(Delay::NoRoad).and_then(|mut way| {
        way.reverse();
        land.follow(&mut allowance, &mut way)
    });
    let (town, orders) = (land.forces.town_of(id), land.forces.get_mut(id).orders);
    allowance.day.arrived =
        matches!((&orders.task, town), (Task::March(march), Some(town)) if has_arrived(&mut march.clone(), town));
    if allowance.day.arrived {
        orders.task = Task::None;
    }
    land.halt(allowance, halted.err());
}
