//! What a wargame was worth. The position after each turn is priced in victory points, and each turn's change counts for less than
//! the one before, since the far end of a wargame is mostly guesswork.

use super::board::{MOST_TOWNS, THEM, US};
use super::setting::Setting;
use super::wargame::{Body, Wargame};

/// The will under which an army is near to breaking.
const LOW_WILL: f64 = 40.0;
/// The days that it takes to make anything of an advantage.
const TO_STRIKE: f64 = 3.0;

/// V5: the evenings running for which a town must be held to meet a condition, or to spoil one.
const TO_TAKE: u8 = 2;
/// Troops that are so many legs apart are of no use to each other.
const FARTHEST: f64 = 8.0;

pub struct Verdict<'a> {
    setting: &'a Setting<'a>,
    gain: f64,
    /// Last evening's worth of the ground and of the fights.
    last: [f64; 2],
    /// What today's change counts for.
    weight: f64,
    /// What the towns that have changed hands have meant so far.
    scored: f64,
    looked: [bool; MOST_TOWNS],
    /// By town, the evenings running on which it has been out of its owner's hands.
    taken: [u8; MOST_TOWNS],
}

impl<'a> Verdict<'a> {
    pub fn new(setting: &'a Setting<'a>) -> Self {
        Self {
            setting,
            gain: 0.0,
            last: [0.0; 2],
            weight: 1.0,
            scored: 0.0,
            looked: [false; MOST_TOWNS],
            taken: [0; MOST_TOWNS],
        }
    }

    /// From −1 for a war lost to 1 for a war won. So with a lead it plays safe, and without one it gambles.
    pub fn merit(&self) -> f64 {
        let lead = self.setting.situation.lead + self.gain;
        lead / (lead.abs() + self.setting.situation.judgement.safe_lead)
    }

    pub fn add_the_turn(&mut self, game: &Wargame) {
        let (setting, judgement) = (self.setting, self.setting.situation.judgement);
        let forces = &forces(game);
        let now = [self.towns(game, forces) + position(game, forces), fights(game)];
        let turns = f64::from(setting.days.div_ceil(setting.situation.turn.max(2)));
        let [ground, fought] = [0, 1].map(|nth| now[nth] - self.last[nth]);
        let towns_visited =
            forces.iter().filter(|force| force.side == US && !std::mem::replace(&mut self.looked[force.at], true));
        let seen: f64 = towns_visited
            .map(|force| game.board.places[force.at].curiosity * if force.pace > 1 { 1.0 } else { setting.appetite })
            .sum();
        let together = (judgement.together * cohesion(game, forces)
            - judgement.idleness * game.ledger.inside / setting.men)
            / turns;
        self.gain +=
            self.weight * (ground + fought.min(fought * setting.appetite) + (seen + together) * setting.future(2));
        self.last = now;
        self.weight *= setting.situation.mind.trust;
    }

    /// Beyond what the towns would if nothing changed. The last evening scores nothing.
    pub fn score_the_day(&mut self, game: &Wargame) {
        let (evenings, haste) = (self.setting.days_left.saturating_sub(1), self.setting.situation.judgement.haste);
        for &at in &game.board.prizes {
            let place = &game.board.places[at];
            let ((staked, last_day), change) = (place.conditions, held(game, at) - sign(place.owner));
            if game.day <= evenings {
                self.scored += (place.stake - staked - place.dear) / f64::from(evenings) * haste * change;
            }
            if self.taken[at] < TO_TAKE && game.day <= last_day + 1 {
                let is_taken = change != 0.0 && held(game, at) != 0.0;
                self.taken[at] = if is_taken { self.taken[at] + 1 } else { 0 };
                self.scored += staked * change * f64::from(self.taken[at] == TO_TAKE);
            }
        }
    }

