//! The vocabulary of the game: ids, rule data, commands, orders and events, and how they are put into words.

mod alliance;
mod army_list;
mod battle_rules;
mod calendar;
mod catalogue;
mod chain;
mod character;
mod city;
mod command;
mod condition;
mod cost;
mod dice;
mod doctrine;
mod encounter;
mod event;
mod fight;
mod formation;
mod in_force;
mod instructions;
mod marching;
mod movement;
mod options;
mod order;
mod reaction;
mod readiness;
mod regiment_type;
mod relations;
mod report;
mod rules;
mod sea;
pub mod sheet;
mod stance;
mod supply;
mod theatre;
mod time_of_day;
mod trek;
mod troops;
pub mod wording;

pub use alliance::*;
pub use army_list::*;
pub use battle_rules::*;
pub use calendar::*;
pub use catalogue::*;
pub use chain::*;
pub use character::*;
pub use city::*;
pub use command::*;
pub use condition::*;
pub use cost::*;
pub use dice::*;
pub use doctrine::*;
pub use encounter::*;
pub use event::*;
pub use fight::*;
pub use formation::*;
pub use in_force::*;
pub use instructions::*;
pub use marching::*;
pub use movement::*;
pub use options::*;
pub use order::*;
pub use reaction::*;
pub use readiness::*;
pub use regiment_type::*;
pub use relations::*;
pub use report::*;
pub use rules::*;
pub use sea::*;
pub use stance::*;
pub use supply::*;
pub use theatre::*;
pub use time_of_day::*;
pub use trek::*;
pub use troops::*;

use crate::map::id;

id!(SideId(u8));
id!(
    /// Whatever takes orders. Commands come first, in the scenario's listing order, which R3 goes by.
    CommandId(u32)
);
id!(RegimentTypeId(u16));
id!(ShipTypeId(u16));
