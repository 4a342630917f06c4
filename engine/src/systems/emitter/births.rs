//! When and where an emitter gives birth within a step.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::{Emitter, Shape};
use crate::geometry::{Channels, Random};
use crate::systems::{Look, Motion, Particle, Placement};

/// How far an [`Emitter`] has got. It is opaque, and its default is the start.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EmitterProgress {
    /// Since its first life began.
    seconds: f64,
    /// How far it has moved, in metres.
    odometer: f64,
    /// The part of a birth that is left over from the last step.
    owed: f64,
    /// The last step's births as shares of it, kept only for the memory.
    moments: Vec<f32>,
}

/// A new particle or point, as it is at the end of its first step.
#[derive(Clone, Debug, PartialEq)]
pub struct Birth {
    /// Where it is.
    pub particle: Particle,
    /// What acts on it.
    pub motion: Motion,
    /// How it looks.
    pub look: Look,
    /// When it was born, as a share of the step.
    pub moment: f32,
    /// The same, as a share of the emitter's life.
    pub life: f32,
    /// The emitter's odometer then, in metres.
    pub distance: f64,
}

impl Emitter {
    /// Whether it is on, and its life has not ended.
    pub fn is_emitting(&self) -> bool {
        self.enabled && (self.looping || self.progress.seconds < f64::from(self.duration))
    }

    /// How far it has moved, in metres.
    pub fn odometer(&self) -> f64 {
        self.progress.odometer
    }

    /// Runs the emitter for one step of `dt` seconds, and gives its births in order. Those beyond `room` are dropped.
    #[doc(hidden)]
    pub fn emit<'a>(
        &'a mut self,
        placement: &'a Placement,
        dt: f32,
        room: usize,
        random: &Random,
    ) -> impl ExactSizeIterator<Item = Birth> + use<'a> {
        let EmitterProgress { seconds, odometer, .. } = self.progress;
        let mut random = random.branch(self.seed);
        let moved = Vec3::from(placement.now.translation - placement.before.translation);
        self.progress.odometer += f64::from(moved.length());
        self.progress.moments.clear();
        if self.is_emitting() {
            self.find_moments(moved.length(), dt, room, &mut random);
            self.progress.seconds += f64::from(dt);
        }

        let emitter = &*self;
        let motion = Motion { acceleration: emitter.gravity + emitter.wind * emitter.drag, drag: emitter.drag };
        emitter.progress.moments.iter().map(move |&moment| {
            let (pose, life) = (placement.shown(moment), emitter.life_at(seconds + f64::from(moment * dt)));
            let mut particle = Particle {
                position: pose.transform_point3(emitter.shape.sample(&mut random)),
                velocity: pose.transform_vector3(emitter.velocity.sample(life, &mut random))
                    + in_ball(emitter.spread.sample(life, &mut random), &mut random)
                    + moved * (emitter.inherit_velocity / dt),
                age: 0.0,
                lifetime: emitter.lifetime.sample(life, &mut random),
            };
            particle.advance(&motion, dt * (1.0 - moment));
            let (look, distance) = (Look::varied(&emitter.style, &mut random), f64::from(moment * moved.length()));
            Birth { particle, motion, look, moment, life, distance: odometer + distance }
        })
    }

    fn life_at(&self, seconds: f64) -> f32 {
        let lives = seconds / f64::from(self.duration);
        (if self.looping { lives - lives as u64 as f64 } else { lives.min(1.0) }) as f32
    }

    fn find_moments(&mut self, metres: f32, dt: f32, room: usize, random: &mut Random) {
        let (start, step, duration) = (self.progress.seconds, f64::from(dt), f64::from(self.duration));
        // The share of the step before the emitter's life ends.
        let share = if self.looping { 1.0 } else { ((duration - start) / step).min(1.0) };
        let life = self.life_at(start + step * share / 2.0);
        let per_step = f64::from(self.rate.sample(life, random)) * step
            + f64::from(self.rate_per_metre.sample(life, random)) * f64::from(metres);
        let EmitterProgress { owed, moments, .. } = &mut self.progress;

        for burst in &self.bursts {
            let time = f64::from(burst.time);
            let fired_before = |end: f64| match self.looping {
                true => ((end - time) / duration).ceil().max(0.0),
                false => f64::from(time < end),
            };
            for round in fired_before(start) as u64..fired_before(start + step) as u64 {
                let moment = ((time + round as f64 * duration - start) / step).clamp(0.0, 1.0);
                moments.resize(room.min(moments.len() + burst.count as usize), moment as f32);
            }
        }

        let (before, due, has_bursts) = (*owed, *owed + per_step * share, !moments.is_empty());
        let count = (due as usize).min(room - moments.len());
        *owed = due.fract();
        // Each is born as its share falls due, so a fast emitter leaves no clumps. A cap thins them evenly.
        let stride = due.floor() / count as f64;
        moments.extend((1..=count).map(|birth| ((birth as f64 * stride - before) / per_step).min(1.0) as f32));
        if has_bursts {
            moments.sort_unstable_by(f32::total_cmp);
        }
    }
}

impl Shape {
    fn sample(self, random: &mut Random) -> Vec3 {
        match self {
            Self::Point => Vec3::ZERO,
            Self::Sphere(radius) => in_ball(radius, random),
            Self::Disc(radius) => {
                let Vec2 { x, y } = Vec2::from_angle(random.unit() * TAU) * radius * random.unit().sqrt();
                Vec3::new(x, 0.0, y)
            }
            Self::Box(sides) => sides * Vec3::from_channels(|_| random.unit() - 0.5),
        }
    }
}

fn in_ball(radius: f32, random: &mut Random) -> Vec3 {
    if radius == 0.0 { Vec3::ZERO } else { random.direction() * radius * random.unit().cbrt() }
}
