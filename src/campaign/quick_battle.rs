//! B5: the quick model. A force's power is its men multiplied by a row of percentages, each shown in the report.

use std::collections::BTreeMap;

use super::communications;
use super::contact::day_of_battle;
use super::forces::Forces;
use super::line_up::FieldForce;
use super::state::Owners;
use crate::map::Cell;
use crate::model::{
    Aftermath, BattleReport, ChainOfCommand, Combatant, CommandId, Dice, DivisionLoss, Encounter, Factor, ForceReport,
    Readiness, Regiment, Rules, SideId, Situation, Stance, Term, about_average, want_of_will,
};

pub const AVERAGE_ROLL: u8 = 7;
const AVERAGE_MORALE: i32 = 50;

/// Two forces drawn up in a hex, the larger first.
pub struct QuickBattle<'a, 'w, 's> {
    pub forces: &'a Forces<'w, 's>,
    pub owners: &'a Owners,
    pub cell: Cell,
    pub armies: &'a [FieldForce; 2],
    pub morale: [u8; 2],
}

pub fn fight(field: &QuickBattle, encounter: Encounter, dice: Dice) -> BattleReport {
    fight_with(field, encounter, [0, 1].map(|index| dice.two_dice("battle", field.subject() * 2 + index)))
}

pub fn fight_with(field: &QuickBattle, encounter: Encounter, throws: [u8; 2]) -> BattleReport {
    let rules = field.rules();
    let mut sides = [0, 1].map(|index| {
        let mut terms = field.terms(index);
        terms.push(dice_term(rules, throws[index]));
        field.report(index, terms)
    });
    let loser = match encounter {
        Encounter::Battle if sides[0].power != sides[1].power => usize::from(sides[0].power > sides[1].power),
        _ if sides[0].stance != sides[1].stance && encounter != Encounter::Battle => {
            usize::from(sides[0].stance > sides[1].stance)
        }
        Encounter::Skirmish if sides[0].men() != sides[1].men() => usize::from(sides[0].men() > sides[1].men()),
        _ => 1 - field.holder().unwrap_or(0),
    };
    if loser == 0 {
        sides.swap(0, 1);
    }
    let [victor, beaten] = &mut sides;
    let steadiness = i32::from(field.morale[loser]) - AVERAGE_MORALE - field.want_of_will(loser)
        + beaten.formation.aftermath(rules, Aftermath::Steadiness);
    let stands_to = (i32::from(rules.rout_odds) + steadiness).max(100) as u64;
    let routed =
        matches!(encounter, Encounter::Battle | Encounter::Pursuit) && victor.power * 100 > beaten.power * stands_to;
    let share = match encounter {
        Encounter::Battle => 100,
        Encounter::Skirmish => rules.skirmish_share,
        _ => rules.delaying_share,
    };
    let toll = |force: &ForceReport, enemy: &ForceReport, rate: u8| {
        let struck = enemy.formation.scale(rules, Aftermath::EnemyLosses, enemy.power * u64::from(rate) / 100);
        let lost = force.formation.scale(rules, Aftermath::Losses, struck);
        lost.min(force.men() * u64::from(rules.greatest_loss) / 100) * u64::from(share) / 100
    };
    let losses = [toll(victor, beaten, rules.winner_loss), toll(beaten, victor, rules.loser_loss)];
    for (force, lost) in sides.iter_mut().zip(losses) {
        force.suffer(lost);
    }
    BattleReport { routed, ambushed: field.ambushed(), ..BattleReport::new(field.cell, encounter, sides) }
}

/// In 100, that one power beats another, over every fall of the four dice.
pub fn chance(rules: &Rules, ours: u64, theirs: u64) -> u32 {
    let throws =
        |before| (0..36u8).map(|both| power(before, &[dice_term(rules, both / 6 + both % 6 + 2)])).collect::<Vec<_>>();
    let (ours, theirs) = (throws(ours), throws(theirs));
    let wins: usize = ours.iter().map(|ours| theirs.iter().filter(|&theirs| ours > theirs).count()).sum();
    ((wins * 100 + 648) / 1296) as u32
}

pub fn dice_term(rules: &Rules, roll: u8) -> Term {
    Term { factor: Factor::Dice, percent: about_average(roll, AVERAGE_ROLL, rules.dice_step) }
}

