//! Fetches what URIs name: data in the URI itself, or a regular file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use data_url::DataUrl;
use indexmap::IndexMap;
use percent_encoding::percent_decode_str;

use super::fault::{Checked, fault, require};
use crate::assets::Origin;

/// For the glTF file, and for each file that it names.
pub const MAX_FILE_BYTES: u64 = 2 << 30;

/// The files beside a glTF file. Each is read once, however often it is named.
pub struct Files {
    origin: Origin,
    folder: PathBuf,
    read: IndexMap<PathBuf, Arc<Vec<u8>>>,
}

impl Files {
    pub fn beside(origin: &Origin, path: &Path) -> Self {
        Self { origin: origin.clone(), folder: path.parent().unwrap_or(path).into(), read: IndexMap::new() }
    }

    pub fn fetch(&mut self, uri: &str) -> Checked<Arc<Vec<u8>>> {
        if let Ok(data) = DataUrl::process(uri) {
            let (bytes, _) = data.decode_to_vec().map_err(|error| fault(format!("its base64 is broken: {error}")))?;
            return Ok(Arc::new(bytes));
        }
        let path = self.folder.join(local_path(uri)?);
        if !self.read.contains_key(&path) {
            self.read.insert(path.clone(), self.origin.read(&path, MAX_FILE_BYTES).map_err(fault)?);
        }
        Ok(self.read[&path].clone())
    }

    /// The size of the files read so far.
    pub fn bytes_read(&self) -> usize {
        self.read.values().map(|bytes| bytes.len()).sum()
    }

    pub fn into_paths(self) -> impl Iterator<Item = PathBuf> {
        self.read.into_keys()
    }
}

fn local_path(uri: &str) -> Checked<String> {
    let has_scheme = uri.split(['/', '\\']).next().is_some_and(|first| first.contains(':'));
    let path = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
    // Two slashes begin a host's name, which Windows would look up. There "/??/" leads to hosts and devices too.
    let has_host = path.starts_with("//") || path.starts_with("/??/");
    require!(
        !has_scheme && !has_host,
        "\"{uri:.100}\" is neither a file's path nor a data URI, and nothing else is read"
    );
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scheme_or_a_host_is_not_a_path() {
        for uri in ["https://a.invalid/b", "file:///b", r"C:\b", "//a.invalid/b", r"\\a.invalid\b", "%2F%5Ca.invalid/b"]
        {
            assert!(local_path(uri).is_err(), "{uri}");
        }
        assert_eq!(local_path(r"..\caf%C3%A9/a%20b:c é.bin").unwrap(), "../café/a b:c é.bin");
    }
}
