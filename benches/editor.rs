//! What loading and a brush stroke cost on a 200 × 200 map, and on one with a tenth of the hexes.
//! Run with `cargo bench --no-default-features --features bench --bench editor`.

use std::hint::black_box;
use std::time::Instant;

use estafette::bench::{Painter, square_map};

const SIDES: [i32; 2] = [63, 200];
const RUNS: usize = 51;

fn main() {
    println!("{:>9} {:>12} {:>12}", "map", "ms to load", "ms a stroke");
    for side in SIDES {
        let text = square_map(side);
        let load = median_milliseconds(|_| drop(black_box(Painter::load(&text))));
        let mut painter = Painter::load(&text);
        let stroke = median_milliseconds(|nth| assert!(painter.stroke(nth)));
        println!("{:>9} {load:>12.2} {stroke:>12.2}", format!("{side} × {side}"));
    }
}

fn median_milliseconds(mut work: impl FnMut(usize)) -> f64 {
    let timed = |nth| {
        let start = Instant::now();
        work(nth);
        start.elapsed()
    };
    let mut times: Vec<_> = (0..RUNS).map(timed).collect();
    times.sort();
    times[RUNS / 2].as_secs_f64() * 1000.0
}
