//! When the clouds are marched, and for which moment.
//!
//! A map takes many frames to march, so it is marched for the moment at which it will be fully shown. Meanwhile the
//! picture fades between the two maps before it. After a seek one map is marched at once.

use std::ops::Range;

use glam::{DVec2, Vec3};

/// A map is marched in this many slices, one for each step of the clock.
pub(super) const SLICES: u32 = 128;

/// Everything that a map depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Weather {
    /// Kilometres along X and Z.
    pub drift: DVec2,
    pub cover: f32,
    pub to_sun: Vec3,
    pub to_moon: Vec3,
}

impl Weather {
    /// Carries the change since `earlier` on, that many times over.
    fn carried_on(self, earlier: Self, times: f32) -> Self {
        let turned =
            |now: Vec3, then: Vec3| if now == then { now } else { (now + (now - then) * times).normalize_or(now) };
        Self {
            drift: self.drift + (self.drift - earlier.drift) * f64::from(times),
            cover: (self.cover + (self.cover - earlier.cover) * times).clamp(0.0, 1.0),
            to_sun: turned(self.to_sun, earlier.to_sun),
            to_moon: turned(self.to_moon, earlier.to_moon),
        }
    }

    /// Whether this is more than can happen smoothly in one frame.
    fn is_far_from(&self, other: &Self) -> bool {
        self.drift.distance(other.drift) > 0.05
            || (self.cover - other.cover).abs() > 0.01
            || self.to_sun.distance(other.to_sun).max(self.to_moon.distance(other.to_moon)) > 0.01
    }
}

/// One of the three maps, and what it holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Key {
    pub map: usize,
    pub weather: Weather,
}

pub(super) struct Keys {
    pub now: Weather,
    pub shown: [Key; 2],
    /// The map in the making, and which of its slices this frame marches.
    pub next: Key,
    pub due: Range<u32>,
    /// The weather when that map was begun.
    begun: Weather,
}

impl Keys {
    /// Has one whole map marched in this frame, and shown.
    pub(super) fn new(now: Weather) -> Self {
        let key = Key { map: 0, weather: now };
        Self { now, shown: [key; 2], next: key, due: 0..SLICES, begun: now }
    }

    /// Moves on to a frame that is `steps` of the clock later, or with `None` after a seek.
    /// Says whether the clouds change.
    pub(super) fn advance(&mut self, now: Weather, steps: Option<u32>) -> bool {
        if [self.next, self.shown[0], self.shown[1]].iter().all(|key| key.weather == now) {
            (self.now, self.due) = (now, self.due.end..self.due.end);
            return false;
        }
        let Some(steps) = steps.filter(|_| !now.is_far_from(&self.now)) else {
            *self = Self::new(now);
            return true;
        };
        // A slow device falls behind, and does not get slower still.
        let count = steps.clamp(1, 3);
        let mut first = self.due.end;
        if first == SLICES {
            let slices_since = if self.next == self.shown[1] { count } else { SLICES };
            self.shown = [self.shown[1], self.next];
            let weather = now.carried_on(self.begun, 2.0 * SLICES as f32 / slices_since as f32);
            (self.next, self.begun, first) = (Key { map: (self.next.map + 1) % 3, weather }, now, 0);
        }
        (self.now, self.due) = (now, first..SLICES.min(first + count));
        true
    }

    /// From the earlier shown map to the later.
    pub(super) fn fade(&self) -> f32 {
        self.due.end as f32 / SLICES as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(step: u32) -> Weather {
        Weather { drift: DVec2::X * f64::from(step) / 4096.0, cover: 0.5, to_sun: Vec3::Y, to_moon: Vec3::X }
    }

    #[test]
    fn each_frame_marches_one_slice_of_a_hidden_map_and_the_fade_keeps_up_with_the_wind() {
        let mut keys = Keys::new(at(0));
        for step in 1..1000 {
            assert!(keys.advance(at(step), Some(1)) && keys.due.len() == 1);
            assert!(keys.shown.iter().all(|key| key.map != keys.next.map));
            let shown = keys.shown[0].weather.drift.lerp(keys.shown[1].weather.drift, keys.fade().into());
            assert!(step < 2 * SLICES || shown.distance(at(step).drift) < 1.5 / 4096.0, "{shown} at {step}");
        }
        assert!(keys.advance(at(990), None) && keys.due == (0..SLICES));
    }

    #[test]
    fn still_weather_is_reached_exactly_and_then_costs_nothing() {
        let mut keys = Keys::new(at(0));
        assert!(!keys.advance(at(0), Some(1)) && keys.due.is_empty());
        assert!((0..5 * SLICES).any(|_| !keys.advance(at(1), Some(0))));
        assert!(keys.due.is_empty() && keys.shown.iter().all(|key| key.weather == at(1)));
    }
}
