//! The price of what would happen at one place, given the troops that come to it.

use super::enemy::{Enemy, SURE};
use super::places::Locality;
use super::routes::{Candidate, HORIZON, Stop};
use super::stakes::Stakes;
use crate::ai::estimate::odds;
use crate::ai::estimate::siege::prospect;
use crate::ai::estimate::strength::Force;
use crate::ai::estimate::survey::Survey;
use crate::model::{CityOrder, Day, Stance, Weight};

/// In 100: the power of an enemy who marches in on troops that stand ready.
const STRUNG_OUT: i64 = 85;
/// In 100 of its men: what a force that is beaten in a dead end loses besides.
const TRAPPED: i64 = 20;
/// The chance that a garrison that could not be stormed at once falls to a much larger force in the end.
const STARVED: i64 = 250;
/// In 100: what troops that come after the rest are credited with, of what they add.
const LATECOMERS: i64 = 60;
/// In 100: how much more the chance of a careful assault must be, as its first comers may go in alone.
const PIECEMEAL: i64 = 90;
const ROADS: usize = 4;

/// Troops added up.
#[derive(Clone, Copy, Default)]
pub struct TroopTotals {
    pub divisions: i64,
    pub men: i64,
    pub power: i64,
    storm: i64,
    guns: i64,
    /// Each division's power times the day on which it comes.
    power_days: i64,
    /// The divisions that come by each road.
    roads: [i64; ROADS],
    /// The men and power that stay in the field afterward, and those that stay behind the walls.
    field: [i64; 2],
    walled: [i64; 2],
    regiments_inside: i64,
    /// For those that only pass: their power, and that times the worth of where they are going.
    passing: [i64; 2],
}

/// By the week in which they come.
pub type Arrivals = [TroopTotals; HORIZON];

impl TroopTotals {
    /// `sign` is 1 to add the route's division, and -1 to take it away.
    pub fn count(&mut self, route: &Candidate, stop: Stop, worth_of_goal: i64, sign: i64) {
        let Force { men, power, storm, guns } = route.force;
        let (men, power, storm) = (sign * men as i64, sign * power as i64, sign * storm as i64);
        self.divisions += sign;
        self.men += men;
        self.power += power;
        self.storm += storm;
        self.guns += sign * i64::from(guns);
        self.power_days += power * i64::from(stop.day);
        if let Some(from) = stop.from {
            self.roads[usize::from(from.col ^ from.row.wrapping_mul(3)) % ROADS] += sign;
        }
        let (sum, amounts) = match route.errand.filter(|errand| errand.goal == stop.place) {
            Some(errand) if errand.inside => {
                self.regiments_inside += sign * route.division.troops.regiments.len() as i64;
                (&mut self.walled, [men, storm])
            }
            Some(_) => (&mut self.field, [men, power]),
            None => (&mut self.passing, [power, power * worth_of_goal]),
        };
        add(sum, amounts);
    }

    pub fn with(mut self, other: &Self) -> Self {
        self.divisions += other.divisions;
        self.men += other.men;
        self.power += other.power;
        self.storm += other.storm;
        self.guns += other.guns;
        self.power_days += other.power_days;
        self.regiments_inside += other.regiments_inside;
        add(&mut self.roads, other.roads);
        add(&mut self.field, other.field);
        add(&mut self.walled, other.walled);
        add(&mut self.passing, other.passing);
        self
    }

    fn day(&self) -> i64 {
        self.power_days / self.power.max(1)
    }

    fn force(&self) -> Force {
        Force { men: self.men as u64, power: self.power as u64, storm: self.storm as u64, guns: self.guns as u32 }
    }
}

fn add<const N: usize>(sum: &mut [i64; N], amounts: [i64; N]) {
    sum.iter_mut().zip(amounts).for_each(|(sum, amount)| *sum += amount);
}

/// That one power beats another.
pub fn chance(ours: i64, theirs: i64) -> i64 {
    if ours <= 0 { 0 } else { (odds::chance(ours as f64, theirs as f64) * SURE as f64) as i64 }
}

/// A way into a place.
#[derive(Clone, Copy)]
pub struct WayIn {
    pub order: CityOrder,
    chance: i64,
    /// From the men lost on both sides.
    gain: i64,
    weeks: i64,
}

pub struct WeekAssessor<'a> {
    pub survey: &'a Survey<'a>,
    pub stakes: &'a Stakes<'a>,
}

/// For each week, the gain at a place to which nobody is sent.
pub type Unaided = [i64; HORIZON];

