//! How long the general and the marshal take to write a turn's orders, over one game of each stock campaign.

use std::time::{Duration, Instant};

use estafette::{Error, Game, Scenario};

/// Each with the side that is timed, which is its largest, and then its other sides.
const CAMPAIGNS: [(&str, &[&str]); 5] = [
    ("westburg", &["Blue", "Red"]),
    ("jena-1806", &["French", "Prussians"]),
    ("waterloo-1815", &["Allies", "French"]),
    ("egypt-1798", &["French", "Mamluks", "Ottomans", "Druze", "British"]),
    ("sicily-262bc", &["Rome", "Carthage", "Syracuse"]),
];

fn main() -> Result<(), Error> {
    println!("campaign       level    mean ms  slowest ms");
    for (name, sides) in CAMPAIGNS {
        for level in ["general", "marshal"] {
            let turns = thinking(name, sides, level)?;
            let mean = turns.iter().sum::<Duration>().as_secs_f64() * 1e3 / turns.len() as f64;
            let slowest = turns.iter().max().map_or(0.0, |turn| turn.as_secs_f64() * 1e3);
            println!("{name:14} {level:8} {mean:7.1} {slowest:11.1}");
        }
    }
    Ok(())
}

fn thinking(name: &str, sides: &[&str], level: &str) -> Result<Vec<Duration>, Error> {
    let (mut game, mut turns) = (Game::new(&Scenario::open(name)?, 1), Vec::new());
    while !game.is_over() {
        let start = Instant::now();
        game.submit_computer(sides[0], level)?;
        turns.push(start.elapsed());
        sides[1..].iter().try_for_each(|side| game.submit_computer(side, "general"))?;
        game.advance();
    }
    Ok(turns)
}
