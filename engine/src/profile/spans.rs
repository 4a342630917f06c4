//! Timed stretches of work, from any thread.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

/// Past this many in one frame, a span's time is added to the last one with its name.
const MAX_SPANS: usize = 4096;

/// What sort of work a span is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpanKind {
    /// An ECS system.
    System,
    /// A part of a system, marked by [`Profiler::scope`].
    Scope,
    /// The engine's own share of a frame: extract, record, submit, hud or wait.
    Engine,
    /// A pass on the GPU.
    Pass,
}

/// One stretch of work.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    /// What was done.
    pub name: &'static str,
    /// What sort of work that is.
    pub kind: SpanKind,
    /// 0 for the main thread, and from 1 up for rayon's.
    pub thread: u32,
    /// In nanoseconds on the profiler's clock.
    pub start: u64,
    /// Likewise.
    pub end: u64,
}

impl Span {
    /// How long it took.
    pub fn milliseconds(&self) -> f64 {
        milliseconds(self.end - self.start)
    }
}

pub(super) fn milliseconds(nanoseconds: u64) -> f64 {
    nanoseconds as f64 / 1e6
}

/// Collects the spans of the frame in progress.
pub struct Profiler {
    epoch: Instant,
    spans: Mutex<Vec<Span>>,
    is_listening: AtomicBool,
}

impl Default for Profiler {
    fn default() -> Self {
        Self { epoch: Instant::now(), spans: Mutex::default(), is_listening: AtomicBool::new(true) }
    }
}

impl Profiler {
    /// Times from now until the result is dropped. It works on any thread, and scopes with one name add up.
    pub fn scope(&self, name: &'static str) -> Scope<'_> {
        self.span(SpanKind::Scope, name)
    }

    /// As [`Self::scope`], for any kind of work.
    #[doc(hidden)]
    pub fn span(&self, kind: SpanKind, name: &'static str) -> Scope<'_> {
        let start = self.is_listening.load(Ordering::Relaxed).then(|| self.now());
        Scope { profiler: self, kind, name, start, _zone: start.map(|_| crate::tracy::zone(name)) }
    }

    /// Nanoseconds on the clock that every span uses.
    pub fn now(&self) -> u64 {
        self.epoch.elapsed().as_nanos() as u64
    }

    /// While it does not listen, spans cost nothing and are not kept.
    pub(crate) fn listen(&self, is_listening: bool) {
        self.is_listening.store(is_listening, Ordering::Relaxed);
    }

    pub(super) fn spans(&self) -> MutexGuard<'_, Vec<Span>> {
        self.spans.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Times its own life.
#[must_use = "a scope ends when it is dropped, so bind it: let _scope = ..."]
pub struct Scope<'a> {
    profiler: &'a Profiler,
    kind: SpanKind,
    name: &'static str,
    start: Option<u64>,
    _zone: Option<crate::tracy::Zone>,
}

impl Drop for Scope<'_> {
    fn drop(&mut self) {
        let Self { name, kind, start: Some(start), .. } = *self else { return };
        let end = self.profiler.now();
        let thread = rayon::current_thread_index().map_or(0, |index| index as u32 + 1);
        let mut spans = self.profiler.spans();
        if spans.len() >= MAX_SPANS
            && let Some(last) = spans.iter_mut().rfind(|span| (span.name, span.kind) == (name, kind))
        {
            last.end += end - start;
        } else {
            spans.push(Span { name, kind, thread, start, end });
        }
    }
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;

    #[test]
    fn scopes_arrive_from_workers_and_their_number_is_bounded() {
        let profiler = Profiler::default();
        (0..3 * MAX_SPANS).into_par_iter().for_each(|_| drop(profiler.scope("many")));
        drop(profiler.scope("late"));
        let spans = profiler.spans();
        assert_eq!(spans.len(), MAX_SPANS + 1);
        assert!(spans[..MAX_SPANS].iter().all(|span| span.thread > 0));
        assert_eq!((spans[MAX_SPANS].name, spans[MAX_SPANS].thread), ("late", 0));
    }
}
