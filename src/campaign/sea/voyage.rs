//! The day's sea moves: voyages call by call, and then the ships that are making for others (M3, N2).

use super::muster::bearing;
use super::sea_allowance::{Sailing, SeaAllowance};
use crate::campaign::forces::Forces;
use crate::campaign::strengths::Strengths;
use crate::map::Cell;
use crate::model::{Call, CommandId, Course, Delay, News, Obstacle, Shipping, Step, Task, Undertaking, Voyage};

pub fn sail(mut seas: Sailing) {
    let navy = seas.forces.navy();
    for unit in &navy {
        let ship = seas.forces.get(unit.id);
        match ship.orders.task.clone() {
            _ if ship.today.spent || ship.condition.reacting => {}
            Task::Sail(voyage) => seas.make_voyage(unit.id, voyage),
            // Ships with nothing else to do take aboard the troops that have come for them.
            Task::None | Task::Hold if seas.has_troops_waiting(unit.id) => {
                let offshore = !ship.position.in_garrison && ship.orders.task == Task::Hold;
                seas.make_voyage(unit.id, Voyage { calls: vec![Call::Load(None)], offshore });
            }
            // So ships off a port go in once their troops have taken it.
            Task::None
                if !ship.position.in_garrison
                    && seas.owners.has_friendly_port(&seas.forces, unit.side, ship.position.cell)
                    && seas.forces.has_hulls(&seas.forces.convoy(unit.id))
                    && !has_prey(&seas.forces, unit.id) =>
            {
                seas.make_voyage(unit.id, Voyage::default());
            }
            _ => {}
        }
    }
    for unit in &navy {
        let ship = seas.forces.get(unit.id);
        if let Task::Escort(other) | Task::Join(other) = ship.orders.task
            && !ship.today.spent
            && !ship.condition.reacting
        {
            seas.seek(unit.id, other);
        }
    }
}

impl Sailing<'_, '_> {
    fn make_voyage(&mut self, id: CommandId, mut voyage: Voyage) {
        let mut allowance = self.weigh_anchor(id);
        let halted = self.make_calls(&mut allowance, &mut voyage).err();
        let over = matches!(halted, None | Some(Delay::Impassable | Delay::NoRoad | Delay::RiverBarred));
        self.forces.get_mut(id).orders.task = match over {
            true if voyage.offshore && halted.is_none() => Task::Hold,
            true => Task::None,
            false => Task::Sail(voyage),
        };
        self.heave_to(allowance, halted);
    }

    fn make_calls(&mut self, allowance: &mut SeaAllowance, voyage: &mut Voyage) -> Result<(), Delay> {
        while let Some(call) = voyage.calls.first_mut() {
            match call {
                Call::Sail(course) => {
                    let halted = self.hold_course(allowance, course);
                    allowance.day.arrived = match course {
                        Course::Steps(steps) => steps.is_empty(),
                        Course::Straight(goal) | Course::Best(goal) => self.here(allowance) == *goal,
                    };
                    if allowance.day.arrived {
                        voyage.calls.remove(0);
                        self.tell_of_the_way(allowance, halted.err().filter(|&why| why == Delay::Contact));
                    }
                    halted?;
                    continue;
                }
                Call::Load(troops) => self.load(allowance, *troops)?,
                Call::Land(troops) => self.land(allowance, *troops)?,
            }
            voyage.calls.remove(0);
        }
        let has_a_port = self.owners.has_friendly_port(&self.forces, allowance.side, self.here(allowance));
        self.cross_the_bar(allowance, has_a_port && !voyage.offshore)
    }

    fn hold_course(&mut self, allowance: &mut SeaAllowance, course: &mut Course) -> Result<(), Delay> {
        match course {
            Course::Steps(steps) => self.take_steps(allowance, steps),
            Course::Straight(goal) => self.follow(allowance, &self.here(allowance).line_to(*goal)[1..]),
            Course::Best(goal) => self.head_for(allowance, *goal),
        }
    }

    fn head_for(&mut self, allowance: &mut SeaAllowance, goal: Cell) -> Result<(), Delay> {
        let astern = self.forces.ships(allowance.convoy[0]).and_then(|ships| ships.astern);
        let known = self.intelligence.viewpoint(&self.forces, allowance.side);
        let way = known.best_course(allowance.deep, astern, self.here(allowance), goal);
        self.follow(allowance, &way.ok_or(Delay::NoRoad)?)
    }

    fn take_steps(&mut self, allowance: &mut SeaAllowance, steps: &mut Vec<Step>) -> Result<(), Delay> {
        while let Some(&step) = steps.first() {
            if step == Step::Wait {
                // A wait is a whole day, so one that comes up under way begins tomorrow.
                steps.drain(..usize::from(!allowance.stirred));
                return Err(Delay::AsOrdered);
            }
            let next = step.taken_from(self.here(allowance)).ok_or(Delay::Impassable)?;
            let stepped = self.step(allowance, next);
            steps.drain(..usize::from(self.here(allowance) == next));
            stepped?;
        }
        Ok(())
    }

    /// Ships go to those that they are to escort or join, and into port or out of it as those are.
    fn seek(&mut self, id: CommandId, other: CommandId) {
        let unit = self.forces.get(id);
        // A squadron that has yet to become a fleet is found in its old one.
        let Some(goal) = self.forces.holder_of(other).map(|holder| self.forces.get(holder).position.clone()) else {
            let news = match unit.orders.task {
                Task::Escort(_) => News::Undone { what: Undertaking::Escort, why: Obstacle::ShipsLost },
                _ => News::Undone { what: Undertaking::Transfer, why: Obstacle::NobodyToJoin },
            };
            self.log.news(*unit.identity, unit.position.cell, news);
            return self.forces.get_mut(id).orders.task = Task::None;
        };
        if (unit.position.cell, unit.position.in_garrison) != (goal.cell, goal.in_garrison) {
            let mut allowance = self.weigh_anchor(id);
            let halted = self.head_for(&mut allowance, goal.cell);
            allowance.day.arrived = self.here(&allowance) == goal.cell;
            let halted = halted.and_then(|()| self.cross_the_bar(&mut allowance, goal.in_garrison));
            self.heave_to(allowance, halted.err());
        }
    }
}

/// N7: idle ships do not go into port past an enemy whom they would engage.
fn has_prey(forces: &Forces, ships: CommandId) -> bool {
    forces.hostile_ships_at(forces.side_of(ships), forces.cell_of(ships)).any(|enemy| {
        let at_sea = Strengths::at_sea(forces);
        let mut fleets = forces.fleets_of(ships).into_iter().map(|fleet| *forces.get(fleet).identity);
        fleets.any(|fleet| bearing(forces, &at_sea, fleet, enemy.side).0.engages())
    })
}
