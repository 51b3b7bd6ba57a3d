//! The flags of sides and armies.

use egui::{Color32, Painter, Rect, Sense, StrokeKind, Ui, vec2};

use super::side::faded;
use super::{LABEL, STONE, livery};
use crate::model::{Colour, CommandId, Flag, FlagPattern, SideId, Theatre};

/// That of a command's army, or else of its side. A side with none has a cross on its colour.
pub fn flag_of(theatre: &Theatre, side: SideId, command: Option<CommandId>) -> Flag {
    let armys = command.and_then(|id| theatre.army(theatre.army_of(id, side)).flag.clone());
    armys.or_else(|| theatre.heraldry.get(side.index())?.flag.clone()).unwrap_or_else(|| Flag {
        pattern: FlagPattern::Cross,
        colours: [livery(theatre, side).colour, LABEL].map(|it| Colour([it.r(), it.g(), it.b()])).into(),
    })
}

pub fn paint(painter: &Painter, rect: Rect, flag: &Flag, opacity: f32) {
    let colours =
        flag.colours.iter().map(|&Colour([red, green, blue])| faded(Color32::from_rgb(red, green, blue), opacity));
    let (cloth, number) = (painter.with_clip_rect(rect), flag.colours.len() as f32);
    let (middle, height, mut field) = (rect.center(), rect.height(), Color32::TRANSPARENT);
    let cross = [[rect.left_center(), rect.right_center()], [rect.center_top(), rect.center_bottom()]];
    let saltire = [[rect.left_top(), rect.right_bottom()], [rect.left_bottom(), rect.right_top()]];
    for (nth, colour) in colours.enumerate() {
        let (start, size) = (nth as f32 / number, height / (nth as f32 + 1.0));
        let bars = |bars: [[egui::Pos2; 2]; 2], width: f32| bars.map(|bar| cloth.line_segment(bar, (width, colour)));
        match flag.pattern {
            _ if nth == 0 => {
                field = colour;
                cloth.rect_filled(rect, 0, colour);
            }
            FlagPattern::Vertical => {
                _ = cloth.rect_filled(rect.with_min_x(rect.left() + rect.width() * start), 0, colour)
            }
            FlagPattern::Horizontal => _ = cloth.rect_filled(rect.with_min_y(rect.top() + height * start), 0, colour),
            FlagPattern::Cross => _ = bars(cross, size * 0.5),
            FlagPattern::Saltire => _ = bars(saltire, size * 0.45),
            FlagPattern::Union => _ = [bars(saltire, size * 0.36 / nth as f32), bars(cross, size * 0.66)],
            FlagPattern::Disc => _ = cloth.circle_filled(middle, size * 0.62, colour),
            FlagPattern::Crescent if nth == 1 => {
                cloth.circle_filled(middle, height * 0.36, colour);
                cloth.circle_filled(middle + vec2(0.14 * height, 0.0), height * 0.29, field);
            }
            FlagPattern::Crescent => _ = cloth.circle_filled(middle + vec2(0.2 * height, 0.0), height * 0.12, colour),
        }
    }
    painter.rect_stroke(rect, 0, (0.8, faded(STONE, opacity)), StrokeKind::Outside);
}

/// In a line of a panel.
pub fn show(ui: &mut Ui, flag: &Flag) {
    let rect = ui.allocate_exact_size(vec2(21.0, 14.0), Sense::hover()).0;
    paint(ui.painter(), rect, flag, 1.0);
}
