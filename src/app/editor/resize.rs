use egui::Context;

use super::{Editor, fields};
use crate::app::chart::{Camera, bounds};
use crate::app::theme::widgets;
use crate::map::Terrain;
use crate::scenario::WIDEST;
use crate::scenario::edit::Margins;
use crate::text::list;

pub struct Resize {
    margins: Margins,
    ground: Terrain,
}

impl Default for Resize {
    fn default() -> Self {
        Self { margins: Margins::default(), ground: Terrain::Clear }
    }
}

impl Editor {
    /// Returns whether it stays open.
    pub(super) fn resize(&mut self, context: &Context, Resize { margins, ground }: &mut Resize) -> bool {
        let (scenario, most) = (&self.work.scenario, WIDEST as i32);
        let ((accepted, cancelled), closed) = widgets::dialog(context, "Resize the map", 420.0, |ui| {
            ui.label(widgets::muted("Hexes to add at each edge. A negative number cuts them off."));
            fields::number(ui, "Top", "", &mut margins.top, -most..=most);
            fields::number(ui, "Bottom", "", &mut margins.bottom, -most..=most);
            fields::number(
                ui,
                "Left, in pairs",
                "Columns go two at a time here, so that the same hexes still touch.",
                &mut margins.left_pairs,
                -most..=most,
            );
            fields::number(ui, "Right", "", &mut margins.right, -most..=most);
            fields::one_of(ui, "New ground", "", ground, &Terrain::ALL.map(|terrain| (terrain, terrain.name())));
            let ((width, height), lost) = (margins.applied_to(&scenario.map), margins.casualties(scenario));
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
            self.work.scenario.resize(*margins, *ground);
            self.work.commit(None);
            self.redraw();
            self.camera = Camera::framing(bounds(&self.atlas.theatre.map).expand(1.0));
        }
        !(accepted || cancelled || closed)
    }
}
