//! A guided game: an ordinary session, and a coach who watches it and says what to do next.

mod answer;
mod astray;
mod card;
mod condition;
mod dialogs;
mod frame;
mod hand;
mod lesson;
mod pointing;
mod spotlight;
mod stage;
mod target;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use egui::{Context, Ui};

pub use dialogs::choose_a_lesson;
#[cfg(test)]
pub use lesson::LESSONS;
pub use lesson::Lesson;

use super::campaign_screen::CampaignScreen;
use super::map_view::{Lens, MapArt};
use super::services::{Request, Services};
use super::session::Session;
use super::settings::{Bookmark, Tables};
use crate::model::SideId;
use astray::Leeway;
use card::CardChoice;
use condition::Observed;
use frame::LastFrame;
use hand::Hand;
use lesson::LessonStep;
use target::Cue;

const PUPIL: SideId = SideId(0);

#[derive(PartialEq)]
enum Progress {
    /// At one of the step's tasks.
    At(usize),
    /// There was nothing to do, or it was done before the step began. It waits to be read.
    Ready,
    /// And how.
    Astray(String),
}

pub struct Tutorial {
    lesson: &'static Lesson,
    session: Session,
    /// Past the last, the lesson is over.
    step: usize,
    leeway: Leeway,
    progress: Progress,
    /// The step has been seen undone, so it ends by itself when it is done.
    attempted: bool,
    hand: Option<Hand>,
    asked_to_save: bool,
    /// The session is new, and the last frame was not of it.
    just_set: bool,
    /// Seconds on egui's clock.
    step_began: Option<f64>,
    /// What is being pointed at, and since when.
    cue: Option<(Cue, f64)>,
    lens: Option<Lens>,
    /// In place of the player's own. Each step opens both again, since it may point into them.
    tables: Tables,
}

impl Tutorial {
    /// From a step's checkpoint.
    pub fn new(lesson: &'static Lesson, step: usize) -> Result<Self, String> {
        let game = lesson.checkpoint(step)?;
        Ok(Self {
            lesson,
            step,
            leeway: Leeway::new(&game, lesson.steps.get(step..).unwrap_or_default()),
            session: Session::new(game).without_autosaves(),
            progress: Progress::At(0),
            attempted: false,
            hand: None,
            asked_to_save: false,
            just_set: true,
            step_began: None,
            cue: None,
            lens: None,
            tables: Tables::BOTH,
        })
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    fn current(&self) -> Option<&'static LessonStep> {
        self.lesson.steps.get(self.step)
    }

    pub fn show(&mut self, ui: &mut Ui, services: &mut Services) {
        let context = &ui.ctx().clone();
        let height = card::height(context, self.lesson);
        let frame = if self.current().is_some() { stage::hold(context, height) } else { Arc::default() };
        let step_before = self.step;
        if !self.just_set {
            self.judge(&frame);
        }
        if self.step != step_before {
            self.tables = Tables::BOTH;
        }
        // The coach is a frame behind, and has to see a playback's end.
        if self.step != step_before || frame.is_playing_back() {
            context.request_repaint();
        }
        self.show_session(ui, services);
        let finished = self.current().is_none();
        let bookmark = services.settings.lessons.entry(self.lesson.key.clone()).or_default();
        *bookmark = Bookmark { finished: bookmark.finished || finished, step: if finished { 0 } else { self.step } };

        let Some(step) = self.current() else {
            if let Some(request) = dialogs::summary(context, self.lesson) {
                *services.request = Some(request);
            }
            return;
        };
        self.point(context, step, &frame);
        self.step_began.get_or_insert(context.input(|input| input.time));
        // Where the hand cannot do a step, its answer does.
        let given_up =
            self.hand.as_ref().is_some_and(|hand| hand.is_stuck() || matches!(self.progress, Progress::Astray(_)));
        if let Some(choice) = self.card(context, step, &frame, height).or(given_up.then_some(CardChoice::Skip)) {
            self.act_on(choice, context, services);
            context.request_repaint();
        }
    }

