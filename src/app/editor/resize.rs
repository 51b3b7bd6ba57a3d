use egui::Context;

use super::fields;
use super::form::{Form, Intent};
use crate::app::theme::widgets;
use crate::map::Terrain;
use crate::scenario::edit::Margins;
use crate::scenario::{WIDEST, WIDEST_FIELD, edit};
use crate::text::list;

pub struct Resize {
    margins: Margins,
    /// As typed, which may be odd.
    left: i32,
    ground: Terrain,
}

impl Default for Resize {
    fn default() -> Self {
        Self { margins: Margins::default(), left: 0, ground: Terrain::Clear }
    }
}

/// Returns whether it stays open.
pub fn resize(form: &mut Form, context: &Context, Resize { margins, left, ground }: &mut Resize) -> bool {
    let (scenario, on) = (&form.work.scenario, form.focus.on);
    let most = if scenario.is_fought_on(on) { WIDEST_FIELD } else { WIDEST } as i32;
    let edge = WIDEST as i32;
    let ((accepted, cancelled), closed) = widgets::dialog(context, "Resize the map", 420.0, |ui| {
        ui.label(widgets::muted("Hexes to add at each edge. A negative number cuts them off."));
        fields::number(ui, "Top", "", &mut margins.top, -edge..=edge);
        fields::number(ui, "Bottom", "", &mut margins.bottom, -edge..=edge);
        fields::number(ui, "Left", "", left, -edge..=edge);
        margins.left_pairs = (*left + 1).div_euclid(2);
        fields::number(ui, "Right", "", &mut margins.right, -edge..=edge);
        fields::one_of(ui, "New ground", "", ground, &Terrain::ALL.map(|terrain| (terrain, terrain.name())));
        let ((width, height), lost) = (margins.applied_to(scenario.map_of(on)), margins.casualties(scenario, on));
        if *left % 2 != 0 {
            let note = "At the left, columns go two at a time so that the same hexes still touch";
            ui.label(widgets::muted(format!("{note}: {left} counts as {}.", 2 * margins.left_pairs)));
        }
        ui.label(format!("The map will be {width} × {height} hexes."));
        let objection = match lost[..] {
            _ if width.min(height) < 1 || width.max(height) > most => {
                Some(format!("Each side must be from 1 to {most}."))
            }
            [] => None,
            _ => Some(format!("This would cut off {}. Move or delete them first.", list(lost.iter().take(6)))),
        };
        objection.iter().for_each(|objection| widgets::complaint(ui, objection));
        widgets::buttons(ui, |ui| {
            (
                ui.add_enabled(objection.is_none(), widgets::primary("Resize")).clicked(),
                ui.add(widgets::secondary("Cancel")).clicked(),
            )
        })
    });
    if accepted {
        form.work.rearrange(|scenario| edit::resize(scenario, on, *margins, *ground));
        form.ask(Intent::FrameTheMap);
    }
    !(accepted || cancelled || closed)
}
