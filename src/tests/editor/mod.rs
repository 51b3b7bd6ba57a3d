//! The editor without its window.

mod editing;
mod editing_fleets;