    /// What they have scored and are likely to.
    fn towns(&self, game: &Wargame, forces: &[Force]) -> f64 {
        let (evenings, mut to_come) = (self.setting.days_left.saturating_sub(1), 0.0);
        for &at in &game.board.prizes {
            let place = &game.board.places[at];
            let (staked, last_day) = place.conditions;
            let change_by = |day: u32| prospect(game, forces, at, day.saturating_sub(game.day)) - sign(place.owner);
            if game.day < evenings {
                let to_run = f64::from(evenings - game.day) / f64::from(evenings);
                to_come += (place.stake - staked - place.dear)
                    * to_run
                    * self.setting.situation.judgement.lasting
                    * change_by(evenings);
            }
            if place.dear > 0.0 {
                to_come += place.dear * change_by(evenings);
            }
            if game.day <= last_day && staked > 0.0 && self.taken[at] < TO_TAKE {
                to_come += staked * change_by(last_day);
            }
        }
        self.scored + to_come
    }
}

/// 1 for us, −1 for him.
fn sign(owner: Option<usize>) -> f64 {
    owner.map_or(0.0, |side| 1.0 - 2.0 * side as f64)
}

fn held(game: &Wargame, at: usize) -> f64 {
    sign(game.owners[at].map(usize::from).filter(|&side| game.has_a_line(side, at)))
}

/// How a town is likely to be held over so many more days, from −1 for his to 1 for ours. Troops that are bound there count for
/// far more than troops that merely might be sent, or there would never be a reason to send them.
fn prospect(game: &Wargame, forces: &[Force], at: usize, days: u32) -> f64 {
    let (setting, judgement, held) = (game.setting, game.setting.situation.judgement, held(game, at));
    let [ours, theirs] = influence(game, forces, at, days.saturating_sub(1));
    let (inertia, walls) = (judgement.inertia * setting.men, 2.0 * game.garrison_power(at));
    let his_chance = judgement.exposure * theirs / (ours + theirs + inertia + walls);
    if held > 0.0 {
        return 1.0 - 2.0 * his_chance;
    }
    let is_coming = |body: &Body| body.at == at || body.came == game.day || body.letter.is_some();
    let march = |body: &Body| u32::from(game.board.legs(body.at, at).div_ceil(body.pace));
    let is_sent = |body: &&Body| {
        body.side == US && body.men > 0.0 && body.bound_for() == at && is_coming(body) && march(body) < days
    };
    let senders = || game.bodies.iter().filter(is_sent);
    let sent = senders().min_by_key(|body| (march(body), body.at)).and_then(|first| {
        let siege =
            game.days_to_take(at, senders())?.saturating_sub(if first.at == at { game.day - first.came } else { 0 });
        let wait = march(first) + siege;
        let in_time = f64::from(days.checked_sub(wait)?) / f64::from(days);
        let in_time = (0..wait).fold(in_time, |share, _| share * setting.daily_trust);
        // He may stop them on the way as well as there.
        let against = theirs.max(influence(game, forces, first.at, days)[THEM]);
        Some(in_time * (senders().map(Body::power).sum::<f64>() / against.max(1.0) - 1.0).clamp(0.0, 1.0))
    });
    let (sent, against) = (sent.unwrap_or(0.0), theirs + walls);
    let our_chance = (judgement.resolve * sent).max(judgement.drift * ours / (ours + against + inertia));
    held + (1.0 - held) * our_chance - (1.0 + held) * his_chance
}

/// A side's steady troops in one town.
struct Force {
    side: usize,
    at: usize,
    men: f64,
    power: f64,
    pace: u8,
}

fn forces(game: &Wargame) -> Vec<Force> {
    let mut forces = Vec::<Force>::with_capacity(game.bodies.len());
    for body in game.bodies.iter().filter(|body| !body.routed && body.men > 0.0) {
        let Body { side, at, men, pace, .. } = *body;
        match forces.iter_mut().find(|force| force.at == at && force.side == side) {
            Some(force) => {
                *force = Force {
                    men: force.men + men,
                    power: force.power + body.power(),
                    pace: force.pace.min(pace),
                    ..*force
                }
            }
            None => forces.push(Force { side, at, men, power: body.power(), pace }),
        }
    }
    forces
}

