//! The quick battle (B5).

use crate::model::{Factor, ForceReport};
use crate::tests::kit::{Sketch, how_often};

const DEFENDER: &str = "RedFoot B men:5000 stance:Defend odds:Never";

fn field() -> Sketch {
    Sketch::roads("A-B-C")
}

/// Blue's side of the first battle after these orders.
fn blue_force(sketch: Sketch, orders: &str) -> ForceReport {
    let mut table = sketch.play();
    table.write(orders);
    let battle = (0..2).find_map(|_| table.idle(1).battle()).unwrap();
    battle.forces.into_iter().find(|force| force.side == table.side("Blue")).unwrap()
}

fn term(force: &ForceReport, factor: Factor) -> u32 {
    force.terms.iter().find(|term| term.factor == factor).unwrap().percent
}

#[test]
fn b5_power_is_the_men_times_every_term_shown_and_the_greater_wins() {
    for seed in 1..=10 {
        let mut table = field().blue("Foot B stance:Attack").red(DEFENDER).seeded(seed);
        let forces = table.idle(1).battle().unwrap().forces;
        for force in &forces {
            let product = force.terms.iter().fold(force.men(), |power, term| power * u64::from(term.percent) / 100);
            assert_eq!(force.power, product);
        }
        assert!(forces[0].power >= forces[1].power);
    }
}

#[test]
fn b5_losses_come_off_the_regiments_man_for_man() {
    let mut table = field().blue("Foot B stance:Attack odds:Never, Horse B stance:Attack").red(DEFENDER).play();
    for division in table.idle(1).battle().unwrap().forces.iter().flat_map(|force| &force.divisions) {
        let name = table.game.theatre().command_name(division.command);
        assert!(division.lost > 0);
        assert_eq!(table.command(name).troops.men(), division.men - division.lost);
    }
}

#[test]
fn b5_arms_quality_and_stance_each_count() {
    let force = blue_force(field().blue("Horse B type:Heavy_horse quality:Veteran stance:Attack").red(DEFENDER), "");
    assert_eq!([Factor::Arms, Factor::Quality, Factor::Stance].map(|factor| term(&force, factor)), [160, 115, 100]);
}

#[test]
fn b5_the_force_that_was_there_first_has_the_ground() {
    let sketch = field().ground('h', &[(6, 2)]).blue("Foot B stance:Defend").red("RedFoot C");
    let force = blue_force(sketch, "RedFoot: march B");
    assert_eq!([term(&force, Factor::Ground), term(&force, Factor::Stance)], [117, 105]);
}

#[test]
fn b5_a_bridge_and_a_cut_line_each_weaken_a_force() {
    let bridged = Sketch::roads("B-C").road("A-B", "class: Major, river: true").blue("Foot A").red(DEFENDER);
    let force = blue_force(bridged, "Foot: march B");
    assert_eq!([term(&force, Factor::Bridge), term(&force, Factor::Communications)], [85, 100]);
    let cut =
        Sketch::roads("A-B-C-D").blue("HQ D, Foot B under:HQ stance:Attack").red(&format!("{DEFENDER}, Raider C"));
    assert_eq!(term(&blue_force(cut, ""), Factor::Communications), 85);
}

#[test]
fn w3_a_superior_counts_only_if_present_and_without_one_the_leaders_average_fights_less_well() {
    let terms = |headquarters: &str| {
        let army =
            format!("HQ {headquarters} rating:9 stance:Attack, Foot1 B under:HQ rating:2, Foot2 B under:HQ rating:6");
        let force = blue_force(field().blue(&army).red(DEFENDER), "");
        [term(&force, Factor::Leader), term(&force, Factor::Headquarters)]
    };
    assert_eq!([terms("B"), terms("A")], [[132, 100], [92, 90]]);
}

#[test]
fn b5_the_dice_decide_an_even_battle_but_not_a_lopsided_one() {
    let wins = |men: u32| {
        let sketch = field().blue(&format!("Foot B men:{men} stance:Attack odds:Never")).red(DEFENDER);
        how_often(30, |seed| sketch.seeded(seed).idle(1).at("Foot") == "B")
    };
    assert!((7..=23).contains(&wins(5500)));
    assert_eq!([wins(2500), wins(11_000)], [0, 30]);
}
