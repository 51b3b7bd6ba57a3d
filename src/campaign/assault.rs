//! C3: storming a city, by the quick model with the walls as one more term.

use bevy_ecs::prelude::*;

use super::aftermath::{imperil, make_known};
use super::casualties::Casualties;
use super::forces::Forces;
use super::garrison::HeldCity;
use super::line_up::FieldForce;
use super::plunder::Plunderers;
use super::quick_battle::{self, AVERAGE_ROLL, QuickBattle};
use super::siege::siegecraft;
use super::state::{Cities, Owners, Seed};
use crate::model::{
    Arm, BattlePeril, BattleReport, ChainOfCommand, CityEffect, CityNews, CityOrder, CityState, CommandId, Day,
    Disorder, Encounter, Factor, ForceReport, Happening, Leader, Outlook, OutlookKind, Regiment, Rules, Stance, Term,
    about_average,
};

/// Terms that have no meaning on a ladder or a rampart.
const FIELD_ONLY: [Factor; 5] =
    [Factor::Stance, Factor::SiegeLines, Factor::Bridge, Factor::Lateness, Factor::Formation];

/// The stormers first.
struct Storm {
    order: CityOrder,
    effect: CityEffect,
    sides: [ForceReport; 2],
    walls_percent: u32,
}

pub fn storm(mut casualties: Casualties, owners: Res<Owners>, seed: Res<Seed>, mut cities: ResMut<Cities>) {
    let today = casualties.log.today();
    for (&town, city) in &mut cities.by_town {
        let Casualties { forces, log, .. } = &mut casualties;
        let held_back_yesterday = std::mem::take(&mut city.held_back);
        let Some(held_city) = HeldCity::at(forces, town) else { continue };
        let Some(storm) = Storm::prepare(forces, &owners, &held_city, city) else { continue };
        let rules = &forces.theatre().rules;
        let chance = quick_battle::chance(rules, storm.sides[0].power, storm.sides[1].power);
        let (side, goes) = (storm.sides[0].side, chance >= storm.effect.least_chance.into());
        let stormers: Vec<CommandId> = storm.sides[0].divisions.iter().map(|division| division.command).collect();
        let Some(dice) = seed.dice(today) else {
            let kind = if goes { OutlookKind::Assault } else { OutlookKind::AssaultHeldBack };
            let outlook = Outlook::new(held_city.cell, kind, storm.thrown(rules, [AVERAGE_ROLL; 2]), chance);
            log.tell(side, Happening::Outlook(Box::new(outlook)));
            continue;
        };
        if !goes {
            // Said when they come and then once a week, not every day.
            if today.begins_a_week() || !held_back_yesterday {
                log.tell(side, Happening::City { town, by: side, news: CityNews::HeldBack { chance } });
            }
            city.held_back = true;
            continue;
        }
        let subject = u64::from(town.0) * 2;
        let mut report = storm.fight(rules, &held_city, [0, 1].map(|index| dice.two_dice("assault", subject + index)));
        let taken = report.forces[0].side == side;
        for &id in stormers.iter().chain(&held_city.garrison) {
            let unit = forces.get_mut(id);
            unit.today.engaged = true;
            unit.today.fought = true;
            unit.condition.last_assault = Some(today);
            if report.bloody_repulse && stormers.binary_search(&id).is_ok() {
                unit.condition.disorder(Disorder::Repulsed, today);
            }
        }
        imperil(forces, &report);
        for fleet in forces.fleets_assaulting(&stormers) {
            let unit = forces.get_mut(fleet);
            unit.today.fought = true;
            unit.today.peril = Some(if taken { BattlePeril::Won } else { BattlePeril::Lost });
        }
        make_known(&mut casualties, &mut report);
        let raid = Plunderers { town, side, order: storm.order, divisions: Vec::new(), days: Day::WEEK, inside: taken };
        if !storm.order.invests() {
            raid.take(&mut casualties, city);
        }
        for division in report.forces.iter().flat_map(|force| &force.divisions) {
            casualties.share(&[division.command], division.lost);
        }
        if taken {
            held_city.surrender(&mut casualties, city);
        }
    }
}