/// Each side's power, counted less for each leg from a town, and not at all if it could not be there in so many days.
fn influence(game: &Wargame, forces: &[Force], at: usize, days: u32) -> [f64; 2] {
    let (mut sums, legs) = ([0.0; 2], game.board.legs_from(at));
    for force in forces {
        let legs = legs[force.at];
        let is_in_time = u32::from(legs) <= days * u32::from(force.pace);
        sums[force.side] += f64::from(is_in_time) * force.power * game.setting.fading[usize::from(legs)];
    }
    sums
}

/// An army does well to have the enemy's parts within reach of its mass, to be near the war, and to stand on his line.
fn position(game: &Wargame, forces: &[Force]) -> f64 {
    let (setting, judgement) = (game.setting, game.setting.situation.judgement);
    let left = setting.days_left - game.day;
    let forward = judgement.forward * if setting.situation.lead < 0.0 { judgement.urgency } else { 1.0 };
    let worth = |force: &Force| {
        let (near, place) = (influence(game, forces, force.at, left), &game.board.places[force.at]);
        let against = near[1 - force.side] / (near[US] + near[THEM]).max(1.0);
        let placed = place.on_his_line - forward * (place.from_the_war - setting.from_the_war);
        force.men
            * if force.side == US {
                placed - judgement.peril * against * against
            } else {
                judgement.menace * setting.appetite * against * against
            }
    };
    forces.iter().map(worth).sum::<f64>() / setting.men * (f64::from(left) / TO_STRIKE).min(1.0)
}

/// 1 for an army in one town, and less for each leg between one of its men and another. The first leg counts for little.
fn cohesion(game: &Wargame, forces: &[Force]) -> f64 {
    // Horse that is out scouting is not to draw the army after it.
    let is_scouting = |force: &Force| force.pace > 1 && game.setting.appetite < 0.5;
    let ours = || forces.iter().filter(|force| force.side == US && !is_scouting(force));
    let apart = |one: &Force| {
        let legs = |other: &Force| (f64::from(game.board.legs(one.at, other.at)) - 0.7).clamp(0.0, FARTHEST);
        one.men * ours().map(|other| other.men * legs(other)).sum::<f64>()
    };
    1.0 - ours().map(apart).sum::<f64>() / game.setting.men / game.setting.men
}

/// The harm done to him less that done to us: in the score, in will, and to what can be done in the rest of the war.
fn fights(game: &Wargame) -> f64 {
    let (setting, judgement, ledger) = (game.setting, game.setting.situation.judgement, &game.ledger);
    let will_lost = |nth: usize| {
        let (army, will) = (&setting.armies[nth], ledger.wills[nth].max(0.0));
        // The last of an army's will is worth the most, since little more would break it.
        let brink = |will: f64| {
            setting.future(game.day) * (1.0 - will / LOW_WILL).max(0.0) * (1.0 - will / LOW_WILL).max(0.0) / 2.0
        };
        let nearer = if will > 0.0 { brink(will) } else { 1.0 } - brink(army.will);
        (army.will - will) * army.points_for_will + judgement.breaking * army.share_of_its_side * nearer
    };
    let a_man = judgement.strength * setting.future(game.day) / setting.men;
    let men_lost = |side: usize| {
        let routed: f64 = game.bodies.iter().filter(|body| body.side == side && body.routed).map(|body| body.men).sum();
        ledger.lost[side] * (setting.points_for_a_man + a_man) + routed / 2.0 * a_man
    };
    let theirs =
        will_lost(0) + men_lost(THEM) + (judgement.flank - 1.0) * ledger.ringed * judgement.strength / setting.men;
    let ours = (1..setting.armies.len()).map(will_lost).sum::<f64>() + men_lost(US);
    judgement.bloodshed * theirs - judgement.thrift * ours
}
