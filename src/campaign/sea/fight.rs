//! N6, N7: who fights at sea, with what power, and what becomes of the ships.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use bevy_ecs::prelude::*;

use super::helm::is_barred;
use super::rounds::{self, Decision};
use super::wrecks::Hazards;
use crate::campaign::contact::witnesses;
use crate::campaign::forces::Forces;
use crate::campaign::quick_battle::{fortune, power};
use crate::campaign::state::{Fortune, Owners};
use crate::map::Cell;
use crate::model::{
    ChainOfCommand, CommandId, Dice, Factor, Happening, Identity, Leader, Leaving, News, Path, Peril, Relation,
    SeaFight, SeaForce, SeaNews, SeaOutlook, SeaStance, Shipping, Ships, SideId, Squadron, Term, Wreck, about_average,
};

/// The fleets at sea in a hex that stand with one side, other than the other's own allies.
fn fleets(forces: &Forces, cell: Cell, [side, other]: [SideId; 2]) -> Vec<Identity> {
    let allied = |one, other| forces.theatre().allied(one, other);
    forces.at_sea(cell).filter(|unit| allied(side, unit.side) && !allied(other, unit.side)).collect()
}

fn strength(forces: &Forces, fleets: &[Identity]) -> u32 {
    fleets.iter().map(|fleet| forces.total(fleet.id, Ships::strength)).sum()
}

/// B2, B4: a fleet's stance toward a side in its hex once the odds are seen, and whether it may attack it.
pub fn bearing(forces: &Forces, fleet: Identity, other: SideId) -> (SeaStance, bool) {
    let cell = forces.cell_of(fleet.id);
    let [ours, theirs] = [[fleet.side, other], [other, fleet.side]].map(|sides| fleets(forces, cell, sides));
    let relations: Vec<Relation> =
        theirs.iter().map(|unit| forces.relations().between(fleet.side, unit.side)).collect();
    let odds = [ours, theirs].map(|fleets| u64::from(strength(forces, &fleets)));
    (
        forces.sea_stance(fleet.id).shifted(forces.odds_step(fleet.id), odds[0], odds[1]),
        forces.alliance(fleet.id).allows(&relations),
    )
}

/// The force with every term but the dice, and whether it seeks a fight.
fn muster(forces: &Forces, cell: Cell, [side, enemy]: [SideId; 2], morale: u8) -> Option<(SeaForce, bool)> {
    let (rules, mut present) = (forces.rules(), fleets(forces, cell, [side, enemy]));
    present.retain(|fleet| forces.at_war(fleet.side, enemy));
    let ids: Vec<CommandId> = present.iter().map(|fleet| fleet.id).collect();
    let boldness = |stance: SeaStance| (stance.engages(), stance.accepts(rules));
    let rank = |fleet: &&Identity| {
        (boldness(bearing(forces, **fleet, enemy).0), strength(forces, &[**fleet]), Reverse(fleet.id))
    };
    let van = *present.iter().max_by_key(rank)?;
    let strength = strength(forces, &present);
    let by_squadron = |percent: &dyn Fn(CommandId, &Squadron) -> u32| {
        let squadrons = ids.iter().flat_map(|&id| {
            forces.ships(id).into_iter().flat_map(move |ships| ships.squadrons.iter().map(move |one| (id, one)))
        });
        let total: u64 =
            squadrons.map(|(id, one)| u64::from(rules.ship_type(one.kind).power) * u64::from(percent(id, one))).sum();
        ((total + u64::from(strength / 2)) / u64::from(strength.max(1))) as u32
    };
    let admiral = forces.flags_present(&ids).first().map(|flag| flag.1);
    let skill = |id, _: &Squadron| {
        about_average(forces.get(admiral.unwrap_or(id)).chain.leader.command, Leader::AVERAGE, rules.sea_rating_step)
    };
    // One fleet by itself has all the command that it needs.
    let is_led = |id| ids.len() == 1 || !forces.flags_present(&[id]).is_empty();
    let formation = forces.sea_formation(van.id).with_morale(rules, morale);
    let terms = [
        (Factor::Quality, by_squadron(&|_, squadron| rules.quality_power.of(squadron.quality))),
        (Factor::Leader, by_squadron(&skill)),
        (Factor::Headquarters, by_squadron(&|id, _| if is_led(id) { 100 } else { rules.no_headquarters_power.into() })),
        (Factor::Formation, formation.power(rules, morale)),
    ];
    let terms = terms.map(|(factor, percent)| Term { factor, percent }).to_vec();
    let engages =
        present.iter().map(|&fleet| bearing(forces, fleet, enemy)).any(|(stance, may)| may && stance.engages());
    let force = SeaForce {
        side,
        ordered: forces.sea_stance(van.id),
        stance: bearing(forces, van, enemy).0,
        formation,
        squadrons: ids.iter().map(|&id| forces.total(id, |ships, _| ships.squadrons.len() as u32)).sum(),
        strength,
        power: power(strength.into(), &terms),
        terms,
        fleets: ids,
        disabled: 0,
        sunk: 0,
        taken: 0,
    };
    Some((force, engages))
}

