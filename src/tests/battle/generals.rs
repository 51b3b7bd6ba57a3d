//! T1, T3: leaders.

use super::*;
use crate::battle::Formation::*;
use crate::battle::{Action, Battle, Deed, Fate, Morale, Phase, Refusal, generals, tell};
use crate::tests::kit::parade::*;

/// Blue's general is with the first, and the others are 30 and 60 cm from it.
fn three_in_file() -> Parade {
    let parade = Parade::new(Measure::Ruler).with_generals();
    [0, 300, 600].into_iter().fold(parade, |parade, ahead| parade.blue(LINE, Line, north_of(OPEN_GROUND, ahead)))
}

#[test]
fn a_general_rides_so_far_in_a_turn_and_only_to_his_own_troops() {
    let mut battle = three_in_file().battle();
    let enemy = battle.army(1).next().unwrap().id;
    assert_eq!(
        [
            generals::may_ride(&battle, 0, enemy),
            generals::may_ride(&battle, 1, enemy),
            generals::may_ride(&battle, 9, FIRST)
        ],
        [Refusal::NoTarget, Refusal::NoOrders, Refusal::NoOrders].map(Err)
    );
    battle.act(Action::Ride { general: 0, piece: SECOND }).unwrap();
    assert_eq!(battle.act(Action::Ride { general: 0, piece: THIRD }), Err(Refusal::TooFar));
    battle.come_round_to_move();
    assert_eq!(generals::may_ride(&battle, 0, THIRD), Ok(()));
    battle.phase = Phase::Fire;
    assert_eq!(generals::may_ride(&battle, 0, THIRD), Err(Refusal::WrongPhase));
}

#[test]
fn t3_leaders_rally_and_only_they_can_stop_a_rout() {
    let drawn = three_in_file().drawn();
    let mends = |piece: usize, morale| {
        drawn.how_often(|mut battle| {
            battle.pieces[piece].morale = morale;
            battle.end_the_turn();
            battle.pieces[piece].morale < morale
        })
    };
    assert!(mends(0, Morale::Shaken) > mends(2, Morale::Shaken) + 15);
    assert!(mends(0, Morale::Routed) > 40);
    assert_eq!(mends(2, Morale::Routed), 0);
}

#[test]
fn a_general_shares_the_fate_of_his_piece_and_the_story_tells_it() {
    let parade = Parade::new(Measure::Ruler).blue(HEAVY_HORSE, Line, OPEN_GROUND).with_generals();
    let drawn = parade.with(1, LINE, Route, north_of(OPEN_GROUND, 200), 90).drawn();
    let ridden_down = |mut battle: Battle| {
        battle.act(Action::Charge { piece: FIRST, target: SECOND }).unwrap();
        battle.end_the_turn();
        let fate = battle.generals[1].fate?;
        let &(_, deed) = battle.story.iter().find(|deed| deed.1 == Deed::Falls { general: 1, fate }).unwrap();
        assert_eq!(tell(&battle, deed), format!("The general of Red HQ was {}.", fate.name()));
        assert_eq!(battle.generals[1].with, None);
        Some(fate)
    };
    let fates: Vec<_> = (1..=600).map(|seed| ridden_down(drawn.battle(seed))).collect();
    for fate in [Some(Fate::Wounded), Some(Fate::Killed), Some(Fate::Captured)] {
        assert!(fates.contains(&fate), "{fate:?}");
    }
    assert!(fates.iter().flatten().count() < 300);
}
