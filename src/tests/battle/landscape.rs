//! T4: fields made from the campaign's map.

use std::sync::Arc;

use crate::battle::FieldGoing;
use crate::battle::landscape::{FieldSize, make};
use crate::map::{Cell, Map, Scenery};
use crate::model::{Theatre, way_to};
use crate::scenario::stock;
use crate::tests::kit::setup;

fn theatre(name: &str) -> Arc<Theatre> {
    setup(stock::ALL.iter().find(|scenario| scenario.0 == name).unwrap().1).theatre
}

fn count(field: &Map, going: FieldGoing) -> usize {
    field.cells().filter(|&cell| FieldGoing::of(field, cell) == going).count()
}

#[test]
fn t4_a_place_has_the_same_ground_whatever_the_size_of_the_field() {
    let theatre = theatre("jena-1806");
    for (_, town) in theatre.map.towns().step_by(5) {
        let [(small, here), (great, there)] =
            [FieldSize::Middling, FieldSize::Great].map(|size| make(&theatre, town.cell, size));
        assert!(small.width < great.width);
        for cell in small.cells().filter(|&cell| !small.is_edge(cell)) {
            let same = Cell::new(cell.col + there.col - here.col, cell.row + there.row - here.row);
            assert_eq!(
                (small.terrain(cell), small.level(cell), small.feature(cell)),
                (great.terrain(same), great.level(same), great.feature(same))
            );
        }
    }
}

#[test]
fn t4_a_field_has_the_towns_roads_with_bridges_only_on_those_that_cross_its_river() {
    let (mut bridged, mut dry) = (0, 0);
    for theatre in ["jena-1806", "waterloo-1815"].map(theatre) {
        for (id, town) in theatre.map.towns() {
            let (field, middle) = make(&theatre, town.cell, FieldSize::Great);
            let levels = || field.cells().map(|cell| field.level(cell));
            assert!(levels().max() > levels().min() && count(&field, FieldGoing::Town) >= 4, "{}", town.name);
            assert!(FieldGoing::of(&field, middle).is_passable());
            for exit in theatre.map.exits(id) {
                let far = &theatre.map[exit.to];
                let signpost = field.town_named(&way_to(&far.name)).expect("every road has its signpost");
                let road = &field[field.exits(signpost)[0].leg];
                let has_a_bridge = road.cells.iter().any(|&cell| FieldGoing::of(&field, cell) == FieldGoing::Bridge);
                let crosses = theatre.map[exit.leg].bridge || theatre.map.has_a_river_between(town.cell, far.cell);
                assert!(crosses || !has_a_bridge, "{} to {}", town.name, far.name);
                bridged += usize::from(has_a_bridge);
                dry += usize::from(!crosses && count(&field, FieldGoing::River) > 0);
            }
        }
    }
    assert!(bridged >= 10 && dry >= 10, "{bridged} bridged, {dry} on their own bank");
}

#[test]
fn t4_hill_country_makes_higher_ground_than_a_plain() {
    let theatre = theatre("jena-1806");
    let relief = |hilly: bool| {
        let is_so = |cell: Cell| cell.within(1).all(|near| (theatre.map.terrain(near).usual_level() > 0) == hilly);
        let sites = theatre.map.cells().filter(|&cell| is_so(cell)).step_by(7).take(5);
        let range = |field: Map| field.cells().map(|cell| u32::from(field.level(cell))).max().unwrap();
        sites.map(|site| range(make(&theatre, site, FieldSize::Great).0)).sum::<u32>()
    };
    assert!(relief(true) > relief(false) + 5, "{} and {}", relief(true), relief(false));
}

#[test]
fn t4_a_field_looks_and_is_named_as_its_country_is() {
    let sceneries = ["jena-1806", "sicily-262bc", "egypt-1798"].map(|name| theatre(name).scenery(false));
    assert_eq!(sceneries, [Scenery::Northern, Scenery::Southern, Scenery::Desert]);
    let egypt = theatre("egypt-1798");
    let (field, _) = make(&egypt, egypt.map[egypt.map.town_named("Embabeh").unwrap()].cell, FieldSize::Great);
    assert!(count(&field, FieldGoing::Farm) > 0 && count(&field, FieldGoing::Hedge) == 0);
    assert!(field.towns().all(|(_, place)| !place.name.contains("Farm")));
}
