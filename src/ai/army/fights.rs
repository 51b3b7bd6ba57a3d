//! The wargame's fights. The stronger keeps the field, and losses and will go by the chance of each result.

use super::board::{THEM, Towns, US, each};
use super::setting::{Odds, Setting};
use super::wargame::{Body, LATE, Wargame};
use crate::ai::estimate::odds::{self, share};
use crate::model::TRIFLE;

/// The enemy counts as one army, the first, and ours follow.
pub const MOST_ARMIES: usize = 5;
/// The share of a victor's horse that is fit to pursue.
const FRESH: f64 = 0.7;

/// The share by which odds may be misjudged either way.
const MISJUDGED: f64 = 0.35;
/// The share of an enemy with no road open that is supposed to be taken. The ring may not be as close as it seems.
const RINGED: f64 = 0.4;

/// What the formations that are open to an attacker add to his power beyond a defender's, and those open to a good general for
/// each point that he adds himself.
const INITIATIVE: f64 = 0.03;
const MANOEUVRE: f64 = 0.35;
/// What fatigue and disorder leave of the worth of troops who have fallen back.
const SHAKEN: f64 = 0.88;

/// What the fights have cost so far.
pub struct Ledger {
    pub lost: [f64; 2],
    pub wills: [f64; MOST_ARMIES],
    /// The enemy's men who were taken for want of a way out.
    pub ringed: f64,
    /// Ours who have gone behind walls.
    pub inside: f64,
    armies: usize,
}

impl Ledger {
    pub fn new(setting: &Setting) -> Self {
        let wills = std::array::from_fn(|nth| setting.armies.get(nth).map_or(0.0, |army| army.will));
        Self { lost: [0.0; 2], wills, ringed: 0.0, inside: 0.0, armies: setting.armies.len() }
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
    /// Its power as the enemy's commanders reckon it, and as its own do, and the boldest of their odds.
    seen: f64,
    on_time: f64,
    odds: Odds,
}

/// The chance that a commander finds the odds as good as he wants, since his reports are not ours.
fn likely(odds: f64, wanted: f64) -> f64 {
    (0.5 + (odds - wanted) / (odds + wanted).max(0.01) / MISJUDGED).clamp(0.0, 1.0)
}

impl Wargame<'_> {
    pub fn settle_contacts(&mut self) {
        for at in each(self.held[US] & self.held[THEM]) {
            if self.is_contested(at) {
                // In week turns they fight on the day that they meet.
                self.met[at] = self.met[at].or((self.setting.situation.turn > 1).then_some(self.day as u8));
                self.settle(at);
            }
        }
        self.note_contacts();
    }

    fn force(&self, side: usize, at: usize) -> Force {
        let (rules, mut force) =
            (&self.setting.situation.view.theatre.rules, Force { came: u32::MAX, ..Force::default() });
        let there = || self.bodies.iter().filter(|body| body.side == side && body.at == at && body.men > 0.0);
        let leader = there().min_by_key(|body| body.rank).map_or(1.0, |body| body.leader);
        let general = (leader + (leader - 1.0) * MANOEUVRE)
            * if self.has_a_line(side, at) { 1.0 } else { share(rules.cut_line_power) };
        for body in there() {
            let late = match self.met[at] {
                Some(_) if body.came == self.day => f64::from(rules.lateness(body.queued.into())) / 100.0,
                _ if body.strung_out >= self.day => (1.0 + LATE) / 2.0,
                _ => 1.0,
            };
            let hindered =
                late * if body.crossed && body.came + 1 >= self.day { share(rules.bridge_power) } else { 1.0 };
            force.men += body.men;
            force.came = force.came.min(body.came);
            if !body.routed {
                force.steady += body.men;
                force.on_time += body.men * body.worth * leader * late;
                force.power += body.men * body.worth * general * hindered * self.steadiness(body.army);
                force.horse += body.men * (body.horse + (1.0 - body.horse) * share(rules.foot_pursuit));
            }
        }
        force.seen =
            there().filter(|body| !body.routed).map(|body| body.men * body.worth * body.seems).sum::<f64>() * leader;
        force.odds = there().map(|body| self.setting.odds(body)).fold(Odds::NEVER, Odds::bolder);
        force
    }

