//! Pieces, drawn as their formation, facing and remaining figures.

use egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::drawing::{colour_of, direction, millimetre, spot, tag};
use crate::app::map_view::Canvas;
use crate::app::theme::{self, icon};
use crate::battle::{Battle, Formation, Morale, Piece, PieceId, Pose, generals};
use crate::model::{Measure, Quality, TroopClass};

const GOLD_LACE: Color32 = Color32::from_rgb(0xf2, 0xc2, 0x30);
const RIFLE_GREEN: Color32 = Color32::from_rgb(0x4f, 0xb8, 0x62);
/// How much of its colour an enemy keeps where he was last seen.
const REMEMBERED: f32 = 0.4;

/// A piece's ground on screen. Places on it run from −½ to ½: to its right, and to its front.
#[derive(Clone, Copy)]
struct Stand {
    centre: Pos2,
    right: Vec2,
    front: Vec2,
}

impl Stand {
    fn of(canvas: &Canvas, battle: &Battle, piece: &Piece, pose: Pose) -> Self {
        let (base, ahead) = (piece.footprint(battle.measure, pose), direction(pose.facing) * millimetre(canvas));
        let (right, front) = (-ahead.rot90() * base.front as f32, ahead * base.depth as f32);
        Self { centre: spot(canvas, pose.at), right, front }
    }

    fn at(self, right: f32, front: f32) -> Pos2 {
        self.centre + self.right * right + self.front * front
    }

    fn part(self, right: f32, front: f32, width: f32, depth: f32) -> Self {
        Self { centre: self.at(right, front), right: self.right * width, front: self.front * depth }
    }

    fn grown(self, points: f32) -> Self {
        let grow = |side: Vec2| side + side.normalized() * 2.0 * points;
        Self { right: grow(self.right), front: grow(self.front), ..self }
    }

    fn corners(self) -> Vec<Pos2> {
        [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)].map(|(right, front)| self.at(right, front)).into()
    }

    fn shape(self, fill: Color32, edge: Stroke) -> Shape {
        Shape::convex_polygon(self.corners(), fill, edge)
    }
}

/// The colours of one piece. Paleness is mixed with the paper, so that woods do not show through.
#[derive(Clone, Copy)]
struct Paint {
    coat: Color32,
    edge: Stroke,
    /// Of the figures, and of the marks that tell kinds of troops apart.
    facings: Color32,
}

pub fn draw_piece(canvas: &Canvas, battle: &Battle, piece: &Piece, pose: Pose, strength: f32) {
    let (stand, colour) = (Stand::of(canvas, battle, piece, pose), colour_of(canvas, battle, piece.army));
    let faded = |colour: Color32| theme::PAPER.lerp_to_gamma(colour, strength);
    let edge = Stroke::new(1.0, faded(colour.lerp_to_gamma(theme::INK, 0.6)));
    let plain = Paint { coat: faded(colour), edge, facings: faded(theme::LABEL) };
    let lace = Stroke::new((2.0 * millimetre(canvas)).clamp(1.3, 2.4), faded(GOLD_LACE));
    let paint =
        if piece.quality == Quality::Elite { Paint { edge: lace, facings: lace.color, ..plain } } else { plain };
    let (left, full) = (battle.figures(piece), piece.full.div_ceil(battle.men_per_figure).max(1));
    match pose.formation {
        formation if piece.elephants => {
            let beasts = 1 + u32::from(battle.measure == Measure::Ruler) + u32::from(formation == Formation::Line);
            (0..beasts).for_each(|nth| elephant(canvas, place_of(stand, formation, nth, beasts), paint));
        }
        Formation::Open => skirmishers(canvas, stand, paint, left),
        Formation::Limbered | Formation::Unlimbered => guns(canvas, battle, stand, paint, pose.formation),
        formation => {
            let most = if formation == Formation::Line { 6 } else { 4 };
            let bases = if formation == Formation::Square { 4 } else { full.div_ceil(4).clamp(2, most) };
            // Gold on each base would hide the coats from afar.
            if piece.quality == Quality::Elite {
                canvas.painter.add(Shape::closed_line(stand.grown(1.0).corners(), lace));
            }
            for nth in 0..bases {
                // Losses come off the last base first.
                let figures = (left * bases * 4).div_ceil(full).saturating_sub(nth * 4).min(4);
                base(canvas, place_of(stand, formation, nth, bases), plain, piece, figures);
            }
        }
    }
    if pose.formation != Formation::Square && !piece.elephants {
        let (ahead, size) = (stand.front.normalized(), (millimetre(canvas) * 5.5).clamp(4.0, 7.0));
        let foot = stand.at(0.0, 0.5) + ahead * 2.5;
        let corners = vec![foot + ahead * size * 1.2, foot - ahead.rot90() * size, foot + ahead.rot90() * size];
        // Solid for the attacker and hollow for the defender, so that colour is not all that tells the armies apart.
        let (fill, edge) = if piece.army == 0 { (paint.coat, 0.0) } else { (theme::LABEL, 1.5) };
        canvas.painter.add(Shape::convex_polygon(corners, fill, (edge, paint.coat)));
    }
}

