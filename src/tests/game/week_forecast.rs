//! The forecast of a week comes true where no enemy and no die interferes.

use crate::game::Concern;
use crate::model::{Day, Event, Factor, ForceReport, Happening, News, OutlookKind};
use crate::tests::campaign::cities::sieges::leaguer;
use crate::tests::kit::{Sketch, Table};

/// Cultivated ground to column 8, a river, and desert from column 12 on. Nothing is lost by chance.
fn country(commands: &str) -> Sketch {
    let band =
        |cols: std::ops::Range<usize>| cols.flat_map(|col| (0..14).map(move |row| (col, row))).collect::<Vec<_>>();
    let sketch = Sketch::roads("A-B-C-D-E-F").narrow("A-K", 1).weeks().scale(2).city("Blue", "A K", "stores: 2");
    let sketch = sketch.ground('c', &band(0..9)).ground('d', &band(12..36)).river("through: [(8, 0), (8, 13)]");
    let sketch = sketch.rule("forcing_loss: 0").rule("forcing_again_loss: 0").rule("starvation_loss: 0");
    sketch.blue(commands).with("treasury: 500")
}

fn all_events(table: &Table) -> impl Iterator<Item = &Event> {
    table.game.history().iter().flat_map(|turn| &turn.events)
}

const ARMY: &str = "HQ A, Foot A under:HQ supply:4, Mixed A under:HQ, Horse A, Guard A supply:1";
const ORDERS: &str = "HQ: go 30.9, all; Horse: steps 4 0 F4 F3 3 0 2; Guard: go K, garrison, build wagons
    Mixed light horse: straight 20.12; Foot line infantry: send K; Horse: march F, via C, from 1809-06-21";

#[test]
fn each_command_is_where_the_forecast_put_it_on_each_day() {
    for (turn, turns) in [("turn: Week", 2), ("turn: Day", 10)] {
        let mut table = country(ARMY).field(turn).play();
        let forecast = table.write(ORDERS).forecast();
        let mut positions: std::collections::BTreeMap<_, _> =
            table.view("Blue").commands.iter().map(|command| (command.id(), command.cell())).collect();
        table.idle(turns);
        assert_eq!(forecast.days.last().unwrap().day, table.game.today());
        for day in &forecast.days {
            let events: Vec<_> = all_events(&table).filter(|event| event.day == day.day).collect();
            for event in events.iter().filter(|event| event.audience.includes(table.side("Blue"))) {
                if let Happening::Command { command, at, .. } = event.what {
                    positions.insert(command, at);
                }
            }
            assert_eq!(day.positions, positions, "{turn}, {:?}", day.day);
        }
    }
}

#[test]
fn each_weeks_forage_and_supply_are_as_forecast() {
    let mut table = country(ARMY).play();
    let supplies = table.write(ORDERS).forecast().supplies;
    table.idle(6);
    assert!(supplies[&table.id("Foot")].weeks.len() >= 4);
    for (&id, week) in
        supplies.iter().flat_map(|(id, supply_forecast)| supply_forecast.weeks.iter().map(move |week| (id, week)))
    {
        let what =
            Happening::Command { command: id, at: week.at, news: News::Fed { ration: week.ration, left: week.left } };
        assert!(all_events(&table).any(|event| event.day == week.ends && event.what == what), "{id:?} {week:?}");
    }
}

