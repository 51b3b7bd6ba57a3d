//! Characters.

mod agents;
mod companies;
mod leaders;
