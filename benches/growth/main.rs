//! What ten times the work costs, for whole commands of the program. Linux only, since it reads `/proc`.
//!
//! `cargo bench --no-default-features --bench growth`, with `-- WORD` for only the rows that have that word.

mod inputs;
mod process;
mod saves;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use inputs::Job;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RUNS: usize = 5;

struct Row {
    work: &'static str,
    sizes: &'static [usize],
    /// Writes the inputs of one size into a folder.
    prepare: fn(&Path, usize) -> Result<Job>,
}

const ROWS: &[Row] = &[
    Row { work: "random, five days", sizes: &[1_000, 10_000], prepare: |to, size| inputs::days(to, size, "random") },
    Row { work: "cadet, five days", sizes: &[200, 2_000], prepare: |to, size| inputs::days(to, size, "cadet") },
    Row { work: "general, five days", sizes: &[200, 2_000], prepare: |to, size| inputs::days(to, size, "general") },
    Row { work: "cadet, three weeks", sizes: &[200, 2_000], prepare: |to, size| inputs::weeks(to, size, "cadet") },
    Row { work: "general, three weeks", sizes: &[200, 2_000], prepare: |to, size| inputs::weeks(to, size, "general") },
    Row { work: "one hex: battle", sizes: &[1_000, 10_000], prepare: inputs::battle },
    Row { work: "one hex: assault", sizes: &[1_000, 10_000], prepare: inputs::assault },
    Row { work: "one hex: sea fight", sizes: &[100, 1_000], prepare: inputs::sea_fight },
    Row { work: "staff: gather", sizes: &[10, 100, 1_000, 10_000], prepare: inputs::gathering },
    Row { work: "misspelt names", sizes: &[100, 200, 1_000], prepare: inputs::misspelt },
    Row { work: "Tiled objects", sizes: &[500, 5_000], prepare: inputs::tiled },
    Row { work: "dense roads", sizes: &[496, 4_950], prepare: inputs::dense_roads },
];

fn main() -> Result<ExitCode> {
    if let Some(status) = process::work_if_asked()? {
        return Ok(status);
    }
    let word = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("growth");
    std::fs::create_dir_all(&folder)?;
    println!("Processor time of the whole command, the least of {RUNS} runs. The inputs are in {}", folder.display());
    println!("{:<22} {:>7} {:>10} {:>9}  growth", "work", "size", "ms", "peak MB");
    for row in ROWS.iter().filter(|row| row.work.contains(&word)) {
        measure(row, &folder)?;
    }
    if "saves".contains(&word) {
        saves::measure(&folder)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn measure(row: &Row, folder: &Path) -> Result<()> {
    let jobs = row.sizes.iter().map(|&size| (row.prepare)(folder, size)).collect::<Result<Vec<_>>>()?;
    let (mut times, mut peaks) = (vec![Duration::MAX; jobs.len()], vec![0; jobs.len()]);
    // The sizes take turns, so that a busy spell on the machine falls on all alike.
    for (index, job) in (0..RUNS).flat_map(|_| jobs.iter().enumerate()) {
        let cost = job.run()?;
        times[index] = times[index].min(cost.time);
        peaks[index] = cost.peak;
    }
    for (index, &size) in row.sizes.iter().enumerate() {
        let smaller = (0..index).filter(|&smaller| row.sizes[smaller] * 10 >= size);
        let growth = smaller.map(|smaller| {
            let (time, work) = (times[index].div_duration_f64(times[smaller]), size as f64 / row.sizes[smaller] as f64);
            format!("{time:.1}x for {work:.0}x")
        });
        let (growth, milliseconds) = (growth.collect::<Vec<_>>().join(", "), times[index].as_secs_f64() * 1000.0);
        println!("{:<22} {size:>7} {milliseconds:>10.1} {:>9}  {growth}", row.work, peaks[index] >> 20);
    }
    Ok(())
}
