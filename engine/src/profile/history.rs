//! The recent frames, with the CPU's and the GPU's work on one clock.

use std::collections::VecDeque;
use std::ops::Range;

use super::spans::milliseconds;
use super::{Profiler, Span, SpanKind};

/// How much there was of things in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Counters {
    pub entities: u64,
    pub particles: u64,
    pub ribbon_points: u64,
    pub lights: u64,
    pub draws: u64,
    pub triangles: u64,
    pub uploaded_bytes: u64,
    pub gpu_memory_bytes: u64,
    /// The render size over the output size.
    pub render_scale: f32,
}

impl Counters {
    /// Each with its name in profiles.
    pub fn named(&self) -> [(&'static str, f64); 9] {
        [
            ("entities", self.entities as f64),
            ("particles", self.particles as f64),
            ("ribbon_points", self.ribbon_points as f64),
            ("lights", self.lights as f64),
            ("draws", self.draws as f64),
            ("triangles", self.triangles as f64),
            ("uploaded_bytes", self.uploaded_bytes as f64),
            ("gpu_memory_bytes", self.gpu_memory_bytes as f64),
            ("render_scale", self.render_scale.into()),
        ]
    }
}

/// Everything measured about one frame.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    /// Counts from 0.
    pub number: u64,
    /// The simulation's clock.
    pub seconds: f64,
    /// The story's chapter.
    pub chapter: Option<&'static str>,
    /// When the CPU worked on it, in nanoseconds on the profiler's clock.
    pub on_cpu: Range<u64>,
    /// When the GPU did, on the same clock.
    pub on_gpu: Range<u64>,
    /// From when the device finished the frame before to when it finished this one.
    pub frame_ms: f64,
    /// The main thread's time, less what it spent waiting.
    pub cpu_ms: f64,
    /// From the start of the first pass to the end of the last.
    pub gpu_ms: f64,
    /// Its systems, scopes, engine work and passes.
    pub spans: Vec<Span>,
    /// How much there was of things.
    pub counters: Counters,
}

/// Room for the passes of a frame, and for a few more spans than usual.
const SPARE_SPANS: usize = 32;

/// The last [`Self::LENGTH`] frames that the GPU has finished. Its memory is reused.
#[derive(Clone, Default)]
pub struct History {
    finished: VecDeque<Frame>,
    in_flight: VecDeque<Frame>,
    spare_spans: Vec<Vec<Span>>,
    next_number: u64,
    /// When the last frame finished. `None` after a break in which no frames were drawn.
    last_finish: Option<u64>,
    /// Added to the GPU's clock, it gives the profiler's.
    gpu_offset: Option<i64>,
}

impl History {
    /// How many frames are kept.
    pub const LENGTH: usize = 600;

    /// The frames, oldest first.
    pub fn frames(&self) -> &VecDeque<Frame> {
        &self.finished
    }

    /// The number that the next frame gets.
    pub(crate) fn next_number(&self) -> u64 {
        self.next_number
    }

    /// Keeps the time until the next frame starts from counting toward it. No frame may be in flight.
    pub(crate) fn take_break(&mut self, profiler: &Profiler) {
        self.last_finish = None;
        profiler.spans().clear();
    }

    /// Ends the CPU's part of the frame that began at `start`, and takes its spans.
    #[doc(hidden)]
    pub fn submitted(
        &mut self,
        profiler: &Profiler,
        start: u64,
        seconds: f64,
        chapter: Option<&'static str>,
        counters: Counters,
    ) {
        let spans = std::mem::replace(&mut *profiler.spans(), self.spare_spans.pop().unwrap_or_default());
        // The second frame is the first with a step in it. It shows how much memory to set aside for all the rest.
        if self.next_number == 1 {
            self.spare_spans.resize_with(Self::LENGTH + 2, || Vec::with_capacity(spans.len() + SPARE_SPANS));
            self.finished.reserve(Self::LENGTH);
        }
        let on_cpu = start..profiler.now();
        let waits = spans.iter().filter(|span| (span.kind, span.name) == (SpanKind::Engine, "wait"));
        let cpu_ms = (milliseconds(on_cpu.end - start) - waits.map(Span::milliseconds).sum::<f64>()).max(0.0);
        self.in_flight.push_back(Frame {
            number: self.next_number,
            seconds,
            chapter,
            on_cpu,
            cpu_ms,
            spans,
            counters,
            ..Frame::default()
        });
        self.next_number += 1;
    }

    /// Completes the oldest frame in flight, which was seen at `now` to have finished. `whole` and
    /// `passes` are nanoseconds on the GPU's own clock.
    #[doc(hidden)]
    pub fn finished(&mut self, now: u64, whole: Range<u64>, passes: &[(&'static str, Range<u64>)]) -> Option<&Frame> {
        let mut frame = self.in_flight.pop_front()?;

        // The GPU cannot start a frame before it is submitted, nor finish after it is seen to. Holding
        // the offset between those bounds ties the clocks together, and follows their drift.
        let submit = frame.spans.iter().rfind(|span| (span.kind, span.name) == (SpanKind::Engine, "submit"));
        let earliest = submit.map_or(frame.on_cpu.start, |span| span.start) as i64 - whole.start as i64;
        let latest = now as i64 - whole.end as i64;
        let offset = *self.gpu_offset.insert(self.gpu_offset.unwrap_or(earliest).max(earliest).min(latest));
        let shift = |time: u64| time.saturating_add_signed(offset);

        frame.on_gpu = shift(whole.start)..shift(whole.end);
        frame.gpu_ms = milliseconds(whole.end - whole.start);
        let before = self.last_finish.unwrap_or(frame.on_cpu.start);
        frame.frame_ms = milliseconds(*self.last_finish.insert(frame.on_gpu.end.max(before)) - before);
        frame.spans.extend(passes.iter().map(|(name, time)| Span {
            name,
            kind: SpanKind::Pass,
            thread: 0,
            start: shift(time.start),
            end: shift(time.end),
        }));

        if self.finished.len() == Self::LENGTH {
            let mut spans = self.finished.pop_front()?.spans;
            spans.clear();
            self.spare_spans.push(spans);
        }
        self.finished.push_back(frame);
        self.finished.back()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: u64 = 1_000_000;

    #[test]
    fn frames_queued_at_once_each_take_the_time_that_the_gpu_gave_them() {
        let (profiler, mut history) = (Profiler::default(), History::default());
        (0..2).for_each(|_| history.submitted(&profiler, 0, 0.0, None, Counters::default()));
        let gpu = |from: u64, to: u64| (900 + from) * MS..(900 + to) * MS;
        history.finished(41 * MS, gpu(0, 40), &[("sky", gpu(0, 40))]);
        history.finished(71 * MS, gpu(40, 70), &[("sky", gpu(40, 70))]);

        let frames = history.frames();
        assert_eq!([frames[0].frame_ms, frames[1].frame_ms, frames[1].gpu_ms], [40.0, 30.0, 30.0]);
        assert_eq!((frames[1].spans[0].start, frames[1].spans[0].end), (40 * MS, 70 * MS));
    }

    #[test]
    fn only_the_newest_frames_are_kept() {
        let (profiler, mut history) = (Profiler::default(), History::default());
        for _ in 0..History::LENGTH + 5 {
            history.submitted(&profiler, 0, 0.0, None, Counters::default());
            history.finished(0, 0..0, &[]);
        }
        assert_eq!((history.frames().len(), history.frames()[0].number), (History::LENGTH, 5));
    }
}
