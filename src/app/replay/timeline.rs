//! The bar under the map: play and step, and the slider with its dates and battles.

use egui::{Align2, Rangef, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::ReplayScreen;
use super::controls::ReplayAction;
use super::fights::MarkedFight;
use crate::app::keys::Shortcut;
use crate::app::screens::plots::day_after;
use crate::app::theme::{self, icon, livery, widgets};
use crate::game::Game;

const HEIGHT: f32 = 62.0;
/// From the top of the bar, the middles of the marks, the rail and the dates.
const ROWS: [f32; 3] = [11.0, 33.0, 53.0];
const DATE_WIDTH: f32 = 104.0;
const SPEEDS: [u8; 3] = [1, 2, 4];

/// Where the turns lie on screen.
#[derive(Clone, Copy)]
struct Rail {
    area: Rect,
    span: Rangef,
    turns: usize,
}

impl Rail {
    fn pitch(self) -> f32 {
        self.span.span() / self.turns.max(1) as f32
    }

    fn at(self, turn: f32, row: usize) -> egui::Pos2 {
        pos2(self.span.min + turn * self.pitch(), self.area.top() + ROWS[row])
    }

    fn turn_at(self, x: f32) -> usize {
        ((x - self.span.min) / self.pitch()).round() as usize
    }
}

impl ReplayScreen {
    pub(super) fn timeline(&mut self, ui: &mut Ui, game: &Game) {
        if let Some(apology) = self.evenings.apology(game) {
            widgets::complaint(ui, &apology);
        }
        let across = egui::Layout::left_to_right(egui::Align::Center);
        ui.allocate_ui_with_layout(vec2(ui.available_width(), HEIGHT), across, |ui| {
            self.transport(ui, game);
            let area = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover()).0;
            let rail = Rail { area, span: area.x_range().shrink(44.0), turns: self.evenings.last_turn() };
            self.slider(ui, game, rail);
            self.marks(ui, game, rail);
        });
    }

    fn transport(&mut self, ui: &mut Ui, game: &Game) {
        let (unit, position) = (game.theatre().calendar.turn.name(), self.position());
        let (has_past, has_future) = (position > 0.0, position < self.evenings.last_turn() as f32);
        ui.spacing_mut().button_padding.x = 6.0;
        let back = Shortcut::TurnBack.hint(ui, &format!("A {unit} back"));
        if widgets::icon_button(ui, icon::CARET_LEFT, &back, has_past).clicked() {
            self.act(ReplayAction::Back, game);
        }
        let play = ui.add_sized([120.0, 34.0], widgets::primary(if self.playing { "Pause" } else { "Play" }));
        if play.on_hover_text(Shortcut::PlayOrPause.hint(ui, "Play or pause")).clicked() {
            self.act(ReplayAction::PlayOrPause, game);
        }
        let on = Shortcut::TurnOn.hint(ui, &format!("A {unit} on"));
        if widgets::icon_button(ui, icon::CARET_RIGHT, &on, has_future).clicked() {
            self.act(ReplayAction::On, game);
        }
        let speeds = SPEEDS.map(|speed| widgets::segment(speed, format!("{speed}×"), "How fast it plays"));
        self.speed = widgets::segmented(ui, 104.0, Some(self.speed), speeds).unwrap_or(self.speed);
    }

    fn slider(&mut self, ui: &Ui, game: &Game, rail: Rail) {
        let grip = Rect::from_x_y_ranges(rail.span.expand(10.0), rail.area.top() + 22.0..=rail.area.bottom());
        let response = ui.interact(grip, ui.id().with("time"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::slider(true, self.turn as f64, "Time"));
        if let Some(pointer) = response.interact_pointer_pos() {
            self.go_to(rail.turn_at(pointer.x));
        }
        let (painter, calendar, here) = (ui.painter(), game.theatre().calendar, self.position());
        let bar = |from: f32, to: f32, colour| {
            painter.rect_filled(Rect::from_two_pos(rail.at(from, 1), rail.at(to, 1)).expand2(vec2(0.0, 3.0)), 3, colour)
        };
        bar(0.0, rail.turns as f32, theme::HOVER);
        bar(0.0, here, theme::GOLD);
        if let Some(missing) = self.evenings.first_missing() {
            bar((missing as f32 - 0.5).max(0.0), rail.turns as f32 - 0.5, theme::WELL);
        }
        let every = (DATE_WIDTH / rail.pitch()).ceil().max(1.0) as usize;
        for turn in 0..=rail.turns {
            let (foot, is_dated) = (rail.at(turn as f32, 1) + vec2(0.0, 6.0), turn.is_multiple_of(every));
            if is_dated || rail.pitch() >= 6.0 {
                painter.line_segment([foot, foot + vec2(0.0, if is_dated { 6.0 } else { 3.0 })], (1.0, theme::MUTED));
            }
            if is_dated {
                let date = calendar.short(day_after(game, turn));
                painter.text(rail.at(turn as f32, 2), Align2::CENTER_CENTER, date, theme::plain(11.5), theme::MUTED);
            }
        }
        let radius = if response.hovered() || response.dragged() { 9.5 } else { 8.0 };
        painter.circle(rail.at(here, 1), radius, theme::GOLD, (2.0, theme::PANEL));
        response.on_hover_cursor(egui::CursorIcon::PointingHand);
    }

    /// One for each turn with a fight, in the colour of whoever won its bloodiest.
    fn marks(&mut self, ui: &Ui, game: &Game, rail: Rail) {
        let known: Vec<&MarkedFight> = self.fights.iter().filter(|fight| self.eyes.know_of(&fight.event)).collect();
        let (radius, mut clicked) = ((rail.pitch() / 2.0).clamp(3.5, 10.0), None);
        for fights in known.chunk_by(|one, next| one.turn == next.turn) {
            let (first, at) = (fights[0], rail.at(fights[0].turn as f32, 0));
            let place = Rect::from_center_size(at, vec2(2.0 * radius, 22.0));
            let response = ui.interact(place, ui.id().with(("fight", first.turn)), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Go to: {}", first.title)));
            let edge = if response.hovered() { theme::GOLD } else { livery(&self.art.theatre, first.victor).light };
            ui.painter().circle(at, radius, livery(&self.art.theatre, first.victor).colour, (1.2, edge));
            if radius >= 7.0 {
                let glyph = if first.afloat { icon::SAILBOAT } else { icon::SWORD };
                ui.painter().text(at, Align2::CENTER_CENTER, glyph, theme::icons((radius * 1.3).round()), theme::LABEL);
            }
            clicked = clicked.or(response.clicked().then_some((first.turn, first.cell)));
            response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_ui(|ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                for fight in fights.iter().take(6) {
                    let date = game.theatre().calendar.short(fight.event.day);
                    ui.label(widgets::strong(format!("{}, {date}", fight.title)));
                    ui.label(widgets::muted(&fight.result));
                }
            });
        }
        if let Some((turn, cell)) = clicked {
            self.go_to(turn);
            self.point_at(cell);
        }
    }
}
