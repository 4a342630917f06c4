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
        self.afford(count, size_of::<T>())?;
        self.spent.set(self.spent.get() + count * size_of::<T>());
        Ok(())
    }

    /// Checks that `count` values of `size` bytes could be paid for.
    pub fn afford(&self, count: usize, size: usize) -> Checked {
        let (fits, limit) = (count.saturating_mul(size) <= self.limit - self.spent.get(), self.limit >> 20);
        require!(fits, "a count of {count} would unpack past {limit} MB, the limit for a file of this size");
        Ok(())
    }
}
