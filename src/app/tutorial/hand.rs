//! "Do it for me": a pointer that makes the step's own gestures on the real controls, slowly enough to be followed.

use egui::{Context, Key, Modifiers, Pos2};

use super::condition::Observed;
use super::target::Cue;
use super::{spotlight, stage};
use crate::app::settings::AnimationSpeed;

/// Seconds. At any speed they are together longer than a double click.
const TRAVEL: f32 = 0.5;
const DWELL: f32 = 0.3;
/// Seconds with nothing to click or to watch.
const PATIENCE: f32 = 4.0;
const MOST_GESTURES: u8 = 16;

pub struct Hand {
    from: Pos2,
    at: Pos2,
    travelling: f32,
    waiting: f32,
    gestures: u8,
}

impl Hand {
    pub fn new(context: &Context) -> Self {
        let at = context.pointer_latest_pos().unwrap_or(context.content_rect().center_bottom());
        Self { from: at, at, travelling: 0.0, waiting: 0.0, gestures: 0 }
    }

    pub fn is_stuck(&self) -> bool {
        self.waiting > PATIENCE || self.gestures > MOST_GESTURES
    }

    pub fn work(&mut self, context: &Context, now: Observed, cue: Option<Cue>) {
        let elapsed = context.input(|input| input.unstable_dt.min(0.25));
        match cue.and_then(|cue| Some((cue.spot.rect()?.center(), cue.gesture))) {
            _ if stage::is_busy(context) || now.frame.is_playing_back() => {}
            Some((goal, gesture)) => {
                self.travelling += elapsed;
                self.waiting = 0.0;
                let speed = AnimationSpeed::of(context);
                let gone = (speed.age(self.travelling) / TRAVEL).min(1.0);
                self.at = self.from.lerp(goal, egui::emath::easing::cubic_out(gone));
                if self.travelling >= TRAVEL / speed.factor_when_asked() + DWELL {
                    stage::gesture(context, gesture, goal);
                    self.from = goal;
                    self.travelling = 0.0;
                    self.gestures += 1;
                }
            }
            // A dialog's buttons are not there in its first frame, so it is given a moment.
            None if now.frame.has_dialog() && self.waiting > DWELL => {
                stage::press(context, Modifiers::NONE, Key::Escape);
                self.waiting = 0.0;
                self.gestures += 1;
            }
            None => self.waiting += elapsed,
        }
        spotlight::pointer(context, self.at, stage::is_busy(context));
        context.request_repaint();
    }
}
