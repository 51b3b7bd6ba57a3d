//! Plans of battle: their openings, who chooses them, and what may be known of them.

use super::*;
use crate::ai::field::trials::{Matchup, compare_levels};
use crate::ai::field::{adopt, give_orders, give_tasks, play_phase};
use crate::battle::Formation::*;
use crate::battle::geometry::Point;
use crate::battle::{Action, Battle, BattlePlan, FieldTask, Hand, Piece, Seen, sight};
use crate::game::Level;
use crate::model::{self, Arm};
use crate::tests::kit::parade::*;

/// Four battalions abreast and one behind for the reserve, each a division, against four.
fn four_abreast() -> Battle {
    let blue = (0..4).fold(Parade::new(Measure::Hex), |parade, file| parade.blue(LINE, Line, hex(14 + 4 * file, 27)));
    let blue = blue.blue(LINE, Line, hex(20, 29));
    let mut battle = (0..4).fold(blue, |parade, file| parade.red(LINE, Line, hex(14 + 4 * file, 14))).battle();
    (battle.instant_orders, battle.last_turn) = (true, 36);
    battle.hosts[0].forward = crate::battle::geometry::Heading::new(0);
    battle
}

/// The turn in which each division of the line is to attack, from left to right.
fn hours(battle: &Battle) -> Vec<u32> {
    let hour = |piece: &Piece| {
        let division = &battle.divisions[0][piece.division];
        assert!(matches!(division.last_order(), FieldTask::Attack(_)), "{division:?}");
        division.aides.last().map_or(0, |aide| aide.arrives)
    };
    battle.army(0).take(4).map(hour).collect()
}

#[test]
fn an_echelon_steps_off_from_the_leading_wing() {
    let [mut left, mut right] = [four_abreast(), four_abreast()];
    adopt(&mut left, BattlePlan::Echelon(Hand::Left));
    adopt(&mut right, BattlePlan::Echelon(Hand::Right));
    let (left, right) = (hours(&left), hours(&right));
    assert!(
        left.is_sorted() && left[0] < left[3] && right.iter().rev().is_sorted() && right[3] < right[0],
        "{left:?} {right:?}"
    );
}

#[test]
fn a_wing_marches_round_and_attacks_before_those_who_pin_the_front() {
    let mut battle = four_abreast();
    adopt(&mut battle, BattlePlan::TurnAFlank(Hand::Left));
    let (hours, task) = (hours(&battle), |nth: usize| battle.task_of(&battle.pieces[nth]));
    assert!(matches!(task(0), FieldTask::Reserve(at) if at.x < hex(14, 14).x + 30), "{:?}", task(0));
    assert!(task(3) == FieldTask::Stand && 0 < hours[0] && hours[0] < hours[3], "{hours:?}");
    while battle.turn < hours[0] {
        battle.come_round_to_move();
    }
    assert!(matches!(battle.task_of(&battle.pieces[0]), FieldTask::Attack(_)));
}

#[test]
fn an_army_is_massed_on_one_wing_only_in_deployment_and_only_when_that_is_asked_for() {
    let mut battle = Matchup::even_anywhere(2).game(1).set_out(Measure::Ruler).unwrap();
    play_phase(&mut battle, Level::Idle, 0);
    let right = battle.hosts[0].forward.turned(90);
    let aside = |battle: &Battle| {
        battle.no_mans_land.along(right, Piece::middle_of(&battle.in_hand(0).collect::<Vec<_>>()).unwrap())
    };
    let after = |battle: &Battle, order: &dyn Fn(&mut Battle)| {
        let mut ordered = battle.clone();
        order(&mut ordered);
        aside(&ordered) - aside(battle)
    };
    let [left, right] = Hand::BOTH.map(|hand| after(&battle, &|battle| adopt(battle, BattlePlan::MassOn(hand))));
    assert!(left < -300 && right > 300, "{left} {right}");
    assert_eq!(after(&battle, &give_tasks), 0);
    let mut massed = battle.clone();
    adopt(&mut massed, BattlePlan::MassOn(Hand::Left));
    for division in 0..massed.divisions[0].len() {
        massed.act(Action::Task { division, task: FieldTask::ByHand }).unwrap();
    }
    assert_eq!(after(&massed, &give_tasks), 0);
    battle.act(Action::EndPhase).unwrap();
    adopt(&mut battle, BattlePlan::MassOn(Hand::Left));
    assert_eq!(battle.hosts[0].plan, None);
}

#[test]
fn a_defender_who_holds_in_depth_has_a_narrower_front_with_columns_behind_it() {
    let line = Matchup::even_anywhere(2).game(1).set_out(Measure::Ruler).unwrap();
    let forward = line.hosts[1].forward;
    let extent = |battle: &Battle| {
        let foot = || {
            battle
                .in_hand(1)
                .filter(|it| it.arm() == Arm::Foot)
                .map(|it| battle.objective.along(forward.turned(90), it.at()))
        };
        foot().max().unwrap() - foot().min().unwrap()
    };
    let mut deep = line.clone();
    adopt(&mut deep, BattlePlan::HoldInDepth);
    assert!(extent(&deep) * 4 < extent(&line) * 3);
    let [was, is] = [&line, &deep].map(|battle| Point::mean(battle.in_hand(1).map(Piece::at)).unwrap());
    assert!(was.along(forward, is) < -100);
    for (level, plan) in [(Level::General, BattlePlan::Hold), (Level::Marshal, BattlePlan::HoldInDepth)] {
        let mut led = line.clone();
        play_phase(&mut led, level, 0);
        assert_eq!(led.hosts[1].plan, Some(plan));
        assert!(!BattlePlan::HoldInDepth.is_open(&led));
    }
}

