//! Tells whether files have been saved since they were read.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use indexmap::IndexMap;

use crate::assets::Origin;

/// Files, each with its time and length when it was noted, or `None` if it was missing. Asking by path
/// also sees an editor that saves by renaming, and a folder that is shared over a network.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Stamps(IndexMap<PathBuf, Option<(SystemTime, u64)>>);

impl Stamps {
    /// Notes a file as it is now, unless it has been noted or lies in a pack.
    pub(super) fn note(&mut self, origin: &Origin, path: &Path) {
        let stamp = || path.metadata().and_then(|found| Ok((found.modified()?, found.len()))).ok();
        if matches!(origin, Origin::Disk) {
            self.0.entry(path.into()).or_insert_with(stamp);
        }
    }

    pub(super) fn include(&mut self, other: &Self) {
        self.0.extend(other.0.clone());
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.keys().map(PathBuf::as_path)
    }

    /// The same files as they are now.
    pub(super) fn now(&self) -> Self {
        let mut now = Self::default();
        self.paths().for_each(|path| now.note(&Origin::Disk, path));
        now
    }
}
