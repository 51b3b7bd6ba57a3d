//! The week's weather (N1).

use std::collections::BTreeSet;

use crate::model::{Happening, Options, Weather};
use crate::tests::kit::{Sketch, Table};

fn under(weather: Weather, commands: &str) -> Sketch {
    Sketch::strait().field(&format!("weather: {weather:?}")).blue(commands).funded()
}

fn changeable(start: &str) -> Sketch {
    under(Weather::Fine, "Fleet A ships:Frigates").rule("weather_lasts: 25").field(&format!("start: {start:?}"))
}

fn skies(table: &mut Table, weeks: u32) -> Vec<Weather> {
    (0..weeks).map(|_| table.idle(1).game.snapshot().weather).collect()
}

#[test]
fn n1_each_weather_sets_the_allowance_and_the_upkeep() {
    let sailed = |&weather: &Weather| {
        let mut table = under(weather, "Fleet 0.4 ships:5*Transports").play();
        let col = table.turn("Fleet: sail 40.4").find("Fleet").unwrap().cell().col;
        (col, table.upkeep("Fleet").unwrap().1 * 10 / (2 * table.squadrons("Fleet") as u32))
    };
    let expected = [(12, 10), (10, 10), (13, 10), (14, 12), (12, 12), (13, 13), (14, 14), (12, 15)];
    assert_eq!(Weather::ALL.iter().map(sailed).collect::<Vec<_>>(), expected);
}

#[test]
fn n1_a_weeks_weather_sets_its_own_upkeep_and_the_next_weeks_allowance() {
    let only_wind = Weather::ALL.iter().map(|&weather| match weather {
        Weather::FineStrongWind => "FineStrongWind: (allowance: 2, upkeep: 20, summer: 1)".to_owned(),
        other => format!("{other:?}: ()"),
    });
    let sketch = under(Weather::Fine, "Fleet 0.4 ships:5*Transports").rule("weather_lasts: 0");
    let mut table = sketch.rule(&format!("weathers: {{{}}}", only_wind.collect::<Vec<_>>().join(", "))).play();
    assert_eq!((table.turn("Fleet: sail 40.4").command("Fleet").cell().col, table.talents("Blue")), (12, 988));
    assert_eq!(table.idle(1).command("Fleet").cell().col, 26);
}

#[test]
fn n1_a_gale_sinks_one_squadron_in_ten_at_sea_and_none_in_shelter() {
    let fleets = "SeaFleet 9.4 ships:10*Frigates, PortFleet A ships:10*Frigates, BeachFleet 9.2 ships:10*Frigates";
    let sunk = |weather| {
        let sketch = under(weather, fleets);
        (1..=25).fold([0; 3], |mut sunk, seed| {
            let mut table = sketch.seeded(seed);
            table.idle(1);
            for (sum, fleet) in sunk.iter_mut().zip(["SeaFleet", "PortFleet", "BeachFleet"]) {
                *sum += 10 - table.squadrons(fleet);
            }
            sunk
        })
    };
    for gale in [Weather::Storms, Weather::RainStrongWind] {
        assert!(matches!(sunk(gale), [14..=38, 0, 0]), "{:?} of 250", sunk(gale));
    }
    assert_eq!(sunk(Weather::RainWind), [0; 3]);
}

#[test]
fn n1_every_weather_comes_and_gales_most_in_winter() {
    let season = |start| (1..=8).flat_map(|seed| skies(&mut changeable(start).seeded(seed), 12)).collect::<Vec<_>>();
    let [summer, winter] = ["1809-05-01", "1809-11-01"].map(season);
    let gales = |weeks: &[Weather]| weeks.iter().filter(|&&weather| weather >= Weather::RainStrongWind).count();
    assert!(gales(&winter) > 2 * gales(&summer), "{} and {}", gales(&winter), gales(&summer));
    assert_eq!(summer.iter().chain(&winter).collect::<BTreeSet<_>>().len(), 8);
}

#[test]
fn n1_everyone_hears_the_weather_each_seventh_day_unless_there_are_no_fleets() {
    let told = |sketch: Sketch| {
        let mut table = sketch.field("turn: Day").play();
        let red = table.side("Red");
        let events = table.idle(15).game.events_for(red).concat();
        events
            .iter()
            .filter(|event| matches!(event.what, Happening::Weather(_)))
            .map(|event| event.day.0)
            .collect::<Vec<_>>()
    };
    assert_eq!(told(changeable("1809-05-01")), [7, 14]);
    assert_eq!(told(Sketch::strait().blue("Foot A")), [0; 0]);
}
