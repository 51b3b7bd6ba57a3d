//! The coach's card: a strip of paper under the game, which has the rest of the window to itself.

use egui::text::LayoutJob;
use egui::{
    Align, Area, Button, Color32, Context, Id, LayerId, Layout, Order, Rect, RichText, Sense, TextFormat, Ui,
    UiBuilder, Vec2, pos2, vec2,
};

use super::frame::LastFrame;
use super::lesson::{Lesson, LessonStep};
use super::spotlight::{DEEP_MARK, MARK};
use super::{Progress, Tutorial};
use crate::app::keys::Shortcut;
use crate::app::manual;
use crate::app::settings::AnimationSpeed;
use crate::app::theme::{self, icon};

const MARGIN: Vec2 = vec2(20.0, 13.0);
const GAP: f32 = 24.0;
const HEADING: f32 = 31.0;
const CONTROLS: f32 = 216.0;
const LEAST_HEIGHT: f32 = 92.0;
const TASK: f32 = 20.0;
const WARNING: Color32 = Color32::from_rgb(0x9a, 0x3f, 0x0e);
const ASTRAY_PAPER: Color32 = Color32::from_rgb(0xf7, 0xdf, 0xc0);

#[derive(Clone, Copy, PartialEq)]
pub enum CardChoice {
    Back,
    Next,
    Skip,
    Show,
    Stop,
    Retry,
    Leave,
}

/// Above any dialog, so that the card can be read and used while one is open.
pub fn layer() -> LayerId {
    LayerId::new(Order::Tooltip, Id::new("coach"))
}

/// The widths of the text and of the list of tasks, and the size of the text.
fn measures(context: &Context) -> (f32, f32, f32) {
    let room = (context.viewport_rect().width() - 2.0 * (MARGIN.x + GAP) - CONTROLS).clamp(300.0, 1280.0);
    let tasks = (room * 0.27).max(215.0);
    (room - tasks, tasks, if room > 1200.0 { 15.5 } else { 14.0 })
}

/// That of the lesson's longest step, so that the map does not jump from one to the next.
pub fn height(context: &Context, lesson: &Lesson) -> f32 {
    let (width, _, size) = measures(context);
    let text = |step: &LessonStep| {
        let mut job = marked_up(&step.text, size, theme::INK);
        job.wrap.max_width = width;
        context.fonts_mut(|fonts| fonts.layout_job(job)).size().y
    };
    (lesson.steps.iter().map(|step| HEADING + text(step)).fold(LEAST_HEIGHT, f32::max) + 2.0 * MARGIN.y).ceil()
}

/// Words between asterisks are bold.
pub fn marked_up(text: &str, size: f32, color: Color32) -> LayoutJob {
    let mut job = LayoutJob::default();
    let line_height = Some((size * 1.36).round());
    for (part, font_id) in text.split('*').zip([theme::plain(size), theme::bold(size)].into_iter().cycle()) {
        job.append(part, 0.0, TextFormat { font_id, color, line_height, ..TextFormat::default() });
    }
    job
}

impl Tutorial {
    pub(super) fn card(
        &self,
        context: &Context,
        step: &LessonStep,
        frame: &LastFrame,
        height: f32,
    ) -> Option<CardChoice> {
        let window = context.viewport_rect();
        let rect = window.with_min_y(window.bottom() - height);
        let area = Area::new(layer().id).order(layer().order).fixed_pos(rect.min).fade_in(false);
        let shown = area.constrain_to(window).constrain(false).show(context, |ui| {
            ui.allocate_rect(rect, Sense::hover());
            self.paper(ui, rect);
            let ((text, tasks, size), inner) = (measures(context), rect.shrink2(MARGIN).translate(vec2(0.0, 2.0)));
            let inner =
                Rect::from_center_size(inner.center(), vec2(text + tasks + CONTROLS + 2.0 * GAP, inner.height()));
            let mut column = |left: f32, width: f32| {
                let rect = Rect::from_min_size(inner.min + vec2(left, 0.0), vec2(width, inner.height()));
                if left > 0.0 {
                    ui.painter().vline(rect.left() - GAP / 2.0, rect.y_range(), (1.0, theme::STONE));
                }
                ui.new_child(UiBuilder::new().max_rect(rect))
            };
            self.text(&mut column(0.0, text), step, size);
            self.tasks(&mut column(text + GAP, tasks), step, frame);
            self.controls(&mut column(text + tasks + 2.0 * GAP, CONTROLS))
        });
        shown.inner
    }

    /// A new step lights it for a moment, and its upper edge shows how far the lesson has come.
    fn paper(&self, ui: &Ui, rect: Rect) {
        let age = self.step_began.map_or(0.0, |began| ui.input(|input| input.time) - began) as f32;
        let (painter, glow) = (ui.painter(), (1.0 - AnimationSpeed::of(ui).age(age) / 0.7).max(0.0));
        let paper = if self.astray().is_some() { ASTRAY_PAPER } else { theme::LABEL };
        painter.rect_filled(rect, 0, paper.lerp_to_gamma(MARK, 0.3 * glow));
        if glow > 0.0 {
            ui.ctx().request_repaint();
        }
        painter.rect_filled(rect.with_max_y(rect.top() + 5.0), 0, theme::WELL);
        let each = (rect.width() + 2.0) / self.lesson.steps.len() as f32;
        for step in 0..self.lesson.steps.len() {
            let fill = if step <= self.step { MARK } else { theme::HOVER };
            let corner = pos2(rect.left() + each * step as f32, rect.top());
            painter.rect_filled(Rect::from_min_size(corner, vec2(each - 2.0, 4.0)), 0, fill);
        }
    }

