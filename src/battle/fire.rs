//! T3: fire, in either measure.

use super::geometry::{HEX, Heading, Point};
use super::{Battle, Deed, Formation, Morale, Piece, PieceId, by_hex, generals, morale, sight};
use crate::model::{Arm, Measure, TroopClass};

/// Degrees to either side of its front.
const ARC: i32 = 45;
/// By the hex a line faces a corner, and this takes in both hexes before it and those behind them.
const HEX_ARC: i32 = 62;

#[derive(Clone, Debug, PartialEq)]
pub struct Volley {
    pub target: PieceId,
    pub kind: &'static str,
    /// Per cent.
    pub terms: Vec<(&'static str, u32)>,
    /// Men hit on an average roll.
    pub hits: u32,
}

pub(super) fn by_percents(amount: u64, percents: impl IntoIterator<Item = u32>) -> u64 {
    percents.into_iter().fold(amount * 1000, |amount, percent| amount * u64::from(percent) / 100) / 1000
}

pub(super) fn scaled(amount: u64, terms: &[(&'static str, u32)]) -> u64 {
    by_percents(amount, terms.iter().map(|&(_, percent)| percent))
}

/// To either side of its front, in degrees.
pub fn arc(battle: &Battle, piece: &Piece) -> i32 {
    match (piece.pose.formation, battle.measure) {
        (Formation::Square | Formation::Open, _) => 180,
        _ if battle.is_a_garrison(piece) => 180,
        (_, Measure::Hex) => HEX_ARC,
        (_, Measure::Ruler) => ARC,
    }
}

/// F1: with the ruler only light troops fire and then move, unless there is nothing to reload.
pub fn may_move_after_firing(battle: &Battle, piece: &Piece) -> bool {
    matches!(piece.class, TroopClass::LightFoot | TroopClass::LightHorse)
        || !battle.has_gunpowder() && piece.arm() != Arm::Guns
}

/// As far as it can fire by the present light.
pub fn range_of(battle: &Battle, piece: &Piece) -> i32 {
    if battle.is_dark() { piece.range.min(battle.rules.night_range) } else { piece.range }
}

pub fn is_in_arc(battle: &Battle, piece: &Piece, point: Point) -> bool {
    piece.turn_toward(point).abs() <= arc(battle, piece)
}

/// By the target's middle. Lines in contact may have their middles far to one side of each other, and still bear.
pub fn bears_on(battle: &Battle, shooter: &Piece, target: &Piece) -> bool {
    is_in_arc(battle, shooter, target.at()) || battle.is_straight_before(shooter, target)
}

/// Between the nearest parts of two pieces; by the hex, in whole hexes.
pub fn gap(battle: &Battle, one: &Piece, other: &Piece) -> i32 {
    let heading = one.at().heading_to(other.at());
    match one.at().cell().zip(other.at().cell()).filter(|_| battle.measure == Measure::Hex) {
        Some((from, to)) => from.distance(to) as i32 * HEX,
        None => {
            one.at().distance(other.at()) - battle.base_of(one).reach(heading) - battle.base_of(other).reach(heading)
        }
    }
}

/// For muskets, bows and the like.
pub fn is_at_close_range(battle: &Battle, shooter: &Piece, target: &Piece) -> bool {
    gap(battle, shooter, target) <= close_range(battle, shooter)
}

fn close_range(battle: &Battle, shooter: &Piece) -> i32 {
    shooter.range * battle.rules.close_range / 100
}

/// Per cent of a line's fire.
pub fn firing(battle: &Battle, piece: &Piece) -> u32 {
    if mans_the_walls(battle, piece) {
        battle.rules.garrison_fire
    } else {
        battle.rules.firing[piece.pose.formation as usize]
    }
}

/// Its formation then makes no difference.
pub(super) fn mans_the_walls(battle: &Battle, piece: &Piece) -> bool {
    piece.arm() == Arm::Foot && battle.is_a_garrison(piece)
}

pub fn has_clear_shot(battle: &Battle, shooter: &Piece, at: Point) -> bool {
    battle.ground.is_in_sight(shooter.at(), at) && masking(battle, shooter, at).is_none()
}

/// A formed friend in the line of fire. A piece shoots over those on lower ground.
pub fn masking<'a>(battle: &'a Battle, shooter: &Piece, at: Point) -> Option<&'a Piece> {
    let (from, heading, length) = (shooter.at(), shooter.at().heading_to(at), shooter.at().distance(at));
    let is_near = |friend: &&Piece| friend.id != shooter.id && friend.at().is_within(length + 70, from);
    battle.army(shooter.army).filter(is_near).find(|friend| masks(battle, friend, from, heading, length))
}

pub fn stands_in_the_line_of_fire(battle: &Battle, friend: &Piece, from: Point, to: Point) -> bool {
    masks(battle, friend, from, from.heading_to(to), from.distance(to))
}

fn masks(battle: &Battle, friend: &Piece, from: Point, heading: Heading, length: i32) -> bool {
    let (ahead, across) = (from.along(heading, friend.at()), heading.turned(90));
    friend.pose.formation != Formation::Open
        && ahead >= 20
        && from.along(across, friend.at()).abs() < battle.base_of(friend).reach(across)
        && ahead < length
        && battle.ground.level(friend.at()) >= battle.ground.level(from)
}

/// Every volley that it could fire now.
pub fn volleys<'a>(battle: &'a Battle, shooter: &'a Piece) -> impl Iterator<Item = Volley> + 'a {
    let able =
        shooter.takes_orders() && !shooter.turn.done && (battle.measure == Measure::Ruler || by_hex::may_fire(shooter));
    battle.army(1 - shooter.army).filter(move |_| able).filter_map(move |target| volley(battle, shooter, target))
}

pub fn has_a_target(battle: &Battle, shooter: &Piece) -> bool {
    volleys(battle, shooter).next().is_some()
}

pub fn volley(battle: &Battle, shooter: &Piece, target: &Piece) -> Option<Volley> {
    let is_near = shooter.at().is_within(shooter.range + 130, target.at()) && battle.sees(shooter.army, target);
    let gap = (is_near && bears_on(battle, shooter, target)).then(|| gap(battle, shooter, target))?;
    volley_at(battle, gap, shooter, target).filter(|_| has_clear_shot(battle, shooter, target.at()))
}

/// With the target in sight and this far off. A charge is met at no distance at all.
pub fn volley_at(battle: &Battle, gap: i32, shooter: &Piece, target: &Piece) -> Option<Volley> {
    let firing = firing(battle, shooter);
    if shooter.range == 0 || firing == 0 || gap > range_of(battle, shooter) {
        return None;
    }
    let close_range = close_range(battle, shooter);
    let (close, rates, exposure) = match shooter.arm() {
        Arm::Guns => (gap <= battle.rules.canister_range, battle.rules.gun_hits, &battle.rules.under_guns),
        Arm::Foot => (gap <= close_range, battle.rules.foot_hits, &battle.rules.under_musketry),
        Arm::Horse => (gap <= close_range, battle.rules.horse_hits, &battle.rules.under_musketry),
    };
    let going = battle.ground.at(target.at());
    let is_uphill = battle.ground.level(target.at()) > battle.ground.level(shooter.at());
    let is_smothered = shooter.arm() == Arm::Guns && !close && battle.is_heavy_going_for(Arm::Guns);
    let terms = [
        ("Training and leader", shooter.skill),
        (if mans_the_walls(battle, shooter) { "From the walls" } else { "Its formation" }, firing),
        (shooter.disorder(), if shooter.is_shaken() { battle.rules.shaken_fire } else { 100 }),
        (
            "Target's formation",
            if mans_the_walls(battle, target) { 100 } else { exposure[target.pose.formation as usize] },
        ),
        ("Cover", going.shelter(&battle.rules).map_or(100, |shelter| shelter.fire)),
        ("Uphill", if is_uphill { battle.rules.uphill_fire } else { 100 }),
        ("Soft ground", if is_smothered { battle.rules.soft_ground } else { 100 }),
        ("Enfilade", if battle.is_flanked_from(target, shooter.at()) { battle.rules.enfilade } else { 100 }),
    ];
    let hits = scaled(u64::from(shooter.men) * u64::from(if close { rates.close } else { rates.long }), &terms) / 1000;
    Some(Volley {
        target: target.id,
        kind: battle.words().weapons[shooter.arm() as usize][usize::from(!close)],
        terms: terms.into_iter().filter(|term| term.1 != 100).collect(),
        hits: hits as u32,
    })
}

/// Those worth firing. A piece that a friend is charging is left to the bayonet, and the routed are let go unless
/// they are aimed at.
pub(super) fn open_volleys<'a>(battle: &'a Battle, shooter: &'a Piece) -> impl Iterator<Item = Volley> + 'a {
    volleys(battle, shooter).filter(move |volley| {
        let target = battle.piece(volley.target);
        !battle.is_being_charged(target) && (target.morale < Morale::Routed || shooter.turn.aim == Some(target.id))
    })
}

/// The volley it will fire when the phase ends: at the target it was given, or where it will hit most.
pub fn intended_volley(battle: &Battle, shooter: &Piece) -> Option<Volley> {
    let fires = !shooter.holds_fire && !shooter.turn.means_to_move || shooter.turn.aim.is_some();
    let volleys = open_volleys(battle, shooter).filter(|_| fires);
    volleys.max_by_key(|volley| (shooter.turn.aim == Some(volley.target), volley.hits))
}

pub(super) fn fire_at_will(battle: &mut Battle) {
    let volleys: Vec<_> = battle
        .army(battle.active)
        .filter_map(|shooter| Some((shooter.id, intended_volley(battle, shooter)?)))
        .collect();
    let before: Vec<u32> = battle.pieces.iter().map(|piece| piece.men).collect();
    for (shooter, volley) in volleys {
        let piece = battle.piece(shooter);
        let gun_has_moved = battle.measure == Measure::Hex && piece.arm() == Arm::Guns && piece.turn.moved;
        // The sum of two dice is as often odd as even.
        if !gun_has_moved || battle.two_dice("ready", shooter, shooter).is_multiple_of(2) {
            battle.piece_mut(shooter).turn.fired = true;
            shoot(battle, shooter, &volley);
        }
    }
    for (index, had) in before.into_iter().enumerate() {
        morale::test_after_fire(battle, PieceId::at(index), had);
    }
}

pub(super) fn shoot(battle: &mut Battle, shooter: PieceId, volley: &Volley) {
    let hits = (volley.hits * u32::from(battle.two_dice("fire", shooter, volley.target)) + 3) / 7;
    let men = lose(battle, volley.target, hits);
    sight::note(battle, Deed::Fires { piece: shooter, target: volley.target, men });
    generals::risk_generals(battle, volley.target, men, shooter, false);
}

/// Returns how many it really lost.
pub(super) fn lose(battle: &mut Battle, id: PieceId, men: u32) -> u32 {
    let piece = &mut battle.pieces[id.index()];
    let lost = men.min(piece.men);
    piece.men -= lost;
    piece.gone |= piece.men == 0;
    lost
}
