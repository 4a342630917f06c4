//! Chrome's trace format, which Perfetto opens. Frames are written as they finish, so a long trace
//! takes no memory.

use std::io::{Result, Write};

use serde_json::json;

use super::{Frame, SpanKind};

/// The GPU's track. Threads count up from 1, as 0 means no thread to Perfetto.
const GPU_TRACK: u32 = 100_000;

/// Writes a trace: [`Self::begin`], each frame, then [`Self::end`].
#[derive(Default)]
pub struct Trace {
    threads: u32,
    chapter: Option<&'static str>,
}

impl Trace {
    /// Starts the file.
    pub fn begin(out: &mut impl Write, program: &str) -> Result<Self> {
        let process = json!({"ph": "M", "name": "process_name", "pid": 1, "args": {"name": program}});
        write!(out, "{{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n{process}")?;
        Ok(Self::default())
    }

    /// Adds a frame.
    pub fn frame(&mut self, out: &mut impl Write, frame: &Frame) -> Result<()> {
        for (track, time) in [(1, &frame.on_cpu), (GPU_TRACK, &frame.on_gpu)] {
            slice(out, "frame", "frame", track, time.start, time.end)?;
            write!(out, ",\"args\":{{\"frame\":{}}}}}", frame.number)?;
        }
        for span in &frame.spans {
            let (category, track) = match span.kind {
                SpanKind::System => ("system", span.thread + 1),
                SpanKind::Scope => ("scope", span.thread + 1),
                SpanKind::Engine => ("engine", span.thread + 1),
                SpanKind::Pass => ("pass", GPU_TRACK),
            };
            self.threads = self.threads.max(span.thread + 1);
            slice(out, span.name, category, track, span.start, span.end)?;
            out.write_all(b"}")?;
        }
        if std::mem::replace(&mut self.chapter, frame.chapter) != frame.chapter {
            let microseconds = frame.on_cpu.start / 1000;
            write!(
                out,
                ",\n{}",
                json!({"ph": "i", "s": "g", "name": frame.chapter, "pid": 1, "tid": 1, "ts": microseconds})
            )?;
        }
        Ok(())
    }

    /// Names the tracks and ends the file.
    pub fn end(self, out: &mut impl Write) -> Result<()> {
        let workers = (2..=self.threads).map(|track| (track, format!("worker {}", track - 1)));
        for (track, name) in [(1, "main".into()), (GPU_TRACK, "GPU".into())].into_iter().chain(workers) {
            write!(
                out,
                ",\n{}",
                json!({"ph": "M", "name": "thread_name", "pid": 1, "tid": track, "args": {"name": name}})
            )?;
        }
        out.write_all(b"\n]}\n")
    }
}

/// Leaves the event's object open. Times are nanoseconds, written as microseconds.
fn slice(out: &mut impl Write, name: &str, category: &str, track: u32, start: u64, end: u64) -> Result<()> {
    out.write_all(b",\n{\"ph\":\"X\",\"pid\":1,\"name\":")?;
    serde_json::to_writer(&mut *out, name)?;
    write!(out, ",\"cat\":\"{category}\",\"tid\":{track},\"ts\":")?;
    serde_json::to_writer(&mut *out, &(start as f64 / 1e3))?;
    out.write_all(b",\"dur\":")?;
    Ok(serde_json::to_writer(out, &((end - start) as f64 / 1e3))?)
}
