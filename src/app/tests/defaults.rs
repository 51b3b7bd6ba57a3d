//! What the window writes unasked, and the words in which it tells of orders.

use egui::{Key, PointerButton};

use super::showing::end_week_unwatched;
use super::{User, WESTBURG, game};
use crate::game::{Level, Player};
use crate::model::{Happening, SideId};
use crate::tests::kit::Sketch;
use crate::text::thousands;

fn playing(sketch: Sketch) -> User {
    let mut user = User::playing(&sketch.ron());
    user.press(Key::Home);
    user
}

fn walled() -> Sketch {
    Sketch::roads("A-B-C-D").weeks().city("Red", "C", "walls: 2, stores: 3")
}

#[test]
fn troops_without_guns_are_not_sent_to_assault_a_port_or_a_garrison_that_nobody_has_seen() {
    for (sketch, place) in [(walled().port("C").ground('~', &[(10, 1)]), "B"), (walled(), "A")] {
        let mut user = playing(sketch.blue(&format!("Foot {place} men:4000")).red("Guard C garrison:true men:3000"));
        user.click("Foot");
        user.right_click("C");
        assert_eq!(user.lines(), ["Foot: march C, city blockade"]);
    }
}

#[test]
fn a_divisions_old_order_to_assault_gives_way_to_its_headquarters_new_one() {
    let mut user = playing(walled().blue("HQ B, Foot B under:HQ").red("Guard C garrison:true men:3000"));
    user.type_order("Foot: hold, city assault with care");
    end_week_unwatched(&mut user);
    user.click_all(&["HQ", "Order it yourself", "Column"]);
    user.right_click("C");
    assert_eq!(user.lines(), ["HQ: column C, city siege and assault with care", "Foot: city inherit"]);
}

#[test]
fn transports_are_given_no_assault_and_ships_are_not_said_to_make_one() {
    let sketch = Sketch::strait().city("Red", "K", "walls: 1").blue("Foot A men:9000, Fleet A ships:2*Transports");
    let mut user = playing(sketch.funded().red("Guard K garrison:true men:300, Reserve L"));
    user.click("Foot");
    user.right_click("K");
    let lines = user.lines();
    assert!(lines[0].contains("city") && lines[1] == "Fleet: load, sail K, land", "{lines:?}");
    user.press_with(egui::Modifiers::COMMAND, Key::Z);
    user.type_order("Fleet: sail K, city assault with care");
    end_week_unwatched(&mut user);
    assert!(user.reads("off the walls") && !user.reads("assaults"));
}

#[test]
fn a_right_click_beyond_a_garrison_goes_round_or_is_warned_of() {
    let clicked = |roads| {
        let sketch = Sketch::roads(roads).weeks().city("Red", "B", "walls: 2");
        let mut user = playing(sketch.blue("Foot A").red("Guard B garrison:true"));
        user.click("Foot");
        user.right_click("C");
        (user.lines().concat(), user.sees("no farther until it falls"))
    };
    assert_eq!(clicked("A-B-C A-K-L-M-C"), ("Foot: march C, via M".into(), false));
    assert_eq!(clicked("A-B-C"), ("Foot: march C".into(), true));
}

#[test]
fn trains_for_several_divisions_show_their_total_and_the_treasury_as_it_will_be() {
    let sketch = Sketch::roads("A-B").weeks().city("Blue", "A", "stores: 4");
    let mut user = playing(sketch.blue("HQ A, Foot1 A, Foot2 A, Foot3 A, Foot4 A, Foot5 A").funded());
    user.press_with(egui::Modifiers::COMMAND, Key::A);
    ["Supply", "+ Wagons"].into_iter().for_each(|label| user.choose(label));
    assert!(user.has("To build 5 wagon trains: 500 talents") && user.reads("1,000 → 600"));
    assert!(user.sees("Your orders cost 500, of which only 400 can be spent, and will leave 600."));
    end_week_unwatched(&mut user);
    assert!(user.screen().book().view.standing.treasury == 600 && !user.reads("600 →"));
}

#[test]
fn a_new_game_gives_a_side_with_a_doctrine_to_the_general_unless_another_was_picked() {
    let opponent = |clicks: &[&str]| {
        let mut user = User::opening(None);
        user.click("New game");
        clicks.iter().for_each(|label| user.click_last(label));
        user.click("Start");
        user.game().player(SideId(1))
    };
    assert_eq!(opponent(&["Jena"]), Player::Computer(Level::General));
    assert_eq!(opponent(&["Jena", "A random campaign"]), Player::Computer(Level::Cadet));
    assert_eq!(opponent(&["Idle", "Jena"]), Player::Computer(Level::Idle));
}

