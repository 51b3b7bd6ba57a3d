//! Reading text however it was saved, and writing it without ever losing the old file.

use std::io::Write;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("Cannot read {}: {cause}. Check the name and the folder.", path.display())]
    Read { path: PathBuf, cause: std::io::Error },
    #[error(
        "Cannot write {}: {cause}. Nothing was changed; check that the folder exists, is writable and has room.",
        path.display()
    )]
    Write { path: PathBuf, cause: std::io::Error },
}

pub fn read_text(path: &Path) -> Result<String, FileError> {
    std::fs::read(path).map(|bytes| decode(&bytes)).map_err(|cause| FileError::Read { path: path.into(), cause })
}

/// Reads UTF-8 and UTF-16, with or without a byte-order mark, and anything else as Windows-1252.
pub fn decode(bytes: &[u8]) -> String {
    let encoding = match (Encoding::for_bom(bytes), bytes) {
        (Some((marked, _)), _) => marked,
        (None, [1..=255, 0, ..]) => UTF_16LE,
        (None, [0, 1..=255, ..]) => UTF_16BE,
        _ => match std::str::from_utf8(bytes) {
            Ok(text) => return text.to_owned(),
            Err(_) => WINDOWS_1252,
        },
    };
    encoding.decode(bytes).0.into_owned()
}

/// Replaces the file in one step, so that a crash or a full disk leaves the old one whole.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
    let attempt = || {
        // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return std::fs::write(path, contents.as_ref());
        }
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(contents.as_ref())?;
        file.commit()
    };
    attempt().map_err(|cause| FileError::Write { path: path.into(), cause })
}

#[cfg(test)]
mod tests {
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
}
