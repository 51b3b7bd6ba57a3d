//! What it is worth to send some divisions to one town.

use super::fronts::{Front, HORIZON};
use super::muster::{Gathering, LATEST};
use super::survey::DaySurvey;
use crate::ai::estimate::odds;
use crate::model::{Estimate, Rules};

#[derive(Clone, Copy, Default)]
pub struct Appraisal {
    pub worth: f64,
    /// The day, from tonight, on which they go in together.
    pub day: usize,
    pub forced: bool,
    /// Of beating those who are there.
    pub chance: f64,
    /// They would do better to stop short.
    pub declines: bool,
}

pub struct DayAssessor<'a> {
    pub survey: &'a DaySurvey<'a>,
    rules: &'a Rules,
    days_left: usize,
    /// Points for a man of his and of ours. Near the end a man is worth only his score.
    bloodshed: f64,
    thrift: f64,
    /// Points for the square of the power in one place.
    mass: f64,
    /// How much of the game is still to be fought, from 0 to 1.
    future: f64,
}

impl<'a> DayAssessor<'a> {
    pub fn new(survey: &'a DaySurvey<'a>) -> Self {
        let days_left = survey.days_left();
        let future = (days_left.saturating_sub(1) as f64 / 4.0).min(1.0);
        let army: f64 = survey.units.iter().map(|unit| unit.power).sum();
        let per_man = |worth: f64| (1.0 + (worth - 1.0) * future) / survey.men_per_point;
        Self {
            survey,
            rules: &survey.view.theatre.rules,
            days_left,
            bloodshed: per_man(survey.judgement.bloodshed),
            thrift: per_man(survey.judgement.thrift),
            mass: survey.judgement.mass * ((days_left as f64 / survey.judgement.spreads - 1.0) / 2.0).clamp(0.0, 1.0)
                / army.max(1.0)
                / survey.men_per_point,
            future,
        }
    }

    pub fn prospect(&self, front: &Front, members: &[usize]) -> Appraisal {
        let left_empty = if front.is_ours { front.stake * (1.0 - front.raided) * (1.0 - front.occupied) } else { 0.0 };
        let mut best = Appraisal { worth: left_empty, ..Appraisal::default() };
        if members.is_empty() {
            return best;
        }
        let approaches = || members.iter().filter_map(|&member| front.approaches[member].as_ref());
        let can_hurry = approaches().any(|approach| approach.days[1] < approach.days[0])
            && (front.occupied == 1.0 || front.stake > 0.0 && (front.is_ours || self.days_left <= HORIZON));
        best.worth = f64::MIN;
        for forced in [false, true].into_iter().take(1 + usize::from(can_hurry)) {
            let muster = Gathering::new(self, front, members, forced);
            // Against the enemy the first to come may wait for the rest, unless the fight has begun.
            let waits = front.occupied == 1.0 && !front.fight_is_due;
            for day in muster.first..=if waits { muster.last } else { muster.first } {
                if day == muster.first || muster.men[day] > muster.men[day - 1] {
                    let (worth, chance) = self.on_the_day(front, &muster, day, left_empty);
                    let worth = worth - f64::from(forced) * self.weariness(&muster);
                    if worth > best.worth {
                        best = Appraisal { worth, day, forced, chance, declines: false };
                    }
                }
            }
        }
        best.declines = front.occupied == 1.0 && !front.contact && best.worth < left_empty;
        best.worth -= approaches().map(|approach| approach.cost).sum::<f64>();
        best
    }

    /// Fatigue outlasts the day's work.
    fn weariness(&self, muster: &Gathering) -> f64 {
        let future = self.thrift - 1.0 / self.survey.men_per_point;
        1e-6 + muster.men[LATEST] * self.survey.judgement.weariness * future.max(0.0)
    }

    /// The worth of going in on a day, and the chance of beating whoever is there.
    fn on_the_day(&self, front: &Front, muster: &Gathering, day: usize, left_empty: f64) -> (f64, f64) {
        let judgement = self.survey.judgement;
        let soon = 1.0 / (1.0 + judgement.haste * day as f64);
        let forward = front.forward * muster.men[LATEST] * soon;
        if day > self.days_left {
            return (left_empty + forward * 0.1, 0.0);
        }
        let (chance, spoils) = self.attack(front, muster, day);
        let taken = 1.0 - front.occupied * (1.0 - chance);
        let (kept, harm) = self.defence(front, muster, day);
        let owned = match front.is_ours {
            true => front.stake * taken * kept - left_empty,
            false => {
                let fleeting = judgement.fleeting.min(1.0) * f64::from(self.days_left > day + 2);
                front.stake * taken * (fleeting + (1.0 - fleeting) * kept)
            }
        };
        let in_time = 1.0 / (1.0 + judgement.haste * judgement.patience * day as f64);
        let gain = owned * in_time + (front.occupied * spoils + taken * (front.presence - harm)) * soon;
        let together = muster.stack.max((muster.power[1] + muster.power[2]) / 2.0);
        let mass = self.mass * together * together;
        (left_empty + gain * muster.arrives + muster.waylaid + (forward + mass) * taken, chance)
    }

