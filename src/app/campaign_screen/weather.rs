//! The weather in the top bar, and what it means for the coming week.

use egui::{Button, RichText, Ui, WidgetInfo, WidgetType};

use crate::app::manual::{Explain, Topic};
use crate::app::order_book::OrderBook;
use crate::app::theme::{self, icon, widgets};
use crate::model::{Day, Options, Weather, wording};

/// What the top bar should keep free for it.
pub const ROOM: f32 = 130.0;
/// A chance of a gale, in 100, that is worth a warning colour.
const THREATENING: u32 = 20;

fn glyph(weather: Weather) -> &'static str {
    match weather {
        Weather::Fine => icon::SUN,
        Weather::FineCalm => icon::SUN_HORIZON,
        Weather::FineWind | Weather::FineStrongWind => icon::WIND,
        Weather::Rain | Weather::RainWind | Weather::RainStrongWind => icon::CLOUD_RAIN,
        Weather::Storms => icon::CLOUD_LIGHTNING,
    }
}

/// It says as much as there is room for.
pub fn weather_gauge(book: &OrderBook, ui: &mut Ui) {
    let (weather, gale) = (book.view.weather, book.view.chance_of_a_gale());
    let (name, points) = (weather.name(), weather.allowance(&book.view.theatre));
    let whole = format!("{name} · {} · gale {gale}%", wording::sailing_points(&book.view.theatre, weather));
    let texts = [
        whole.clone(),
        format!("{name} · {points} sailing points · gale {gale}%"),
        format!("{name} · gale {gale}%"),
        format!("gale {gale}%"),
    ];
    let (font, colour) = (theme::plain(12.5), if gale >= THREATENING { theme::AMBER } else { theme::TEXT });
    let width = |text: &String| ui.painter().layout_no_wrap(text.clone(), font.clone(), colour).size().x;
    let text = texts.into_iter().find(|text| width(text) + 30.0 <= ui.available_width()).unwrap_or_default();
    let sky = RichText::new(glyph(weather)).font(theme::icons(17.0)).color(theme::GOLD);
    let gauge = Button::new((sky, RichText::new(text).font(font).color(colour)));
    ui.add_space(6.0);
    let response = ui.add(gauge.frame(false).sense(egui::Sense::hover()));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &whole));
    response.explain_ui(ui, Topic::Weather, |ui| explain_weather(book, ui));
}

fn explain_weather(book: &OrderBook, ui: &mut Ui) {
    let (view, theatre) = (&book.view, &book.view.theatre);
    let when = if view.today.0 < Day::WEEK { "Before the campaign" } else { "Last week's weather" };
    ui.set_max_width(320.0);
    ui.label(widgets::strong(format!("{when}: {}", view.weather.name().to_lowercase())));
    ui.label(wording::weather_effects(theatre, view.weather));
    let risk = wording::risk_at_sea(&theatre.rules, view.chance_of_a_gale());
    let warning = "A fleet that ends the week on the open sea or off a hostile coast is at risk.";
    ui.label(widgets::muted(format!("{warning} {risk}")));
}
