//! A division in order of battle: skirmishers ahead, two lines, guns at the ends of the first, and horse on the flank.

use std::collections::BTreeMap;

use crate::battle::general_line::pitch;
use crate::battle::geometry::{HEX, Heading, Point};
use crate::battle::task::main_body;
use crate::battle::{Battle, Formation, Piece, PieceId};
use crate::model::{Arm, Body, TroopClass};

/// Millimetres.
const BETWEEN_LINES: i32 = 95;
const SCREEN_AHEAD: i32 = 70;
const WIDEST: i32 = 1000;
/// The second line is one piece in this many.
const SECOND_LINE: i32 = 6;
/// With this much of it left, per cent, a piece is fit only for the second line.
const WORN_OUT: u32 = 35;

pub fn is_worn_out(piece: &Piece) -> bool {
    piece.men * 100 < piece.full * WORN_OUT
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rank {
    First,
    Behind,
}

#[derive(Clone, Copy)]
pub struct Station {
    pub at: Point,
    pub rank: Rank,
}

fn pitch_of(battle: &Battle, body: &[&Piece]) -> i32 {
    let is_mounted = body.first().is_some_and(|piece| piece.arm() == Arm::Horse);
    pitch(battle, if is_mounted { Body::Horse } else { Body::Line })
}

/// The width of the first line that these troops would form.
pub fn frontage(battle: &Battle, pieces: &[&Piece]) -> i32 {
    let body = main_body(pieces);
    let (number, pitch) = (body.len() as i32, pitch_of(battle, &body));
    ((number - number / SECOND_LINE) * pitch).min(WIDEST)
}

/// Those that are to be its first line, from left to right: the foremost, but for the worn out.
pub fn first_line<'a>(battle: &Battle, pieces: &[&'a Piece], forward: Heading, front: i32) -> Vec<&'a Piece> {
    let (mut body, origin) = (main_body(pieces), Point::default());
    let files = (front / pitch_of(battle, &body)).max(1) as usize;
    body.sort_by_key(|piece| (is_worn_out(piece), -origin.along(forward, piece.at())));
    body.truncate(files);
    body.sort_by_key(|piece| origin.along(forward.turned(90), piece.at()));
    body
}

pub fn stations(
    battle: &Battle,
    pieces: &[&Piece],
    middle: Point,
    forward: Heading,
    front: i32,
) -> BTreeMap<PieceId, Station> {
    let (first, right) = (first_line(battle, pieces, forward, front), forward.turned(90));
    let Some(main_arm) = first.first().map(|piece| piece.arm()) else { return BTreeMap::new() };
    let (centre, pitch) = (Piece::middle_of(&first).unwrap_or(middle), pitch_of(battle, &first));
    let apart = (front / first.len() as i32).max(pitch);
    let mut stations = BTreeMap::new();
    let mut set = |piece: &Piece, aside: i32, ahead: i32, rank| {
        stations.insert(piece.id, Station { at: middle.ahead(right, aside).ahead(forward, ahead), rank });
    };
    let file = |nth: usize, of: usize| (2 * nth as i32 + 1 - of as i32) * apart / 2;
    for (nth, piece) in first.iter().enumerate() {
        let skirmishes = piece.class == TroopClass::LightFoot && piece.pose.formation == Formation::Open;
        set(piece, file(nth, first.len()), SCREEN_AHEAD * i32::from(skirmishes), Rank::First);
    }
    let mut rest: Vec<&Piece> =
        pieces.iter().copied().filter(|piece| first.iter().all(|own| own.id != piece.id)).collect();
    rest.sort_by_key(|piece| centre.along(right, piece.at()));
    let (second, others): (Vec<&Piece>, Vec<&Piece>) = rest.into_iter().partition(|piece| piece.arm() == main_arm);
    let lines = second.len().div_ceil(first.len());
    for (nth, piece) in second.iter().enumerate() {
        let aside = file(nth / lines, second.len().div_ceil(lines));
        set(piece, aside, -BETWEEN_LINES * (1 + nth % lines) as i32, Rank::Behind);
    }
    // Each keeps to the side that it is on.
    let end = first.len() as i32 * apart / 2;
    for side in [-1, 1] {
        let mut own: Vec<&Piece> =
            others.iter().copied().filter(|piece| (centre.along(right, piece.at()) < 0) == (side < 0)).collect();
        own.sort_by_key(|piece| side * centre.along(right, piece.at()));
        let (guns, escort): (Vec<&Piece>, Vec<&Piece>) = own.into_iter().partition(|piece| piece.arm() == Arm::Guns);
        for (nth, piece) in (0..).zip(guns) {
            set(piece, side * (end + HEX / 2 + nth * HEX), -HEX / 3, Rank::First);
        }
        for (nth, piece) in (0..).zip(escort) {
            set(piece, side * (end + nth % 2 * pitch), -BETWEEN_LINES * (1 + nth / 2), Rank::Behind);
        }
    }
    stations
}
