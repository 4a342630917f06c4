//! The logical device: its queue, its memory, and the timeline that says what it has finished.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::ffi::CString;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;

use ash::{ext, khr, vk};
use gpu_allocator::vulkan::{Allocation, AllocationCreateDesc, AllocationScheme, Allocator, AllocatorCreateDesc};
use gpu_allocator::{AllocationError, AllocationSizes, MemoryLocation};

use super::adapter::Adapter;
use super::garbage::Garbage;
use super::layout::Layout;
use super::{Instance, Surface};
use crate::{Error, Result};

const MEGABYTE: u64 = 1 << 20;

/// An open GPU. One thread at a time uses it.
pub struct Device {
    /// What the device is and what it can do.
    pub adapter: Adapter,
    /// How many pipelines it has made.
    pub pipelines_made: Cell<u64>,
    pub(super) raw: ash::Device,
    pub(super) queue: vk::Queue,
    pub(super) push_descriptors: khr::push_descriptor::Device,
    pub(super) debug: Option<ext::debug_utils::Device>,
    pub(super) layout: Layout,
    /// Reaches N when submission N has finished.
    pub(super) timeline: vk::Semaphore,
    pub(super) submitted: Cell<u64>,
    /// Dropped objects, each with the last submission that can have used it.
    garbage: RefCell<VecDeque<(u64, Garbage)>>,
    /// `None` only before it is made, and while the device is dropped.
    allocator: RefCell<Option<Allocator>>,
    allocated_bytes: Cell<u64>,
    pub(super) instance: Arc<Instance>,
}

impl Device {
    /// Opens the best device that can draw on `surface` and whose name contains `wanted`.
    pub fn new(instance: &Arc<Instance>, surface: Option<&Surface>, wanted: Option<&str>) -> Result<Self> {
        let adapter = Adapter::choose(instance, surface, wanted)?;
        let queues =
            [vk::DeviceQueueCreateInfo::default().queue_family_index(adapter.queue_family).queue_priorities(&[1.0])];
        let extensions: Vec<_> = adapter.extensions.iter().map(|name| name.as_ptr()).collect();
        let mut features_1_2 = vk::PhysicalDeviceVulkan12Features::default().timeline_semaphore(true);
        let mut features_1_3 = vk::PhysicalDeviceVulkan13Features::default()
            .dynamic_rendering(true)
            .synchronization2(true)
            .maintenance4(true)
            .shader_demote_to_helper_invocation(true);
        let mut portability = adapter.portability;
        let mut info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions)
            .enabled_features(&adapter.features)
            .push_next(&mut features_1_2)
            .push_next(&mut features_1_3);
        if let Some(portability) = &mut portability {
            info = info.push_next(portability);
        }
        // SAFETY: the adapter offers these extensions and core features, and Vulkan 1.3 requires the rest.
        let raw = unsafe { instance.raw.create_device(adapter.raw, &info, None) }?;
        #[cfg(test)]
        let raw = super::faults::wrap(&instance.raw, raw);

