//! Saves: one JSON object that holds the scenario, its rule figures, the state, and every turn's orders and events.

use std::io::{BufWriter, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh3::Xxh3;

use super::seat::Seat;
use super::{Game, TurnRecord};
use crate::campaign::{Campaign, Snapshot};
use crate::files::{self, FileError};
use crate::scenario::{Checked, format::Scenario};

pub const FORMAT: u32 = 1;
pub const EXTENSION: &str = "save";

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("This save is in format {found}, from Estafette {by}; this is Estafette {}, which reads format {FORMAT}. Update the game to open it.", env!("CARGO_PKG_VERSION"))]
    Newer { found: u32, by: String },
    #[error("This save is damaged: {0}. Try an autosave or an older copy.")]
    Damaged(String),
    #[error("This is not a saved game. Choose a file that was made with Save or with \"run --save\".")]
    NotASave,
}

/// The part that every format keeps, so that any version can say what it has been given.
#[derive(Deserialize)]
struct Version {
    format: u32,
    #[serde(default)]
    written_by: String,
}

#[derive(Serialize, Deserialize)]
struct Envelope {
    format: u32,
    written_by: String,
    /// One line for a list of saves.
    summary: String,
    /// Of `game`. The rules trust every id in a state, so a state that was altered is never let in.
    checksum: String,
    hashes: Vec<String>,
    game: Value,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    scenario: Scenario,
    seed: u64,
    seats: Vec<Seat>,
    state: Snapshot,
    history: Vec<TurnRecord>,
    #[serde(default)]
    so_far: Option<super::turn::TurnSoFar>,
}

pub fn digest(value: &impl Serialize) -> String {
    // A great campaign's state is tens of megabytes of JSON, so it is hashed as it is written.
    let mut hash = Hashing(Xxh3::new());
    serde_json::to_writer(BufWriter::new(&mut hash), value).expect("the state holds only what JSON can write");
    format!("{:016x}", hash.0.digest())
}

/// The keys are sorted already, unless a program that uses this library has turned on serde_json's `preserve_order`.
fn checksum(game: &mut Value) -> String {
    game.sort_all_objects();
    digest(game)
}

struct Hashing(Xxh3);

impl Write for Hashing {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

pub fn looks_like_one(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

fn open(text: &str) -> Result<Envelope, LoadError> {
    if text.trim().is_empty() {
        return Err(LoadError::Damaged("the file is empty".into()));
    } else if !looks_like_one(text) {
        return Err(LoadError::NotASave);
    }
    let Version { format, written_by } = serde_json::from_str(text).map_err(damaged)?;
    if format > FORMAT {
        return Err(LoadError::Newer { found: format, by: written_by });
    }
    let mut envelope: Envelope = serde_json::from_str(text).map_err(damaged)?;
    if checksum(&mut envelope.game) != envelope.checksum {
        return Err(LoadError::Damaged("it was changed after it was written".into()));
    }
    Ok(envelope)
}

fn damaged(error: serde_json::Error) -> LoadError {
    LoadError::Damaged(if error.is_eof() { "it breaks off before its end".into() } else { error.to_string() })
}

/// What a save holds, in a line that gives away nothing secret.
pub fn summary(path: &Path) -> Result<String, LoadError> {
    Ok(open(&files::decode(&files::read_game(path)?))?.summary)
}

impl Game {
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        files::write(path, self.to_save())
    }

    pub fn load(path: &Path) -> Result<Self, LoadError> {
        Self::from_save(&files::decode(&files::read_game(path)?))
    }

    pub fn to_save(&self) -> String {
        let scenario = Scenario { rules: self.theatre().rules.as_overrides(), ..(*self.setup.source).clone() };
        let contents = Contents {
            scenario,
            seed: self.seed,
            seats: self.seats.clone(),
            state: self.snapshot(),
            history: self.history.clone(),
            so_far: self.so_far.clone(),
        };
        let mut game = serde_json::to_value(contents).expect("a game holds only what JSON can write");
        let envelope = Envelope {
            format: FORMAT,
            written_by: env!("CARGO_PKG_VERSION").into(),
            summary: self.summary(),
            checksum: checksum(&mut game),
            hashes: self.history.iter().map(|turn| turn.hash.clone()).collect(),
            game,
        };
        serde_json::to_string(&envelope).expect("a game holds only what JSON can write") + "\n"
    }

    pub fn from_save(text: &str) -> Result<Self, LoadError> {
        let Envelope { game, hashes, .. } = open(text)?;
        let Contents { scenario, seed, seats, state, mut history, so_far } =
            serde_json::from_value(game).map_err(damaged)?;
        let setup = Checked::of(scenario).into_result("its scenario").map_err(LoadError::Damaged)?;
        if hashes.len() != history.len() {
            return Err(LoadError::Damaged("it does not have a hash for every turn".into()));
        }
        history.iter_mut().zip(hashes).for_each(|(turn, hash)| turn.hash = hash);
        let mut campaign = Campaign::default();
        campaign.restore(&setup.theatre, state, Some(seed));
        let mut game = Self { setup, seed, campaign, seats, history, so_far };
        let fight = game.battle().is_some().then(|| game.fight()).flatten();
        if game.battle().is_some_and(|battle| !fight.is_some_and(|fight| battle.is_sound(&fight))) {
            return Err(LoadError::Damaged("its battlefield does not fit its armies".into()));
        }
        Ok(game)
    }

    fn summary(&self) -> String {
        let (theatre, calendar) = (self.theatre(), self.theatre().calendar);
        let progress = match self.outcome() {
            Some(_) => "finished".to_owned(),
            None if self.battle().is_some() => format!("in battle on {}", calendar.short(self.today())),
            None if self.is_in_mid_turn() => format!("a battle waits on {}", calendar.short(self.today())),
            None => format!("{} {} of {}", calendar.turn.name(), self.turns_played() + 1, calendar.last_turn),
        };
        let people: Vec<&str> = self.people().map(|side| theatre.side_name(side)).collect();
        let players = match people[..] {
            [] => "computer only".to_owned(),
            [one] => format!("playing {one}"),
            _ => "hotseat".to_owned(),
        };
        format!("{} · {progress} · {players}", theatre.name)
    }
}
