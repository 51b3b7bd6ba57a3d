//! Fleets and weather (section N): ships, their orders, what they carry, and what befalls them.

mod holds;
mod news;
mod ships;
mod tactics;
mod voyage;
mod weather;

pub use holds::*;
pub use news::*;
pub use ships::*;
pub use tactics::*;
pub use voyage::*;
pub use weather::*;
