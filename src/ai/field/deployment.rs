//! The commander alters the order of battle that he is given, before the first shot.

use super::enemy_line::EnemyLine;
use crate::battle::conduct::enemies;
use crate::battle::geometry::{HEX, Heading, Point};
use crate::battle::{Action, Battle, BattlePlan, BattleSeat, Formation, Hand, Phase, Piece, PieceId, Pose, fire};
use crate::model::Arm;

/// Millimetres that a massed army moves to one hand, if there is room, and forward.
const SHIFTS: i32 = 400;
const STEPS_UP: i32 = 150;
/// Per cent of its foot's front: that is given up on the other hand, and by which those troops, and the horse there, go across.
const GIVEN_UP: i32 = 50;
const ACROSS: i32 = 85;
const HORSE_ACROSS: i32 = 110;
/// Millimetres behind the rest.
const BEHIND: i32 = 200;
/// In depth: per cent of the line that stays, and of half its length by which the wings close in; and millimetres behind it.
const CENTRE: i32 = 45;
const WINGS_CLOSE_IN: i32 = 45;
const WINGS_BEHIND: i32 = 280;
/// Millimetres that a battery goes: at most, for each enemy in its sight up to so many, and for each level of height.
const GUNS_GO: i32 = 400;
const A_TARGET: i32 = 110;
const ENOUGH_TARGETS: usize = 6;
const A_LEVEL: i32 = 40;
/// Millimetres between the places that are tried.
const STEP: i32 = 40;

/// A formation or a scenario may have settled the matter.
pub fn is_free(battle: &Battle) -> bool {
    battle.phase == Phase::Deploy && !battle.at_posts && battle.hosts[battle.active].plan.is_none()
}

/// Most plans leave the army as it stands.
pub fn draw_up(battle: &mut BattleSeat, plan: BattlePlan) {
    match plan {
        BattlePlan::MassOn(hand) => {
            mass_on(battle, hand);
            site_the_guns(battle);
        }
        BattlePlan::HoldInDepth => draw_back_the_wings(battle),
        _ => {}
    }
}

/// All but the garrisons.
fn field_army(battle: &Battle) -> Vec<Piece> {
    battle.in_hand(battle.active).filter(|piece| !battle.is_a_garrison(piece)).cloned().collect()
}

/// They wait in column, from where they can meet a blow on either side.
fn draw_back_the_wings(battle: &mut BattleSeat) {
    let (line, forward) = (EnemyLine::of(battle, true), battle.hosts[battle.active].forward);
    let mut pieces = field_army(battle);
    let foot = || pieces.iter().filter(|piece| piece.arm() == Arm::Foot).map(|piece| line.aside(piece.at()));
    let Some((left, right)) = foot().min().zip(foot().max()) else { return };
    let (half, out) = ((right - left) / 2, |piece: &Piece| line.aside(piece.at()) - (left + right) / 2);
    pieces.retain(|piece| out(piece).abs() > half * CENTRE / 100);
    pieces.sort_by_key(|piece| out(piece).abs());
    for piece in &pieces {
        let formation = if piece.arm() == Arm::Foot { Formation::Column } else { piece.pose.formation };
        let inward = -out(piece).signum() * half * WINGS_CLOSE_IN / 100;
        let at = piece.at().ahead(forward.turned(90), inward).ahead(forward, -WINGS_BEHIND);
        put(battle, piece.id, Pose { formation, ..piece.pose }, around(at, forward, 12 * STEP));
    }
}

/// The far wing forms in column behind the near one, and leaves the enemy's other wing with nobody to fight.
fn mass_on(battle: &mut BattleSeat, hand: Hand) {
    let (line, forward) = (EnemyLine::of(battle, true), battle.hosts[battle.active].forward);
    let (outward, out) = (forward.turned(90 * hand.sign()), |piece: &Piece| hand.sign() * line.aside(piece.at()));
    let mut pieces = field_army(battle);
    pieces.sort_by_key(|piece| -out(piece));
    let mut foot = pieces.iter().filter(|piece| piece.arm() == Arm::Foot).map(out);
    let Some((near, far)) = foot.next().zip(foot.next_back()) else { return };
    let fits = |&shift: &i32| battle.ground.at(pieces[0].at().ahead(outward, shift + HEX)).is_passable();
    let (shift, front) = ((0..=SHIFTS).rev().step_by(STEP as usize).find(fits).unwrap_or(0), near - far);
    for piece in &pieces {
        let (across, behind, formation) = match piece.arm() {
            _ if out(piece) >= far + front * GIVEN_UP / 100 => (0, 0, piece.pose.formation),
            Arm::Foot => (ACROSS, BEHIND, Formation::Column),
            Arm::Guns => (ACROSS, BEHIND, piece.pose.formation),
            Arm::Horse => (HORSE_ACROSS, BEHIND, piece.pose.formation),
        };
        let at = piece.at().ahead(outward, shift + front * across / 100).ahead(forward, STEPS_UP - behind);
        put(battle, piece.id, Pose { formation, ..piece.pose }, around(at, forward, 12 * STEP));
    }
}

/// Where they see most, on high ground if they can.
pub fn site_the_guns(battle: &mut BattleSeat) {
    let forward = battle.hosts[battle.active].forward;
    let targets: Vec<Point> = enemies(battle).filter(|enemy| !battle.is_a_garrison(enemy)).map(Piece::at).collect();
    let guns: Vec<Piece> = battle.in_hand(battle.active).filter(|piece| piece.arm() == Arm::Guns).cloned().collect();
    for gun in guns {
        let pose = Pose { facing: forward, formation: Formation::Unlimbered, ..gun.pose };
        let cost = |&at: &Point| {
            let there = gun.posed(Pose { at, ..pose });
            let bears = |&&target: &&Point| {
                target.is_within(gun.range, at)
                    && fire::is_in_arc(battle, &there, target)
                    && fire::has_clear_shot(battle, &there, target)
            };
            let seen = targets.iter().filter(bears).take(ENOUGH_TARGETS).count() as i32;
            at.distance(gun.at()) - A_TARGET * seen - A_LEVEL * i32::from(battle.ground.level(at))
        };
        let is_open =
            |&at: &Point| battle.may_deploy_at(gun.army, at) && !battle.ground.has_a_river_between(gun.at(), at);
        let mut sites: Vec<Point> = around(gun.at(), forward, GUNS_GO).filter(is_open).collect();
        sites.sort_by_cached_key(cost);
        put(battle, gun.id, pose, sites.into_iter());
    }
}

/// The nearest first, and of those the rearmost.
fn around(at: Point, forward: Heading, radius: i32) -> impl Iterator<Item = Point> {
    let ring = move |radius| [180, 135, 225, 90, 270, 45, 315, 0].map(|turn| at.ahead(forward.turned(turn), radius));
    [at].into_iter().chain((STEP..=radius).step_by(STEP as usize).flat_map(ring))
}

/// At the first place that the rules allow. With none it stays.
fn put(battle: &mut BattleSeat, piece: PieceId, pose: Pose, mut places: impl Iterator<Item = Point>) {
    places
        .any(|to| battle.act(Action::Move { piece, formation: pose.formation, to, facing: Some(pose.facing) }).is_ok());
}
