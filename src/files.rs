//! Reading text however it was saved, and writing it without ever losing the old file.

mod replace;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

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
        "Cannot write {}: {cause}. Nothing was changed; check that the folder exists, is writable and has room.",
        path.display()
    )]
    Write { path: PathBuf, cause: std::io::Error },
    #[error(
        "{} is over {} MB, the most for a file of its kind. Check that it is the right one, or make it smaller.",
        path.display(),
        limit / MEGABYTE
    )]
    TooLarge { path: PathBuf, limit: u64 },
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
    read_up_to(path, |start| if decode(start).trim_start().starts_with('{') { LARGEST_SAVE } else { LARGEST_TEXT })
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

pub fn read_text(path: &Path) -> Result<String, FileError> {
    read(path).map(|bytes| decode(&bytes))
}

/// Reads UTF-8 and UTF-16, with or without a byte-order mark, and anything else as Windows-1252.
pub fn decode(bytes: &[u8]) -> String {
    TextForm::of(bytes).encoding.decode(bytes).0.into_owned()
}

/// How a file's text is stored.
#[derive(Clone, Copy, Debug)]
pub struct TextForm {
    encoding: &'static Encoding,
    marked: bool,
}

impl TextForm {
    pub fn of(bytes: &[u8]) -> Self {
        let encoding = match (Encoding::for_bom(bytes), bytes) {
            (Some((encoding, _)), _) => return Self { encoding, marked: true },
            (None, [1..=255, 0, ..]) => UTF_16LE,
            (None, [0, 1..=255, ..]) => UTF_16BE,
            _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
            _ => WINDOWS_1252,
        };
        Self { encoding, marked: false }
    }

    /// In this form, or as UTF-8 if this form would not read back as the same text.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let marked = if self.marked { format!("\u{feff}{text}") } else { text.to_owned() };
        let bytes: Vec<u8> = match self.encoding {
            wide if wide == UTF_16LE => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            wide if wide == UTF_16BE => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            narrow => narrow.encode(&marked).0.into_owned(),
        };
        if decode(&bytes) == text { bytes } else { text.into() }
    }
}

/// Replaces the file in one step, so that a crash or a full disk leaves the old one whole.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
    let attempt = || {
        // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return std::fs::write(path, contents.as_ref());
        }
        // A link is followed, so that it is the file it points to that is replaced.
        replace::replace(&path.canonicalize().or_else(|_| std::path::absolute(path))?, contents.as_ref())
    };
    attempt().map_err(|cause| FileError::Write { path: path.into(), cause })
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
    fn files_from_notepad_decode_to_the_same_text() {
        let utf16: Vec<u8> = "Liège".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in
            [b"\xef\xbb\xbfLi\xc3\xa8ge".to_vec(), b"Li\xe8ge".to_vec(), [b"\xff\xfe", &*utf16].concat(), utf16]
        {
            assert_eq!(decode(&bytes), "Liège");
        }
    }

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
