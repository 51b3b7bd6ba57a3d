//! T7, T8: tasks, the aides who carry them, and the generals who carry them out.

use super::*;
use crate::ai::field::trials::{Matchup, cohesion};
use crate::ai::field::{play_game_phase, play_phase};
use crate::battle::Formation::*;
use crate::battle::alarms::{Lookout, alarms};
use crate::battle::geometry::{Heading, Point};
use crate::battle::{Action, Battle, Deed, FieldTask, Morale, Phase, Piece, Prospect, Refusal, aides, tell};
use crate::game::{Game, Level, Replay};
use crate::model::Arm;
use crate::tests::kit::parade::*;

fn order(battle: &mut Battle, task: FieldTask) {
    battle.act(Action::Task { division: 0, task }).unwrap();
}

/// Until Blue's move in that many turns, with nobody giving any order.
pub(super) fn pass(battle: &mut Battle, turns: u32) {
    let until = battle.turn + turns;
    while battle.verdict.is_none() && (battle.turn, battle.active, battle.phase) != (until, 0, Phase::Move) {
        battle.act(Action::EndPhase).unwrap();
    }
}

fn has_told(battle: &Battle, words: &str) -> bool {
    battle.story.iter().any(|told| tell(battle, told.1).contains(words))
}

/// Three battalions in column, with one of the enemy out of the way.
fn brigade(measure: Measure) -> Parade {
    let columns = [18, 20, 22].into_iter().fold(Parade::new(measure), |all, col| all.blue(LINE, Column, hex(col, 27)));
    columns.red(LINE, Line, hex(1, 1))
}

/// At Blue's first move, with the division that stands farthest from its commander.
fn great_battle(instant_orders: bool) -> (Game, usize) {
    let mut game = (0..)
        .map(|number| Matchup::even(number, 50_000).game(1))
        .find_map(|mut game| (game.fight()?.armies[0].divisions.len() > 4).then_some(game))
        .unwrap();
    game.instant_orders = instant_orders;
    game.take_the_field(Measure::Hex);
    let battle = game.battle_mut().unwrap();
    let distance =
        |&nth: &usize| battle.division(0, nth).place().unwrap().distance(aides::headquarters(battle, 0).unwrap());
    let far = (0..battle.divisions[0].len())
        .filter(|&nth| !battle.division(0, nth).troops().is_empty())
        .max_by_key(distance)
        .unwrap();
    battle.act(Action::EndPhase).unwrap();
    battle.act(Action::Task { division: far, task: FieldTask::Stand }).unwrap();
    battle.act(Action::EndPhase).unwrap();
    (game, far)
}

fn step_ahead(battle: &Battle, division: usize) -> Action {
    let from = aides::headquarters(battle, 0).unwrap();
    let piece =
        battle.division(0, division).troops().into_iter().max_by_key(|piece| piece.at().distance(from)).unwrap();
    let to = piece.at().ahead(battle.hosts[0].forward, 60);
    battle.plan_toward(piece.id, piece.pose.formation, to, None).unwrap().as_move(piece.id, None)
}

#[test]
fn t7_an_order_takes_longer_the_farther_it_goes() {
    let (game, _) = great_battle(false);
    let (battle, east) = (game.battle().unwrap(), Heading::new(90));
    let delay = |distance| aides::delay_to(battle, 0, aides::headquarters(battle, 0).unwrap().ahead(east, distance));
    assert_eq!([0, 360, 370, 960, 970].map(delay), [0, 0, 1, 1, 2]);
}

#[test]
fn t7_a_distant_division_is_moved_by_hand_only_once_an_aide_has_reached_it() {
    let (mut game, far) = great_battle(false);
    let battle = game.battle_mut().unwrap();
    assert_eq!(battle.act(step_ahead(battle, far)), Err(Refusal::OutOfCall));
    let arrives = aides::plan_task(battle, far, FieldTask::ByHand).unwrap();
    battle.act(Action::Task { division: far, task: FieldTask::ByHand }).unwrap();
    assert!(arrives > 0 && battle.divisions[0][far].task == FieldTask::Stand);
    assert_eq!(battle.act(step_ahead(battle, far)), Err(Refusal::OutOfCall));
    pass(battle, arrives);
    assert_eq!(battle.act(step_ahead(battle, far)), Ok(()));
}

#[test]
fn t7_instant_orders_need_no_aides_and_are_kept_in_the_save() {
    let (game, far) = great_battle(true);
    let mut game = Game::from_save(&game.to_save()).unwrap();
    assert!(game.instant_orders);
    let battle = game.battle_mut().unwrap();
    assert_eq!(
        (aides::plan_task(battle, far, FieldTask::ByHand), battle.act(step_ahead(battle, far))),
        (Ok(0), Ok(()))
    );
    assert_eq!(game.replay(), Replay::Matches { turns: 1 });
}

