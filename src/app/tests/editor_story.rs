//! The designer's guide, followed with the mouse: real ground, an event, a table, and a question in play.

use egui::Key;
use egui_kittest::kittest::Queryable;

use super::editor::{editing, editor_of, scenario_of};
use super::{User, WESTBURG, game};
use crate::game::{Level, Player};
use crate::model::{Rules, SideId};
use crate::scenario::events::{Effect, When};
use crate::scenario::format::Place;
use crate::scenario::stock;
use crate::tests::kit::Sketch;

#[test]
fn a_map_is_made_from_the_atlas_round_a_town() {
    let mut user = User::opening(None);
    user.click_all(&["Editor", "New map from the atlas"]);
    user.fill_in("Find a town field", "Leipzig");
    user.click("Make the map");
    assert!(scenario_of(&user).map.town_named("Leipzig").is_some());
    assert_eq!(editor_of(&user).work.problems, []);
    user.click("Delete every town");
    assert!(scenario_of(&user).map.towns.is_empty() && scenario_of(&user).map.roads.is_empty());
    user.press_with(egui::Modifiers::COMMAND, Key::Z);
    assert!(scenario_of(&user).map.town_named("Leipzig").is_some());
}

#[test]
fn an_event_is_built_from_menus_and_read_back_and_follows_a_renaming() {
    let mut user = editing(WESTBURG);
    user.click_all(&["Events", "New event"]);
    user.reach(&["New condition: Add a condition…", "A side holds a town", "New effect: Add an effect…", "Points"]);
    let event = scenario_of(&user).events[0].clone();
    assert!(matches!(event.when.terms(), [When::Holds { .. }]) || matches!(event.when, When::Holds { .. }));
    assert!(matches!(event.then[..], [Effect::Points { .. }]) && user.reads("is held by Blue: give Blue"));
    user.click_all(&["Forces", "Blue"]);
    user.fill_in("Name field", "Navy");
    assert!(scenario_of(&user).event_in_words(0).contains("is held by Navy: give Navy"));
    assert_eq!(editor_of(&user).work.problems, []);
}

#[test]
fn pasted_rows_become_commands_of_the_strength_given() {
    let mut user = editing(WESTBURG);
    user.click_all(&["Forces", "As a table…", "Rows field"]);
    user.window
        .event(egui::Event::Paste("Side\tName\tUnder\tMen\nBlue\tWing HQ\nBlue\tVandamme\tWing HQ\t9,200".into()));
    user.wait();
    user.click("Take it in");
    let scenario = scenario_of(&user);
    let division = scenario.sides[0].commands.iter().find(|command| command.name == "Vandamme").unwrap();
    assert_eq!(division.strength(&Rules::new(&scenario.rules, scenario.turn)), 9200);
}

#[test]
fn a_question_holds_the_turn_until_it_is_answered_and_the_answer_has_its_effect() {
    let players = [Player::Human, Player::Computer(Level::Idle)];
    let mut user = User::new_to_the_game(Some(game(stock::text("castiglione-1796").unwrap(), &players)));
    user.click("To the map");
    (0..2).for_each(|_| user.end_day());
    user.press(Key::Escape);
    user.click("End day");
    assert!(user.has("Look at the map first") && user.game().turns_played() == 2);
    user.click_last("Spike the guns");
    user.end_day();
    let view = &user.screen().book().view;
    assert!(view.commands.iter().any(|command| view.theatre.command_name(command.id()) == "Trench Guards"));
}

#[test]
fn a_bridge_is_broken_from_the_panel_and_from_an_events_menu() {
    let mut user = editing(WESTBURG);
    user.click_all(&["Events", "New event"]);
    user.reach(&["New effect: Add an effect…", "A bridge is broken", "On an uncertain day, up to a date"]);
    assert!(
        user.reads("on some evening up to")
            && matches!(scenario_of(&user).events[0].then[..], [Effect::BreakBridge { .. }])
    );
    assert_eq!(editor_of(&user).work.problems, []);

    let sketch = Sketch::roads("A-B").road("B-C", "class: Major, river: true").blue("Foot B");
    let mut user = User::playing(&sketch.ron());
    user.click_at(user.on_the_map("Foot").unwrap(), egui::PointerButton::Primary);
    user.reach(&["Bridges", "Break the bridge to C"]);
    assert_eq!(user.lines(), ["Foot: break C"]);
    assert!(user.reads("It should be done on 13 June."));
    user.end_day();
    assert!(user.reads("The bridge between B and C has been broken."));
}

