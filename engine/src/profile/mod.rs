//! Frame times: how they are measured, kept, stored and compared. Knows nothing of what it times.

mod culprits;
mod file;
mod history;
mod spans;
mod statistics;
mod summary;
mod trace;

#[doc(hidden)]
pub use culprits::Culprit;
pub use file::{Chapter, Columns, Measures, Profile, Run};
pub use history::{Counters, Frame, History};
pub use spans::{Profiler, Scope, Span, SpanKind};
pub use statistics::Stats;
#[doc(hidden)]
pub use statistics::mean;
#[doc(hidden)]
pub use trace::Trace;
