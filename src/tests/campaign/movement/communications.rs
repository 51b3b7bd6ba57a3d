//! Centres and lines of communications (R12).

use crate::campaign::Cut;
use crate::campaign::Line;
use crate::game::Refusal;
use crate::model::ChainOfCommand;
use crate::tests::kit::{Sketch, Table};

fn line(table: &Table) -> Line {
    table.forecast().lines.into_iter().find(|line| line.0 == table.id("Foot")).unwrap().1
}

/// The army's base is A, the corps's centre C, and its division at E.
fn corps(roads: &str) -> Sketch {
    Sketch::roads(roads).owner("Blue", "A B C").blue("ArmyHQ A, Depot A, HQ C under:ArmyHQ, Foot E under:HQ")
}

#[test]
fn r12_the_centre_is_at_first_the_headquarters_town_and_can_be_moved_to_a_friendly_one() {
    let mut table = corps("A-B-C-D-E").play();
    let centre = |table: &Table| table.view("Blue").centre(table.id("Foot"));
    assert_eq!(centre(table.turn("HQ: march D")), Some(table.town("C")));
    assert_eq!(table.refusal("HQ: centre D"), Some(Refusal::CentreNotFriendly(table.town("D"))));
    assert_eq!(centre(table.turn("HQ: centre B")), Some(table.town("B")));
}

#[test]
fn r12_a_division_traces_its_line_to_the_centre_and_on_to_a_base() {
    let table = corps("A-B-C-D-E").play();
    assert_eq!(line(&table), Line { towns: ["E", "D", "C", "B", "A"].map(|town| table.town(town)).into(), cut: None });
}

#[test]
fn r12_an_enemy_division_cuts_either_stretch_unless_there_is_a_way_round() {
    let cut = |roads, enemy| line(&corps(roads).red(enemy).play()).cut;
    let centre = corps("A-B-C-D-E").play().town("C");
    assert_eq!(cut("A-B-C-D-E", "RedFoot D"), Some(Cut::FromCentre(centre)));
    assert_eq!(cut("A-B-C-D-E", "RedFoot B"), Some(Cut::FromBase(centre)));
    assert_eq!(cut("A-B-C-D-E C-N-E", "RedFoot D"), None);
    assert_eq!(cut("A-B-C-D-E", "RedHQ D, RedFoot Far"), None);
}

#[test]
fn r12_a_line_has_a_greatest_length() {
    let cut = |longest: u8| line(&corps("A-B-C-D-E").rule(&format!("longest_line: {longest}")).play()).cut.is_some();
    assert_eq!([cut(1), cut(2)], [true, false]);
}

#[test]
fn r12_a_centre_that_the_enemy_takes_is_lost() {
    let mut table = corps("A-B-C-D-E C-M").red("RedFoot M").play();
    assert_eq!(line(table.turn("RedFoot: march C")).cut, Some(Cut::CentreLost(table.town("C"))));
}
