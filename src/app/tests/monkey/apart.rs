//! Part of a test in a process of its own. There a panic on any thread can end it, even one that the game catches,
//! with no effect on other tests; and every folder that it starts from is a temporary one.

use std::process::Command;

use tempfile::TempDir;

const JOB: &str = "ESTAFETTE_TEST_JOB";
const LINES_KEPT: usize = 25;

/// What [`run`] asked for, if this is the process that it started.
pub fn job() -> Option<String> {
    let (job, report) = (std::env::var(JOB).ok()?, std::panic::take_hook());
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        std::process::exit(101);
    }));
    println!();
    Some(job)
}

/// Runs a test again with a [`job`]. Returns what it printed, or the end of that and why it failed.
pub fn run(module: &str, test: &str, job: &str) -> Result<String, String> {
    let (folder, (_, module)) = (TempDir::new().unwrap(), module.split_once("::").unwrap());
    let output = Command::new(std::env::current_exe().unwrap())
        .args([&format!("{module}::{test}"), "--exact", "--nocapture"])
        .env(JOB, job)
        .envs(["TMPDIR", "TMP"].map(|variable| (variable, folder.path())))
        .current_dir(folder.path())
        .output()
        .unwrap();
    let [printed, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    if output.status.success() {
        return Ok(printed.into());
    }
    let lines: Vec<&str> = printed.lines().collect();
    Err(format!("{}\n{errors}{}", lines[lines.len().saturating_sub(LINES_KEPT)..].join("\n"), output.status))
}

#[test]
fn a_panic_that_a_worker_catches_still_fails_the_job() {
    if job().is_some() {
        let worker = crate::app::worker::Worker::<()>::start("doomed", |_| panic!("the map is upside down"));
        return drop(worker.next(crate::app::worker::PATIENCE));
    }
    let ending = run(module_path!(), "a_panic_that_a_worker_catches_still_fails_the_job", "panic").unwrap_err();
    assert!(ending.contains("the map is upside down"), "{ending}");
}
