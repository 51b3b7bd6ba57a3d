//! The real program in a real window under Xvfb, driven by real clicks.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_estafette");
/// Only so that a broken game ends the test. Nothing is timed.
const PATIENCE: Duration = Duration::from_secs(180);
const GLANCE: Duration = Duration::from_millis(60);
/// Glances that must find the screen unchanged before it counts as at rest.
const STILL: usize = 4;

struct Process(Child);

impl Process {
    /// Whether any of its threads is running or waiting for a core. On a loaded machine a frame can take so long
    /// that the screen seems at rest.
    fn is_busy(&self) -> bool {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.0.id())).into_iter().flatten().flatten();
        let mut states = threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("stat")).ok());
        states.any(|state| state.contains(") R "))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Desktop {
    _server: Process,
    display: String,
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    /// None where one of the X tools is missing, unless `scripts/test` has said that they must be there.
    fn start() -> Option<Self> {
        if ["Xvfb", "xdotool", "xprop"].iter().any(|tool| Command::new(tool).arg("-help").output().is_err()) {
            assert!(
                std::env::var_os("ESTAFETTE_WINDOW_TESTS").is_none(),
                "the window tests need Xvfb, xdotool and xprop"
            );
            eprintln!("Skipped: the window tests need Xvfb, xdotool and xprop.");
            return None;
        }
        // Software drawing takes every core, so one window is open at a time.
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = TempDir::new().unwrap();
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1280x720x24", "-fbdir"])
            .arg(folder.path());
        let mut server = Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Some(Self { _server: server, display: format!(":{}", number.trim()), folder, _turn: turn })
    }

    fn home(&self) -> PathBuf {
        self.folder.path().join("home")
    }

    fn game(&self) -> Command {
        let mut game = Command::new(PROGRAM);
        game.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").env("ESTAFETTE_HOME", self.home());
        game.env("XDG_RUNTIME_DIR", self.folder.path()).current_dir(self.folder.path());
        game
    }

    fn xdotool(&self, words: &[&str]) -> String {
        let output = Command::new("xdotool")
            .args(words)
            .env("DISPLAY", &self.display)
            .env("LC_ALL", "C.UTF-8")
            .output()
            .unwrap();
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    /// Four bytes to a pixel, blue first, after a header.
    fn screen(&self) -> Vec<u8> {
        std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap()
    }

    /// How much of the screen has about this colour, per cent.
    fn share_of(&self, [red, green, blue]: [u8; 3]) -> usize {
        let screen = self.screen();
        let pixels = screen[screen.len() - 1280 * 720 * 4..].chunks(4);
        let near =
            |pixel: &&[u8]| [blue, green, red].iter().zip(*pixel).all(|(wanted, found)| wanted.abs_diff(*found) < 8);
        pixels.filter(near).count() * 100 / (1280 * 720)
    }

    fn wait_until(&self, what: &str, mut done: impl FnMut() -> bool) {
        let start = Instant::now();
        while !done() {
            assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
            std::thread::sleep(GLANCE);
        }
    }

    fn settle(&self, game: &Process) {
        let (mut last, mut still) = (Vec::new(), 0);
        self.wait_until("the screen to come to rest", || {
            let now = self.screen();
            // A blinking cursor is not movement.
            let changed =
                now.len() != last.len() || now.chunks(256).zip(last.chunks(256)).filter(|(a, b)| a != b).count() > 40;
            (last, still) = (now, if changed { 0 } else { still + usize::from(!game.is_busy()) });
            still >= STILL
        });
    }

    /// Does something that must show on screen, and waits until it has.
    fn act(&self, game: &Process, what: &str, words: &[&str]) {
        let before = self.screen();
        self.xdotool(words);
        self.wait_until(what, || self.screen() != before);
        self.settle(game);
    }

    /// Opens the main menu and follows a script. The game runs on until what is returned is dropped.
    fn follow(&self, script: &str) -> Process {
        self.follow_in(&mut self.game(), script)
    }

    fn follow_in(&self, game: &mut Command, script: &str) -> Process {
        let game = Process(game.spawn().unwrap());
        let find = || self.xdotool(&["search", "--name", "Estafette"]).lines().next().map(str::to_owned);
        self.wait_until("the window", || find().is_some());
        let window = find().unwrap();
        self.wait_until("the main menu", || self.share_of(PAPER) > 10);
        self.xdotool(&[
            "windowmove",
            &window,
            "0",
            "0",
            "windowsize",
            "--sync",
            &window,
            "1280",
            "720",
            "windowfocus",
            &window,
        ]);
        self.settle(&game);
        for line in script.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let (verb, rest) = line.split_once(' ').unwrap();
            match (verb, rest.split_once(" @ ").and_then(|(_, position)| position.split_once(' '))) {
                ("click", Some((x, y))) => self.act(&game, line, &["mousemove", x, y, "click", "1"]),
                ("right-click", Some((x, y))) => self.act(&game, line, &["mousemove", x, y, "click", "3"]),
                ("key", _) => self.act(&game, line, &["key", rest]),
                ("type", _) => {
                    self.xdotool(&["key", "ctrl+a"]);
                    self.settle(&game);
                    self.act(&game, line, &["type", rest]);
                }
                ("title", _) => {
                    self.wait_until(line, || self.xdotool(&["getwindowname", &window]) == rest);
                    self.settle(&game);
                }
                _ => panic!("\"{line}\" is not a step"),
            }
        }
        game
    }
}

