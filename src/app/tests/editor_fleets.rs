//! The editor's controls for fleets, characters, navigable rivers and weather.

use egui::{Key, Modifiers, PointerButton};

use super::User;
use super::editor::{editing, editor_of, scenario_of};
use crate::app::editor::focus::Element;
use crate::model::{SeaStance, Weather};
use crate::scenario::format::{Character, Command, Place};

const ISLAND: &str = include_str!("../../../tests/data/island.ron");

/// With one line of the tree selected.
fn at_the_island(selected: &str) -> User {
    let mut user = editing(ISLAND);
    user.click("Forces");
    user.click(selected);
    user
}

fn blues<'a>(user: &'a User, command: &str) -> &'a Command {
    let blue = &scenario_of(user).sides[0];
    &blue.commands[blue.command_named(command).expect(command)]
}

fn person_named<'a>(user: &'a User, name: &str) -> &'a Character {
    scenario_of(user).sides[0].characters.iter().find(|character| character.name == name).expect(name)
}

fn drag_line(user: &mut User, carried: &str, target: &str) {
    user.drag(user.find(carried).center(), user.find(target).center());
}

fn assert_sound(user: &User) {
    assert_eq!(editor_of(user).work.problems, []);
}

#[test]
fn looking_at_ships_and_characters_changes_nothing() {
    let mut user = at_the_island("Staff");
    for line in ["Foot", "Flag", "Line", "Marines", "Boats", "Spy", "Monge", "Denon", "Pilot", "Scenario", "Rules"] {
        user.click(line);
    }
    assert_sound(&user);
    assert!(!editor_of(&user).work.can_undo());
}

#[test]
fn a_new_fleet_is_given_squadrons_and_shows_what_they_come_to() {
    let mut user = at_the_island("Blue");
    user.click("Fleet");
    user.reach(&["New squadron: Add a squadron…", "Transports"]);
    for total in ["Strength 102", "Carries 5 regiments, with 0 aboard", "Upkeep 8 talents", "Too deep for rivers."] {
        assert!(user.sees(total), "{total}");
    }
    user.click_at(user.hex((8, 3)), PointerButton::Secondary);
    assert_eq!(blues(&user, "1st Fleet").at, Place::Hex(8, 3));
    assert_sound(&user);
}

#[test]
fn only_shallow_ships_are_put_up_a_river() {
    let mut user = at_the_island("Boats");
    user.click_at(user.hex((13, 6)), PointerButton::Secondary);
    user.click("Line");
    user.click_at(user.hex((13, 6)), PointerButton::Secondary);
    assert_eq!(blues(&user, "Boats").at, Place::Hex(13, 6));
    assert!(matches!(blues(&user, "Marines").at, Place::Hex(11, _)), "{:?}", blues(&user, "Marines"));
}

#[test]
fn troops_dropped_on_a_fleet_go_with_it_until_they_are_put_on_land() {
    let mut user = at_the_island("Boats");
    user.click_at(user.hex((8, 6)), PointerButton::Secondary);
    drag_line(&mut user, "Foot", "Boats");
    assert_eq!((blues(&user, "Foot").aboard.as_deref(), &blues(&user, "Foot").at), (Some("Boats"), &Place::Hex(8, 6)));
    user.click_at(user.hex((8, 1)), PointerButton::Secondary);
    assert_eq!(blues(&user, "Boats").at, Place::Hex(8, 1));
    user.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(blues(&user, "Foot").at, Place::Hex(8, 6));
    user.right_click("Inland");
    assert_eq!((&blues(&user, "Foot").aboard, &blues(&user, "Boats").at), (&None, &Place::Hex(8, 6)));
    user.drag(user.hex((8, 6)), user.hex((9, 4)));
    assert_eq!(blues(&user, "Boats").at, Place::Hex(9, 4));
    assert_sound(&user);
}

#[test]
fn a_fleet_goes_only_under_a_lawful_superior() {
    let mut user = at_the_island("Blue");
    user.click("HQ");
    drag_line(&mut user, "Boats", "1st Corps HQ");
    assert_eq!(blues(&user, "Boats").under, None);
    user.click("Under: nobody");
    assert_eq!(user.find_last("1st Corps HQ"), user.find("1st Corps HQ"));
    user.click_last("Flag");
    assert_eq!(blues(&user, "Boats").under.as_deref(), Some("Flag"));
}

#[test]
fn a_fleet_that_is_made_an_armada_keeps_its_squadrons_in_a_fleet_under_it() {
    let mut user = at_the_island("Boats");
    user.click_all(&["Kind: fleet", "armada"]);
    assert_eq!((blues(&user, "Boats").squadrons.len(), blues(&user, "1st Fleet").squadrons.len()), (0, 3));
    assert_sound(&user);
    user.press_with(Modifiers::COMMAND, Key::Z);
    assert!(!editor_of(&user).work.is_unsaved());
}

#[test]
fn pickers_and_a_click_on_the_map_write_a_voyage_and_a_passage() {
    let mut user = at_the_island("Boats");
    user.reach(&["New call: Sail, load or land…", "Load the troops", "Sail to a hex on the map"]);
    user.click_at(user.hex((11, 4)), PointerButton::Primary);
    user.reach(&["New call: Sail, load or land…", "Land the troops"]);
    user.reach(&["Standing orders", "Stance at sea: as its headquarters", "Retire"]);
    assert_eq!(blues(&user, "Boats").orders, "load, sail 11.4, land, stance retire");
    user.click("Foot");
    user.reach(&["Embarks on: Boats", "Flag", "Onward to: Far", "Back"]);
    assert_eq!(blues(&user, "Foot").orders, "embark Flag, onward Back");
    assert_sound(&user);
}

