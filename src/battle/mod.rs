//! A campaign battle as it would be set out on a table (T1, T4): its field, its armies in figures, and a briefing.

mod briefing;
mod field;
mod figures;

pub use briefing::briefing;
pub use figures::{Detachment, TimeOfDay};

use crate::map::Map;
use crate::model::{Fight, Theatre};

pub struct Muster {
    pub title: String,
    pub field: Map,
    pub men_per_figure: u32,
    /// The attacker first.
    pub armies: [Vec<Detachment>; 2],
}

impl Muster {
    pub fn of(theatre: &Theatre, fight: &Fight) -> Self {
        let men_per_figure = figures::scale(&theatre.rules, fight);
        let detachments = |army: &crate::model::Army| {
            army.divisions.iter().map(|division| Detachment::of(theatre, fight, division, men_per_figure)).collect()
        };
        Self {
            title: format!("Battle of {}", theatre.map.place_name(fight.cell)),
            field: field::make(&theatre.map, fight.cell),
            men_per_figure,
            armies: fight.armies.each_ref().map(detachments),
        }
    }
}
