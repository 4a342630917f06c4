//! A safe layer over Vulkan 1.3 that knows nothing of scenes. Every `unsafe` call to Vulkan is here.
//!
//! Every object holds its [`Device`] alive, and when dropped is destroyed once the frames in flight
//! have finished with it. Every pipeline shares one layout of pushed descriptors, so there are no
//! descriptor pools or sets to manage.
#![allow(unsafe_code)]

mod adapter;
mod barriers;
mod buffer;
mod device;
mod encoder;
#[cfg(test)]
mod faults;
mod frames;
mod garbage;
mod image;
mod instance;
mod layout;
mod pass;
mod pipeline;
mod render_pass;
mod swapchain;
mod timestamps;
mod transfer;

pub use ash::vk::{Format, PrimitiveTopology as Topology};

pub use self::image::{Image, ImageDesc};
pub use buffer::Buffer;
pub use device::Device;
pub use encoder::Encoder;
pub use frames::Frames;
pub use instance::Instance;
pub use layout::{Binding, Sampler};
pub use pass::{Attachments, MAX_GROUPS, Pass};
pub use pipeline::{Blend, DepthTest, GraphicsDesc, Pipeline, VertexStream};
pub use render_pass::{Cull, RenderPass};
pub use swapchain::{Acquired, Surface, Swapchain};
pub use timestamps::GpuTimes;

use crate::Error;

impl From<ash::vk::Result> for Error {
    fn from(result: ash::vk::Result) -> Self {
        use ash::vk::Result as Code;
        let cause = match result {
            Code::ERROR_DEVICE_LOST => {
                "the GPU was lost: its driver was reset, or a shader ran too long or out of bounds"
            }
            Code::ERROR_OUT_OF_DEVICE_MEMORY => "the GPU's memory is full; try a lower --quality or --size",
            Code::ERROR_OUT_OF_HOST_MEMORY => "the Vulkan driver ran out of memory",
            Code::ERROR_SURFACE_LOST_KHR => "the window can no longer be drawn in",
            _ => "the Vulkan driver failed",
        };
        Error::Failed(format!("{cause} ({result:?})"))
    }
}

impl From<gpu_allocator::AllocationError> for Error {
    fn from(error: gpu_allocator::AllocationError) -> Self {
        Error::Failed(format!("cannot allocate GPU memory: {error}"))
    }
}
