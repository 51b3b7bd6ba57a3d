//! The figures of the rules: the stock ones in `assets/rules/`, and a scenario's changes to them.

use std::collections::BTreeMap;
use std::num::{NonZeroU8, NonZeroU32};
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::{
    BattleOverrides, BattleRules, Catalogue, CityEffect, CityOrder, CityState, CommandKind, Cost, Formation,
    FormationEffects, Gait, GarrisonEffect, GarrisonOrder, Options, Quality, RegimentType, RegimentTypeId,
    SeaFormation, SeaFormationEffect, SeaStance, ShipType, ShipTypeId, Stance, Train, TurnLength, Weather,
    WeatherEffect,
};
use crate::map::{Cell, Map, RoadClass, Terrain};
use crate::text::fold;

/// A scenario replaces a figure whole, but of a table only the lines that it names.
trait Figure: Clone + PartialEq {
    fn change(&mut self, own: &Self) {
        self.clone_from(own);
    }

    fn difference_from(&self, stock: &Self) -> Option<Self> {
        (self != stock).then(|| self.clone())
    }
}

impl Figure for u8 {}
impl Figure for u16 {}
impl Figure for NonZeroU8 {}
impl Figure for NonZeroU32 {}
impl Figure for ByQuality {}
impl Figure for ByStance {}
impl Figure for Vec<String> {}

impl<K: Copy + Ord, V: Copy + PartialEq> Figure for BTreeMap<K, V> {
    fn change(&mut self, own: &Self) {
        self.extend(own);
    }

    fn difference_from(&self, stock: &Self) -> Option<Self> {
        let mut lines = self.clone();
        lines.retain(|key, line| stock.get(key) != Some(line));
        Some(lines).filter(|lines| !lines.is_empty())
    }
}

