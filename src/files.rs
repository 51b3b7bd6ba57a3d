//! Reading files within their limits, and writing them without ever losing what was there.

mod decoding;
mod kind;
mod writing;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub use decoding::{Encoding, NotText, decode, encode_like, encoding_named};
pub use kind::Kind;
pub use writing::{back_up, backup_of, write, write_scratch};

const MEGABYTE: u64 = 1 << 20;
/// For what people write: a scenario, a sheet, settings.
pub const LARGEST_TEXT: u64 = 32 * MEGABYTE;
/// For what other programs write: a Tiled map or a picture.
pub const LARGEST_IMPORT: u64 = 256 * MEGABYTE;
/// For what the game writes: a save or a recovery copy.
pub const LARGEST_SAVE: u64 = 2048 * MEGABYTE;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("Cannot read {}: {cause}. Check the name and the folder.", path.display())]
    Read { path: PathBuf, cause: std::io::Error },
    #[error(
        "{} is over {} MB, the most for a file of its kind. Check that it is the right one, or make it smaller.",
        path.display(),
        limit / MEGABYTE
    )]
    TooLarge { path: PathBuf, limit: u64 },
    #[error(
        "Cannot write {}: {cause}. Nothing was changed; check that the folder exists, is writable and has room.",
        path.display()
    )]
    Write { path: PathBuf, cause: std::io::Error },
    #[error("Cannot write {}: it is write-protected. Nothing was changed; choose another name.", path.display())]
    Protected { path: PathBuf },
    #[error(
        "Cannot write {}: it would replace a file that is not {}. Nothing was changed; choose another name.",
        path.display(),
        kind.noun()
    )]
    OtherKind { path: PathBuf, kind: Kind },
}

/// For leaving defaults out of what is written.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    read_up_to(path, |_| LARGEST_TEXT)
}

/// A save, which is JSON and may be far larger, or whatever was given in its place.
pub fn read_game(path: &Path) -> Result<Vec<u8>, FileError> {
    read_up_to(path, |start| if kind::is_json(&kind::opening(start)) { LARGEST_SAVE } else { LARGEST_TEXT })
}

/// `limit` is given the file's first bytes. A larger file is refused without being read.
pub fn read_up_to(path: &Path, limit: impl FnOnce(&[u8]) -> u64) -> Result<Vec<u8>, FileError> {
    let failed = |cause| FileError::Read { path: path.into(), cause };
    let (file, mut bytes) = (File::open(path).map_err(failed)?, Vec::new());
    (&file).take(256).read_to_end(&mut bytes).map_err(failed)?;
    let limit = limit(&bytes);
    // A pipe has no length, so it is read only as far as the limit.
    let fits = file.metadata().map_err(failed)?.len() <= limit && {
        (&file).take(limit).read_to_end(&mut bytes).map_err(failed)?;
        bytes.len() as u64 <= limit
    };
    fits.then_some(bytes).ok_or_else(|| FileError::TooLarge { path: path.into(), limit })
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|found| found.modified()).ok()
}

/// Newest first. A folder that cannot be read has none.
pub fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort_by_cached_key(|path| (std::cmp::Reverse(modified(path)), path.clone()));
    paths
}

pub fn make_folder_for(path: &Path) -> Result<(), FileError> {
    std::fs::create_dir_all(path.parent().unwrap_or(path))
        .map_err(|cause| FileError::Write { path: path.into(), cause })
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_file_over_the_limit_is_refused_by_its_length_unless_it_is_a_save() {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        // Sparse, and far more than could be read.
        file.as_file().set_len(1 << 40).unwrap();
        assert!(read_game(file.path()).unwrap_err().to_string().contains("is over 32 MB"));
        file.write_all(b"{\"format\"").unwrap();
        assert!(read_game(file.path()).unwrap_err().to_string().contains("is over 2048 MB"));
        file.as_file().set_len(LARGEST_TEXT + 1).unwrap();
        assert_eq!(read_game(file.path()).unwrap().len() as u64, LARGEST_TEXT + 1);
        assert!(matches!(read(file.path()), Err(FileError::TooLarge { limit: LARGEST_TEXT, .. })));
    }
}
