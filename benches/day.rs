//! What a day costs as campaigns grow, and what a forecast costs. Run with `cargo bench --no-default-features`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use estafette::{Error, Game, Scenario};

const DIVISIONS: [u32; 3] = [100, 1_000, 10_000];
const DAYS: u32 = 6;
const RUNS: u64 = 5;
const FORECASTS: usize = 101;

fn main() -> Result<(), Error> {
    println!("A day, over the first {DAYS} with new orders for every command; median of {RUNS} games");
    println!("{:>10} {:>7} {:>10} {:>7} {:>12}", "divisions", "towns", "ms a day", "growth", "peak memory");
    let mut smaller: Option<Duration> = None;
    for divisions in DIVISIONS {
        let scenario = Scenario::generate(1, divisions / 2, divisions)?;
        let day = median((1..=RUNS).map(|seed| mean_day(&scenario, seed)).collect::<Result<_, _>>()?);
        let growth = smaller.replace(day).map(|smaller| format!("{:.1}x", day.div_duration_f64(smaller)));
        let memory = peak_megabytes().map_or("unknown".into(), |megabytes| format!("{megabytes} MB"));
        let growth = growth.unwrap_or_default();
        println!("{divisions:>10} {:>7} {:>10.2} {growth:>7} {memory:>12}", divisions / 2, milliseconds(day));
    }
    println!("A forecast of westburg with all of Blue marching: {:.2} ms", milliseconds(forecast()?));
    Ok(())
}

/// The computer's thinking is left out.
fn mean_day(scenario: &Scenario, seed: u64) -> Result<Duration, Error> {
    let (mut game, mut spent) = (Game::new(scenario, seed), Duration::ZERO);
    for _ in 0..DAYS {
        game.submit_computer("Blue", "random")?;
        game.submit_computer("Red", "random")?;
        let start = Instant::now();
        game.advance();
        spent += start.elapsed();
    }
    Ok(spent / DAYS)
}

fn forecast() -> Result<Duration, Error> {
    let mut game = Game::new(&Scenario::open("westburg")?, 1);
    game.submit_sheet("Wing HQ: march Midville, via Farmarkt, then Bridgeton, all")?;
    let timed = |_| {
        let start = Instant::now();
        black_box(game.forecast("Blue")?);
        Ok(start.elapsed())
    };
    Ok(median((0..FORECASTS).map(timed).collect::<Result<_, Error>>()?))
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

/// The most memory this process has held, where the system tells.
fn peak_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? / 1024)
}
