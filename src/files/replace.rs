//! Replacing a file in one step, and clearing up after a process that was killed while it did so.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use atomic_write_file::AtomicWriteFile;

use super::modified;

/// The library's temporary file is `.NAME.` and so many random letters and digits.
const RANDOM_LETTERS: usize = 6;

/// `path` is absolute.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    // Someone's own `.NAME.backup` looks like a temporary file, so none is removed unless it dates from a write that
    // never ended. This mark is the evidence. Failing to keep it costs only tidiness.
    let mark = hidden_beside(path, "being-written");
    if let Some(began) = modified(&mark) {
        remove_leftovers(path, began);
        let _ = fs::remove_file(&mark);
    }
    let _ = File::create_new(&mark);
    let written = AtomicWriteFile::open(path).and_then(|mut file| {
        // The lock ends with the process, which is how another tells this file from a leftover.
        let _ = file.try_lock();
        file.write_all(contents)?;
        file.commit()
    });
    let _ = fs::remove_file(&mark);
    written
}

fn hidden_beside(path: &Path, ending: &str) -> PathBuf {
    let parts = [".".as_ref(), path.file_name().unwrap_or_default(), ".".as_ref(), ending.as_ref()];
    path.with_file_name(OsString::from_iter(parts))
}

fn remove_leftovers(path: &Path, since: SystemTime) {
    let is_temporary = |found: &PathBuf| {
        let ending = found.extension().and_then(|ending| ending.to_str()).unwrap_or_default();
        ending.len() == RANDOM_LETTERS
            && ending.bytes().all(|letter| letter.is_ascii_alphanumeric())
            && *found == hidden_beside(path, ending)
    };
    let beside = path.parent().into_iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
    for found in beside.filter(is_temporary).filter(|found| found.is_file() && modified(found) >= Some(since)) {
        if File::open(&found).is_ok_and(|file| file.try_lock_shared().is_ok()) {
            let _ = fs::remove_file(found);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_killed_writer_left_is_removed() {
        let folder = tempfile::tempdir().unwrap();
        let make = |name: &str| File::create(folder.path().join(name)).unwrap();
        let after_a_write = || {
            replace(&folder.path().join("a.save"), b"new").unwrap();
            let mut names: Vec<_> = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
            names.sort();
            names
        };
        let backup = make(".a.save.backup");
        assert_eq!(after_a_write(), [".a.save.backup", "a.save"]);

        backup.set_modified(SystemTime::now() - std::time::Duration::from_secs(60)).unwrap();
        for name in [".a.save.being-written", ".a.save.Dead01", ".a.save.swp", ".b.save.Dead02"] {
            make(name);
        }
        let in_use = make(".a.save.Alive1");
        in_use.lock().unwrap();
        assert_eq!(after_a_write(), [".a.save.Alive1", ".a.save.backup", ".a.save.swp", ".b.save.Dead02", "a.save"]);
    }
}
