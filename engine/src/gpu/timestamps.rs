//! GPU timestamps around each pass, read back once their frame has finished.

use std::ops::Range;
use std::rc::Rc;

use ash::vk;

use super::Device;
use super::garbage::Garbage;
use crate::Result;

/// Passes past this many in one frame still run, but are not timed.
const MAX_PASSES: u32 = 64;

/// The queries that follow the passes' are for [`Timestamps::nudge`].
const QUERIES: u32 = 512;

/// When the GPU worked on one frame.
#[derive(Default)]
pub struct GpuTimes {
    /// Nanoseconds on the GPU's clock since the start of the first frame.
    pub whole: Range<u64>,
    /// Each pass, on the same clock.
    pub passes: Vec<(&'static str, Range<u64>)>,
}

/// Turns ticks, of which a device keeps only some bits, into nanoseconds that never wrap.
pub(super) struct GpuClock {
    mask: u64,
    nanoseconds_per_tick: f64,
    last_reading: Option<u64>,
    ticks: u64,
}

impl GpuClock {
    pub(super) fn new(valid_bits: u32, nanoseconds_per_tick: f32) -> Self {
        let mask = u64::MAX.unbounded_shr(64 - valid_bits);
        Self { mask, nanoseconds_per_tick: nanoseconds_per_tick.into(), last_reading: None, ticks: 0 }
    }

    /// A frame's first reading. Vulkan orders timestamps only within one submission: between two, the counter may be
    /// reset, as when the machine sleeps, or run on by over half a turn. The clock then goes on from where it was.
    fn start_frame(&mut self, reading: u64) -> u64 {
        let start = self.nanoseconds(reading);
        self.last_reading = Some(reading);
        start
    }

    /// Readings must come in the order that they were taken.
    fn nanoseconds(&mut self, reading: u64) -> u64 {
        let elapsed = reading.wrapping_sub(*self.last_reading.get_or_insert(reading)) & self.mask;
        // More than half a turn is a reading from just before the last one, where work overlapped.
        if elapsed <= self.mask / 2 {
            self.ticks += elapsed;
            self.last_reading = Some(reading);
        }
        (self.ticks as f64 * self.nanoseconds_per_tick) as u64
    }
}

/// One frame's timestamps: one at its start, and one at the end of each pass. A pass starts where
/// the last one ended, so its barriers count toward it and the passes add up to the frame.
pub(super) struct Timestamps {
    /// Null on a device without timestamps.
    pool: vk::QueryPool,
    names: Vec<&'static str>,
    /// The queries that are left for nudges.
    spare: Range<u32>,
    device: Rc<Device>,
}

impl Timestamps {
    pub(super) fn new(device: &Rc<Device>) -> Result<Self> {
        let info = vk::QueryPoolCreateInfo::default().query_type(vk::QueryType::TIMESTAMP).query_count(QUERIES);
        let pool = match device.adapter.timestamp_bits {
            0 => vk::QueryPool::null(),
            // SAFETY: the description is whole.
            _ => unsafe { device.raw.create_query_pool(&info, None) }?,
        };
        Ok(Self { pool, names: Vec::new(), spare: 0..0, device: device.clone() })
    }

    pub(super) fn begin_frame(&mut self, commands: vk::CommandBuffer) {
        self.names.clear();
        if self.pool != vk::QueryPool::null() {
            // SAFETY: the frame that last used this pool has finished.
            unsafe { self.device.raw.cmd_reset_query_pool(commands, self.pool, 0, QUERIES) };
            self.spare = MAX_PASSES + 1..QUERIES;
            self.write(commands, 0);
        }
    }

    pub(super) fn end_pass(&mut self, commands: vk::CommandBuffer, name: &'static str) {
        if self.pool != vk::QueryPool::null() && self.names.len() < MAX_PASSES as usize {
            self.names.push(name);
            self.write(commands, self.names.len() as u32);
        }
    }

    /// Writes a timestamp that is never read, which makes a software driver start on the pixels that it has queued.
    pub(super) fn nudge(&mut self, commands: vk::CommandBuffer) {
        if let Some(query) = self.spare.next() {
            self.write(commands, query);
        }
    }

    /// Reads a frame that has finished, so this never stalls.
    pub(super) fn read(&self, clock: &mut GpuClock, times: &mut GpuTimes) -> Result {
        times.passes.clear();
        if self.pool == vk::QueryPool::null() {
            return Ok(());
        }
        let readings = &mut [0_u64; MAX_PASSES as usize + 1][..=self.names.len()];
        let flags = vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WAIT;
        // SAFETY: each of these queries was written by a frame that was submitted.
        unsafe { self.device.raw.get_query_pool_results(self.pool, 0, readings, flags) }?;
        let start = clock.start_frame(readings[0]);
        times.whole = start..start;
        for (&name, &reading) in self.names.iter().zip(&readings[1..]) {
            let end = clock.nanoseconds(reading);
            times.passes.push((name, times.whole.end..end));
            times.whole.end = end;
        }
        Ok(())
    }

    fn write(&self, commands: vk::CommandBuffer, query: u32) {
        let stage = vk::PipelineStageFlags2::ALL_COMMANDS;
        // SAFETY: this query is in the pool, and has not been written since the reset.
        unsafe { self.device.raw.cmd_write_timestamp2(commands, stage, self.pool, query) };
    }
}

impl Drop for Timestamps {
    fn drop(&mut self) {
        self.device.retire(Garbage::QueryPool(self.pool));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_respects_the_period_and_runs_on_through_a_wrap() {
        let mut clock = GpuClock::new(8, 2.5);
        let garbage_above_the_valid_bits = 0xab00;
        let times = [250, 254, 4 + garbage_above_the_valid_bits, 3, 14].map(|ticks| clock.nanoseconds(ticks));
        assert_eq!(times, [0, 10, 25, 25, 50]);
    }

    #[test]
    fn frames_are_still_timed_after_the_counter_is_reset() {
        let mut clock = GpuClock::new(64, 1.0);
        let times =
            [(9000, 9040), (100, 130), (150, 160)].map(|(from, to)| clock.start_frame(from)..clock.nanoseconds(to));
        assert_eq!(times, [0..40, 40..70, 90..100]);
    }
}
