//! Nothing on screen may depend on what the player at the screen does not know.

use egui::{Key, Modifiers, PointerButton};

use super::keyboard::tab_to;
use super::{User, WESTBURG, game};
use crate::game::{Game, Level, Player};
use crate::model::{Measure, SideId, sheet};
use crate::tests::kit::Sketch;

const PEOPLE: [Player; 2] = [Player::Human; 2];

fn after(sheet: &str) -> Game {
    let mut game = game(WESTBURG, &PEOPLE);
    game.submit_sheet(&sheet::read(game.theatre(), sheet).unwrap(), true).unwrap();
    game.resolve_turn();
    game
}

#[test]
fn the_handover_is_the_same_picture_whatever_is_hidden_even_in_a_reopened_save() {
    let [one, other] = ["I Corps HQ: column Farmarkt", "Wing HQ: march Bridgeton, all"].map(|orders| {
        let user = User::opening(Some(Game::from_save(&after(orders).to_save()).unwrap()));
        assert!(user.sees("Dispatches for Blue") && user.window.state().backdrop.is_none());
        user.picture()
    });
    assert!(one == other);
}

#[test]
fn playback_panels_and_minimap_are_the_same_whatever_the_enemy_does_unseen() {
    // Behind its piquets, Blue marches east in one game and stays in the other.
    let [one, other] = ["1st Mixed: march Centerburg\n1st Cavalry: march Sideton", ""].map(|blue| {
        let mut game = after(&format!("2nd Cavalry: hold, piquets Bridgeton\n{blue}\nFusiliers: march Midville"));
        game.finish_writing(SideId(0));
        let mut user = User::opening(Some(game));
        user.click("I am Red");
        assert!(user.sees("Skip"));
        let mut frames = vec![user.picture()];
        for _ in 0..6 {
            user.wait();
            frames.push(user.picture());
        }
        assert!(user.sees("End day") && user.sees("Fusiliers reached Midville"));
        for layer in [Key::Num2, Key::Num3] {
            user.press(layer);
            frames.push(user.picture());
        }
        frames
    });
    assert!(one == other);
}

#[test]
fn each_player_writes_in_turn_and_a_save_between_them_keeps_the_first_ones_orders_secret() {
    let mut user = User::opening(Some(game(WESTBURG, &PEOPLE)));
    user.click("I am Blue");
    user.click("To the map");
    user.type_order("1st Cavalry: march Farmarkt");
    user.end_day();
    assert!(user.sees("Dispatches for Red") && !user.sees("Cavalry"));

    let mut user = User::returning_to(user.home, None);
    user.click("Continue");
    user.click("I am Red");
    user.click("To the map");
    assert!(user.sees("Grenadiers") && !user.sees("Cavalry"));
    user.end_day();
    user.click("I am Blue");
    user.click("Skip");
    assert!(user.sees("1st Cavalry reached Farmarkt"));
}

#[test]
fn of_three_players_the_beaten_one_is_passed_over_and_shown_nothing_more() {
    let sketch = Sketch::roads("A-B I-J").field("last_turn: 4").blue("Foot1 A, Foot2 B stance:Defend");
    let scenario = sketch.red("RedFoot B stance:Withdraw").side("Green", "GreenFoot J").ron();
    let mut game = game(&scenario, &[Player::Human; 3]);
    game.resolve_turn();
    assert!(game.is_out(SideId(1)));
    let mut user = User::opening(Some(game));
    for side in ["Blue", "Green", "Blue", "Green"] {
        assert!(user.sees(&format!("Dispatches for {side}")) && user.window.state().backdrop.is_none());
        user.click(&format!("I am {side}"));
        for label in ["Skip", "Close"] {
            if user.has(label) {
                user.click(label);
            }
        }
        user.end_day();
    }
    assert_eq!(user.game().turns_played(), 3);
}

#[test]
fn nothing_that_one_player_typed_opened_or_scrolled_reaches_the_next() {
    let [busy, idle] = [true, false].map(|is_busy| {
        let mut user = User::opening(Some(game(WESTBURG, &PEOPLE)));
        user.click_all(&["I am Blue", "To the map"]);
        if is_busy {
            user.type_order("1st Cavalry: march Farmarkt");
            user.wait_a_while();
            user.type_order("2nd Cavalry: march Sideton");
            user.press(Key::F2);
            user.press(Key::Escape);
        }
        user.end_day();
        user.click_all(&["I am Red", "To the map"]);
        user.press(Key::T);
        (0..3).for_each(|_| user.press_with(Modifiers::COMMAND, Key::Z));
        (user.drawn_text(), user.window.ctx.data(|data| data.len()))
    });
    assert_eq!(busy, idle);
}

fn three_sides(players: [Player; 3]) -> Game {
    game(include_str!("../../../tests/data/faults/three-sides.ron"), &players)
}

#[test]
fn a_battle_is_behind_a_handover_while_any_person_has_no_troops_in_it() {
    let mut user = User::opening(Some(three_sides([Player::Human, Player::Human, Player::Computer(Level::Idle)])));
    for side in ["I am Blue", "I am Green"] {
        user.click_all(&[side, "To the map"]);
        user.end_day();
    }
    for on_the_field in [false, true] {
        assert!(user.sees("Dispatches for Blue") && !user.sees("Grenadiers") && user.window.state().backdrop.is_none());
        assert_eq!(user.window.state().title(), "The Ford – Estafette");
        user.click("I am Blue");
        assert!(!user.sees("Both players"));
        if !on_the_field {
            assert!(user.sees("Secret Grenadiers"));
            user.click("By the hex");
            user.wait_a_while();
            user = User::returning_to(user.home, None);
            assert!(!user.sees("battle"));
            user.click("Continue");
        }
    }
    assert!(user.session().field().is_some());
}

#[test]
fn two_of_three_people_take_the_screen_together_for_their_battle() {
    let mut game = three_sides([Player::Human; 3]);
    game.resolve_until_battle();
    let mut user = User::opening(Some(game));
    user.click_all(&["We are Blue and Red", "Quick result"]);
    assert!(user.sees("Dispatches for"));
}

#[test]
fn a_battle_that_no_person_is_in_any_more_is_fought_out_unseen() {
    let mut game = three_sides([Player::Computer(Level::Idle), Player::Human, Player::Computer(Level::Idle)]);
    game.resolve_until_any_battle();
    assert!(game.take_the_field(Measure::Hex));
    let user = User::opening(Some(game));
    assert!(user.game().turns_played() == 1 && !user.sees("Grenadiers"));
}

#[test]
fn no_repeated_click_or_key_passes_a_handover() {
    let mut user = User::opening(Some(super::battles::on_the_eve(&PEOPLE)));
    let usual = user.find("I am Blue").center();
    user.click_all(&["I am Blue", "Skip"]);
    user.window.hover_at(usual);
    for _ in 0..4 {
        user.press(Key::Enter);
        user.press(Key::Space);
    }
    if user.has("End the day anyway") {
        tab_to(&mut user, "End the day anyway");
        user.press(Key::Enter);
    }
    for _ in 0..4 {
        user.click_at(usual, PointerButton::Primary);
        user.press(Key::Enter);
    }
    user.click_all(&["I am Red", "Skip"]);
    assert!(user.sees("Grenadiers"));
}
