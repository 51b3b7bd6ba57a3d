//! The battlefield (T, H, F): one engine for fire, melee and morale under two measures of movement, and the same
//! battle set out for miniatures.

mod action;
mod array;
mod briefing;
mod by_hex;
mod by_ruler;
mod deploy;
mod elephants;
mod figures;
mod fire;
mod general_line;
mod generals;
pub mod geometry;
mod ground;
pub mod landscape;
mod melee;
mod morale;
mod phases;
mod piece;
mod result;
mod rules;
mod shore;
mod soundness;
mod state;
mod story;
mod words;

pub use action::{Action, Plan, Refusal};
pub use briefing::briefing;
pub use figures::Detachment;
pub use fire::Volley;
pub use generals::General;
pub use melee::Odds;
pub use piece::{Formation, Morale, Piece, PieceId, Pose, Reaction};
pub use rules::RULES;
pub use state::{Battle, Phase};
pub use story::{Deed, tell};
pub use words::Words;

use crate::map::Map;
pub use crate::model::LeaderFate as Fate;
use crate::model::{self, Fight, Theatre, TimeOfDay};

/// A fight as it is set out, on screen or on a table.
pub struct Muster {
    pub title: String,
    pub field: Map,
    pub men_per_figure: u32,
    pub opens: TimeOfDay,
    /// The attacker first.
    pub armies: [Vec<Detachment>; 2],
}

impl Muster {
    pub fn of(theatre: &Theatre, fight: &Fight) -> Self {
        let men_per_figure = figures::scale(&theatre.rules, fight);
        let detachments = |army: &model::Army| {
            army.divisions.iter().map(|division| Detachment::of(theatre, fight, division, men_per_figure)).collect()
        };
        let (title, field) = match theatre.set_piece {
            Some(_) => (theatre.name.clone(), theatre.map.clone()),
            None => {
                let own = theatre.battlefield_at(fight.cell).map(|field| field.map.clone());
                let field = own.unwrap_or_else(|| landscape::make(&theatre.map, fight.cell));
                (model::wording::fight_title(theatre, ("Battle", "of"), fight.cell), field)
            }
        };
        let by_night = fight.armies.iter().any(|army| army.formation == model::Formation::NightAttack);
        let opens = theatre.battles_open_at().before_turns(if by_night { RULES.night_attack_turns } else { 0 });
        Self { title, field, men_per_figure, opens, armies: fight.armies.each_ref().map(detachments) }
    }
}
