//! The buttons in the map's corner, which open the tables and the planner.

use egui::{Align, Button, Layout, Rect, Response, RichText, Ui, UiBuilder, WidgetInfo, WidgetType, vec2};

use super::intent::{Intent, PanelContext};
use crate::app::keys::Shortcut;
use crate::app::settings::Tables;
use crate::app::theme::{self, icon};

/// The most of the map that it covers.
pub fn place(map: Rect) -> Rect {
    Rect::from_min_size(map.min + vec2(8.0, 8.0), vec2(470.0, 28.0))
}

fn toggle(ui: &mut Ui, glyph: &str, name: &str, lit: bool) -> Response {
    let (ink, fill) = if lit { (theme::INK, theme::GOLD) } else { (theme::TEXT, theme::PANEL) };
    let words = (RichText::new(glyph).font(theme::icons(15.0)).color(ink), RichText::new(name).size(12.5).color(ink));
    let response = ui.add(Button::new(words).fill(fill));
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, lit, name));
    response
}

pub fn tool_bar(panel: &mut PanelContext<()>, ui: &mut Ui, map: Rect, open: Tables) {
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(place(map)).layout(Layout::left_to_right(Align::Center)));
    ui.spacing_mut().button_padding.x = 8.0;
    ui.spacing_mut().item_spacing.x = 4.0;
    let is_planning = panel.scene.planning().is_some();
    if !is_planning {
        let hint = Shortcut::OrderOfBattle.hint(ui, "Every command and character, with its order");
        let button = toggle(ui, icon::TREE_VIEW, "Order of battle", open.order_of_battle).on_hover_text(hint);
        panel.on_click(button, Intent::OpenOrderOfBattle(!open.order_of_battle));
        let hint = Shortcut::MarchTable.hint(ui, "Everyone's coming days");
        let button = toggle(ui, icon::TABLE, "March table", open.marches).on_hover_text(hint);
        panel.on_click(button, Intent::OpenMarchTable(!open.marches));
    }
    if !panel.scene.is_open() {
        return;
    }
    let hint = Shortcut::Planner.hint(ui, "Name commands and a town, and the staff works out their marches");
    let button = toggle(ui, icon::PATH, "Staff planner", is_planning).on_hover_text(hint);
    panel.on_click(button, Intent::OpenOrClosePlanner);
    if let idle @ 1.. = panel.book.without_orders().count() {
        let hint = Shortcut::NextIdle.hint(ui, "Commands without orders. Click for the next.");
        let button =
            Button::new(RichText::new(format!("{idle} idle")).size(12.5).color(theme::GOLD)).fill(theme::PANEL);
        panel.on_click(ui.add(button).on_hover_text(hint), Intent::SelectNextIdle);
    }
}