fn place_of(stand: Stand, formation: Formation, nth: u32, bases: u32) -> Stand {
    let along = |nth: u32, of: u32| (nth as f32 + 0.5) / of as f32 - 0.5;
    match formation {
        Formation::Line => stand.part(along(nth, bases), 0.0, 1.0 / bases as f32, 1.0),
        Formation::Square => {
            let turned = (0..nth).fold(stand, |stand, _| Stand { right: -stand.front, front: stand.right, ..stand });
            turned.part(-0.14, 0.36, 0.72, 0.28)
        }
        _ => stand.part(0.0, -along(nth, bases), 1.0, 0.76 / bases as f32),
    }
}

/// One base, with up to four figures on it. One with none is left as an outline.
fn base(canvas: &Canvas, stand: Stand, paint: Paint, piece: &Piece, figures: u32) {
    let painter = &canvas.painter;
    if figures == 0 {
        painter.add(stand.shape(Color32::TRANSPARENT, Stroke::new(1.0, paint.coat.gamma_multiply(0.45))));
        return;
    }
    painter.add(stand.shape(paint.coat, paint.edge));
    let (width, depth) = (stand.right.length(), stand.front.length());
    let inner = stand.grown(-0.8);
    let device = |corners: &[(f32, f32)], fill| {
        painter.add(Shape::convex_polygon(
            corners.iter().map(|&(right, front)| inner.at(right, front)).collect(),
            fill,
            Stroke::NONE,
        ));
    };
    match piece.class {
        TroopClass::LightHorse => {
            return device(
                &[(0.2, 0.5), (0.5, 0.5), (0.5, 0.3), (-0.2, -0.5), (-0.5, -0.5), (-0.5, -0.3)],
                paint.facings,
            );
        }
        TroopClass::HeavyHorse => {
            device(&[(-0.5, 0.5), (0.5, 0.5), (-0.5, -0.5)], paint.facings);
            if !piece.medium_horse {
                device(
                    &[(-0.5, 0.5), (0.5, 0.5), (0.5, 0.16), (-0.5, 0.16)],
                    paint.coat.lerp_to_gamma(Color32::BLACK, 0.75),
                );
            }
            return;
        }
        TroopClass::LightFoot => {
            device(&[(-0.5, 0.5), (0.5, 0.5), (0.5, 0.0), (-0.5, 0.0)], paint.coat.lerp_to_gamma(RIFLE_GREEN, 0.85))
        }
        _ => {}
    }
    let files = if width > 1.7 * depth { 4 } else { 2 };
    let room = (width / files as f32).min(depth * files as f32 / 4.0);
    // Where four would be specks, one stands for each rank.
    let (radius, step) = if room < 3.7 { (0.8, files) } else { (room * 0.19, 1) };
    for nth in (0..figures).step_by(step as usize).filter(|_| room >= 1.6) {
        let right = if step > 1 { 0.0 } else { ((nth % files) as f32 + 0.5) / files as f32 - 0.5 };
        let front = if files == 4 { 0.0 } else { 0.22 - 0.44 * (nth / files) as f32 };
        painter.circle_filled(stand.at(right * 0.9, front), radius, paint.facings.lerp_to_gamma(paint.coat, 0.15));
    }
}

