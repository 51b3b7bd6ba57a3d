//! What a formation does in a fight, from `assets/rules/formations.ron`, and which is best.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Circumstance, Formation, Situation};
use crate::model::{BattleArmy, Options, Rules, Stance, options};

/// However a scenario's figures add up, a formation leaves a force this much of its power.
const LEAST_POWER: i32 = 10;
/// What a point of power is worth beside `Aftermath::weight`.
pub(super) const POWER_WEIGHT: i32 = 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FormationEffects {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub power: BTreeMap<Circumstance, i8>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub against: BTreeMap<Formation, i8>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub aftermath: BTreeMap<Aftermath, i8>,
}

options! {
    Aftermath {
        Losses "men lost",
        EnemyLosses "enemy losses",
        Steadiness "odds needed to rout it",
        Pursuit "ridden down in pursuit",
        Escape "chance to get away",
    }
}

impl Aftermath {
    /// What a point of it is worth to the force.
    pub(super) fn weight(self) -> i32 {
        match self {
            Self::Losses => -4,
            Self::EnemyLosses => 4,
            Self::Steadiness => 2,
            Self::Pursuit => 1,
            Self::Escape => POWER_WEIGHT,
        }
    }
}

static STOCK: LazyLock<BTreeMap<Formation, FormationEffects>> = LazyLock::new(|| {
    ron::from_str(include_str!("../../../assets/rules/formations.ron")).expect("the embedded formations are valid")
});

/// Those of a scenario's lines that are not the stock ones.
pub fn changed_formations(own: &BTreeMap<Formation, FormationEffects>) -> BTreeMap<Formation, FormationEffects> {
    let changed = own.iter().filter(|(formation, effects)| STOCK[formation] != **effects);
    changed.map(|(&formation, effects)| (formation, effects.clone())).collect()
}

impl Formation {
    pub fn effects(self, rules: &Rules) -> &FormationEffects {
        rules.formations.get(&self).unwrap_or_else(|| &STOCK[&self])
    }

    /// The Formation term of a force that fights in this one, per cent.
    pub fn power(self, rules: &Rules, situation: &Situation) -> u32 {
        let held =
            |(circumstance, &points): (&Circumstance, &i8)| i32::from(points) * circumstance.times(situation) as i32;
        let points: i32 = self.effects(rules).power.iter().map(held).sum();
        (100 + points + self.against(rules, situation.theirs.formation)).max(LEAST_POWER) as u32
    }

    pub(super) fn against(self, rules: &Rules, enemy: Self) -> i32 {
        self.effects(rules).against.get(&enemy).map_or(0, |&points| points.into())
    }

    pub fn aftermath(self, rules: &Rules, what: Aftermath) -> i32 {
        self.effects(rules).aftermath.get(&what).map_or(0, |&points| points.into())
    }

    /// A number of men, changed by the per cent that this formation gives to `what`.
    pub fn scale(self, rules: &Rules, what: Aftermath, men: u64) -> u64 {
        men * (100 + self.aftermath(rules, what)).max(0) as u64 / 100
    }

    /// Whether a force in this formation catches the enemy in an ambush.
    pub fn springs(self, situation: &Situation) -> bool {
        self == Self::Ambush && Circumstance::Sprung.times(situation) > 0
    }

    /// The best that our stance allows, and Stand and Defend if none is better. `ours.formation` is ignored.
    pub fn best(rules: &Rules, situation: &Situation) -> Self {
        let stance = situation.ours.stance;
        let worth = |formation: Self| {
            let lead = formation.power(rules, situation) as i32 - situation.theirs.formation.against(rules, formation);
            let aftermath = formation.effects(rules).aftermath.iter();
            let telling = aftermath.filter(|(what, _)| match what {
                Aftermath::Escape => stance == Stance::Withdraw,
                Aftermath::Steadiness => Circumstance::Outnumbered.times(situation) > 0,
                _ => true,
            });
            lead * POWER_WEIGHT + telling.map(|(what, &points)| what.weight() * i32::from(points)).sum::<i32>()
        };
        let allowed = Self::ALL.iter().copied().filter(|formation| formation.stances().contains(&stance));
        allowed.max_by_key(|&formation| (worth(formation), formation == Self::default())).unwrap_or_default()
    }
}

impl BattleArmy {
    pub fn springs_an_ambush(&self) -> bool {
        self.formation.springs(&self.situation)
    }

    /// Whether it gives the enemy no time to deploy. A surprise attack does so where it is worth anything.
    pub fn surprises(&self, rules: &Rules) -> bool {
        self.springs_an_ambush()
            || self.formation == Formation::SurpriseAttack && self.formation.power(rules, &self.situation) > 100
    }
}
