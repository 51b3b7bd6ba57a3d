use egui::{Align, Button, Layout, RichText, Ui};

use super::dialogs::Dialog;
use super::intent::{Intent, PanelContext};
use super::keys::shortcut_for;
use super::treasury::spare_stores_left;
use super::weather::weather_gauge;
use crate::app::keys::Shortcut;
use crate::app::manual::{self, Explain, Topic};
use crate::app::map_scene::Layer;
use crate::app::order_book::Moment;
use crate::app::services::{Request, SessionRequest};
use crate::app::theme::{self, icon, livery, widgets};
use crate::text::{count, thousands};

/// In points: the overlays' buttons with their names, and the least that is then left for the date and the figures.
const LAYERS: f32 = 336.0;
const SITUATION: f32 = 480.0;
/// For the score, the treasury and the weather's symbol.
const FIGURES: f32 = 190.0;
/// For what the orders will leave in the treasury.
const TALENTS_LEFT: f32 = 56.0;

fn glyph_of(layer: Layer) -> &'static str {
    match layer {
        Layer::Roads => icon::ROAD_HORIZON,
        Layer::Supply => icon::GRAINS,
        Layer::Scouting => icon::BINOCULARS,
        Layer::Zones => icon::HEXAGON,
        Layer::Control => icon::FLAG,
    }
}

fn rule_of(layer: Layer) -> Topic {
    match layer {
        Layer::Roads => Topic::Places,
        Layer::Supply => Topic::Supply,
        Layer::Scouting | Layer::Zones => Topic::Reports,
        Layer::Control => Topic::Towns,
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
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        turn_controls(panel, ui);
        ui.add_space(8.0);
        let way_back = if testing { 140.0 } else { 0.0 };
        if ui.available_width() >= LAYERS + SITUATION + way_back {
            let layers = Layer::ALL.map(|(layer, name, hint)| {
                widgets::segment(layer, name, (shortcut_for(layer).hint(ui, hint), rule_of(layer)))
            });
            if let Some(layer) = widgets::segmented(ui, LAYERS, Some(panel.scene.layer), layers) {
                panel.ask(Intent::ShowLayer(layer));
            }
        } else {
            layer_icons(panel, ui);
        }
        ui.add_space(8.0);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if testing && ui.add(widgets::secondary("Back to the editor")).clicked() {
                panel.ask(Intent::Session(SessionRequest::Shell(Request::Leave)));
            }
            situation(panel, ui);
        });
    });
}

/// From the right, as the bar is laid out.
fn layer_icons(panel: &mut PanelContext<()>, ui: &mut Ui) {
    for (layer, name, hint) in Layer::ALL.into_iter().rev() {
        let (lit, glyph) = (layer == panel.scene.layer, RichText::new(glyph_of(layer)).font(theme::icons(16.0)));
        let button = if lit { Button::new(glyph.color(theme::INK)).fill(theme::GOLD) } else { Button::new(glyph) };
        let button = ui.scope(|ui| {
            ui.spacing_mut().button_padding.x = 5.0;
            ui.add(button)
        });
        button.inner.widget_info(|| egui::WidgetInfo::selected(egui::WidgetType::Button, true, lit, name));
        let hint = shortcut_for(layer).hint(ui, &format!("{name}. {hint}"));
        if button.inner.explain(ui, hint, rule_of(layer)).clicked() {
            panel.ask(Intent::ShowLayer(layer));
        }
    }
}

fn situation(panel: &mut PanelContext<()>, ui: &mut Ui) {
    if widgets::icon_button(ui, icon::LIST, "Menu (Esc)", true).clicked() {
        panel.ask(Intent::Open(Dialog::Menu));
    }
    let (theatre, calendar) = (&panel.book.view.theatre, panel.book.view.theatre.calendar);
    let weather = if theatre.army_list.has_fleets() { super::weather::ROOM } else { 0.0 };
    if ui.available_width() > 760.0 + weather / 2.0 {
        let room = ui.available_width() - 570.0 - weather / 2.0;
        label_within(ui, room, RichText::new(&theatre.name).font(theme::serif(24.0)));
        ui.add_space(14.0);
    }
    label_within(
        ui,
        140.0,
        widgets::strong(theatre.side_name(panel.book.view.side)).color(livery(panel.book.view.side).light),
    );
    let progress = match panel.book.moment {
        _ if panel.scene.playback.is_some() => format!("the {} plays back", calendar.turn.name()),
        Moment::GameOver => "the campaign is over".into(),
        Moment::BeforeBattle => "a battle is at hand".into(),
        Moment::Evening => format!(
            "{} {} of {}",
            calendar.turn.name(),
            calendar.turns_played(panel.book.view.today) + 1,
            calendar.last_turn
        ),
    };
    let date = if let Some(playback) = &panel.scene.playback {
        calendar.long(playback.today())
    } else if ui.available_width() > 460.0 + weather && panel.book.moment != Moment::BeforeBattle {
        format!("evening of {}", calendar.long(panel.book.view.today))
    } else {
        calendar.short(panel.book.view.today)
    };
    let figures = FIGURES + if panel.book.outlay.left().is_some() { TALENTS_LEFT } else { 0.0 };
    let room = ui.available_width() - if panel.scene.playback.is_none() { figures } else { 0.0 };
    label_within(ui, room, RichText::new(format!("{date} · {progress}")).color(theme::MUTED)).explain(
        ui,
        "Orders written this evening take effect from tomorrow at the soonest.",
        Topic::Couriers,
    );
    if panel.scene.playback.is_none() {
        ui.spacing_mut().button_padding.x = 5.0;
        score(panel, ui);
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
    let talents = widgets::strong(thousands(panel.book.view.standing.treasury) + &left).color(colour);
    let button = ui.add(Button::new((coins, talents)).frame_when_inactive(false));
    button.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &name));
    if button.explain(ui, format!("{name}\n{}", panel.book.outlay.in_words()), Topic::Treasury).clicked() {
        panel.ask(Intent::Open(Dialog::Treasury));
    }
}