#[test]
fn t7_tasks_and_aides_survive_a_save_and_are_hidden_from_the_enemy() {
    let (mut game, far) = great_battle(false);
    (0..6).for_each(|_| play_game_phase(&mut game));
    let battle = game.battle_mut().unwrap();
    while battle.active != 0 {
        play_phase(battle, Level::Cadet, 0);
    }
    battle.act(Action::Task { division: far, task: FieldTask::FallBack(battle.no_mans_land) }).unwrap();
    let theirs = battle.view(1);
    assert!(theirs.divisions[0].is_empty() && theirs.all_of(0).all(|piece| piece.post.is_none()));
    let loaded = Game::from_save(&game.to_save()).unwrap();
    assert!(loaded.battle() == game.battle() && loaded.replay() == Replay::Matches { turns: 1 });
}

#[test]
fn t7_a_task_that_cannot_be_done_is_refused() {
    let mut battle = brigade(Measure::Hex).one_division();
    let mut refusal = |division, task| battle.act(Action::Task { division, task }).err();
    assert_eq!(refusal(0, FieldTask::Bombard(hex(1, 1))), Some(Refusal::NoGuns));
    assert_eq!(refusal(0, FieldTask::Attack(Point { x: i32::MIN, y: 0 })), Some(Refusal::OffTheField));
    assert_eq!(refusal(99, FieldTask::Stand), Some(Refusal::NoOrders));
}

#[test]
fn t8_an_attack_stands_until_the_place_is_taken_about_when_he_said_and_the_enemy_hears_no_report() {
    for measure in MEASURES {
        let (mut battle, place) = (brigade(measure).one_division(), hex(20, 14));
        order(&mut battle, FieldTask::Attack(place));
        let expected = Prospect::of(&battle, 0, FieldTask::Attack(place), 0).unwrap().arrives;
        let mut raised = Vec::new();
        while raised.is_empty() && battle.turn < 15 {
            let before = battle.view(0);
            pass(&mut battle, 1);
            raised = alarms(&before, &battle.view(0), 0);
            raised.retain(|alarm| alarm.text.contains("took the ground"));
        }
        assert!(battle.turn.abs_diff(expected) <= 2, "{measure:?}: {} against {expected}", battle.turn);
        assert!(matches!(battle.divisions[0][0].task, FieldTask::Hold { middle, .. } if middle == place));
        assert!(has_told(&battle.view(0), "took the ground") && !has_told(&battle.view(1), "took the ground"));
    }
}

#[test]
fn t8_a_line_is_held_where_it_was_drawn_and_a_piece_moved_by_hand_stays_where_it_was_put() {
    for measure in MEASURES {
        let (mut battle, middle, east) = (brigade(measure).one_division(), hex(24, 19), Heading::new(90));
        order(&mut battle, FieldTask::Hold { middle, facing: east, front: Some(420) });
        pass(&mut battle, 10);
        let spread: Vec<i32> = battle.army(0).map(|piece| piece.at().y).collect();
        assert!(spread.iter().max().unwrap() - spread.iter().min().unwrap() >= 220, "{measure:?}: {spread:?}");
        for piece in battle.army(0) {
            let is_on_it = middle.along(east, piece.at()).abs() <= 60 && piece.pose.facing.turn_to(east).abs() <= 40;
            assert!(is_on_it && piece.pose.formation == Line, "{measure:?}: {:?}", piece.pose);
        }
        let to = battle.piece(FIRST).at().ahead(battle.piece(FIRST).pose.facing, 70);
        battle.act(battle.plan_toward(FIRST, Line, to, None).unwrap().as_move(FIRST, None)).unwrap();
        let put = battle.piece(FIRST).at();
        pass(&mut battle, 3);
        assert_eq!(battle.piece(FIRST).at(), put);
    }
}

#[test]
fn t8_guns_that_bombard_come_within_range_and_fire_on_the_place_and_not_on_a_better_target() {
    for measure in MEASURES {
        let parade = Parade::new(measure).blue(FOOT_GUNS, Limbered, hex(20, 28)).red(LINE, Line, hex(17, 13));
        let mut battle = parade.red(LINE, Square, hex(23, 16)).blue(LINE, Column, hex(22, 28)).one_division();
        order(&mut battle, FieldTask::Bombard(hex(17, 13)));
        pass(&mut battle, 8);
        let shots = |at| {
            battle.story.iter().filter(|told| matches!(told.1, Deed::Fires { target, .. } if target == at)).count()
        };
        assert!(shots(SECOND) >= 3 && shots(THIRD) == 0, "{measure:?}: {} and {}", shots(SECOND), shots(THIRD));
    }
}