pub fn fight_at_sea(mut sea: Hazards, owners: Res<Owners>, fortune: Res<Fortune>) {
    let cells: BTreeSet<Cell> = sea.forces.navy().iter().map(|unit| sea.forces.cell_of(unit.id)).collect();
    for cell in cells {
        let Some(mut sides) = sea.opponents(cell) else { continue };
        let Some(dice) = fortune.dice(sea.log.today()) else {
            for _ in 0..2 {
                let chance = rounds::chance(sea.forces.rules(), &sides);
                let outlook = SeaOutlook { cell, forces: sides.clone(), chance };
                sea.log.tell(sides[0].side, Happening::SeaOutlook(Box::new(outlook)));
                sides.reverse();
            }
            continue;
        };
        let subject = u64::from(cell.col) << 16 | u64::from(cell.row);
        let runner = sides.iter().find(|force| force.stance == SeaStance::Withdraw);
        let is_caught = dice.chance("caught at sea", subject, sea.forces.rules().sea_catch_chance.into());
        match runner.filter(|_| !is_caught) {
            Some(runner) => {
                sea.log.tell(witnesses(&sea.forces, cell), Happening::SlippedAway { cell, side: runner.side });
                // Ships under way hold on their course, and so may run a blockade.
                let is_sailing = |&id: &CommandId| sea.forces.get(id).orders.travels() && !sea.forces.keeps_station(id);
                if !sea.company_of(cell, runner).iter().any(is_sailing) {
                    sea.fall_back(&owners, cell, runner);
                }
            }
            None => sea.settle(&owners, cell, sides, dice, subject),
        }
    }
}

impl Hazards<'_, '_> {
    /// R10: of those that would fight, the two largest.
    fn opponents(&self, cell: Cell) -> Option<[SeaForce; 2]> {
        let present: BTreeSet<SideId> = self.forces.at_sea(cell).map(|unit| unit.side).collect();
        let pairs = present.iter().flat_map(|&one| present.iter().map(move |&other| [one, other]));
        let fights =
            pairs.filter(|&[one, other]| one < other && self.forces.at_war(one, other)).filter_map(|[one, other]| {
                let muster = |sides: [SideId; 2]| muster(&self.forces, cell, sides, self.casualties.morale(sides[0]));
                let (one, other) = muster([one, other]).zip(muster([other, one]))?;
                (one.1 || other.1).then_some([one.0, other.0])
            });
        fights.min_by_key(|[one, other]| Reverse(one.strength + other.strength))
    }

    /// A force's fleets that are still afloat, and their armadas.
    fn company_of(&self, cell: Cell, force: &SeaForce) -> Vec<CommandId> {
        let is_in_it = |id: &CommandId| {
            let fleets = self.forces.fleets_of(*id);
            fleets.iter().any(|fleet| force.fleets.contains(fleet))
        };
        self.forces.ships_at(cell).iter().map(|unit| unit.id).filter(is_in_it).collect()
    }