        // Whole before anything else can fail, so that `drop` cleans up after an error.
        let mut device = Self {
            // SAFETY: this queue was asked for above.
            queue: unsafe { raw.get_device_queue(adapter.queue_family, 0) },
            push_descriptors: khr::push_descriptor::Device::new(&instance.raw, &raw),
            debug: instance.has_debug_utils.then(|| ext::debug_utils::Device::new(&instance.raw, &raw)),
            layout: Layout::default(),
            timeline: vk::Semaphore::null(),
            submitted: Cell::new(0),
            pipelines_made: Cell::new(0),
            garbage: RefCell::default(),
            allocator: RefCell::new(None),
            allocated_bytes: Cell::new(0),
            instance: instance.clone(),
            adapter,
            raw,
        };
        device.layout.create(&device.raw, &device.adapter)?;
        device.timeline = device.create_semaphore(vk::SemaphoreType::TIMELINE)?;
        *device.allocator.get_mut() = Some(Allocator::new(&AllocatorCreateDesc {
            instance: instance.raw.clone(),
            device: device.raw.clone(),
            physical_device: device.adapter.raw,
            debug_settings: Default::default(),
            buffer_device_address: false,
            allocation_sizes: AllocationSizes::new(16 * MEGABYTE, 8 * MEGABYTE)
                .with_max_device_memblock_size(256 * MEGABYTE)
                .with_max_host_memblock_size(64 * MEGABYTE),
        })?);
        Ok(device)
    }

    /// Bytes of GPU memory in buffers and images, including those that wait to be freed.
    pub fn allocated_bytes(&self) -> u64 {
        self.allocated_bytes.get()
    }

    /// Counts validation errors. It outlives the instance, so that errors in shutting down count too.
    pub fn validation_errors(&self) -> Arc<AtomicU32> {
        self.instance.errors.clone()
    }

    pub(super) fn create_semaphore(&self, kind: vk::SemaphoreType) -> Result<vk::Semaphore> {
        let mut kind = vk::SemaphoreTypeCreateInfo::default().semaphore_type(kind);
        // SAFETY: the description is complete and the timeline feature is on.
        Ok(unsafe { self.raw.create_semaphore(&vk::SemaphoreCreateInfo::default().push_next(&mut kind), None) }?)
    }

    pub(super) fn allocate(
        &self,
        name: &str,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
        linear: bool,
    ) -> Result<Allocation> {
        if requirements.size > self.adapter.max_allocation {
            return Err(self.no_room(name, requirements.size));
        }
        let allocation_scheme = AllocationScheme::GpuAllocatorManaged;
        let desc = AllocationCreateDesc { name, requirements, location, linear, allocation_scheme };
        let allocated = self.allocator.borrow_mut().as_mut().expect("the device is open").allocate(&desc);
        let mut allocation = allocated.map_err(|error| match error {
            AllocationError::OutOfMemory => self.no_room(name, requirements.size),
            other => other.into(),
        })?;
        if self.instance.is_validating() {
            // A software driver's fresh memory is zero, but a GPU's is not. All ones read as NaN, which shows.
            allocation.mapped_slice_mut().into_iter().for_each(|bytes| bytes.fill(0xff));
        }
        self.allocated_bytes.update(|bytes| bytes + allocation.size());
        Ok(allocation)
    }

    /// The error for an object that is too large for what is left.
    pub(super) fn no_room(&self, name: &str, bytes: u64) -> Error {
        let [wanted, held] = [bytes, self.allocated_bytes()].map(|bytes| bytes.div_ceil(MEGABYTE));
        Error::Failed(format!(
            "the GPU has no room for \"{name}\", of {wanted} MB, beside the {held} MB in use; \
             try a lower --quality or --size, or smaller assets"
        ))
    }

    pub(super) fn free(&self, allocation: Allocation) {
        self.allocated_bytes.update(|bytes| bytes - allocation.size());
        let mut allocator = self.allocator.borrow_mut();
        allocator.as_mut().expect("the device is open").free(allocation).expect("memory is freed once");
    }

    /// Names an object for validation messages and frame debuggers.
    pub(super) fn set_name(&self, handle: impl vk::Handle, name: &str) {
        if let (Some(debug), Ok(name)) = (&self.debug, CString::new(name)) {
            let info = vk::DebugUtilsObjectNameInfoEXT::default().object_handle(handle).object_name(&name);
            // SAFETY: the handle is this device's. A name that does not stick harms nothing.
            let _ = unsafe { debug.set_debug_utils_object_name(&info) };
        }
    }

    /// Destroys an object once the frame being recorded, and so every earlier one, has finished.
    pub(super) fn retire(&self, garbage: Garbage) {
        self.garbage.borrow_mut().push_back((self.submitted.get() + 1, garbage));
    }

    /// Blocks until `submission` has finished, and destroys what was waiting for it.
    pub(super) fn wait_for(&self, submission: u64) -> Result {
        let (semaphores, values) = ([self.timeline], [submission]);
        let info = vk::SemaphoreWaitInfo::default().semaphores(&semaphores).values(&values);
        // SAFETY: the semaphore is alive. A lost device ends the wait with an error.
        unsafe { self.raw.wait_semaphores(&info, u64::MAX) }?;
        self.collect_garbage(submission);
        Ok(())
    }

    /// Blocks until the queue is empty, presentation included, and destroys all garbage. No frame may
    /// be half recorded.
    pub(super) fn wait_idle(&self) {
        // SAFETY: one thread uses the queue. An error means a lost device, which is idle too.
        let _ = unsafe { self.raw.device_wait_idle() };
        self.collect_garbage(u64::MAX);
    }

    fn collect_garbage(&self, finished: u64) {
        let mut waiting = self.garbage.borrow_mut();
        while let Some((_, garbage)) = waiting.pop_front_if(|(last_use, _)| *last_use <= finished) {
            // SAFETY: its owner is gone, and every submission that can have used it has finished.
            unsafe { garbage.destroy(self) };
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.wait_idle();
        self.allocator.take();
        // SAFETY: the device is idle, and every other object held it alive and so is gone.
        unsafe {
            self.layout.destroy(&self.raw);
            self.raw.destroy_semaphore(self.timeline, None);
            self.raw.destroy_device(None);
        }
    }
}