#[test]
fn a_command_that_has_arrived_is_shown_to_hold_and_is_still_counted_as_idle() {
    let mut user = playing(Sketch::roads("A-B").weeks().blue("Foot A"));
    assert!(user.reads("no orders"));
    user.type_order("Foot: march B");
    end_week_unwatched(&mut user);
    user.click("Foot");
    assert!(user.reads("idle, holds") && user.has("1 idle") && !user.reads("Follow enemy"));
}

#[test]
fn a_stance_is_not_shown_as_in_force_until_its_courier_has_come() {
    let mut user = playing(Sketch::roads("A-B-C-D-E-F").rule("couriers: true").blue("HQ A, Foot F"));
    user.type_order("Foot: stance defend, formation double line");
    user.end_day();
    user.click_all(&["Foot", "On meeting the enemy"]);
    assert!(user.reads("Defend (sent)") && user.sees("Skirmish holds until") && user.sees("Battle Line holds"));
    (0..2).for_each(|_| user.end_day());
    user.click("Foot");
    assert!(user.reads("Defend · no orders") && !user.sees("on its way"));
}

#[test]
fn the_march_table_does_not_give_a_kind_of_ground_as_a_destination() {
    let fields: Vec<_> = (3..14).map(|row| (2, row)).collect();
    let mut user = playing(Sketch::roads("A-B").weeks().ground('c', &fields).blue("Foot A"));
    user.type_order("Foot: straight 2.10");
    assert!(user.reads("in farmland") && user.reads("south of A") && !user.reads("cultivated"));
}

#[test]
fn a_whole_stack_goes_in_column_and_out_of_it_again() {
    let mut user =
        playing(Sketch::roads("A-B-C").blue("ArmyHQ A, HQ A under:ArmyHQ, Foot1 A under:HQ, Foot2 A under:HQ"));
    let in_column = ["ArmyHQ: march C", "HQ: column C"];
    user.press_with(egui::Modifiers::COMMAND, Key::A);
    user.click("Column");
    user.click_at(user.town("C"), PointerButton::Secondary);
    assert_eq!(user.lines(), in_column);
    // Only a button that is not lit answers a click.
    user.click("March");
    assert_eq!(user.lines(), ["ArmyHQ: march C", "HQ: march C", "Foot1: march C", "Foot2: march C"]);
    user.click("Column");
    assert_eq!(user.lines(), in_column);
    user.right_click("B");
    assert_eq!(user.lines(), ["ArmyHQ: march B", "HQ: column B"]);
}

#[test]
fn a_playback_after_continue_lists_the_army_of_the_day_shown() {
    let sketch = Sketch::roads("A-B-C-D-E").weeks().city("Red", "D", "walls: 5, stores: 4");
    let mut user = playing(sketch.blue("Foot A men:7000, Horse E").red("Guard D garrison:true men:6000"));
    user.type_order("Foot: march D, city assault regardless, odds never");
    end_week_unwatched(&mut user);
    let assault = user.game().history()[1].events.iter().find_map(|event| match &event.what {
        Happening::Battle(report) => Some(report.forces[1].lost()),
        _ => None,
    });
    let survivors = thousands(7000 - assault.unwrap());
    let at_the_end = thousands(user.screen().book().view.commands[0].troops.men());
    assert!(survivors != "7,000" && survivors != at_the_end, "a sortie follows the assault");

    let mut user = User::returning_to(user.home, None);
    user.click("Continue");
    user.press(Key::P);
    for (date, fought) in [("14 June", false), ("15 June", true), ("13 June", false)] {
        user.click(&format!("Play {date}"));
        (0..14).for_each(|_| user.wait());
        user.rest_on(user.find("Foot").center());
        assert_eq!((user.reads("7,000"), user.reads(&survivors)), (!fought, fought), "{date}");
        assert!(!user.reads(&at_the_end), "{date}");
    }
}

#[test]
fn a_turn_is_played_back_only_from_what_the_player_knew_before_it() {
    for (blue, is_played) in [(Player::Human, true), (Player::Computer(Level::Cadet), false)] {
        let mut game = game(WESTBURG, &[blue, Player::Computer(Level::Idle)]);
        game.submit_sheet(&crate::model::sheet::read(game.theatre(), "1st Cavalry: march Farmarkt").unwrap(), true)
            .unwrap();
        game.resolve_turn();
        game.set_player(crate::model::SideId(0), Player::Human);
        let mut user = User::opening(Some(game));
        user.press(Key::P);
        assert_eq!((user.has("Skip"), user.screen().notices.announcement().is_some()), (is_played, !is_played));
        assert!(user.has("1st Mixed"));
    }
}
