//! The cadet with ships and agents. It plays Blue, and Red does as it is told.

use crate::ai::{self, duel};
use crate::game::{Game, Level, Player};
use crate::model::{
    Berth, ChainOfCommand, CharacterNews, CityNews, Failure, Happening, News, SeaFormation, SeaNews, SideId,
};
use crate::scenario::stock;
use crate::tests::kit::{Table, setup};

const BLUE: SideId = SideId(0);

/// Blue's Home and Camp lie west of a strait. East of it are his Quay and Red's Far and Back, and in it is Red's Isle.
#[derive(Clone)]
struct Strait {
    /// Hexes of open water. Ships make twelve in a week.
    width: usize,
    objectives: &'static str,
    blue: Vec<String>,
    red: Vec<String>,
    fields: &'static str,
    blue_fields: &'static str,
    rules: &'static str,
}

impl Strait {
    fn for_the(objectives: &'static str) -> Self {
        let (fields, blue_fields) = (r#"start: "1800-06-01", turn: Week"#, "treasury: 500");
        let (blue, red) = (Vec::new(), vec![foot("Depot", "Back", 500, "garrison: true")]);
        Self { width: 7, objectives, blue, red, fields, blue_fields, rules: "" }
    }

    fn blue(mut self, command: String) -> Self {
        self.blue.push(command);
        self
    }

    fn red(mut self, command: String) -> Self {
        self.red.push(command);
        self
    }

    fn ron(&self, turns: u32) -> String {
        let Self { width, fields, blue_fields, rules, .. } = *self;
        let (east, isle, back) = (4 + width, 4 + width / 2, 9 + width);
        let hex = |col, row| if (4..east).contains(&col) && (col, row) != (isle, 8) { '~' } else { '.' };
        let terrain: Vec<String> = (0..10).map(|row| (0..=back).map(|col| hex(col, row)).collect()).collect();
        let objectives: String =
            self.objectives.split(' ').map(|town| format!("(town: {town:?}, points: 5),")).collect();
        let side = |name: &str, commands: &[String], fields: &str| {
            let commander = commands[0].split('"').nth(1).unwrap();
            format!("(name: {name:?}, commander: {commander:?}, commands: [{}], {fields})", commands.join(","))
        };
        format!(
            r#"Scenario(format: 1, name: "Strait", {fields}, last_turn: {turns}, hexes_per_leg: 1, weather: Fine,
            rules: (weather_lasts: 100, {rules}), objectives: [{objectives}], sides: [{}, {}],
            map: (terrain: {terrain:?},
                rivers: [(name: "Aller", through: [({back}, 9), ({east}, 9)], navigable: 6)],
                towns: [
                    (name: "Home", at: (3, 3), owner: "Blue", port: true, city: (stores: 4, garrison: 9)),
                    (name: "Camp", at: (1, 3), owner: "Blue"),
                    (name: "Isle", at: ({isle}, 8), owner: "Red", port: true, city: (walls: 1, garrison: 2)),
                    (name: "Quay", at: ({east}, 6), owner: "Blue", port: true, city: (stores: 4, garrison: 9)),
                    (name: "Far", at: ({east}, 0), owner: "Red", port: true, city: (walls: 9, stores: 1, garrison: 9)),
                    (name: "Back", at: ({back}, 4), owner: "Red", city: (garrison: 2)),
                    (name: "Ford", at: ({back}, 9), owner: "Red", port: true, city: (walls: 9, stores: 1, garrison: 9)),
                ],
                roads: [(between: ("Camp", "Home"), class: Minor), (between: ("Quay", "Back"), class: Minor)]))"#,
            side("Blue", &self.blue, blue_fields),
            side("Red", &self.red, "treasury: 5000"),
        )
    }

    fn play(&self, turns: u32) -> Table {
        let mut table = Table::new(setup(&self.ron(turns)), 1);
        table.game.set_player(BLUE, Player::Computer(Level::Cadet));
        while table.game.outcome().is_none() {
            ai::play_turn(&mut table.game);
        }
        table
    }
}

