//! The battlefield's figures, from `assets/rules/battle.ron`, which explains them.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::model::{Catalogue, TroopClass};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub line_move: i32,
    pub column_move: i32,
    pub road_move: i32,
    pub open_order_move: i32,
    pub foot_charge: i32,
    pub heavy_horse_move: i32,
    pub light_horse_move: i32,
    pub horse_charge: i32,
    pub foot_guns_move: i32,
    pub horse_guns_move: i32,
    pub rough_cost: i32,
    pub bridge_cost: i32,
    pub ford_cost: i32,
    pub mud_cost: i32,
    pub drill: i32,
    pub musket: Period,
    pub ancient: Period,
    pub close_range: i32,
    pub musket_range: i32,
    pub carbine_range: i32,
    pub canister_range: i32,
    pub roundshot_range: i32,
    pub firing: Vec<u32>,
    pub under_musketry: Vec<u32>,
    pub under_guns: Vec<u32>,
    pub cover: u32,
    pub enfilade: u32,
    pub shaken_fire: u32,
    pub melee_value: Vec<u32>,
    pub melee_formation: Vec<u32>,
    pub impetus: u32,
    pub flank: u32,
    pub covering_range: i32,
    pub horse_against_square: u32,
    pub good_ground: u32,
    pub shaken_melee: u32,
    pub melee_dice_step: u32,
    pub cut_down: u32,
    pub routing_margin: u64,
    pub horse_against_elephants: u32,
    pub stampede_width: i32,
    pub trampled: u32,
    pub holds_on: i32,
    pub rallies_on: i32,
    pub forms_square_on: i32,
    pub flanked_forms_square_on: i32,
    pub telling_loss: u32,
    pub loss_for_a_point: u32,
    pub rout_loss: u64,
    pub panic_range: i32,
    pub retreat_distance: i32,
    pub rout_distance: i32,
    pub army_breaks_at: u64,
    pub objective_range: i32,
    pub spent_at: u64,
    pub flank_march_turns: u32,
    pub night_attack_turns: u32,
    pub night_range: i32,
    pub generals_ride: i32,
    pub rally_range: i32,
    pub inspiring_rating: u8,
    pub led_by_a_general: u32,
    pub generals_risk: u32,
    pub generals_death: u32,
    pub generals_capture: u32,
}

/// The figures that differ with the catalogue.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Period {
    pub gunpowder: bool,
    pub foot_hits: (u32, u32),
    pub horse_hits: (u32, u32),
    pub gun_hits: (u32, u32),
    pub horse_against_steady_foot: u32,
    pub foot_against_steady_foot: u32,
    pub melee_losses: (u32, u32),
}

pub static RULES: LazyLock<Rules> = LazyLock::new(|| {
    ron::from_str(include_str!("../../assets/rules/battle.ron")).expect("the embedded battle figures are valid")
});

impl Rules {
    pub fn period(&self, catalogue: Catalogue) -> &Period {
        match catalogue {
            Catalogue::Musket => &self.musket,
            Catalogue::Ancient => &self.ancient,
        }
    }

    /// For a regiment type that states none.
    pub fn usual_range(&self, class: TroopClass) -> i32 {
        match class {
            TroopClass::LineFoot | TroopClass::LightFoot => self.musket_range,
            TroopClass::HeavyHorse => 0,
            TroopClass::LightHorse => self.carbine_range,
            TroopClass::FootGuns | TroopClass::HorseGuns => self.roundshot_range,
        }
    }
}