/// Declares each figure once, for both the full table and a scenario's optional overrides.
macro_rules! figures {
    ($($(#[$in_stock:meta])* $name:ident: $kind:ty,)*) => {
        #[derive(Clone, Debug, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct Rules {
            #[serde(skip)]
            pub couriers: bool,
            #[serde(skip)]
            pub fatigue: bool,
            #[serde(skip)]
            pub catalogue: Catalogue,
            #[serde(skip)]
            pub regiment_types: Vec<RegimentType>,
            #[serde(skip)]
            pub ship_types: Vec<ShipType>,
            /// Only those that the scenario changes; `Formation::effects` has them all.
            #[serde(skip)]
            pub(super) formations: BTreeMap<Formation, FormationEffects>,
            #[serde(skip)]
            pub battle: Arc<BattleRules>,
            $($(#[$in_stock])* pub $name: $kind,)*
        }

        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct RuleOverrides {
            #[serde(skip_serializing_if = "Option::is_none")]
            pub couriers: Option<bool>,
            #[serde(skip_serializing_if = "Option::is_none")]
            pub fatigue: Option<bool>,
            #[serde(skip_serializing_if = "Option::is_none")]
            pub catalogue: Option<Catalogue>,
            /// Each replaces the stock type of its name, or joins the catalogue.
            #[serde(skip_serializing_if = "Vec::is_empty")]
            pub regiment_types: Vec<RegimentType>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            pub ship_types: Vec<ShipType>,
            /// Each replaces that formation's stock line.
            #[serde(skip_serializing_if = "BTreeMap::is_empty")]
            pub formations: BTreeMap<Formation, FormationEffects>,
            #[serde(skip_serializing_if = "crate::files::is_default")]
            pub battle: BattleOverrides,
            $(#[serde(skip_serializing_if = "Option::is_none")] pub $name: Option<$kind>,)*
        }

        impl Rules {
            fn override_figures(&mut self, overrides: &RuleOverrides) {
                $(if let Some(figure) = &overrides.$name { self.$name.change(figure); })*
            }

            /// Only the figures that differ from the stock ones.
            pub fn differences(&self, turn: TurnLength) -> RuleOverrides {
                let stock = Self::stock(self.catalogue, turn);
                RuleOverrides {
                    catalogue: Some(self.catalogue).filter(|&catalogue| catalogue != Catalogue::default()),
                    couriers: Some(self.couriers).filter(|&on| on != stock.couriers),
                    fatigue: Some(self.fatigue).filter(|&on| on != stock.fatigue),
                    regiment_types: self.regiment_types.iter().filter(|kind| !stock.regiment_types.contains(kind)).cloned().collect(),
                    ship_types: self.ship_types.iter().filter(|kind| !stock.ship_types.contains(kind)).cloned().collect(),
                    formations: self.formations.clone(),
                    battle: self.battle.as_overrides(Some(&stock.battle)),
                    $($name: self.$name.difference_from(&stock.$name),)*
                }
            }

            /// Every figure spelt out, so that a save does not depend on the stock ones.
            pub fn as_overrides(&self) -> RuleOverrides {
                RuleOverrides {
                    catalogue: Some(self.catalogue),
                    couriers: Some(self.couriers),
                    fatigue: Some(self.fatigue),
                    regiment_types: self.regiment_types.clone(),
                    ship_types: self.ship_types.clone(),
                    formations: Formation::ALL.iter().map(|&one| (one, one.effects(self).clone())).collect(),
                    battle: self.battle.as_overrides(None),
                    $($name: Some(self.$name.clone()),)*
                }
            }
        }
    };
}

figures! {
    foot_pace: NonZeroU8,
    horse_pace: NonZeroU8,
    headquarters_top_speed: NonZeroU8,
    major_road_places: u16,
    minor_road_places: u16,
    order_reach: NonZeroU8,
    courier_pace: NonZeroU8,
    longest_line: u8,
    headquarters_allowance: u8,
    foot_costs: BTreeMap<Terrain, Cost>,
    horse_costs: BTreeMap<Terrain, Cost>,
    camel_costs: BTreeMap<Terrain, Cost>,
    river_cost: NonZeroU8,
    road_cost: NonZeroU8,
    own_city_cost: NonZeroU8,
    other_city_cost: NonZeroU8,
    forced_fatigue: ByQuality,
    battle_fatigue: ByQuality,
    retreat_fatigue: ByQuality,
    piquet_fatigue: ByQuality,
    recovery: ByQuality,
    forcing_days: NonZeroU8,
    forcing_loss: u8,
    forcing_again_loss: u8,
    report_trusted_days: u8,
    quality_power: ByQuality,
    fatigued_power: u8,
    late_step: u8,
    latest_power: u8,
    rating_step: u8,
    no_headquarters_power: u8,
    cut_line_power: u8,
    bridge_power: u8,
    mending_days: NonZeroU8,
    town_power: u8,
    ground_power: BTreeMap<Terrain, u8>,
    stance_power: ByStance,
    dice_step: u8,
    winner_loss: u8,
    loser_loss: u8,
    greatest_loss: u8,
    delaying_share: u8,
    skirmish_share: u8,
    catch_chance: u8,
    catch_chance_by_horse: u8,
    rout_odds: u16,
    rout_legs: NonZeroU8,
    rout_days: u8,
    smallest_division: u16,

    overrun_odds: u16,
    overrun_pass: u16,
    overrun_bridge: u16,
    overrun_loss: u8,
    holding_men: u16,
    attack_odds: u16,
    stand_odds: u16,
    temperament_step: u8,
    task_step: u8,
    joining_step: u8,
    pursuit_days: u8,
    pursuit_loss: u8,
    retreat_loss: u8,
    foot_pursuit: u8,
    most_taken: u8,
    men_per_gun: NonZeroU8,

    loss_will: u16,
    defeat_will: u8,
    rout_will: u8,
    victory_will: u8,
    commander_will: u8,
    base_will: u8,
    capital_will: u8,
    ally_will: u8,
    cut_off_will: u8,
    rest_will: u8,
    week_share: NonZeroU8,
    low_will: u8,
    low_will_power: u8,
    desertion: u8,
    collapse_loss: u8,
    ringed_odds: u16,
    ringed_days: NonZeroU8,
    city_orders: BTreeMap<CityOrder, CityEffect>,
    garrison_orders: BTreeMap<GarrisonOrder, GarrisonEffect>,
    investing_men: u16,
    guns_per_tenth: NonZeroU8,
    greatest_wear: u8,
    wall_repair: u8,
    hunger_weeks: NonZeroU8,
    conquered_plunder: u16,
    wall_power: u8,
    mounted_assault_power: u8,
    assault_loss: u8,
    garrison_loss: u8,
    bloody_repulse: u8,
    days_between_assaults: NonZeroU8,
    organic_supply: NonZeroU8,
    forage_needed: u8,
    most_eaten: u8,
    cut_line_cost: u8,
    starvation_loss: u8,
    draws_when_short: NonZeroU8,
    wagon_price: u16,
    pack_price: u16,
    wagon_allowance: NonZeroU8,
    pack_allowance: NonZeroU8,
    most_trains: u8,
    most_spare_stores: u8,
    tax_recovery: u8,
    terrain_forage: BTreeMap<Terrain, u8>,
    city_forage: u8,
    river_forage: u8,
    army_forage: u8,
    sailing_allowance: NonZeroU8,
    sea_cost: NonZeroU8,
    downriver_cost: NonZeroU8,
    upriver_cost: NonZeroU8,
    port_cost: u8,
    port_loading_cost: u8,
    open_loading_cost: u8,
    rough_loading_cost: u8,
    weathers: BTreeMap<Weather, WeatherEffect>,
    weather_lasts: u8,
    fleet_attrition: u8,
    hostile_coast: u8,
    fleet_price: u16,
    blockaded_tax: u8,
    fleet_reports_kept: u8,
    sea_losses: BTreeMap<SeaStance, u8>,
    sea_formations: BTreeMap<SeaFormation, SeaFormationEffect>,
    greatest_margin: u8,
    margin_per_point: NonZeroU8,
    sea_rating_step: u8,
    sea_round_loss: NonZeroU8,
    sea_catch_chance: u8,
    victor_repairs: u8,
    prize_chance: u8,
    prize_share: u8,
    sea_retreat: u8,
    marines_per_power: u8,
    assault_sinking: u8,
    week_range: u8,
    day_range: u8,
    company_members: u8,
    siege_step: u8,
    keen_scout: u8,
    poor_scout: u8,
    spying_reach: u8,
    spying_risk: u8,
    victors_risk: u8,
    losers_risk: u8,
    wound_penalty: u8,
    wound_days: u8,
    field_costs: BTreeMap<Terrain, NonZeroU8>,
    men_per_point: NonZeroU32,
    #[serde(skip)] usual_infantry: Vec<String>,
    #[serde(skip)] usual_mixed: Vec<String>,
    #[serde(skip)] usual_cavalry: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ByQuality {
    conscript: u8,
    regular: u8,
    veteran: u8,
    elite: u8,
}

impl ByQuality {
    pub fn of(self, quality: Quality) -> u32 {
        [self.conscript, self.regular, self.veteran, self.elite][quality as usize].into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ByStance {
    attack: u8,
    defend: u8,
    skirmish: u8,
    withdraw: u8,
}

impl ByStance {
    pub fn of(self, stance: Stance) -> u32 {
        [self.withdraw, self.skirmish, self.defend, self.attack][stance as usize].into()
    }
}

pub const STOCK_FIGURES: &str = include_str!("../../assets/rules/campaign.ron");

static STOCK: LazyLock<Rules> =
    LazyLock::new(|| ron::from_str(STOCK_FIGURES).expect("the embedded rule figures are valid"));

/// A scenario's own types go before the stock ones, and replace those of the same name.
fn put_first<T: Clone>(types: &mut Vec<T>, own: &[T], name: fn(&T) -> &String) {
    types.retain(|stock| own.iter().all(|kind| fold(name(kind)) != fold(name(stock))));
    types.splice(..0, own.iter().cloned());
}

impl Rules {
    pub fn stock(catalogue: Catalogue, turn: TurnLength) -> Self {
        let establishment = catalogue.establishment();
        Self {
            couriers: turn == TurnLength::Day,
            fatigue: true,
            catalogue,
            regiment_types: establishment.types.clone(),
            ship_types: catalogue.ship_types().to_vec(),
            usual_infantry: establishment.usual_infantry.clone(),
            usual_mixed: establishment.usual_mixed.clone(),
            usual_cavalry: establishment.usual_cavalry.clone(),
            battle: BattleRules::stock(catalogue).into(),
            ..STOCK.clone()
        }
    }

    pub fn new(overrides: &RuleOverrides, turn: TurnLength) -> Self {
        let mut rules = Self::stock(overrides.catalogue.unwrap_or_default(), turn);
        rules.couriers = overrides.couriers.unwrap_or(rules.couriers);
        rules.fatigue = overrides.fatigue.unwrap_or(rules.fatigue);
        rules.override_figures(overrides);
        rules.battle = BattleRules::stock(rules.catalogue).with(&overrides.battle).into();
        rules.formations = super::changed_formations(&overrides.formations);
        // A save lists every type and refers to them by place, so its list goes first whatever the stock one becomes.
        put_first(&mut rules.regiment_types, &overrides.regiment_types, |kind| &kind.name);
        put_first(&mut rules.ship_types, &overrides.ship_types, |kind| &kind.name);
        rules
    }

    pub fn ship_type(&self, id: ShipTypeId) -> &ShipType {
        &self.ship_types[id.index()]
    }

    pub fn ship_type_named(&self, name: &str) -> Option<ShipTypeId> {
        self.ship_types.iter().position(|kind| fold(&kind.name) == fold(name)).map(ShipTypeId::at)
    }

    pub fn regiment_type(&self, id: RegimentTypeId) -> &RegimentType {
        &self.regiment_types[id.index()]
    }

    pub fn regiment_type_named(&self, name: &str) -> Option<RegimentTypeId> {
        let exact = self.regiment_types.iter().position(|kind| kind.name == name);
        let folded = || self.regiment_types.iter().position(|kind| fold(&kind.name) == fold(name));
        exact.or_else(folded).map(RegimentTypeId::at)
    }

    /// The regiment types of a division that lists none.
    pub fn usual_regiments(&self, kind: CommandKind) -> &[String] {
        match kind {
            CommandKind::Infantry => &self.usual_infantry,
            CommandKind::Mixed => &self.usual_mixed,
            CommandKind::Cavalry => &self.usual_cavalry,
            _ => &[],
        }
    }

    /// R1: legs a day, unforced. Only a headquarters has a `speed`.
    pub fn pace(&self, kind: CommandKind, troops: &super::Troops, speed: Option<u8>) -> usize {
        usize::from(match kind {
            CommandKind::Scout if troops.going(self).gait == Gait::Foot => self.foot_pace.get(),
            CommandKind::Infantry | CommandKind::Mixed => self.foot_pace.get(),
            CommandKind::Cavalry | CommandKind::Scout => self.horse_pace.get(),
            CommandKind::Headquarters | CommandKind::TaskForce => speed.unwrap_or(1),
            CommandKind::Fleet | CommandKind::Armada => 0,
        })
    }

    /// R2. A bridge never closes a road altogether.
    pub fn road_capacity(&self, class: RoadClass, bridge: bool) -> u16 {
        let places = match class {
            RoadClass::Major => self.major_road_places,
            RoadClass::Minor => self.minor_road_places,
        };
        if bridge { places.div_ceil(2) } else { places }
    }

    /// B5: what a hex does for the force that holds it, per cent.
    pub fn ground_percent(&self, map: &Map, cell: Cell) -> u32 {
        let town = if map.town_at(cell).is_some() { self.town_power.into() } else { 100 };
        self.ground_power.get(&map.terrain(cell)).map_or(100, |&percent| u32::from(percent)) * town / 100
    }

    /// C3: the same for so many tenths of a level of wall.
    pub fn walls_percent(&self, tenths: u16) -> u32 {
        100 + u32::from(self.wall_power) * u32::from(tenths) / u32::from(CityState::TENTHS)
    }

    /// R4: the three of the rule of three.
    pub fn reach(&self) -> usize {
        self.order_reach.get().into()
    }

    pub fn city_effect(&self, order: CityOrder) -> CityEffect {
        self.city_orders[&order]
    }

    pub fn garrison_effect(&self, order: GarrisonOrder) -> GarrisonEffect {
        self.garrison_orders[&order]
    }

    /// S5, in talents.
    pub fn train_price(&self, train: Train) -> u32 {
        match train {
            Train::Wagons => self.wagon_price.into(),
            Train::Packs => self.pack_price.into(),
        }
    }
}
