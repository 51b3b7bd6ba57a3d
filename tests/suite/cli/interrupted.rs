//! Writes that are cut short, by a kill or for want of room.

use std::collections::BTreeSet;
use std::process::Stdio;
use std::time::Duration;

use super::{Folder, WESTBURG};

/// From the sight of the temporary file to the kill, in microseconds.
const DELAYS: [u64; 5] = [0, 100, 300, 1_000, 3_000];
/// A kill can come too late, on a busy machine or a fast disk. It is checked all the same, but not counted.
const TRIES_FOR_A_KILL: usize = 100;

impl Folder {
    fn hidden_files(&self) -> BTreeSet<String> {
        let names = self.0.path().read_dir().unwrap().flatten().flat_map(|entry| entry.file_name().into_string());
        names.filter(|name| name.starts_with('.')).collect()
    }

    /// On Linux the new file has no name until it is whole, and shows only among the writer's open files.
    fn is_being_written_in(&self, writer: u32) -> bool {
        let open_files = std::fs::read_dir(format!("/proc/{writer}/fd")).into_iter().flatten().flatten();
        let mut paths = open_files.flat_map(|file| file.path().read_link());
        paths.any(|path| path.starts_with(&self.0) && !path.exists()) || !self.hidden_files().is_empty()
    }
}

/// `ESTAFETTE_KILLS` is how many must land in the middle of a save.
#[test]
fn killed_while_it_saves_it_leaves_a_save_that_loads_and_no_pile_of_files() {
    let wanted = std::env::var("ESTAFETTE_KILLS").map_or(5, |kills| kills.parse().expect("a number of kills"));
    // The system's folder for temporary files may be in memory, where a save is over too soon to be hit.
    let folder = Folder(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    let long_briefing = format!("briefing: \"{}\", last_turn", "Forward! ".repeat(30_000));
    folder.write("w.ron", WESTBURG.replacen("last_turn", &long_briefing, 1));
    let runs = [1, 2].map(|seed| format!("run w.ron --ai all=random --turns 1 --seed {seed} --save game.save"));
    let saves = runs.each_ref().map(|run| {
        folder.output(run);
        folder.read("game.save")
    });

    let (mut on_disk, mut tries, mut landed) = (1, 0, 0);
    while landed < wanted {
        assert!(tries < wanted * TRIES_FOR_A_KILL, "only {landed} of {tries} kills came during a save");
        let mut child = folder.command(&runs[1 - on_disk]).stdout(Stdio::null()).spawn().unwrap();
        let mut has_begun = false;
        while !has_begun && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(100));
            has_begun = folder.is_being_written_in(child.id());
        }
        std::thread::sleep(Duration::from_micros(DELAYS[tries % DELAYS.len()]));
        child.kill().unwrap();
        child.wait().unwrap();

        let found = folder.read("game.save");
        let found = saves.iter().position(|save| *save == found).expect("it is neither the old save nor the new");
        tries += 1;
        landed += usize::from(has_begun && found == on_disk);
        on_disk = found;
        estafette::Game::load(folder.path("game.save")).unwrap();
        assert!(saves.contains(&folder.read("game.save.bak")));
        // Only a kill between naming the new file and renaming it leaves one.
        let left = folder.hidden_files();
        assert!(left.len() <= 1, "{left:?}");
        left.iter().for_each(|name| std::fs::remove_file(folder.path(name)).unwrap());
    }
    println!("{landed} of {tries} kills came during a save");
    folder.output(&runs[0]);
    assert_eq!(folder.hidden_files(), BTreeSet::new());
}

/// A limit on the size of files fails a write part of the way through, as a full disk does.
#[cfg(unix)]
#[test]
fn with_no_room_for_the_new_file_the_old_one_is_intact() {
    let folder = Folder::new();
    for arguments in ["run w.ron --turns 1 --save old.save", "export w.ron --out old.ron", "generate --out old.ron"] {
        let old = arguments.rsplit(' ').next().unwrap();
        folder.write(old, "the original");
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {arguments}");
        let mut shell = std::process::Command::new("sh");
        let output =
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_estafette")]).current_dir(&folder.0).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("has room"), "{arguments}");
        assert_eq!((folder.read(old).as_str(), folder.hidden_files()), ("the original", BTreeSet::new()));
    }
}
