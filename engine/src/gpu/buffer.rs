//! Buffers.

use std::cell::Cell;
use std::rc::Rc;

use ash::vk::{self, BufferUsageFlags as Usage};
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::Allocation;

use super::Device;
use super::barriers::History;
use super::garbage::Garbage;
use crate::Result;

/// Device-local memory for vertices, indices, uniforms or storage.
pub struct Buffer {
    pub(super) raw: vk::Buffer,
    pub(super) memory: Allocation,
    pub(super) history: Cell<History>,
    pub(super) name: &'static str,
    size: usize,
    device: Rc<Device>,
}

impl Buffer {
    /// A buffer of at least `size` bytes, with undefined contents.
    pub fn new(device: &Rc<Device>, name: &'static str, size: usize) -> Result<Self> {
        let usage = Usage::VERTEX_BUFFER | Usage::INDEX_BUFFER | Usage::UNIFORM_BUFFER | Usage::STORAGE_BUFFER;
        Self::create(device, name, size, usage | Usage::TRANSFER_DST, MemoryLocation::GpuOnly)
    }

    /// Makes room for `size` bytes. A buffer that has to grow loses its contents.
    pub fn reserve(&mut self, size: usize) -> Result {
        if size > self.size {
            *self = Self::new(&self.device, self.name, self.grown_size(size))?;
        }
        Ok(())
    }

    /// The size in bytes.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The size of a successor that holds `needed` bytes. Its spare room never takes it past a limit of the device.
    pub(super) fn grown_size(&self, needed: usize) -> usize {
        let adapter = &self.device.adapter;
        let limit = adapter.max_allocation.min(adapter.limits.max_storage_buffer_range.into());
        (2 * self.size).min(limit as usize).max(needed)
    }

    pub(super) fn create(
        device: &Rc<Device>,
        name: &'static str,
        size: usize,
        usage: Usage,
        location: MemoryLocation,
    ) -> Result<Self> {
        // Vulkan has no empty buffers.
        let size = size.max(16);
        if size as u64 > device.adapter.max_allocation {
            return Err(device.no_room(name, size as u64));
        }
        let info = vk::BufferCreateInfo::default().size(size as u64).usage(usage);
        // SAFETY: the size and the usage are not empty.
        let raw = unsafe { device.raw.create_buffer(&info, None) }?;
        let mut buffer =
            Self { raw, memory: Allocation::default(), history: Cell::default(), name, size, device: device.clone() };
        // SAFETY: the buffer is new, and is bound once, to memory that meets its requirements.
        unsafe {
            buffer.memory = device.allocate(name, device.raw.get_buffer_memory_requirements(raw), location, true)?;
            device.raw.bind_buffer_memory(raw, buffer.memory.memory(), buffer.memory.offset())?;
        }
        device.set_name(raw, name);
        Ok(buffer)
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.device.retire(Garbage::Buffer(self.raw));
        self.device.retire(Garbage::Memory(std::mem::take(&mut self.memory)));
    }
}
