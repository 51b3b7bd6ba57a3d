//! The memory that writing and loading a great save take, beyond the game itself.

use std::path::Path;

use estafette::{Game, Scenario};

use crate::Result;
use crate::process::{self, Work};

const DIVISIONS: u32 = 10_000;
const TURNS: u32 = 3;

pub fn measure(folder: &Path) -> Result<()> {
    let file = folder.join("great-save.json");
    if file.exists() {
        std::fs::remove_file(&file)?;
    }
    let arguments = [file.display().to_string()];
    let writing = process::run(Work::Save, &arguments, 0)?;
    let loading = process::run(Work::Load, &arguments, 0)?;
    // A loaded game's own size would include whatever loading had failed to give back.
    let (size, game) = (file.metadata()?.len(), writing.before);
    println!("A save of {} MB, of a game that holds {} MB:", size >> 20, game >> 20);
    for (work, cost) in [("writing", writing), ("loading", loading)] {
        let times = cost.peak.saturating_sub(game) as f64 / size as f64;
        println!("  {work} peaks at {} MB, which is {times:.1}x the file beyond the game", cost.peak >> 20);
    }
    Ok(())
}

/// Returns the memory held before saving.
pub fn play_and_save(file: &Path) -> Result<u64> {
    let mut game = Game::new(&Scenario::generate(1, DIVISIONS / 2, DIVISIONS)?, 1);
    for _ in 0..TURNS {
        game.submit_computer("Blue", "random")?;
        game.submit_computer("Red", "random")?;
        game.advance();
    }
    let before = process::start_measuring_memory()?;
    game.save(file)?;
    Ok(before)
}