#[test]
fn starvation_begins_in_the_week_forecast() {
    let cases = [
        ("Foot A", "Foot: march E, via B", Some(3)),
        ("Foot A", "Foot: go 30.9, forced", Some(3)),
        ("Foot A wagons:2", "Foot: march E, via B", Some(7)),
        ("Foot 10.9", "", Some(6)),
        ("HQ A, Foot B under:HQ supply:0", "", None),
    ];
    for (commands, orders, week) in cases {
        for turn in ["turn: Week", "turn: Day"] {
            let sketch = country(commands).rule("starvation_loss: 100").field(turn).field("last_turn: 56");
            let mut table = sketch.play();
            let foreseen = table.write(orders).forecast().supplies[&table.id("Foot")].starves;
            while table.game.today() < Day(56) && table.game.outcome().is_none() && table.find("Foot").is_some() {
                table.idle(1);
            }
            let starved = all_events(&table)
                .find(|event| matches!(event.what.news(), Some((id, News::Starved(_))) if id == table.id("Foot")));
            assert_eq!(foreseen, starved.map(|event| event.day), "{commands}; {orders}; {turn}");
            assert!(turn == "turn: Day" || foreseen.map(Day::week) == week, "{commands}; {orders}: {foreseen:?}");
        }
    }
}

#[test]
fn a_besieged_garrison_starves_in_the_week_forecast() {
    let sketch = Sketch::roads("A-B").weeks().rule("starvation_loss: 100").city("Blue", "A", "stores: 2");
    let mut table = sketch.blue("Guard A garrison:true men:3000").red("RedFoot B").play();
    table.turn("RedFoot: march A, city blockade");
    assert!(table.concerns().contains(&Concern::Starving));
    assert_eq!(table.forecast().supplies[&table.id("Guard")].starves, Some(Day(28)));
    assert!(table.idle(2).find("Guard").is_some());
    assert_eq!(table.idle(1).news("Guard").iter().filter(|news| matches!(news, News::Starved(_))).count(), 1);
}

/// Light horse has counted an enemy who is the usual infantry under a headquarters, as the forecast supposes.
fn outlook_comes_true(garrison: bool, orders: &str, kind: OutlookKind) {
    let sketch = Sketch::roads("K-A-B-C").weeks().rule("dice_step: 0").city("Blue", "K", "").city(
        "Red",
        "B",
        "walls: 1, stores: 4",
    );
    let sketch = sketch
        .ground('h', &[(6, 2)])
        .blue("HQ A rating:7, Foot A under:HQ quality:Veteran, Mixed A under:HQ, Horse 5.2");
    let red = format!("RedHQ B, RedFoot B under:RedHQ stance:Defend odds:Never garrison:{garrison}");
    let mut table = sketch.red(&red).play();
    let forecast = table.write(&format!("RedFoot: hold; Horse: hold; {orders}")).forecast();
    let (day, outlook) = forecast.outlook(table.id("Foot")).unwrap();
    table.idle(day.week());
    let fought = table.events().iter().find(|event| matches!(event.what, Happening::Battle(_))).unwrap();
    assert_eq!((fought.day, outlook.kind, outlook.chance), (day, kind, 100));
    let reckoning = |force: &ForceReport| {
        let terms: Vec<_> = force.terms.iter().filter(|term| term.factor != Factor::Dice).copied().collect();
        (force.side, force.men(), terms, force.power, force.lost())
    };
    assert_eq!(outlook.forces.each_ref().map(reckoning), table.battle().unwrap().forces.each_ref().map(reckoning));
}

#[test]
fn the_outlook_before_a_battle_comes_true_term_by_term() {
    outlook_comes_true(false, "HQ: march B, all", OutlookKind::Field);
}

#[test]
fn the_outlook_before_an_assault_comes_true_term_by_term() {
    outlook_comes_true(true, "HQ: march B, all, city assault with care", OutlookKind::Assault);
    outlook_comes_true(true, "HQ: march B, all, city siege and assault regardless", OutlookKind::Assault);
}

#[test]
fn the_staff_warns_of_a_city_that_the_orders_will_not_take() {
    let warns = |blue, order| {
        leaguer(blue, "").play().write(&format!("HQ: march B, all{order}")).concerns().contains(&Concern::CityHoldsOut)
    };
    assert!(warns("", "") && warns("men:9000", ", city siege") && warns("", ", city assault with care"));
    assert!(!warns("", ", city siege"));
}