impl WeekAssessor<'_> {
    pub fn unaided(&self, place: &Locality) -> Unaided {
        std::array::from_fn(|week| self.gain(place, &TroopTotals::default(), week))
    }

    /// The gain over sending nobody, and the week in which the troops had best begin: the first may wait for the rest.
    pub fn worth(&self, place: &Locality, unaided: &Unaided, arrivals: &Arrivals) -> (i64, usize) {
        let (mut best, mut before) = (None::<(i64, usize)>, TroopTotals::default());
        for (week, arriving) in arrivals.iter().enumerate().filter(|week| week.1.divisions > 0) {
            let troops = before.with(arriving);
            let with_all = self.gain(place, &troops, week);
            let added = |(gain, first): (i64, usize)| {
                (gain + (with_all - self.gain(place, &before, week)).max(0) * LATECOMERS / 100, first)
            };
            // Troops who are there already cannot wait for the rest somewhere else.
            let can_wait = before.roads.iter().sum::<i64>() == before.divisions;
            best = best.map(added).max(Some((with_all - unaided[week], week)).filter(|_| can_wait));
            before = troops;
        }
        let overcrowded = (before.regiments_inside - place.room).max(0);
        best.map_or((0, 0), |(gain, week)| (gain - overcrowded * (place.worth + self.stakes.own(before.men)), week))
    }

    /// Over all who may be met, with the place counted as had or not had.
    fn gain(&self, place: &Locality, troops: &TroopTotals, week: usize) -> i64 {
        let stakes = self.stakes;
        let entry = self.entry(place, troops, week);
        let last_day = i64::from(Day::WEEK) * (week as i64 + 1);
        let likelihood = |threat: &Enemy| match threat.day - last_day {
            ..=0 => threat.chance,
            late if week as i64 + 1 < stakes.weeks_left => threat.chance * 4 / (late + 6),
            _ => 0,
        };
        let unopposed = place.worth * entry.chance / SURE + entry.gain;
        let (mut met, mut gain, mut stopped) = (0, 0, 0);
        for threat in &place.threats {
            let (chance, (outcome, passes)) = (likelihood(threat), self.encounter(place, troops, entry, threat));
            met += chance;
            gain += chance * outcome;
            stopped += chance * (SURE - passes);
        }
        let whole = met.max(SURE);
        let gain = (gain + (whole - met) * unopposed) / whole;
        // Those who are stopped here do not do what they are counted on for further on.
        let passes = if entry.weeks > 0 { 0 } else { entry.chance * (SURE - stopped / whole) / SURE };
        let forgone = troops.passing[1] / troops.passing[0].max(1) * (SURE - passes) / SURE;
        stakes.in_time(gain, week as i64 + 1 + entry.weeks) - stakes.in_time(forgone, week as i64 + 1)
    }

    /// The gain, and the chance that troops who are only passing get by.
    fn encounter(&self, place: &Locality, troops: &TroopTotals, entry: WayIn, threat: &Enemy) -> (i64, i64) {
        let (stakes, rules) = (self.stakes, &self.survey.view.theatre.rules);
        let standing = |power: i64| power * i64::from(rules.stance_power.of(Stance::Defend) + 5) / 100;
        if threat.day < troops.day() || threat.day == 0 && !place.friendly {
            let ours = troops.power * self.punctuality(troops) / 100;
            let (won, blood) = self.fight(place, [troops.men, ours], [threat.men, standing(threat.power)]);
            let (held, fallen) = if place.friendly { self.on_the_walls(place, troops, threat) } else { (0, 0) };
            let taken = place.worth * entry.chance / SURE + entry.gain;
            return (
                blood + (won * taken + (SURE - won) * (place.worth * held / SURE - stakes.own(fallen))) / SURE,
                won,
            );
        }
        let theirs = [threat.men, threat.power * STRUNG_OUT / 100];
        let (won, blood) = self.fight(place, [troops.field[0], standing(troops.field[1])], theirs);
        let (held, fallen) = self.on_the_walls(place, troops, threat);
        let kept = (won * place.worth + (SURE - won) * (place.worth * held / SURE - stakes.own(fallen))) / SURE;
        (blood + entry.gain + entry.chance * kept / SURE, SURE)
    }

    /// Per cent: those who march in on the day fight the worse the further back they are on their road.
    fn punctuality(&self, troops: &TroopTotals) -> i64 {
        let rules = &self.survey.view.theatre.rules;
        let places: i64 = troops.roads.iter().map(|column| column * (column + 1) / 2).sum();
        let lost =
            self.stakes.weighed(Weight::Flanks, places * i64::from(rules.late_step) / troops.divisions.max(1) / 2);
        (100 - lost).max(rules.latest_power.into())
    }

    /// The chance of keeping the field, and the gain from the losses. Each side is its men and its power.
    fn fight(&self, place: &Locality, ours: [i64; 2], theirs: [i64; 2]) -> (i64, i64) {
        if ours[0] == 0 {
            return (0, 0);
        }
        let (stakes, rules, won) = (self.stakes, &self.survey.view.theatre.rules, chance(ours[1], theirs[1]));
        let trapped = if place.dead_end { stakes.weighed(Weight::Flanks, TRAPPED) } else { 0 };
        // A force that is far outmatched leaves, and costs the other little.
        let losses = |[men, power]: [i64; 2], [_, enemy]: [i64; 2], wins: i64| {
            let lost = |chance| odds::losses(rules, men as f64, enemy as f64, chance) as i64;
            let as_victor = lost(1.0) * enemy.min(power) / power.max(1);
            let as_beaten = lost(0.0) + men * trapped / 100;
            (wins * as_victor + (SURE - wins) * as_beaten) / SURE
        };
        (won, stakes.enemy(losses(theirs, ours, SURE - won)) - stakes.own(losses(ours, theirs, won)))
    }

    /// The chance that our garrison holds out, and the men that it can be expected to lose.
    fn on_the_walls(&self, place: &Locality, troops: &TroopTotals, threat: &Enemy) -> (i64, i64) {
        let [men, power] = troops.walled;
        let is_starved = 2 * threat.men > 3 * men && self.stakes.weeks_left > 3;
        let held =
            chance(power * place.walls / 100, threat.power) * if is_starved { SURE - STARVED } else { SURE } / SURE;
        (held, men * (SURE - held) / SURE)
    }

    /// The best of storming with care, storming regardless and a siege, once the field is ours.
    pub fn entry(&self, place: &Locality, troops: &TroopTotals, week: usize) -> WayIn {
        let chance = if place.friendly || troops.divisions > 0 { SURE } else { 0 };
        let open = WayIn { order: CityOrder::AssaultWithCare, chance, gain: 0, weeks: 0 };
        if troops.divisions == 0 || place.garrisons.is_empty() {
            return open;
        }
        let careful = self.assault(place, troops, CityOrder::AssaultWithCare);
        if !place.is_barred() || careful.chance > SURE * 19 / 20 {
            return careful;
        }
        let is_together = troops.roads.iter().all(|&column| column <= 3);
        let regardless = is_together.then(|| self.assault(place, troops, CityOrder::AssaultRegardless));
        let worth = |entry: &WayIn| {
            self.stakes.in_time(place.worth * entry.chance / SURE + entry.gain, week as i64 + 1 + entry.weeks)
        };
        regardless.into_iter().chain(self.siege(place, troops)).chain([careful]).max_by_key(worth).unwrap_or(open)
    }

    fn assault(&self, place: &Locality, troops: &TroopTotals, order: CityOrder) -> WayIn {
        let (stakes, rules) = (self.stakes, &self.survey.view.theatre.rules);
        let effect = rules.city_effect(order);
        let together = if troops.roads.iter().any(|&column| column > 3) { PIECEMEAL } else { 100 };
        let ours = troops.storm * i64::from(effect.assault) / 100 * together / 100;
        let mut entry = WayIn { order, chance: SURE, gain: 0, weeks: 0 };
        for garrison in &place.garrisons {
            let theirs = garrison.power * place.walls / 100;
            let won = chance(ours, theirs);
            // Careful men who see no chance do not go in.
            let tried = (won * 100 / i64::from(effect.least_chance).max(1)).min(SURE);
            let tried = if effect.least_chance == 0 { SURE } else { tried };
            let lost = (theirs * i64::from(rules.assault_loss)).min(troops.men * i64::from(rules.greatest_loss)) / 100;
            let lost = lost * i64::from(effect.losses) / 100 * tried / SURE;
            let won = won * tried / SURE;
            entry.chance -= garrison.chance * (SURE - won) / SURE;
            entry.gain += garrison.chance * (stakes.enemy(garrison.men * won / SURE) - stakes.own(lost)) / SURE;
        }
        entry
    }

    fn siege(&self, place: &Locality, troops: &TroopTotals) -> Option<WayIn> {
        let siege = prospect(self.survey, place.cell, troops.force()).filter(|siege| siege.weeks > 0)?;
        let (weeks, garrison) = (i64::from(siege.weeks), place.garrisons.first()?.men);
        // Each week is a chance of relief, and costs men in the trenches.
        let chance = SURE * 90 / (100 + 5 * weeks);
        let lost = troops.men * weeks / 100 + garrison / 6;
        let gain = self.stakes.enemy(garrison * chance / SURE) - self.stakes.own(lost);
        Some(WayIn { order: siege.order, chance, gain, weeks })
    }
}
