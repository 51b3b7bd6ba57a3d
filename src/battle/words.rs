//! What each period calls things on the field, and how it words the buttons and hints there.

use super::geometry::HEX;
use super::{Formation, Phase, Reaction};
use crate::model::{Catalogue, Measure};

pub struct Words {
    /// The phase.
    pub fire: &'static str,
    fires: &'static str,
    pub fired_on: &'static str,
    pub volley: &'static str,
    /// By arm, at close and at long range.
    pub weapons: [[&'static str; 2]; 3],
    limbered: &'static str,
    unlimbered: &'static str,
    pub limbering: &'static str,
    pub unlimbering: &'static str,
    /// One, and several.
    pub guns: [&'static str; 2],
    pub horse_guns: &'static str,
    /// The pieces with the ruler.
    pub battalions: &'static str,
    pub give_fire: &'static str,
    pub give_fire_hint: &'static str,
    pub hold_fire: &'static str,
    /// Who must choose between shooting and moving, with the ruler.
    pub fire_or_move: &'static str,
    pub their_fire: &'static str,
    pub fire_from_there: &'static str,
    pub line_hint: &'static str,
    pub column_hint: &'static str,
}

const MUSKET: Words = Words {
    fire: "Fire",
    fires: "fires",
    fired_on: "fired on",
    volley: "volley",
    weapons: [["Muskets, close", "Muskets, far"], ["Carbines"; 2], ["Canister", "Roundshot"]],
    limbered: "Limbered",
    unlimbered: "Unlimbered",
    limbering: "Limbering",
    unlimbering: "Unlimbering",
    guns: ["gun", "guns"],
    horse_guns: "horse artillery",
    battalions: "Battalions",
    give_fire: "Give fire",
    give_fire_hint: "Fire the volleys shown",
    hold_fire: "Hold fire",
    fire_or_move: "Line foot and guns that fire cannot move this turn: select those that must, and hold their fire.",
    their_fire: "Their fire",
    fire_from_there: "Its fire from there",
    line_hint: "Every man can shoot, but it is slow and has flanks.",
    column_hint: "Quick, and heavy in a charge. It fires little, and guns punish it.",
};

const ANCIENT: Words = Words {
    fire: "Shoot",
    fires: "shoots",
    fired_on: "shot at",
    volley: "shower",
    weapons: [["Missiles, close", "Missiles, far"], ["Missiles, close", "Missiles, far"], ["Bolts", "Stones"]],
    limbered: "Packed",
    unlimbered: "Set up",
    limbering: "Packing",
    unlimbering: "Setting up",
    guns: ["engine", "engines"],
    horse_guns: "light engines",
    battalions: "Larger bodies",
    give_fire: "Let fly",
    give_fire_hint: "Shoot at the targets shown",
    hold_fire: "Hold",
    fire_or_move: "Foot and horse may shoot and then move or charge. Engines do one or the other.",
    their_fire: "Their missiles",
    fire_from_there: "Its missiles from there",
    line_hint: "The order of battle. Steady foot in line stands against horse, but it is slow and has flanks.",
    column_hint: "Quick, and heavy in a charge. It shoots little, and is an easy mark.",
};

impl Words {
    pub fn of(catalogue: Catalogue) -> &'static Self {
        match catalogue {
            Catalogue::Musket => &MUSKET,
            Catalogue::Ancient => &ANCIENT,
        }
    }

    pub fn formation(&self, formation: Formation) -> &'static str {
        ["Line", "Column", "Route", "Square", "Open", self.limbered, self.unlimbered][formation as usize]
    }

    pub fn reaction(&self, reaction: Reaction) -> &'static str {
        [self.fires, "forms square", "counter-charges", "evades"][reaction as usize]
    }

    /// To follow "charged, and met".
    pub fn answer(&self, reaction: Reaction) -> String {
        match reaction {
            Reaction::Fire => format!("a {}", self.volley),
            Reaction::Square => "a square".into(),
            Reaction::CounterCharge => "a counter-charge".into(),
            Reaction::Evade => "an attempt to evade".into(),
        }
    }

    pub fn phase(&self, phase: Phase) -> &'static str {
        ["Deploy", self.fire, "Move", "Melee", "Rally"][phase as usize]
    }
}

/// As the player measures it.
pub fn distance(measure: Measure, millimetres: i32) -> String {
    match (measure, millimetres / HEX) {
        (Measure::Ruler, _) => format!("{} cm", millimetres as f32 / 10.0),
        (Measure::Hex, 1) => "1 hex".into(),
        (Measure::Hex, hexes) => format!("{hexes} hexes"),
    }
}
