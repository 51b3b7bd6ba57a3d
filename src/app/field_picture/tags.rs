//! Each command's name tag with its state, and the hour at which an enemy was last seen.

use std::collections::BTreeMap;

use egui::{Rect, StrokeKind, vec2};

use super::drawing::{Note, colour_of, direction, millimetre, spot};
use crate::app::map_view::Canvas;
use crate::app::theme;
use crate::battle::{Battle, Morale, Piece, PieceId};
use crate::model::Arm;

/// Millimetres within which pieces that were seen together share one note.
const TOGETHER: i32 = 260;
const NEAR_THE_MIDDLE: i32 = 130;
/// What counts against a place for a tag, as square points of the picture that it might cover.
const A_POINT_AWAY: f32 = 3.0;
const A_JUMP: f32 = 90.0;
const OVER_A_TAG: f32 = 3000.0;

pub struct NameTag {
    pub place: Rect,
    pub army: usize,
    pub division: usize,
    /// The piece that it hangs from, and which of its places it took.
    anchor: PieceId,
    choice: usize,
}

/// The one that is nearest to all the others. Guns often stand apart, and those in flight are not the command.
fn middlemost<'a>(pieces: &[&'a Piece]) -> &'a Piece {
    let spread = |piece: &Piece| pieces.iter().map(|other| other.at().distance(piece.at())).sum::<i32>();
    let key = |piece: &&Piece| (piece.morale > Morale::Shaken, piece.arm() == Arm::Guns, spread(piece));
    pieces.iter().copied().min_by_key(key).expect("a group has a piece")
}

/// The share of a command's men who still fight, with the shaken at half. Of the enemy's it counts only those in sight.
fn state(battle: &Battle, army: usize, division: usize) -> f32 {
    let counts = |piece: &&Piece| piece.division == division && (piece.is_on_the_field() || piece.gone);
    let worth =
        |piece: &Piece| piece.men as f32 * if piece.gone { 0.0 } else { [1.0, 0.5, 0.0, 0.0][piece.morale as usize] };
    let pieces = || battle.all_of(army).filter(counts);
    pieces().map(worth).sum::<f32>() / pieces().map(|piece| piece.full as f32).sum::<f32>().max(1.0)
}

