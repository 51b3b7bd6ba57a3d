//! The wargame's fights and its verdict. The stronger keeps the field, and losses and will go by the chance of each result.

use super::board::{THEM, US};
use super::setting::Setting;
use super::wargame::{Body, LATE, Wargame};
use crate::ai::estimate::odds::{self, share};
use crate::model::Stance;

/// The enemy counts as one army, the first, and ours follow.
pub const MOST_ARMIES: usize = 5;
/// The share of a victor's horse that is fit to pursue.
const FRESH: f64 = 0.7;

pub struct Ledger {
    pub lost: [f64; 2],
    pub wills: [f64; MOST_ARMIES],
    pub town_days: f64,
    /// Of all other kinds.
    pub points: f64,
    armies: usize,
}

impl Ledger {
    pub fn new(setting: &Setting) -> Self {
        let wills = std::array::from_fn(|nth| setting.armies.get(nth).map_or(0.0, |army| army.will));
        Self { lost: [0.0; 2], wills, town_days: 0.0, points: 0.0, armies: setting.armies.len() }
    }

    pub fn is_decided(&self) -> bool {
        self.wills[0] <= 0.0 || self.wills[1..self.armies].iter().all(|&will| will <= 0.0)
    }
}

/// One side in a town.
#[derive(Clone, Copy, Default)]
struct Force {
    men: f64,
    /// Of those who are not routed.
    steady: f64,
    power: f64,
    horse: f64,
    came: u32,
    attacks: bool,
    stands: bool,
}

