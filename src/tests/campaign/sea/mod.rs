//! Ships.

mod armadas;
pub mod fights;
mod harbours;
mod lookouts;
mod squadrons;
pub mod transport;
mod upkeep;
mod voyages;
mod weather;
