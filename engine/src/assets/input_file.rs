//! Reads users' files, within limits.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use crate::{Error, Result};

const MAX_NAMES_COMPARED: usize = 2000;

/// A regular file's bytes. A device or a pipe could block or never end, so those are refused.
pub(crate) fn read_bytes(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let found = fs::metadata(path).map_err(|error| match error.kind() {
        std::io::ErrorKind::NotFound => match look_alike(path) {
            Some(name) => Error::reading(path, format!("there is no such file; did you mean {name:?}?")),
            None => Error::reading(path, "there is no such file"),
        },
        kind => Error::reading(path, kind),
    })?;
    if !found.is_file() {
        return Err(Error::reading(path, "it is not a regular file"));
    }
    check_length(path, found.len(), max_bytes)?;
    // The kernel's own files pass for regular ones of no length, and may never end either.
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(found.len() as usize).map_err(|_| Error::reading(path, "it does not fit in memory"))?;
    let read = File::open(path).and_then(|file| file.take(found.len()).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| Error::reading(path, error.kind()))
}

/// The name beside a missing file that is nearly its own. Windows and macOS overlook case, and macOS how an accent
/// is encoded, so a scene that works there may not work elsewhere.
fn look_alike(path: &Path) -> Option<String> {
    let wanted = path.file_name()?.to_str()?.to_lowercase();
    let beside = fs::read_dir(path.with_file_name(".")).ok()?.take(MAX_NAMES_COMPARED).flatten();
    let names = beside.filter(|entry| entry.path().is_file()).filter_map(|entry| entry.file_name().into_string().ok());
    let rated = names.map(|name| (strsim::normalized_damerau_levenshtein(&wanted, &name.to_lowercase()), name));
    rated.filter(|(likeness, _)| *likeness >= 0.75).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}

/// A text file in UTF-8, or in whatever its byte-order mark says.
pub(crate) fn read_text(path: &Path, max_bytes: u64) -> Result<String> {
    decode_text(path, &read_bytes(path, max_bytes)?)
}

pub(super) fn decode_text(path: &Path, bytes: &[u8]) -> Result<String> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(Error::reading(path, "it is not text in UTF-8")),
    }
}

pub(super) fn check_length(path: &Path, length: u64, max_bytes: u64) -> Result {
    if length > max_bytes {
        return Err(Error::reading(path, format!("it is larger than the limit of {} MB", max_bytes >> 20)));
    }
    Ok(())
}
