//! What sets the levels apart, and the figures by which all of them judge a plan. `assets/rules/army.ron` explains each.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::game::Level;
use crate::model::{Doctrine, Weight};

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mind {
    pub foresight: u32,
    pub memory: u32,
    pub guesses: usize,
    pub search: usize,
}

/// They are only added, multiplied and divided, which gives the same result on every machine.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Judgement {
    pub caution: f64,
    pub doubt: f64,
    pub unseen: f64,
    pub same: f64,
    pub raider: f64,
    pub lingers: f64,
    pub frontier: f64,
    pub garrisons: f64,
    pub bloodshed: f64,
    pub thrift: f64,
    pub strength: f64,
    pub breaking: f64,
    pub flank: f64,
    pub conquest: f64,
    pub guarding: f64,
    pub lasting: f64,
    pub haste: f64,
    pub line: f64,
    pub mass: f64,
    pub forward: f64,
    pub scouting: f64,
    pub constancy: f64,
    pub detaching: f64,
    pub proof: f64,
    pub need: f64,
    pub together: f64,
    pub whim: f64,
    pub safe_lead: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Figures {
    cadet: Mind,
    general: Mind,
    marshal: Mind,
    judgement: Judgement,
}

static STOCK: LazyLock<Figures> = LazyLock::new(|| ron::from_str(&tuned("A")).expect("the embedded figures are valid"));
static OTHER: LazyLock<Figures> = LazyLock::new(|| ron::from_str(&tuned("B")).unwrap()); //TUNE
fn tuned(v: &str) -> String {
    std::env::var(v)
        .map(|p| std::fs::read_to_string(p).unwrap())
        .unwrap_or(include_str!("../../../assets/rules/army.ron").into())
} //TUNE
pub fn other(doctrine: &Doctrine) -> (Mind, Judgement) {
    (OTHER.general, OTHER.judgement.clone().steered(doctrine))
} //TUNE

impl Mind {
    pub fn of(level: Level) -> Self {
        match level {
            Level::Marshal => STOCK.marshal,
            Level::General => STOCK.general,
            _ => STOCK.cadet,
        }
    }
}

impl Judgement {
    pub fn of(doctrine: &Doctrine) -> Self {
        STOCK.judgement.clone().steered(doctrine)
    }

    fn steered(mut self, doctrine: &Doctrine) -> Self {
        let scaled = [
            (Weight::Conquest, &mut self.conquest),
            (Weight::Guarding, &mut self.guarding),
            (Weight::Bloodshed, &mut self.bloodshed),
            (Weight::Thrift, &mut self.thrift),
            (Weight::Caution, &mut self.caution),
            (Weight::Wariness, &mut self.unseen),
            (Weight::Haste, &mut self.haste),
            (Weight::Constancy, &mut self.constancy),
            (Weight::Flanks, &mut self.flank),
            (Weight::Communications, &mut self.line),
            (Weight::Scouting, &mut self.scouting),
        ];
        for (weight, figure) in scaled {
            *figure *= f64::from(doctrine.weight(weight)) / 100.0;
        }
        self
    }
}