/// Each keeps the place that it had in the `last` frame, unless another is much better. Those of the
/// player's `own` army come first, and the enemy's are left out where they would hide anything.
pub fn draw_tags<'a>(
    canvas: &Canvas,
    battle: &Battle,
    (selected, last): (&[PieceId], &[NameTag]),
    own: Option<usize>,
    name: impl Fn(usize, usize) -> &'a str,
) -> Vec<NameTag> {
    let mut commands: BTreeMap<_, Vec<&Piece>> = BTreeMap::new();
    battle.on_the_field().for_each(|piece| commands.entry((piece.army, piece.division)).or_default().push(piece));
    let (painter, font) = (&canvas.painter, theme::bold(if canvas.lens.scale < 14.0 { 10.0 } else { 11.5 }));
    let mut drawn: Vec<Rect> = Vec::new();
    let draw = |((army, division), pieces): ((usize, usize), Vec<&Piece>)| {
        let (last, middle) =
            (last.iter().find(|tag| (tag.army, tag.division) == (army, division)), middlemost(&pieces));
        let will_do = |piece: &&Piece| {
            last.is_some_and(|tag| tag.anchor == piece.id)
                && (piece.arm(), piece.takes_orders()) == (middle.arm(), middle.takes_orders())
                && piece.at().is_within(NEAR_THE_MIDDLE, middle.at())
        };
        let bearer = pieces.iter().copied().find(will_do).unwrap_or(middle);
        let anchor = spot(canvas, bearer.at());
        let galley = painter.layout(name(army, division).into(), font.clone(), theme::LABEL, 150.0);
        let (size, forward) = (galley.size() + vec2(12.0, 10.0), battle.hosts[army].forward);
        let beside = |(turn, steps): (i32, f32)| {
            let way = direction(forward.turned(turn));
            let reach = (way.abs() * size / 2.0).length() + 4.0 + 30.0 * steps * millimetre(canvas);
            Rect::from_center_size(anchor + way * reach, size)
        };
        let places = [
            (180, 1.0),
            (180, 2.2),
            (135, 1.6),
            (-135, 1.6),
            (180, 3.6),
            (90, 2.0),
            (-90, 2.0),
            (90, 3.0),
            (-90, 3.0),
            (135, 3.0),
            (-135, 3.0),
            (180, 5.2),
        ]
        .map(beside);
        let is_new = |place| last.is_some_and(|tag| places[tag.choice] != place);
        let cost = |place: Rect| {
            A_POINT_AWAY * place.center().distance(anchor)
                + A_JUMP * f32::from(is_new(place))
                + OVER_A_TAG * f32::from(drawn.iter().any(|other| other.intersects(place)))
        };
        if own == Some(1 - army) && !places.iter().any(|&place| canvas.is_free(place)) {
            return None;
        }
        let (choice, place) = canvas.claim(places, cost);
        drawn.push(place);
        let (colour, state) = (colour_of(canvas, battle, army), state(battle, army, division));
        painter.line_segment(
            [anchor.lerp(place.clamp(anchor), 0.35), place.clamp(anchor)],
            (1.0, colour.gamma_multiply(0.7)),
        );
        painter.rect_filled(place.translate(vec2(1.0, 1.5)), 4, egui::Color32::from_black_alpha(60));
        let is_selected = pieces.iter().any(|piece| selected.contains(&piece.id));
        painter.rect(place, 4, colour, (if is_selected { 2.0 } else { 0.0 }, theme::SELECTED), StrokeKind::Outside);
        painter.galley(place.min + vec2(6.0, 2.0), galley, theme::LABEL);
        let bar = Rect::from_min_max(place.left_bottom() + vec2(6.0, -6.0), place.right_bottom() + vec2(-6.0, -3.5));
        let light = [(0.75, egui::Color32::from_rgb(0xa8, 0xdc, 0x9c)), (0.45, theme::SELECTED)]
            .into_iter()
            .find(|light| state >= light.0);
        painter.rect_filled(bar, 1, colour.lerp_to_gamma(theme::INK, 0.7));
        painter.rect_filled(bar.split_left_right_at_fraction(state).0, 1, light.map_or(theme::AMBER, |light| light.1));
        Some(NameTag { place, army, division, anchor: bearer.id, choice })
    };
    let on_screen =
        |(_, pieces): &(_, Vec<&Piece>)| painter.clip_rect().contains(spot(canvas, middlemost(pieces).at()));
    let mut commands: Vec<_> = commands.into_iter().filter(on_screen).collect();
    commands.sort_by_key(|((army, _), _)| own != Some(*army));
    commands.into_iter().filter_map(draw).collect()
}

pub fn draw_sightings(canvas: &Canvas, battle: &Battle) {
    let mut marks: Vec<(&Piece, u32)> = battle.marks().collect();
    marks.sort_by_key(|&(_, turn)| turn);
    while let Some((last, turn)) = marks.pop() {
        let mut group = vec![last];
        group.extend(
            marks
                .extract_if(.., |mark| mark.1 == turn && mark.0.at().is_within(TOGETHER, last.at()))
                .map(|mark| mark.0),
        );
        let what = match last.arm() {
            _ if group.iter().any(|piece| piece.arm() != last.arm()) => "troops",
            Arm::Foot => "foot",
            Arm::Horse => "horse",
            Arm::Guns if battle.has_gunpowder() => "guns",
            Arm::Guns => "engines",
        };
        let (at, gap) = (spot(canvas, middlemost(&group).at()), 12.0 + 22.0 * millimetre(canvas));
        let (text, colour) =
            (format!("{what}, seen at {}", battle.time_of(turn)), colour_of(canvas, battle, last.army));
        Note::new(canvas, &text, 14.0, colour).write_if_free([-gap, gap, -2.0 * gap].map(|down| at + vec2(0.0, down)));
    }
}
