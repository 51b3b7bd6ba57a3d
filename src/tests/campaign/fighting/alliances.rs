//! Whom a command attacks, and the wars that follow (B4).

use crate::game::Concern;
use crate::model::Happening;
use crate::tests::kit::{Sketch, Table};

fn at_war(table: &Table) -> bool {
    table.game.snapshot().relations.at_war(table.side("Blue"), table.side("Green"))
}

/// Blue, on Attack, shares a town with Green's troops, and perhaps with Red's, who are Green's allies.
fn meeting(relation: &str, with_red: bool) -> Sketch {
    let treaties = format!(
        r#"treaties: [(between: ("Blue", "Green"), relation: {relation}), (between: ("Red", "Green"), relation: Allied)]"#
    );
    let red = format!("RedFoot {} stance:Defend odds:Never", if with_red { "B" } else { "Far" });
    let sketch = Sketch::roads("A-B-C").weeks().field(&treaties).blue("Foot B stance:Attack odds:Never").red(&red);
    sketch.side("Green", "GreenFoot B stance:Defend odds:Never")
}

/// Under each of the four instructions, whether there is a battle and whether Blue is then at war with Green.
fn outcomes(sketch: &Sketch) -> [(bool, bool); 4] {
    [1, 2, 3, 4].map(|number| {
        let mut table = sketch.play();
        table.turn(&format!("Foot: alliance {number}"));
        (table.battle().is_some(), at_war(&table))
    })
}

const WAR: (bool, bool) = (true, true);
const PEACE: (bool, bool) = (false, false);

#[test]
fn b4_a_treaty_partner_is_attacked_only_under_the_first_instruction() {
    assert_eq!(outcomes(&meeting("Treaty", false)), [WAR, PEACE, PEACE, PEACE]);
}

#[test]
fn b4_a_neutral_is_attacked_under_the_first_two() {
    assert_eq!(outcomes(&meeting("Neutral", false)), [WAR, WAR, PEACE, PEACE]);
}

#[test]
fn b4_a_force_with_some_enemy_troops_is_spared_only_under_the_fourth_and_the_third_is_the_default() {
    let sketch = meeting("Treaty", true);
    assert_eq!(outcomes(&sketch), [WAR, WAR, WAR, PEACE]);
    assert!(at_war(sketch.play().idle(1)));
}

#[test]
fn b4_a_force_wholly_of_enemies_is_attacked_under_all_four_and_an_ally_under_none() {
    assert_eq!(outcomes(&meeting("War", true)), [WAR; 4]);
    let allies = Sketch::roads("A-B").weeks().blue("Foot B stance:Attack").side("Green", "GreenFoot B men:1000");
    assert_eq!(outcomes(&allies.treaty("Blue", "Green", "Allied")), [PEACE; 4]);
}

#[test]
fn b4_the_staff_warns_of_a_war_and_everyone_hears_it_declared() {
    let mut table = meeting("Neutral", false).play();
    assert!(table.write("Foot: alliance everyone").concerns().contains(&Concern::War));
    table.idle(1);
    let declared = table.events().iter().find(|event| matches!(event.what, Happening::WarDeclared { .. })).unwrap();
    assert!(declared.audience.includes(table.side("Red")));
    assert!(table.view("Red").at_war(table.side("Green"), table.side("Blue")));
}

#[test]
fn b4_a_city_order_against_a_neutral_declares_war_only_if_the_instruction_allows_it() {
    let sketch = Sketch::roads("A-B").weeks().city("Green", "B", "").blue("Foot A");
    let sketch = sketch.side("Green", "Guard B garrison:true men:1000").treaty("Blue", "Green", "Neutral");
    let end = |alliance| {
        let mut table = sketch.play();
        table.turn(&format!("Foot: march B, city assault regardless, alliance {alliance}"));
        (at_war(&table), table.owner("B") == Some("Blue"))
    };
    assert_eq!([end(2), end(3)], [WAR, PEACE]);
}
