//! The library as other programs see it. Lines may be added here, but none that is released may change.

use std::fmt::{Debug, Display};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use estafette::{Error, Game, Scenario};

const _: fn() -> ExitCode = estafette::run_command_line;

const _: fn(&str) -> Result<Scenario, Error> = Scenario::from_ron;
const _: fn(u64, u32, u32) -> Result<Scenario, Error> = Scenario::generate;

const _: fn(&Scenario, u64) -> Game = Game::new;
const _: fn(&mut Game, &str) -> Result<(), Error> = Game::submit_sheet;
const _: fn(&mut Game, &str, &str) -> Result<(), Error> = Game::submit_computer;
const _: fn(&Game, &str) -> Result<String, Error> = Game::forecast;
const _: fn(&mut Game) = Game::advance;
const _: fn(&Game) -> bool = Game::is_over;
const _: fn(&Game, Option<&str>) -> Result<String, Error> = Game::report;

const _: () = {
    const fn is_an_error<T: std::error::Error + Debug + Display + Send + Sync + 'static>() {}
    const fn can_be_cloned<T: Clone>() {}
    const fn can_cross_threads<T: Send + Sync + 'static>() {}
    is_an_error::<Error>();
    can_be_cloned::<Scenario>();
    can_cross_threads::<Scenario>();
    can_cross_threads::<Game>();
};

/// These three take any sort of path.
fn through_a_file(game: &Game, path: impl AsRef<Path>) -> Result<(Game, Scenario), Error> {
    let () = game.save(&path)?;
    Ok((Game::load(&path)?, Scenario::open(&path)?))
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/format-1").join(name)
}

#[test]
fn a_program_plays_a_game_to_its_end_through_the_library() -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::new(&Scenario::from_ron(include_str!("../data/westburg.ron"))?, 1);
    game.submit_sheet("1st Cavalry: march Farmarkt")?;
    game.submit_computer("Red", "cadet")?;
    assert!(game.forecast("Blue")?.contains("Farmarkt"));

    let (mut loaded, scenario) = through_a_file(&game, folder.path().join("game.save"))?;
    assert_eq!(Game::new(&scenario, 1).report(None)?, game.report(None)?);
    game.advance();
    loaded.advance();
    assert!(game.report(Some("Blue"))?.contains("1st Cavalry reached Farmarkt"));
    assert_eq!(loaded.report(None)?, game.report(None)?);
    (1..12).for_each(|_| game.advance());
    assert!(game.is_over() && !loaded.is_over());
    Ok(())
}

#[test]
fn a_save_made_in_a_battle_is_loaded_with_the_battle_fought_out() -> Result<(), Error> {
    assert!(Game::load(fixture("battle.save"))?.is_over());
    Ok(())
}

#[test]
fn bad_input_is_an_error_that_names_it() -> Result<(), Error> {
    let mut game = Game::new(&Scenario::generate(1, 6, 6)?, 1);
    let errors = [
        (Scenario::open("nowhere").err(), "nowhere"),
        (Scenario::from_ron("Scenario(formta: 1)").err(), "formta"),
        (Scenario::generate(1, 0, 6).err(), "towns"),
        (Game::load(fixture("days.ron")).err(), "not a saved game"),
        (game.save(fixture("no folder/game.save")).err(), "no folder"),
        (game.submit_sheet("Nobody: hold").err(), "Nobody"),
        (game.submit_computer("Blue", "genius").err(), "genius"),
        (game.forecast("Mauve").err(), "Mauve"),
        (game.report(Some("Mauve")).err(), "Mauve"),
    ];
    for (error, word) in errors {
        let text = error.expect(word).to_string();
        assert!(text.contains(word), "{text}");
    }
    Ok(())
}
