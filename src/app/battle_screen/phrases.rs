//! The field's buttons and hints, as each period would put them.

use crate::battle::Battle;
use crate::model::Catalogue;

pub struct Phrases {
    pub give_fire: &'static str,
    pub give_fire_hint: &'static str,
    pub hold_fire: &'static str,
    /// Who must choose between shooting and moving, with the ruler.
    pub fire_or_move: &'static str,
    pub their_fire: &'static str,
    pub fire_from_there: &'static str,
    pub line: &'static str,
    pub column: &'static str,
}

const MUSKET: Phrases = Phrases {
    give_fire: "Give fire",
    give_fire_hint: "Fire the volleys shown",
    hold_fire: "Hold fire",
    fire_or_move: "Line foot and guns that fire cannot move this turn: select those that must, and hold their fire.",
    their_fire: "Their fire",
    fire_from_there: "Its fire from there",
    line: "Every man can shoot, but it is slow and has flanks.",
    column: "Quick, and heavy in a charge. It fires little, and guns punish it.",
};

const ANCIENT: Phrases = Phrases {
    give_fire: "Let fly",
    give_fire_hint: "Shoot at the targets shown",
    hold_fire: "Hold",
    fire_or_move: "Foot and horse may shoot and then move or charge. Engines do one or the other.",
    their_fire: "Their missiles",
    fire_from_there: "Its missiles from there",
    line: "The order of battle. Steady foot in line stands against horse, but it is slow and has flanks.",
    column: "Quick, and heavy in a charge. It shoots little, and is an easy mark.",
};

impl Phrases {
    pub fn of(battle: &Battle) -> &'static Self {
        match battle.catalogue {
            Catalogue::Musket => &MUSKET,
            Catalogue::Ancient => &ANCIENT,
        }
    }
}
