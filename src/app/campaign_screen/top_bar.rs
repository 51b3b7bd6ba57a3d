use egui::{Button, Layout, RichText, Ui};

use super::dialogs::Dialog;
use super::intent::{Intent, PanelContext};
use super::keys::shortcut_for;
use super::treasury::spare_stores_left;
use super::war;
use super::weather::weather_gauge;
use crate::app::keys::Shortcut;
use crate::app::manual::{self, Explain, Topic};
use crate::app::map_scene::MapLayer;
use crate::app::order_book::Moment;
use crate::app::services::{Request, SessionRequest};
use crate::app::theme::{self, flag, icon, livery, widgets};
use crate::text::{count, thousands};

/// In points: the overlays' buttons with their names, and the least that is then left for the date and the figures.
const LAYERS: f32 = 336.0;
const SITUATION: f32 = 480.0;
/// For the score, the treasury and the weather's symbol.
const FIGURES: f32 = 190.0;
/// For what the orders will leave in the treasury.
const TALENTS_LEFT: f32 = 56.0;

fn glyph_of(layer: MapLayer) -> &'static str {
    match layer {
        MapLayer::Roads => icon::ROAD_HORIZON,
        MapLayer::Supply => icon::GRAINS,
        MapLayer::Scouting => icon::BINOCULARS,
        MapLayer::Zones => icon::HEXAGON,
        MapLayer::Control => icon::FLAG,
    }
}

fn rule_of(layer: MapLayer) -> Topic {
    match layer {
        MapLayer::Roads => Topic::Places,
        MapLayer::Supply => Topic::Supply,
        MapLayer::Scouting | MapLayer::Zones => Topic::Reports,
        MapLayer::Control => Topic::Towns,
    }
}

fn label_within(ui: &mut Ui, width: f32, text: RichText) -> egui::Response {
    let shown = ui.scope(|ui| {
        ui.set_max_width(width.max(0.0));
        ui.add(egui::Label::new(text).truncate())
    });
    shown.inner
}

pub fn top_bar(panel: &mut PanelContext<()>, ui: &mut Ui, testing: bool) {
    widgets::from_the_right(ui, |ui| {
        turn_controls(panel, ui);
        ui.add_space(8.0);
        let way_back = if testing { 140.0 } else { 0.0 };
        if ui.available_width() >= LAYERS + SITUATION + war::ROOM_IN_THE_BAR + way_back {
            let layers = MapLayer::ALL.map(|(layer, name, hint)| {
                widgets::segment(layer, name, (shortcut_for(layer).hint(ui, hint), rule_of(layer)))
            });
            if let Some(layer) = widgets::segmented(ui, LAYERS, Some(panel.scene.layer), layers) {
                panel.ask(Intent::ShowLayer(layer));
            }
        } else {
            layer_icons(panel, ui);
        }
        ui.add_space(8.0);
        widgets::from_the_left(ui, |ui| {
            if testing && ui.add(widgets::secondary("Back to the editor")).clicked() {
                panel.ask(Intent::Session(SessionRequest::Shell(Request::Leave)));
            }
            situation(panel, ui);
        });
    });
}

/// From the right, as the bar is laid out.
fn layer_icons(panel: &mut PanelContext<()>, ui: &mut Ui) {
    for (layer, name, hint) in MapLayer::ALL.into_iter().rev() {
        let (lit, glyph) = (layer == panel.scene.layer, RichText::new(glyph_of(layer)).font(theme::icons(16.0)));
        let button = if lit { Button::new(glyph.color(theme::INK)).fill(theme::GOLD) } else { Button::new(glyph) };
        let button = ui.scope(|ui| {
            ui.spacing_mut().button_padding.x = 5.0;
            ui.add(button)
        });
        button.inner.widget_info(|| egui::WidgetInfo::selected(egui::WidgetType::Button, true, lit, name));
        let hint = shortcut_for(layer).hint(ui, &format!("{name}. {hint}"));
        panel.on_click(button.inner.explain(ui, hint, rule_of(layer)), Intent::ShowLayer(layer));
    }
}

