//! The days of a week's playback, as buttons over the map.

use egui::{Align, Button, Layout, Rect, RichText, Sense, Ui, UiBuilder, WidgetInfo, WidgetType, vec2};

use super::Playback;
use crate::app::keys::Shortcut;
use crate::app::theme::{self, icon, widgets};
use crate::model::{Calendar, Day, TurnLength};

const DAY: egui::Vec2 = vec2(48.0, 28.0);
const GAP: f32 = 3.0;

impl Playback {
    pub fn strip(&mut self, ui: &mut Ui, map: Rect, calendar: Calendar) {
        if calendar.turn != TurnLength::Week {
            return;
        }
        let size = vec2((DAY.x + GAP) * Day::WEEK as f32 + 48.0, DAY.y + 12.0);
        let rect = Rect::from_center_size(map.center_bottom() - vec2(0.0, 9.0 + size.y / 2.0), size);
        ui.painter().rect_filled(rect, 6, theme::PANEL);
        let across = Layout::left_to_right(Align::Center);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(rect.shrink(6.0)).layout(across).sense(Sense::click()));
        ui.spacing_mut().item_spacing.x = GAP;
        ui.spacing_mut().button_padding.x = 8.0;
        let (glyph, name) = if self.is_paused() { (icon::PLAY, "Go on") } else { (icon::PAUSE, "Pause") };
        let name = Shortcut::Pause.hint(&ui, name);
        if widgets::icon_button(&mut ui, glyph, &name, true).clicked() {
            self.pause_or_resume();
            ui.ctx().request_repaint();
        }
        ui.spacing_mut().button_padding.x = 0.0;
        let steps = [Shortcut::DayBefore.hint(&ui, "back"), Shortcut::DayAfter.hint(&ui, "on")];
        let hint = format!("Play this day and pause. Keys step a day {}.", steps.join(" or "));
        let (today, last) = (self.today(), self.today().end_of_week());
        for day in (last.0.saturating_sub(Day::WEEK - 1)..=last.0).map(Day) {
            let (date, played) = (calendar.short(day), self.days.iter().any(|known| known.0 == day));
            let brief: String = date.chars().take(date.find(' ').unwrap_or(0) + 4).collect();
            let button = match day == today {
                true => Button::new(RichText::new(brief).font(theme::bold(12.0)).color(theme::INK)).fill(theme::GOLD),
                false => Button::new(RichText::new(brief).size(12.0)),
            };
            let response = ui.add_enabled_ui(played, |ui| ui.add_sized(DAY, button)).inner;
            response
                .widget_info(|| WidgetInfo::selected(WidgetType::Button, played, day == today, format!("Play {date}")));
            if response.on_hover_text(&hint).clicked() {
                self.play_day(day);
                ui.ctx().request_repaint();
            }
        }
    }
}
