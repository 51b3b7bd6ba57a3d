use egui::{CentralPanel, Rect, RichText, Sense, Ui, vec2};

use crate::app::theme::{self, livery, widgets};
use crate::model::{CommandKind, Day, SideId, Theatre};

/// Covers the whole window while the players change places. It is given nothing secret, so it can show none.
/// Returns whether the next player is ready.
pub fn handover(ui: &mut Ui, theatre: &Theatre, side: SideId, today: Day) -> bool {
    let shown = CentralPanel::no_frame().frame(widgets::panel(theme::PANEL, 40, 40)).show(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.add_space((ui.available_height() - 330.0).max(0.0) * 0.45);
            let (rect, _) = ui.allocate_exact_size(vec2(96.0, 80.0), Sense::hover());
            livery(side).block(
                ui.painter(),
                Rect::from_center_size(rect.center(), vec2(96.0, 66.0)),
                Some(CommandKind::Headquarters),
                1.0,
            );
            ui.label(RichText::new(format!("Dispatches for {}", theatre.side_name(side))).font(theme::serif(46.0)));
            ui.label(
                RichText::new(format!("The evening of {}", theatre.calendar.long(today)))
                    .font(theme::italic(22.0))
                    .color(theme::MUTED),
            );
            ui.add_space(20.0);
            ui.label("Everyone else should look away.");
            ui.add_space(14.0);
            // No single key does this: the Enter that ended the last player's turn might still be down.
            let ready = ui.add_sized([260.0, 44.0], widgets::primary(&format!("I am {}", theatre.side_name(side))));
            ui.label(widgets::muted("Or press Tab, then Enter."));
            ready.clicked()
        })
    });
    shown.inner.inner
}
