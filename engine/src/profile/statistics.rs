//! Summaries of many samples.

use serde::{Deserialize, Serialize};

/// How a measure is spread over the frames of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stats {
    /// The mean.
    pub mean: f64,
    /// The median.
    pub p50: f64,
    /// The least value that 95% of the samples do not exceed.
    pub p95: f64,
    /// The same for 99%.
    pub p99: f64,
    /// The greatest.
    pub max: f64,
}

impl Stats {
    /// All 0 if there are no samples.
    pub fn of(samples: &[f64]) -> Self {
        if samples.is_empty() {
            return Self::default();
        }
        let mut sorted = samples.to_vec();
        sorted.sort_unstable_by(f64::total_cmp);
        let percentile = |percent: usize| sorted[(sorted.len() * percent).div_ceil(100) - 1];
        Self {
            mean: mean(samples),
            p50: percentile(50),
            p95: percentile(95),
            p99: percentile(99),
            max: percentile(100),
        }
    }
}

/// The arithmetic mean of at least one sample.
pub fn mean(samples: &[f64]) -> f64 {
    samples.iter().sum::<f64>() / samples.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_samples_by_rank() {
        let samples: Vec<f64> = (1..=200).rev().map(f64::from).collect();
        assert_eq!(Stats::of(&samples), Stats { mean: 100.5, p50: 100.0, p95: 190.0, p99: 198.0, max: 200.0 });
        assert_eq!(Stats::of(&[7.0]).p50, 7.0);
    }
}
