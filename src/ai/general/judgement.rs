//! The figures by which the general scores its plans: the stock ones, scaled by a doctrine's weights.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::model::{Doctrine, Weight};

/// Each is explained in `assets/rules/general.ron`. They are only added, multiplied and divided, which gives the same
/// result on every machine.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Judgement {
    pub caution: f64,
    pub unseen: f64,
    pub body: f64,
    pub watch: f64,
    pub same: f64,
    pub raider: f64,
    pub lingers: f64,
    pub frontier: f64,
    pub garrisons: f64,
    pub comes: f64,
    pub comes_late: f64,
    pub farther: f64,
    pub raids: f64,
    pub raids_farther: f64,
    pub reinforces: f64,
    pub gathers: f64,
    pub waylays: f64,
    pub barred: f64,
    pub holding: f64,
    pub bloodshed: f64,
    pub thrift: f64,
    pub rout: f64,
    pub exposure: f64,
    pub fades: f64,
    pub support: f64,
    pub blind: f64,
    pub mass: f64,
    pub spreads: f64,
    pub flank: f64,
    pub surround: f64,
    pub cut: f64,
    pub line: f64,
    pub conquest: f64,
    pub guarding: f64,
    pub ahead: f64,
    pub fleeting: f64,
    pub scouting: f64,
    pub forward: f64,
    pub haste: f64,
    pub patience: f64,
    pub constancy: f64,
    pub distant: f64,
    pub forcing: f64,
    pub weariness: f64,
    pub whim: f64,
}

static STOCK: LazyLock<Judgement> = LazyLock::new(|| {
    ron::from_str(include_str!("../../../assets/rules/general.ron")).expect("the embedded figures are valid")
});

impl Judgement {
    pub fn of(doctrine: &Doctrine) -> Self {
        let mut figures = STOCK.clone();
        let scaled = [
            (Weight::Conquest, &mut figures.conquest),
            (Weight::Guarding, &mut figures.guarding),
            (Weight::Bloodshed, &mut figures.bloodshed),
            (Weight::Thrift, &mut figures.thrift),
            (Weight::Caution, &mut figures.caution),
            (Weight::Wariness, &mut figures.unseen),
            (Weight::Haste, &mut figures.haste),
            (Weight::Constancy, &mut figures.constancy),
            (Weight::Flanks, &mut figures.flank),
            (Weight::Flanks, &mut figures.surround),
            (Weight::Communications, &mut figures.cut),
            (Weight::Communications, &mut figures.line),
            (Weight::Scouting, &mut figures.scouting),
        ];
        for (weight, figure) in scaled {
            *figure *= f64::from(doctrine.weight(weight)) / 100.0;
        }
        figures
    }
}
