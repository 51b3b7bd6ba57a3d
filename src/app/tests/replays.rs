//! The replay of a finished game.

use egui::{Key, PointerButton};
use serde_json::Value;

use super::{User, WESTBURG, game};
use crate::ai;
use crate::campaign::Snapshot;
use crate::game::{Game, Level, Player, TurnRecord, View, save};
use crate::model::{Command, Happening, SideId, sheet, wording};

const CADETS: [Player; 2] = [Player::Computer(Level::Cadet); 2];
const SICILY: &str = include_str!("../../../scenarios/sicily-262bc.ron");

/// A finished game, with the truth and each side's view as they were on every evening.
fn played(mut game: Game) -> (Game, Vec<(Snapshot, Vec<View>)>) {
    let mut evenings = Vec::new();
    loop {
        evenings.push((game.snapshot(), game.theatre().side_ids().map(|side| game.view(side)).collect()));
        if game.outcome().is_some() {
            return (game, evenings);
        }
        ai::play_turn(&mut game);
    }
}

/// The first game between cadets that lasts a week, with a march on its second day and a battle in it.
fn westburg() -> Game {
    let setup = crate::scenario::read(WESTBURG).into_result("westburg").unwrap();
    let has = |turn: &TurnRecord, kind| turn.events.iter().any(|event| event.what.kind() == kind);
    let will_do = |game: &Game| {
        let turns = game.history();
        turns.len() > 7 && has(&turns[2], "march") && turns.iter().any(|turn| has(turn, "battle"))
    };
    (1..100).map(|seed| ai::duel::play_out(&setup, seed, |_| Level::Cadet)).find(will_do).expect("the cadets fight")
}

/// All but the theatre, which never changes.
fn contents(view: &View) -> String {
    let View {
        side, today, commands, characters, weather, reinforcements, knowledge, post, standing, contacts, ..
    } = view;
    format!("{:?}", (side, today, commands, characters, weather, reinforcements, knowledge, post, standing, contacts))
}

fn reviewing(game: &Game) -> User {
    let mut user = User::opening(Some(Game::from_save(&game.to_save()).unwrap()));
    user.click("Watch the replay");
    user
}

fn views_shown(user: &User) -> Vec<&View> {
    user.session().replay().expect("a replay is up").picture().scenes.iter().map(|scene| &scene.book.view).collect()
}

fn turn_shown(user: &User) -> usize {
    user.session().replay().expect("a replay is up").picture().sitting.turn
}

fn on_the_slider(user: &User, share: f32) -> egui::Pos2 {
    user.find("Time").shrink2(egui::vec2(10.0, 0.0)).lerp_inside([share, 0.3])
}

#[test]
fn there_is_no_replay_until_the_game_is_over() {
    let mut game = game(WESTBURG, &CADETS);
    ai::play_turn(&mut game);
    assert!(game.hindsight().is_none() && played(game).0.hindsight().is_some());
}

#[test]
fn every_evening_shows_the_truth_as_it_was_and_each_side_only_its_own_view() {
    // Six weeks of random orders put troops aboard ship, and characters on the road.
    let mut sicily = crate::scenario::read(SICILY).into_result("test").unwrap().source.as_ref().clone();
    sicily.last_turn = 6;
    let mut sicily = Game::new(crate::scenario::Checked::of(sicily).into_result("test").unwrap(), 1);
    for side in sicily.theatre().clone().side_ids() {
        sicily.set_player(side, Player::Computer(Level::Random));
    }
    for (game, evenings) in [played(game(WESTBURG, &CADETS)), played(sicily)] {
        let mut user = reviewing(&game);
        let mut press = |key| {
            user.window.key_press(key);
            user.window.step();
            views_shown(&user).into_iter().cloned().collect::<Vec<View>>()
        };
        for (nth, (truth, views)) in evenings.iter().enumerate() {
            let shown = press(if nth == 0 { Key::ArrowLeft } else { Key::ArrowRight });
            let mut commands: Vec<Command> = shown.iter().flat_map(|view| view.commands.clone()).collect();
            commands.sort_by_key(Command::id);
            assert!(commands == truth.commands && shown.iter().all(|view| view.reports().next().is_none()));
            assert_eq!((&shown[0].knowledge.owners, &shown[0].knowledge.cities), (&truth.owners, &truth.cities));
            for view in views {
                assert!(press(Key::V).iter().map(contents).eq([contents(view)]), "{:?} after turn {nth}", view.side);
            }
            press(Key::V);
        }
    }
}

#[test]
fn a_sides_map_events_and_orders_are_the_same_whatever_it_did_not_see() {
    // Behind its piquets, Blue marches east in one game and stays in the other.
    let [one, other] = ["1st Mixed: march Centerburg\n1st Cavalry: march Sideton", ""].map(|blue| {
        let mut game = game(WESTBURG, &[Player::Computer(Level::Idle); 2]);
        let orders = format!("2nd Cavalry: hold, piquets Bridgeton\n{blue}\nFusiliers: march Midville");
        game.submit_sheet(&sheet::read(game.theatre(), &orders).unwrap(), true).unwrap();
        game.resolve_turn();
        let mut user = reviewing(&played(game).0);
        user.press(Key::Home);
        user.click("Red");
        let mut frames = Vec::new();
        for key in [Key::O, Key::E, Key::Space, Key::ArrowRight] {
            user.press(key);
            // The plots, to the right of the map, are of the true figures.
            let edge = user.find("Map").right();
            let shapes = user.window.output().shapes.iter();
            frames.push(format!("{:?}", shapes.filter(|shape| shape.clip_rect.left() < edge).collect::<Vec<_>>()));
        }
        assert!(user.sees("Fusiliers reached Midville") && turn_shown(&user) == 1);
        user.click("Show the unseen");
        let unseen = &user.session().replay().unwrap().picture().unseen[0].book.view;
        let places = unseen.commands.iter().map(|command| unseen.theatre.map.place_name(command.cell()));
        (frames, places.into_iter().any(|place| place == "Sideton"))
    });
    assert!(one.0 == other.0);
    assert_eq!((one.1, other.1), (true, false));
}

