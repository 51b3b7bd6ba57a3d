//! The planners for week turns, which order each division themselves.

pub mod cadet;
pub mod general;
pub mod marshal;