fn skirmishers(canvas: &Canvas, stand: Stand, paint: Paint, figures: u32) {
    let shown = figures.clamp(1, 14);
    for nth in 0..shown {
        let at = stand.at((nth as f32 + 0.5) / shown as f32 - 0.5, if nth % 2 == 0 { 0.25 } else { -0.25 });
        canvas.painter.circle(at, (millimetre(canvas) * 4.0).max(2.0), paint.coat, paint.edge);
    }
}

/// Seen from above, with its army's colour on its back. It is larger than its base, to be known at a distance.
fn elephant(canvas: &Canvas, stand: Stand, paint: Paint) {
    let ahead = stand.front.normalized() * millimetre(canvas);
    let at = |right: f32, front: f32| stand.centre - ahead.rot90() * right + ahead * front;
    let (hide, edge) = (Color32::from_gray(132), Stroke::new(1.0, theme::INK));
    let oval = |(right, front): (f32, f32), width: f32, length: f32| {
        let rim = (0..14).map(|nth| Vec2::angled(nth as f32 * std::f32::consts::TAU / 14.0));
        Shape::convex_polygon(rim.map(|way| at(right + way.x * width, front + way.y * length)).collect(), hide, edge)
    };
    let limb = |from, to, width: f32, colour| Shape::line_segment([from, to], (width * millimetre(canvas), colour));
    let cloth = vec![at(-6.5, -1.0), at(6.5, -1.0), at(6.5, -12.0), at(-6.5, -12.0)];
    canvas.painter.extend([
        oval((0.0, -6.0), 8.5, 12.0),
        limb(at(-2.5, 10.0), at(-5.0, 18.0), 1.8, theme::LABEL),
        limb(at(2.5, 10.0), at(5.0, 18.0), 1.8, theme::LABEL),
        limb(at(0.0, 10.0), at(0.0, 21.0), 3.0, Color32::from_gray(80)),
        oval((-7.0, 5.5), 5.0, 3.2),
        oval((7.0, 5.5), 5.0, 3.2),
        oval((0.0, 8.0), 4.6, 5.0),
        Shape::convex_polygon(cloth, paint.coat, paint.edge),
    ]);
}

/// Strokes on a stand, each with its weight.
type Sketch = [([(f32, f32); 2], f32); 4];

const GUN: Sketch = [
    ([(0.0, 0.5), (0.0, -0.5)], 1.35),
    ([(-0.33, -0.08), (0.33, -0.08)], 0.8),
    ([(-0.33, 0.16), (-0.33, -0.34)], 1.0),
    ([(0.33, 0.16), (0.33, -0.34)], 1.0),
];
/// A stock and a bow.
const ENGINE: Sketch = [
    ([(0.0, 0.5), (0.0, -0.5)], 1.2),
    ([(0.0, 0.3), (-0.42, 0.0)], 0.9),
    ([(0.0, 0.3), (0.42, 0.0)], 0.9),
    ([(-0.42, 0.0), (0.42, 0.0)], 0.4),
];

fn guns(canvas: &Canvas, battle: &Battle, stand: Stand, paint: Paint, formation: Formation) {
    let weight = (millimetre(canvas) * 3.6).max(1.6);
    let gun = |place: Stand| {
        let strokes = if battle.has_gunpowder() { GUN } else { ENGINE };
        for (halo, colour) in [(2.0, paint.facings), (0.0, paint.coat)] {
            for (ends, width) in strokes {
                let ends = ends.map(|(right, front)| place.at(right, front));
                canvas.painter.line_segment(ends, Stroke::new(weight * width + halo, colour));
            }
        }
    };
    match (formation, battle.measure) {
        (Formation::Limbered, _) => {
            gun(stand.part(0.0, -0.24, 1.0, -0.52));
            for (right, front) in [(-0.18, 0.38), (0.18, 0.38), (-0.18, 0.14), (0.18, 0.14)] {
                canvas.painter.add(stand.part(right, front, 0.24, 0.19).shape(paint.coat, paint.edge));
            }
        }
        (_, Measure::Hex) => gun(stand),
        (_, Measure::Ruler) => [-0.26, 0.26].into_iter().for_each(|right| gun(stand.part(right, 0.0, 0.5, 1.0))),
    }
}

