//! The twenty formations side by side, to choose from.

use egui::{Align, Color32, Layout, RichText, Sense, StrokeKind, Ui, UiBuilder, Vec2, WidgetInfo, WidgetType, vec2};

use super::formation_diagram::diagram;
use super::manual::{self, Topic};
use super::theme::{self, widgets};
use crate::model::{Formation, Merit, Options, Rules, SideId, Stance};
use crate::text::list;

const CARD: Vec2 = vec2(174.0, 138.0);
const GAP: f32 = 5.0;
const MOST_COLUMNS: f32 = 5.0;
/// What the window keeps for the side panel, and for the bar and margins above and below.
const BESIDE: Vec2 = vec2(380.0, 140.0);
const GOOD: Color32 = Color32::from_rgb(0x9c, 0xcb, 0x9a);

/// Sizes itself to the window, less a side panel. Those that `stance` forbids are dimmed and cannot be chosen.
/// Returns the one clicked.
pub fn picker(ui: &mut Ui, current: Option<Formation>, stance: Option<Stance>, rules: &Rules) -> Option<Formation> {
    let room = ui.ctx().content_rect().size() - BESIDE;
    let columns = ((room.x + GAP) / (CARD.x + GAP)).floor().clamp(2.0, MOST_COLUMNS);
    let (mut clicked, height) = (None, room.y.max(CARD.y));
    ui.set_width(columns * (CARD.x + GAP) - GAP);
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        for row in Formation::ALL.chunks(columns as usize) {
            ui.horizontal(|ui| {
                for &formation in row {
                    let allowed = stance.is_none_or(|stance| formation.stances().contains(&stance));
                    if card(ui, formation, current == Some(formation), allowed, rules) {
                        clicked = Some(formation);
                    }
                }
            });
        }
    });
    clicked
}

fn card(ui: &mut Ui, formation: Formation, lit: bool, allowed: bool, rules: &Rules) -> bool {
    let (rect, response) = ui.allocate_exact_size(CARD, if allowed { Sense::click() } else { Sense::hover() });
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, allowed, lit, formation.title()));
    let fill =
        if allowed && (lit || response.hovered() || response.has_focus()) { theme::CONTROL } else { theme::CARD };
    ui.painter().rect(rect, 5, fill, (if lit { 2.0 } else { 0.0 }, theme::GOLD), StrokeKind::Inside);
    let mut inside = ui.new_child(UiBuilder::new().max_rect(rect.shrink(6.0)).layout(Layout::top_down(Align::Min)));
    inside.spacing_mut().item_spacing.y = 1.0;
    inside.multiply_opacity(if allowed { 1.0 } else { 0.25 });
    let size = vec2(inside.available_width(), 74.0);
    let plan = diagram(&mut inside, formation, size, theme::usual_livery(SideId::at(0)).colour).rect;
    let initials: String = formation.stances().iter().flat_map(|stance| stance.name().chars().next()).collect();
    let corner = plan.right_bottom() + vec2(0.0, 7.0);
    inside.painter().text(corner, egui::Align2::RIGHT_TOP, initials, theme::bold(9.5), theme::MUTED);
    let lines = [
        (formation.title().to_owned(), theme::bold(13.0), if lit { theme::GOLD } else { theme::TEXT }),
        (formation.strength(rules), theme::plain(11.0), GOOD),
        (formation.weakness(rules), theme::plain(11.0), theme::AMBER),
    ];
    inside.add_space(3.0);
    for (text, font, colour) in lines {
        let label = egui::Label::new(RichText::new(text).font(font).color(colour));
        inside.add(label.truncate().show_tooltip_when_elided(false));
    }
    // A tooltip that held the pointer would hide the cards beside this one.
    let response = response.on_hover_ui(|ui| {
        particulars(ui, formation, rules);
        manual::cite(ui, Topic::Formations);
    });
    response.clicked()
}

/// Every strength and weakness, and the stances that allow it: the contents of a tooltip.
pub fn particulars(ui: &mut Ui, formation: Formation, rules: &Rules) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.label(widgets::strong(formation.title()));
    ui.label(widgets::muted(format!("Allowed on {}.", list(formation.stances().iter().map(|stance| stance.name())))));
    let sides = [
        (formation.strengths(rules), formation.strength(rules), GOOD),
        (formation.weaknesses(rules), formation.weakness(rules), theme::AMBER),
    ];
    for (merits, chief, colour) in sides {
        ui.add_space(4.0);
        for line in merits.iter().map(Merit::to_string).chain(merits.is_empty().then_some(chief)) {
            widgets::note(ui, line, 12.5, colour);
        }
    }
}
