//! A part of the panel that folds away to one line.

use egui::{Align2, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::State;
use crate::app::campaign_screen::intent::PanelContext;
use crate::app::theme::fitting::fitted;
use crate::app::theme::{self, icon};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fold {
    Route,
    City,
    Garrison,
    Supply,
    Regiments,
    Standing,
    Terms,
    BySea,
    Squadrons,
    Fleets,
    Aboard,
    Leader,
}

impl Fold {
    fn title(self) -> &'static str {
        [
            "Route and timing",
            "At a city",
            "Garrison",
            "Supply",
            "Regiments",
            "Other instructions",
            "Term by term",
            "By sea",
            "Squadrons",
            "Fleets",
            "Aboard",
            "Leader and staff",
        ][self as usize]
    }
}

/// Draws its heading, with a `summary` on the right, and returns whether it is open. It starts open if it is
/// `wanted`, and then stays as the player leaves it.
pub fn fold(
    panel: &mut PanelContext<State>,
    ui: &mut Ui,
    fold: Fold,
    wanted: bool,
    (summary, colour): (&str, egui::Color32),
) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::click());
    let open = panel.state.folds.get(&fold).copied().unwrap_or(wanted) ^ response.clicked();
    if response.clicked() {
        panel.state.folds.insert(fold, open);
    }
    response.widget_info(|| WidgetInfo::selected(WidgetType::CollapsingHeader, true, open, fold.title()));
    let (painter, ink) = (ui.painter(), if response.hovered() { theme::TEXT } else { theme::MUTED });
    painter.hline(rect.x_range(), rect.top() - 2.0, (1.0, theme::CARD));
    let caret = if open { icon::CARET_DOWN } else { icon::CARET_RIGHT };
    painter.text(rect.left_center(), Align2::LEFT_CENTER, caret, theme::icons(12.0), ink);
    let title = fold.title().to_uppercase();
    let title = painter.text(rect.left_center() + vec2(17.0, 0.0), Align2::LEFT_CENTER, title, theme::bold(11.0), ink);
    let galley = fitted(painter, summary.into(), theme::plain(12.0), colour, rect.right() - title.right() - 10.0);
    painter.galley(Align2::RIGHT_CENTER.align_size_within_rect(galley.size(), rect).min, galley, colour);
    open
}
