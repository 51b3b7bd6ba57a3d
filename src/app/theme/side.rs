//! Each side's colour and block shape, and the block itself.

use egui::ecolor::HsvaGamma;
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, pos2, vec2};

use super::{Flotilla, INK, LABEL, bold, icon, icons, rgb};
use crate::model::{Colour, CommandKind, SideId, Theatre};

const LARGEST_BLOCK: egui::Vec2 = vec2(36.0, 24.0);

#[derive(Clone, Copy, PartialEq, Debug)]
enum Outline {
    Square,
    Round,
    Chamfered,
    Pointed,
    LeansRight,
    LeansLeft,
    Roofed,
    Shield,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Livery {
    pub colour: Color32,
    /// The same hue, light enough to read on the dark panels.
    pub light: Color32,
    outline: Outline,
}

/// Lettering on a side's colour needs it no lighter than this, and its tint for the dark panels is as light as this.
const LIGHTEST: f32 = 0.56;
const TINT: f32 = 0.66;

/// In the scenario's colour for the side, if it gives one.
pub fn livery(theatre: &Theatre, side: SideId) -> Livery {
    let usual = usual_livery(side);
    let Some(Colour([red, green, blue])) = theatre.heraldry.get(side.index()).and_then(|its| its.colour) else {
        return usual;
    };
    let given = Color32::from_rgb(red, green, blue);
    let darkened = Color32::BLACK.lerp_to_gamma(given, (LIGHTEST / given.intensity()).min(1.0));
    let paler = given.lerp_to_gamma(Color32::WHITE, 0.3);
    // A grey has no hue to be known by, so it is made lighter than the rest.
    let wanted = TINT + 0.2 * (1.0 - HsvaGamma::from(given).s).powi(2);
    let [red, green, blue, _] = paler.to_array().map(|part| (f32::from(part) * wanted / paler.intensity()) as u8);
    let light = Color32::from_rgb(red, green, blue);
    Livery { colour: darkened, light, ..usual }
}

pub fn usual_livery(side: SideId) -> Livery {
    let (colour, light, outline) = [
        (0x24508f, 0x82aef0, Outline::Square),
        (0xb8432f, 0xf08f78, Outline::Round),
        (0x1d7f78, 0x58c1b7, Outline::Chamfered),
        (0x2c2a2c, 0xd5cdcb, Outline::Pointed),
        (0xab8206, 0xe9cb62, Outline::LeansRight),
        (0x8b60d4, 0xce9ede, Outline::LeansLeft),
        (0x5a3a14, 0xcd9b4e, Outline::Roofed),
        (0x5f8ec1, 0xc4e1ff, Outline::Shield),
    ][side.index() % 8];
    Livery { colour: rgb(colour), light: rgb(light), outline }
}

impl Livery {
    pub(super) fn in_colour(self, colour: Color32) -> Self {
        Self { colour, ..self }
    }

    /// The bare block, in this side's shape.
    pub fn shape(self, rect: Rect, fill: Color32, edge: Stroke) -> Shape {
        let (c, k, most) = (0.14, 0.24, rect.size().min(LARGEST_BLOCK));
        let corners: &[(f32, f32)] = match self.outline {
            Outline::Square | Outline::Round => {
                let radius = most.y * if self.outline == Outline::Round { 0.42 } else { 0.08 };
                return egui::epaint::RectShape::new(rect, radius, fill, edge, StrokeKind::Middle).into();
            }
            Outline::Chamfered => {
                &[(c, 0.), (1. - c, 0.), (1., k), (1., 1. - k), (1. - c, 1.), (c, 1.), (0., 1. - k), (0., k)]
            }
            Outline::Pointed => &[(c, 0.), (1. - c, 0.), (1.03, 0.5), (1. - c, 1.), (c, 1.), (-0.03, 0.5)],
            Outline::LeansRight => &[(c, 0.), (1.03, 0.), (1. - c, 1.), (-0.03, 1.)],
            Outline::LeansLeft => &[(-0.03, 0.), (1. - c, 0.), (1.03, 1.), (c, 1.)],
            Outline::Roofed => &[(0., c), (0.5, -0.1), (1., c), (1., 1.), (0., 1.)],
            Outline::Shield => &[(0., 0.), (1., 0.), (1., 1. - c), (0.5, 1.1), (0., 1. - c)],
        };
        // A long counter has the corners of a block.
        let along = |share: f32, whole: f32, most: f32| {
            share * most + (whole - most) * (0.5 + 9.0 * (share - 0.5)).clamp(0.0, 1.0)
        };
        let corner =
            |&(x, y): &(f32, f32)| rect.min + vec2(along(x, rect.width(), most.x), along(y, rect.height(), most.y));
        Shape::convex_polygon(corners.iter().map(corner).collect(), fill, edge)
    }

