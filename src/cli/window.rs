//! The commands that open the window.

use clap::Args;

use super::{Failure, Start};
use crate::editor::Workbench;
use crate::game::{Game, Level, Player, Source};

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    start: Start,
    /// People play every side that --ai does not name [default: you play the first side against cadet]
    #[arg(long)]
    hotseat: bool,
}

impl Play {
    pub fn run(self) -> Result<(), Failure> {
        let is_new = matches!(Source::open(&self.start.game)?, Source::Scenario(_));
        let mut game = self.start.open(Game::fresh_seed())?;
        self.start.seat_computers(&mut game)?;
        if is_new && !self.hotseat {
            for side in game.people().skip(1).collect::<Vec<_>>() {
                game.set_player(side, Player::Computer(Level::Cadet));
            }
        }
        open(Opening::Game(Box::new(game)))
    }
}

pub fn menu() -> Result<(), Failure> {
    open(Opening::Menu)
}

pub fn edit(file: Option<std::path::PathBuf>) -> Result<(), Failure> {
    open(Opening::Editor(file.map(|file| Workbench::open(&file).map(Box::new)).transpose()?))
}

enum Opening {
    Menu,
    Game(Box<Game>),
    Editor(Option<Box<Workbench>>),
}

#[cfg(feature = "gui")]
fn open(opening: Opening) -> Result<(), Failure> {
    use crate::app::Request;
    Ok(crate::app::run(match opening {
        Opening::Menu => None,
        Opening::Game(game) => Some(Request::Play(game)),
        Opening::Editor(workbench) => Some(Request::Edit(workbench)),
    })?)
}

#[cfg(not(feature = "gui"))]
fn open(_: Opening) -> Result<(), Failure> {
    Err("This build has no window. Build it with the default features, or see \"estafette --help\".".to_owned().into())
}
