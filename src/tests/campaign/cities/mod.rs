//! Cities and their garrisons.

mod assaults;
mod city_options;
mod garrisons;
mod plunder;
pub mod sieges;