    fn show_session(&mut self, ui: &mut Ui, services: &mut Services) {
        // The choice of how to fight is part of the lesson, whatever the player usually does.
        let usual = services.settings.way_to_fight.take();
        std::mem::swap(&mut services.settings.tables, &mut self.tables);
        self.session.show(ui, services);
        std::mem::swap(&mut services.settings.tables, &mut self.tables);
        services.settings.way_to_fight = services.settings.way_to_fight.or(usual);
        self.lens = services.backdrop.as_ref().map(|backdrop| backdrop.lens);

        // A save would become "Continue", and come back with no coach.
        self.asked_to_save |= self.session.saving.take().is_some();
        self.asked_to_save = self.asked_to_save && !dialogs::no_need_to_save(ui.ctx());
        if std::mem::take(&mut self.just_set) {
            self.clear_the_screen();
            ui.ctx().request_repaint();
        }
    }

    /// A new session opens with the briefing or the last turn's news, and the coach stands in for both.
    fn clear_the_screen(&mut self) {
        let game = self.session.game();
        let mut clear = CampaignScreen::new(Arc::new(MapArt::new(game.theatre().clone())), game, PUPIL);
        let selected = self.current().into_iter().flat_map(|step| &step.selected);
        clear.select(selected.filter_map(|name| game.theatre().army_list.find(PUPIL, name)).collect());
        clear.map.camera = self.lesson.camera();
        if let Some(screen) = self.session.screen_mut() {
            *screen = clear;
        }
    }

    fn judge(&mut self, frame: &LastFrame) {
        let now = Observed { session: &self.session, frame };
        let Some(step) = self.current().filter(|_| now.is_still() && !frame.is_blank()) else { return };
        if step.needless_if.as_ref().is_some_and(|condition| condition.holds(now)) {
            // The leeway stays, since a later step may still find that the turn went wrong.
            self.step += 1;
            self.progress = Progress::At(0);
            self.hand = None;
            return self.judge(frame);
        }
        let reached = step.tasks.iter().rposition(|task| task.until.holds(now)).map_or(0, |task| task + 1);
        let setback = || step.setback.clone().unwrap_or("The turn did not go as the lesson expects.".into());
        self.progress = match self.leeway.breach(now) {
            Some(how) => Progress::Astray(how),
            None if reached == step.tasks.len() && self.attempted => return self.go_on(),
            None if reached == step.tasks.len() => Progress::Ready,
            None if self.leeway.has_run_out(now) => Progress::Astray(setback()),
            None => Progress::At(reached),
        };
        self.attempted |= matches!(self.progress, Progress::At(_));
        self.hand.take_if(|_| self.progress == Progress::Ready);
    }

    /// To the next step, with the game as the player has made it.
    fn go_on(&mut self) {
        self.step += 1;
        self.leeway = Leeway::new(self.session.game(), &self.lesson.steps[self.step..]);
        let has_tasks = self.current().is_some_and(|step| !step.tasks.is_empty());
        self.progress = if has_tasks { Progress::At(0) } else { Progress::Ready };
        self.attempted = false;
        self.hand = None;
        self.step_began = None;
        self.cue = None;
    }

    fn act_on(&mut self, choice: CardChoice, context: &Context, services: &mut Services) {
        let step = match choice {
            CardChoice::Next => return self.go_on(),
            CardChoice::Show => return self.hand = Some(Hand::new(context)),
            CardChoice::Stop => return self.hand = None,
            CardChoice::Leave => return *services.request = Some(Request::Leave),
            CardChoice::Back => self.step.saturating_sub(1),
            CardChoice::Retry => self.step,
            CardChoice::Skip => self.step + 1,
        };
        *services.request = Some(self.lesson.request(step));
    }
}