impl Storm {
    /// None unless some division before the city is due to assault today. The largest of them sets the manner.
    fn prepare(forces: &Forces, owners: &Owners, held_city: &HeldCity, city: &CityState) -> Option<Self> {
        let (rules, today) = (&forces.theatre().rules, forces.today());
        let is_due = |&id: &CommandId| {
            let unit = forces.get(id);
            let effect = unit.condition.at_city.map(|order| rules.city_effect(order)).unwrap_or_default();
            let besieged_for = city.investment.map_or(0, |investment| today.since(investment.since));
            let rested = |last: Day| today.since(last) >= rules.days_between_assaults.get().into();
            effect.assault > 0
                && besieged_for >= effect.wait.into()
                && unit.condition.last_assault.is_none_or(rested)
                && !unit.today.engaged
                && HeldCity::has_been_reached_by(forces, id)
        };
        let stormers: Vec<CommandId> = held_city.outside.iter().copied().filter(is_due).collect();
        let largest = forces.get(*stormers.iter().rev().max_by_key(|&&id| forces.men(&[id]))?);
        let order = largest.condition.at_city?;
        let armies = [
            FieldForce::at_the_walls(largest.identity.side, stormers, Stance::Attack, today.next()),
            FieldForce::at_the_walls(held_city.side, held_city.garrison.clone(), Stance::Defend, Day(0)),
        ];
        let field = QuickBattle { forces, owners, cell: held_city.cell, armies: &armies, morale: [0; 2] };
        let effect = rules.city_effect(order);
        let walls_percent = rules.walls_percent(city.walls);
        let manning = rules.garrison_effect(forces.garrison_order(&held_city.garrison)).on_the_walls;
        let stormers = &armies[0].divisions;
        let with_ships = 100 + (100 * forces.marines(stormers) / forces.men(stormers).max(1)) as u32;
        let special = [
            vec![(Factor::Assault, effect.assault.into())],
            vec![(Factor::Walls, walls_percent), (Factor::Garrison, manning.into())],
        ];
        let sides = [0, 1].map(|index| {
            let mut terms = field.terms(index);
            terms.retain(|term| !FIELD_ONLY.contains(&term.factor));
            let mounted = (Factor::Mounted, dismounted(forces, &armies[index].divisions));
            terms.extend(special[index].iter().chain([&mounted]).map(|&(factor, percent)| Term { factor, percent }));
            let skill = about_average(siegecraft(forces, &armies[index].divisions), Leader::AVERAGE, rules.siege_step);
            let rarer = [(Factor::Siegecraft, skill), (Factor::Ships, if index == 0 { with_ships } else { 100 })];
            let telling = rarer.into_iter().filter(|&(_, percent)| percent != 100);
            terms.extend(telling.map(|(factor, percent)| Term { factor, percent }));
            field.report(index, terms)
        });
        Some(Self { order, effect, sides, walls_percent })
    }

    /// Each side's report with its throw and its losses.
    fn thrown(&self, rules: &Rules, throws: [u8; 2]) -> [ForceReport; 2] {
        let mut sides = self.sides.clone();
        for (force, throw) in sides.iter_mut().zip(throws) {
            let luck = quick_battle::dice_term(rules, throw);
            force.power = quick_battle::power(force.power, &[luck]);
            force.terms.push(luck);
        }
        let losses = [
            sides[1].power * u64::from(rules.assault_loss) / 100,
            sides[0].power * u64::from(rules.garrison_loss) / u64::from(self.walls_percent),
        ];
        for (force, lost) in sides.iter_mut().zip(losses) {
            let most = force.men() * u64::from(rules.greatest_loss) / 100;
            force.suffer(lost.min(most) * u64::from(self.effect.losses) / 100);
        }
        sides
    }

    fn fight(&self, rules: &Rules, held_city: &HeldCity, throws: [u8; 2]) -> BattleReport {
        let mut forces = self.thrown(rules, throws);
        let repulsed = forces[0].power <= forces[1].power || forces[0].lost() == forces[0].men();
        let bloody_repulse = repulsed && forces[0].lost() * 100 >= forces[0].men() * u64::from(rules.bloody_repulse);
        if repulsed {
            forces.swap(0, 1);
        }
        BattleReport { bloody_repulse, ..BattleReport::new(held_city.cell, Encounter::Assault, forces) }
    }
}

/// Horse fights on foot at a wall.
fn dismounted(forces: &Forces, divisions: &[CommandId]) -> u32 {
    let rules = &forces.theatre().rules;
    let regiments = || divisions.iter().flat_map(|&id| &forces.get(id).troops.regiments);
    let worth = |regiment: &Regiment| u64::from(regiment.men) * u64::from(rules.regiment_type(regiment.kind).power);
    let horse: u64 =
        regiments().filter(|regiment| rules.regiment_type(regiment.kind).arm == Arm::Horse).map(worth).sum();
    let all: u64 = regiments().map(worth).sum();
    ((all - horse) * 100 + horse * u64::from(rules.mounted_assault_power)).checked_div(all).unwrap_or(100) as u32
}
