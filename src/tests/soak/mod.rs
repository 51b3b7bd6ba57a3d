//! Whole games between computer players, in every scenario and every way of fighting.
//!
//! `ESTAFETTE_GAMES` is how many to play, or a range such as `417..418`. Those of the first round must end as
//! `tests/data/soak.txt` says, which a release build wrote: so every other build and platform is compared with that one.
//! After a change to the rules, the computer players or a stock scenario, `scripts/soak record` writes the file again.

mod case;
mod play;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::ops::Range;
use std::sync::mpsc;
use std::time::Duration;

use crate::game::Level;
use crate::game::save::digest;
use case::{Case, ROUND, Way};
use play::{Played, Stop};

const RECORD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/soak.txt");
/// With no game ending in this time, those in play are taken to be in endless loops.
const PATIENCE: Duration = Duration::from_secs(20 * 60);

fn numbers() -> Range<u64> {
    let Ok(asked) = std::env::var("ESTAFETTE_GAMES") else { return 0..ROUND };
    let (first, end) = asked.split_once("..").unwrap_or(("0", &asked));
    let number = |text: &str| text.parse().expect("ESTAFETTE_GAMES is a number, or a range such as 417..418");
    number(first)..number(end)
}

/// A thread to a game, named for it so that a panic says which. None is the end of one that panicked.
fn play_all(numbers: Range<u64>) -> Vec<(Case, Option<Played>)> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let (mut waiting, (sender, ended)) = (numbers.map(Case::new), mpsc::channel());
    let (mut in_play, mut all) = (BTreeSet::new(), Vec::new());
    loop {
        for case in waiting.by_ref().take(cores - in_play.len()) {
            let (sender, thread) = (sender.clone(), std::thread::Builder::new().name(format!("game {case}")));
            in_play.insert(case.to_string());
            let play = move || {
                let played = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| play::play(&case)));
                sender.send((case, played.ok())).is_ok()
            };
            thread.spawn(play).unwrap();
        }
        if in_play.is_empty() {
            all.sort_by_key(|(case, _): &(Case, _)| case.number);
            return all;
        }
        let (case, played) = ended.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("stuck: {in_play:?}"));
        println!("{case} {}", played.as_ref().map_or("failed", |played: &Played| &played.digest));
        in_play.remove(&case.to_string());
        all.push((case, played));
    }
}

fn tally<K: Ord + Debug>(title: &str, counts: impl Iterator<Item = (K, usize)>) -> Vec<K> {
    let mut totals = BTreeMap::<K, usize>::new();
    counts.filter(|count| count.1 > 0).for_each(|(key, count)| *totals.entry(key).or_default() += count);
    println!("{title}: {totals:?}");
    totals.into_keys().collect()
}

#[test]
fn computer_games_keep_the_books_survive_a_save_and_end_as_in_a_release_build() {
    let all = play_all(numbers());
    let failed: Vec<_> = all.iter().filter(|game| game.1.is_none()).map(|game| game.0.to_string()).collect();
    let games = || all.iter().filter_map(|(case, played)| Some((case, played.as_ref()?)));
    let lines: Vec<String> = games().map(|(case, played)| format!("{case} {}", played.digest)).collect();

    let turns: u32 = games().map(|game| game.1.turns).sum();
    println!("{} games, {turns} turns, digest {}", lines.len(), digest(&lines));
    tally("games", games().map(|game| (game.0.kind, 1)));
    tally("players", games().flat_map(|game| &game.0.levels).map(|level| (level.name(), 1)));
    tally("marshals", games().map(|game| (game.0.kind, game.0.levels.contains(&Level::Marshal).into())));
    let ways = tally("battles", games().map(|(case, played)| (case.way, played.battles)));
    let stops = tally("saves", games().map(|game| (game.1.saved_at, 1)));
    assert!(failed.is_empty(), "these games failed; ESTAFETTE_GAMES=7..8 plays game 7 alone: {failed:#?}");
    if numbers().start == 0 && numbers().end >= ROUND {
        assert_eq!((ways, stops), (Way::ALL.into(), Stop::ALL.into()));
    }

    if std::env::var_os("ESTAFETTE_RECORD").is_some() {
        assert!(!cfg!(debug_assertions) && numbers().start == 0, "the record is of a release build, from game 0");
        return std::fs::write(RECORD, lines[..ROUND as usize].join("\n") + "\n").unwrap();
    }
    let record = std::fs::read_to_string(RECORD).unwrap();
    let recorded: Vec<&str> = record.lines().skip(numbers().start as usize).take(lines.len()).collect();
    let differing: Vec<_> = lines.iter().zip(&recorded).filter(|(now, then)| now != *then).map(|pair| pair.0).collect();
    println!("compared with the record: {}", recorded.len());
    assert!(numbers().start > 0 || recorded.len() as u64 >= numbers().end.min(ROUND), "the record is cut short");
    assert!(
        differing.is_empty(),
        "these games end otherwise than in tests/data/soak.txt. If the rules, the computer players or a stock scenario \
         were changed on purpose, run scripts/soak record. If not, this build plays another game: {differing:#?}"
    );
}