    fn settle(&mut self, owners: &Owners, cell: Cell, mut sides: [SeaForce; 2], dice: Dice, subject: u64) {
        let (rules, throws) =
            (self.forces.rules(), [0, 1].map(|index| dice.two_dice("sea fight", subject * 2 + index)));
        let decision = rounds::decide(rules, &sides, throws);
        let victor = sides[1 - decision.loser].side;
        let mut losses = [0, 1].map(|index| self.disabled_squadrons(&sides[index], &decision, index, dice));
        for (index, (force, lost)) in sides.iter_mut().zip(&mut losses).enumerate() {
            for (_, squadron, how) in lost.iter_mut().filter(|_| index == decision.loser) {
                *how = if dice.chance("prize", squadron.0.into(), rules.prize_chance.into()) {
                    Wreck::Taken(victor)
                } else {
                    *how
                };
            }
            force.taken = lost.iter().filter(|lost| lost.2 != Wreck::Sunk).count() as u32;
            (force.sunk, force.disabled) = (lost.len() as u32 - force.taken, decision.percent_disabled(index));
            force.terms.push(fortune(rules, throws[index]));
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
                let today = self.forces.get_mut(id).today.into_inner();
                (today.engaged, today.peril) = (true, Some(peril));
            }
        }
        for (index, lost) in losses.iter().enumerate() {
            let captors = if index == 0 { &[][..] } else { &sides[0].fleets };
            self.lose_in_the_fight(&sides[index].fleets, lost, captors);
        }
        self.founder(cell, dice);
        self.fall_back(owners, cell, &sides[1]);
    }

    /// Each with its fleet. Warships screen the transports, which go last.
    fn disabled_squadrons(
        &self,
        force: &SeaForce,
        decision: &Decision,
        index: usize,
        dice: Dice,
    ) -> Vec<(CommandId, CommandId, Wreck)> {
        let rules = self.forces.rules();
        let of = |&fleet: &CommandId| {
            self.forces.ships(fleet).into_iter().flat_map(|ships| &ships.squadrons).map(move |one| (fleet, one))
        };
        let mut squadrons: Vec<_> = force.fleets.iter().flat_map(of).collect();
        squadrons.sort_by_key(|(_, one)| {
            (!rules.ship_type(one.kind).is_warship(), dice.roll("in the line", one.id.0.into(), u32::MAX))
        });
        let mut damage = decision.loss(rules, index, force.strength);
        let is_lost = |(_, one): &(CommandId, &Squadron)| {
            let bears = 100 * u32::from(rules.ship_type(one.kind).power);
            let is_lost = damage > dice.roll("disabled", one.id.0.into(), bears).into();
            damage = damage.saturating_sub(bears.into());
            is_lost
        };
        squadrons.into_iter().take_while(is_lost).map(|(fleet, one)| (fleet, one.id, Wreck::Sunk)).collect()
    }

    /// N7: prizes go to the first of the `captors` that is still afloat.
    fn lose_in_the_fight(
        &mut self,
        fleets: &[CommandId],
        lost: &[(CommandId, CommandId, Wreck)],
        captors: &[CommandId],
    ) {
        let captor =
            captors.iter().copied().find(|&id| self.forces.ships(id).is_some_and(|ships| !ships.squadrons.is_empty()));
        for &fleet in fleets {
            for how in lost.iter().map(|lost| lost.2).filter(|&how| how != Wreck::Sunk).take(1).chain([Wreck::Sunk]) {
                let squadrons: Vec<_> =
                    lost.iter().filter(|lost| (lost.0, lost.2) == (fleet, how)).map(|lost| lost.1).collect();
                let hulls = self.lose_squadrons(fleet, &squadrons, how);
                if let Some(captor) = captor.filter(|_| how != Wreck::Sunk) {
                    self.forces.ships_mut(captor).prizes.extend(hulls);
                }
            }
            if let Some(captor) =
                captor.filter(|_| self.forces.ships(fleet).is_some_and(|ships| ships.squadrons.is_empty()))
            {
                let prizes = self.strike_flag(fleet, self.forces.get(captor).identity.side);
                self.forces.ships_mut(captor).prizes.extend(prizes);
            }
        }
    }

    /// Toward the nearest friendly port, and into it if it is near enough; with none, simply away.
    fn fall_back(&mut self, owners: &Owners, cell: Cell, force: &SeaForce) {
        let (forces, theatre, side) = (&self.forces, self.forces.theatre(), force.side);
        let (ships, hexes) =
            (self.company_of(cell, force), u32::from(theatre.rules.sea_retreat) * theatre.hexes_per_leg);
        let deep = force.fleets.iter().any(|&fleet| forces.draws_deep(fleet));
        let astern = ships.first().and_then(|&id| forces.ships(id)?.astern);
        let cost = |from: Cell, to| {
            let passing =
                from != cell && theatre.has_unfriendly_city(&owners.0, side, from) && theatre.map.is_inland_water(from);
            let barred = passing || is_barred(forces, owners, side, (astern.filter(|_| from == cell), from, to));
            theatre
                .sailing_cost(deep, from, to)
                .filter(|_| !barred && forces.hostile_ships_at(side, to).next().is_none())
        };
        let away = |hexes| theatre.map.way(cell, |to| to.distance(cell) >= hexes, cost);
        let home = theatre.map.way(cell, |to| owners.has_friendly_port(forces, side, to), cost);
        let mut way = home.or_else(|| (1..=hexes).rev().find_map(away)).unwrap_or_default();
        way.truncate(hexes as usize);
        let path = Path { stops: [vec![cell], way].concat(), legs: Vec::new() };
        let end = path.stops[path.stops.len() - 1];
        let shelters = owners.has_friendly_port(forces, side, end);
        for id in ships {
            path.stops[1..].iter().for_each(|&next| self.forces.sail(id, next));
            let keeps_station = matches!(self.forces.get(id).orders.task, crate::model::Task::Escort(_));
            let mut unit = self.forces.get_mut(id);
            (unit.position.in_garrison, unit.today.retreated, unit.condition.at_city) = (shelters, true, None);
            if !keeps_station {
                unit.orders.cancel_movement();
            }
            let retreated = path.went_anywhere().then(|| News::Retreated { path: path.clone(), why: Leaving::Retreat });
            for news in retreated.into_iter().chain(shelters.then_some(News::Sea(SeaNews::EnteredPort))) {
                self.log.news(*unit.identity, end, news);
            }
        }
    }
}
