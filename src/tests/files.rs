//! The one writer's policy on refusing, backing up and permissions.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::files::{self, FileError, Kind};
use crate::tests::kit::{WESTBURG, westburg};

struct Folder(TempDir);

impl Folder {
    fn with(name: &str, contents: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::write(folder.path(name), contents).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Each file that is not hidden, as "name=contents".
    fn listing(&self) -> Vec<String> {
        let names = self.0.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let shown = names.filter(|name| !name.starts_with('.'));
        let mut files: Vec<_> =
            shown.map(|name| format!("{name}={}", fs::read_to_string(self.path(&name)).unwrap())).collect();
        files.sort();
        files
    }
}

#[test]
fn a_file_of_another_kind_is_never_replaced_whatever_it_is_called() {
    let save = westburg(1).game.to_save();
    let others = [
        ("a.ron", WESTBURG, Kind::Save),
        ("a.save", WESTBURG, Kind::Save),
        ("a.ron", &save, Kind::Scenario),
        ("plan.orders", "1st Mixed: hold", Kind::Scenario),
        ("report.json", "{\"turns\": []}", Kind::Save),
        ("settings.ron", "(format: 1)", Kind::Scenario),
        ("a.html", &save, Kind::Briefing),
    ];
    for (name, contents, kind) in others {
        let folder = Folder::with(name, contents);
        assert!(matches!(files::write(&folder.path(name), kind, "new"), Err(FileError::OtherKind { .. })), "{name}");
        assert!(folder.listing() == [format!("{name}={contents}")]);
    }
}

#[test]
fn a_file_of_the_same_kind_is_kept_even_if_damaged_and_an_empty_one_is_just_filled() {
    let save = westburg(1).game.to_save();
    for (name, contents, kind) in
        [("a", WESTBURG, Kind::Scenario), ("a", &save, Kind::Save), ("a.save", "\0\0", Kind::Save)]
    {
        let folder = Folder::with(name, contents);
        files::write(&folder.path(name), kind, "new").unwrap();
        assert!(folder.listing().contains(&format!("{name}.bak={contents}")));
    }
    let folder = Folder::with("made by mktemp", "");
    files::write(&folder.path("made by mktemp"), Kind::Save, "new").unwrap();
    assert_eq!(folder.listing(), ["made by mktemp=new"]);
}

#[test]
fn a_write_protected_file_is_refused() {
    let folder = Folder::with("a.ron", "old");
    let mut permissions = folder.path("a.ron").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("a.ron"), permissions).unwrap();
    assert!(matches!(files::write(&folder.path("a.ron"), Kind::Scenario, "new"), Err(FileError::Protected { .. })));
    assert!(matches!(files::write_scratch(&folder.path("a.ron"), "new"), Err(FileError::Protected { .. })));
    assert_eq!(folder.listing(), ["a.ron=old"]);
}

#[test]
fn a_version_that_somebody_else_wrote_is_never_rotated_away_and_its_own_do_not_pile_up() {
    let folder = Folder::with("a.ron", "by hand");
    let write = |contents: &str| files::write(&folder.path("a.ron"), Kind::Scenario, contents).unwrap();
    ["1", "2", "3", "4"].into_iter().for_each(write);
    assert_eq!(folder.listing(), ["a.ron.1.bak=by hand", "a.ron.bak=3", "a.ron=4"]);
    fs::write(folder.path("a.ron"), "by hand again").unwrap();
    ["5", "6", "7"].into_iter().for_each(write);
    assert_eq!(folder.listing(), ["a.ron.1.bak=by hand", "a.ron.2.bak=by hand again", "a.ron.bak=6", "a.ron=7"]);
}

#[test]
fn writers_of_one_name_all_succeed() {
    for (name, kind) in [("a.save", Kind::Save), ("a.ron", Kind::Scenario)] {
        let folder = Folder::with(name, "old");
        std::thread::scope(|scope| {
            for writer in 0..4 {
                let path = folder.path(name);
                scope.spawn(move || {
                    (0..10).for_each(|nth| files::write(&path, kind, format!("{writer} {nth}")).unwrap())
                });
            }
        });
        assert!(fs::read_to_string(folder.path(name)).unwrap().ends_with(" 9"));
    }
}

#[cfg(unix)]
#[test]
fn permissions_are_never_wider_than_the_originals_or_than_usual() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with("private.ron", "old");
    let mode = |name| folder.path(name).metadata().unwrap().permissions().mode() & 0o777;
    let usual = mode("private.ron");
    fs::set_permissions(folder.path("private.ron"), fs::Permissions::from_mode(0o600)).unwrap();
    for contents in ["new", "newer"] {
        files::write(&folder.path("private.ron"), Kind::Scenario, contents).unwrap();
    }
    assert_eq!(["private.ron", "private.ron.bak", "private.ron.1.bak"].map(mode), [0o600; 3]);

    symlink("not yet.save", folder.path("link.save")).unwrap();
    files::write(&folder.path("link.save"), Kind::Save, "new").unwrap();
    assert!(folder.path("link.save").is_symlink());
    assert_eq!(mode("not yet.save"), usual);
}
