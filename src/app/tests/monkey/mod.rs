//! Random clicks, drags and keys must cause no panic.
//!
//! `ESTAFETTE_CLICKS=20000` makes that many in all. They come in outings, whose seed picks the screen to start from and
//! every action after that. `ESTAFETTE_OUTING=SEED` repeats one, as far as any game that it starts with fresh dice.

mod apart;
mod hand;
mod words;

use rayon::prelude::*;

use super::User;
use super::places::PLACES;
use hand::Hand;

const USUAL_CLICKS: usize = 500;
const LONGEST_OUTING: usize = 200;
/// Actions away from the kind of screen that an outing is for.
const LONGEST_STRAY: usize = 40;
/// What each line of an outing's record begins with.
const ACTION: &str = "action ";

fn number_in(variable: &str) -> Option<usize> {
    let text = std::env::var(variable).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("{variable} must be a number, and is \"{text}\"")))
}

fn outing(seed: usize, actions: usize) {
    let arrive = PLACES[seed % PLACES.len()].1;
    let (mut user, mut hand, mut strayed) = (arrive(), Hand::new(seed as u64), 0);
    let kind_of_screen = |user: &User| std::mem::discriminant(&user.window.state().screen);
    let home = kind_of_screen(&user);
    for nth in 1..=actions {
        let action = hand.next_action(&user);
        println!("{ACTION}{nth}: {}", action.told);
        strayed = if kind_of_screen(&user) == home { 0 } else { strayed + 1 };
        if !action.perform(&mut user) || strayed > LONGEST_STRAY {
            println!("starting again");
            user = arrive();
        }
    }
}

#[test]
fn random_clicks_and_keys_cause_no_panic() {
    if let Some(job) = apart::job() {
        let (seed, actions) = job.split_once(' ').unwrap();
        return outing(seed.parse().unwrap(), actions.parse().unwrap());
    }
    let clicks = number_in("ESTAFETTE_CLICKS").unwrap_or(USUAL_CLICKS);
    let (seeds, actions) = match (number_in("ESTAFETTE_OUTING"), clicks.div_ceil(PLACES.len()).clamp(1, LONGEST_OUTING))
    {
        (Some(seed), _) => (seed..seed + 1, LONGEST_OUTING),
        (None, actions) => (0..clicks.div_ceil(actions), actions),
    };
    let failed: Vec<usize> = seeds
        .into_par_iter()
        .filter(|seed| {
            let place = PLACES[seed % PLACES.len()].0;
            match apart::run(module_path!(), "random_clicks_and_keys_cause_no_panic", &format!("{seed} {actions}")) {
                Ok(record) => {
                    assert_eq!(record.matches(&format!("\n{ACTION}")).count(), actions, "{record}");
                    println!("Outing {seed}, from {place}: {actions} actions and no panic.");
                    false
                }
                Err(ending) => {
                    println!("Outing {seed}, from {place}, FAILED. Its last actions:\n{ending}");
                    true
                }
            }
        })
        .collect();
    assert!(failed.is_empty(), "The outings with seeds {failed:?} failed. ESTAFETTE_OUTING=SEED repeats one.");
}
