//! Commanding a battle by tasks, with the mouse.

use egui::{Key, PointerButton, Pos2};

use super::field::{await_my_phase, battle_of, on_screen};
use super::{User, game};
use crate::battle::{FieldTask, Phase, aides};
use crate::game::{Level, Player};
use crate::scenario::stock;

/// As Ney, at his first move.
fn at_quatre_bras() -> User {
    let players = [Player::Human, Player::Computer(Level::Cadet)];
    let mut user = User::opening(Some(game(stock::text("quatre-bras-1815").unwrap(), &players)));
    user.click("With a ruler");
    await_my_phase(&mut user);
    user.click("Ready");
    await_my_phase(&mut user);
    user
}

fn division(user: &User, name: &str) -> usize {
    battle_of(user).divisions[0].iter().position(|division| division.name == name).unwrap()
}

fn order_of(user: &User, name: &str) -> FieldTask {
    battle_of(user).divisions[0][division(user, name)].last_order()
}

/// On the field, which is left of the panel.
fn tag_of(user: &User, name: &str) -> Pos2 {
    let texts = user.window.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        egui::Shape::Text(text) if text.galley.text() == name => Some(text.visual_bounding_rect().center()),
        _ => None,
    });
    texts.min_by(|one, other| one.x.total_cmp(&other.x)).unwrap()
}

#[test]
fn the_attacker_begins_with_an_attack_and_one_drag_of_a_tag_gives_another_task_by_aide() {
    let mut user = at_quatre_bras();
    assert!(battle_of(&user).phase == Phase::Move && user.has("Next turn"));
    assert!(matches!(order_of(&user, "Foy"), FieldTask::Attack(_)));
    let battle = battle_of(&user);
    let is_a_ride_away = |name: &&str| aides::plan_task(battle, division(&user, name), FieldTask::Stand) == Ok(1);
    let name = ["Piré", "Jérôme", "Bachelu"].into_iter().find(is_a_ride_away).unwrap();
    let before = order_of(&user, name);
    let place = battle.division(0, division(&user, name)).place().unwrap().ahead(battle.hosts[0].forward, 500);
    user.drag(tag_of(&user, name), on_screen(&user, place));
    assert!(matches!(order_of(&user, name), FieldTask::Attack(at) if at.is_within(10, place)));
    assert!(
        user.sees("The aide arrives at 14:20. He attacks")
            && user.drawn_text().concat().contains(&format!("order reaches {name} at 14:20"))
    );
    user.click("Undo");
    assert_eq!(order_of(&user, name), before);
}

#[test]
fn a_division_on_the_road_is_given_a_task_for_when_it_comes() {
    let mut user = at_quatre_bras();
    let battle = battle_of(&user);
    let coming = battle.all_of(0).find(|piece| piece.due.is_some()).unwrap();
    let (name, place) = (battle.divisions[0][coming.division].name.clone(), battle.objective);
    assert!(battle.division(0, coming.division).troops().is_empty());
    user.reach(&[&name, "Attack"]);
    user.click_at(on_screen(&user, place), PointerButton::Primary);
    assert!(matches!(order_of(&user, &name), FieldTask::Attack(at) if at.is_within(10, place)));
    assert!(user.sees("on the road until") && user.sees("He attacks"));
}

#[test]
fn a_line_to_hold_is_drawn_with_a_drag_and_a_bombardment_is_given_with_a_click() {
    let mut user = at_quatre_bras();
    let (here, forward) =
        (battle_of(&user).division(0, division(&user, "Foy")).place().unwrap(), battle_of(&user).hosts[0].forward);
    let [left, right] = [-200, 200].map(|aside| here.ahead(forward, 200).ahead(forward.turned(90), aside));
    user.click_all(&["Foy", "Hold"]);
    user.drag(on_screen(&user, right), on_screen(&user, left));
    let FieldTask::Hold { facing, front: Some(front), .. } = order_of(&user, "Foy") else {
        panic!("no line was drawn")
    };
    assert!(facing.turn_to(forward).abs() < 5 && (390..=410).contains(&front));
    user.click("Bombard");
    user.click_at(on_screen(&user, here.ahead(forward, 450)), PointerButton::Primary);
    assert!(matches!(order_of(&user, "Foy"), FieldTask::Bombard(_)));
}

#[test]
fn turns_pass_until_something_happens_and_the_panel_says_what() {
    let mut user = at_quatre_bras();
    user.click("Until something happens");
    while user.has("Stop") {
        user.press(Key::Space);
    }
    await_my_phase(&mut user);
    let battle = battle_of(&user);
    assert!((1..=3).contains(&battle.turn) && (battle.active, battle.phase) == (0, Phase::Move), "{}", battle.turn);
    assert!(["Now on the field", "are near", "dust on a road"].iter().any(|news| user.sees(news)));
}