pub fn power(men: u64, terms: &[Term]) -> u64 {
    terms.iter().fold(men, |power, term| power * u64::from(term.percent) / 100)
}

impl QuickBattle<'_, '_, '_> {
    fn rules(&self) -> &Rules {
        &self.forces.theatre().rules
    }

    fn subject(&self) -> u64 {
        self.cell.key().into()
    }

    fn horsemen(&self, index: usize) -> u64 {
        let horsemen = |&id: &CommandId| u64::from(self.forces.get(id).troops.horsemen(self.rules()));
        self.armies[index].divisions.iter().map(horsemen).sum()
    }

    fn want_of_will(&self, index: usize) -> i32 {
        let units = self.armies[index].divisions.iter().map(|&id| self.forces.get(id));
        want_of_will(units.map(|unit| (unit.troops, unit.condition))).into()
    }

    /// The force that was here first, or on the same day the one whose town it is.
    pub fn holder(&self) -> Option<usize> {
        let owner = self.forces.theatre().map.town_at(self.cell).and_then(|town| self.owners.of(town));
        let claims = self.armies.each_ref().map(|army| (army.since, Some(army.side) != owner));
        (claims[0] != claims[1]).then_some(usize::from(claims[1] < claims[0]))
    }

    /// B1: the more of the horse on the field is the attacker's, the likelier he is to catch a withdrawal.
    pub fn is_caught(&self, dice: Dice) -> bool {
        let attacker = usize::from(self.armies[1].stance == Stance::Attack);
        let by_horse = (u64::from(self.rules().catch_chance_by_horse) * self.horsemen(attacker))
            .checked_div(self.horsemen(0) + self.horsemen(1));
        let escape = self.armies[1 - attacker].formation.aftermath(self.rules(), Aftermath::Escape);
        let chance = u32::from(self.rules().catch_chance) + by_horse.unwrap_or(0) as u32;
        dice.chance("caught", self.subject(), chance.saturating_add_signed(-escape))
    }

    /// B3: what a force's formation has to suit.
    pub fn situation(&self, index: usize) -> Situation {
        let (ours, theirs) = (&self.armies[index], &self.armies[1 - index]);
        let just_met = day_of_battle(self.forces, theirs.since) == self.forces.today();
        Situation {
            ours: self.combatant(ours),
            theirs: self.combatant(theirs),
            terrain: self.forces.theatre().map.terrain(self.cell),
            waited: if just_met && ours.since < theirs.since { theirs.since.since(ours.since) } else { 0 },
        }
    }

    fn combatant(&self, army: &FieldForce) -> Combatant {
        let (forces, general) = (self.forces, self.general(army));
        let rating = |id| forces.get(id).condition.rating(forces.get(general.unwrap_or(id)).chain.leader.command);
        let total: u64 = army.divisions.iter().map(|&id| forces.men(&[id]) * u64::from(rating(id))).sum();
        let men = forces.men(&army.divisions).max(1);
        let regiments = army.divisions.iter().flat_map(|&id| &forces.get(id).troops.regiments);
        Combatant::of(self.rules(), regiments, ((total + men / 2) / men) as u8, army.stance, army.formation)
    }

    pub fn ambushed(&self) -> Option<SideId> {
        let springs = |&index: &usize| self.armies[index].formation.springs(&self.situation(index));
        (0..2).find(springs).map(|index| self.armies[1 - index].side)
    }

    /// For each of a force's divisions.
    pub fn readiness(&self, index: usize) -> Vec<Readiness> {
        let (army, forces) = (&self.armies[index], self.forces);
        let general = self.general(army);
        let readiness = |&id: &CommandId| Readiness {
            leader: forces.get(general.unwrap_or(id)).chain.leader.command,
            headquarters: self.superiors_present(id).next().is_some(),
            cut_off: communications::trace(forces, self.owners, id).cut.is_some(),
        };
        army.divisions.iter().map(readiness).collect()
    }

    pub fn chance_of_winning(&self, index: usize) -> u32 {
        let power = |index: usize| power(self.forces.men(&self.armies[index].divisions), &self.terms(index));
        chance(self.rules(), power(index), power(1 - index))
    }

    pub fn report(&self, index: usize, terms: Vec<Term>) -> ForceReport {
        let army = &self.armies[index];
        let division = |&command: &CommandId| DivisionLoss {
            command,
            men: self.forces.get(command).troops.men(),
            lost: 0,
            prisoners: 0,
        };
        ForceReport {
            side: army.side,
            ordered: army.ordered,
            stance: army.stance,
            formation: army.formation,
            divisions: army.divisions.iter().map(division).collect(),
            power: power(self.forces.men(&army.divisions), &terms),
            terms,
        }
    }

    /// Every term but the dice.
    pub fn terms(&self, index: usize) -> Vec<Term> {
        let (army, forces, rules) = (&self.armies[index], self.forces, self.rules());
        let map = &forces.theatre().map;
        let by_regiment = |percent: &dyn Fn(CommandId, &Regiment) -> u32| {
            let weighted = |&id: &CommandId| -> u64 {
                let regiments = forces.get(id).troops.regiments.iter();
                regiments.map(|regiment| u64::from(regiment.men) * u64::from(percent(id, regiment))).sum()
            };
            let total: u64 = army.divisions.iter().map(weighted).sum();
            let men = forces.men(&army.divisions).max(1);
            ((total + men / 2) / men) as u32
        };
        let holds = self.holder() == Some(index);
        let crossed = |id| !holds && forces.get(id).position.came_by.is_some_and(|leg| map[leg].bridge);
        let lateness = |id, _: &Regiment| {
            let unit = forces.get(id);
            rules.lateness(unit.today.place_in_the_queue(unit.condition))
        };
        let ground = if holds && army.stance != Stance::Attack { rules.ground_percent(map, self.cell) } else { 100 };
        let readiness: BTreeMap<CommandId, Readiness> =
            army.divisions.iter().copied().zip(self.readiness(index)).collect();
        let by_readiness =
            |factor| (factor, by_regiment(&|id, _| readiness[&id].percent(rules, forces.get(id).condition, factor)));
        let spread = |id, _: &Regiment| {
            let exposure = forces.get(id).condition.at_city.map_or(0, |order| rules.city_effect(order).exposure);
            100u32.saturating_sub(exposure.into())
        };
        let sally = |id, _: &Regiment| {
            forces.get(id).today.sallied.map_or(100, |order| rules.garrison_effect(order).in_the_field.into())
        };
        let rarer = [
            (Factor::Formation, army.formation.power(rules, &self.situation(index))),
            by_readiness(Factor::Disorder),
            by_readiness(Factor::Will),
            (Factor::SiegeLines, by_regiment(&spread)),
            (Factor::Garrison, by_regiment(&sally)),
        ];
        let terms = [
            (Factor::Arms, by_regiment(&|_, regiment| rules.regiment_type(regiment.kind).power.into())),
            (Factor::Quality, by_regiment(&|_, regiment| rules.quality_power.of(regiment.quality))),
            by_readiness(Factor::Fatigue),
            (Factor::Lateness, by_regiment(&lateness)),
            (Factor::Bridge, by_regiment(&|id, _| if crossed(id) { rules.bridge_power.into() } else { 100 })),
            by_readiness(Factor::Communications),
            by_readiness(Factor::Leader),
            by_readiness(Factor::Headquarters),
            (Factor::Ground, ground),
            (Factor::Stance, rules.stance_power.of(army.stance)),
        ];
        let telling = rarer.into_iter().filter(|&(_, percent)| percent != 100);
        terms.into_iter().chain(telling).map(|(factor, percent)| Term { factor, percent }).collect()
    }

    /// W3: a superior counts only if present.
    fn superiors_present(&self, id: CommandId) -> impl Iterator<Item = CommandId> {
        self.forces.upward(id).skip(1).filter(|&superior| {
            let position = self.forces.get(superior).position;
            position.cell == self.cell && position.aboard.is_none()
        })
    }

    /// The most senior headquarters present over any of the force's divisions.
    fn general(&self, army: &FieldForce) -> Option<CommandId> {
        let present = army.divisions.iter().flat_map(|&id| self.superiors_present(id));
        present.min_by_key(|&id| (self.forces.upward(id).count(), id))
    }
}
