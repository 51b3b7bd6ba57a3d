//! The scripts that build the game, with stand-ins for cargo and apt.

use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Output};

use tempfile::TempDir;

const NEW_ENOUGH: &str = env!("CARGO_PKG_RUST_VERSION");

/// A home folder, with a `bin` that comes first on PATH. Every system package is missing.
struct Computer(TempDir);

impl Computer {
    fn new() -> Self {
        let computer = Self(TempDir::new().unwrap());
        computer
            .with("bin/dpkg-query", "exit 1")
            .with("bin/sudo", r#"exec "$@""#)
            .with("bin/apt-get", "echo apt-get $1")
    }

    fn with(self, program: &str, script: &str) -> Self {
        let path = self.0.path().join(program);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
        std::fs::set_permissions(path, std::fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    fn with_cargo(self, folder: &str, version: &str) -> Self {
        let script = format!(r#"[ "$1" = --version ] && echo "cargo {version} (0 2020-01-01)" || echo "{folder} $1""#);
        self.with(&format!("{folder}/cargo"), &script)
    }

    fn run(&self, script: &str) -> Output {
        let mut command = Command::new(format!("{}/scripts/{script}", env!("CARGO_MANIFEST_DIR")));
        let path = format!("{}/bin:/usr/bin:/bin", self.0.path().display());
        command.env_clear().env("HOME", self.0.path()).env("PATH", path).output().unwrap()
    }

    fn first_line(&self, script: &str) -> String {
        let output = self.run(script);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap().lines().next().unwrap().to_owned()
    }
}

#[test]
fn rustups_cargo_is_preferred_unless_it_is_too_old() {
    let computer = |rustup, other| Computer::new().with_cargo(".cargo/bin", rustup).with_cargo("bin", other);
    let both = computer(NEW_ENOUGH, "1.200.0");
    assert_eq!(
        ["play", "test", "soak"].map(|script| both.first_line(script)),
        [".cargo/bin run", ".cargo/bin test", ".cargo/bin test"]
    );
    assert_eq!(computer("1.9.0", "1.200.0-nightly").first_line("play"), "bin run");
}

#[test]
fn an_old_cargo_is_named_before_anything_is_installed() {
    let output = Computer::new().with_cargo("bin", "1.65.0").run("play");
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(message.contains(NEW_ENOUGH) && message.contains("bin/cargo is 1.65.0"), "{message}");
    assert!(!message.contains("apt-get"));
}

#[test]
fn a_failed_apt_get_update_does_not_stop_the_game_but_a_failed_install_does() {
    let failing = |step| {
        let apt_get = format!(r#"echo apt-get $1; [ "$1" != {step} ]"#);
        Computer::new().with_cargo("bin", NEW_ENOUGH).with("bin/apt-get", &apt_get).run("play")
    };
    let output = failing("update");
    assert!(String::from_utf8_lossy(&output.stderr).contains("apt-get install\n"));
    assert_eq!(output.stdout, b"bin run\n");
    assert_eq!(failing("install").status.code(), Some(1));
}