#[test]
fn a_real_town_is_added_by_its_name_or_its_coordinates() {
    let mut user = editing(stock::text("ulm-1805").unwrap());
    user.click("Town tool");
    user.fill_in("Real town field", "Fürstenfeld 48.18 11.25");
    let map = &scenario_of(&user).map;
    let at = |name: &str| map.towns.iter().find(|town| town.name == name).unwrap().at;
    assert!(at("Fürstenfeld").distance(at("Munich")) <= 6 && at("Fürstenfeld").col < at("Munich").col);
    user.fill_in("Real town field", "Lisbon");
    assert!(user.reads("Lisbon") && scenario_of(&user).map.town_named("Lisbon").is_none());
}

fn with_a_late_event() -> String {
    let event = r#"events: [(name: "Windfall", when: From("1809-06-20"), then: [Points(side: "Blue", points: 3)])]"#;
    Sketch::roads("A-B-C")
        .field(event)
        .field("last_turn: 9")
        .blue("HQ A, One A under:HQ, Two A under:HQ")
        .red("Guard C")
        .ron()
}

#[test]
fn test_play_fires_an_event_before_its_time() {
    let mut user = editing(&with_a_late_event());
    user.click_all(&["Test play", "As Blue", "To the map", "Menu (Esc)", "Fire an event", "Windfall"]);
    user.end_day();
    assert!(user.game().turns_played() == 1 && user.reads("Blue gained 3 points."));
}

#[test]
fn balance_counts_the_events_and_opens_any_of_its_games() {
    let mut user = editing(&with_a_late_event());
    user.click_all(&["Balance", "10"]);
    user.click("Idle");
    user.click_last("Idle");
    user.click("Run");
    while user.sees("Cancel") {
        user.wait();
    }
    assert!(user.sees("Windfall fired in 10 games (100%).") && user.sees("They lasted from 9 to 9 days"));
    user.reach(&["Game to watch: Watch a game…", "Game 2: won by Blue, after 9 days"]);
    while user.sees("Playing it again") {
        user.wait();
    }
    assert_eq!((user.game().seed(), user.game().turns_played()), (2, 9));
}

#[test]
fn several_commands_are_selected_totalled_and_moved_together() {
    let mut user = editing(&with_a_late_event());
    user.click_all(&["Forces", "One"]);
    user.window.get_by_label("Two").click_modifiers(egui::Modifiers::COMMAND);
    user.wait_a_while();
    assert!(user.sees("2 commands") && user.sees("2 divisions, "));
    user.reach(&["At: Choose…", "Far"]);
    user.right_click("B");
    let at_b = scenario_of(&user).sides[0].commands.iter().filter(|command| command.at == Place::Town("B".into()));
    assert_eq!(at_b.map(|command| &command.name).collect::<Vec<_>>(), ["One", "Two"]);
}

#[test]
fn a_variant_is_chosen_under_new_game() {
    let mut user = User::opening(None);
    user.click("New game");
    user.reach(&["Ulm", "Behind the Lech"]);
    user.click("Start");
    let view = user.game().view(SideId(1));
    assert_eq!(view.theatre.map.place_name(view.commander().unwrap().cell()), "Augsburg");
}

#[test]
fn a_long_list_goes_to_the_name_that_is_typed() {
    let mut user = editing(&with_a_late_event());
    user.click_all(&["Forces", "One", "At: A"]);
    user.window.event(egui::Event::Text("fa".into()));
    user.wait_a_while();
    user.press(Key::Enter);
    assert_eq!(scenario_of(&user).sides[0].commands[1].at, Place::Town("Far".into()));
    user.click_all(&["Events", "New event"]);
    user.reach(&["New effect: Add an effect…"]);
    for letters in ["A", " ", "command arr"] {
        if letters == " " {
            let (modifiers, key) = (egui::Modifiers::NONE, Key::Space);
            let space = egui::Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
            user.window.input_mut().events.push(space);
        }
        user.window.input_mut().events.push(egui::Event::Text(letters.into()));
        user.window.step();
    }
    user.press(Key::Enter);
    assert!(matches!(scenario_of(&user).events[1].then[..], [Effect::Arrive(_)]));
}
