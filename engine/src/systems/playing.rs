//! The clock and the fade of one clip.

use glam::FloatExt;

use crate::assets::Clip;

/// A clip that an [`Animator`](super::Animator) is playing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playing {
    /// How far into the clip it is after the last step, in seconds.
    pub time: f64,
    /// 1 is as it was made, 0 holds it, and less plays it backward.
    pub speed: f32,
    /// Whether it starts again at its end. Otherwise it holds its last pose.
    pub looping: bool,
    clip: usize,
    duration: f64,
    /// What the last step added to `time`, before it was wrapped.
    stepped: f64,
    weight: f32,
    weight_before: f32,
    /// The weight that it has or is fading to, and the seconds until then.
    goal: f32,
    fade_left: f64,
    /// Whether a step has seen it silent, and so has put back what it moved.
    is_spent: bool,
}

impl Playing {
    pub(super) fn new(index: usize, clip: &Clip) -> Self {
        Self {
            time: 0.0,
            speed: 1.0,
            looping: true,
            clip: index,
            duration: clip.duration.into(),
            stepped: 0.0,
            weight: 1.0,
            weight_before: 1.0,
            goal: 1.0,
            fade_left: 0.0,
            is_spent: false,
        }
    }

    /// Its index in [`Animator::clips`](super::Animator::clips).
    pub fn clip(&self) -> usize {
        self.clip
    }

    /// Its share of the pose, from 0 to 1.
    pub fn weight(&self) -> f32 {
        self.weight
    }

    /// Whether it does not loop, and has reached the end that it was heading for.
    pub fn has_finished(&self) -> bool {
        !self.looping && if self.speed < 0.0 { self.time <= 0.0 } else { self.time >= self.duration }
    }

    /// Sets `speed`.
    pub fn at_speed(&mut self, speed: f32) -> &mut Self {
        self.speed = speed;
        self
    }

    /// Sets `time`.
    pub fn at_time(&mut self, seconds: f64) -> &mut Self {
        (self.time, self.stepped) = (seconds, 0.0);
        self
    }

    /// Turns `looping` off.
    pub fn once(&mut self) -> &mut Self {
        self.looping = false;
        self
    }

    pub(super) fn goal(&self) -> f32 {
        self.goal
    }

    pub(super) fn is_silent(&self) -> bool {
        self.weight == 0.0 && self.goal == 0.0
    }

    pub(super) fn silence(&mut self) {
        self.fade_to(0.0, 0.0);
    }

    pub(super) fn fade_to(&mut self, goal: f32, seconds: f32) {
        (self.goal, self.fade_left) = (goal, seconds.max(0.0).into());
        if self.fade_left == 0.0 {
            (self.weight, self.weight_before) = (goal, goal);
        }
    }

    /// Moves the clock and the fade on, and says whether the clip is still needed.
    pub(super) fn advance(&mut self, seconds: f64) -> bool {
        let reached = self.time + seconds * f64::from(self.speed);
        let wrapped = self.wrap(reached);
        self.stepped = if self.looping { reached } else { wrapped } - self.time;
        self.time = wrapped;

        self.weight_before = self.weight;
        // The margin keeps rounding from adding a step to a fade.
        let is_fading = self.fade_left > seconds + 1e-6;
        self.weight =
            if is_fading { self.weight.lerp(self.goal, (seconds / self.fade_left) as f32) } else { self.goal };
        self.fade_left = if is_fading { self.fade_left - seconds } else { 0.0 };

        let is_needed = !self.is_spent;
        self.is_spent = self.is_silent();
        is_needed
    }

    /// The time in the clip and the weight, between the last two steps.
    pub(super) fn shown(&self, blend: f32) -> (f32, f32) {
        let time = self.wrap(self.time - self.stepped * f64::from(1.0 - blend));
        (time as f32, self.weight.lerp(self.weight_before, 1.0 - blend))
    }

    fn wrap(&self, time: f64) -> f64 {
        if self.looping && self.duration > 0.0 {
            time.rem_euclid(self.duration)
        } else {
            time.min(self.duration).max(0.0)
        }
    }
}