fn score(panel: &mut PanelContext<()>, ui: &mut Ui) {
    let (view, theatre) = (&panel.book.view, &panel.book.view.theatre);
    let best_rival =
        theatre.side_ids().filter(|&side| side != view.side).map(|side| view.score(side).total()).max().unwrap_or(0);
    let star = RichText::new(icon::STAR).font(theme::icons(15.0)).color(theme::GOLD);
    let text = format!("{} : {best_rival}", view.score(view.side).total());
    let button = ui.add(Button::new((star, widgets::strong(text))).frame_when_inactive(false));
    let button = button.explain_ui(ui, Topic::Victory, |ui| {
        ui.label(widgets::strong("The score, as far as you know"));
        for side in theatre.side_ids() {
            let score = view.score(side);
            ui.label(format!(
                "{}: {} for objectives, {} for enemy losses",
                theatre.side_name(side),
                score.objectives,
                score.losses
            ));
        }
        ui.label(widgets::muted(format!(
            "Each {} enemy men lost are a point. Click for the briefing.",
            thousands(theatre.rules.men_per_point.get())
        )));
    });
    if button.clicked() {
        panel.ask(Intent::Open(Dialog::Briefing));
    }
}

fn turn_controls(panel: &mut PanelContext<()>, ui: &mut Ui) {
    let (text, hint) = match (&panel.scene.playback, panel.book.moment) {
        (Some(_), _) => ("Skip".into(), Shortcut::Skip.hint(ui, "Skip the playback")),
        (None, Moment::BeforeBattle) => ("To the battle".into(), Shortcut::EndTurn.hint(ui, "Choose how to fight it")),
        (None, Moment::GameOver) => ("See the result".into(), Shortcut::EndTurn.hint(ui, "The score")),
        (None, Moment::Evening) => (
            format!("End {}", panel.book.view.theatre.calendar.turn.name()),
            Shortcut::EndTurn.hint(ui, "Send the orders"),
        ),
    };
    if ui.add_sized([132.0, 34.0], widgets::primary(&text)).on_hover_text(hint).clicked() {
        panel.ask(Intent::EndTurn);
    }
    let (open, warnings) = (panel.scene.is_open(), panel.book.forecast.warnings.len());
    ui.allocate_ui_with_layout(
        egui::vec2(98.0, 30.0),
        Layout::centered_and_justified(egui::Direction::LeftToRight),
        |ui| {
            let button =
                Button::new(RichText::new(count(warnings, "warning")).font(theme::bold(13.0)).color(theme::AMBER))
                    .frame_when_inactive(false);
            if ui.add_visible(open && warnings > 0, button.wrap_mode(egui::TextWrapMode::Extend)).clicked() {
                panel.ask(Intent::Open(Dialog::Warnings { ending: false }));
            }
        },
    );
    ui.spacing_mut().button_padding.x = 6.0;
    manual::button(ui);
    if widgets::icon_button(ui, icon::QUESTION, &Shortcut::Help.hint(ui, "Keys and help"), true).clicked() {
        panel.ask(Intent::Open(Dialog::Keys));
    }
    if widgets::icon_button(
        ui,
        icon::ARROW_U_UP_RIGHT,
        &Shortcut::Redo.hint(ui, "Redo"),
        open && panel.book.draft.can_redo(),
    )
    .clicked()
    {
        panel.ask(Intent::Redo);
    }
    if widgets::icon_button(
        ui,
        icon::ARROW_U_UP_LEFT,
        &Shortcut::Undo.hint(ui, "Undo"),
        open && panel.book.draft.can_undo(),
    )
    .clicked()
    {
        panel.ask(Intent::Undo);
    }
}
