//! N6, N7: a sea fight, and what becomes of the ships.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;

use super::combat_rounds::{self};
use super::muster::opponents;
use crate::campaign::casualties::Casualties;
use crate::campaign::contact::witnesses;
use crate::campaign::forces::Forces;
use crate::campaign::quick_battle::{dice_term, power};
use crate::campaign::state::Seed;
use crate::campaign::strengths::Strengths;
use crate::map::Cell;
use crate::model::{
    BattlePeril, CommandId, Dice, Happening, Leaving, SeaFight, SeaForce, SeaOutlook, SeaStance, Shipping, Squadron,
    Wreck,
};

/// A squadron that a fight has cost its fleet.
struct Casualty {
    fleet: CommandId,
    squadron: CommandId,
    how: Wreck,
}

pub fn fight_at_sea(mut sea: Casualties, seed: Res<Seed>) {
    let cells: BTreeSet<Cell> = sea.forces.navy().iter().map(|unit| sea.forces.cell_of(unit.id)).collect();
    let at_sea = Strengths::at_sea(&sea.forces);
    for cell in cells {
        let Some(mut sides) = opponents(&sea, &at_sea, cell) else { continue };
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
                if !company_of(&sea.forces, cell, runner).iter().any(is_sailing) {
                    break_off(&mut sea, cell, runner);
                }
            }
            None => settle(&mut sea, cell, sides, dice, subject),
        }
    }
}

/// A force's fleets that are still afloat, and their armadas.
fn company_of(forces: &Forces, cell: Cell, force: &SeaForce) -> Vec<CommandId> {
    let is_in_it = |&id: &CommandId| forces.fleets_of(id).iter().any(|fleet| force.fleets.binary_search(fleet).is_ok());
    forces.ships_at(cell).iter().map(|unit| unit.id).filter(is_in_it).collect()
}

fn break_off(sea: &mut Casualties, cell: Cell, force: &SeaForce) {
    for id in company_of(&sea.forces, cell, force) {
        sea.forces.get_mut(id).today.leaving = Some(Leaving::Retreat);
    }
}

fn settle(sea: &mut Casualties, cell: Cell, mut sides: [SeaForce; 2], dice: Dice, subject: u64) {
    let (rules, throws) = (sea.forces.rules(), [0, 1].map(|index| dice.two_dice("sea fight", subject * 2 + index)));
    let decision = combat_rounds::decide(rules, &sides, throws);
    let damage = |index: usize| decision.loss(rules, index, sides[index].strength);
    let mut losses = [0, 1].map(|index| disabled_squadrons(&sea.forces, &sides[index], damage(index), dice));
    let captor = first_left_afloat(&sea.forces, &sides[1 - decision.loser], &losses[1 - decision.loser]);
    for lost in &mut losses[decision.loser] {
        let strikes = dice.chance("prize", sea.forces.dice_subject(lost.squadron), rules.prize_chance.into());
        if let Some(captor) = captor.filter(|_| strikes) {
            lost.how = Wreck::Taken(sea.forces.side_of(captor));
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
    let fight = SeaFight { cell, forces: sides.clone() };
    sea.log.tell(witnesses(&sea.forces, cell), Happening::SeaFight(Box::new(fight)));
    for (force, peril) in sides.iter().zip([BattlePeril::Won, BattlePeril::Lost]) {
        for id in company_of(&sea.forces, cell, force) {
            let today = sea.forces.get_mut(id).today;
            today.engaged = true;
            today.peril = Some(peril);
        }
    }
    lose_in_the_fight(sea, &sides[0], &losses[0], None);
    lose_in_the_fight(sea, &sides[1], &losses[1], captor);
    sea.founder(cell, dice);
    break_off(sea, cell, &sides[1]);
}

/// N7: the fleet that takes charge of the prizes.
fn first_left_afloat(forces: &Forces, force: &SeaForce, lost: &[Casualty]) -> Option<CommandId> {
    let lost_by = |fleet| lost.iter().filter(|lost| lost.fleet == fleet).count();
    force.fleets.iter().copied().find(|&fleet| lost_by(fleet) < forces.squadrons(fleet).len())
}

/// Warships screen the transports, which go last. `damage` is strength, in hundredths.
fn disabled_squadrons(forces: &Forces, force: &SeaForce, mut damage: u64, dice: Dice) -> Vec<Casualty> {
    let rules = forces.rules();
    let of = |&fleet: &CommandId| forces.squadrons(fleet).iter().map(move |one| (fleet, one));
    let mut squadrons: Vec<_> = force.fleets.iter().flat_map(of).collect();
    squadrons.sort_by_key(|(_, one)| {
        (!rules.ship_type(one.kind).is_warship(), dice.roll("in the line", forces.dice_subject(one.id), u32::MAX))
    });
    let is_lost = |(_, one): &(CommandId, &Squadron)| {
        let bears = 100 * u32::from(rules.ship_type(one.kind).power);
        let is_lost = damage > dice.roll("disabled", forces.dice_subject(one.id), bears).into();
        damage = damage.saturating_sub(bears.into());
        is_lost
    };
    let sunk = |(fleet, one): (CommandId, &Squadron)| Casualty { fleet, squadron: one.id, how: Wreck::Sunk };
    squadrons.into_iter().take_while(is_lost).map(sunk).collect()
}

fn lose_in_the_fight(sea: &mut Casualties, force: &SeaForce, lost: &[Casualty], captor: Option<CommandId>) {
    let mut by_fleet = BTreeMap::<CommandId, Vec<&Casualty>>::new();
    lost.iter().for_each(|lost| by_fleet.entry(lost.fleet).or_default().push(lost));
    for &fleet in &force.fleets {
        let lost = by_fleet.remove(&fleet).unwrap_or_default();
        let squadrons = |how| Vec::from_iter(lost.iter().filter(|lost| lost.how == how).map(|lost| lost.squadron));
        sea.lose_squadrons(fleet, &squadrons(Wreck::Sunk), Wreck::Sunk);
        let Some(captor) = captor.map(|captor| *sea.forces.get(captor).identity) else { continue };
        let mut prizes = sea.lose_squadrons(fleet, &squadrons(Wreck::Taken(captor.side)), Wreck::Taken(captor.side));
        if sea.forces.ships_mut(fleet).squadrons.is_empty() {
            prizes.extend(sea.strike_flag(fleet, captor.side));
        }
        sea.forces.ships_mut(captor.id).prizes.extend(prizes);
    }
}
