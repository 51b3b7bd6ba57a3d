//! One speed for everything that moves by itself.

use egui::style::ScrollAnimation;
use egui::{Context, Id, Rangef};
use serde::{Deserialize, Serialize};

/// Seconds for a dialog to fade in or a fold to open, at the normal speed.
const FADE: f32 = 0.08;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum AnimationSpeed {
    Slow,
    #[default]
    Normal,
    Fast,
    Off,
}

impl AnimationSpeed {
    pub const ALL: [(Self, &str); 4] =
        [(Self::Slow, "Slow"), (Self::Normal, "Normal"), (Self::Fast, "Fast"), (Self::Off, "Off")];

    /// The one in effect, for what is drawn far from the settings.
    pub fn of(context: &Context) -> Self {
        context.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    /// None when nothing is animated.
    pub fn factor(self) -> Option<f32> {
        [Some(0.6), Some(1.0), Some(2.2), None][self as usize]
    }

    /// For what the player has asked to see played, which must move even when animations are off.
    pub fn factor_when_asked(self) -> f32 {
        self.factor().unwrap_or(1.0)
    }

    /// How far an ornament has come after so many seconds. With animations off it is over at once.
    pub fn age(self, seconds: f32) -> f32 {
        self.factor().map_or(f32::INFINITY, |factor| seconds * factor)
    }

    pub(super) fn install(self, context: &Context) {
        if context.data(|data| data.get_temp(Id::NULL)) == Some(self) {
            return;
        }
        context.data_mut(|data| data.insert_temp(Id::NULL, self));
        let (stretch, usual) = (self.factor().map_or(0.0, f32::recip), ScrollAnimation::default());
        context.all_styles_mut(|style| {
            style.animation_time = FADE * stretch;
            style.scroll_animation = self.factor().map_or(ScrollAnimation::none(), |factor| {
                let duration = Rangef::new(usual.duration.min * stretch, usual.duration.max * stretch);
                ScrollAnimation::new(usual.points_per_second * factor, duration)
            });
        });
    }
}
