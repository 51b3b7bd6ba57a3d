//! The regiments that a week of forcing or hunger costs (M4, S4), and the end of disorder (B6).

use bevy_ecs::prelude::*;

use super::casualties::Casualties;
use super::state::{Clock, Seed, TheatreRes};
use crate::model::{Condition, News};

pub fn count_the_cost(theatre: Res<TheatreRes>, mut casualties: Casualties, seed: Res<Seed>) {
    let (rules, dice) = (&theatre.rules, seed.dice(casualties.log.today()));
    for id in casualties.forces.everyone().into_iter().map(|unit| unit.id) {
        let unit = casualties.forces.get_mut(id);
        let (forcing, starving) = (std::mem::take(&mut unit.condition.forcing), unit.today.starving);
        let again = std::mem::replace(&mut unit.condition.forced_last_week, forcing);
        unit.condition.forced_days = 0;
        let Some(dice) = dice else { continue };
        if forcing {
            let chance = if again { rules.forcing_again_loss } else { rules.forcing_loss };
            casualties.thin_out(id, dice, "forcing", chance, News::Stragglers);
        }
        if starving {
            casualties.thin_out(id, dice, "hunger", rules.starvation_loss, News::Starved);
        }
    }
}

pub fn recover_order(clock: Res<Clock>, mut conditions: Query<&mut Condition>) {
    for mut condition in &mut conditions {
        condition.disorder.retain(|&(_, last_day)| last_day > clock.today);
    }
}
