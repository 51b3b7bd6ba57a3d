//! The five orders that take from a city without taking it (C1). Its tax is 400 and its walls are 2.

use crate::tests::campaign::cities::sieges::leaguer;
use crate::tests::kit::{Sketch, Table};

fn week(order: &str) -> Table {
    let mut table = leaguer("supply:1", "").play();
    table.turn(&format!("HQ: march B, all, city {order}"));
    table
}

#[test]
fn c1_each_kind_of_plunder_has_its_own_effect() {
    let effect = |order| {
        let table = week(order);
        (table.standing("Blue").treasury, table.city("B").tax, table.city("B").walls, table.supply("Foot"))
    };
    assert_eq!(effect("raid"), (40, 400, 20, 1));
    assert_eq!(effect("pillage"), (16, 380, 20, 5));
    assert_eq!(effect("loot"), (120, 300, 20, 1));
    assert_eq!(effect("devastate tax"), (0, 200, 20, 1));
    assert_eq!(effect("devastate defences"), (0, 400, 18, 1));
}

#[test]
fn c1_what_raiders_seize_comes_out_of_the_quarters_tax_and_ends_with_it() {
    let mut table = week("raid");
    table.idle(2).turn("HQ: march A, all").idle(9);
    assert_eq!([table.standing("Blue").treasury, table.standing("Red").treasury], [120, 280]);
    assert_eq!(week("raid").idle(11).standing("Blue").treasury, 400);
}

#[test]
fn c1_a_conquered_city_yields_twice_as_much_and_ones_own_nothing() {
    let sketch = Sketch::roads("A-B").weeks().city("Blue", "A", "tax: 400").city("Red", "B", "tax: 400");
    let talents = |order| sketch.clone().blue("Foot A").play().turn(order).standing("Blue").treasury;
    assert_eq!([talents("Foot: march B, city raid"), talents("Foot: city raid")], [80, 0]);
}

#[test]
fn w6_a_ruined_tax_is_paid_as_it_stands_and_recovers_a_quarter_of_the_whole() {
    let mut table = week("devastate tax");
    table.turn("HQ: march A, all").idle(11);
    assert_eq!((table.standing("Red").treasury, table.city("B").tax), (200, 300));
}
