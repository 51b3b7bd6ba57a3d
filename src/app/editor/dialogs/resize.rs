use egui::Context;

use super::accept_or_cancel;
use crate::app::editor::{EditForm, EditIntent, fields};
use crate::app::theme::widgets;
use crate::map::Terrain;
use crate::scenario::edit::{self, Margins};
use crate::scenario::{WIDEST, WIDEST_FIELD};
use crate::text::list;

#[derive(Default)]
pub struct Resize {
    margins: Margins,
    /// As typed, which may be odd.
    left: i32,
    ground: Terrain,
}

impl Resize {
    pub fn show(&mut self, form: &mut EditForm, context: &Context) -> bool {
        let Self { margins, left, ground } = self;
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
            accept_or_cancel(ui, "Resize", objection.is_none())
        });
        if accepted {
            form.work.rearrange(|scenario| edit::resize(scenario, on, *margins, *ground));
            form.ask(EditIntent::FrameTheMap);
        }
        !(accepted || cancelled || closed)
    }
}
