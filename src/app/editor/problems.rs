//! The live list of problems. A click goes to the place of each.

use egui::{AtomExt, Panel, RichText, ScrollArea, Ui};

use super::form::{Form, Intent};
use crate::app::theme::{self, icon, widgets};
use crate::scenario::Severity;
use crate::text::count;

const ROW: f32 = 22.0;

pub fn problem_list(form: &mut Form, ui: &mut Ui) {
    let panel = Panel::bottom("problems").exact_size(124.0).resizable(false).show_separator_line(false);
    panel.frame(widgets::panel(theme::CARD, 12, 6)).show(ui, |ui| {
        let problems = &form.work.problems;
        let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
        ui.label(widgets::caption(&format!(
            "{}, {}",
            count(errors, "error"),
            count(problems.len() - errors, "warning")
        )));
        if problems.is_empty() {
            ui.label(widgets::muted("Nothing is wrong. It is ready to play."));
        }
        let spacing = ui.spacing_mut();
        spacing.item_spacing.y = 0.0;
        spacing.interact_size.y = ROW;
        spacing.button_padding.y = 2.0;
        let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show_rows(
            ui,
            ROW,
            problems.len(),
            |ui, range| {
                problems[range].iter().fold(None, |clicked, problem| {
                    let (glyph, colour) = if problem.severity == Severity::Error {
                        (icon::X_CIRCLE, theme::AMBER)
                    } else {
                        (icon::WARNING, theme::MUTED)
                    };
                    let parts = (
                        RichText::new(glyph).font(theme::icons(14.0)).color(colour),
                        RichText::new(&problem.message).size(12.5).atom_shrink(true),
                    );
                    let response = ui
                        .add(egui::Button::new(parts).truncate().frame_when_inactive(false))
                        .on_hover_text(&problem.message);
                    response
                        .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &problem.message));
                    clicked.or(response.clicked().then(|| problem.spot.clone()))
                })
            },
        );
        list.inner.into_iter().for_each(|spot| form.ask(Intent::GoTo(spot)));
    });
}
