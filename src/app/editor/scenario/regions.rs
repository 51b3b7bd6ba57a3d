//! The names that are lettered across a campaign's map.

use egui::Ui;

use crate::app::editor::{EditForm, fields};
use crate::app::theme::widgets;
use crate::map::{Cell, Region};

pub fn region_list(form: &mut EditForm, ui: &mut Ui) {
    let map = &mut form.work.scenario.map;
    let last = Cell::new(map.width().saturating_sub(1) as u16, map.terrain.len().saturating_sub(1) as u16);
    fields::seek(ui, &mut form.sought.field, "regions");
    widgets::section(ui, "Regions");
    ui.label(widgets::muted("Each name is spread across the map from one hex to another."));
    fields::list(ui, "region", &mut map.regions, |ui, region| {
        ui.horizontal(|ui| {
            fields::narrow(ui, 150.0, |ui| fields::line(ui, "Region", &mut region.name, ""));
            for (end, cell) in [("from", &mut region.from), ("to", &mut region.to)] {
                ui.label(widgets::muted(end));
                let most = Cell::new(last.col.max(cell.col), last.row.max(cell.row));
                fields::spinner(ui, &format!("Column {end}"), &mut cell.col, 0..=most.col);
                fields::spinner(ui, &format!("Row {end}"), &mut cell.row, 0..=most.row);
            }
        });
    });
    if ui.button("Add a region").clicked() {
        let [from, to] = [1, 2].map(|third| Cell::new(last.col / 3 * third, last.row / 2));
        map.regions.push(Region { name: "New region".into(), from, to });
    }
}