    /// The chance of winning the town from those in it, and what the fight itself is worth.
    fn attack(&self, front: &Front, muster: &Gathering, day: usize) -> (f64, f64) {
        let judgement = self.survey.judgement;
        if front.occupied == 0.0 {
            return (1.0, 0.0);
        }
        let gathering: f64 = front.enemy.iter().take(day + 1).skip(2).sum();
        let there = front.enemy[0] / front.occupied + judgement.gathers * gathering;
        let by = |day: usize| muster.power[day] - muster.wading[day];
        let (ours, his_ground) = match (by(day) + (by(day + 1) - by(day)) * odds::late_power(self.rules), front.is_ours)
        {
            (ours, true) => (ours * front.ground, 1.0),
            (ours, false) => (ours, front.ground * front.walls),
        };
        // Those next to the battle all come, or none do.
        let joined = judgement.reinforces.min(1.0);
        let (mut chance, mut spoils) = (0.0, 0.0);
        for (likely, late) in [(1.0 - joined, 0.0), (joined, front.enemy[1])] {
            let theirs = (there + late * odds::late_power(self.rules)) * self.survey.enemy_worth() * his_ground;
            let won = odds::chance(ours, theirs);
            chance += likely * won;
            spoils += likely * self.battle([ours, theirs], [muster.men[day + 1], there + late], won);
        }
        if front.occupied < 1.0 {
            return (chance, spoils.min(spoils * judgement.blind));
        }
        let flanks = f64::from(muster.roads[day].saturating_sub(1).min(2)) * judgement.flank * front.enemy[0];
        // Those who come after a lost battle are beaten in their turn.
        let latecomers = (muster.men[LATEST] - muster.men[day + 1]) * odds::share(self.rules.loser_loss) * self.thrift;
        let spoils = spoils + chance * flanks / self.survey.men_per_point;
        (chance, spoils.min(spoils / (1.0 + judgement.fades * day as f64)) - (1.0 - chance) * latecomers)
    }

    /// The chance of keeping the town against those who may come, and the harm to be feared from them.
    fn defence(&self, front: &Front, muster: &Gathering, from: usize) -> (f64, f64) {
        let (judgement, division) = (self.survey.judgement, f64::from(Estimate::DIVISION));
        let (mut kept, mut harm, mut men, mut comes) = (1.0, 0.0, 0.0, self.survey.comes_against(front));
        for day in 1..=HORIZON.min(self.days_left.saturating_sub(1)) {
            men += front.enemy[day];
            if front.enemy[day] > 0.0 {
                let is_forestalled = day < from;
                let ground = if is_forestalled { 1.0 / front.ground } else { front.ground };
                let by = day.max(from);
                let ours = (muster.power[by]
                    + (muster.power[by + 1] - muster.power[by]) * odds::late_power(self.rules)
                    + front.support)
                    * ground;
                let attackers = men.max(division);
                let theirs = attackers * self.survey.enemy_worth();
                let (chance, likely) = (odds::chance(ours, theirs), comes * (front.enemy[day] / division).min(1.0));
                harm -= kept * likely * self.battle([ours, theirs], [muster.men[by + 1], attackers], chance).min(0.0);
                kept *= 1.0 - likely * (1.0 - chance);
            }
            comes *= judgement.farther.min(1.0);
        }
        (kept, harm * judgement.exposure)
    }

    /// In points, at a chance of winning.
    pub fn battle(&self, power: [f64; 2], men: [f64; 2], chance: f64) -> f64 {
        self.losses(power, men, chance) + self.routs(power, men)
    }

    /// B5.
    pub fn losses(&self, power: [f64; 2], men: [f64; 2], chance: f64) -> f64 {
        let lost = |side: usize, chance: f64| odds::losses(self.rules, men[side], power[1 - side], chance);
        lost(1, 1.0 - chance) * self.bloodshed - lost(0, chance) * self.thrift
    }

    /// B7.
    pub fn routs(&self, power: [f64; 2], men: [f64; 2]) -> f64 {
        let routed = |side: usize| {
            let chance = odds::chance_of_rout(self.rules, power[side], power[1 - side]);
            chance * self.survey.judgement.rout * men[side] * (1.0 + self.future) / 2.0
        };
        routed(1) * self.bloodshed - routed(0) * self.thrift
    }
}
