//! The battlefield (T, H, F).

mod ancient;
mod assaults;
mod by_hex;
mod by_ruler;
mod combat;
mod endings;
mod figures;
mod formations;
mod generals;
mod ground;
mod handover;
mod in_person;
mod landscape;
mod plans;
mod properties;
mod saves;
mod shore;
mod sight;
mod staff;
mod tactics;
mod tasks;

pub use properties::assert_each_has_its_own_ground;
#[cfg(feature = "gui")]
pub use sight::twin_of;

use crate::model::Measure;

const MEASURES: [Measure; 2] = [Measure::Hex, Measure::Ruler];
const LINE: &str = "Line infantry";
const LIGHT: &str = "Light infantry";
const HEAVY_HORSE: &str = "Heavy horse";
const LIGHT_HORSE: &str = "Light horse";
const FOOT_GUNS: &str = "Foot artillery";
const HORSE_GUNS: &str = "Horse artillery";
