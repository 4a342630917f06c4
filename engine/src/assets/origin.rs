//! Where a scene's files are read from: the disk, or the copies that a pack holds.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use super::input_file::{check_length, decode_text, read_bytes};
use crate::{Error, Result};

/// Files by their paths from the folder of the first, which is the scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Bundle(pub IndexMap<String, Arc<Vec<u8>>>);

#[derive(Clone, Debug, Default)]
pub(crate) enum Origin {
    #[default]
    Disk,
    /// The pack at this path stands for the bundle's folder. Nothing outside it is opened.
    Pack(PathBuf, Arc<Bundle>),
}

impl Bundle {
    /// Copies of `files`, of which the first is the scene.
    pub(crate) fn gather<'a>(files: impl IntoIterator<Item = &'a Path>) -> Result<Self> {
        let mut files = files.into_iter().peekable();
        let folder = files.peek().and_then(|scene| scene.parent()).unwrap_or(Path::new(""));
        files.map(|path| Ok((name(folder, path), Origin::Disk.read(path, u64::MAX)?))).collect::<Result<_>>().map(Self)
    }
}

impl Origin {
    pub(crate) fn read(&self, path: &Path, max_bytes: u64) -> Result<Arc<Vec<u8>>> {
        let Self::Pack(pack, bundle) = self else { return read_bytes(path, max_bytes).map(Arc::new) };
        // A file in the scene's own folder may have been named from the root of the disk.
        let by_tail = || {
            let tails = bundle.0.iter().filter(|(name, _)| !path.starts_with(pack) && path.ends_with(name));
            tails.max_by_key(|(name, _)| name.len()).map(|(_, bytes)| bytes)
        };
        let found = bundle.0.get(&name(pack, path)).or_else(by_tail);
        let bytes = found.ok_or_else(|| Error::reading(path, "the pack holds no such file"))?;
        check_length(path, bytes.len() as u64, max_bytes).map(|()| bytes.clone())
    }

    pub(crate) fn read_text(&self, path: &Path, max_bytes: u64) -> Result<String> {
        decode_text(path, &self.read(path, max_bytes)?)
    }

    /// The same for every way of naming a file.
    pub(crate) fn identity(&self, path: &Path) -> PathBuf {
        match self {
            Self::Disk => path.canonicalize().unwrap_or_else(|_| path.into()),
            Self::Pack(pack, _) => pack.join(name(pack, path)),
        }
    }
}

/// The way from `folder` to `path`, with no detours, and spelt alike on every system.
fn name(folder: &Path, path: &Path) -> String {
    let mut steps = Vec::new();
    for step in path.strip_prefix(folder).unwrap_or(path).components() {
        match (step, steps.last()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(steps.pop()),
            _ => steps.push(step),
        }
    }
    PathBuf::from_iter(steps).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pack_finds_its_files_by_any_name_and_opens_no_others() {
        let names = ["quay.toml", "props/boat.glb", "../sky.hdr"];
        let bundle = Bundle(names.into_iter().map(|name| (name.into(), Arc::new(name.into()))).collect());
        let origin = Origin::Pack("a.pack".into(), Arc::new(bundle));
        let read = |path: &str| origin.read_text(Path::new(path), 99).ok();
        assert_eq!(read("a.pack/props/../props/./boat.glb").unwrap(), "props/boat.glb");
        assert_eq!(read("/home/levels/props/boat.glb").unwrap(), "props/boat.glb");
        assert_eq!(read("a.pack/props/../../sky.hdr").unwrap(), "../sky.hdr");
        assert_eq!(read(concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml")), None);
    }
}
