//! The stance that does best against all whom a party may meet. The odds shift it by numbers alone, so it must be
//! chosen with an eye to the quality of both sides.

use super::enemy::{Enemy, SURE};
use super::outcome::chance;
use super::places::Locality;
use super::stakes::Stakes;
use crate::ai::estimate::odds;
use crate::ai::estimate::strength::Force;
use crate::model::{Encounter, OddsStep, Stance};

/// Of those that do equally well, the last is taken. Skirmishers who never withdraw cannot be caught and routed.
const BEARINGS: [(Stance, OddsStep); 6] = [
    (Stance::Skirmish, OddsStep::Never),
    (Stance::Defend, OddsStep::Never),
    (Stance::Attack, OddsStep::Half),
    (Stance::Attack, OddsStep::Whole),
    (Stance::Defend, OddsStep::Half),
    (Stance::Defend, OddsStep::Whole),
];
/// The share of a routed force that is ridden down.
const RIDDEN_DOWN: f64 = 0.22;
/// The chance of meeting a stray party of the enemy's, and on the march each of his armies.
const STRAY: i64 = 60;
const ON_THE_ROAD: i64 = 100;

pub fn best(stakes: &Stakes, party: Force, goal: Option<&Locality>, day: i64, armies: &[Enemy]) -> (Stance, OddsStep) {
    let (men, power) = (party.men as i64, party.power as i64);
    let stray = Enemy { chance: STRAY, men: men / 2, power: men / 2, day: 0 };
    let anywhere = armies.iter().map(|&army| Enemy { chance: if day > 0 { ON_THE_ROAD } else { STRAY / 3 }, ..army });
    let at_the_goal = goal.into_iter().flat_map(|place| &place.threats).filter(|threat| threat.day <= 7).copied();
    let meetings: Vec<Enemy> = anywhere.chain(at_the_goal).chain([stray]).collect();
    let worth = goal.map_or(0, |place| place.worth);
    let score = |&(stance, step): &(Stance, OddsStep)| -> i64 {
        let meet = |enemy: &Enemy| {
            let [our_men, their_men] = [party.men, enemy.men as u64];
            let is_first = day <= enemy.day;
            let ours = Body::new(stakes, [men, power], stance.shifted(step, our_men, their_men), is_first);
            let expected = Stance::Defend.shifted(OddsStep::Half, their_men, our_men);
            let theirs = Body::new(stakes, [enemy.men, enemy.power], expected, !is_first);
            let keeps = ours.keeps_the_field(theirs);
            let blood = stakes.enemy(theirs.losses(stakes, ours, SURE - keeps))
                - stakes.own(ours.losses(stakes, theirs, keeps));
            enemy.chance * (blood + worth * keeps / SURE)
        };
        meetings.iter().map(meet).sum()
    };
    BEARINGS.into_iter().max_by_key(score).unwrap_or_default()
}

#[derive(Clone, Copy)]
struct Body {
    men: i64,
    power: i64,
    stance: Stance,
    is_first: bool,
}

impl Body {
    fn new(stakes: &Stakes, [men, power]: [i64; 2], stance: Stance, is_first: bool) -> Self {
        let rules = &stakes.view.theatre.rules;
        let power = power * i64::from(rules.stance_power.of(stance)) / 100;
        Self {
            men,
            power: if is_first { power } else { (power as f64 * odds::late_power(rules)) as i64 },
            stance,
            is_first,
        }
    }

    fn keeps_the_field(self, other: Self) -> i64 {
        match Encounter::between(self.stance, other.stance) {
            Encounter::Battle => chance(self.power, other.power),
            _ if self.stance == other.stance => SURE * i64::from(self.is_first),
            _ => SURE * i64::from(self.stance > other.stance),
        }
    }

    fn losses(self, stakes: &Stakes, other: Self, wins: i64) -> i64 {
        let rules = &stakes.view.theatre.rules;
        let severity = odds::severity(rules, Encounter::between(self.stance, other.stance));
        let (men, wins) = (self.men as f64, wins as f64 / SURE as f64);
        let routs = odds::chance_of_rout(rules, self.power as f64, other.power as f64).min(1.0 - wins);
        (severity.losses * odds::losses(rules, men, other.power as f64, wins)
            + severity.rout * routs * men * RIDDEN_DOWN) as i64
    }
}
