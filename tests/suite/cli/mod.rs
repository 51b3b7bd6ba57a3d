//! The command line, as scripts use it.

mod bad_input;
mod convert;
mod files;
mod interrupted;
mod promises;
mod run;
mod saves;
mod tools;

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const WESTBURG: &str = include_str!("../../data/westburg.ron");

/// A scratch folder with the fixed westburg in it as `w.ron`, where the program runs with no display.
struct Folder(TempDir);

struct Outcome {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("w.ron", WESTBURG);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_estafette"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    fn run(&self, arguments: &str) -> Outcome {
        let output = self.command(arguments).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { status: output.status.code(), out, err }
    }

    /// What a command that must succeed prints.
    fn output(&self, arguments: &str) -> String {
        let outcome = self.run(arguments);
        assert_eq!(outcome.status, Some(0), "{arguments}: {}", outcome.err);
        outcome.out
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.output(&format!("{arguments} --json"))).unwrap()
    }

    fn assert_fails(&self, arguments: &str, status: i32, words: &str) {
        let outcome = self.run(arguments);
        assert_eq!(outcome.status, Some(status), "{arguments}: {}", outcome.err);
        assert!(outcome.err.contains(words), "{arguments}: {}", outcome.err);
    }
}

/// One field of each object in a list.
fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().map(|item| &item[field]).collect()
}
