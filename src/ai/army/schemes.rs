//! The enemy's troops in one guess, and what he may be about.

use super::Situation;
use super::board::{Place, THEM};
use super::guesses::Supposed;
use super::setting::Setting;
use super::wargame::{Body, Errand};
use crate::model::{Draws, Estimate, TaskKind};

/// The most enemy bodies in a guess: the nearest.
const MOST_ENEMIES: usize = 20;
/// The places on a road that one of his corps is supposed to take, and the most corps that his army is split into.
const CORPS: f64 = 5.0;
const MOST_CORPS: f64 = 9.0;
/// The share of the enemy that is supposed to be horse.
const HORSE: f64 = 0.18;
/// A party with less of his army than this may go for towns, whatever the rest are about.
const RAIDERS: f64 = 0.07;
/// The men that he is supposed to detach for that.
const HORSEMEN: f64 = 2500.0;
/// How many of our objectives he thinks of taking, and of his own of guarding.
const TO_TAKE: usize = 3;
const TO_GUARD: usize = 2;
/// His worth in each guess, in steps of `doubt`.
const LUCK: [f64; 5] = [0.0, 1.0, -1.0, 0.5, -0.5];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scheme {
    /// Each part keeps its place, whatever happens.
    Holds,
    /// On his largest force, until there is something to attack.
    Gathers,
    /// All together, to one of his objectives or of ours.
    Guards(usize),
    Takes(usize),
    /// All together, after whatever of ours they could beat.
    Hunts,
    /// Each part for the nearest objective.
    Spreads,
}

/// His troops with their orders.
pub struct Enemy {
    pub bodies: Vec<Body>,
    pub scheme: Scheme,
    /// Decides the mishaps of the marches.
    pub trial: u32,
}

/// The place that has the most men of some within a leg of it.
fn centre<'a>(setting: &Setting, bodies: impl Iterator<Item = &'a Body> + Clone) -> Option<usize> {
    let at_hand = |at| {
        let near = |body: &Body| body.men * f64::from(2u8.saturating_sub(setting.board.legs(body.at, at)));
        bodies.clone().map(near).sum::<f64>()
    };
    bodies.clone().map(|body| (at_hand(body.at), body.at)).max_by(|one, other| one.0.total_cmp(&other.0)).map(|it| it.1)
}

/// The likeliest first, to judge by the score alone.
pub fn open_to_him(setting: &Setting) -> Vec<Scheme> {
    let (board, ours) = (setting.board, centre(setting, setting.ours.iter().map(|it| &it.1)));
    let best = |is_his: bool, from: Option<usize>, most: usize| {
        let lure = |at: usize| board.places[at].stake / f64::from(from.map_or(0, |from| board.legs(from, at)) + 3);
        let mut prizes: Vec<usize> =
            board.prizes.iter().copied().filter(|&at| (board.places[at].owner == Some(THEM)) == is_his).collect();
        prizes.sort_by(|&one, &other| lure(other).total_cmp(&lure(one)));
        prizes.into_iter().take(most)
    };
    let his = centre(setting, setting.guesses.iter().take(3).flatten());
    let forward = best(false, his, TO_TAKE).map(Scheme::Takes).chain([Scheme::Hunts, Scheme::Spreads]);
    let back = [Scheme::Holds, Scheme::Gathers].into_iter().chain(best(true, ours, TO_GUARD).map(Scheme::Guards));
    if setting.situation.lead < 0.0 { back.chain(forward).collect() } else { forward.chain(back).collect() }
}

impl Scheme {
    /// By his troops in the `nth` guess.
    pub fn carried_out(self, setting: &Setting, nth: usize, trial: usize) -> Enemy {
        let (mut bodies, raids) = (setting.guesses[nth].clone(), nth % 3 != 2);
        let main = centre(setting, bodies.iter());
        let largest = bodies.iter_mut().find(|body| Some(body.at) == main && body.men > 3.0 * HORSEMEN);
        if let Some(army) = largest.filter(|_| raids) {
            army.men -= HORSEMEN;
            let pace = setting.situation.view.theatre.rules.horse_pace.get();
            let horse = Body { men: HORSEMEN, horse: 1.0, places: 1, pace, leader: 1.0, rank: u8::MAX, ..*army };
            bodies.push(horse);
        }
        let our_main = centre(setting, setting.ours.iter().map(|it| &it.1));
        for (number, body) in (100..).zip(&mut bodies) {
            body.number = number;
            let is_small = body.men <= HORSEMEN.max(RAIDERS * setting.situation.intelligence.army);
            let (goal, kind) = match if raids && is_small && body.pace > 1 { Self::Spreads } else { self } {
                // He has shown that he will neither attack nor go away, so it is no use waiting for him to.
                _ if setting.board.places[body.at].is_a_stand_off => (None, TaskKind::Hold),
                Self::Holds => (None, TaskKind::Hold),
                Self::Gathers => (main, TaskKind::March),
                Self::Guards(at) => (Some(at), TaskKind::Hold),
                Self::Takes(at) => (Some(at), TaskKind::Attack),
                Self::Hunts => (our_main, TaskKind::Attack),
                Self::Spreads => (None, TaskKind::Attack),
            };
            body.errand = Errand::new(goal.unwrap_or(body.at), kind);
        }
        Enemy { bodies, scheme: self, trial: trial as u32 + 1000 * setting.situation.view.today.0 % 50_000 }
    }
}

/// As corps that take as much of the roads as ours do.
pub fn troops(setting: &Setting, nth: usize, guess: &[Supposed], dice: &mut Draws) -> Vec<Body> {
    let Situation { view, judgement, intelligence, .. } = setting.situation;
    let judged = judgement.caution * (1.0 + judgement.doubt * LUCK[nth % LUCK.len()] - setting.fortune);
    let men_to_a_place = setting.men / setting.ours.iter().map(|it| f64::from(it.1.places)).sum::<f64>().max(1.0);
    let corps = (CORPS * men_to_a_place).max(intelligence.army / MOST_CORPS);
    let in_town = |(at, place): (usize, &Place)| {
        let there = &guess[guess.partition_point(|force| force.town < place.town)..];
        there.iter().take_while(|force| force.town == place.town).map(|force| (at, force)).collect::<Vec<_>>()
    };
    let bodies = |(at, force): (usize, &Supposed)| {
        let (rules, parts) = (&view.theatre.rules, (f64::from(force.men) / corps + 0.7).max(1.0) as usize);
        let repute = force.repute.unwrap_or_else(|| intelligence.reputes.supposed(force.side, force.men.into()));
        let (men, worth) = (f64::from(force.men) / parts as f64, f64::from(repute.troops) / 100.0 * judged);
        let is_horse = force.men < Estimate::DIVISION && dice.chance(50);
        let (horse, pace) = if is_horse { (1.0, rules.horse_pace) } else { (HORSE, rules.foot_pace) };
        let body = Body {
            horse,
            leader: f64::from(repute.leadership(rules)) / 100.0,
            rank: u8::MAX - repute.general,
            seems: 1.0 / judged,
            places: (men / men_to_a_place + 0.5).max(1.0) as u16,
            pace: pace.get(),
            ..Body::standing(THEM, 0, at, men, worth)
        };
        std::iter::repeat_n(body, parts)
    };
    setting.board.places.iter().enumerate().flat_map(in_town).flat_map(bodies).take(MOST_ENEMIES).collect()
}
