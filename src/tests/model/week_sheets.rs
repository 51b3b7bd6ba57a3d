//! The sheet's lines for open country, regiments, cities and stores, and why they are refused.

use crate::model::sheet::{self, Writer, line_of};
use crate::model::{Alliance, CityOrder, Formation, GarrisonOrder, Options, Reaction};
use crate::tests::kit::{Sketch, Table};

fn table() -> Table {
    let sketch = Sketch::roads("A-B-C-D").weeks().city("Blue", "A", "stores: 1").city("Blue", "C", "garrison: 0");
    let sketch = sketch.city("Red", "D", "").ground('~', &[(2, 4), (0, 1), (1, 0)]);
    let commands = "HQ A, Foot A under:HQ, Horse B packs:4, Lone A men:900";
    sketch.blue(commands).with("treasury: 300").play()
}

#[test]
fn every_line_is_written_back_as_it_was_read() {
    let table = table();
    let lines = [
        "Foot: go 9.9",
        "HQ: go D, priority 2, forced, all",
        "Foot: straight 9.9, forced",
        "Foot: steps 6 5 0 F3 1",
        "Foot line infantry 2: join Horse",
        "Foot foot artillery: send C",
        "Foot: under HQ",
        "Foot: draw, build wagons, build packs, place A, place C",
        "Foot: march C, garrison break out, garrison, from 1809-06-20",
        "Foot: hold, garrison",
        "Foot: field",
        "Foot: formation inherit, alliance inherit, interaction inherit, city inherit, garrison inherit",
    ];
    for line in lines {
        assert_eq!(line_of(table.game.theatre(), &table.order(line)), line);
    }
}

#[test]
fn every_option_can_be_given_by_name_or_by_its_number_in_the_rules() {
    fn each<T: Options>(table: &Table, word: &str, count: usize) {
        assert_eq!(T::ALL.len(), count);
        for (index, option) in T::ALL.iter().enumerate() {
            let line = format!("Foot: {word} {}", option.name().to_lowercase());
            assert_eq!(line_of(table.game.theatre(), &table.order(&format!("Foot: {word} {}", index + 1))), line);
            assert_eq!(line_of(table.game.theatre(), &table.order(&line.to_uppercase())), line);
        }
    }
    let table = table();
    each::<Formation>(&table, "formation", 20);
    each::<Alliance>(&table, "alliance", 4);
    each::<Reaction>(&table, "interaction", 7);
    each::<CityOrder>(&table, "city", 14);
    each::<GarrisonOrder>(&table, "garrison", 4);
}

#[test]
fn short_forms_mean_the_same_as_long_ones() {
    let table = table();
    let pairs = [
        ("Foot: steps 65f30", "Foot: steps 6 5 F3 0"),
        ("Foot: march 9.9", "Foot: go 9.9"),
        ("Foot: garrison", "Foot: hold, garrison"),
        ("Foot line infantry: detach", "Foot line infantry: hold"),
    ];
    for (short, long) in pairs {
        assert_eq!(table.order(short), table.order(long));
    }
}

#[test]
fn a_line_that_cannot_be_read_says_what_is_wrong() {
    let table = table();
    let cases = [
        ("Foot: steps 4 7", "\"7\" is not a step"),
        ("Foot: steps F0", "\"F0\" is not a step"),
        ("Foot: steps", "needs steps"),
        ("Foot: steps 4, 4, 3", "Separate steps with spaces"),
        ("Foot: go 99.1", "off the map"),
        ("Foot: go 9,9", "with a full stop"),
        ("Foot: go 9.9, via B", "only with a march by road"),
        ("Foot: detach", "Write to the regiment"),
        ("Foot: city seige", "Did you mean \"Siege\""),
        ("Foot: city 15", "cannot follow \"city\""),
        ("Foot: build carts", "cannot follow \"build\""),
        ("Foot: garrison, field", "Keep one"),
        ("Foot line infantry: join Absentee", "no command called"),
    ];
    for (line, cause) in cases {
        let said = sheet::read_line(table.game.theatre(), Writer::Sheet(None), line).unwrap_err();
        assert!(said.contains(cause), "{line}: {said}");
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let table = table();
    let cases = [
        ("Foot: steps 1 1 1", "Step 3 would take Foot off the map"),
        ("Foot: steps 4 4", "Step 2 leads into hex 2.4, and these troops cannot enter sea"),
        ("Foot: go 2.4", "Hex 2.4 is sea"),
        ("Foot: go 0.0", "No way over land"),
        ("Foot: go B, all", "is for a headquarters"),
        ("Foot: go B, priority 5", "from 1"),
        ("Foot: join Horse", "for a single regiment"),
        ("Foot line infantry: join Foot", "in Foot already"),
        ("Foot line infantry: join HQ", "only a division"),
        ("Foot line infantry: join Horse", "cannot keep up"),
        ("Lone line infantry: detach", "last regiment"),
        ("Foot line infantry: send A", "in that city already"),
        ("Foot line infantry: send B", "B is not a friendly city"),
        ("Foot line infantry: send D", "D is not a friendly city"),
        ("Foot line infantry: send C", "at most 0 regiments"),
        ("Horse light horse: send A", "not in a city"),
        ("Horse: garrison", "not in a city"),
        ("Foot: march C, garrison", "at most 0 regiments"),
        ("HQ: under HQ", "is a headquarters"),
        ("Foot: under Horse", "not a headquarters"),
        ("HQ: draw", "carries no supplies"),
        ("Foot: draw", "supply is full"),
        ("Foot: build packs, build wagons", "100 talents"),
        ("Horse: build wagons", "at most 4 trains"),
        ("HQ: place D", "D is not a friendly city"),
        ("HQ: place A, place A, place A", "no spare stores"),
    ];
    for (line, cause) in cases {
        let said = table.refusal(line).expect(line).explain(table.game.theatre(), &table.order(line));
        assert!(said.contains(cause), "{line}: {said}");
    }
}