    /// A command's block. With no kind it bears a question mark. [`Self::counter`] shows more of ships.
    pub fn block(self, painter: &Painter, rect: Rect, kind: Option<CommandKind>, opacity: f32) {
        if let Some(kind) = kind.filter(|kind| kind.is_naval()) {
            let ships = Flotilla { armada: kind == CommandKind::Armada, ..Flotilla::default() };
            return self.ships(painter, rect, ships, opacity);
        }
        self.blank(painter, rect, opacity);
        let line = Stroke::new((rect.height() / 18.0).max(1.0), LABEL);
        let mut field = Rect::from_center_size(rect.center(), rect.size() * vec2(0.6, 0.54));
        let stroke = |from: Pos2, to: Pos2| _ = painter.line_segment([from, to], line);
        match kind {
            None => {
                painter.text(rect.center(), Align2::CENTER_CENTER, "?", bold((rect.height() * 0.6).round()), LABEL);
            }
            Some(kind) if kind.is_headquarters() => {
                if kind == CommandKind::TaskForce {
                    let (at, size) = (rect.lerp_inside(vec2(0.7, 0.52)), (rect.height() * 0.66).round());
                    for offset in [0.0, 0.5] {
                        painter.text(at + vec2(offset, 0.0), Align2::CENTER_CENTER, icon::ANCHOR, icons(size), LABEL);
                    }
                    field = Rect::from_x_y_ranges(rect.left() + rect.width() * 0.13..=rect.center().x, field.y_range());
                }
                let masthead = pos2(field.left() + field.width() * 0.14, field.top() - 1.0);
                stroke(masthead, pos2(masthead.x, field.bottom() + 2.0));
                painter.rect_filled(Rect::from_min_max(masthead, field.lerp_inside(vec2(0.92, 0.62))), 0, LABEL);
            }
            Some(CommandKind::Scout) => {
                let corners =
                    vec![field.left_center(), field.center_top(), field.right_center(), field.center_bottom()];
                painter.add(Shape::closed_line(corners, line));
                painter.circle_filled(field.center(), field.height() * 0.17, LABEL);
            }
            Some(kind) => {
                painter.rect_stroke(field, 0, line, StrokeKind::Middle);
                stroke(field.left_bottom(), field.right_top());
                if kind != CommandKind::Cavalry {
                    stroke(field.left_top(), field.right_bottom());
                }
                if kind == CommandKind::Mixed {
                    let corners = vec![field.left_bottom(), field.center(), field.right_bottom()];
                    painter.add(Shape::convex_polygon(corners, LABEL, Stroke::NONE));
                }
            }
        }
    }

    /// A block that stands for several, and bears their number.
    pub fn tally(self, painter: &Painter, rect: Rect, text: &str, opacity: f32) {
        self.blank(painter, rect, opacity);
        painter.text(rect.center(), Align2::CENTER_CENTER, text, bold((rect.height() * 0.58).round()), LABEL);
    }

    /// Battlements in front of a block that is in garrison.
    pub fn rampart(self, painter: &Painter, block: Rect, opacity: f32) {
        let wall = Rect::from_min_max(block.lerp_inside(vec2(-0.08, 0.92)), block.lerp_inside(vec2(1.08, 1.14)));
        let merlon = |nth: u8| {
            let left = wall.left() + wall.width() * f32::from(2 * nth) / 7.0;
            let rise = block.height() * if nth.is_multiple_of(3) { 0.5 } else { 0.14 };
            Rect::from_min_max(pos2(left, wall.top() - rise), pos2(left + wall.width() / 7.0, wall.bottom()))
        };
        masonry(painter, (0..4).map(merlon).chain([wall]), opacity);
    }

    pub(super) fn blank(self, painter: &Painter, rect: Rect, opacity: f32) {
        if opacity >= 1.0 {
            painter.add(self.shape(rect.translate(vec2(1.2, 1.8)), Color32::from_black_alpha(120), Stroke::NONE));
        }
        let edge = Stroke::new(1.0, faded(self.colour.lerp_to_gamma(INK, 0.6), opacity));
        painter.add(self.shape(rect, faded(self.colour, opacity), edge));
    }
}

/// Blocks of stone, with one line of ink round them all.
pub(super) fn masonry(painter: &Painter, parts: impl Iterator<Item = Rect> + Clone, opacity: f32) {
    for (margin, colour) in [(1.0, INK), (0.0, super::STONE)] {
        for part in parts.clone() {
            painter.rect_filled(part.expand(margin), 0, faded(colour, opacity));
        }
    }
}

/// Mixed with the paper rather than see-through, so that woods do not show in it.
pub(super) fn faded(colour: Color32, opacity: f32) -> Color32 {
    super::PAPER.lerp_to_gamma(colour, opacity)
}
