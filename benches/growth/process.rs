//! Each piece of work gets a process of its own: this program again, which does it and says what it cost.

use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::Duration;

use crate::{Result, saves};

/// Set for such a process, to the name of a [`Work`].
const WORK: &str = "ESTAFETTE_GROWTH_WORK";

#[derive(Clone, Copy, Debug)]
pub enum Work {
    CommandLine,
    Save,
    Load,
}

/// Memory is resident, and in bytes.
pub struct Cost {
    pub time: Duration,
    pub peak: u64,
    /// What it held before the part of the work that is measured.
    pub before: u64,
}

pub fn run(work: Work, arguments: &[String], expected_status: i32) -> Result<Cost> {
    let mut command = Command::new(std::env::current_exe()?);
    let output = command.env(WORK, format!("{work:?}")).args(arguments).stdout(Stdio::null()).output()?;
    let said = String::from_utf8_lossy(&output.stderr);
    let figures: Vec<u64> = said.lines().last().unwrap_or_default().split(' ').flat_map(str::parse).collect();
    match figures[..] {
        [nanoseconds, peak, before] if output.status.code() == Some(expected_status) => {
            Ok(Cost { time: Duration::from_nanos(nanoseconds), peak, before })
        }
        _ => Err(format!("{arguments:?} ended with {}: {said:.1000}", output.status).into()),
    }
}

/// None in the benchmark's own process.
pub fn work_if_asked() -> Result<Option<ExitCode>> {
    let asked = |work: &Work| std::env::var(WORK) == Ok(format!("{work:?}"));
    let Some(work) = [Work::CommandLine, Work::Save, Work::Load].into_iter().find(asked) else { return Ok(None) };
    let file = std::env::args().nth(1).unwrap_or_default();
    let (status, before) = match work {
        Work::CommandLine => (estafette::run_command_line(), 0),
        Work::Save => (ExitCode::SUCCESS, saves::play_and_save(Path::new(&file))?),
        Work::Load => (estafette::Game::load(&file).map(|_| ExitCode::SUCCESS)?, 0),
    };
    eprintln!("{} {} {before}", nanoseconds_used()?, memory("VmHWM:")?);
    Ok(Some(status))
}

/// By all its threads.
fn nanoseconds_used() -> Result<u64> {
    // The kernel brings a running thread's figure up to date when it yields.
    std::thread::yield_now();
    let mut total = 0;
    for thread in std::fs::read_dir("/proc/self/task")? {
        let figures = std::fs::read_to_string(thread?.path().join("schedstat"))?;
        total += figures.split(' ').next().unwrap_or_default().parse::<u64>()?;
    }
    Ok(total)
}

fn memory(field: &str) -> Result<u64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().next());
    Ok(kilobytes.unwrap_or_default().parse::<u64>()? * 1024)
}

/// Forgets the peak so far, and returns the memory now held.
pub fn start_measuring_memory() -> Result<u64> {
    std::fs::write("/proc/self/clear_refs", "5")?;
    memory("VmRSS:")
}
