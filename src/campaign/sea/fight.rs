//! N6, N7: a sea fight, and what becomes of the ships.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;

use super::combat_rounds::{self, Decision};
use super::wrecks::SeaLosses;
use crate::campaign::contact::witnesses;
use crate::campaign::quick_battle::{dice_term, power};
use crate::campaign::state::Seed;
use crate::campaign::strengths::Strengths;
use crate::map::Cell;
use crate::model::{
    CommandId, Dice, Happening, Leaving, Peril, SeaFight, SeaForce, SeaOutlook, SeaStance, Shipping, Squadron, Wreck,
};

/// A squadron that a fight has cost its fleet.
struct Casualty {
    fleet: CommandId,
    squadron: CommandId,
    how: Wreck,
}

pub fn fight_at_sea(mut sea: SeaLosses, seed: Res<Seed>) {
    let cells: BTreeSet<Cell> = sea.forces.navy().iter().map(|unit| sea.forces.cell_of(unit.id)).collect();
    let at_sea = Strengths::at_sea(&sea.forces);
    for cell in cells {
        let Some(mut sides) = sea.opponents(&at_sea, cell) else { continue };
        let Some(dice) = seed.dice(sea.log.today()) else {
            for _ in 0..2 {
                let chance = combat_rounds::chance(sea.forces.rules(), &sides);
                let outlook = SeaOutlook { cell, forces: sides.clone(), chance };
                sea.log.tell(sides[0].side, Happening::SeaOutlook(Box::new(outlook)));
                sides.reverse();
            }
            continue;
        };
        let subject = u64::from(cell.key());
        let runner = sides.iter().find(|force| force.stance == SeaStance::Withdraw);
        let is_caught = dice.chance("caught at sea", subject, sea.forces.rules().sea_catch_chance.into());
        match runner.filter(|_| !is_caught) {
            Some(runner) => {
                sea.log.tell(witnesses(&sea.forces, cell), Happening::SlippedAway { cell, side: runner.side });
                // Ships under way hold on their course, and so may run a blockade.
                let is_sailing = |&id: &CommandId| sea.forces.get(id).orders.travels() && !sea.forces.keeps_station(id);
                if !sea.company_of(cell, runner).iter().any(is_sailing) {
                    sea.break_off(cell, runner);
                }
            }
            None => sea.settle(cell, sides, dice, subject),
        }
    }
}

impl SeaLosses<'_, '_> {
    /// A force's fleets that are still afloat, and their armadas.
    fn company_of(&self, cell: Cell, force: &SeaForce) -> Vec<CommandId> {
        let is_in_it = |id: &CommandId| {
            let fleets = self.forces.fleets_of(*id);
            fleets.iter().any(|fleet| force.fleets.binary_search(fleet).is_ok())
        };
        self.forces.ships_at(cell).iter().map(|unit| unit.id).filter(is_in_it).collect()
    }

    fn break_off(&mut self, cell: Cell, force: &SeaForce) {
        for id in self.company_of(cell, force) {
            self.forces.get_mut(id).today.leaving = Some(Leaving::Retreat);
        }
    }

