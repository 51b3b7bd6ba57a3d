//! Plays plans forward against one guess, with a general on every side at war, and says how each came out.

use super::tempers::Candidate;
use crate::ai::allowed;
use crate::ai::army::guesses;
use crate::ai::army::intelligence::Intelligence;
use crate::ai::weeks::general;
use crate::game::{Guess, Trial, View};
use crate::model::{Command, Dice, Doctrine, Draws, Ending, Order, SideId};

/// The chance in 100 that an enemy is on the march already, and has not to wait for tonight's couriers.
const ON_THE_MARCH: usize = 60;
/// The worth of men still in the ranks, for each point that their loss would score, while there is time to use them.
const MEN: f64 = 1.5;
/// What is left of that in a rout, and when fatigued.
const ROUTED: f64 = 0.5;
const FATIGUED: f64 = 0.95;
/// The lead in points that is worth half a victory at the end, and what each turn left adds to it.
const SAFE_LEAD: (f64, f64) = (5.0, 4.0);

type Sheets = Vec<(SideId, Vec<Order>)>;

/// What every plan is tried against alike: the guess, the enemy's first orders and the dice.
pub struct Round<'a> {
    view: &'a View,
    guess: Guess,
    opening: Sheets,
    seed: u64,
    turns: u32,
}

impl<'a> Round<'a> {
    pub fn new(view: &'a View, intelligence: &Intelligence, turns: u32, dice: &mut Draws) -> Self {
        let mut guess = Guess::new(
            view,
            &guesses::draw(&view.theatre.map, intelligence, dice),
            (intelligence.worth * 100.0) as u64,
        );
        let seed = dice.below(u16::MAX.into()) as u64;
        if view.theatre.rules.couriers && view.today.0 > 0 && dice.chance(ON_THE_MARCH) {
            for (_, orders) in guess.play(seed, |trial| enemy_sheets(trial, view, dice)) {
                guess.set_marching(&orders);
            }
        }
        let opening = guess.play(seed, |trial| enemy_sheets(trial, view, dice));
        Self { view, guess, opening, seed, turns }
    }

    pub fn play(&self, plan: &Candidate) -> f64 {
        let (side, theatre) = (self.view.side, &self.view.theatre);
        self.guess.play(self.seed, |trial| {
            self.opening.iter().for_each(|(enemy, orders)| trial.send(*enemy, orders));
            trial.send(side, &plan.orders);
            trial.play_turn();
            for turn in 2..=self.turns {
                // Most of the last evening's orders would still be with their couriers.
                if turn < self.turns || !theatre.rules.couriers || trial.today().next() == theatre.calendar.last_day() {
                    let dice = &mut Draws::new(Dice { seed: self.seed, day: trial.today() }, "trial");
                    let mut sheets = enemy_sheets(trial, self.view, dice);
                    sheets.push((side, generals_orders(trial, side, &plan.doctrine, dice)));
                    sheets.iter().for_each(|(writer, orders)| trial.send(*writer, orders));
                }
                trial.play_turn();
            }
            verdict(trial, self.view)
        })
    }
}

/// An enemy's doctrine is not known, so he is supposed to have the stock one.
fn enemy_sheets(trial: &Trial, view: &View, dice: &mut Draws) -> Sheets {
    let enemies = view.theatre.side_ids().filter(|&side| view.at_war(view.side, side));
    enemies.map(|side| (side, generals_orders(trial, side, &Doctrine::default(), dice))).collect()
}

/// The rules take only orders that have passed the check. Supposed troops have no regiments that could be detached.
fn generals_orders(trial: &Trial, side: SideId, doctrine: &Doctrine, dice: &mut Draws) -> Vec<Order> {
    let view = trial.view(side);
    allowed(&view, general::orders(&view, doctrine, dice))
}

/// From −1 for a game lost to 1 for a game won. So with a lead it plays safe, and without one it gambles.
fn verdict(trial: &Trial, view: &View) -> f64 {
    let (state, theatre) = (trial.state(), &view.theatre);
    if let Some(outcome) = state.outcome.filter(|outcome| outcome.reason != Ending::Time) {
        return if theatre.is_friend(view.side, outcome.winner) { 1.0 } else { -1.0 };
    }
    let left = f64::from(theatre.calendar.last_day().since(state.day)) / f64::from(theatre.calendar.turn.days());
    let a_man = MEN * (left / 4.0).min(1.0) / f64::from(theatre.rules.men_per_point.get());
    let fit_men = |command: &Command| {
        let tired = if command.condition.fatigued { FATIGUED } else { 1.0 };
        f64::from(command.troops.men()) * if command.condition.routed() { ROUTED } else { tired }
    };
    let standing = |side: SideId| {
        let lost = |other: SideId| state.standings[other.index()].men_lost;
        let score = state.board.score(theatre, &state.relations, side, lost);
        let men: f64 =
            state.commands.iter().filter(|command| theatre.allied(side, command.identity.side)).map(fit_men).sum();
        score.total() as f64 + men * a_man
    };
    let best = |allied: bool| {
        let sides = theatre.side_ids().filter(|&side| theatre.allied(view.side, side) == allied);
        sides.map(standing).fold(0.0, f64::max)
    };
    // A draw is no victory.
    let lead = best(true) - best(false) - 0.5;
    lead / (lead.abs() + SAFE_LEAD.0 + SAFE_LEAD.1 * left)
}
