use egui::{CentralPanel, Context, Pos2, Rect, RichText, Sense, Ui, vec2};

use crate::app::theme::{self, livery, widgets};
use crate::model::{CommandKind, SideId, Theatre};
use crate::text::list;

const BUTTON: egui::Vec2 = vec2(260.0, 44.0);
/// How far the button keeps from the last player's pointer.
const CLEARANCE: f32 = 24.0;

/// Covers the whole window while the players change places. It is given nothing secret, so it can show none.
pub struct Handover {
    /// Where the last player left the pointer. The button is never there, so no repeated click can press it.
    pointer: Option<Pos2>,
}

impl Handover {
    pub fn new(context: &Context) -> Self {
        Self { pointer: context.pointer_latest_pos() }
    }

    /// Returns whether the next players are ready.
    pub fn show(&self, ui: &mut Ui, theatre: &Theatre, sides: &[SideId], when: String) -> bool {
        let names = list(sides.iter().map(|&side| theatre.side_name(side)));
        let shown = CentralPanel::no_frame().frame(widgets::panel(theme::PANEL, 40, 40)).show(ui, |ui| {
            ui.vertical_centered(|ui| {
                ui.add_space((ui.available_height() - 330.0).max(0.0) * 0.45);
                let (rect, _) = ui.allocate_exact_size(vec2(110.0 * sides.len() as f32, 80.0), Sense::hover());
                for (nth, &side) in sides.iter().enumerate() {
                    let centre = rect.left_center() + vec2(110.0 * (nth as f32 + 0.5), 0.0);
                    let block = Rect::from_center_size(centre, vec2(96.0, 66.0));
                    livery(theatre, side).block(ui.painter(), block, Some(CommandKind::Headquarters), 1.0);
                }
                ui.label(RichText::new(format!("Dispatches for {names}")).font(theme::serif(46.0)));
                ui.label(RichText::new(when).font(theme::italic(22.0)).color(theme::MUTED));
                ui.add_space(20.0);
                ui.label("Everyone else should look away.");
                ui.add_space(14.0);
                let text = format!("{} {names}", if sides.len() > 1 { "We are" } else { "I am" });
                ui.add_space(self.room_for_the_pointer(ui));
                // No single key does this: the Enter that ended the last player's turn might still be down.
                let ready = ui.add_sized(BUTTON, widgets::primary(&text).truncate());
                ui.label(widgets::muted("Or press Tab, then Enter."));
                ready.clicked()
            })
        });
        shown.inner.inner
    }

    fn room_for_the_pointer(&self, ui: &Ui) -> f32 {
        let top = ui.available_rect_before_wrap().center_top();
        let button = Rect::from_center_size(top + vec2(0.0, BUTTON.y / 2.0), BUTTON);
        let pointer = self.pointer.filter(|&pointer| button.expand(CLEARANCE).contains(pointer));
        pointer.map_or(0.0, |pointer| pointer.y + CLEARANCE - top.y)
    }
}
