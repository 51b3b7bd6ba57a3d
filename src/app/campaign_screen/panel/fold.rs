//! A part of the panel that folds away to one line.

use egui::{Align2, Color32, Painter, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::OrderPanel;
use crate::app::theme;
use crate::app::theme::fitting::fitted;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fold {
    Route,
    City,
    Garrison,
    Bridges,
    Supply,
    Regiments,
    Standing,
    Terms,
    BySea,
    Squadrons,
    Fleets,
    Aboard,
    Leader,
    ByHand,
    Task,
    Meeting,
    DayByDay,
    Dispatches,
    Tonight,
    Warnings,
}

/// Those that the player has opened or closed.
pub type Folds = std::collections::BTreeMap<Fold, bool>;

impl Fold {
    fn title(self) -> &'static str {
        [
            "Route and timing",
            "At a city",
            "Garrison",
            "Bridges",
            "Supply",
            "Regiments",
            "Other instructions",
            "Term by term",
            "By sea",
            "Squadrons",
            "Fleets",
            "Aboard",
            "Leader and staff",
            "Order it yourself",
            "Place and pace",
            "On meeting the enemy",
            "Day by day",
            "All dispatches",
            "Tonight's orders",
            "The staff points out",
        ][self as usize]
    }
}

/// Draws its heading, with a `summary` on the right, and returns whether it is open. It starts open if it is
/// `wanted`, and then stays as the player leaves it.
pub fn fold(panel: &mut OrderPanel, ui: &mut Ui, fold: Fold, wanted: bool, summary: &str) -> bool {
    coloured_fold(panel, ui, fold, wanted, summary, theme::MUTED)
}

pub fn coloured_fold(
    panel: &mut OrderPanel,
    ui: &mut Ui,
    fold: Fold,
    wanted: bool,
    summary: &str,
    colour: Color32,
) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::click());
    let open = panel.state.folds.get(&fold).copied().unwrap_or(wanted) ^ response.clicked();
    if response.clicked() {
        panel.state.folds.insert(fold, open);
        // Or a fold at the foot of the panel would seem not to open.
        let first_lines = rect.with_max_y(rect.bottom() + if open { 80.0 } else { 0.0 });
        ui.scroll_to_rect_animation(first_lines, None, egui::style::ScrollAnimation::none());
    }
    response.widget_info(|| WidgetInfo::selected(WidgetType::CollapsingHeader, true, open, fold.title()));
    let (painter, ink) = (ui.painter(), if response.hovered() { theme::TEXT } else { theme::MUTED });
    painter.hline(rect.x_range(), rect.top() - 2.0, (1.0, theme::CARD));
    let title = paint_heading(painter, rect, open, &fold.title().to_uppercase(), ink);
    let galley = fitted(painter, summary.into(), theme::plain(12.0), colour, rect.right() - title.right() - 10.0);
    painter.galley(Align2::RIGHT_CENTER.align_size_within_rect(galley.size(), rect).min, galley, colour);
    open
}

/// A caret and a title at the left of a row. Returns where the title is.
pub fn paint_heading(painter: &Painter, row: Rect, open: bool, title: &str, ink: Color32) -> Rect {
    painter.text(row.left_center(), Align2::LEFT_CENTER, theme::caret(open), theme::icons(12.0), ink);
    painter.text(row.left_center() + vec2(17.0, 0.0), Align2::LEFT_CENTER, title, theme::bold(11.0), ink)
}