#[test]
fn a_plan_chosen_from_the_list_gives_the_divisions_their_hours() {
    let mut user = at_quatre_bras();
    user.click_each(&["Plan: General advance", "Break the centre"]);
    let foy = &battle_of(&user).divisions[0][division(&user, "Foy")];
    assert!(foy.aides.last().is_some_and(|aide| aide.is_timed && matches!(aide.task, FieldTask::Attack(_))));
    assert!(user.has("Plan: Break the centre") && user.drawn_text().concat().contains("attacks at 1"));
}

#[test]
fn a_battle_is_broken_off_behind_the_selected_command_and_can_be_watched_again() {
    let mut user = at_quatre_bras();
    user.click_each(&["Foy", "Break off"]);
    assert!(user.sees("Foy stands as the rearguard"));
    user.click("Leave the rearguard");
    assert!(order_of(&user, "Foy") == FieldTask::Stand && matches!(order_of(&user, "Bachelu"), FieldTask::FallBack(_)));
    user.click_each(&["Let the staff finish the battle", "Finish it"]);
    assert!(user.sees("makes a fighting retreat"));
    let ended = battle_of(&user).clone();
    user.click_last("Watch it again");
    user.click("Earlier");
    // The truth: the plans, and the enemy's troops who were still on the road.
    assert!(user.sees("French: to attack along the whole line") && user.sees("Picton") && user.has("Play"));
    user.click("Stop watching");
    assert!(user.has("See the result") && *battle_of(&user) == ended);
}

#[test]
fn the_choice_of_how_to_fight_shows_the_armies_on_the_ground() {
    let players = [Player::Human, Player::Computer(Level::Cadet)];
    let user = User::opening(Some(game(stock::text("mollwitz-1741").unwrap(), &players)));
    let on_the_map = user.window.ctx.content_rect().width() - 440.0;
    assert!(["First line", "Römer"].iter().all(|name| tag_of(&user, name).x < on_the_map));
}

/// As Napoleon, deploying.
fn at_waterloo() -> User {
    let players = [Player::Human, Player::Computer(Level::Cadet)];
    let mut user = User::opening(Some(game(stock::text("mont-saint-jean-1815").unwrap(), &players)));
    user.click("With a ruler");
    await_my_phase(&mut user);
    user
}

#[test]
fn one_drag_of_a_corps_tag_sends_its_foot_side_by_side_and_its_horse_to_arrive_with_them() {
    let mut user = at_waterloo();
    let (foy, place) = (order_of(&user, "Foy"), battle_of(&user).objective);
    user.drag(tag_of(&user, "I Corps"), on_screen(&user, place));
    let places = ["Quiot", "Donzelot", "Marcognet", "Durutte"].map(|name| match order_of(&user, name) {
        FieldTask::Attack(at) if at.is_within(300, place) => at.x,
        other => panic!("{name} has {other:?}"),
    });
    assert!(places.is_sorted_by(|one, next| one < next), "{places:?}");
    assert_eq!(order_of(&user, "Foy"), foy);
    let battle = battle_of(&user);
    let place = battle.division(0, division(&user, "Jérôme")).place().unwrap().ahead(battle.hosts[0].forward, 700);
    user.drag(tag_of(&user, "II Corps"), on_screen(&user, place));
    let horse = &battle_of(&user).divisions[0][division(&user, "Piré")];
    assert!(horse.aides.last().is_some_and(|aide| aide.is_timed && matches!(aide.task, FieldTask::Attack(_))));
}

#[test]
fn a_drag_means_what_suits_the_troops_and_the_place() {
    let mut user = at_waterloo();
    let (battle, objective) = (battle_of(&user), battle_of(&user).objective);
    let in_the_rear =
        battle.division(0, division(&user, "Old Guard")).place().unwrap().ahead(battle.hosts[0].forward, 250);
    user.drag(tag_of(&user, "Grand Battery"), on_screen(&user, objective));
    user.drag(tag_of(&user, "Old Guard"), on_screen(&user, in_the_rear));
    assert!(matches!(order_of(&user, "Grand Battery"), FieldTask::Bombard(_)));
    assert!(matches!(order_of(&user, "Old Guard"), FieldTask::Reserve(_)));
}

#[test]
fn a_corps_is_selected_by_its_heading_and_its_chief_does_not_take_the_commanders_place() {
    let mut user = at_waterloo();
    let battle = battle_of(&user);
    let commanders = [0, 1].map(|army| battle.generals[aides::commander(battle, army).unwrap()].name.as_str());
    assert_eq!(commanders, ["Napoleon", "Wellington"]);
    user.click_all(&["I Corps", "By hand"]);
    assert!(["Quiot", "Durutte", "Jacquinot"].iter().all(|name| order_of(&user, name) == FieldTask::ByHand));
    assert_ne!(order_of(&user, "Foy"), FieldTask::ByHand);
}