impl Wargame<'_> {
    pub fn settle_contacts(&mut self) {
        for nth in 0..self.bodies.len() {
            let at = self.bodies[nth].at;
            let is_first_there = || !self.bodies[..nth].iter().any(|other| other.at == at && other.men > 0.0);
            if self.bodies[nth].men > 0.0 && self.is_contested(at) && is_first_there() {
                self.settle(at);
            }
        }
        for at in 0..self.board.places.len() {
            self.met[at] = self.is_contested(at).then(|| self.met[at].unwrap_or(self.day as u8));
        }
    }

    fn force(&self, side: usize, at: usize) -> Force {
        let (rules, mut force) =
            (&self.setting.situation.view.theatre.rules, Force { came: u32::MAX, ..Force::default() });
        let there = || self.bodies.iter().filter(|body| body.side == side && body.at == at && body.men > 0.0);
        let general = there().min_by_key(|body| body.rank).map_or(1.0, |body| body.leader);
        for body in there() {
            let is_late = body.came == self.day && self.met[at].is_some();
            let hindered = if is_late { LATE } else { 1.0 }
                * if body.crossed && body.came + 1 >= self.day { share(rules.bridge_power) } else { 1.0 };
            force.men += body.men;
            force.came = force.came.min(body.came);
            if !body.routed {
                force.steady += body.men;
                force.power += body.men * body.worth * general * hindered;
                force.horse += body.men * (body.horse + (1.0 - body.horse) * share(rules.foot_pursuit));
            }
        }
        let (own, theirs) = (there().map(Body::power).sum::<f64>(), f64::from(self.seen[1 - side][at]));
        // One who has come to attack is not easily put off.
        let keenness =
            |body: &Body| if body.came > 0 && body.came + 1 >= self.day { share(rules.temperament_step) } else { 0.0 };
        force.attacks = there().any(|body| own >= theirs * (self.setting.odds(body).attacks - keenness(body)));
        force.stands = force.attacks || there().any(|body| own >= theirs * self.setting.odds(body).stands);
        force
    }

    fn settle(&mut self, at: usize) {
        let (rules, mut sides) =
            (&self.setting.situation.view.theatre.rules, [US, THEM].map(|side| self.force(side, at)));
        let weaker = usize::from(sides[THEM].steady < sides[US].steady);
        if sides[1 - weaker].steady * 100.0 >= sides[weaker].steady * f64::from(rules.overrun_odds) {
            let rate = if sides[weaker].steady == 0.0 { rules.pursuit_loss } else { rules.retreat_loss };
            let most = share(rules.most_taken) / if sides[weaker].steady == 0.0 { 1.0 } else { 3.0 };
            self.suffer(weaker, at, (sides[1 - weaker].horse * share(rate) / sides[weaker].men).min(most), 0.0);
            return self.fall_back(weaker, at, false);
        }
        let Some(met) = self.met[at].or((self.day >= self.setting.days_left).then_some(0)) else { return };
        let holder = usize::from(
            sides[THEM].came < sides[US].came || sides[THEM].came == sides[US].came && self.owners[at] == Some(1),
        );
        if !sides[holder].attacks {
            sides[holder].power *=
                self.board.places[at].ground * f64::from(rules.stance_power.of(Stance::Defend)) / 100.0;
        }
        match [US, THEM].into_iter().find(|&side| !sides[side].stands) {
            Some(yields) => {
                let scale = share(if sides[1 - yields].attacks { rules.delaying_share } else { rules.skirmish_share });
                for (side, chance) in [(yields, 0.0), (1 - yields, 1.0)] {
                    self.suffer(
                        side,
                        at,
                        scale * odds::losses(rules, sides[side].men, sides[1 - side].power, chance) / sides[side].men,
                        0.0,
                    );
                }
                self.fall_back(yields, at, false);
            }
            None if sides[US].attacks || sides[THEM].attacks => self.battle(at, sides),
            // After a day's stand-off the newcomer breaks off.
            None if self.day > u32::from(met) + 1 => self.fall_back(1 - holder, at, false),
            None => {}
        }
    }

    fn battle(&mut self, at: usize, sides: [Force; 2]) {
        let rules = &self.setting.situation.view.theatre.rules;
        let mut routs = [0.0; 2];
        for side in [US, THEM] {
            let (own, enemy) = (sides[side], sides[1 - side]);
            let (wins, rout) =
                (odds::chance(own.power, enemy.power), odds::chance_of_rout(rules, own.power, enemy.power));
            let taken = rout * (enemy.horse * FRESH * share(rules.pursuit_loss) / own.men).min(share(rules.most_taken));
            let shock = (1.0 - wins) * f64::from(rules.defeat_will) + rout * f64::from(rules.rout_will);
            let pride = wins * f64::from(rules.victory_will) * (enemy.men / own.men).min(1.0) / 2.0;
            self.suffer(side, at, odds::losses(rules, own.men, enemy.power, wins) / own.men + taken, shock - pride);
            routs[side] = rout;
        }
        let loser = usize::from(sides[THEM].power < sides[US].power);
        self.fall_back(loser, at, routs[loser] > 0.5);
        let rests = self.bodies.iter_mut().filter(|body| body.at == at && routs[loser] > 0.5);
        rests.for_each(|body| body.marches_from = self.day + 2);
    }

    /// A side's troops in a town lose a share of their men, and their army `shock` points of will if they are the whole of it.
    fn suffer(&mut self, side: usize, at: usize, lost: f64, shock: f64) {
        let loss_will = f64::from(self.setting.situation.view.theatre.rules.loss_will);
        for body in self.bodies.iter_mut().filter(|body| body.side == side && body.at == at) {
            self.ledger.wills[body.army] -= (lost * loss_will + shock) * body.men / self.setting.armies[body.army].men;
            self.ledger.lost[side] += body.men * lost;
            body.men *= 1.0 - lost;
        }
    }

    fn fall_back(&mut self, side: usize, at: usize, routed: bool) {
        let Some(first) = self.way_home(side, at) else {
            let men = f64::from(self.men[side][at]) / self.setting.situation.intelligence.army.max(1.0);
            self.ledger.points += if side == THEM {
                (self.setting.situation.judgement.flank - 1.0) * men * self.setting.situation.judgement.strength
            } else {
                0.0
            };
            self.suffer(side, at, 1.0, 0.0);
            return self.count();
        };
        let to = self.way_home(side, first.to).filter(|_| routed).unwrap_or(first).to;
        for body in self.bodies.iter_mut().filter(|body| body.side == side && body.at == at) {
            *body = Body {
                at: to,
                came: self.day,
                crossed: false,
                attacks_from: self.day + 2,
                routed: routed || body.routed,
                ..*body
            };
        }
        self.count();
    }

    /// From −1 for a war lost to 1 for a war won. So with a lead it plays safe, and without one it gambles.
    pub fn verdict(&self) -> f64 {
        let (setting, judgement, ledger) = (self.setting, self.setting.situation.judgement, &self.ledger);
        let (days, left) = (f64::from(self.day), f64::from(setting.days_left));
        let towns = (judgement.haste * ledger.town_days
            + self.towns_held() * ((left - days) * judgement.lasting + 1.0))
            / (left + 1.0);
        let harm = |nth: usize| {
            let (army, will) = (&setting.armies[nth], ledger.wills[nth].max(0.0));
            // The last of an army's will is worth the most, since little more would break it.
            let peril = |will: f64| (1.0 - will / 40.0).max(0.0) * (1.0 - will / 40.0).max(0.0);
            let nearness = if will > 0.0 { setting.future * peril(will) / 2.0 } else { 1.0 }
                - setting.future * peril(army.will) / 2.0;
            (army.will - will) * army.points_for_will + judgement.breaking * army.share_of_its_side * nearness
        };
        let men = |side: usize| ledger.lost[side] * setting.points_for_a_man;
        let routed = |side: usize| {
            self.bodies.iter().filter(|body| body.side == side && body.routed).map(|body| body.men).sum::<f64>()
        };
        let weakened =
            |side: usize| (ledger.lost[side] + routed(side) / 2.0) * judgement.strength * setting.future / setting.men;
        let theirs = harm(0) + men(THEM) + weakened(THEM);
        let ours = (1..setting.armies.len()).map(harm).sum::<f64>() + men(US) + weakened(US);
        let gain = towns - setting.towns_now + judgement.bloodshed * theirs - judgement.thrift * ours
            + ledger.points
            + self.position();
        let lead = setting.situation.lead + gain;
        lead / (lead.abs() + judgement.safe_lead)
    }

    fn ours(&self) -> impl Iterator<Item = &Body> {
        self.bodies.iter().filter(|body| body.side == US && !body.routed && body.men > 0.0)
    }

    /// The share of the army that each of its men has within a day's march.
    pub fn cohesion(&self) -> f64 {
        let at_hand = |body: &Body| {
            let next: f32 = self.board.places[body.at].roads.iter().map(|road| self.men[US][road.to]).sum();
            f64::from(self.men[US][body.at]) + f64::from(next) * LATE
        };
        self.ours().map(|body| body.men * at_hand(body)).sum::<f64>() / self.setting.men / self.setting.men
    }

    /// For the days beyond its foresight: an army that is together, near the war and on the enemy's line.
    fn position(&self) -> f64 {
        let (setting, judgement) = (self.setting, self.setting.situation.judgement);
        let each = |body: &Body| {
            let place = &self.board.places[body.at];
            body.men * (place.on_his_line - judgement.forward * place.from_the_war)
        };
        (judgement.mass * self.cohesion() + self.ours().map(each).sum::<f64>() / setting.men) * setting.future
    }
}
