//! The inside of a pack's part: values one after another, each list after its 8-byte count.

use bytemuck::Pod;

use super::container::{Checked, damaged, take};

#[derive(Default)]
pub(super) struct Writer(pub Vec<u8>);

impl Writer {
    pub fn value<T: Pod>(&mut self, value: T) -> &mut Self {
        self.0.extend_from_slice(bytemuck::bytes_of(&value));
        self
    }

    /// Every item's first byte, then every item's second, and so on. Like bytes then lie together, and compress well.
    pub fn list<T: Pod>(&mut self, items: &[T]) -> &mut Self {
        self.value(items.len() as u64).0.reserve(size_of_val(items));
        for byte in 0..size_of::<T>() {
            self.0.extend(items.iter().map(|item| bytemuck::bytes_of(item)[byte]));
        }
        self
    }

    pub fn each<T>(&mut self, items: &[T], write: impl for<'a> Fn(&'a mut Self, &T) -> &'a mut Self) -> &mut Self {
        items.iter().fold(self.value(items.len() as u64), write)
    }
}

pub(super) struct Reader<'a>(pub &'a [u8]);

impl Reader<'_> {
    pub fn value<T: Pod>(&mut self) -> Checked<T> {
        take(&mut self.0, size_of::<T>() as u64).map(bytemuck::pod_read_unaligned)
    }

    pub fn list<T: Pod>(&mut self) -> Checked<Vec<T>> {
        let count: u64 = self.value()?;
        let planes = take(&mut self.0, count.saturating_mul(size_of::<T>() as u64))?;
        let mut items = bytemuck::try_zeroed_vec::<T>(count as usize).map_err(|()| "it does not fit in memory")?;
        for (byte, plane) in planes.chunks(items.len().max(1)).enumerate() {
            items.iter_mut().zip(plane).for_each(|(item, &value)| bytemuck::bytes_of_mut(item)[byte] = value);
        }
        Ok(items)
    }

    /// Reads up to `limit` things, each of which may take more memory than it takes here.
    pub fn each<T>(&mut self, limit: u64, mut read: impl FnMut(&mut Self) -> Checked<T>) -> Checked<Vec<T>> {
        match self.value::<u64>()? {
            count if count > limit => {
                Err(damaged(format!("it counts {count} of something that is limited to {limit}")))
            }
            count => (0..count).map(|_| read(self)).collect(),
        }
    }
}