#[test]
fn t7_a_new_order_calls_off_one_that_names_a_later_hour() {
    let mut battle = four_abreast();
    battle.act(Action::TaskAt { division: 0, task: FieldTask::Attack(hex(14, 14)), turn: 2 }).unwrap();
    battle.act(Action::Task { division: 0, task: FieldTask::Stand }).unwrap();
    (0..3).for_each(|_| battle.come_round_to_move());
    assert_eq!(battle.divisions[0][0].task, FieldTask::Stand);
}

#[test]
fn b3_a_formation_is_acted_out_at_every_level_and_an_attackers_default_is_an_attack() {
    for level in [Level::Cadet, Level::General, Level::Marshal] {
        let mut battle = four_abreast();
        battle.hosts[0].plan = BattlePlan::of(model::Formation::RefuseTheLeft, true);
        give_orders(&mut battle, level, 0);
        assert!(hours(&battle)[3] < hours(&battle)[0], "{level:?}");
    }
    let mut battle = four_abreast();
    give_tasks(&mut battle);
    assert!(battle.hosts[0].plan.is_some_and(BattlePlan::is_an_attack) && hours(&battle).len() == 4);
}

#[test]
fn t6_the_enemys_plan_is_hidden_until_the_battle_is_over() {
    let mut battle = four_abreast();
    adopt(&mut battle, BattlePlan::Envelop);
    assert_eq!([0, 1].map(|army| battle.view(army).hosts[0].plan), [Some(BattlePlan::Envelop), None]);
    while battle.act(Action::EndPhase).is_ok() {}
    assert_eq!(battle.view(1).hosts[0].plan, Some(BattlePlan::Envelop));
}

#[test]
fn the_marshal_supposes_about_as_many_enemies_as_the_scouts_counted() {
    let mut game = Matchup::even_anywhere(2).game(1);
    let mut battle = game.set_out(Measure::Hex).unwrap();
    play_phase(&mut battle, Level::Idle, 0);
    let view = battle.view(0);
    assert!(view.all_of(1).any(|piece| piece.seen == Seen::Nowhere));
    let (supposed, truth) = (Piece::men_of(view.supposed(0).all_of(1)), battle.hosts[1].mustered);
    assert!(supposed.abs_diff(truth) * 10 < truth, "{supposed} {truth}");
}

#[test]
fn the_general_beats_the_cadet_more_often_than_not() {
    let wins: u32 =
        MEASURES.iter().flat_map(|&measure| compare_levels(measure, [Level::General, Level::Cadet], 0..8).wins).sum();
    assert!(wins > 16, "{wins} of 32");
}

#[test]
fn t8_a_line_finds_its_way_past_its_own_guns() {
    let parade = Parade::new(Measure::Ruler).blue(LINE, Line, OPEN_GROUND).blue(
        FOOT_GUNS,
        Unlimbered,
        north_of(OPEN_GROUND, 30),
    );
    let mut battle = parade.red(LINE, Line, north_of(OPEN_GROUND, 380)).battle();
    battle.act(Action::Task { division: 0, task: FieldTask::Attack(north_of(OPEN_GROUND, 380)) }).unwrap();
    (0..5).for_each(|_| battle.come_round_to_move());
    assert!(battle.piece(FIRST).at().y < battle.piece(SECOND).at().y, "{:?}", battle.piece(FIRST).pose);
}

#[test]
fn t8_foot_does_not_charge_a_piece_that_its_neighbours_cover() {
    let charges = |neighbours: &[u16]| {
        let parade = Parade::new(Measure::Hex).blue(LINE, Line, hex(20, 22)).red(LINE, Line, hex(20, 20));
        let mut battle = neighbours.iter().fold(parade, |parade, &col| parade.red(LINE, Line, hex(col, 19))).battle();
        (battle.pieces[1].men, battle.pieces[1].morale) = (100, crate::battle::Morale::Shaken);
        sight::look_around(&mut battle);
        battle.act(Action::Task { division: 0, task: FieldTask::Attack(hex(20, 20)) }).unwrap();
        battle.act(Action::Generals).unwrap();
        battle.piece(FIRST).turn.charging == Some(SECOND)
    };
    assert!(charges(&[19]) && !charges(&[19, 20, 21]));
}

#[test]
fn a_command_of_guns_alone_begins_with_all_of_them_unlimbered() {
    let battle = crate::ai::field::trials::stock_battle("mont-saint-jean-1815", 1);
    let has_only_guns =
        |&division: &usize| battle.division(0, division).troops().iter().all(|piece| piece.arm() == Arm::Guns);
    let guns: Vec<&Piece> =
        (0..battle.divisions[0].len()).filter(has_only_guns).flat_map(|nth| battle.division(0, nth).troops()).collect();
    assert!(guns.len() > 1 && guns.iter().all(|piece| piece.pose.formation == Unlimbered));
}

#[test]
fn each_great_stock_battle_is_fought_hard_by_both_armies() {
    for name in ["austerlitz-1805", "auerstedt-1806", "ligny-1815", "mont-saint-jean-1815"] {
        let all = crate::ai::field::trials::history(name, 1);
        assert!((0..2).all(|army| (8..=40).contains(&(all.lost[army] * 100 / all.men[army]))), "{name}: {all:?}");
    }
}
