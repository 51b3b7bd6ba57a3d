//! The editor's controls for cities, supply, standing orders and catalogues.

use egui::PointerButton;
use egui_kittest::kittest::Queryable;

use super::editor::{editing, editor_of, scenario_of};
use super::{User, WESTBURG};
use crate::map::City;
use crate::model::{Catalogue, CityOrder, Gait};

#[test]
fn a_new_city_has_usual_figures_and_takes_a_garrison_with_trains() {
    let mut user = editing(WESTBURG);
    user.click_at(user.town("Westburg"), PointerButton::Primary);
    user.click("A city");
    assert_eq!(scenario_of(&user).map.towns[0].city, Some(City::USUAL));
    user.click_all(&["Forces", "1st Infantry"]);
    user.reach(&["In garrison, behind the walls"]);
    user.fill_in("Supply: 5", "2");
    user.fill_in("Pack trains: 0", "1");
    let command = &scenario_of(&user).sides[0].commands[2];
    assert_eq!((command.garrison, command.supply, command.packs), (true, Some(2), 1));
    assert_eq!(editor_of(&user).work.problems, []);
}

#[test]
fn pickers_write_standing_orders_which_outlast_a_new_march() {
    let mut user = editing(WESTBURG);
    user.click_all(&["Forces", "1st Infantry"]);
    user.reach(&["Standing orders", "City order: as its headquarters", "Siege"]);
    user.reach(&["May attack: as its headquarters", "Only enemy", "First march: March it to…", "Sideton"]);
    let orders = |user: &User| scenario_of(user).sides[0].commands[2].orders.clone();
    assert_eq!(orders(&user), "march Sideton, alliance only enemy, city siege");
    user.reach(&["City order: Siege", "as its headquarters"]);
    assert_eq!(orders(&user), "march Sideton, alliance only enemy");
    assert_eq!(editor_of(&user).work.problems, []);
}

#[test]
fn a_side_is_given_a_goal_and_a_weight_for_the_computer() {
    let mut user = editing(WESTBURG);
    user.click_all(&["Forces", "Red"]);
    user.reach(&["New goal: Add a town…", "Sideton"]);
    user.reach(&["Until: the end", "1809-06-14"]);
    user.reach(&["Caution: 100"]);
    user.fill_in("Caution: 100", "130");
    let theatre = editor_of(&user).work.built.theatre.clone();
    let (doctrine, town) = (&theatre.sides[1].doctrine, theatre.map.town_named("Sideton").unwrap());
    assert_eq!([1, 2].map(|day| doctrine.points_for(town, crate::model::Day(day))), [5, 0]);
    assert_eq!(doctrine.weight(crate::model::Weight::Caution), 130);
}

#[test]
fn a_side_is_given_a_base_on_the_maps_edge() {
    let mut user = editing(WESTBURG);
    user.click_all(&["Forces", "Blue"]);
    user.reach(&["New edge base: Add an edge of the map…", "West"]);
    assert_eq!(scenario_of(&user).sides[0].bases.last().unwrap(), "0.12");
    user.fill_in("Row: 12", "14");
    assert_eq!(editor_of(&user).work.built.theatre.sides[0].edge_bases[0].0, (0, 14).into());
}

#[test]
fn only_the_changed_line_of_an_order_table_is_written() {
    let mut user = editing(WESTBURG);
    user.click("Rules");
    user.reach(&["Blockade"]);
    user.window.get_by_label("Toll: 0").scroll_to_me();
    user.wait_a_while();
    user.fill_in("Toll: 0", "3");
    let table = scenario_of(&user).rules.city_orders.clone().unwrap();
    assert_eq!((table.len(), table[&CityOrder::Blockade].toll, table[&CityOrder::Blockade].exposure), (1, 3, 10));
    user.reach(&["Reset Blockade"]);
    assert!(!editor_of(&user).work.is_unsaved());
}

#[test]
fn the_catalogue_is_chosen_and_a_type_of_it_given_another_gait() {
    let mut user = editing(WESTBURG);
    user.click_all(&["Rules", "Catalogue: horse and musket", "ancient"]);
    assert_eq!(scenario_of(&user).rules.catalogue, Some(Catalogue::Ancient));
    user.reach(&["New type: Add one, starting from…", "Heavy foot", "Goes as: foot", "camels"]);
    let kind = &scenario_of(&user).rules.regiment_types[0];
    assert_eq!((kind.name.as_str(), kind.gait), ("Heavy foot", Some(Gait::Camel)));
}
