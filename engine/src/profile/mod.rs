//! Frame times: how they are measured, kept, stored and compared. Knows nothing of what it times.

mod culprits;
mod file;
mod history;
mod spans;
mod statistics;
mod summary;
mod trace;

pub use culprits::Culprit;
pub use file::{Chapter, Columns, Measures, Profile, Run, VERSION};
pub use history::{Counters, Frame, History};
pub use spans::{Profiler, Scope, Span, SpanKind};
pub use statistics::{Stats, mean};
pub use trace::Trace;
