//! The plans that the marshal chooses among: what the general would write in one temper or another.

use crate::ai::allowed;
use crate::ai::weeks::general;
use crate::game::View;
use crate::model::{Doctrine, Draws, Goal, Order, Weight};

/// Each is the side's doctrine with some weights changed, per cent. The first is the general's own.
const TEMPERS: [&[(Weight, u16)]; 8] = [
    &[],
    &[(Weight::Caution, 130), (Weight::Thrift, 160)],
    &[(Weight::Conquest, 250), (Weight::Haste, 50)],
    &[(Weight::Guarding, 250)],
    &[(Weight::Caution, 75), (Weight::Bloodshed, 160)],
    &[(Weight::Conquest, 40), (Weight::Guarding, 60)],
    &[(Weight::Conquest, 200), (Weight::Guarding, 200), (Weight::Wariness, 70)],
    &[(Weight::Constancy, 1000), (Weight::Wariness, 130)],
];
const MOST_PLANS: usize = 20;
/// The merit that the general's own plan starts with, since a few trials prove little.
const CREDIT: f64 = 0.15;

pub struct Candidate {
    pub doctrine: Doctrine,
    pub orders: Vec<Order>,
    /// The sum of its trials' verdicts.
    pub merit: f64,
}

/// At least one, and up to so many that differ.
pub fn candidates(view: &View, doctrine: &Doctrine, most: usize, dice: &mut Draws) -> Vec<Candidate> {
    let (most, mut candidates) = (most.clamp(1, MOST_PLANS), Vec::<Candidate>::new());
    for (nth, temper) in TEMPERS.into_iter().cycle().take(2 * most).enumerate() {
        let mut doctrine = doctrine.leaning(temper);
        // After the plain tempers come those that have set their hearts on an objective or two.
        for _ in 0..(nth / TEMPERS.len()).min(2) {
            let prize = dice.pick(&view.theatre.objectives);
            doctrine.goals.extend(prize.map(|prize| Goal { town: prize.town, points: 2 * prize.points, until: None }));
        }
        let orders = allowed(view, general::orders(view, &doctrine, dice));
        if candidates.iter().all(|other| other.orders != orders) {
            candidates.push(Candidate { doctrine, orders, merit: if nth == 0 { CREDIT } else { 0.0 } });
        }
        if candidates.len() == most {
            break;
        }
    }
    candidates
}