#[test]
fn the_slider_the_plots_and_the_marks_of_battles_move_through_the_game() {
    let game = westburg();
    let (mut user, last) = (reviewing(&game), game.turns_played() as usize);
    assert_eq!(turn_shown(&user), 0);
    user.drag(on_the_slider(&user, 0.0), on_the_slider(&user, 3.0 / last as f32));
    assert!(turn_shown(&user) == 3 && user.has("Evening of 15 June 1809"));
    user.click("A day back (Left)");
    assert_eq!(turn_shown(&user), 2);
    user.click_at(user.find("Plot: Score").lerp_inside([0.99, 0.5]), PointerButton::Primary);
    assert_eq!(turn_shown(&user), last);

    let battle = game.history().iter().enumerate().find_map(|(turn, record)| {
        record.events.iter().find_map(|event| match &event.what {
            Happening::Battle(report) if event.what.kind() == "battle" => Some((turn, report, &event.what)),
            _ => None,
        })
    });
    let (turn, report, what) = battle.expect("the cadets fight");
    user.click(&format!("Go to: {}", wording::battle_title(game.theatre(), report)));
    assert_eq!(turn_shown(&user), turn);
    user.click(&wording::event(game.theatre(), what));
    assert!(user.sees("Losses by division"));
    user.click("Close");
    let title = wording::battle_title(game.theatre(), report);
    let placard = user.window.output().shapes.iter().find_map(|clipped| match &clipped.shape {
        egui::Shape::Text(text) if [title.as_str(), "Battle"].contains(&text.galley.text()) => {
            Some(text.visual_bounding_rect().center())
        }
        _ => None,
    });
    assert!(!user.sees("Losses by division"));
    user.click_at(placard.expect("the battle is marked on the map"), PointerButton::Primary);
    assert!(user.sees("Losses by division"));
    for label in ["Close", "Back to the result"] {
        user.click(label);
    }
    assert!(user.sees("THE ARMIES"));
}

#[test]
fn the_orders_are_those_written_on_the_evening_shown_and_by_the_side_shown() {
    let game = westburg();
    let mut user = reviewing(&game);
    user.click("Orders");
    let has_orders = |user: &User| {
        [0, 1].map(|side| {
            game.history()[1].orders[side].iter().all(|order| user.sees(game.theatre().command_name(order.command)))
        })
    };
    assert_eq!(has_orders(&user), [true, true]);
    user.click("Blue");
    assert_eq!((has_orders(&user), views_shown(&user)[0].side), ([true, false], SideId(0)));
}

#[test]
fn it_plays_through_every_turn_and_stops_at_the_end_and_a_pause_holds_it() {
    let game = westburg();
    let mut user = reviewing(&game);
    user.click("Play");
    let marching = user.picture();
    user.click("Pause");
    user.wait();
    let paused = user.picture();
    user.wait();
    assert!(marching != paused && paused == user.picture());
    user.click("4×");
    user.click("Play");
    let mut turns = std::collections::BTreeSet::from([1]);
    while user.has("Pause") {
        turns.insert(turn_shown(&user));
        user.window.step();
    }
    assert!(turns.into_iter().eq(1..=game.turns_played() as usize));
}

#[test]
fn a_record_that_goes_astray_is_shown_as_far_as_it_holds_and_says_from_which_turn_it_does_not() {
    let game = westburg();
    let altered = |change: &dyn Fn(&mut Value)| {
        let mut file: Value = serde_json::from_str(&game.to_save()).unwrap();
        change(&mut file);
        file["checksum"] = save::digest(&file["game"]).into();
        reviewing(&Game::from_save(&file.to_string()).unwrap())
    };
    let other_rules = |file: &mut Value| {
        file["game"]["history"].as_array_mut().unwrap().iter_mut().for_each(|turn| turn["rules_version"] = 0.into());
    };
    assert!(!altered(&other_rules).sees("cannot be shown"), "other rules that give the same states");
    let mut user = altered(&|file| file["hashes"][2] = "0".into());
    assert!(user.sees("from day 2 (14 June) until the last evening: played again, it does not come out"));
    user.press(Key::ArrowRight);
    assert!(!views_shown(&user).is_empty());
    user.press(Key::ArrowRight);
    assert!(views_shown(&user).is_empty() && user.has("The armies cannot be shown for this evening"));
    assert!(user.sees("14 June · Marches"));
    user.click_at(on_the_slider(&user, 1.0), PointerButton::Primary);
    assert_eq!(views_shown(&user)[0].today, game.today());
    let user = altered(&|file| {
        other_rules(file);
        file["hashes"][0] = "0".into();
    });
    assert!(user.sees("from the opening until the last evening: it was played under version 0 of the rules"));
}
