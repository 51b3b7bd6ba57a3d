//! The posts of a division that is not attacking. They are given once, from the ground alone, and then kept.

use super::stations::{Rank, frontage, stations};
use crate::battle::geometry::{HEX, Heading, Point};
use crate::battle::task::Post;
use crate::battle::{Battle, FieldGoing, FieldTask, Piece, PieceId};
use crate::model::Arm;

/// Millimetres from its division at which a piece is not where it should stand.
const ASTRAY: i32 = 900;
/// From the place of a reserve, within which it need not move.
const AS_GOOD_AS_THERE: i32 = 90;
/// The way that a piece will go for a stronghold, for other cover, and for each level of height.
const STRONGHOLD: i32 = 150;
const COVER: i32 = 60;
const HEIGHT: i32 = 25;
/// From the place that is bombarded: out of canister, and no farther than is needed.
const NEAREST_SITE: i32 = 440;
const USUAL_SITE: i32 = 440;
const ESCORT_BEHIND: i32 = 155;

pub fn allot(battle: &mut Battle) {
    for division in 0..battle.divisions[battle.active].len() {
        for (id, post) in posts(battle, division) {
            let own = &mut battle.piece_mut(id).post;
            *own = own.or(Some(post));
        }
    }
}

fn posts(battle: &Battle, division: usize) -> Vec<(PieceId, Post)> {
    let (army, pieces) = (battle.active, battle.division(battle.active, division).troops());
    let here = battle.division(army, division).place().filter(|_| pieces.iter().any(|piece| piece.post.is_none()));
    let Some(here) = here else { return Vec::new() };
    let (forward, natural) = (battle.hosts[army].forward, frontage(battle, &pieces));
    let where_they_stand = || {
        let post = |piece: &Piece| match piece.at().is_within(ASTRAY, here) {
            true => Post { at: piece.at(), facing: piece.pose.facing },
            false => Post { at: here.ahead(forward, -ESCORT_BEHIND), facing: forward },
        };
        pieces.iter().map(|piece| (piece.id, post(piece))).collect()
    };
    match battle.divisions[army][division].task {
        FieldTask::ByHand | FieldTask::Attack(_) => Vec::new(),
        FieldTask::Stand => where_they_stand(),
        FieldTask::Reserve(at) if at.is_within(AS_GOOD_AS_THERE, here) => where_they_stand(),
        FieldTask::Reserve(at) => line(battle, &pieces, at, forward, natural * 2 / 3, false),
        FieldTask::FallBack(at) => line(battle, &pieces, at, forward, natural, true),
        FieldTask::Hold { middle, facing, front } => {
            line(battle, &pieces, middle, facing, front.unwrap_or(natural), true)
        }
        FieldTask::Bombard(place) => battery(battle, &pieces, here, place),
    }
}

/// With `to_be_held`, the first line shifts a little for cover and height.
fn line(
    battle: &Battle,
    pieces: &[&Piece],
    middle: Point,
    facing: Heading,
    front: i32,
    to_be_held: bool,
) -> Vec<(PieceId, Post)> {
    let mut posts: Vec<(PieceId, Post)> = Vec::new();
    for (id, station) in stations(battle, pieces, middle, facing, front) {
        let (arm, ground) = (battle.piece(id).arm(), &battle.ground);
        let chooses = to_be_held && station.rank == Rank::First && arm != Arm::Horse;
        let around = station.at.cell().into_iter().flat_map(|cell| cell.within(2)).map(Point::of);
        let shifts = [0, 30, -30, 60, -60, -120].map(|length| station.at.ahead(facing, length));
        let strongholds = around.filter(|&at| chooses && ground.at(at).is_a_stronghold());
        let worth = |at: Point| match ground.at(at) {
            going if going.is_a_crossing() => -STRONGHOLD,
            _ if !chooses => 0,
            going if going.is_a_stronghold() => STRONGHOLD,
            FieldGoing::Wood if arm == Arm::Guns => -COVER,
            going => COVER * i32::from(going.shelter(&battle.rules).is_some()) + HEIGHT * i32::from(ground.level(at)),
        };
        let is_free = |&at: &Point| {
            ground.at(at).admits(arm)
                && !ground.has_a_river_between(middle, at)
                && posts.iter().all(|(_, post)| !post.at.is_within(HEX / 2, at))
        };
        let places = shifts.into_iter().chain(strongholds).filter(is_free);
        let best = places.min_by_key(|&at| at.distance(station.at) - worth(at));
        posts.push((id, Post { at: best.unwrap_or(middle.ahead(facing, -ESCORT_BEHIND)), facing }));
    }
    posts
}

/// The guns where they can see the place, and the rest behind them.
fn battery(battle: &Battle, pieces: &[&Piece], here: Point, place: Point) -> Vec<(PieceId, Post)> {
    let (guns, escort): (Vec<&Piece>, Vec<&Piece>) = pieces.iter().partition(|piece| piece.arm() == Arm::Guns);
    let (ground, mut posts) = (&battle.ground, Vec::<(PieceId, Post)>::new());
    let usual = place.toward(here, USUAL_SITE.min(here.distance(place)), here.distance(place));
    for piece in guns {
        let serves = |&at: &Point| {
            (at == piece.at() || !at.is_within(NEAREST_SITE.min(piece.range / 2), place))
                && at.is_within(piece.range - HEX / 2, place)
                && ground.at(at).admits(Arm::Guns)
                && posts.iter().all(|(_, post)| !post.at.is_within(HEX - 5, at))
                && ground.is_in_sight(at, place)
        };
        let cost = |&at: &Point| {
            let beyond = (usual.along(here.heading_to(place), at) - HEX).max(0);
            at.distance(piece.at()) + beyond - HEIGHT * i32::from(ground.level(at))
        };
        let site =
            Some(piece.at()).filter(serves).or_else(|| ground.cells().map(Point::of).filter(serves).min_by_key(cost));
        let at = site.unwrap_or(usual);
        posts.push((piece.id, Post { at, facing: at.heading_to(place) }));
    }
    let sites = Point::mean(posts.iter().map(|(_, post)| post.at)).unwrap_or(usual);
    let facing = sites.heading_to(place);
    posts.extend(line(battle, &escort, sites.ahead(facing, -ESCORT_BEHIND), facing, frontage(battle, &escort), false));
    posts
}
