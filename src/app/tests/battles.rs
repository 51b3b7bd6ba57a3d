use egui::Key;

use super::{User, WESTBURG, game};
use crate::app::settings::WayToFight;
use crate::game::{Game, Level, Player};
use crate::model::sheet;

/// On the evening before Blue's attack on Bridgeton.
pub fn on_the_eve(players: &[Player]) -> Game {
    let mut game = game(WESTBURG, players);
    let orders =
        "Wing HQ: march Bridgeton, all\nRed HQ: stance defend, odds never\nLandwehr: march Midville, from 1809-06-20";
    game.submit_sheet(&sheet::read(game.theatre(), orders).unwrap(), true).unwrap();
    game.resolve_turn();
    game
}

pub fn asked_how_to_fight() -> User {
    let mut user = User::opening(Some(on_the_eve(&[Player::Human, Player::Computer(Level::Idle)])));
    user.end_day();
    assert!(user.sees("Battle of Bridgeton") && user.sees("12:00, from Westburg"));
    user
}

#[test]
fn a_quick_result_can_be_chosen_once_and_for_all() {
    let mut user = asked_how_to_fight();
    for label in ["Fight every battle this way", "Quick result", "Skip"] {
        user.click(label);
    }
    assert!(user.sees("Fortune") && user.game().turns_played() == 2);
    assert_eq!(User::returning_to(user.home, None).window.state().settings.way_to_fight, Some(WayToFight::Quick));
}

#[test]
fn a_table_battle_has_a_briefing_waits_in_a_save_and_takes_its_result_in_figures() {
    let mut user = asked_how_to_fight();
    for label in ["On a table", "Save the briefing…", "Save", "Leave it for now"] {
        user.click(label);
    }
    assert!(user.storage().briefings_folder().join("Battle of Bridgeton.html").exists());

    let mut user = User::returning_to(user.home, None);
    for label in ["Continue", "On a table", "Figures lost by Grenadiers"] {
        user.click(label);
    }
    user.type_over("14");
    user.press(Key::Enter);
    for label in ["Blue", "Enter the result", "Skip"] {
        user.click(label);
    }
    assert!(user.sees("Blue defeated Red") && user.sees("Blue lost 0 of") && user.sees("fought on a table"));
}

#[test]
fn in_hotseat_the_battle_shows_no_campaign_map_and_leads_to_a_handover() {
    let mut user = User::opening(Some(on_the_eve(&[Player::Human; 2])));
    for side in ["I am Blue", "I am Red"] {
        user.click(side);
        user.click("Skip");
        user.end_day();
    }
    assert!(user.sees("the defender (Red) chooses") && user.backdrop().theatre.map.town_named("Farmarkt").is_none());
    user.click("Quick result");
    assert!(user.sees("Dispatches for Blue"));
}
