//! The frames in flight: the CPU records one while the GPU draws the other.

use std::rc::Rc;

use ash::vk;

use super::swapchain::Acquired;
use super::timestamps::GpuClock;
use super::{Device, Encoder, GpuTimes};
use crate::{Error, Result};

pub(super) const IN_FLIGHT: usize = 2;

/// Hands out an [`Encoder`] for each frame, and submits it.
pub struct Frames {
    encoders: [Encoder; IN_FLIGHT],
    /// For each encoder whose work is still to be collected: its submission, and whether it is timed.
    pending: [Option<(u64, bool)>; IN_FLIGHT],
    current: usize,
    /// Whether a frame has been begun and not submitted.
    is_open: bool,
    clock: GpuClock,
    times: GpuTimes,
    device: Rc<Device>,
}

impl Frames {
    /// Makes the command buffers, staging memory and queries of every frame in flight.
    pub fn new(device: &Rc<Device>) -> Result<Self> {
        Ok(Self {
            encoders: [Encoder::new(device)?, Encoder::new(device)?],
            pending: [None; IN_FLIGHT],
            current: 0,
            is_open: false,
            clock: GpuClock::new(device.adapter.timestamp_bits, device.adapter.limits.timestamp_period),
            times: GpuTimes::default(),
            device: device.clone(),
        })
    }

    /// Waits until the next encoder is free. `finished` gets the times of the frame that last used it.
    pub fn wait(&mut self, finished: impl FnOnce(&GpuTimes)) -> Result {
        let Some((submission, is_timed)) = self.pending[self.current] else { return Ok(()) };
        self.device.wait_for(submission)?;
        self.pending[self.current] = None;
        if is_timed {
            self.encoders[self.current].timestamps.read(&mut self.clock, &mut self.times)?;
            finished(&self.times);
        }
        Ok(())
    }

    /// Waits for every frame in flight. `finished` gets their times, oldest first.
    pub fn finish(&mut self, mut finished: impl FnMut(&GpuTimes)) -> Result {
        for _ in 0..IN_FLIGHT {
            self.wait(&mut finished)?;
            self.current = (self.current + 1) % IN_FLIGHT;
        }
        Ok(())
    }

    /// Starts recording, after waiting for the encoder if [`Self::wait`] has not.
    pub fn begin(&mut self) -> Result<&mut Encoder> {
        self.wait(|_| {})?;
        // Images and buffers remember the uses of a frame that never ran, so nothing can follow it.
        if std::mem::replace(&mut self.is_open, true) {
            return Err(Error::Failed("nothing more can be drawn, because an earlier frame failed".into()));
        }
        let encoder = &mut self.encoders[self.current];
        encoder.begin()?;
        Ok(encoder)
    }

    /// Submits what was recorded. Its times are reported later if it `is_timed`.
    /// A frame that drew to a swapchain's image names it as `shown`.
    pub fn submit(&mut self, is_timed: bool, shown: Option<&Acquired>) -> Result {
        let commands = [vk::CommandBufferSubmitInfo::default().command_buffer(self.encoders[self.current].end(shown)?)];
        let submission = self.device.submitted.get() + 1;
        let whole_frame = |semaphore| {
            vk::SemaphoreSubmitInfo::default().semaphore(semaphore).stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
        };
        // Every stage waits for the display to let go of its image, or that wait would be timed as part of a pass.
        let wait = shown.map(|shown| whole_frame(shown.ready));
        let signals = [
            whole_frame(self.device.timeline).value(submission),
            whole_frame(shown.map_or(vk::Semaphore::null(), |shown| shown.drawn)),
        ];
        let info = vk::SubmitInfo2::default()
            .wait_semaphore_infos(wait.as_slice())
            .command_buffer_infos(&commands)
            .signal_semaphore_infos(&signals[..1 + usize::from(shown.is_some())]);
        // SAFETY: the commands are ended and not pending, and one thread uses the queue.
        unsafe { self.device.raw.queue_submit2(self.device.queue, &[info], vk::Fence::null()) }?;
        self.device.submitted.set(submission);
        self.is_open = false;
        self.pending[self.current] = Some((submission, is_timed));
        self.current = (self.current + 1) % IN_FLIGHT;
        Ok(())
    }
}