fn situation(panel: &mut PanelContext<()>, ui: &mut Ui) {
    panel.on_click(widgets::icon_button(ui, icon::LIST, "Menu (Esc)", true), Intent::Open(Dialog::Menu));
    let (theatre, calendar) = (panel.theatre, panel.theatre.calendar);
    let weather = if theatre.army_list.has_fleets() { super::weather::ROOM } else { 0.0 };
    let wills = war::ROOM_IN_THE_BAR;
    if ui.available_width() > 760.0 + wills + weather / 2.0 {
        let room = ui.available_width() - 650.0 - wills - weather / 2.0;
        label_within(ui, room, RichText::new(&theatre.name).font(theme::serif(24.0)));
        ui.add_space(14.0);
    }
    let side = panel.view.side;
    if ui.available_width() > SITUATION {
        flag::show(ui, &flag::flag_of(theatre, side, None));
    }
    label_within(ui, 140.0, widgets::strong(theatre.side_name(side)).color(livery(theatre, side).light));
    let unit = calendar.turn.name();
    let progress = match panel.book.moment {
        _ if panel.scene.playback.is_some() => format!("the {unit} plays back"),
        Moment::GameOver => "the campaign is over".into(),
        Moment::BeforeBattle => "a battle is at hand".into(),
        Moment::Evening => format!("{unit} {} of {}", calendar.turns_played(panel.view.today) + 1, calendar.last_turn),
    };
    let date = if let Some(playback) = &panel.scene.playback {
        calendar.long(playback.today())
    } else if ui.available_width() > 540.0 + wills + weather && panel.book.moment != Moment::BeforeBattle {
        format!("evening of {}", calendar.long(panel.view.today))
    } else {
        calendar.short(panel.view.today)
    };
    let figures = FIGURES + wills + if panel.book.outlay.left().is_some() { TALENTS_LEFT } else { 0.0 };
    let room = ui.available_width() - if panel.scene.playback.is_none() { figures } else { 0.0 };
    let date = label_within(ui, room, RichText::new(format!("{date} · {progress}")).color(theme::MUTED));
    date.explain(ui, "Orders written this evening take effect from tomorrow at the soonest.", Topic::Couriers);
    if panel.scene.playback.is_none() {
        ui.spacing_mut().button_padding.x = 5.0;
        war::gauges(panel, ui, ui.available_width() - figures);
        purse(panel, ui);
        if weather > 0.0 {
            weather_gauge(panel.book, ui);
        }
    }
}

fn purse(panel: &mut PanelContext<()>, ui: &mut Ui) {
    let name = Shortcut::Treasury.hint(ui, "Treasury and treaties");
    // Lit while there are stores to place, which would lapse unused.
    let colour = if spare_stores_left(panel.book) > 0 { theme::AMBER } else { theme::TEXT };
    let coins = RichText::new(icon::COINS).font(theme::icons(15.0)).color(theme::GOLD);
    let left = panel.book.outlay.left().map(|left| format!(" → {}", thousands(left))).unwrap_or_default();
    let talents = widgets::strong(thousands(panel.view.standing.treasury) + &left).color(colour);
    let button = ui.add(Button::new((coins, talents)).frame_when_inactive(false));
    button.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &name));
    let hint = format!("{name}\n{}", panel.book.outlay.in_words());
    panel.on_click(button.explain(ui, hint, Topic::Treasury), Intent::Open(Dialog::Treasury));
}

fn turn_controls(panel: &mut PanelContext<()>, ui: &mut Ui) {
    let (unit, draft) = (panel.theatre.calendar.turn.name(), &panel.book.draft);
    let (text, hint) = match (&panel.scene.playback, panel.book.moment) {
        (Some(_), _) => ("Skip".into(), Shortcut::Skip.hint(ui, "Skip the playback")),
        (None, Moment::BeforeBattle) => ("To the battle".into(), Shortcut::EndTurn.hint(ui, "Choose how to fight it")),
        (None, Moment::GameOver) => ("See the result".into(), Shortcut::EndTurn.hint(ui, "The score")),
        (None, Moment::Evening) => (format!("End {unit}"), Shortcut::EndTurn.hint(ui, "Send the orders")),
    };
    panel.on_click(ui.add_sized([132.0, 34.0], widgets::primary(&text)).on_hover_text(hint), Intent::EndTurn);
    let (open, warnings) = (panel.scene.is_open(), panel.book.forecast.warnings.len());
    let centred = Layout::centered_and_justified(egui::Direction::LeftToRight);
    ui.allocate_ui_with_layout(egui::vec2(98.0, 30.0), centred, |ui| {
        let is_news = panel.book.forecast.warnings.iter().any(|warning| panel.scene.warned.is_news(warning));
        let colour = if is_news { theme::AMBER } else { theme::MUTED };
        let text = RichText::new(count(warnings, "warning")).font(theme::bold(13.0)).color(colour);
        let button = Button::new(text).frame_when_inactive(false).wrap_mode(egui::TextWrapMode::Extend);
        panel.on_click(ui.add_visible(open && warnings > 0, button), Intent::Open(Dialog::Warnings { ending: false }));
    });
    ui.spacing_mut().button_padding.x = 6.0;
    manual::button(ui);
    for (glyph, shortcut, name, enabled, intent) in [
        (icon::QUESTION, Shortcut::Help, "Keys and help", true, Intent::Open(Dialog::Keys)),
        (icon::ARROW_U_UP_RIGHT, Shortcut::Redo, "Redo", open && draft.can_redo(), Intent::Redo),
        (icon::ARROW_U_UP_LEFT, Shortcut::Undo, "Undo", open && draft.can_undo(), Intent::Undo),
    ] {
        panel.on_click(widgets::icon_button(ui, glyph, &shortcut.hint(ui, name), enabled), intent);
    }
}