    fn settle(&mut self, cell: Cell, mut sides: [SeaForce; 2], dice: Dice, subject: u64) {
        let (rules, throws) =
            (self.forces.rules(), [0, 1].map(|index| dice.two_dice("sea fight", subject * 2 + index)));
        let decision = combat_rounds::decide(rules, &sides, throws);
        let mut losses = [0, 1].map(|index| self.disabled_squadrons(&sides[index], &decision, index, dice));
        let captor = self.first_left_afloat(&sides[1 - decision.loser], &losses[1 - decision.loser]);
        for lost in &mut losses[decision.loser] {
            let strikes = dice.chance("prize", self.dice_subject(lost.squadron), rules.prize_chance.into());
            if let Some(captor) = captor.filter(|_| strikes) {
                lost.how = Wreck::Taken(self.forces.get(captor).identity.side);
            }
        }
        for (index, (force, lost)) in sides.iter_mut().zip(&losses).enumerate() {
            force.taken = lost.iter().filter(|lost| lost.how != Wreck::Sunk).count() as u32;
            force.sunk = lost.len() as u32 - force.taken;
            force.disabled = decision.percent_disabled(index);
            force.terms.push(dice_term(rules, throws[index]));
            force.power = power(force.strength.into(), &force.terms);
        }
        if decision.loser == 0 {
            sides.reverse();
            losses.reverse();
        }
        self.log.tell(
            witnesses(&self.forces, cell),
            Happening::SeaFight(Box::new(SeaFight { cell, forces: sides.clone() })),
        );
        for (force, peril) in sides.iter().zip([Peril::Won, Peril::Lost]) {
            for id in self.company_of(cell, force) {
                let today = self.forces.get_mut(id).today;
                today.engaged = true;
                today.peril = Some(peril);
            }
        }
        self.lose_in_the_fight(&sides[0], &losses[0], None);
        self.lose_in_the_fight(&sides[1], &losses[1], captor);
        self.founder(cell, dice);
        self.break_off(cell, &sides[1]);
    }

    /// N7: the fleet that takes charge of the prizes.
    fn first_left_afloat(&self, force: &SeaForce, lost: &[Casualty]) -> Option<CommandId> {
        let squadrons = |fleet| self.forces.ships(fleet).map_or(0, |ships| ships.squadrons.len());
        force
            .fleets
            .iter()
            .copied()
            .find(|&fleet| lost.iter().filter(|lost| lost.fleet == fleet).count() < squadrons(fleet))
    }

    /// Warships screen the transports, which go last.
    fn disabled_squadrons(&self, force: &SeaForce, decision: &Decision, index: usize, dice: Dice) -> Vec<Casualty> {
        let rules = self.forces.rules();
        let of = |&fleet: &CommandId| {
            self.forces.ships(fleet).into_iter().flat_map(|ships| &ships.squadrons).map(move |one| (fleet, one))
        };
        let mut squadrons: Vec<_> = force.fleets.iter().flat_map(of).collect();
        squadrons.sort_by_key(|(_, one)| {
            (!rules.ship_type(one.kind).is_warship(), dice.roll("in the line", self.dice_subject(one.id), u32::MAX))
        });
        let mut damage = decision.loss(rules, index, force.strength);
        let is_lost = |(_, one): &(CommandId, &Squadron)| {
            let bears = 100 * u32::from(rules.ship_type(one.kind).power);
            let is_lost = damage > dice.roll("disabled", self.dice_subject(one.id), bears).into();
            damage = damage.saturating_sub(bears.into());
            is_lost
        };
        let sunk = |(fleet, one): (CommandId, &Squadron)| Casualty { fleet, squadron: one.id, how: Wreck::Sunk };
        squadrons.into_iter().take_while(is_lost).map(sunk).collect()
    }

    fn lose_in_the_fight(&mut self, force: &SeaForce, lost: &[Casualty], captor: Option<CommandId>) {
        let mut by_fleet = BTreeMap::<CommandId, Vec<&Casualty>>::new();
        lost.iter().for_each(|lost| by_fleet.entry(lost.fleet).or_default().push(lost));
        for &fleet in &force.fleets {
            let lost = by_fleet.remove(&fleet).unwrap_or_default();
            let squadrons = |how| -> Vec<CommandId> {
                lost.iter().filter(|lost| lost.how == how).map(|lost| lost.squadron).collect()
            };
            self.lose_squadrons(fleet, &squadrons(Wreck::Sunk), Wreck::Sunk);
            let Some(captor) = captor.map(|captor| *self.forces.get(captor).identity) else { continue };
            let mut prizes =
                self.lose_squadrons(fleet, &squadrons(Wreck::Taken(captor.side)), Wreck::Taken(captor.side));
            if self.forces.ships_mut(fleet).squadrons.is_empty() {
                prizes.extend(self.strike_flag(fleet, captor.side));
            }
            self.forces.ships_mut(captor.id).prizes.extend(prizes);
        }
    }
}