#[test]
fn an_agent_is_added_rated_placed_and_sent_to_scout() {
    let mut user = at_the_island("Blue");
    user.click("Character");
    user.fill_in("Scouting: 5", "9");
    user.click_at(user.hex((13, 4)), PointerButton::Secondary);
    user.reach(&["Journey: He stays", "Go to Back", "Scout the nearest force", "And follow it"]);
    let agent = person_named(&user, "Agent");
    assert_eq!((agent.scouting, &agent.at), (9, &Some(Place::Hex(13, 4))));
    assert_eq!(agent.orders, "move Back, scout, follow");
    assert_sound(&user);
    user.click("Delete this character");
    assert!(!editor_of(&user).work.is_unsaved());
}

#[test]
fn characters_are_dragged_into_companies_and_onto_commands_but_not_under_a_member() {
    let mut user = at_the_island("Blue");
    drag_line(&mut user, "Spy", "Denon");
    assert_eq!(person_named(&user, "Spy").with, None);
    drag_line(&mut user, "Spy", "Monge");
    assert_eq!(person_named(&user, "Spy").with.as_deref(), Some("Monge"));
    drag_line(&mut user, "Monge", "Foot");
    assert_eq!(["Monge", "Spy"].map(|name| person_named(&user, name).with.as_deref()), [Some("Foot"); 2]);
    drag_line(&mut user, "Pilot", "Blue");
    assert!(matches!(person_named(&user, "Pilot").at, Some(Place::Hex(4, _))));
    assert_sound(&user);
}

#[test]
fn a_name_typed_through_a_characters_does_not_take_his_company() {
    let mut user = at_the_island("Foot");
    user.click("Name field");
    user.type_over("Monge");
    assert!(user.sees("It is still Foot."));
    user.type_on("'s escort");
    assert_eq!(
        (blues(&user, "Monge's escort").under.is_some(), person_named(&user, "Denon").with.as_deref()),
        (true, Some("Monge"))
    );
    assert_sound(&user);
}

#[test]
fn a_problem_leads_to_its_character_or_its_ship_type() {
    let hulks = "(name: \"Hulks\", men: 9, power: 0, carries: 1, supply: 1, cost: 1, scouting: Size)";
    let text = ISLAND.replace("with: \"Line\"", "with: \"Lime\"");
    let mut user = editing(&text.replace("last_turn: 12,", &format!("last_turn: 12, rules: (ship_types: [{hulks}]),")));
    let messages: Vec<String> = editor_of(&user).work.problems.iter().map(|problem| problem.message.clone()).collect();
    user.click(&messages[1]);
    assert_eq!(editor_of(&user).focus.selection, Some(Element::Character(0, 4)));
    user.click(&messages[0]);
    user.wait_a_while();
    user.fill_in("Power: 0", "4");
    assert_eq!((scenario_of(&user).rules.ship_types[0].power, editor_of(&user).work.problems.len()), (4, 1));
}

#[test]
fn a_river_is_made_navigable_by_figure_and_by_dragging_its_boat() {
    let mut user = editing(ISLAND);
    let boat = user.hex((13, 6)) + egui::vec2(12.0, -12.0);
    user.drag(boat, user.hex((15, 6)));
    assert_eq!(scenario_of(&user).map.rivers[0].navigable, 5);
    user.fill_in("Navigable: 5", "2");
    assert_eq!(scenario_of(&user).map.rivers[0].navigable, 2);
    user.click("Ships can use it");
    assert_eq!(scenario_of(&user).map.rivers[0].navigable, 0);
}

#[test]
fn land_painted_under_a_fleet_moves_it_to_the_shore_in_the_same_step() {
    let mut user = editing(ISLAND);
    user.click("Terrain tool");
    user.click_at(user.hex((6, 5)), PointerButton::Primary);
    assert_ne!(blues(&user, "Line").at, Place::Hex(6, 5));
    assert_sound(&user);
    user.press_with(Modifiers::COMMAND, Key::Z);
    assert!(!editor_of(&user).work.is_unsaved());
}

#[test]
fn the_weather_and_single_lines_of_the_sea_tables_are_changed() {
    let mut user = editing(ISLAND);
    user.click_all(&["Scenario", "Weather: Fine", "Fine, calm"]);
    assert!(scenario_of(&user).weather == Weather::FineCalm && user.sees("10 sailing points"));
    user.click("Rules");
    user.reach(&["Fine, calm", "Sailing: -2"]);
    user.type_over("-4");
    user.press(Key::Enter);
    user.reach(&["Probe", "Accepts: 40"]);
    user.type_over("55");
    user.press(Key::Enter);
    let rules = scenario_of(&user).rules.clone();
    assert_eq!(rules.weathers.unwrap().into_values().map(|effect| effect.allowance).collect::<Vec<_>>(), [-4]);
    assert_eq!(rules.sea_losses, Some([(SeaStance::Probe, 55)].into()));
}

#[test]
fn an_armadas_counter_takes_all_its_fleets_and_their_passengers() {
    let mut user = at_the_island("Flag");
    user.click_all(&["Fleet", "Map"]);
    user.drag(user.hex((6, 5)), user.hex((8, 3)));
    assert_eq!(["Flag", "Line", "1st Fleet", "Marines"].map(|name| &blues(&user, name).at), [&Place::Hex(8, 3); 4]);
}