fn place(at: &str) -> String {
    at.split_once('.').map_or(format!("Town({at:?})"), |(col, row)| format!("Hex({col}, {row})"))
}

fn foot(name: &str, at: &str, men: u32, fields: &str) -> String {
    let regiments = format!(r#"regiments: [(kind: "Line infantry", men: {men})]"#);
    format!("(name: {name:?}, kind: Infantry, at: {}, {regiments}, {fields})", place(at))
}

fn fleet(name: &str, at: &str, (kind, many): (&str, usize), fields: &str) -> String {
    let squadrons = format!("(kind: {kind:?}),").repeat(many);
    format!("(name: {name:?}, kind: Fleet, at: {}, squadrons: [{squadrons}], {fields})", place(at))
}

fn line(name: &str, at: &str, squadrons: usize) -> String {
    fleet(name, at, ("Ships of the line", squadrons), r#"orders: "hold, interaction none""#)
}

fn boats(at: &str) -> String {
    fleet("Boats", at, ("Transports", 1), "")
}

fn happenings(game: &Game) -> impl Iterator<Item = &Happening> {
    game.history().iter().flat_map(|turn| &turn.events).map(|event| &event.what)
}

fn news_of<'a>(table: &'a Table, name: &str) -> impl Iterator<Item = &'a News> + use<'a> {
    let id = table.id(name);
    happenings(&table.game).filter_map(Happening::news).filter(move |news| news.0 == id).map(|news| news.1)
}

fn at_sea(table: &Table, name: &str, wanted: impl Fn(&SeaNews) -> bool) -> bool {
    news_of(table, name).any(|news| matches!(news, News::Sea(news) if wanted(news)))
}

fn put_out(table: &Table, name: &str) -> bool {
    at_sea(table, name, |news| *news == SeaNews::LeftPort)
}

fn ended_a_week_at_sea(table: &Table, name: &str) -> bool {
    at_sea(table, name, |news| matches!(news, SeaNews::Upkeep { berth, .. } if berth.is_at_sea()))
}

fn at_a_city(game: &Game, wanted: impl Fn(&CityNews) -> bool) -> bool {
    happenings(game).any(|what| matches!(what, Happening::City { news, .. } if wanted(news)))
}

fn closed_a_harbour(game: &Game) -> bool {
    at_a_city(game, |news| *news == CityNews::HarbourClosed)
}

fn army_at_home(objectives: &'static str) -> Strait {
    Strait::for_the(objectives).blue(foot("Foot", "Camp", 5000, "")).blue(boats("Home"))
}

#[test]
fn it_ferries_a_division_that_cannot_walk_to_the_war() {
    let table = army_at_home("Back").play(5);
    assert_eq!((table.owner("Back"), table.at("Boats")), (Some("Blue"), "Quay".into()));
    assert!(!ended_a_week_at_sea(&table, "Boats"));
}

#[test]
fn it_ferries_in_day_turns_too() {
    let table = Strait { fields: r#"start: "1800-06-01", turn: Day"#, ..army_at_home("Back") }.play(28);
    assert_eq!(table.owner("Back"), Some("Blue"));
    assert!(!ended_a_week_at_sea(&table, "Boats"));
}

#[test]
fn it_goes_back_for_those_who_did_not_fit() {
    let strait =
        (1..=5).fold(Strait::for_the("Far"), |strait, nth| strait.blue(foot(&format!("F{nth}"), "Home", 900, "")));
    let table = strait.blue(boats("Home")).red(foot("Guard", "Far", 9000, "garrison: true")).play(7);
    assert!((1..=5).all(|nth| at_sea(&table, &format!("F{nth}"), |news| matches!(news, SeaNews::Landed { .. }))));
}

#[test]
fn it_lands_troops_that_begin_aboard() {
    let strait = Strait::for_the("Back").blue(boats("7.3")).blue(foot("Foot", "7.3", 5000, r#"aboard: "Boats""#));
    assert_eq!(strait.play(4).owner("Back"), Some("Blue"));
}

#[test]
fn it_takes_a_weak_island_port_and_leaves_a_strong_one() {
    let owner = |men| {
        let strait = army_at_home("Isle").red(foot("Guard", "Isle", men, "garrison: true"));
        let table = strait.blue(fleet("Eyes", "6.7", ("Frigates", 1), "")).play(4);
        (table.owner("Isle") == Some("Blue"), at_sea(&table, "Foot", |news| matches!(news, SeaNews::Landed { .. })))
    };
    assert_eq!((owner(500), owner(9000)), ((true, true), (false, false)));
}

#[test]
fn it_holds_transports_back_from_a_stronger_enemy_until_an_escort_comes() {
    let watched =
        army_at_home("Back").red(fleet("Raiders", "3.4", ("Frigates", 2), r#"orders: "hold, interaction none""#));
    assert!(!put_out(&watched.play(3), "Boats"));
    assert_eq!(watched.blue(line("Line", "Quay", 2)).play(9).owner("Back"), Some("Blue"));
}

#[test]
fn warships_in_the_same_port_sail_with_the_transports() {
    let table = army_at_home("Back").blue(line("Line", "Home", 1)).play(3);
    assert_eq!(table.at("Line Boats"), "Quay Quay");
}

fn fleets_only(blue: usize, red: usize) -> Strait {
    Strait::for_the("Back").blue(line("Line", "Home", blue)).red(line("Raiders", "3.5", red))
}

fn sea_victories(game: &Game) -> Vec<SideId> {
    let victor =
        |what: &Happening| if let Happening::SeaFight(fight) = what { Some(fight.forces[0].side) } else { None };
    happenings(game).filter_map(victor).collect()
}

#[test]
fn a_side_with_only_ships_attacks_a_weaker_fleet_and_sells_its_prizes() {
    let table = Strait { rules: "prize_chance: 100", ..fleets_only(6, 4) }.play(3);
    assert_eq!(sea_victories(&table.game).first(), Some(&BLUE));
    assert!(at_sea(&table, "Line", |news| matches!(news, SeaNews::PrizesSold { to: BLUE, .. })));
}

#[test]
fn it_stays_in_port_before_a_stronger_fleet() {
    assert!(!put_out(&fleets_only(2, 6).play(3), "Line"));
}

#[test]
fn it_picks_the_best_formation_that_its_morale_allows() {
    let formation = |blue_fields| {
        let table = Strait { blue_fields, ..fleets_only(2, 6) }.play(1);
        table.view("Blue").instruction::<SeaFormation>(table.id("Line"))
    };
    let expected = [SeaFormation::General, SeaFormation::DoubleLineAbreast, SeaFormation::SingleLineAbreast];
    assert_eq!(["morale: 30", "morale: 45", "morale: 90"].map(formation), expected);
}

fn before_the_walls(port: &'static str, ships: String) -> Strait {
    let besiegers = foot("Foot", port, 9000, r#"wagons: 3, orders: "hold, city blockade""#);
    let strait = Strait::for_the(port).blue(besiegers).blue(ships).red(foot("Guard", port, 3000, "garrison: true"));
    Strait { rules: "fleet_attrition: 0", ..strait }
}

#[test]
fn it_blockades_a_port_that_its_army_besieges() {
    let table = before_the_walls("Far", line("Line", "Quay", 1)).play(9);
    assert!(closed_a_harbour(&table.game));
    assert_eq!(table.owner("Far"), Some("Blue"));
}

#[test]
fn it_makes_no_blockade_that_it_cannot_pay_for() {
    let table = Strait { blue_fields: "treasury: 0", ..before_the_walls("Far", line("Line", "Quay", 1)) }.play(3);
    assert!(!put_out(&table, "Line"));
}

#[test]
fn it_keeps_off_a_hostile_coast_in_the_stormy_season() {
    let winter =
        Strait { fields: r#"start: "1800-12-01", turn: Week"#, ..before_the_walls("Far", line("Line", "Quay", 1)) };
    let table = Table::new(setup(&winter.ron(3).replace("weather_lasts: 100", "weather_lasts: 0")), 1);
    let view = table.view("Blue");
    let sails = |view| {
        ai::orders(Level::Cadet, view, &mut table.game.ai_dice(BLUE)).iter().any(|order| order.voyage().is_some())
    };
    let summer = Table::new(setup(&before_the_walls("Far", line("Line", "Quay", 1)).ron(3)), 1).view("Blue");
    assert_eq!((sails(&summer), sails(&view)), (true, false));
}

#[test]
fn only_a_river_flotilla_goes_up_to_a_siege() {
    let closes = |kind| closed_a_harbour(&before_the_walls("Ford", fleet("Ships", "Quay", (kind, 1), "")).play(9).game);
    assert_eq!((closes("Gunboats"), closes("Frigates")), (true, false));
}

#[test]
fn a_crossing_of_more_than_a_week_is_broken_at_a_shelter() {
    let wide =
        Strait { width: 16, ..army_at_home("Back") }.ron(8).replace(r#"8), owner: "Red""#, r#"8), owner: "Blue""#);
    let game = duel::play_out(&setup(&wide), 1, |side| if side == BLUE { Level::Cadet } else { Level::Idle });
    let berth = |what: &Happening| match what.news() {
        Some((_, &News::Sea(SeaNews::Upkeep { berth, .. }))) => Some(berth),
        _ => None,
    };
    let berths: Vec<Berth> = happenings(&game).filter_map(berth).collect();
    assert!(!berths.is_empty() && berths.iter().all(|berth| !berth.is_at_sea()), "{berths:?}");
    assert!(happenings(&game).any(is_a_landing));
}

fn with_people(blue_fields: &'static str) -> Table {
    Strait { blue_fields, rules: "spying_risk: 0", ..Strait::for_the("Back").blue(foot("Foot", "Camp", 5000, "")) }
        .play(3)
}

#[test]
fn agents_and_companies_scout_without_leaving_their_range() {
    let alone = r#"characters: [(name: "Spy", at: Town("Camp"))]"#;
    let company = r#"characters: [(name: "Head", at: Town("Camp")), (name: "Spy", scouting: 8, with: "Head")]"#;
    for table in [alone, company].map(with_people) {
        let spy = table.game.theatre().army_list.find_character(BLUE, "Spy").unwrap();
        let news: Vec<_> = happenings(&table.game).filter_map(Happening::news).collect();
        assert!(
            news.iter().any(|news| news.0 == spy && matches!(news.1, News::Character(CharacterNews::Scouted { .. })))
        );
        assert!(
            !news.iter().any(|news| matches!(news.1, News::Character(CharacterNews::Failed(Failure::OutOfRange(_)))))
        );
        assert!(table.report("Blue", "Back").is_some());
    }
}

#[test]
fn only_a_clearly_better_officer_takes_a_leaderless_division() {
    let leader = |officer| with_people(officer).command("Foot").chain.leader.name;
    assert_eq!(leader(r#"characters: [(name: "Ney", command: 7, with: "Foot")]"#), "Ney");
    assert_eq!(leader(r#"characters: [(name: "Ney", command: 7, at: Town("Home"))]"#), "Ney");
    assert_eq!(leader(r#"characters: [(name: "Ney", command: 6, with: "Foot")]"#), "");
}

fn is_a_landing(what: &Happening) -> bool {
    matches!(what.news(), Some((_, News::Sea(SeaNews::Landed { .. }))))
}

#[test]
fn five_games_of_sicily_have_landings_sea_fights_and_sieges() {
    let sicily = setup(stock::text("sicily-262bc").unwrap());
    let sights = |game: &Game| {
        let siege = at_a_city(game, |news| matches!(news, CityNews::Invested { siege: true }));
        [happenings(game).any(is_a_landing), !sea_victories(game).is_empty(), siege]
    };
    // Each game stops once it has shown all three.
    let play = |seed| {
        let mut game = duel::between_computers(&sicily, seed, |_| Level::Cadet);
        while game.outcome().is_none() && sights(&game) != [true; 3] {
            ai::play_turn(&mut game);
        }
        sights(&game)
    };
    let games = [1, 2, 3, 4, 5].map(play);
    assert!((0..3).all(|sight| games.iter().filter(|game| game[sight]).count() >= 3), "{games:?}");
}