#[test]
fn t8_a_division_breaks_off_a_firefight_to_fall_back_and_a_reserve_does_not_seek_one() {
    for measure in MEASURES {
        let facing =
            |gap| Parade::new(measure).blue(LINE, Line, OPEN_GROUND).red(LINE, Line, north_of(OPEN_GROUND, gap));
        let mut battle = facing(180).one_division();
        order(&mut battle, FieldTask::FallBack(north_of(OPEN_GROUND, -300)));
        pass(&mut battle, 6);
        assert!(battle.piece(FIRST).at().y > OPEN_GROUND.y + 200 && has_told(&battle, "fell back as"), "{measure:?}");
        let mut battle = facing(300).one_division();
        order(&mut battle, FieldTask::Reserve(OPEN_GROUND));
        let post = battle.piece(FIRST).at();
        pass(&mut battle, 4);
        assert_eq!(battle.piece(FIRST).at(), post, "{measure:?}");
    }
}

#[test]
fn t8_an_attack_that_has_lost_half_its_fighting_men_is_given_up() {
    let mut battle = brigade(Measure::Hex).one_division();
    order(&mut battle, FieldTask::Attack(hex(20, 12)));
    pass(&mut battle, 2);
    battle.pieces[..2].iter_mut().for_each(|piece| piece.morale = Morale::Routed);
    pass(&mut battle, 1);
    assert!(matches!(battle.divisions[0][0].task, FieldTask::FallBack(_)) && has_told(&battle, "gave up the attack"));
}

#[test]
fn t8_an_attack_goes_over_a_deep_river_by_its_bridge() {
    for measure in MEASURES {
        let parade = [14, 16, 18].into_iter().fold(Parade::new(measure), |all, col| all.blue(LINE, Line, hex(col, 16)));
        let mut battle = parade.red(LINE, Line, hex(29, 29)).deep_river(true).one_division();
        order(&mut battle, FieldTask::Attack(hex(7, 4)));
        pass(&mut battle, 20);
        let is_over = |piece: &Piece| piece.arm() == Arm::Foot && piece.at().y < hex(10, 9).y;
        assert!(battle.army(0).all(is_over), "{measure:?}: {:?}", battle.army(0).map(Piece::at).collect::<Vec<_>>());
    }
}

#[test]
fn t8_four_in_five_steady_pieces_of_foot_stay_with_their_division() {
    for measure in MEASURES {
        let [together, all] = cohesion(measure, 40_000, 50);
        assert!(together * 5 >= all * 4 && all > 0, "{measure:?}: {together} of {all}");
    }
}

#[test]
fn an_attack_behind_friends_who_are_firing_is_known_to_be_held_up() {
    use crate::battle::HeldUp;
    let enemy = north_of(OPEN_GROUND, 150);
    let blue = Parade::new(Measure::Ruler).blue(LINE, Line, OPEN_GROUND).blue(LINE, Line, north_of(OPEN_GROUND, -100));
    let mut battle = blue.blue(LINE, Line, north_of(OPEN_GROUND, -400)).red(LINE, Line, enemy).battle();
    (0..3).for_each(|division| battle.act(Action::Task { division, task: FieldTask::Attack(enemy) }).unwrap());
    let held_up = [0, 1, 2].map(|division| HeldUp::of(&battle, division, FieldTask::Attack(enemy)));
    assert_eq!(held_up, [Some(HeldUp::InAFirefight), Some(HeldUp::Behind(0)), None]);
    battle.pieces[3].gone = true;
    battle.pieces[1].pose.at = north_of(OPEN_GROUND, -60);
    assert_eq!(HeldUp::of(&battle, 1, FieldTask::Attack(enemy)), None, "on the march he is only following");
}

#[test]
fn a_run_of_turns_stops_for_a_garrison_lost_and_for_an_enemy_who_comes_on() {
    let mut battle = crate::ai::field::trials::stock_battle("mont-saint-jean-1815", 1);
    let before = battle.clone();
    let garrison = before.in_hand(1).find(|piece| before.is_a_garrison(piece)).unwrap();
    battle.pieces[garrison.id.index()].gone = true;
    let news = format!("The garrison has given way: {}.", garrison.name);
    assert!(alarms(&before.view(1), &battle.view(1), 1).iter().any(|alarm| alarm.text == news && alarm.is_urgent));
    battle.outlooks[0].dust.push(battle.objective);
    assert!(alarms(&battle.view(0), &before.view(0), 0).iter().any(|news| news.text.contains("where the dust was")));
}

#[test]
fn troops_who_come_out_of_dust_that_does_not_settle_stop_a_run_at_once() {
    let mut battle = crate::ai::field::trials::stock_battle("mont-saint-jean-1815", 1);
    let seen = battle.army(1).find(|piece| battle.sees(0, piece)).unwrap().clone();
    battle.outlooks[0].dust.push(seen.at());
    let mut before = Battle::clone(&battle.view(0));
    before.pieces[seen.id.index()].seen = crate::battle::Seen::Nowhere;
    assert!(alarms(&before, &battle.view(0), 0).iter().any(|it| it.is_urgent && it.text.contains("the dust was")));
}

