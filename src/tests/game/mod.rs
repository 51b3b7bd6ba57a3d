//! Turns, views, forecasts, the order check and saves.

mod cases;
mod expectations;
mod expeditions;
mod fog;
mod forecast;
mod format_one;
mod hotseat;
mod picture;
mod refusals;
mod saves;
mod sea_forecast;
mod sea_saves;
mod secrets;
mod tabletop;
mod twins;
mod warned;
mod warnings;
mod week_forecast;
mod week_saves;
