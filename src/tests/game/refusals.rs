//! Orders that can be read and cannot be given.

use crate::game::Refusal;
use crate::model::sheet;
use crate::tests::kit::{Sketch, Table};

fn table() -> Table {
    let army =
        "ArmyHQ A, HQ A under:ArmyHQ, Foot A under:HQ, Horse A under:HQ, Guard A, StrayHorse 6.5, Castaway 20.10";
    let moat = [(20, 9), (21, 9), (21, 10), (20, 11), (19, 10), (19, 9)];
    Sketch::roads("A-B-C-D-E-F-G-H").ground('~', &moat).blue(army).play()
}

#[test]
fn each_refusal_has_its_own_cause_and_says_it() {
    let table = table();
    let [a, c, d, e, far] = ["A", "C", "D", "E", "Far"].map(|town| table.town(town));
    let refusals = [
        ("Castaway: march A", Refusal::NoWayToATown, "can reach no town"),
        ("Foot: march Far", Refusal::NoRoad { from: a, to: far }, "No road leads from A to Far"),
        ("Foot: march E", Refusal::TooFar { from: a, to: e, legs: 4, waypoint: d }, "Add \"via D\""),
        ("Foot: march A, then E", Refusal::TooFar { from: a, to: e, legs: 4, waypoint: d }, "Make D a stop"),
        ("Foot: march D, via B, via C", Refusal::TooManyWaypoints, "one \"via\""),
        ("Foot: march B, priority 0", Refusal::PriorityOutOfRange, "from 1"),
        ("Foot: march B, priority 5", Refusal::PriorityOutOfRange, "to 4"),
        ("HQ: march B, speed 4", Refusal::SpeedOutOfRange, "1 to 3"),
        ("Foot: march B, speed 1", Refusal::HeadquartersOnly("speed"), "Foot is a division"),
        ("Foot: march B, all", Refusal::HeadquartersOnly("all"), "for a headquarters"),
        ("Foot: column B", Refusal::HeadquartersOnly("column"), "for a headquarters"),
        ("Foot: centre A", Refusal::HeadquartersOnly("centre"), "for a headquarters"),
        ("HQ: column B, speed 2", Refusal::NotInColumn("speed"), "takes no \"speed\""),
        ("HQ: column B, priority 2", Refusal::NotInColumn("priority"), "takes no \"priority\""),
        ("HQ: march B, lead Foot", Refusal::LeadWithoutColumn, "Only a column"),
        ("ArmyHQ: column B", Refusal::EmptyColumn, "no division in the field directly under"),
        ("HQ: column B, lead Guard", Refusal::LeadNotInColumn(table.id("Guard")), "Guard cannot lead"),
        ("Foot: piquets B", Refusal::PiquetsNeedCavalry, "not cavalry"),
        ("Horse: stance defend, piquets B", Refusal::PiquetsNeedAHalt, "\"hold\" or \"march\""),
        ("Horse: piquets C", Refusal::PiquetsNotNeighbouring { post: Some(a), toward: c }, "neighbours are B"),
        ("StrayHorse: piquets C", Refusal::PiquetsNotNeighbouring { post: None, toward: c }, "from a town"),
        ("Foot: retreat", Refusal::NotInContact, "not in contact"),
        ("HQ: centre C", Refusal::CentreNotFriendly(c), "friendly town"),
        ("Foot: hold, from 1809-07-13", Refusal::AfterTheEnd, "ends on 1809-07-12"),
    ];
    for (line, refusal, words) in refusals {
        assert_eq!(table.refusal(line).as_ref(), Some(&refusal), "{line}");
        let text = refusal.explain(table.game.theatre(), &table.order(line));
        assert!(text.contains(words), "{line}: {text}");
    }
}

#[test]
fn one_refused_order_keeps_the_whole_sheet_out_and_names_its_line() {
    let mut table = table();
    let entries = sheet::read(table.game.theatre(), "Guard: march B\nFoot: march E").unwrap();
    assert_eq!(table.game.submit_sheet(&entries, true).unwrap_err().line, 2);
    assert_eq!(table.game.draft(table.side("Blue")), []);
}
