//! Why a frame was slow.

use super::{Columns, Measures, Stats};

/// How many parts are blamed for a frame, at most.
const MAX_CULPRITS: usize = 3;

/// A part is unusual when it is over its median by this share of that median...
const OVER_OWN_TIME: f64 = 0.1;

/// ...and by this share of its processor's median, so that a tiny part's jitter is not blamed.
const OVER_PROCESSOR_TIME: f64 = 0.02;

/// A part of a frame that took its time.
#[derive(Clone, Debug, PartialEq)]
pub struct Culprit {
    /// "system", "scope", "engine" or "pass".
    pub kind: &'static str,
    /// The part's name.
    pub name: String,
    /// What it took in this frame.
    pub milliseconds: f64,
    /// Its median, in milliseconds.
    pub usual: f64,
}

impl Culprit {
    /// How far it is over its median, in milliseconds.
    pub fn excess(&self) -> f64 {
        self.milliseconds - self.usual
    }
}

#[doc(hidden)]
impl<T> Measures<T> {
    /// Every part of [`Self::groups`] with its kind and name, except the engine's waiting, which is
    /// the effect of a slow GPU or of vsync and never a cause.
    pub fn work(&self) -> impl Iterator<Item = (&'static str, &str, &T)> {
        let groups = self.groups().into_iter();
        groups
            .flat_map(|(kind, group)| group.iter().map(move |(name, value)| (kind, name.as_str(), value)))
            .filter(|&(kind, name, _)| (kind, name) != ("engine", "wait"))
    }

    /// One part of [`Self::groups`].
    pub fn part(&self, kind: &str, name: &str) -> Option<&T> {
        self.groups().into_iter().find(|group| group.0 == kind)?.1.get(name)
    }

    /// The total of the processor that runs parts of this kind.
    pub fn processor(&self, kind: &str) -> &T {
        if kind == "pass" { &self.gpu_ms } else { &self.cpu_ms }
    }
}

#[doc(hidden)]
impl Columns {
    /// The parts of `frame` that are furthest over their `usual` medians, at most three. If none is
    /// unusual, the largest parts.
    pub fn culprits(&self, usual: &Measures<Stats>, frame: usize) -> Vec<Culprit> {
        self.culprits_among(usual, frame, |_| true)
    }

    /// As [`Self::culprits`], among the kinds that `is_suspect` accepts.
    pub(crate) fn culprits_among(
        &self,
        usual: &Measures<Stats>,
        frame: usize,
        is_suspect: impl Fn(&str) -> bool,
    ) -> Vec<Culprit> {
        let culprit = |(kind, name, column): (&'static str, &str, &Vec<f64>)| Culprit {
            kind,
            name: name.into(),
            milliseconds: column[frame],
            usual: usual.part(kind, name).map_or(0.0, |stats| stats.p50),
        };
        let ran = self.work().filter(|(kind, _, column)| is_suspect(kind) && column[frame] > 0.0);
        let (mut unusual, mut ordinary): (Vec<_>, Vec<_>) = ran.map(culprit).partition(|part| {
            part.excess() > (part.usual * OVER_OWN_TIME).max(usual.processor(part.kind).p50 * OVER_PROCESSOR_TIME)
        });
        unusual.sort_by(|a, b| b.excess().total_cmp(&a.excess()));
        ordinary.sort_by(|a, b| b.milliseconds.total_cmp(&a.milliseconds));
        let mut culprits = if unusual.is_empty() { ordinary } else { unusual };
        culprits.truncate(MAX_CULPRITS);
        culprits
    }

    /// The places of the `count` greatest values in `column`, greatest first.
    pub fn slowest(column: &[f64], count: usize) -> Vec<usize> {
        let greater = |a: &usize, b: &usize| column[*b].total_cmp(&column[*a]).then(a.cmp(b));
        let mut frames: Vec<usize> = (0..column.len()).collect();
        if count < frames.len() {
            frames.select_nth_unstable_by(count, greater);
            frames.truncate(count);
        }
        frames.sort_unstable_by(greater);
        frames
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spike_is_blamed_before_larger_parts_and_waiting_never_is() {
        let columns = Columns {
            frame_ms: vec![40.0; 3],
            cpu_ms: vec![0.3, 5.3, 0.3],
            gpu_ms: vec![40.0, 41.0, 40.0],
            systems: [("nap".into(), vec![0.1, 5.1, 0.1]), ("idle".into(), vec![0.0; 3])].into(),
            engine: [("wait".into(), vec![39.0, 90.0, 39.0])].into(),
            passes: [("sea".into(), vec![40.0, 41.0, 40.0])].into(),
            ..Columns::default()
        };
        let usual = columns.stats(0..3);
        let nap = Culprit { kind: "system", name: "nap".into(), milliseconds: 5.1, usual: 0.1 };
        assert_eq!(columns.culprits(&usual, 1), [nap]);
        let names: Vec<_> = columns.culprits(&usual, 0).into_iter().map(|part| part.name).collect();
        assert_eq!(names, ["sea", "nap"]);
    }

    #[test]
    fn the_slowest_come_first_and_ties_keep_their_order() {
        assert_eq!(Columns::slowest(&[1.0, 7.0, 3.0, 7.0], 3), [1, 3, 2]);
        assert_eq!(Columns::slowest(&[1.0, 2.0], 5), [1, 0]);
    }
}