    fn astray(&self) -> Option<&str> {
        if let Progress::Astray(how) = &self.progress { Some(how) } else { None }
    }

    fn text(&self, ui: &mut Ui, step: &LessonStep, size: f32) {
        ui.spacing_mut().item_spacing = vec2(12.0, 2.0);
        let heading = vec2(ui.available_width(), HEADING - 2.0);
        let (title, ink) = self.astray().map_or((step.title.as_str(), theme::INK), |_| ("That went astray", WARNING));
        ui.allocate_ui_with_layout(heading, Layout::left_to_right(Align::Center), |ui| {
            print(ui, LayoutJob::simple_singleline(title.into(), theme::serif(25.0), ink));
            let count = format!("Step {} of {}", self.step + 1, self.lesson.steps.len());
            print(ui, marked_up(&count, 12.5, theme::FADED_INK));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                if ui.link(RichText::new("In the manual").font(theme::bold(12.5)).color(DEEP_MARK)).clicked() {
                    manual::open_at(ui.ctx(), step.manual);
                }
                ui.label(RichText::new(icon::BOOK_OPEN).font(theme::icons(15.0)).color(DEEP_MARK));
            });
        });
        let with_key = |text: String, (name, shortcut): (&str, Shortcut)| text.replace(name, &shortcut.hint(ui, name));
        let remedies = [("*Undo*", Shortcut::Undo), ("*Redo*", Shortcut::Redo)];
        let astray = self.astray().map(|how| remedies.into_iter().fold(how.to_owned(), with_key));
        print(ui, marked_up(astray.as_ref().unwrap_or(&step.text), size, theme::INK));
    }

    fn tasks(&self, ui: &mut Ui, step: &LessonStep, frame: &LastFrame) {
        ui.spacing_mut().item_spacing = vec2(7.0, 3.0);
        ui.spacing_mut().interact_size.y = TASK;
        ui.add_space(4.0);
        let skip = Shortcut::Skip.key(ui).map_or("click *Skip*".into(), |key| format!("press *{key}* to skip"));
        let mut line = |glyph: &str, text: &str, mark: Color32, ink: Color32| {
            ui.horizontal_top(|ui| {
                ui.label(RichText::new(glyph).font(theme::icons(17.0)).color(mark));
                print(ui, marked_up(text, 13.5, ink));
            });
        };
        let reached = match self.progress {
            _ if frame.is_playing_back() => {
                return line(icon::EYE, &format!("Watch, or {skip}"), DEEP_MARK, DEEP_MARK);
            }
            Progress::Astray(_) => {
                let text = "*Try the step again* puts everything back as it should be.";
                return line(icon::ARROW_COUNTER_CLOCKWISE, text, WARNING, theme::INK);
            }
            Progress::At(task) => task,
            Progress::Ready => step.tasks.len(),
        };
        for (nth, task) in step.tasks.iter().enumerate() {
            match nth.cmp(&reached) {
                std::cmp::Ordering::Less => line(icon::CHECK, &task.say, DEEP_MARK, theme::FADED_INK),
                std::cmp::Ordering::Equal => line(icon::ARROW_CIRCLE_RIGHT, &task.say, DEEP_MARK, DEEP_MARK),
                std::cmp::Ordering::Greater => line(icon::CIRCLE, &task.say, theme::STONE, theme::FADED_INK),
            }
        }
        if step.tasks.is_empty() {
            line(icon::EYE, "Have a look, then click *Next*", DEEP_MARK, DEEP_MARK);
        }
    }

    fn controls(&self, ui: &mut Ui) -> Option<CardChoice> {
        ui.spacing_mut().item_spacing = vec2(6.0, 8.0);
        ui.spacing_mut().button_padding.x = 4.0;
        ui.add_space(((ui.available_height() - 72.0) / 2.0).max(0.0));
        let (text, choice, urged) = match self.progress {
            _ if self.hand.is_some() => ("Stop", CardChoice::Stop, false),
            Progress::Astray(_) => ("Try the step again", CardChoice::Retry, true),
            Progress::Ready => ("Next", CardChoice::Next, true),
            Progress::At(_) => ("Do it for me", CardChoice::Show, false),
        };
        let mut chosen = ui.add_sized([CONTROLS, 36.0], button(text, 14.0, urged)).clicked().then_some(choice);
        ui.horizontal(|ui| {
            for (text, choice) in
                [("Back", CardChoice::Back), ("Skip step", CardChoice::Skip), ("Leave", CardChoice::Leave)]
            {
                let add = |ui: &mut Ui| ui.add_sized([(CONTROLS - 12.0) / 3.0, 28.0], button(text, 12.0, false));
                if ui.add_enabled_ui(choice != CardChoice::Back || self.step > 0, add).inner.clicked() {
                    chosen = Some(choice);
                }
            }
        });
        chosen
    }
}

/// Struck twice, since dark letters on paper come out thin.
fn print(ui: &mut Ui, mut job: LayoutJob) {
    job.wrap.max_width = ui.available_width();
    let galley = ui.painter().layout_job(job);
    let at = ui.label(galley.clone()).rect.min;
    ui.painter().galley(at, galley, theme::INK);
}

fn button(text: &str, size: f32, urged: bool) -> Button<'static> {
    let (fill, edge, ink) =
        if urged { (DEEP_MARK, DEEP_MARK, Color32::WHITE) } else { (theme::PAPER, theme::STONE, theme::INK) };
    Button::new(RichText::new(text).font(theme::bold(size)).color(ink)).fill(fill).stroke((1.0, edge))
}
