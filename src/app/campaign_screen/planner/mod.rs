//! The staff planner's button, panel and table.

pub mod panel;
pub mod table;