pub fn outline(canvas: &Canvas, battle: &Battle, piece: &Piece, colour: Color32) {
    let ring = Stand::of(canvas, battle, piece, piece.pose).grown(3.0);
    canvas.painter.add(ring.shape(colour.gamma_multiply(0.35), Stroke::new(2.0, colour)));
}

/// The pieces of the army that is `moving` are ticked off as they do.
pub fn draw_pieces(
    canvas: &Canvas,
    battle: &Battle,
    (selected, pointed_at): (&[PieceId], Option<PieceId>),
    moving: Option<usize>,
) {
    battle.marks().for_each(|(piece, _)| draw_piece(canvas, battle, piece, piece.pose, REMEMBERED));
    for piece in battle.on_the_field().filter(|piece| {
        canvas.painter.clip_rect().expand(120.0 * millimetre(canvas)).contains(spot(canvas, piece.at()))
    }) {
        if selected.contains(&piece.id) {
            outline(canvas, battle, piece, theme::SELECTED);
        } else if pointed_at == Some(piece.id) {
            outline(canvas, battle, piece, theme::LABEL);
        }
        let strength = if piece.morale == Morale::Routed { 0.55 } else { 1.0 };
        draw_piece(canvas, battle, piece, piece.pose, strength);
        let corners = Stand::of(canvas, battle, piece, piece.pose).corners();
        canvas.claim([Rect::from_points(&corners).shrink(3.0)], |_| 0.0);
    }
    battle.on_the_field().for_each(|piece| mark(canvas, battle, piece, moving));
}

/// What is not plain from its bases: its morale, its general, and that it has had its move.
fn mark(canvas: &Canvas, battle: &Battle, piece: &Piece, moving: Option<usize>) {
    let stand = Stand::of(canvas, battle, piece, piece.pose);
    let behind = stand.at(0.0, -0.5) - stand.front.normalized() * 9.0;
    let trouble = match piece.morale {
        Morale::Steady => piece.disordered.then_some(("disordered", icon::SHUFFLE, theme::FADED_INK)),
        Morale::Shaken => Some(("shaken", icon::WARNING, theme::JAM)),
        Morale::Retreating => Some(("retreating", icon::ARROW_U_DOWN_LEFT, theme::FIGHTING)),
        Morale::Routed => Some(("routed", icon::PERSON_SIMPLE_RUN, theme::INK)),
    };
    match trouble {
        Some((word, _, fill)) if stand.right.length() > 70.0 => tag(canvas, behind, word, fill, theme::LABEL),
        Some((_, glyph, fill)) => _ = canvas.medallion(behind, 8.0, glyph, fill),
        None if moving == Some(piece.army) && piece.turn.moved => {
            canvas.painter.text(behind, Align2::CENTER_CENTER, icon::CHECK, theme::icons(12.0), theme::INK);
        }
        None => {}
    }
    for nth in 0..generals::generals_with(battle, piece.id).count() {
        let foot = stand.at(0.5, -0.5) + vec2(4.0 * nth as f32, 0.0);
        let top = foot - vec2(0.0, 20.0);
        canvas.painter.line_segment([foot, top], Stroke::new(1.4, theme::INK));
        let pennant = vec![top, top + vec2(14.0, 4.5), top + vec2(0.0, 9.0)];
        canvas.painter.add(Shape::convex_polygon(pennant, theme::SELECTED, Stroke::new(1.0, theme::INK)));
    }
}
