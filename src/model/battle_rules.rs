//! The battlefield's figures: the stock ones in `assets/rules/battle.ron`, which explains them, and a scenario's changes.

use std::ops::{Index, RangeInclusive};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Catalogue, TroopClass};

/// A figure that is several numbers. They can be had by their place too.
macro_rules! table {
    ($kind:ident: $($field:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $kind {
            $(pub $field: u32,)*
        }

        impl Index<usize> for $kind {
            type Output = u32;

            fn index(&self, place: usize) -> &u32 {
                [$(&self.$field),*][place]
            }
        }
    };
}

table!(Hits: close long);
table!(Shelter: fire melee morale);
table!(MeleeLosses: winner loser);
table!(ByFormation: line column route square open limbered unlimbered);
table!(ByClass: line_foot light_foot heavy_horse light_horse foot_guns horse_guns);

/// Declares each figure once, with the range that the battlefield can be played in.
macro_rules! figures {
    ($($name:ident: $kind:ty = $range:expr,)*) => {
        #[derive(Clone, Debug, PartialEq, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct BattleRules {
            $(pub $name: $kind,)*
        }

        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct BattleOverrides {
            $(#[serde(skip_serializing_if = "Option::is_none")] pub $name: Option<$kind>,)*
        }

        impl BattleRules {
            /// For each figure, or each number in it.
            pub const RANGES: &[(&str, RangeInclusive<i64>)] = &[$((stringify!($name), $range),)*];

            pub fn with(self, overrides: &BattleOverrides) -> Self {
                Self { $($name: overrides.$name.unwrap_or(self.$name),)* }
            }

            /// Every figure, or only those that differ from the `stock` ones.
            pub fn as_overrides(&self, stock: Option<&Self>) -> BattleOverrides {
                BattleOverrides { $($name: Some(self.$name).filter(|&own| stock.is_none_or(|stock| stock.$name != own)),)* }
            }
        }
    };
}

figures! {
    line_move: i32 = 10..=1000,
    column_move: i32 = 10..=1000,
    road_move: i32 = 10..=1000,
    open_order_move: i32 = 10..=1000,
    foot_charge: i32 = 10..=1000,
    heavy_horse_move: i32 = 10..=1000,
    light_horse_move: i32 = 10..=1000,
    horse_charge: i32 = 10..=1000,
    foot_guns_move: i32 = 10..=1000,
    horse_guns_move: i32 = 10..=1000,
    rough_cost: i32 = 1..=10,
    bridge_cost: i32 = 1..=10,
    ford_cost: i32 = 1..=10,
    mud_cost: i32 = 1..=10,
    stream_cost: i32 = 1..=10,
    marsh_cost: i32 = 1..=10,
    drill: i32 = 0..=100,
    spotting_range: i32 = 180..=2000,
    dust_turns: u32 = 0..=30,
    snow_months: u8 = 0..=12,
    mud_months: u8 = 0..=12,
    seasons_mud_turns: u32 = 0..=72,
    soft_ground: u32 = 0..=300,
    light_cover: u32 = 0..=300,
    uphill_fire: u32 = 0..=300,
    downhill: u32 = 1..=500,
    stronghold: Shelter = 0..=1000,
    redoubt: Shelter = 0..=1000,
    garrison_fire: u32 = 0..=300,
    foot_hits: Hits = 0..=500,
    horse_hits: Hits = 0..=500,
    gun_hits: Hits = 0..=500,
    musket_range: i32 = 0..=2000,
    close_range: i32 = 0..=100,
    carbine_range: i32 = 0..=2000,
    canister_range: i32 = 0..=2000,
    roundshot_range: i32 = 0..=2000,
    firing: ByFormation = 0..=300,
    under_musketry: ByFormation = 0..=300,
    under_guns: ByFormation = 0..=300,
    cover: u32 = 0..=300,
    enfilade: u32 = 0..=300,
    shaken_fire: u32 = 0..=300,
    melee_value: ByClass = 1..=1000,
    melee_formation: ByFormation = 1..=300,
    impetus: u32 = 1..=500,
    flank: u32 = 1..=500,
    horse_against_steady_foot: u32 = 1..=500,
    foot_against_steady_foot: u32 = 1..=500,
    horse_against_square: u32 = 1..=500,
    good_ground: u32 = 1..=500,
    shaken_melee: u32 = 1..=500,
    weariness: u32 = 0..=50,
    covering_range: i32 = 0..=2000,
    melee_dice_step: u32 = 0..=15,
    melee_losses: MeleeLosses = 0..=40,
    cut_down: u32 = 0..=250,
    routing_margin: u64 = 100..=1000,
    horse_against_elephants: u32 = 1..=500,
    stampede_width: i32 = 0..=1000,
    trampled: u32 = 0..=100,
    holds_on: i32 = 0..=20,
    rallies_on: i32 = 0..=20,
    forms_square_on: i32 = 0..=20,
    flanked_forms_square_on: i32 = 0..=20,
    telling_loss: u32 = 0..=100,
    loss_for_a_point: u32 = 1..=100,
    rout_loss: u64 = 0..=100,
    panic_range: i32 = 0..=2000,
    breach_range: i32 = 0..=2000,
    ratings_for_a_point: i32 = 1..=9,
    support_range: i32 = 0..=2000,
    odds_for_a_point: u64 = 1..=1000,
    outflanked: i32 = 0..=12,
    retreat_distance: i32 = 60..=1000,
    rout_distance: i32 = 60..=1000,
    army_breaks_at: u64 = 1..=100,
    fresh_loss: u64 = 0..=100,
    fresh_reserves: u64 = 0..=100,
    collapses_before: u64 = 0..=1000,
    retreat_turns: u32 = 1..=30,
    objective_range: i32 = 60..=2000,
    spent_at: u64 = 0..=100,
    flank_march_turns: u32 = 0..=30,
    night_attack_turns: u32 = 0..=18,
    night_range: i32 = 0..=2000,
    generals_ride: i32 = 0..=2000,
    commanders_call: i32 = 0..=10_000,
    aides_ride: i32 = 60..=10_000,
    rally_range: i32 = 0..=2000,
    inspiring_rating: u8 = 1..=10,
    led_by_a_general: u32 = 1..=500,
    generals_risk: u32 = 0..=500,
    generals_death: u32 = 0..=100,
    generals_capture: u32 = 0..=100,
}

pub const STOCK_BATTLE_FIGURES: &str = include_str!("../../assets/rules/battle.ron");

const VALID: &str = "the embedded battle figures are valid";
static MUSKET: LazyLock<BattleRules> = LazyLock::new(|| ron::from_str(STOCK_BATTLE_FIGURES).expect(VALID));
static ANCIENT: LazyLock<BattleOverrides> =
    LazyLock::new(|| ron::from_str(include_str!("../../assets/rules/battle-ancient.ron")).expect(VALID));

impl Default for BattleRules {
    fn default() -> Self {
        MUSKET.clone()
    }
}

impl BattleRules {
    pub fn stock(catalogue: Catalogue) -> Self {
        match catalogue {
            Catalogue::Musket => Self::default(),
            Catalogue::Ancient => Self::default().with(&ANCIENT),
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
