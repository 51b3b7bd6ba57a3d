//! What any wargamer expects, each in 100 seeds and both measures.

use super::*;
use crate::battle::Formation::*;
use crate::battle::geometry::Point;
use crate::battle::{Action, Battle, Deed, Morale};
use crate::tests::kit::parade::*;

fn first_wins_a_melee(battle: &Battle) -> bool {
    battle.story.iter().any(|deed| matches!(deed.1, Deed::Melee { winner: FIRST, .. }))
}

pub fn charge_wins(mut battle: Battle) -> bool {
    battle.act(Action::Charge { piece: FIRST, target: SECOND }).unwrap();
    battle.end_the_turn();
    first_wins_a_melee(&battle)
}

fn horse(measure: Measure) -> Parade {
    Parade::new(measure).blue(HEAVY_HORSE, Line, OPEN_GROUND)
}

const AHEAD: Point = Point { y: OPEN_GROUND.y - 180, ..OPEN_GROUND };

#[test]
fn squares_beat_horse() {
    for measure in MEASURES {
        let broken = horse(measure).red(LINE, Square, AHEAD).drawn().how_often(charge_wins);
        assert!(broken <= 5, "{measure:?}: {broken}");
    }
}

#[test]
fn horse_beats_a_lines_flank_but_seldom_its_front() {
    for measure in MEASURES {
        let [flank, front] =
            [90, SOUTH].map(|facing| horse(measure).with(1, LINE, Line, AHEAD, facing).drawn().how_often(charge_wins));
        assert!(flank >= 75 && front <= 30, "{measure:?}: {flank} and {front}");
    }
}

#[test]
fn heavy_horse_beats_light() {
    for measure in MEASURES {
        let won = horse(measure).red(LIGHT_HORSE, Line, AHEAD).drawn().how_often(charge_wins);
        assert!(won >= 65, "{measure:?}: {won}");
    }
}

#[test]
fn canister_beats_a_frontal_column() {
    for measure in MEASURES {
        let parade = Parade::new(measure).blue(LINE, Column, OPEN_GROUND);
        let taken = parade.red(FOOT_GUNS, Unlimbered, north_of(OPEN_GROUND, 480)).drawn().how_often(|mut battle| {
            while battle.verdict.is_none()
                && battle.piece(FIRST).morale < Morale::Retreating
                && !first_wins_a_melee(&battle)
            {
                let guns = battle.piece(SECOND).at();
                if battle.act(Action::Charge { piece: FIRST, target: SECOND }).is_err()
                    && let Ok(plan) = battle.plan_toward(FIRST, Column, guns, None)
                {
                    battle
                        .act(Action::Move { piece: FIRST, formation: Column, to: plan.pose.at, facing: None })
                        .unwrap();
                }
                battle.come_round_to_move();
            }
            first_wins_a_melee(&battle)
        });
        assert!(taken <= 33, "{measure:?}: {taken}");
    }
}

#[test]
fn the_bayonet_fails_against_a_steady_line_and_carries_a_shaken_one() {
    for measure in MEASURES {
        let drawn = Parade::new(measure).blue(LINE, Column, OPEN_GROUND).red(LINE, Line, AHEAD).drawn();
        let [steady, shaken] = [Morale::Steady, Morale::Shaken].map(|morale| {
            drawn.how_often(|mut battle| {
                battle.pieces[1].morale = morale;
                charge_wins(battle)
            })
        });
        assert!(steady <= 35 && shaken >= 70, "{measure:?}: {steady} and {shaken}");
    }
}
