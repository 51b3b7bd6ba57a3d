//! The live list of problems. A click goes to the place of each.

use egui::{AtomExt, Panel, Response, RichText, ScrollArea, Ui};

use super::{EditForm, EditIntent};
use crate::app::theme::{self, icon, widgets};
use crate::scenario::{Problem, Severity};
use crate::text::count;

const ROW: f32 = 22.0;

pub fn problem_list(form: &mut EditForm, ui: &mut Ui) {
    let panel = Panel::bottom("problems").exact_size(124.0).resizable(false).show_separator_line(false);
    panel.frame(widgets::panel(theme::CARD, 12, 6)).show(ui, |ui| {
        let problems = &form.work.problems;
        let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
        let warnings = problems.len() - errors;
        ui.label(widgets::caption(&format!("{}, {}", count(errors, "error"), count(warnings, "warning"))));
        if problems.is_empty() {
            ui.label(widgets::muted("Nothing is wrong. It is ready to play."));
        }
        let spacing = ui.spacing_mut();
        spacing.item_spacing.y = 0.0;
        spacing.interact_size.y = ROW;
        spacing.button_padding.y = 2.0;
        let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        list.show_rows(ui, ROW, problems.len(), |ui, range| {
            for problem in &problems[range] {
                if problem_row(ui, problem).clicked() {
                    form.intents.push(EditIntent::GoTo(problem.spot.clone()));
                }
            }
        });
    });
}

fn problem_row(ui: &mut Ui, problem: &Problem) -> Response {
    let (glyph, colour) = match problem.severity {
        Severity::Error => (icon::X_CIRCLE, theme::AMBER),
        Severity::Warning => (icon::WARNING, theme::MUTED),
    };
    let mark = RichText::new(glyph).font(theme::icons(14.0)).color(colour);
    let message = RichText::new(&problem.message).size(12.5).atom_shrink(true);
    let response = ui.add(egui::Button::new((mark, message)).truncate().frame_when_inactive(false));
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &problem.message));
    response.on_hover_text(&problem.message)
}
