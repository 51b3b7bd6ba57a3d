//! Who fires, and at whom. A general spreads his fire so as to shake as many as he can, and turns it on those who waver.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::front::Front;
use super::{decide, passage, posts};
use crate::battle::{Action, Battle, FieldTask, Morale, Phase, Piece, PieceId, Volley, fire, morale};
use crate::model::{Arm, Measure};

/// Millimetres from the place that is bombarded.
const BEATEN_ZONE: i32 = 200;
/// What a failed test is worth, per cent of the men of a piece that is steady, shaken or retreating.
const A_FAILURE_IS_WORTH: [u64; 3] = [10, 16, 65];
/// Per cent, for a gunner hit.
const A_GUNNER_IS_WORTH: u64 = 220;

/// As the fire phase begins. With the ruler, line foot and guns that would rather move keep their fire.
pub fn choose_fire(battle: &mut Battle) {
    if !battle.in_hand(battle.active).any(|piece| battle.task_of(piece) != FieldTask::ByHand) {
        return;
    }
    posts::allot(battle);
    let mut rehearsal = Battle::clone(&battle.view(battle.active));
    rehearsal.phase = Phase::Move;
    let fronts = if rehearsal.measure == Measure::Ruler { Front::of_all(&rehearsal) } else { Vec::new() };
    let led = rehearsal.in_hand(rehearsal.active).filter(|piece| rehearsal.task_of(piece) != FieldTask::ByHand);
    let mut shooters: Vec<(&Piece, Vec<Volley>)> =
        led.map(|piece| (piece, fire::open_volleys(&rehearsal, piece).collect())).collect();
    // Those with least choice choose first.
    shooters.sort_by_key(|(_, volleys)| volleys.len());
    let passes = |piece: &Piece| passage(&rehearsal, fronts.get(piece.division)?.as_ref()?, piece);
    let passages = shooters.iter().filter_map(|(piece, _)| Some((piece.id, passes(piece)?.through)));
    let in_a_passage: BTreeSet<PieceId> =
        passages.flat_map(|(piece, through)| through.into_iter().chain([piece])).collect();
    let mut hits = vec![0; rehearsal.pieces.len()];
    let ways_to_fail = vec![OnceCell::new(); hits.len()];
    for (piece, volleys) in shooters {
        let would_move = |front: &Front| match decide(&rehearsal, front, piece) {
            Some(Action::Move { formation, to, .. }) => formation != piece.pose.formation || to != piece.at(),
            action => action.is_some(),
        };
        let must_choose = !volleys.is_empty() && !fire::may_move_after_firing(&rehearsal, piece);
        let turn = &mut battle.piece_mut(piece.id).turn;
        turn.means_to_move = in_a_passage.contains(&piece.id)
            || must_choose && fronts.get(piece.division).and_then(Option::as_ref).is_some_and(would_move);
        if turn.means_to_move || piece.holds_fire || turn.aim.is_some() {
            continue;
        }
        let gain = |volley: &Volley| {
            let (target, so_far) = (rehearsal.piece(volley.target), hits[volley.target.index()]);
            let is_at = |place| target.at().is_within(BEATEN_ZONE, place);
            let is_ordered = matches!(rehearsal.task_of(piece), FieldTask::Bombard(place) if is_at(place));
            let ways = *ways_to_fail[target.id.index()].get_or_init(|| morale::ways_to_fail(&rehearsal, target));
            let [before, after] = [so_far, so_far + volley.hits].map(|hits| harm(&rehearsal, target, ways, hits));
            (is_ordered, after - before)
        };
        if let Some(volley) = volleys.into_iter().max_by_key(gain) {
            hits[volley.target.index()] += volley.hits;
            turn.aim = Some(volley.target);
        }
    }
}

/// In hundredths of a man: those who are hit, and the chance that the piece then fails a test.
pub fn harm(battle: &Battle, target: &Piece, ways_to_fail: u32, hits: u32) -> u64 {
    let fallen = u64::from(hits) * if target.arm() == Arm::Guns { A_GUNNER_IS_WORTH } else { 100 };
    // The dice make a test likely from somewhat under the telling loss, and all but sure at twice that.
    let telling = u64::from(hits) * 10_000 / u64::from(target.full * battle.rules.telling_loss).max(1);
    let tests = telling.saturating_sub(55).min(100);
    let at_stake = A_FAILURE_IS_WORTH[target.morale.min(Morale::Retreating) as usize] * u64::from(target.men);
    fallen + at_stake * tests * u64::from(ways_to_fail) / 3600
}
