//! Showing where on screen a step's matter is, and bringing it into view.

use egui::Context;

use super::condition::Observed;
use super::frame::LastFrame;
use super::lesson::LessonStep;
use super::target::ScreenSpot;
use super::{Progress, Tutorial, spotlight, stage};
use crate::app::keys::Shortcut;

impl Tutorial {
    pub(super) fn point(&mut self, context: &Context, step: &LessonStep, frame: &LastFrame) {
        let (now, time) = (Observed { session: &self.session, frame }, context.input(|input| input.time));
        let cue = match self.progress {
            Progress::Astray(_) => return,
            Progress::At(task) => step.tasks.get(task).and_then(|task| task.cue(context, now, self.lens)),
            Progress::Ready => None,
        };
        let mentioned: Vec<ScreenSpot> =
            step.look_at.iter().filter_map(|target| target.find(context, now, self.lens)).collect();
        mentioned.iter().for_each(|&spot| spotlight::mention(context, spot));
        let is_new = cue != self.cue.map(|(cue, _)| cue);
        if is_new {
            self.cue = cue.map(|cue| (cue, time));
        }
        self.cue.into_iter().for_each(|(cue, since)| spotlight::beckon(context, cue.spot, (time - since) as f32));
        self.hand.iter_mut().for_each(|hand| hand.work(context, now, cue));

        // Only when asked or as a step begins, so that the player is free to look elsewhere.
        let may_fetch = self.hand.is_some() || self.step_began.is_none();
        for spot in cue.map(|cue| cue.spot).into_iter().chain(mentioned) {
            match spot {
                ScreenSpot::Hidden(node) if (may_fetch || is_new) && !stage::is_busy(context) => {
                    stage::scroll_to(context, node)
                }
                ScreenSpot::OffTheMap if may_fetch => self.show_the_whole_map(context),
                _ => {}
            }
        }
        if stage::is_busy(context) {
            context.request_repaint();
        }
    }

    fn show_the_whole_map(&mut self, context: &Context) {
        match self.session.screen_mut() {
            Some(screen) => screen.map.camera = self.lesson.camera(),
            None if let Some(chord) = Shortcut::WholeMap.chord(context).filter(|_| !stage::is_busy(context)) => {
                stage::press(context, chord.modifiers(), chord.key)
            }
            None => {}
        }
    }

    /// How many of the things that the step speaks of, or asks to be clicked, are not in view.
    #[cfg(test)]
    pub fn targets_missing(&self, context: &Context) -> usize {
        let Some(step) = self.current() else { return 0 };
        let frame = stage::hold(context, super::card::height(context, self.lesson));
        let now = Observed { session: &self.session, frame: &frame };
        let cue = matches!(self.progress, Progress::At(_)).then(|| self.cue.map(|(cue, _)| cue.spot));
        let spots = step.look_at.iter().map(|target| target.find(context, now, self.lens)).chain(cue);
        spots.filter(|spot| spot.and_then(ScreenSpot::rect).is_none()).count()
    }
}
