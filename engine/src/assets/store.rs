//! Assets behind generational handles.

use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use slotmap::{DefaultKey, SlotMap};

use super::{Material, Texture};
use crate::geometry::Mesh;
use crate::lighting::LightmapPage;

/// Every mesh, texture, material and lightmap. A resource, and cheap to clone.
#[derive(Clone, Default)]
pub struct Assets {
    /// The meshes.
    pub meshes: Store<Mesh>,
    /// The textures.
    pub textures: Store<Texture>,
    /// The materials.
    pub materials: Store<Material>,
    /// The pages of baked light.
    pub lightmaps: Store<LightmapPage>,
}

/// Names an asset. Once that is removed the handle names nothing, even if its slot is used again.
pub struct Handle<T> {
    pub(crate) key: DefaultKey,
    kind: PhantomData<fn() -> T>,
}

/// Assets of one kind.
pub struct Store<T> {
    slots: SlotMap<DefaultKey, Arc<T>>,
    /// Equal only between stores with the same contents, even across a rewind.
    revision: u64,
}

impl<T> Store<T> {
    /// Adds an asset. It reaches the GPU before the next frame is drawn.
    pub fn add(&mut self, asset: T) -> Handle<T> {
        self.touch();
        Handle { key: self.slots.insert(Arc::new(asset)), kind: PhantomData }
    }

    /// Gives a handle's asset new contents. Does nothing if it has been removed.
    pub fn replace(&mut self, handle: Handle<T>, asset: T) {
        self.touch();
        if let Some(slot) = self.slots.get_mut(handle.key) {
            *slot = Arc::new(asset);
        }
    }

    /// Frees an asset, on the GPU too once the frames in flight have finished with it. Models without
    /// their mesh or material are not drawn, and a missing texture counts as white.
    pub fn remove(&mut self, handle: Handle<T>) {
        self.touch();
        self.slots.remove(handle.key);
    }

    /// The asset, unless it has been removed.
    pub fn get(&self, handle: Handle<T>) -> Option<&T> {
        self.slots.get(handle.key).map(Arc::as_ref)
    }

    pub(crate) fn slots(&self) -> &SlotMap<DefaultKey, Arc<T>> {
        &self.slots
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    fn touch(&mut self) {
        static NEXT_REVISION: AtomicU64 = AtomicU64::new(1);
        self.revision = NEXT_REVISION.fetch_add(1, Ordering::Relaxed);
    }
}

// Deriving these would ask the same of `T`.

impl<T> Default for Store<T> {
    fn default() -> Self {
        Self { slots: SlotMap::new(), revision: 0 }
    }
}

impl<T> Clone for Store<T> {
    fn clone(&self) -> Self {
        Self { slots: self.slots.clone(), revision: self.revision }
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl<T> Eq for Handle<T> {}

impl<T> std::fmt::Debug for Handle<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.key.fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stale_handle_does_not_name_the_asset_that_took_its_slot() {
        let mut store = Store::default();
        let old = store.add("old");
        store.remove(old);
        let new = store.add("new");
        store.replace(old, "stale");
        assert_eq!((store.get(old), store.get(new)), (None, Some(&"new")));
    }
}
