//! Falling back and routs (R11, B7).

use crate::game::Refusal;
use crate::model::{Delay, Encounter, Fate, News};
use crate::tests::kit::{Sketch, Table};

const RED: &str = "RedFoot C stance:Defend odds:Never";

#[test]
fn r11_a_retreat_is_one_leg_toward_the_centre_takes_a_place_and_cancels_the_march() {
    for (centre, refuge) in [("A", "B"), ("E", "D")] {
        let army = format!("HQ {centre}, Horse C under:HQ stance:Withdraw");
        let mut table = Sketch::roads("A-B-C-D-E C-M").blue(&army).red(RED).play();
        assert_eq!(table.turn("Horse: march M").at("Horse"), refuge);
        assert_eq!(table.used("C", refuge), 1);
        assert_eq!(table.idle(2).at("Horse"), refuge);
    }
}

#[test]
fn r11_with_no_centre_to_make_for_it_goes_away_from_the_enemy() {
    let mut table = Sketch::roads("B-C-D").blue("Foot C stance:Withdraw").red("RedFoot B stance:Defend").play();
    assert_eq!(table.write("RedFoot: march C, stance defend").track("Foot", 2), "C D");
}

#[test]
fn r11_a_headquarters_falls_back_with_its_last_division() {
    let mut table = Sketch::roads("B-C-D").blue("HQ C centre:D stance:Withdraw, Foot C under:HQ").red(RED).play();
    assert_eq!(table.idle(1).at("HQ Foot"), "D D");
}

#[test]
fn r11_with_no_room_it_stays_as_rearguard_and_next_day_withdraws_with_first_call_on_the_road() {
    let sketch = Sketch::roads("")
        .narrow("B-C", 1)
        .blue("Mixed B, Foot1 C men:2800 stance:Withdraw, Foot2 C men:2800 stance:Withdraw");
    let mut table = sketch.red(RED).play();
    assert_eq!(table.idle(1).at("Foot1 Foot2"), "B C");
    assert_eq!(table.news("Foot2"), [News::Rearguard]);
    assert_eq!(table.turn("Mixed: march C; Foot2: stance attack").at("Mixed Foot2"), "B B");
    assert_eq!((table.waited("Mixed"), table.battle()), (Some(Delay::RoadFull(table.leg("B", "C"))), None));
}

#[test]
fn r11_with_every_way_held_by_the_enemy_it_surrenders() {
    let sketch = Sketch::roads("B-C-D K-L").blue("Depot K, Foot C stance:Withdraw");
    let mut table = sketch.clone().red(&format!("{RED}, Red1 B, Red2 D")).play();
    assert_eq!(table.idle(1).news("Foot"), [News::Lost { fate: Fate::Surrendered, men: 5600 }]);
    assert_eq!(sketch.red(&format!("{RED}, Red1 B, RedHQ D")).play().idle(1).at("Foot"), "D");
}

#[test]
fn b7_the_loser_of_a_close_battle_withdraws_one_leg() {
    let sketch = Sketch::roads("A-B-C-D-E").rule("dice_step: 0").blue("HQ A, Foot C under:HQ stance:Attack");
    let mut table = sketch.red(RED).play();
    assert!(!table.idle(1).battle().unwrap().routed);
    assert_eq!(table.at("Foot RedFoot"), "B C");
}

#[test]
fn b7_off_the_roads_the_loser_withdraws_a_legs_worth_of_hexes() {
    let mut table = Sketch::roads("A-B").blue("Foot 2.12 stance:Withdraw").red("RedFoot 2.12 stance:Defend").play();
    assert_eq!(table.idle(1).at("Foot"), "2.8");
}

/// Blue, whose base is A and whose centre is F, has just been routed at D.
fn rout() -> Table {
    let sketch = Sketch::roads("A-B-C-D-E-F").rule("catch_chance: 100");
    let blue = "HQ A centre:F, Foot D under:HQ rating:9 stance:Defend odds:Never";
    let mut table = sketch.blue(blue).red("RedFoot D men:20000 stance:Attack, RedHorse D stance:Attack").play();
    assert!(table.idle(1).battle().unwrap().routed);
    table
}

#[test]
fn b7_a_routed_force_flees_two_legs_toward_its_base_and_recovers_after_a_week() {
    let mut table = rout();
    assert_eq!(table.at("Foot"), "B");
    assert!(table.idle(6).command("Foot").condition.routed());
    assert_eq!(table.idle(1).news("Foot"), [News::Rallied]);
}

#[test]
fn b7_a_routed_force_takes_only_movement_orders() {
    let mut table = rout();
    assert_eq!(table.refusal("Foot: stance attack"), Some(Refusal::Routed));
    assert_eq!(table.turn("Foot: march A").at("Foot"), "A");
}

#[test]
fn b7_the_victor_rests_a_day_and_then_sweeps_the_routed_aside() {
    let mut table = rout();
    assert_eq!(table.turn("RedHorse: march B").waited("RedHorse"), Some(Delay::Resting));
    assert_eq!(table.idle(1).at("RedHorse"), "B");
    let report = table.battle().unwrap();
    assert_eq!(
        (report.encounter, report.forces[1].side, report.routed),
        (Encounter::Overrun, table.side("Blue"), true)
    );
}

#[test]
fn r11_from_between_two_towns_it_falls_back_toward_its_centre_and_not_through_the_enemy() {
    for (home, other) in [("A", "K"), ("K", "A")] {
        let sketch = Sketch::roads("A-K").blue(&format!("HQ {home}, Foot 2.4 under:HQ stance:Withdraw"));
        let mut table = sketch.red(&format!("RedFoot {other}")).play();
        assert_eq!(table.turn(&format!("RedFoot: march {home}, stance defend")).idle(1).at("Foot"), home);
    }
}

#[test]
fn r11_enemies_who_both_withdraw_part_if_they_can_and_are_in_contact_again_if_not() {
    let both = |roads| Sketch::roads(roads).blue("Foot C stance:Withdraw").red("RedFoot C stance:Withdraw").play();
    assert_eq!(both("B-C-D").idle(1).at("Foot RedFoot"), "B D");
    let mut table = both("A-B-C");
    assert_eq!(table.idle(1).at("Foot RedFoot"), "B B");
    assert_eq!(table.refusal("Foot: retreat"), None);
}

#[test]
fn r11_a_full_road_home_makes_a_rearguard_and_not_an_advance_into_the_enemys_country() {
    let mut table = crate::tests::kit::westburg(1);
    table.turn("I Corps HQ: column Bridgeton, stance withdraw, odds never; Red HQ: stance defend").idle(1);
    assert_eq!(table.owner("Midville"), Some("Red"));
    assert!(table.saw(|what| matches!(what.news(), Some((_, News::Rearguard)))));
}
