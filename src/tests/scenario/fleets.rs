//! Mistakes in a scenario's fleets and characters.

use crate::game::read_scenario;
use crate::scenario::Severity;
use crate::tests::kit::Sketch;

/// Each sketch has one error, which is placed in the file and has these words in it.
fn assert_errors<'a>(cases: impl IntoIterator<Item = (Sketch, &'a str)>) {
    let is_wrong = |(sketch, words): (Sketch, &str)| {
        let mut errors = read_scenario(&sketch.ron()).problems;
        errors.retain(|problem| problem.severity == Severity::Error);
        let is_right = matches!(&errors[..], [error] if error.message.contains(words) && error.position.is_some());
        (!is_right).then(|| format!("{words}: {:?}", errors.iter().map(|error| &error.message).collect::<Vec<_>>()))
    };
    assert_eq!(cases.into_iter().filter_map(is_wrong).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn each_mistake_in_a_fleet_is_one_error_that_names_the_mend() {
    let cases = [
        ("Fleet A", "number of squadrons"),
        ("Fleet A ships:11*Frigates", "number of squadrons"),
        ("Fleet A ships:Frigats", "Did you mean \"Frigates\"?"),
        ("Other A ships:Frigates", "Only a fleet has squadrons"),
        ("Fleet A ships:Frigates men:900", "Ships have no regiments"),
        ("Fleet 2.0 ships:Frigates", "Ships cannot lie there"),
        ("Fleet 6.8 ships:Frigates", "too deep for a river"),
        ("Fleet 99.4 ships:Frigates", "off the map"),
        ("Fleet A ships:Frigates stance:Attack", "stances of their own"),
        ("HQ A, Fleet A ships:Frigates under:HQ", "an armada or a task force"),
        ("Armada A", "An armada sails with its fleets"),
        ("Armada A, Fleet B ships:Frigates under:Armada", "An armada sails with its fleets"),
        ("Other A aboard:Foot", "not a fleet or an armada"),
        ("Other B aboard:Fleet, Fleet A ships:2*Transports", "Give it the same place"),
        (r#"Other A aboard:Fleet, Fleet A ships:2*Transports arrives:"1809-06-20""#, "Give it the same date"),
        ("Other A aboard:Fleet, Fleet A ships:Transports", "room for 4 regiments, and 5 are aboard"),
        (r#"Fleet A ships:Frigates orders:"retreat""#, "is an order for troops"),
    ];
    let sketch = Sketch::strait().river("through: [(6, 6), (6, 13)], navigable: 6");
    assert_errors(cases.map(|(commands, words)| (sketch.clone().blue(&format!("Foot A, {commands}")), words)));
}

#[test]
fn each_mistake_in_a_character_is_one_error_that_names_the_mend() {
    let nine: String = (1..=9).map(|number| format!(", M{number} with:Spy")).collect();
    let cases = [
        ("Spy command:5", "either \"at\" a place or \"with\""),
        ("Spy A with:Foot", "either \"at\" a place or \"with\""),
        ("Spy 2.4", "in the sea"),
        ("Spy A scouting:10", "scouting rating"),
        ("Ney A", "already a character"),
        ("Spy with:Fot", "Did you mean \"Foot\"?"),
        ("Spy with:Aide, Aide with:Foot", "cannot command a company"),
        (&format!("Spy A{nine}"), "8 members already"),
        (r#"Spy A orders:"hold""#, "not an order for a character"),
    ];
    assert_errors(
        cases.map(|(characters, words)| (Sketch::strait().blue("Foot A leader:Ney").characters(characters), words)),
    );
}

#[test]
fn a_scenario_adds_ship_types_and_checks_their_figures() {
    let with_power = |power: u16| {
        let kind =
            format!("(name: \"Junks\", men: 100, power: {power}, carries: 5, supply: 7, cost: 10, scouting: Size)");
        Sketch::strait()
            .rule(&format!("ship_types: [{kind}]"))
            .blue("Foot 9.4 aboard:Fleet, Fleet 9.4 ships:Junks")
            .funded()
    };
    assert_eq!(with_power(9).play().idle(1).talents("Blue"), 993);
    assert_errors([(with_power(0), "Its power")]);
}

#[test]
fn a_fleet_arrives_with_its_passengers_characters_and_first_orders() {
    let late = r#"arrives:"1809-06-14""#;
    let commands = format!(
        r#"Home A, Foot 6.6 aboard:Fleet leader:Ney {late}, Fleet 6.6 ships:2*Transports orders:"land" {late}"#
    );
    let mut table = Sketch::strait().blue(&commands).funded().play();
    table.assert_objections(&[("Ney: handover", "arrives on 1809-06-14")]);
    assert_eq!((table.idle(1).day_of("Foot", "landing"), table.post("Ney")), (Some(4), "leads Foot".into()));
}