#[test]
fn a_run_stops_when_the_order_to_be_moved_by_hand_has_come() {
    let mut battle = brigade(Measure::Hex).one_division();
    battle.divisions[0][0].task = FieldTask::Stand;
    let before = battle.clone();
    battle.divisions[0][0].task = FieldTask::ByHand;
    assert!(alarms(&before, &battle, 0).iter().any(|it| it.is_urgent && it.division == Some(0)));
}

#[test]
fn a_defence_that_the_scenario_has_posted_is_not_called_in_to_one_place() {
    let mut battle = crate::ai::field::trials::stock_battle("ligny-1815", 1);
    assert_eq!(battle.active, 1);
    crate::ai::field::give_tasks(&mut battle);
    let is_here = |nth: &usize| !battle.division(1, *nth).troops().is_empty();
    let mut tasks = (0..battle.divisions[1].len()).filter(is_here).map(|nth| battle.divisions[1][nth].last_order());
    assert!(tasks.all(|task| task == FieldTask::Stand));
}

#[test]
fn the_same_news_is_not_told_again_within_three_hours() {
    let (mut battle, mut lookout) = (brigade(Measure::Hex).one_division(), Lookout::default());
    let mut told = Vec::new();
    for turn in 0..14 {
        battle.turn = turn;
        battle.outlooks[0].dust = vec![hex(turn as u16, 1); turn as usize % 2];
        let news = lookout.look(&battle).unwrap();
        told.extend(news.iter().any(|alarm| alarm.text.contains("dust on a road")).then_some(turn));
        assert_eq!(lookout.look(&battle), None);
    }
    assert_eq!(told, [1, 11]);
}

#[test]
fn t7_the_commander_stays_behind_when_his_escort_is_sent_to_attack() {
    let mut battle = brigade(Measure::Ruler).with_generals().battle();
    let commander = aides::commander(&battle, 0).unwrap();
    battle.act(Action::Ride { general: commander, piece: SECOND }).unwrap();
    battle.act(Action::Task { division: 1, task: FieldTask::Attack(hex(20, 14)) }).unwrap();
    assert_ne!(battle.generals[commander].with, Some(SECOND));
    battle.act(Action::Ride { general: commander, piece: SECOND }).unwrap();
    pass(&mut battle, 2);
    assert_eq!(battle.generals[commander].with, Some(SECOND), "he may still be brought to lead it");
}

#[test]
fn t7_the_commander_is_not_carried_off_by_a_flight() {
    let mut battle = brigade(Measure::Hex).rules("battle: (rallies_on: 20)").with_generals().battle();
    let commander = aides::commander(&battle, 0).unwrap();
    let escort = battle.generals[commander].with.unwrap();
    battle.pieces[escort.index()].morale = Morale::Retreating;
    pass(&mut battle, 1);
    assert!(battle.piece(battle.generals[commander].with.unwrap()).takes_orders());
}

#[test]
fn t8_horse_that_is_sent_one_way_is_not_drawn_off_by_a_prize_behind_it() {
    let parade = Parade::new(Measure::Ruler).blue(HEAVY_HORSE, Line, OPEN_GROUND).red(LINE, Line, hex(1, 1));
    let mut battle =
        parade.red("Foot artillery", Limbered, Point { x: OPEN_GROUND.x + 180, y: OPEN_GROUND.y + 60 }).battle();
    order(&mut battle, FieldTask::Attack(north_of(OPEN_GROUND, 600)));
    pass(&mut battle, 1);
    assert!(!has_told(&battle, "charged") && battle.piece(FIRST).at().y < OPEN_GROUND.y - 100);
}

#[test]
fn t8_a_column_finds_its_way_out_from_behind_friends_at_their_posts() {
    let at = |east: i32, north: i32| Point { x: OPEN_GROUND.x + east, y: OPEN_GROUND.y - north };
    let column = Parade::new(Measure::Ruler).blue(LINE, Column, at(0, 0));
    let pocket = [(0, 70), (-42, 62), (42, 62), (-84, 40), (84, 40), (-90, -22), (90, -22)];
    let mut battle =
        pocket.into_iter().fold(column, |all, (east, north)| all.blue(LINE, Column, at(east, north))).battle();
    for division in 1..=pocket.len() {
        battle.act(Action::Task { division, task: FieldTask::Stand }).unwrap();
    }
    battle.act(Action::Task { division: 0, task: FieldTask::Reserve(at(0, 350)) }).unwrap();
    (0..8).for_each(|_| battle.come_round_to_move());
    assert!(battle.piece(FIRST).at().is_within(120, at(0, 350)), "{:?}", battle.piece(FIRST).at());
}
