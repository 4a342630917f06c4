//! The short table that ends a profiled run.

use std::fmt;

use super::{Columns, Profile, Stats};

/// How many of each group's parts are listed: those with the greatest mean, and the one with the worst frame.
const ROWS_PER_GROUP: usize = 4;

impl Profile {
    /// The least render size over the output size in any frame, or 1 if it was never lowered.
    pub fn least_render_scale(&self) -> f64 {
        self.samples.counters.get("render_scale").into_iter().flatten().copied().fold(1.0, f64::min)
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [width, height] = self.run.size;
        writeln!(out, "{} frames at {width}x{height} on {}", self.frames, self.run.device)?;
        if self.frames == Columns::MAX_FRAMES {
            writeln!(out, "That is the most that a profile holds; later frames are left out.")?;
        }
        let least_scale = self.least_render_scale();
        if least_scale < 1.0 {
            writeln!(out, "The resolution was lowered, to as little as {:.0}% a side.", least_scale * 100.0)?;
        }
        writeln!(out, "{:<26}{:>9}{:>9}{:>9}{:>9}{:>9}", "ms", "mean", "p50", "p95", "p99", "max")?;
        let mut row = |name: &str, Stats { mean, p50, p95, p99, max }: &Stats| {
            writeln!(out, "{name:<26}{mean:>9.3}{p50:>9.3}{p95:>9.3}{p99:>9.3}{max:>9.3}")
        };
        self.stats.totals().into_iter().try_for_each(|(name, stats)| row(name, stats))?;
        for (kind, group) in self.stats.groups() {
            let mut parts: Vec<_> = group.iter().collect();
            parts.sort_by(|a, b| b.1.mean.total_cmp(&a.1.mean));
            let worst = parts.iter().map(|(_, stats)| stats.max).fold(0.0, f64::max);
            for (rank, (name, stats)) in parts.into_iter().enumerate() {
                if rank < ROWS_PER_GROUP || stats.max == worst {
                    row(&format!("  {kind} {name}"), stats)?;
                }
            }
        }
        Ok(())
    }
}
