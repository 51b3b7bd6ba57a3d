//! What stances and odds make of a contact (B1, B2).

use crate::model::{Encounter, Happening, OddsStep, Stance};
use crate::tests::kit::{Sketch, Table, how_often};

/// Blue's 5,000 and Red's 5,500 in contact at B, in stances that the odds do not shift.
fn facing(blue: &str, red: &str) -> Sketch {
    let sketch = Sketch::roads("A-B-C").blue(&format!("HQ A, Foot B under:HQ men:5000 odds:Never stance:{blue}"));
    sketch.red(&format!("RedHQ C, RedFoot B under:RedHQ men:5500 odds:Never stance:{red}"))
}

fn result(table: &mut Table) -> (Option<Encounter>, String) {
    (table.idle(1).battle().map(|battle| battle.encounter), table.at("Foot RedFoot"))
}

#[test]
fn b1_a_battle_needs_one_side_on_attack() {
    for red in ["Attack", "Defend"] {
        assert_eq!(result(&mut facing("Attack", red).play()).0, Some(Encounter::Battle));
    }
    let mut table = facing("Defend", "Defend").play();
    assert_eq!(result(&mut table), (None, "B B".into()));
    assert!(table.saw(|what| matches!(what, Happening::Standoff { .. })));
}

#[test]
fn b1_skirmish_is_the_default_and_delays_an_attack_then_falls_back() {
    assert_eq!(Stance::default(), Stance::Skirmish);
    assert_eq!(result(&mut facing("Attack", "Skirmish").play()), (Some(Encounter::Delaying), "B C".into()));
}

#[test]
fn b1_with_no_attack_skirmish_costs_both_a_little_and_gives_way_to_defend_or_the_larger_force() {
    for (blue, places) in [("Defend", "B C"), ("Skirmish", "A B")] {
        let mut table = facing(blue, "Skirmish").play();
        assert_eq!(result(&mut table), (Some(Encounter::Skirmish), places.into()));
        assert!(table.battle().unwrap().forces.iter().all(|force| (1..150).contains(&force.lost())));
    }
}

#[test]
fn b1_withdraw_slips_away_unless_an_attacker_catches_it() {
    assert_eq!(result(&mut facing("Withdraw", "Defend").rule("catch_chance: 100").play()), (None, "A B".into()));
    let attacked = |chance| result(&mut facing("Withdraw", "Attack").rule(chance).play());
    assert_eq!(attacked("catch_chance: 0"), (None, "A B".into()));
    assert_eq!(attacked("catch_chance: 100"), (Some(Encounter::Pursuit), "A B".into()));
}

#[test]
fn b1_horse_catches_a_withdrawal_more_often() {
    let caught = |pursuer: &str| {
        let sketch = Sketch::roads("A-B-C").blue(&format!("{pursuer} B stance:Attack odds:Never"));
        let sketch = sketch.red("RedFoot B stance:Withdraw odds:Never");
        how_often(30, |seed| sketch.seeded(seed).idle(1).battle().is_some())
    };
    assert!(caught("Horse") >= caught("Foot") + 8);
}

#[test]
fn b1_a_command_ordered_against_a_known_enemy_defaults_to_attack() {
    let encounter = |start: &str, order| {
        let mut table = Sketch::roads("A-B-C-D").blue(&format!("Foot {start}")).red("RedFoot C stance:Defend").play();
        table.write(order);
        (0..3).find_map(|_| table.idle(1).battle()).unwrap().encounter
    };
    assert_eq!(encounter("B", "Foot: march C"), Encounter::Battle);
    assert_eq!(encounter("B", "Foot: march C, stance skirmish"), Encounter::Skirmish);
    assert_eq!(encounter("A", "Foot: march C"), Encounter::Skirmish, "it did not know of the enemy");
}

#[test]
fn b2_thirty_against_fifty_at_step_one_drop_one_level() {
    assert_eq!(Stance::Attack.shifted(OddsStep::Whole, 30, 50), Stance::Defend);
    assert_eq!(Stance::Skirmish.shifted(OddsStep::Whole, 50, 30), Stance::Defend);
}

#[test]
fn b2_twenty_against_fifty_at_step_half_go_from_skirmish_to_withdraw() {
    assert_eq!(Stance::Skirmish.shifted(OddsStep::Half, 20, 50), Stance::Withdraw);
    assert_eq!(Stance::Skirmish.shifted(OddsStep::Never, 20, 50), Stance::Skirmish);
}

#[test]
fn b2_levels_round_to_the_nearest_with_halves_down() {
    let against = |theirs| Stance::Attack.shifted(OddsStep::Half, 100, theirs);
    assert_eq!([125, 126, 175, 176].map(against), [Stance::Attack, Stance::Defend, Stance::Defend, Stance::Skirmish]);
}

#[test]
fn b2_the_stance_shifts_by_the_men_present() {
    let sketch = Sketch::roads("A-B-C").blue("Foot B men:3000 stance:Attack odds:Whole, Reserve A men:9000");
    let mut table = sketch.red("RedFoot B men:5000 stance:Defend").play();
    let mut forces = table.idle(1).battle().unwrap().forces;
    forces.sort_by_key(|force| force.side);
    let stances = forces.map(|force| (force.ordered, force.stance));
    assert_eq!(stances, [(Stance::Attack, Stance::Defend), (Stance::Defend, Stance::Attack)]);
}

#[test]
fn b2_good_odds_shift_even_withdraw_but_not_an_order_to_retreat() {
    let sketch = Sketch::roads("A-B-C").blue("Foot B men:10000").red("RedFoot B men:5000 stance:Defend odds:Never");
    assert_eq!(
        ["Foot: stance withdraw", "Foot: retreat"].map(|order| sketch.play().turn(order).at("Foot")),
        ["B", "A"]
    );
}
