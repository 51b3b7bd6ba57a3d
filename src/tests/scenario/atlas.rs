//! Maps of real ground.

use crate::map::Terrain;
use crate::model::TurnLength;
use crate::scenario::format::Scenario;
use crate::scenario::frame::{Frame, Position};
use crate::scenario::{Checked, Problem, atlas};

const DANUBE: [f64; 4] = [49.4, 47.8, 8.8, 12.3];

fn made(edges: [f64; 4]) -> Scenario {
    atlas::campaign(Frame::new(edges)).unwrap()
}

#[test]
fn any_frame_with_land_in_it_gives_a_campaign_with_no_problems() {
    let frames = [
        DANUBE,
        [46.0, 45.0, 10.0, 11.4],
        [38.6, 36.4, 12.0, 16.4],
        [47.2, 45.6, 6.5, 10.5],
        [53.2, 51.0, 3.2, 7.0],
        [44.0, 36.0, -10.0, 3.5],
        [41.5, 35.0, 19.5, 28.0],
        [32.0, 29.0, 29.0, 35.5],
        [56.5, 53.0, 23.0, 38.5],
    ];
    for edges in frames {
        assert_eq!(Checked::audited(made(edges), crate::game::audit).problems, [], "{edges:?}");
    }
}

#[test]
fn the_danube_has_its_real_towns_rivers_and_distances() {
    let scenario = made(DANUBE);
    let setup = Checked::audited(scenario.clone(), crate::game::audit).into_result("atlas").unwrap();
    let map = &setup.theatre.map;
    let [ulm, augsburg, munich] = ["Ulm", "Augsburg", "Munich"].map(|name| map.town_named(name).unwrap());
    let grid = scenario.map.grid().unwrap();
    assert!(grid.position_of(map[ulm].cell).kilometres_to(Position { latitude: 48.4, longitude: 9.99 }) < 6.0);
    assert!(map.rivers().iter().any(|river| river.name == "Danube") && scenario.turn == TurnLength::Day);
    assert!(map.is_within(ulm, augsburg, 4) && !map.is_within(ulm, munich, 4));
}

#[test]
fn sicily_is_an_island_with_ports_and_a_mountain() {
    let scenario = made([38.6, 36.4, 12.0, 15.5]);
    let (grid, chart) = (scenario.map.grid().unwrap(), scenario.map.chart());
    let ground = |latitude, longitude| chart.terrain(grid.cell_at(Position { latitude, longitude }).unwrap());
    assert_eq!([ground(36.6, 13.0), ground(37.75, 14.9)], [Terrain::Sea, Terrain::Mountains]);
    assert!(scenario.map.towns.iter().any(|town| town.name == "Palermo" && town.port));
}

#[test]
fn a_frame_that_cannot_be_used_is_refused_with_its_cause() {
    let cases = [
        ([47.8, 49.4, 8.8, 12.3], "not north of"),
        ([49.4, 49.3, 8.8, 12.3], "at least 40 km"),
        ([41.0, 39.0, -76.0, -73.0], "The atlas reaches"),
        ([36.0, 34.5, 17.0, 19.0], "Take in more land"),
    ];
    for (edges, cause) in cases {
        assert!(atlas::campaign(Frame::new(edges)).unwrap_err().contains(cause), "{cause}");
    }
}

#[test]
fn garda_is_a_lake_and_its_towns_are_no_ports() {
    let scenario = made([46.0, 45.0, 10.0, 11.4]);
    let middle = scenario.map.grid().unwrap().cell_at(Position { latitude: 45.55, longitude: 10.62 }).unwrap();
    assert_eq!(scenario.map.chart().terrain(middle), Terrain::Lake);
    assert!(scenario.map.towns.iter().all(|town| !town.port));
}

#[test]
fn a_geojson_line_becomes_a_river_and_bridges_the_roads_that_cross_it() {
    let mut scenario = made(DANUBE);
    let bridges = |scenario: &Scenario| scenario.map.roads.iter().filter(|road| road.river).count();
    let before = bridges(&scenario);
    let file =
        |geometry: &str| format!(r#"{{"type": "Feature", "properties": {{"name": "Lech"}}, "geometry": {geometry}}}"#);
    let line = file(r#"{"type": "LineString", "coordinates": [[10.9, 47.85], [10.95, 48.35], [10.9, 48.7]]}"#);
    assert_eq!(atlas::add_rivers_from_geojson(&mut scenario.map, &line), Ok(1));
    let (lech, grid) = (scenario.map.rivers.last().unwrap(), scenario.map.grid().unwrap());
    assert!(lech.name == "Lech" && lech.cells().all(|cell| (grid.position_of(cell).longitude - 10.92).abs() < 0.1));
    assert!(bridges(&scenario) > before);
    let kept = scenario.clone();
    for bad in [line, file(r#"{"type": "Point", "coordinates": [10.9, 48.0]}"#), "{".into()] {
        assert!(atlas::add_rivers_from_geojson(&mut scenario.map, &bad).is_err() && scenario == kept, "{bad}");
    }
}

#[test]
fn a_town_that_is_added_at_a_halting_place_or_on_a_road_is_joined_to_that_road() {
    let problems = |scenario: &Scenario| Checked::of(scenario.clone()).problems;
    let scenario = made([51.7, 50.4, 12.3, 15.2]);
    let halts = scenario.map.roads.iter().flat_map(|road| &road.halts).filter(|halt| !halt.is_empty());
    let mut added = 0;
    for halt in halts.take(12) {
        let mut with_it = scenario.clone();
        let Ok(town) = atlas::add_real_town(&mut with_it.map, &halt.to_lowercase(), None) else { continue };
        assert!(Problem::are_all_warnings(&problems(&with_it)), "{halt}: {:?}", problems(&with_it));
        assert_eq!((&with_it.map.towns[town].name, with_it.map.roads.len() > scenario.map.roads.len()), (halt, true));
        added += 1;
    }
    assert!(added > 6);
    let mut with_it = scenario.clone();
    let road = scenario.map.roads.iter().find(|road| road.legs.0 == 1).unwrap();
    let town = with_it.map.add_town(scenario.map.course_of(road).unwrap()[2], Some("Kulm"), None);
    with_it.map.join_to_its_roads(town);
    let map = &Checked::of(with_it).into_result("atlas").unwrap().theatre.map;
    assert_eq!(map.exits(map.town_named("Kulm").unwrap()).len(), 2);
}
