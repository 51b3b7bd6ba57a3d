//! The one writer, with the policy on refusing, backing up and permissions.

use std::ffi::OsString;
use std::fs::{self, OpenOptions, Permissions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use xxhash_rust::xxh3::xxh3_64;

use super::{FileError, Kind, LARGEST_SAVE, read_up_to};

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// For a file that somebody has named. It refuses one that is write-protected or of another kind, and keeps any
/// other as [`backup_of`] it.
pub fn write(path: &Path, kind: Kind, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
    let contents = contents.as_ref();
    let Some(old) = old_file(path)?.filter(|old| !old.contents.is_empty() && old.contents != contents) else {
        return write_scratch(path, contents);
    };
    refuse_if_protected(path)?;
    if Kind::of(path, &old.contents) != Some(kind) {
        return Err(FileError::OtherKind { path: path.into(), kind });
    }
    // Begun before the backup, so that a full disk costs neither file.
    let new = begin(path, contents, None).map_err(failure(path))?;
    if !kind.is_edited_by_hand() {
        old.copy_to(&backup_of(path)).map_err(failure(path))?;
        return new.commit().map_err(failure(path));
    }
    let own = OwnVersions::beside(path);
    old.keep(path, &own).map_err(failure(path))?;
    new.commit().map_err(failure(path))?;
    own.remember(contents, &old.contents);
    Ok(())
}

/// For a file that the game names and rewrites by itself, such as an autosave. It has no backup.
pub fn write_scratch(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
    // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return fs::write(path, contents).map_err(failure(path));
    }
    refuse_if_protected(path)?;
    begin(path, contents.as_ref(), None).and_then(AtomicWriteFile::commit).map_err(failure(path))
}

/// Copies a file that is edited by hand to its backup, and leaves it as it is.
pub fn back_up(path: &Path) -> Result<(), FileError> {
    old_file(path)?.map_or(Ok(()), |old| old.keep(path, &OwnVersions::beside(path)).map_err(failure(path)))
}

pub fn backup_of(path: &Path) -> PathBuf {
    path.with_added_extension("bak")
}

fn failure(path: &Path) -> impl Fn(io::Error) -> FileError {
    move |cause| FileError::Write { path: path.into(), cause }
}

/// Renaming would replace such a file all the same, and so would the superuser.
fn refuse_if_protected(path: &Path) -> Result<(), FileError> {
    let is_anothers =
        || OpenOptions::new().write(true).open(path).is_err_and(|error| error.kind() == ErrorKind::PermissionDenied);
    match path.metadata() {
        Ok(found) if found.permissions().readonly() || is_anothers() => Err(FileError::Protected { path: path.into() }),
        _ => Ok(()),
    }
}

/// Writes a file that takes the place of the old one in one step, when it is committed. Unless it is given
/// permissions it has the old one's.
fn begin(path: &Path, contents: &[u8], permissions: Option<Permissions>) -> io::Result<AtomicWriteFile> {
    let mut file = AtomicWriteFile::open(end_of_links(path)?)?;
    permissions.map(|permissions| file.set_permissions(permissions)).transpose()?;
    file.write_all(contents)?;
    Ok(file)
}

/// The file that a link names, even one that is not there yet.
fn end_of_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(next);
    }
    Err(io::Error::other("its links run in a circle"))
}

struct OldFile {
    contents: Vec<u8>,
    permissions: Permissions,
}

fn old_file(path: &Path) -> Result<Option<OldFile>, FileError> {
    let Some(found) = path.metadata().ok().filter(fs::Metadata::is_file) else { return Ok(None) };
    // What cannot be read cannot be backed up.
    let contents = read_up_to(path, |_| LARGEST_SAVE).map_err(|_| FileError::Protected { path: path.into() })?;
    Ok(Some(OldFile { contents, permissions: found.permissions() }))
}

impl OldFile {
    fn copy_to(&self, path: &Path) -> io::Result<()> {
        // Whatever a link of that name points to is no backup of this file.
        if path.is_symlink() {
            fs::remove_file(path)?;
        }
        begin(path, &self.contents, Some(self.permissions.clone()))?.commit()
    }

    /// As the backup of `path`. An earlier backup that somebody else wrote is given a number, and stays for good.
    fn keep(&self, path: &Path, own: &OwnVersions) -> io::Result<()> {
        let backup = backup_of(path);
        let is_expendable = |earlier: Vec<u8>| earlier == self.contents || own.has(&earlier);
        if backup.is_file() && !fs::read(&backup).is_ok_and(is_expendable) {
            let mut numbered = (1..).map(|nth| path.with_added_extension(format!("{nth}.bak")));
            let free = numbered.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
            // Another process may have moved it this instant.
            fs::rename(&backup, free).or_else(|error| if backup.exists() { Err(error) } else { Ok(()) })?;
        }
        self.copy_to(&backup)
    }
}

/// Hashes of the versions of a file, and of its backup, that this program wrote. A hidden file beside it holds them.
struct OwnVersions {
    file: PathBuf,
    hashes: String,
}

impl OwnVersions {
    fn beside(path: &Path) -> Self {
        let name = [".".as_ref(), path.file_name().unwrap_or_default(), ".written".as_ref()];
        let file = path.with_file_name(OsString::from_iter(name));
        Self { hashes: fs::read_to_string(&file).unwrap_or_default(), file }
    }

    fn line(contents: &[u8]) -> String {
        format!("{:016x}\n", xxh3_64(contents))
    }

    fn has(&self, contents: &[u8]) -> bool {
        self.hashes.contains(&Self::line(contents))
    }

    fn remember(&self, new: &[u8], backup: &[u8]) {
        let own = [Some(new), self.has(backup).then_some(backup)];
        // Failing to remember costs only one more backup.
        let _ = write_scratch(&self.file, own.into_iter().flatten().map(Self::line).collect::<String>());
    }
}
