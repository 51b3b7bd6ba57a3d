//! Before a lesson and after it: the list to choose from, and the summary.

use egui::{Context, RichText, Ui};

use super::card::marked_up;
use super::lesson::{LESSONS, Lesson};
use crate::app::services::{Request, Services};
use crate::app::settings::Settings;
use crate::app::theme::{self, icon, widgets};

/// Returns whether it was closed.
pub fn choose_a_lesson(context: &Context, services: &mut Services) -> bool {
    let (cancelled, closed) = widgets::dialog(context, "Tutorial", 560.0, |ui| {
        for lesson in LESSONS.iter() {
            if let Some(step) = offer(ui, lesson, services.settings) {
                *services.request = Some(lesson.request(step));
            }
        }
        widgets::buttons(ui, |ui| ui.add(widgets::secondary("Cancel")).clicked())
    });
    cancelled || closed
}

/// Returns the step to begin at, if the lesson was chosen.
fn offer(ui: &mut Ui, lesson: &Lesson, settings: &Settings) -> Option<usize> {
    let bookmark = settings.lessons.get(&lesson.key).copied().unwrap_or_default();
    let step = if bookmark.step < lesson.steps.len() { bookmark.step } else { 0 };
    let mut afresh = false;
    let card = widgets::card_button(ui, &lesson.title, false, |ui| {
        let title = |ui: &mut Ui| ui.label(RichText::new(&lesson.title).font(theme::serif(23.0)).color(theme::GOLD));
        egui::Sides::new().show(ui, title, |ui| {
            if bookmark.finished {
                ui.label(widgets::strong("Finished").color(theme::GREEN));
                tick(ui);
            } else {
                ui.label(widgets::muted(format!("about {} minutes", lesson.minutes)));
            }
        });
        ui.label(&lesson.about);
        if step > 0 {
            ui.horizontal(|ui| {
                ui.label(widgets::muted(format!("Goes on from step {} of {}.", step + 1, lesson.steps.len())));
                afresh = ui.link(RichText::new("Start again").size(12.5)).clicked();
            });
        }
        ui.add_space(4.0);
    });
    afresh.then_some(0).or(card.clicked().then_some(step))
}

/// Returns whether it was closed.
pub fn no_need_to_save(context: &Context) -> bool {
    let text =
        "Your place is kept at every step. Leave when you like, and Tutorial in the main menu goes on from here.";
    widgets::question(context, "A lesson needs no saving", text, &["Close"], 0).is_some()
}

fn tick(ui: &mut Ui) {
    ui.label(RichText::new(icon::CHECK_CIRCLE).font(theme::icons(18.0)).color(theme::GREEN));
}

pub fn summary(context: &Context, lesson: &Lesson) -> Option<Request> {
    // A stray click beside it should not lose the summary, so only its buttons close it.
    let (request, _) = widgets::dialog(context, &format!("{}: well done", lesson.title), 640.0, |ui| {
        widgets::dialog_body(ui, |ui| {
            for line in &lesson.learnt {
                ui.horizontal_top(|ui| {
                    tick(ui);
                    ui.add(egui::Label::new(marked_up(line, 14.0, theme::TEXT)).wrap());
                });
            }
            ui.add_space(6.0);
            widgets::card(ui, |ui| ui.label(marked_up(&lesson.farewell, 14.0, theme::TEXT)));
        });
        let next = lesson.next().map(|next| (format!("Next: {}", next.title), next.request(0)));
        let ways =
            next.into_iter().chain([("New game".into(), Request::NewGame(0)), ("Main menu".into(), Request::Leave)]);
        widgets::buttons(ui, |ui| {
            let mut chosen = None;
            for (nth, (text, request)) in ways.enumerate() {
                if ui.add(if nth == 0 { widgets::primary(&text) } else { widgets::secondary(&text) }).clicked() {
                    chosen = Some(request);
                }
            }
            chosen
        })
    });
    request
}
