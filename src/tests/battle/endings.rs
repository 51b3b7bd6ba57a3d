//! T9: fresh troops, breaking off, and the three ways in which a battle ends.

use super::*;
use crate::ai::field::give_orders;
use crate::ai::field::trials::Matchup;
use crate::battle::Formation::*;
use crate::battle::{Action, Battle, FieldTask, Morale, Refusal, ending};
use crate::game::{Game, Level};
use crate::model::{BattleReport, FieldEnding, Happening};
use crate::tests::kit::parade::*;

/// Five battalions a side, out of each other's range. Blue's come first.
fn five_a_side() -> Battle {
    let blue = (0..5).fold(Parade::new(Measure::Hex), |parade, file| parade.blue(LINE, Line, hex(16 + 2 * file, 22)));
    (0..5).fold(blue, |parade, file| parade.red(LINE, Line, hex(16 + 2 * file, 13))).battle()
}

/// So many of an army's pieces lose so many men each.
fn maul(battle: &mut Battle, army: usize, pieces: usize, men: u32) {
    battle.pieces.iter_mut().filter(|piece| piece.army == army).take(pieces).for_each(|piece| piece.men -= men);
}

#[test]
fn t9_the_same_loss_is_borne_longer_with_a_fresh_reserve() {
    for (pieces, men, breaks) in [(5, 132, true), (3, 220, false)] {
        let mut battle = five_a_side();
        battle.hosts[1].breaks_at = 21;
        maul(&mut battle, 1, pieces, men);
        battle.end_the_turn();
        assert_eq!(battle.verdict.is_some(), breaks, "{pieces}");
    }
}

#[test]
fn t9_a_broken_army_collapses_only_before_fresh_troops_that_it_cannot_match() {
    for (worn, ending) in [
        ([0, 5], FieldEnding::Collapse),
        ([5, 5], FieldEnding::FightingRetreat),
        ([3, 3], FieldEnding::FightingRetreat),
    ] {
        let mut battle = five_a_side();
        battle.hosts[1].breaks_at = 21;
        maul(&mut battle, 0, worn[0], 60);
        maul(&mut battle, 1, worn[1], 300);
        battle.end_the_turn();
        assert_eq!(ending::kind_of(&battle), Some(ending), "{worn:?}");
    }
}

#[test]
fn t9_an_army_that_breaks_off_leaves_its_rearguard_and_is_clear_in_an_hour() {
    let mut battle = five_a_side();
    battle.instant_orders = true;
    let before = battle.clone();
    battle.act(Action::BreakOff { rearguard: 2 }).unwrap();
    assert_eq!(battle.act(Action::BreakOff { rearguard: 1 }), Err(Refusal::WrongPhase));
    (0..2).for_each(|_| battle.come_round_to_move());
    assert_eq!(battle.verdict, None);
    battle.come_round_to_move();
    assert_eq!((battle.verdict.unwrap().victor, ending::kind_of(&battle)), (1, Some(FieldEnding::FightingRetreat)));
    for (was, now) in before.army(0).zip(battle.army(0)) {
        assert_eq!(now.at().y > was.at().y, now.division != 2, "{}", now.name);
    }
}

#[test]
fn t9_a_rearguard_must_be_a_division_that_can_fight() {
    let mut battle = five_a_side();
    battle.pieces[0].morale = Morale::Routed;
    for rearguard in [battle.pieces[0].division, 99] {
        assert_eq!(battle.act(Action::BreakOff { rearguard }), Err(Refusal::NoOrders));
    }
    assert!(battle.divisions[0].iter().all(|division| division.last_order() == FieldTask::ByHand));
}

#[test]
fn t9_the_general_breaks_off_a_lost_fight_and_the_cadet_fights_on() {
    for (level, enemy_lost, breaks_off) in
        [(Level::General, 0, true), (Level::General, 120, false), (Level::Cadet, 0, false)]
    {
        let mut battle = five_a_side();
        battle.hosts.iter_mut().for_each(|host| host.breaks_at = 25);
        maul(&mut battle, 0, 5, 125);
        maul(&mut battle, 1, 5, enemy_lost);
        give_orders(&mut battle, level, 0);
        assert_eq!(ending::in_retreat(&battle).is_some(), breaks_off, "{level:?} {enemy_lost}");
    }
}

fn report_of(mut game: Game) -> BattleReport {
    while game.battle_mut().unwrap().act(Action::EndPhase).is_ok() {}
    game.leave_the_field();
    game.resolve_turn();
    let mut happenings = game.history().iter().flat_map(|turn| &turn.events).map(|event| &event.what);
    happenings.find_map(|what| if let Happening::Battle(report) = what { Some(*report.clone()) } else { None }).unwrap()
}

#[test]
fn t9_nobody_is_pursued_after_a_stand_off() {
    let mut game = Matchup::even_anywhere(3).game(1);
    game.take_the_field(Measure::Ruler);
    game.battle_mut().unwrap().pieces.iter_mut().for_each(|piece| piece.holds_fire = true);
    let report = report_of(game);
    assert_eq!((report.ending, report.routed), (Some(FieldEnding::StandOff), false));
    assert_eq!(report.forces[1].lost(), 0);
}

#[test]
fn t3_numbers_about_a_piece_and_an_enemy_behind_its_flank_tell_on_its_tests() {
    use crate::battle::morale::resolve;
    let alone = || Parade::new(Measure::Ruler).blue(LINE, Line, OPEN_GROUND);
    let before = |parade: Parade, col| parade.red(LINE, Line, hex(col, 18));
    let behind = crate::battle::geometry::Point { x: OPEN_GROUND.x + 120, y: OPEN_GROUND.y + 100 };
    let cases = [
        (before(alone(), 20), 0),
        (before(before(alone(), 19), 22), -2),
        (before(alone(), 20).blue(LINE, Line, hex(20, 24)), 1),
        (alone().red(LINE, Line, behind), -2),
    ];
    for (nth, (parade, points)) in cases.into_iter().enumerate() {
        let battle = parade.battle();
        assert_eq!(resolve(&battle, battle.piece(FIRST)), points, "case {nth}");
    }
}
