//! The wargames by which a plan is judged: each guess at the enemy, with a few things that he might do in it.

use super::plans::{Plan, Plans};
use super::replies;
use super::schemes::{self, Enemy, Scheme};
use super::wargame::Wargame;

/// One guess in so many, and at most so many guesses, are used to find what he would do best to try.
const FOR_HIS_CHOICE: usize = 3;
const MOST_HEARINGS: usize = 6;

pub struct Trials<'a> {
    plans: &'a Plans<'a>,
    by_guess: Vec<Vec<Enemy>>,
}

impl<'a> Trials<'a> {
    /// His schemes are shared among the guesses by how well each would do against our `likely` plans.
    pub fn new(plans: &'a Plans<'a>, likely: &[Plan]) -> Self {
        let (setting, schemes) = (plans.setting, schemes::open_to_him(plans.setting));
        let (guesses, replies) = (setting.guesses.len(), setting.situation.mind.replies);
        let merits = against_each(plans, likely, &schemes);
        let chosen =
            replies::share_out(&replies::chances(&merits, setting.situation.judgement.slack), replies * guesses);
        let stays = |scheme: &Scheme| matches!(scheme, Scheme::Holds | Scheme::Guards(_));
        let trial = |(nth, first): (usize, usize)| {
            let mut its: Vec<Scheme> = chosen.iter().skip(first).step_by(guesses).map(|&it| schemes[it]).collect();
            // With a lead he need not come out, so a plan must not wait for him to.
            if setting.situation.lead < 0.0 && !its.iter().any(stays) {
                let way = schemes.iter().copied().filter(stays).take(2).cycle().nth(nth);
                its[nth % replies] = way.unwrap_or(Scheme::Holds);
            }
            (nth * replies..).zip(its).map(|(trial, scheme)| scheme.carried_out(setting, nth, trial)).collect()
        };
        // The first few guesses must differ, since a poor change is dropped after those.
        let mut order = Vec::from_iter(0..guesses);
        order.sort_by_key(|nth| nth.reverse_bits());
        Self { plans, by_guess: order.into_iter().enumerate().map(trial).collect() }
    }

    /// In each guess, which is played only when it is asked for. His best reply counts for more than the others.
    pub fn merits(&self, plan: &Plan) -> impl Iterator<Item = f64> + use<'_, 'a> {
        let (setting, ours, cost) = (self.plans.setting, self.plans.troops(plan), self.plans.cost(plan));
        self.by_guess.iter().map(move |replies| {
            let merits = replies.iter().map(|enemy| Wargame::new(setting, &ours, enemy).play());
            let (sum, worst) = merits.fold((0.0, f64::MAX), |(sum, worst), merit| (sum + merit, worst.min(merit)));
            let mean = sum / replies.len() as f64;
            mean + setting.situation.judgement.cunning * (worst - mean) - cost
        })
    }
}

/// For each plan, its merit against each scheme. With too few guesses to tell, they are all alike.
fn against_each(plans: &Plans, likely: &[Plan], schemes: &[Scheme]) -> Vec<Vec<f64>> {
    let setting = plans.setting;
    let hearings = (setting.guesses.len() / FOR_HIS_CHOICE).min(MOST_HEARINGS);
    let enemies = |scheme: &Scheme| (0..hearings).map(|nth| scheme.carried_out(setting, nth, nth)).collect();
    let enemies: Vec<Vec<Enemy>> = schemes.iter().map(enemies).collect();
    let row = |plan: &Plan| {
        let ours = plans.troops(plan);
        let play = |enemy: &Enemy| Wargame::new(setting, &ours, enemy).play() / hearings as f64;
        enemies.iter().map(|his| his.iter().map(play).sum()).collect()
    };
    likely.iter().map(row).collect()
}
