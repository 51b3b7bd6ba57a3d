//! No city order or garrison order is a mere label. Each is played through a grid of situations, and must somewhere
//! do better than every other at something that a player wants.

use rayon::prelude::*;

use crate::game::Game;
use crate::model::{CityOrder, GarrisonOrder, Happening, Options, SideId, sheet};
use crate::tests::kit::{self, Sketch};

const WEEKS: u32 = 4;
const BLUE: SideId = SideId(0);
const RED: SideId = SideId(1);

/// Blue stands before Red's city. Red's relief, if it is ordered to, attacks in the second week.
struct Situation {
    blue: &'static str,
    garrison: u32,
    city: &'static str,
    orders: &'static str,
}

/// What the weeks came to.
struct Upshot {
    weeks_held: i64,
    men_lost: [i64; 2],
    talents: i64,
    /// Both are nothing once the city is lost.
    tax_due: i64,
    walls: i64,
    supply: i64,
    /// In its first battle in the field.
    power: [i64; 2],
}

impl Situation {
    fn play(&self, order: &str) -> Upshot {
        let sketch =
            Sketch::roads("A-B-C").weeks().city("Blue", "A", "").city("Red", "B", self.city).city("Red", "C", "");
        let sketch = sketch.blue(&format!("Foot B stance:Defend odds:Never supply:3 {}", self.blue));
        let sketch = sketch.red(&format!("Guard B garrison:true men:{}, Relief C men:6000", self.garrison));
        let mut game = Game::new(kit::setup(&sketch.ron()), 1);
        let orders = sheet::read(game.theatre(), &format!("{order}\n{}", self.orders)).unwrap();
        game.submit_sheet(&orders, true).unwrap();
        let city = game.theatre().map.town_named("B").unwrap();
        let holds = |game: &Game| i64::from(game.snapshot().owners[city.index()] == Some(RED));
        let mut weeks_held = 0;
        for _ in 0..WEEKS {
            game.resolve_turn();
            weeks_held += holds(&game);
        }
        let first_battle = game.history().iter().flat_map(|turn| &turn.events).find_map(|event| match &event.what {
            Happening::Battle(report) if event.what.kind() == "battle" => Some(&report.forces),
            _ => None,
        });
        let power =
            |side| first_battle.iter().copied().flatten().find(|force| force.side == side).map(|force| force.power);
        let state = game.snapshot();
        let besiegers = state.commands.iter().find(|command| command.identity.side == BLUE);
        Upshot {
            weeks_held,
            men_lost: [0, 1].map(|side| state.standings[side].men_lost as i64),
            talents: state.standings[0].treasury.into(),
            tax_due: holds(&game)
                * i64::from(
                    state.cities[&city]
                        .tax_due(&crate::model::Rules::stock(Default::default(), crate::model::TurnLength::Week)),
                ),
            walls: holds(&game) * i64::from(state.cities[&city].walls),
            supply: besiegers.map_or(0, |division| division.baggage.points(&game.theatre().rules).into()),
            power: [BLUE, RED].map(|side| power(side).unwrap_or(0) as i64),
        }
    }
}

/// `worth` gives the things that the player wants more of.
fn assert_none_is_idle<T: Options + Sync>(clause: &str, grid: &[Situation], worth: fn(Upshot) -> Vec<i64>) {
    let results = |option: &T| {
        grid.iter().flat_map(|situation| worth(situation.play(&format!("{clause} {}", option.name())))).collect()
    };
    let results: Vec<Vec<i64>> = T::ALL.par_iter().map(results).collect();
    for (one, ours) in T::ALL.iter().zip(&results) {
        for (other, theirs) in T::ALL.iter().zip(&results).filter(|other| other.0 != one) {
            let somewhere_better = ours.iter().zip(theirs).any(|(ours, theirs)| ours > theirs);
            assert!(somewhere_better, "{} is never better than {}:\n{ours:?}\n{theirs:?}", one.name(), other.name());
        }
    }
}

const RELIEF: &str = "Relief: march B, stance attack, odds never, from 1809-06-20";
const STRONG: &str = "of:Grenadiers+Grenadiers+Grenadiers+Grenadiers+Grenadiers+Foot_artillery+Foot_artillery";

#[test]
fn c1_no_city_order_is_always_beaten_by_another_or_equal_to_one() {
    let grid = [
        Situation { blue: STRONG, garrison: 1500, city: "walls: 1, stores: 2, tax: 400", orders: "" },
        Situation { blue: STRONG, garrison: 5500, city: "walls: 2, stores: 4, tax: 400", orders: "" },
        Situation { blue: "", garrison: 3000, city: "walls: 2, stores: 4, tax: 400", orders: "" },
        Situation { blue: "", garrison: 5000, city: "walls: 5, tax: 400", orders: "" },
        Situation { blue: "men:4000", garrison: 4500, city: "walls: 1, stores: 2, tax: 400", orders: "" },
        Situation { blue: "", garrison: 4000, city: "walls: 4, stores: 3, tax: 400", orders: RELIEF },
    ];
    assert_none_is_idle::<CityOrder>("Foot: city", &grid, |upshot| {
        let Upshot { weeks_held, men_lost, talents, tax_due, walls, supply, power } = upshot;
        vec![-weeks_held, -men_lost[0], men_lost[1], talents, -tax_due, -walls, supply, power[0]]
    });
}

#[test]
fn c2_no_garrison_order_is_always_beaten_by_another_or_equal_to_one() {
    let against = |blue, garrison, orders| Situation { blue, garrison, city: "walls: 2, stores: 1, tax: 400", orders };
    let grid = [
        against("", 5400, "Foot: city siege"),
        against(STRONG, 6000, "Foot: city siege and assault regardless"),
        against("men:7000", 4600, "Foot: city assault regardless"),
        against("men:20000", 3000, "Foot: city blockade"),
        against("men:4000", 4000, "Foot: city loot"),
    ];
    assert_none_is_idle::<GarrisonOrder>("Guard: garrison", &grid, |upshot| {
        vec![upshot.weeks_held, -upshot.men_lost[1], upshot.men_lost[0], upshot.tax_due, upshot.walls]
    });
}
