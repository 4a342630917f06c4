//! Vulkan objects whose owners are gone, but which a frame in flight may still use.

use ash::vk;
use gpu_allocator::vulkan::Allocation;

use super::Device;

/// Null handles are allowed, so that a half-made object can be dropped.
pub(super) enum Garbage {
    Buffer(vk::Buffer),
    Image(vk::Image),
    View(vk::ImageView),
    Memory(Allocation),
    Pipeline(vk::Pipeline),
    CommandPool(vk::CommandPool),
    QueryPool(vk::QueryPool),
    Semaphore(vk::Semaphore),
}

impl Garbage {
    /// # Safety
    /// The object is `device`'s, and nothing uses it any more.
    pub(super) unsafe fn destroy(self, device: &Device) {
        let api = &device.raw;
        // SAFETY: the caller's promise.
        unsafe {
            match self {
                Self::Buffer(buffer) => api.destroy_buffer(buffer, None),
                Self::Image(image) => api.destroy_image(image, None),
                Self::View(view) => api.destroy_image_view(view, None),
                Self::Memory(allocation) => device.free(allocation),
                Self::Pipeline(pipeline) => api.destroy_pipeline(pipeline, None),
                Self::CommandPool(pool) => api.destroy_command_pool(pool, None),
                Self::QueryPool(pool) => api.destroy_query_pool(pool, None),
                Self::Semaphore(semaphore) => api.destroy_semaphore(semaphore, None),
            }
        }
    }
}
