//! Packs: a bake in one file, with whatever else should travel with it.

pub(crate) mod container;
mod fields;
mod parts;

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use indexmap::IndexMap;

pub(crate) use self::container::damaged;
pub(crate) use self::parts::fits;
use super::Bake;
use crate::assets::{OutputFile, read_bytes};
use crate::{Error, Result};

/// Whether a file is named `.pack`, or starts as a pack does.
pub fn is_pack(path: &Path) -> bool {
    let mut start = [0; container::MAGIC.len()];
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pack"))
        || path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == *container::MAGIC
}

/// Writes a bake, and more parts under their names.
pub(crate) fn write(file: OutputFile, bake: &Bake, more: Vec<(String, Cow<[u8]>)>) -> Result {
    let own = parts::write(bake).into_iter().map(|(name, contents)| (name, Cow::Owned(contents)));
    let bytes =
        container::seal(&Vec::from_iter(own.chain(more))).map_err(|cause| Error::writing(file.path(), cause))?;
    file.save(&bytes)
}

/// The bake, and the other parts in their order. Whether the patches [`fits`] their meshes is left to the caller.
pub(crate) fn read(path: &Path) -> Result<(Bake, IndexMap<String, Vec<u8>>)> {
    let blame = |cause: String| Error::reading(path, cause);
    let mut parts = container::open(&read_bytes(path, container::MAX_BYTES)?).map_err(blame)?;
    Ok((parts::read(&mut parts).map_err(blame)?, parts))
}
