//! Keeps a small file from asking for a lot of memory.

use std::cell::Cell;

use super::fault::{Checked, require};

/// What any file may unpack to, images apart.
const FREE_BYTES: usize = 64 << 20;
/// What each byte of the file and its buffers adds. Compressed meshes with many sparse morph targets need tens.
const EXPANSION: usize = 100;

/// Compressed views, accessors with no view and data that is referred to many times all unpack to more than
/// they take in the file. Each is paid for here before it is allocated.
pub struct Budget {
    limit: usize,
    spent: Cell<usize>,
}

impl Budget {
    pub fn for_input(bytes: usize) -> Self {
        Self { limit: FREE_BYTES + bytes * EXPANSION, spent: Cell::new(0) }
    }

    /// Pays for `count` values of `T`.
    pub fn spend<T>(&self, count: usize) -> Checked {
        let spent = self.spent.get().saturating_add(count.saturating_mul(size_of::<T>()));
        require!(
            spent <= self.limit,
            "{count} more values would unpack past {} MB, the limit for a file of this size",
            self.limit >> 20
        );
        self.spent.set(spent);
        Ok(())
    }
}
