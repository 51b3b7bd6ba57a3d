//! The enemy's troops in one guess, and what he is supposed to be about.

use super::Situation;
use super::board::{Place, THEM};
use super::guesses::Supposed;
use super::setting::Setting;
use super::wargame::{Body, Errand};
use crate::model::{Draws, Estimate, TaskKind};

/// The most enemy bodies in a guess: the nearest.
const MOST_ENEMIES: usize = 16;
/// The share of the enemy that is supposed to be horse.
const HORSE: f64 = 0.18;
/// A party with less of his army than this may go for towns, whatever the rest are about.
const RAIDERS: f64 = 0.07;

/// The men that he is supposed to detach for that.
const HORSEMEN: f64 = 2500.0;

#[derive(Clone, Copy)]
enum Scheme {
    /// Each part keeps its place, whatever happens.
    Holds,
    /// Each part stays until there is something to attack.
    Waits,
    /// On his largest force.
    Gathers,
    /// All together, on one of our objectives.
    Advances,
    /// All together, on our largest force.
    Strikes,
    /// Each part for the nearest objective.
    Spreads,
}

use Scheme::*;

/// The guesses go through these pairs in turn, so that even a few of them differ. In most, one is to stay where he is: a plan
/// must not wait for him to come out.
const WHEN_HE_LEADS: [[Scheme; 2]; 4] = [[Holds, Strikes], [Waits, Gathers], [Holds, Advances], [Waits, Spreads]];
const WHEN_HE_TRAILS: [[Scheme; 2]; 4] = [[Advances, Waits], [Spreads, Strikes], [Advances, Gathers], [Waits, Strikes]];
/// His worth in each guess, in steps of `doubt`.
const LUCK: [f64; 5] = [0.0, 1.0, -1.0, 0.5, -0.5];

pub fn enemy(setting: &Setting, nth: usize, guess: &[Supposed], dice: &mut Draws) -> [Vec<Body>; 2] {
    let luck = setting.situation.judgement.doubt * LUCK[nth % LUCK.len()] - setting.fortune;
    let (board, mut bodies) = (setting.board, troops(setting, luck, guess, dice));
    let largest = |bodies: &mut dyn Iterator<Item = &Body>| {
        bodies.max_by(|one, other| one.men.total_cmp(&other.men)).map(|it| it.at)
    };
    let Some(main) = largest(&mut bodies.iter()) else { return Default::default() };
    let lures = board
        .prizes
        .iter()
        .filter(|&&at| board.places[at].owner != Some(THEM))
        .map(|&at| (board.places[at].stake * (1 + dice.below(4)) as f64 / f64::from(board.legs(main, at) + 3), at));
    let prize = lures.max_by(|one, other| one.0.total_cmp(&other.0)).map(|lure| lure.1);
    let ours = || setting.ours.iter().map(|(_, body)| body);
    let at_hand = |at| ours().filter(|body| board.legs(body.at, at) <= 1).map(|body| body.men).sum::<f64>();
    let our_main = ours().map(|body| body.at).max_by(|&one, &other| at_hand(one).total_cmp(&at_hand(other)));
    let schemes = if setting.situation.lead < 0.0 { WHEN_HE_LEADS } else { WHEN_HE_TRAILS };
    let (raids, hurries) = (nth % 3 != 2, dice.chance(15) && setting.situation.turn == 1);
    if let Some(army) = bodies.iter_mut().find(|body| body.at == main && body.men > 4.0 * HORSEMEN).filter(|_| raids) {
        army.men -= HORSEMEN;
        let horse = Body {
            men: HORSEMEN,
            horse: 1.0,
            places: 1,
            pace: setting.situation.view.theatre.rules.horse_pace.get(),
            ..*army
        };
        bodies.push(horse);
    }
    let with_orders = |body: &Body, scheme| {
        let is_a_raider = raids && body.men <= HORSEMEN.max(RAIDERS * setting.situation.intelligence.army);
        let (goal, kind) = match if is_a_raider { Spreads } else { scheme } {
            Holds => (None, TaskKind::Hold),
            Waits => (None, TaskKind::March),
            Gathers => (Some(main), TaskKind::March),
            Advances => (prize.or(our_main), TaskKind::Attack),
            Strikes => (our_main, TaskKind::Attack),
            Spreads => (None, TaskKind::Attack),
        };
        Body { errand: Errand { forced: hurries, ..Errand::new(goal.unwrap_or(body.at), kind) }, ..*body }
    };
    schemes[nth % schemes.len()].map(|scheme| bodies.iter().map(|body| with_orders(body, scheme)).collect())
}

fn troops(setting: &Setting, luck: f64, guess: &[Supposed], dice: &mut Draws) -> Vec<Body> {
    let Situation { view, judgement, intelligence, .. } = setting.situation;
    let worth = intelligence.worth * judgement.caution * (1.0 + luck);
    // His generals are taken to be halfway between the average and our own.
    let leader = (1.0 + setting.ours.iter().map(|(_, body)| body.leader * body.men).sum::<f64>() / setting.men) / 2.0;
    let in_town = |place: &Place| {
        let there = &guess[guess.partition_point(|force| force.town < place.town)..];
        there.iter().take_while(|force| force.town == place.town).map(|force| f64::from(force.men)).sum::<f64>()
    };
    let found = setting.board.places.iter().map(in_town).enumerate().filter(|&(_, men)| men > 0.0).take(MOST_ENEMIES);
    let body = |(at, men): (usize, f64)| {
        let (rules, is_horse) = (&view.theatre.rules, men < f64::from(Estimate::DIVISION) && dice.chance(50));
        let (horse, pace) = if is_horse { (1.0, rules.horse_pace) } else { (HORSE, rules.foot_pace) };
        let places = (men / f64::from(Estimate::DIVISION) / 2.0) as u16 + 1;
        Body { horse, leader, places, pace: pace.get(), ..Body::standing(THEM, 0, at, men, worth) }
    };
    found.map(body).collect()
}
