//! The rules, tested by playing. A test of a numbered rule begins with its number; see docs/rules.md.

mod battles;
mod cases;
mod columns;
mod communications;
mod contact;
mod couriers;
mod fatigue;
mod fog;
mod follow_ons;
mod forecast;
mod hotseat;
mod kit;
mod marches;
mod properties;
mod refusals;
mod retreats;
mod routes;
mod saves;
mod scenarios;
mod scouting;
mod sheets;
mod stances;
mod victory;
mod warnings;
mod world;
