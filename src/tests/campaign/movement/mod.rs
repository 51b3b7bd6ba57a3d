//! Orders on their way, and troops on the move.

mod bridges;
mod columns;
mod communications;
mod couriers;
mod fatigue;
mod follow_ons;
mod marches;
mod open_country;
mod reactions;
mod routes;
mod scouting;
mod transfers;
