//! How far a river is navigable: its control, and its marks on the map.

use egui::{Rect, Stroke, Ui, vec2};

use super::pointer::Handle;
use crate::app::editor::{EditForm, Element, fields};
use crate::app::map_view::{Canvas, regions};
use crate::app::theme::{self, icon, widgets};
use crate::map::{Cell, Map, River};
use crate::model::{Command, Shipping};

pub fn fields(ui: &mut Ui, map: &Map, river: &mut River) {
    let length = || map.navigable_reach(&River { navigable: u16::MAX, ..river.clone() }).len().max(1) as u16;
    let (whole, mut navigable) = (if is_on(map, river) { length() } else { 1 }, river.navigable > 0);
    if ui.checkbox(&mut navigable, "Ships can use it").on_hover_text("Only those that are not deep.").changed() {
        river.navigable = if navigable { whole } else { 0 };
    }
    if navigable {
        widgets::row(ui, "Navigable", "", |ui| {
            fields::spinner(ui, "Navigable", &mut river.navigable, 1..=whole);
            ui.label(widgets::muted(format!("of {whole}, from its mouth")));
        });
        ui.label(widgets::muted("Or drag the boat along it on the map."));
    }
}

fn is_on(map: &Map, river: &River) -> bool {
    river.through.iter().all(|&cell| map.contains(cell))
}

/// The navigable hexes of one of the listed rivers, from its mouth up.
fn reach_of(form: &EditForm, canvas: &Canvas, index: usize) -> Vec<Cell> {
    let river = &form.map().rivers[index];
    if river.navigable > 0 && is_on(canvas.map(), river) { canvas.map().navigable_reach(river) } else { Vec::new() }
}

/// Of the selected river, or of all while ships that can use them are selected.
pub fn draw_navigable_reach(form: &EditForm, canvas: &Canvas) {
    let is_shallow = |ships: &Command| ships.kind().is_naval() && !form.forces().draws_deep(ships.id());
    let rivers = match form.focus.selection {
        Some(Element::River(river)) => river..river + 1,
        Some(Element::Command(side, index)) if form.built_command(side, index).is_some_and(is_shallow) => {
            0..form.map().rivers.len()
        }
        _ => return,
    };
    let cells = rivers.flat_map(|river| reach_of(form, canvas, river)).collect();
    regions::region(canvas, &cells, theme::WATER.gamma_multiply(0.45), Stroke::new(1.5, theme::DEEP_WATER));
}

/// A boat where each river ceases to be navigable.
pub fn draw_heads_of_navigation(form: &EditForm, canvas: &Canvas) -> Vec<(Rect, Handle)> {
    let head = |river| {
        let cell = *reach_of(form, canvas, river).last()?;
        // Clear of a town or a point of the river in the same hex.
        let aside = if canvas.map().town_at(cell).is_some() { canvas.town_radius() + 6.0 } else { 12.0 };
        let at = canvas.at(cell) + vec2(aside, -aside);
        canvas.painter.line_segment([canvas.at(cell), at], (1.6, theme::DEEP_WATER));
        Some((canvas.medallion(at, 9.0, icon::SAILBOAT, theme::DEEP_WATER), Handle::Head(river)))
    };
    (0..form.map().rivers.len()).filter_map(head).collect()
}
