//! One frame's command buffer.

use std::rc::Rc;

use ash::vk;

use super::barriers::{Barriers, Use};
use super::garbage::Garbage;
use super::swapchain::Acquired;
use super::timestamps::Timestamps;
use super::transfer::Staging;
use super::{Device, Pass};
use crate::{Error, Result};

/// How much work a frame holds.
#[derive(Clone, Copy, Default)]
pub struct Work {
    /// Draw commands.
    pub draws: u64,
    /// Triangles, counting every instance and every pass.
    pub triangles: u64,
    /// Bytes sent through staging memory.
    pub uploaded_bytes: u64,
}

/// Records one frame as a series of named passes.
pub struct Encoder {
    /// What has been recorded so far.
    pub work: Work,
    pub(super) commands: vk::CommandBuffer,
    pub(super) barriers: Barriers,
    pub(super) staging: Staging,
    pub(super) timestamps: Timestamps,
    pub(super) device: Rc<Device>,
    /// The first thing in the frame that is past a limit of the device. The frame is then not submitted.
    pub(super) refusal: Option<String>,
    pool: vk::CommandPool,
}

impl Encoder {
    /// Opens a pass, which is a label in frame debuggers and a row in the profiler until it is dropped.
    pub fn pass(&mut self, name: &'static str) -> Pass<'_> {
        Pass::open(self, name)
    }

    pub(super) fn new(device: &Rc<Device>) -> Result<Self> {
        let mut encoder = Self {
            work: Work::default(),
            commands: vk::CommandBuffer::null(),
            barriers: Barriers::default(),
            staging: Staging::new(device)?,
            timestamps: Timestamps::new(device)?,
            device: device.clone(),
            refusal: None,
            pool: vk::CommandPool::null(),
        };
        let pool = vk::CommandPoolCreateInfo::default()
            .flags(vk::CommandPoolCreateFlags::TRANSIENT)
            .queue_family_index(device.adapter.queue_family);
        // SAFETY: the descriptions are whole, and the family is the queue's.
        unsafe {
            encoder.pool = device.raw.create_command_pool(&pool, None)?;
            let buffers = vk::CommandBufferAllocateInfo::default().command_pool(encoder.pool).command_buffer_count(1);
            encoder.commands = device.raw.allocate_command_buffers(&buffers)?[0];
        }
        Ok(encoder)
    }

    /// The frame that last used this encoder must have finished.
    pub(super) fn begin(&mut self) -> Result {
        let info = vk::CommandBufferBeginInfo::default().flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: `Frames` has waited for the pool's last submission.
        unsafe {
            self.device.raw.reset_command_pool(self.pool, vk::CommandPoolResetFlags::empty())?;
            self.device.raw.begin_command_buffer(self.commands, &info)?;
        }
        self.work = Work::default();
        self.timestamps.begin_frame(self.commands);
        self.staging.reset(&self.device)
    }

    pub(super) fn end(&mut self, shown: Option<&Acquired>) -> Result<vk::CommandBuffer> {
        if let Some(refusal) = &self.refusal {
            return Err(Error::Failed(format!("{refusal}, which is past a limit of {}", self.device.adapter.name)));
        }
        if let Some(shown) = shown {
            self.barriers.image(shown.image, Use::Present);
        }
        self.flush_barriers();
        // SAFETY: passes borrow the encoder, so none is open.
        unsafe { self.device.raw.end_command_buffer(self.commands) }?;
        Ok(self.commands)
    }

    pub(super) fn flush_barriers(&mut self) {
        self.barriers.flush(&self.device, self.commands);
    }
}

impl Drop for Encoder {
    fn drop(&mut self) {
        self.device.retire(Garbage::CommandPool(self.pool));
    }
}
