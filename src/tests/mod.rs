//! The tests that need no window, in folders named as the code that they test.

mod ai;
pub mod battle;
mod campaign;
mod editor;
mod files;
mod game;
pub mod kit;
mod layers;
mod manual;
mod map;
mod model;
mod painter;
mod scenario;
mod soak;
