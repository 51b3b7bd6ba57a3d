//! T6: what an army sees, remembers and is told.

use super::*;
use crate::ai::field::trials::Matchup;
use crate::ai::field::{give_orders, play_phase};
use crate::battle::Formation::{Column, Line, Unlimbered};
use crate::battle::sight::MARK_TURNS;
use crate::battle::{Action, Battle, Deed, Phase, Refusal, Seen, fire};
use crate::game::{Game, Level};
use crate::tests::kit::parade::{Drill, FIRST, Parade, SECOND, THIRD, hex};

/// Rye in rows 16 to 18.
fn rye(_: u16, row: u16) -> char {
    if (16..=18).contains(&row) { 't' } else { '.' }
}

#[test]
fn t6_a_hidden_reserve_is_not_fired_on() {
    for measure in MEASURES {
        let is_shot_at = |parade: Parade| {
            let parade = parade.blue(FOOT_GUNS, Unlimbered, hex(20, 24)).red(LINE, Column, hex(20, 18));
            parade.drawn().how_often(|mut battle| {
                for _ in 0..6 {
                    let level = [Level::Cadet, Level::Idle][battle.active];
                    let is_hidden = !battle.sees(0, battle.piece(SECOND));
                    if is_hidden && battle.active == 0 {
                        assert_eq!(
                            battle.clone().act(Action::Aim { piece: FIRST, target: Some(SECOND) }),
                            Err(Refusal::NoTarget)
                        );
                    }
                    play_phase(&mut battle, if is_hidden { Level::Idle } else { level }, 0);
                }
                battle.story.iter().any(|told| matches!(told.1, Deed::Fires { target: SECOND, .. }))
            })
        };
        assert_eq!([Parade::new(measure), Parade::new(measure).features(rye)].map(is_shot_at), [100, 0], "{measure:?}");
    }
}

#[test]
fn t6_over_whole_battles_nobody_shoots_at_what_his_army_did_not_see() {
    let mut hidden = 0;
    for (seed, measure) in (0..8).zip(MEASURES.into_iter().cycle()) {
        let mut battle = field_of(Matchup::even(seed, 9_000).game(seed), measure);
        while battle.verdict.is_none() {
            give_orders(&mut battle, Level::Cadet, 0);
            let view = battle.view(battle.active);
            let targets = battle.army(battle.active).filter_map(|piece| fire::intended_volley(&battle, piece));
            assert!(targets.into_iter().all(|volley| view.piece(volley.target).is_on_the_field()));
            hidden += battle.on_the_field().count() - view.on_the_field().count();
            battle.act(Action::EndPhase).unwrap();
        }
    }
    assert!(hidden > 500, "{hidden}");
}

#[test]
fn t6_an_enemy_who_goes_out_of_sight_leaves_a_timed_mark_that_fades() {
    let parade = Parade::new(Measure::Hex).features(rye).blue(LINE, Line, hex(20, 28)).red(LINE, Column, hex(20, 15));
    let mut battle = parade.battle();
    battle.end_the_turn();
    battle.act(Action::Move { piece: SECOND, formation: Column, to: hex(20, 17), facing: None }).unwrap();
    battle.end_the_turn();
    let view = battle.view(0);
    assert_eq!(view.marks().map(|(piece, turn)| (piece.at(), turn)).collect::<Vec<_>>(), [(hex(20, 15), 0)]);
    assert_eq!(view.army(1).count(), 0);
    (0..MARK_TURNS).for_each(|_| battle.come_round_to_move());
    assert_eq!(battle.view(0).piece(SECOND).seen, Seen::Nowhere);
}

#[test]
fn t6_a_move_is_planned_through_an_unseen_enemy_and_stops_short_of_him() {
    for measure in MEASURES {
        let parade = Parade::new(measure).features(rye).blue(LIGHT_HORSE, Column, hex(20, 22));
        let mut battle = parade.red(LINE, Line, hex(20, 18)).battle();
        assert_eq!(battle.view(0).plan_north(FIRST, Column, 240), battle.plan_north(FIRST, Column, 240));
        battle.go_north(FIRST, Column, 240).unwrap();
        assert_eq!(battle.story, [(0, Deed::RunsInto { piece: FIRST, target: SECOND })], "{measure:?}");
        assert!(battle.piece(FIRST).at().y > hex(20, 18).y && battle.view(0).piece(SECOND).is_on_the_field());
    }
}

#[test]
fn t6_latecomers_show_only_as_dust_an_hour_ahead() {
    let parade = Parade::new(Measure::Hex).blue(LINE, Line, hex(20, 28)).red(LINE, Line, hex(2, 2));
    let mut battle = parade.red(LINE, Column, hex(29, 14)).battle();
    (battle.pieces[THIRD.index()].due, battle.outlooks) = (Some(6), Default::default());
    let dust = [(); 5].map(|()| {
        battle.come_round_to_move();
        let view = battle.view(0);
        assert!(view.piece(THIRD).name.is_empty() && view.piece(THIRD).due.is_none());
        view.outlooks[0].dust == [hex(29, 14)]
    });
    assert_eq!(dust, [false, false, true, true, true]);
}

#[test]
fn t6_an_open_table_hides_nothing() {
    let parade = Parade::new(Measure::Hex).features(rye).blue(LINE, Line, hex(20, 28));
    let mut battle = parade.red(LINE, Line, hex(20, 18)).battle();
    assert_eq!(battle.view(0).army(1).count(), 0);
    battle.act(Action::OpenTheTable).unwrap();
    assert_eq!(battle.view(0).army(1).count(), 1);
}

fn field_of(mut game: Game, measure: Measure) -> Battle {
    game.take_the_field(measure);
    game.battle().unwrap().clone()
}

/// The same battle, but for the strength, the facing and the hour of the enemies whom the active army cannot see.
pub fn twin_of(battle: &Battle) -> Option<Battle> {
    let (mut twin, army) = (battle.clone(), battle.active);
    for piece in twin.pieces.iter_mut().filter(|piece| !piece.gone && !battle.sees(army, piece)) {
        piece.men = piece.men / 2 + 1;
        piece.pose.facing = piece.pose.facing.turned(180);
        piece.holds_fire ^= true;
        piece.due = piece.due.map(|due| due + u32::from(due > battle.turn + battle.rules.dust_turns));
    }
    (twin != *battle).then_some(twin)
}

#[test]
fn t6_twins_that_differ_in_unseen_pieces_give_the_same_view_and_the_same_orders() {
    let mut compared = 0;
    for (seed, measure) in (0..6).zip(MEASURES.into_iter().cycle()) {
        let mut battle = field_of(Matchup::even(seed, 9_000).game(seed), measure);
        while battle.verdict.is_none() {
            let (twin, army, before) = (twin_of(&battle), battle.active, battle.clone());
            give_orders(&mut battle, Level::Cadet, 0);
            if let Some(mut twin) = twin.filter(|_| before.phase != Phase::Deploy) {
                assert!(twin.view(army) == before.view(army));
                give_orders(&mut twin, Level::Cadet, 0);
                // They may part only once a move has found somebody.
                let (mut again, sighted) = (before.clone(), before.outlooks[army].number_in_sight());
                for (nth, &action) in battle.actions.iter().enumerate().skip(before.actions.len()) {
                    assert_eq!(twin.actions.get(nth), Some(&action));
                    compared += 1;
                    again.act(action).unwrap();
                    if again.outlooks[army].number_in_sight() > sighted {
                        break;
                    }
                }
            }
            battle.act(Action::EndPhase).unwrap();
        }
    }
    assert!(compared > 300, "{compared}");
}
