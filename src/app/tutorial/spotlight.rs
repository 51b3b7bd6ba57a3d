//! The coach's marks over the game. They are outlines, so that they hide nothing.

use egui::{Color32, Context, Id, LayerId, Order, Painter, Pos2, Shape, StrokeKind, vec2};

use super::target::ScreenSpot;
use crate::app::settings::AnimationSpeed;

/// A colour that nothing in the game has, and that shows on both paper and panels.
pub const MARK: Color32 = Color32::from_rgb(0x1f, 0xd6, 0xc1);
pub const DEEP_MARK: Color32 = Color32::from_rgb(0x0b, 0x5f, 0x58);
/// Seconds. The ripples then stop, so that the window can sleep.
const RIPPLE: f32 = 1.1;
const RIPPLES: f32 = 3.0;

fn painter(context: &Context) -> Painter {
    context.layer_painter(LayerId::new(Order::Tooltip, Id::new("spotlight")))
}

fn outline(painter: &Painter, spot: ScreenSpot, out: f32, stroke: (f32, Color32)) {
    match spot {
        ScreenSpot::Box(rect) => _ = painter.rect_stroke(rect.expand(out), 5.0 + out, stroke, StrokeKind::Middle),
        ScreenSpot::Ring(rect) => _ = painter.circle_stroke(rect.center(), rect.width() / 2.0 + out, stroke),
        ScreenSpot::OffTheMap | ScreenSpot::Hidden(_) => {}
    }
}

/// Something that the text speaks of.
pub fn mention(context: &Context, spot: ScreenSpot) {
    let painter = painter(context);
    outline(&painter, spot, 2.0, (3.5, DEEP_MARK));
    outline(&painter, spot, 2.0, (1.5, MARK));
}

/// What is to be clicked, `age` seconds after it came to be that.
pub fn beckon(context: &Context, spot: ScreenSpot, age: f32) {
    let (painter, age) = (painter(context), AnimationSpeed::of(context).age(age));
    outline(&painter, spot, 3.0, (6.0, DEEP_MARK));
    outline(&painter, spot, 3.0, (3.5, MARK));
    if age < RIPPLE * RIPPLES {
        let swell = (age / RIPPLE).fract();
        outline(&painter, spot, 5.0 + 22.0 * swell, (3.0, MARK.gamma_multiply(1.0 - swell)));
        context.request_repaint();
    }
}

pub fn pointer(context: &Context, tip: Pos2, pressing: bool) {
    let painter = painter(context);
    if pressing {
        painter.circle_filled(tip, 15.0, MARK.gamma_multiply(0.55));
    }
    let arrow = vec![tip, tip + vec2(19.0, 17.0), tip + vec2(2.0, 26.0)];
    painter.add(Shape::convex_polygon(arrow, MARK, (2.0, DEEP_MARK)));
}
