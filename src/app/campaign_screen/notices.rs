//! What is shown over the map for a moment.

use egui::{Event, Ui};

use crate::app::map_scene::draw_caption;
use crate::app::map_view::Canvas;
use crate::app::settings::Settings;
use crate::app::theme;
use crate::map::Cell;

/// Each with the seconds that it has left.
#[derive(Default)]
pub struct Notices {
    /// A hex that a dispatch or warning pointed at.
    beacon: Option<(Cell, f32)>,
    announcement: Option<(String, f32)>,
    /// The places of the letter under the pointer.
    pub glance: Option<[Cell; 2]>,
}

impl Notices {
    pub fn announce(&mut self, text: &str) {
        self.announcement = Some((text.into(), 2.5));
    }

    pub fn announcement(&self) -> Option<&str> {
        self.announcement.as_ref().map(|(text, _)| text.as_str())
    }

    pub fn ring(&mut self, cell: Cell) {
        self.beacon = Some((cell, 1.2));
    }

    pub fn pass_time(&mut self, ui: &Ui, elapsed: f32, settings: &Settings) {
        let speed = settings.animation_speed;
        self.glance = None;
        // With animations off the ring stands still until the next key or click.
        let is_a_press = |event: &Event| {
            matches!(event, Event::Key { pressed: true, .. } | Event::PointerButton { pressed: true, .. })
        };
        if speed.factor().is_some() || ui.input(|input| input.events.iter().any(is_a_press)) {
            self.beacon.iter_mut().for_each(|(_, left)| *left -= speed.age(elapsed));
        }
        self.announcement.iter_mut().for_each(|(_, left)| *left -= elapsed);
        self.beacon.take_if(|(_, left)| *left <= 0.0);
        self.announcement.take_if(|(_, left)| *left <= 0.0);
        if self.beacon.is_some() && speed.factor().is_some() || self.announcement.is_some() {
            ui.ctx().request_repaint();
        }
    }

    /// A playback's `caption` takes the place of an announcement.
    pub fn draw(&self, canvas: &Canvas, caption: Option<&str>) {
        for cell in self.glance.into_iter().flatten() {
            canvas.painter.circle_stroke(canvas.at(cell), canvas.town_radius() + 12.0, (4.0, theme::JAM));
        }
        if let Some((cell, left)) = self.beacon {
            let swell = (left * 1.7).fract();
            let radius = canvas.town_radius() + 8.0 + 44.0 * swell;
            canvas.painter.circle_stroke(canvas.at(cell), radius, (4.0, theme::JAM.gamma_multiply(1.0 - swell)));
        }
        if let Some(text) = caption.or(self.announcement()) {
            draw_caption(canvas, text);
        }
    }
}
