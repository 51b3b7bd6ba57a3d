//! The sheet's lines for ships, their passengers and characters, and why they are refused.

use crate::tests::kit::{Sketch, Table};

fn table() -> Table {
    let commands = "TaskForce A leader:Ney, HQ A, Foot A under:TaskForce, Inland 2.0, Afloat 9.4 aboard:SeaFleet,
        Armada A under:TaskForce, Fleet A under:Armada ships:Frigates+2*Transports, SeaFleet 9.4 ships:2*Transports leader:SeaFleet";
    Sketch::strait().blue(commands).with("treasury: 50").characters("Spy A, Monge A").play()
}

#[test]
fn every_line_for_ships_passengers_and_characters_is_written_back_as_it_was_read() {
    let table = table();
    let lines = [
        "Fleet: sail K",
        "Fleet: load, sail 9.4, straight L, land Foot, steps 1 0 1, offshore",
        "Armada: load Foot, sail K, land, stance loc duty, formation line astern, city blockade, from 1809-06-20",
        "Fleet: port",
        "Fleet: offshore",
        "Fleet: escort SeaFleet, stance inherit, odds never, interaction retreat",
        "Fleet frigates: join SeaFleet",
        "SeaFleet: under Armada",
        "TaskForce: sail K, land, fleet-stance retire, fleet-formation general, stance defend",
        "TaskForce: sail, load, steps 4 4",
        "TaskForce: sail, steps 4 4",
        "TaskForce: sail, port",
        "TaskForce: embark Armada, all, onward L",
        "Foot: embark Fleet, onward 4 4 3, garrison",
        "Inland: go A, forced, embark Fleet, onward 9.9",
        "Foot: march B, then A, embark Fleet",
        "Spy: move K, scout, follow",
        "Spy: enlist Monge, company 9.9, scout L, from 1809-06-20",
        "Spy: leave, command Foot, attach Foot",
        "Spy: attach Ney",
        "Spy: attach K",
        "Ney: handover Spy, disband, handover",
        "SeaFleet: stay",
    ];
    assert_eq!(lines.map(|line| table.written_back(line)), lines);
    assert!(lines.iter().all(|line| table.order(&line.to_uppercase()) == table.order(line)));
}

#[test]
fn short_forms_and_numbers_mean_the_same_as_long_ones() {
    let table = table();
    let pairs = [
        ("Fleet: go K", "Fleet: sail K"),
        ("Fleet: march K", "Fleet: sail K"),
        ("Fleet: blockade K", "Fleet: sail K, city blockade"),
        ("Fleet: steps E 44 d(Foot) 1", "Fleet: load, steps 4 4, land Foot, steps 1"),
        ("Fleet: stance 6, formation 3", "Fleet: stance loc duty, formation line astern"),
        ("Inland: steps 4 4 E(Fleet) 4", "Inland: steps 4 4, embark Fleet, onward 4"),
        ("Foot: embark Fleet, then L", "Foot: embark Fleet, onward L"),
        ("Spy: 810 K, 905", "Spy: move K, scout"),
        ("Spy: 820 K", "Spy: company K"),
        ("Spy: 870 K", "Spy: attach K"),
        ("Spy: follow", "Spy: scout, follow"),
    ];
    assert_eq!(pairs.map(|pair| table.written_back(pair.0)), pairs.map(|pair| pair.1));
}

#[test]
fn a_line_for_ships_or_characters_that_cannot_be_read_says_what_is_wrong() {
    table().assert_objections(&[
        ("Fleet: sail", "needs a town"),
        ("Fleet: sial K", "Did you mean \"sail\""),
        ("Fleet: sail K, ofshore", "Did you mean \"offshore\""),
        ("Fleet: steps 4, 4", "Separate steps with spaces"),
        ("Fleet: steps 4 D(Foot", "never closed"),
        ("Fleet: load Fot", "Did you mean \"Foot\""),
        ("Fleet: stance defend", "cannot follow \"stance\""),
        ("Fleet: hold, land", "goes only with a fleet's \"sail\""),
        ("Fleet: via K", "Begin with sail"),
        ("Fleet: move K", "is an order for a character. Begin with sail"),
        ("Foot: move K", "is an order for a character. Begin with march"),
        ("Foot: land", "is an order for ships"),
        ("Foot: steps E", "by name"),
        ("Foot: steps 4 D", "is a step for the fleet"),
        ("Foot: go B, onward K", "Put \"embark FLEET\" before it"),
        ("Foot: embark Fleet, then K, then L", "given twice"),
        ("Foot: retreat, embark Fleet", "begins an order or follows a march"),
        ("Spy: march K", "not an order for a character"),
        ("Spy: move K, attach L", "one journey a turn"),
        ("Spy: enlist Mnoge", "Did you mean \"Monge\""),
        ("Spy: attach Nowhere", "no command, character or place"),
        ("Spi: move K", "no character called \"Spi\""),
    ]);
}

#[test]
fn a_refusal_to_ships_passengers_or_characters_names_its_cause() {
    table().assert_objections(&[
        ("Fleet: sail 2.0", "Ships cannot come to the country north of A"),
        ("Fleet: steps 4 1 1", "Step 3 leads into hex 2.1"),
        ("Fleet: steps F4", "\"forced\" is an order for troops"),
        ("Fleet: retreat", "\"retreat\" is an order for troops"),
        ("Fleet: garrison", "\"port\" or lie \"offshore\""),
        ("Fleet: sail 9.4, land", "not at a shore"),
        ("Fleet: load SeaFleet", "Name a land command"),
        ("Fleet: escort Foot", "Fleet cannot escort Foot"),
        ("SeaFleet: join Armada", "SeaFleet cannot join Armada"),
        ("SeaFleet: under HQ", "cannot be put under HQ"),
        ("Fleet frigates: detach", "100 talents"),
        ("Fleet: formation single line abreast", "takes a morale of 80"),
        ("Foot: sail K", "is for ships"),
        ("HQ: fleet-stance attack", "is for ships"),
        ("Foot: embark HQ", "Foot cannot board HQ"),
        ("Foot: embark Fleet, all", "is for a headquarters"),
        ("Inland: embark Fleet", "March to the coast"),
        ("Foot: embark Fleet, onward 9.4", "is sea"),
        ("Afloat: embark Fleet", "must land first"),
        ("Afloat foot artillery: detach", "must land first"),
        ("Afloat: go K, priority 9", "from 1"),
        ("Spy: move 9.4", "is sea"),
        ("Spy: enlist Spy", "needs a second character"),
        ("Spy: command Foot foot artillery", "no leader"),
    ]);
}

#[test]
fn m5_neither_a_fleet_nor_a_squadron_moves_strategically() {
    let table = Sketch::strait().city("Blue", "A B", "").blue("Foot A, Fleet A ships:2*Frigates").funded().play();
    assert_eq!(table.objection("Foot foot artillery: send B"), None);
    table.assert_objections(&[("Fleet: send B", "send"), ("Fleet frigates: send B", "send")]);
}