    /// V3.
    fn steadiness(&self, army: usize) -> f64 {
        let rules = &self.setting.situation.view.theatre.rules;
        1.0 - (f64::from(rules.low_will) - self.ledger.wills[army].max(0.0)).max(0.0) * f64::from(rules.low_will_power)
            / 10_000.0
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
        let ground = |side: usize| if side == holder { self.board.places[at].ground } else { 1.0 };
        let reckoned = [US, THEM].map(|side| sides[side].on_time / sides[1 - side].seen);
        let attacks = [US, THEM].map(|side| likely(reckoned[side], sides[side].odds.attacks * ground(1 - side)));
        let odds_to_stay = |side: usize| {
            let army = if side == US { self.setting.men } else { self.setting.armies[0].men };
            sides[side].odds.to_stay(side == holder || self.owners[at] == Some(side as u8), sides[side].men / army)
        };
        let stands = [US, THEM].map(|side| likely(reckoned[side], odds_to_stay(side)).max(attacks[side]));
        sides[holder].power *= 1.0 + (ground(holder) - 1.0) * (1.0 - attacks[holder]);
        for side in [US, THEM] {
            sides[side].power *= 1.0 + INITIATIVE * attacks[side];
        }
        let attacked = 1.0 - (1.0 - attacks[US]) * (1.0 - attacks[THEM]);
        let (battle, yields) = (attacked * stands[US] * stands[THEM], usize::from(stands[THEM] < stands[US]));
        let skirmish = share(rules.skirmish_share)
            + attacks[1 - yields] * (share(rules.delaying_share) - share(rules.skirmish_share));
        for (side, chance) in [(yields, 0.0), (1 - yields, 1.0)] {
            let lost = odds::losses(rules, sides[side].men, sides[1 - side].power, chance) / sides[side].men;
            self.suffer(side, at, (1.0 - stands[yields]) * skirmish * lost, 0.0);
        }
        let routs = self.battle(at, sides, battle);
        let loser = usize::from(sides[THEM].power < sides[US].power);
        if stands[yields] < 0.5 {
            self.drive_off(yields, at, false);
        } else if attacked > 0.5 {
            self.drive_off(loser, at, routs[loser] > 0.5);
            let rests = self.bodies.iter_mut().filter(|body| body.at == at && routs[loser] > 0.5);
            rests.for_each(|body| body.marches_from = self.day + 2);
        } else if self.day > u32::from(met) + 1
            && !self.bodies.iter().any(|it| it.side != holder && it.errand.goal == at)
        {
            // After a day's stand-off the newcomer breaks off, if he was bound elsewhere.
            self.fall_back(1 - holder, at, false);
        }
    }

    /// Its costs are counted by the `chance` that it is fought at all. Returns each side's chance of being routed.
    fn battle(&mut self, at: usize, sides: [Force; 2], chance: f64) -> [f64; 2] {
        let rules = &self.setting.situation.view.theatre.rules;
        [US, THEM].map(|side| {
            let (own, enemy) = (sides[side], sides[1 - side]);
            let wins = odds::chance(own.power, enemy.power);
            let rout = odds::chance_of_rout(rules, own.power, enemy.power) * (1.0 - wins);
            let taken = rout * (enemy.horse * FRESH * share(rules.pursuit_loss) / own.men).min(share(rules.most_taken));
            let shock = (1.0 - wins) * f64::from(rules.defeat_will) + rout * f64::from(rules.rout_will);
            let pride = wins * f64::from(rules.victory_will) * (enemy.men / own.men).min(1.0) / 2.0;
            let lost = odds::losses(rules, own.men, enemy.power, wins) / own.men + taken;
            self.suffer(side, at, chance * lost, chance * (shock - pride));
            chance * rout
        })
    }

    /// A side's troops in a town lose a share of their men, and their army `shock` points of will if they are the whole of it.
    pub fn suffer(&mut self, side: usize, at: usize, lost: f64, shock: f64) {
        let loss_will = f64::from(self.setting.situation.view.theatre.rules.loss_will);
        for body in self.bodies.iter_mut().filter(|body| body.side == side && body.at == at) {
            self.ledger.wills[body.army] -= (lost * loss_will + shock) * body.men / self.setting.armies[body.army].men;
            self.ledger.lost[side] += body.men * lost;
            body.men *= 1.0 - lost;
        }
    }

    /// The victor's commanders may follow (K3).
    fn drive_off(&mut self, side: usize, at: usize, routed: bool) {
        let beaten = self.bodies.iter().position(|body| body.side == side && body.at == at);
        let (men, days) = (f64::from(self.men[side][at]), self.setting.situation.view.theatre.rules.pursuit_days);
        self.fall_back(side, at, routed);
        let trail = beaten.map(|nth| (self.bodies[nth].at, self.day + u32::from(days)));
        for body in self.bodies.iter_mut().filter(|body| body.at == at && body.is_led) {
            let is_keen = body.errand.kind.follows_up(body.temperament, routed) && men * TRIFLE as f64 >= body.men;
            body.trail = trail.filter(|_| is_keen);
        }
    }

    fn fall_back(&mut self, side: usize, at: usize, routed: bool) {
        let first = self.way_home(side, at).or_else(|| {
            self.ledger.ringed += if side == THEM { RINGED * f64::from(self.men[side][at]) } else { 0.0 };
            self.suffer(side, at, if side == THEM { RINGED } else { 1.0 }, 0.0);
            self.board.places[at].roads.iter().min_by_key(|road| self.board.places[road.to].home[side]).copied()
        });
        let Some(first) = first else { return self.count() };
        let leaving = self.bodies.iter().filter(|body| body.side == side && body.at == at);
        self.barred |= Towns::from(!routed && leaving.map(|body| body.places).sum::<u16>() > first.places) << at;
        let to = self.way_home(side, first.to).filter(|_| routed).unwrap_or(first).to;
        for body in self.bodies.iter_mut().filter(|body| body.side == side && body.at == at) {
            *body = Body {
                at: to,
                came: self.day,
                crossed: false,
                worth: body.worth * SHAKEN,
                trail: None,
                attacks_from: self.day + 2,
                routed: routed || body.routed,
                ..*body
            };
        }
        self.count();
    }
}
