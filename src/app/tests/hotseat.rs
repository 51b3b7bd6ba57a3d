//! Nothing on screen may depend on what the player at the desk does not know.

use egui::Key;

use super::{User, WESTBURG, game};
use crate::game::{Game, Player};
use crate::model::{SideId, sheet};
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
