//! A commander moves by hand the troops within his call, as a person may: the marshal wherever he sees better than their
//! general, and the cadet whenever he sees a charge. The general leaves them be.

use super::exchange::Exchange;
use super::ideas::ideas;
use crate::battle::conduct::{Intentions, best_charge, distance_to_the_enemy, enemies};
use crate::battle::geometry::HEX;
use crate::battle::{Action, Battle, BattleSeat, FieldTask, Phase, Piece, PieceId, aides, by_hex, fire};
use crate::game::Level;
use crate::model::{Arm, Measure};

/// Millimetres from the enemy.
const IN_THE_FIGHT: i32 = 430;
/// Hundredths of a per cent of its men: by which his idea must beat its general's, and for each hex between it and its
/// station, in an attack and otherwise.
const WORTH_AN_ORDER: i64 = 25;
const A_HEX_ASTRAY: [i64; 2] = [70, 18];
/// Chances in 100 that the cadet cannot resist in an attack: by the hex, and with the ruler, where fewer charges offer.
const TEMPTED_AT: [u32; 2] = [55, 35];

/// Guns, garrisons and troops in retreat are left to their generals.
pub fn needs_his_eye(battle: &Battle, piece: &Piece) -> bool {
    piece.arm() != Arm::Guns
        && !battle.is_a_garrison(piece)
        && !matches!(battle.task_of(piece), FieldTask::FallBack(_))
        && enemies(battle).any(|enemy| enemy.at().is_within(IN_THE_FIGHT, piece.at()))
}

/// With the ruler, fire comes first, and a piece that fires cannot move.
pub fn choose_who_fires(battle: &mut BattleSeat, level: Level) {
    let mut moving = Battle::clone(battle);
    moving.phase = Phase::Move;
    let eye = Eye::of(&moving, level);
    let must_choose =
        |piece: &&Piece| fire::has_a_target(&moving, piece) && !fire::may_move_after_firing(&moving, piece);
    for own in within_call(&moving).into_iter().map(|id| moving.piece(id)).filter(must_choose) {
        let Some(idea) = eye.idea(&moving, own, true) else { continue };
        let (piece, hold) = (own.id, idea != standing_still(own));
        let best = || fire::volleys(&moving, own).max_by_key(|volley| volley.hits).map(|volley| volley.target);
        for order in [
            Action::Aim { piece, target: own.turn.aim.or_else(best).filter(|_| !hold) },
            Action::HoldFire { piece, hold },
        ] {
            battle.act(order).expect("it is within his call");
        }
    }
}

/// Fire that was held for the sake of a move is not held again next turn.
pub fn free_their_fire(battle: &mut BattleSeat) {
    let holding =
        battle.in_hand(battle.active).filter(|piece| piece.holds_fire && aides::can_be_moved_by_hand(battle, piece));
    for piece in holding.map(|piece| piece.id).collect::<Vec<_>>() {
        battle.act(Action::HoldFire { piece, hold: false }).expect("it is within his call");
    }
}

pub fn move_by_hand(battle: &mut BattleSeat, level: Level) {
    let eye = Eye::of(battle, level);
    for id in within_call(battle) {
        let piece = battle.piece(id);
        // He himself may have been carried off by an earlier move.
        let is_free = aides::can_be_moved_by_hand(battle, piece) && piece.turn.is_unspent();
        let may_fire = battle.measure == Measure::Hex;
        if is_free && let Some(idea) = eye.idea(battle, piece, may_fire) {
            battle.act(idea).expect("it has just been planned");
        }
    }
}

/// The nearest to the enemy first.
fn within_call(battle: &Battle) -> Vec<PieceId> {
    let wanted = |piece: &&Piece| aides::can_be_moved_by_hand(battle, piece) && needs_his_eye(battle, piece);
    let mut pieces: Vec<&Piece> = battle.in_hand(battle.active).filter(wanted).collect();
    pieces.sort_by_cached_key(|piece| distance_to_the_enemy(battle, piece.at()));
    pieces.into_iter().map(|piece| piece.id).collect()
}

fn standing_still(piece: &Piece) -> Action {
    Action::Move { piece: piece.id, formation: piece.pose.formation, to: piece.at(), facing: None }
}

/// What he looks for.
enum Eye {
    ForACharge,
    ForBetterThan(Intentions),
}

impl Eye {
    fn of(battle: &Battle, level: Level) -> Self {
        if level == Level::Cadet { Self::ForACharge } else { Self::ForBetterThan(Intentions::of(battle)) }
    }

    /// `may_fire` if this turn's fire is still to come.
    fn idea(&self, battle: &Battle, piece: &Piece, may_fire: bool) -> Option<Action> {
        match self {
            Self::ForACharge if battle.active == 0 => {
                best_charge(battle, piece, |_| TEMPTED_AT[battle.measure as usize])
            }
            Self::ForACharge => None,
            Self::ForBetterThan(intentions) => better_idea(battle, intentions, piece, may_fire),
        }
    }
}

fn better_idea(battle: &Battle, intentions: &Intentions, piece: &Piece, may_fire: bool) -> Option<Action> {
    let (exchange, station) = (Exchange::of(battle, piece), intentions.station(piece));
    let a_hex = A_HEX_ASTRAY[usize::from(!matches!(battle.task_of(piece), FieldTask::Attack(_)))];
    let worth = |action: Action| {
        let (at, worth) = match action {
            Action::Move { formation, to, facing, .. } => {
                let plan = battle.plan_move(piece.id, formation, to, facing).ok().filter(|it| it.passes.is_empty())?;
                let fires = match battle.measure {
                    Measure::Hex => {
                        formation == piece.pose.formation && plan.total() <= by_hex::steps_before_fire(formation)
                    }
                    Measure::Ruler => plan.pose == piece.pose,
                };
                (plan.pose.at, exchange.standing(plan.pose, fires && may_fire))
            }
            Action::Charge { target, .. } => {
                let plan = battle.plan_charge(piece.id, target).ok().filter(|it| it.passes.is_empty())?;
                (piece.at(), exchange.charging(plan.pose, battle.piece(target)))
            }
            _ => return None,
        };
        Some(worth - i64::from(at.distance(station)) * a_hex / i64::from(HEX) * i64::from(piece.men) / 100)
    };
    let usual = intentions.for_piece(battle, piece).unwrap_or(standing_still(piece));
    // Where missiles decide little, somebody must take the risk.
    let must_close = !battle.has_gunpowder() && matches!(usual, Action::Charge { .. });
    let to_beat = worth(usual)? + WORTH_AN_ORDER * i64::from(piece.men) / 100;
    let ideas = ideas(battle, piece).into_iter().chain([standing_still(piece)]);
    let best = ideas.filter_map(|idea| Some((worth(idea)?, idea))).max_by_key(|idea| idea.0);
    best.filter(|idea| idea.0 > to_beat && !must_close).map(|idea| idea.1)
}