const PAPER: [u8; 3] = [0xef, 0xe4, 0xc8];
const WOODS: [u8; 3] = [0xbc, 0xc9, 0x96];

fn run_json(game: &Path, more: &[&str]) -> serde_json::Value {
    let output = Command::new(PROGRAM).arg("run").arg(game).arg("--json").args(more).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn real_clicks_go_from_the_menu_through_a_day_a_save_and_a_load() {
    let Some(desktop) = Desktop::start() else { return };
    let game = desktop.follow(include_str!("../data/window/campaign.steps"));
    desktop.wait_until("the painted ground", || desktop.share_of(WOODS) >= 1);

    // The idle window stops drawing, and a click with no movement before it still counts.
    desktop.xdotool(&["mousemove", "28", "25"]);
    let mut asleep = 0;
    desktop.wait_until("the idle window to stop drawing", || {
        asleep = if game.is_busy() { 0 } else { asleep + 1 };
        asleep >= 50
    });
    desktop.xdotool(&["mousedown", "1", "sleep", "0.1", "mouseup", "1"]);
    desktop.wait_until("the menu to darken the map", || desktop.share_of(PAPER) == 0);

    // The seed is fresh, and Red may bar the way. So the task given with the mouse is held to the same one from a sheet.
    let [save, sheet, twin] =
        ["saves/First day.save", "twin.orders", "twin.save"].map(|name| desktop.home().join(name));
    let saved: serde_json::Value = serde_json::from_slice(&std::fs::read(&save).unwrap()).unwrap();
    std::fs::write(&sheet, "I Corps HQ: task march Farmarkt").unwrap();
    let (seed, sheet) = (saved["game"]["seed"].to_string(), sheet.to_str().unwrap());
    let first_day =
        ["--seed", &seed, "--orders", sheet, "--ai", "Red=cadet", "--turns", "1", "--save", twin.to_str().unwrap()];
    assert!(run_json(Path::new("westburg"), &first_day).to_string().contains("I am marching on Farmarkt."));
    let [by_mouse, by_sheet] =
        [save, twin].map(|game| run_json(&game, &["--turns", "1", "--view", "Blue", "--ai", "Red=idle"]));
    assert_eq!(by_mouse["turns"][0]["turn"], 2);
    assert_eq!(by_mouse, by_sheet);
    let mut saves = std::fs::read_dir(desktop.home().join("saves")).unwrap();
    assert!(saves.any(|save| save.unwrap().file_name().to_string_lossy().starts_with("Autosave")));
}

#[test]
fn real_clicks_build_a_scenario_from_a_blank_map_save_it_reopen_it_and_play_it() {
    let Some(desktop) = Desktop::start() else { return };
    let _game = desktop.follow(include_str!("../data/window/editor.steps"));

    let file = desktop.home().join("scenarios/New campaign.ron");
    let text = std::fs::read_to_string(&file).unwrap();
    assert!(text.contains("fff") && text.contains("between:"), "{text}");
    let report = run_json(&file, &["--ai", "Blue=cadet"]);
    assert_eq!(report["result"]["winner"], "Blue");
}

#[test]
fn real_clicks_go_from_contact_through_a_move_on_the_battlefield_and_back_to_the_campaign() {
    let Some(desktop) = Desktop::start() else { return };
    let (scenarios, saves) = (desktop.home().join("scenarios"), desktop.home().join("saves"));
    std::fs::create_dir_all(&scenarios).unwrap();
    std::fs::write(scenarios.join("meeting.ron"), include_str!("../data/window/meeting.ron")).unwrap();
    let _game = desktop.follow(include_str!("../data/window/battle.steps"));

    assert!(std::fs::read_to_string(saves.join("Mid-battle.save")).unwrap().contains(r#""moved":true"#));
    let files = std::fs::read_dir(saves).unwrap().map(Result::unwrap);
    let newest = files.max_by_key(|file| file.metadata().unwrap().modified().unwrap()).unwrap().path();
    assert!(std::fs::read_to_string(&newest).unwrap().contains(r#""measure":"Ruler""#));
    assert_eq!(run_json(&newest, &["--turns", "1"])["turns"][0]["turn"], 3);
}

#[test]
fn run_from_an_empty_folder_the_window_has_an_icon_and_its_files_go_to_the_usual_folders() {
    let Some(desktop) = Desktop::start() else { return };
    let (user, empty) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let mut game = desktop.game();
    for variable in ["ESTAFETTE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "RUST_LOG"] {
        game.env_remove(variable);
    }
    game.env("HOME", user.path()).current_dir(empty.path());
    let campaign = include_str!("../data/window/campaign.steps");
    let _game = desktop.follow_in(&mut game, campaign.split("click Menu").next().unwrap());

    let window = desktop.xdotool(&["search", "--name", "Estafette"]);
    let icon = Command::new("xprop")
        .args(["-display", &desktop.display, "-id", window.lines().next().unwrap()])
        .args(["-len", "16", "32c", "_NET_WM_ICON"])
        .output();
    assert!(String::from_utf8_lossy(&icon.unwrap().stdout).contains("128, 128"));
    desktop.xdotool(&["key", "F11"]);
    desktop.wait_until("the settings file", || user.path().join(".config/estafette/settings.ron").exists());
    let log = std::fs::read_to_string(user.path().join(".local/state/estafette/estafette.log")).unwrap();
    assert!(log.contains(concat!("Estafette ", env!("CARGO_PKG_VERSION"))), "{log}");
    assert!(std::fs::read_dir(user.path().join(".local/share/estafette/saves")).unwrap().count() > 0);
    assert_eq!(std::fs::read_dir(empty.path()).unwrap().count(), 0);
}

fn complaint(output: Output) -> String {
    let text = String::from_utf8_lossy(&output.stderr).into_owned();
    assert_eq!(output.status.code(), Some(2), "{text}");
    assert!(!text.contains("panicked"), "{text}");
    text
}

#[test]
fn with_no_graphics_driver_the_message_names_the_packages() {
    let Some(desktop) = Desktop::start() else { return };
    let none = desktop.folder.path().join("no-driver.json");
    let drivers = ["VK_ICD_FILENAMES", "VK_DRIVER_FILES", "__EGL_VENDOR_LIBRARY_FILENAMES"];
    let output = desktop.game().envs(drivers.map(|list| (list, &none))).output().unwrap();
    assert!(complaint(output).contains("mesa-vulkan-drivers"));
}

#[test]
fn with_a_display_that_has_gone_the_message_says_so() {
    let Some(desktop) = Desktop::start() else { return };
    // A Wayland socket in the test's own empty folder is a display that nothing answers on.
    let output = desktop.game().env_remove("DISPLAY").env("WAYLAND_DISPLAY", "gone").output().unwrap();
    assert!(complaint(output).contains("The window cannot be opened"));
}
