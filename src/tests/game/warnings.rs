//! What the staff points out before the orders go, and what it lets pass.

use crate::game::Concern;
use crate::tests::kit::{Sketch, westburg};

fn concerns(sketch: Sketch, orders: &str) -> Vec<Concern> {
    sketch.play().write(orders).concerns()
}

fn road() -> Sketch {
    Sketch::roads("A-B-C-D-E-F-G")
}

#[test]
fn plain_sensible_orders_raise_no_alarm() {
    let sheets = [
        "",
        "Wing HQ: march Farmarkt, all",
        "I Corps HQ: column Farmarkt; Wing HQ: march Farmarkt",
        "I Corps HQ: column Centerburg, then Eastville; Wing HQ: march Eastville",
        "1st Cavalry: march Eastville, piquets Midville; 2nd Cavalry: piquets Bridgeton",
        "1st Mixed: march Farmarkt, forced",
        "Wing HQ: stance defend",
    ];
    // With Red at Bridgeton, leaving Westburg empty would not be sensible, so here Westburg is worth nothing.
    let setup = crate::tests::kit::setup(&crate::tests::kit::WESTBURG.replace("(town: \"Westburg\", points: 10),", ""));
    for sheet in sheets {
        assert_eq!(crate::tests::kit::Table::new(setup.clone(), 1).write(sheet).forecast().warnings, [], "{sheet}");
    }
    assert_eq!(concerns(road().blue("Foot A men:15000").red("RedFoot B"), "Foot: march B"), []);
}

#[test]
fn an_attack_at_poor_odds_is_pointed_out_and_so_is_one_that_the_odds_call_off() {
    let outnumbered = road().blue("Foot A").red("RedFoot B men:10000");
    assert_eq!(concerns(outnumbered.clone(), "Foot: march B, odds never"), [Concern::PoorOdds]);
    assert_eq!(concerns(outnumbered, "Foot: march B"), [Concern::GivesWay]);
}

#[test]
fn a_march_out_of_contact_is_pointed_out_but_not_a_retreat() {
    let contact = road().blue("HQ A, Foot B men:15000 stance:Defend odds:Never").red("RedFoot B");
    assert_eq!(concerns(contact.clone(), "Foot: march A"), [Concern::Pinned]);
    assert_eq!(concerns(contact, "Foot: retreat"), []);
}

#[test]
fn a_column_that_will_break_is_pointed_out() {
    for order in ["HQ: column D, lead Horse", "HQ: column D, forced"] {
        let found = concerns(road().blue("HQ A, Foot A under:HQ, Horse A under:HQ"), order);
        assert!(!found.is_empty() && found.iter().all(|&concern| concern == Concern::ColumnBreaks), "{found:?}");
    }
}

#[test]
fn a_headquarters_left_behind_is_named() {
    let mut table = westburg(1);
    let warnings = table.write("I Corps HQ: column Farmarkt").forecast().warnings;
    assert_eq!(warnings.len(), 1);
    assert_eq!(
        (warnings[0].concern, &warnings[0].commands),
        (Concern::HeadquartersLeftBehind, &vec![table.id("Wing HQ")])
    );
}

#[test]
fn a_headquarters_riding_into_the_enemy_is_pointed_out() {
    assert_eq!(concerns(road().blue("HQ A, Foot A").red("RedFoot B"), "HQ: march B"), [Concern::HeadquartersExposed]);
}

#[test]
fn a_march_beyond_the_longest_line_is_pointed_out() {
    let concerns = concerns(road().rule("longest_line: 2").blue("Foot A"), "Foot: march D");
    assert_eq!(concerns, [Concern::Starving, Concern::LineCut]);
}

#[test]
fn a_detour_is_pointed_out_only_through_the_enemys_country() {
    let jam = |owner| Sketch::roads("A-K-B").narrow("A-B", 1).owner(owner, "K").blue("Foot1 A, Foot2 A");
    assert_eq!(concerns(jam("Red"), "Foot1: march B; Foot2: march B"), [Concern::Detour]);
    assert_eq!(concerns(jam("Blue"), "Foot1: march B; Foot2: march B"), []);
}

#[test]
fn a_courier_who_cannot_get_through_is_pointed_out() {
    let parted = road().rule("couriers: true").blue("HQ A, Foot C").red("RedFoot B");
    assert!(concerns(parted, "Foot: march D").contains(&Concern::CourierBlocked));
}

#[test]
fn a_third_forced_day_in_a_week_is_pointed_out() {
    assert_eq!(concerns(road().blue("Foot A"), "Foot: march G, via D, forced"), [Concern::Forcing]);
    assert_eq!(concerns(road().blue("Foot A"), "Foot: march F, via D, forced"), []);
}

#[test]
fn an_objective_left_empty_beside_the_enemy_is_pointed_out() {
    let open = |orders| crate::tests::kit::westburg(1).write(orders).concerns().contains(&Concern::ObjectiveOpen);
    assert!(open("Wing HQ: march Centerburg, all"));
    assert!(!open("Wing HQ: march Centerburg, all; 1st Mixed: hold") && !open("Wing HQ: march Bridgeton, all"));
}
