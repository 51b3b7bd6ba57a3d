//! Our own troops. Power is counted in regular foot under an average leader, which is what the enemy is taken for.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::game::View;
use crate::map::Cell;
use crate::model::{Arm, Command, Regiment};

#[derive(Clone, Copy, Default)]
pub struct Force {
    pub men: u64,
    pub power: u64,
    /// Its power against walls.
    pub storm: u64,
    pub guns: u32,
}

impl Force {
    pub fn of<'a>(view: &View, divisions: impl IntoIterator<Item = &'a Command>) -> Self {
        divisions.into_iter().fold(Self::default(), |force, division| force.with(view, division))
    }

    pub fn with(mut self, view: &View, division: &Command) -> Self {
        let rules = &view.theatre.rules;
        let leadership = leadership(view, division);
        for regiment in &division.troops.regiments {
            let power = regiment.worth(rules) / Regiment::PLAIN_MAN * leadership / 100;
            let mounted = rules.regiment_type(regiment.kind).arm == Arm::Horse;
            self.men += u64::from(regiment.men);
            self.power += power;
            self.storm += if mounted { power * u64::from(rules.mounted_assault_power) / 100 } else { power };
        }
        self.guns += division.troops.siege(rules);
        self
    }
}

pub fn power(view: &View, division: &Command) -> u64 {
    Force::default().with(view, division).power
}

/// Per cent, supposing that a headquarters that is with it stays with it.
fn leadership(view: &View, division: &Command) -> u64 {
    let rules = &view.theatre.rules;
    let staffed = view.general_with(division).map_or(rules.no_headquarters_power.into(), |_| 100);
    u64::from(view.leadership(division)) * staffed / 100
}

/// What a division's arms and quality make its men worth.
pub fn fighting_worth(view: &View, division: &Command) -> f64 {
    let rules = &view.theatre.rules;
    division.troops.regiments.iter().map(|regiment| regiment.worth(rules) as f64 / Regiment::PLAIN_MAN as f64).sum()
}

/// All that the side has had, the fallen included.
pub fn men_raised(view: &View) -> u64 {
    view.divisions().map(|division| u64::from(division.troops.men())).sum::<u64>() + view.standing.men_lost
}

/// The slowest division in the hex that holds the most of a force.
pub fn main_body<'a>(view: &View, members: &[&'a Command]) -> Option<&'a Command> {
    let rules = &view.theatre.rules;
    let mut bodies = BTreeMap::<Cell, u64>::new();
    members.iter().for_each(|member| *bodies.entry(member.cell()).or_default() += u64::from(member.troops.men()));
    let (cell, _) = bodies.into_iter().max_by_key(|body| body.1)?;
    let there = members.iter().copied().filter(|member| member.cell() == cell);
    there.min_by_key(|member| (rules.pace(member.kind(), &member.troops, None), Reverse(power(view, member))))
}
