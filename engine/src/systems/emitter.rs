//! What gives birth to particles and to trails' points.

mod births;
mod check;

use std::sync::Arc;

use glam::{Vec3, Vec4};

pub use self::births::EmitterProgress;
pub(crate) use self::check::WrongField;
use crate::assets::{Handle, Texture};
use crate::geometry::Animated;

/// Spawns particles or, if its entity has a [`Trail`](super::Trail), that trail's points. A component.
///
/// Its animated values run over the emitter's life, and are read at each birth.
#[derive(Clone, Debug, PartialEq)]
pub struct Emitter {
    /// While this is off nothing is born, and the emitter's life stands still.
    pub enabled: bool,
    /// The length of the emitter's life, in seconds.
    pub duration: f32,
    /// Whether it then starts again, or stops.
    pub looping: bool,
    /// Births each second.
    pub rate: Animated<f32>,
    /// Births for each metre that it moves, on top of those.
    pub rate_per_metre: Animated<f32>,
    /// Births at set moments of each life.
    pub bursts: Vec<Burst>,
    /// Where they are born.
    pub shape: Shape,
    /// How long each lives, in seconds.
    pub lifetime: Animated<f32>,
    /// At birth, in the emitter's own space, in metres a second.
    pub velocity: Animated<Vec3>,
    /// The greatest speed that is added in a random direction.
    pub spread: Animated<f32>,
    /// The share of the emitter's own velocity that is added.
    pub inherit_velocity: f32,
    /// In the world, in metres a second squared.
    pub gravity: Vec3,
    /// How quickly they take on the wind's velocity, for each second.
    pub drag: f32,
    /// The air's velocity in the world, in metres a second. It acts through `drag`.
    pub wind: Vec3,
    /// How they look. Each particle keeps the style that it was born with.
    pub style: Arc<Style>,
    /// Picks other random numbers.
    pub seed: u64,
    /// How far it has got. Set it to its default to start again.
    pub progress: EmitterProgress,
}

impl Default for Emitter {
    /// One that emits nothing yet.
    fn default() -> Self {
        Self {
            enabled: true,
            duration: 1.0,
            looping: true,
            rate: 0.0.into(),
            rate_per_metre: 0.0.into(),
            bursts: Vec::new(),
            shape: Shape::Point,
            lifetime: 1.0.into(),
            velocity: Vec3::ZERO.into(),
            spread: 0.0.into(),
            inherit_velocity: 0.0,
            gravity: Vec3::ZERO,
            drag: 0.0,
            wind: Vec3::ZERO,
            style: Arc::default(),
            seed: 0,
            progress: EmitterProgress::default(),
        }
    }
}

/// Many births at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Burst {
    /// Seconds into the emitter's life.
    pub time: f32,
    /// How many.
    pub count: u32,
}

/// What births are evenly spread over, around the emitter's origin and in its own space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// The origin itself.
    Point,
    /// A ball of this radius.
    Sphere(f32),
    /// A disc of this radius, across Y.
    Disc(f32),
    /// A box with these sides.
    Box(Vec3),
}

/// How particles or a ribbon are drawn. Its animated values run over each particle's own life, with
/// the random factors that it drew at birth.
#[derive(Clone, Debug, PartialEq)]
pub struct Style {
    /// The radius or half-width, in metres.
    pub size: Animated<f32>,
    /// Linear colour and opacity.
    pub color: Animated<Vec4>,
    /// Multiplies the colour and the opacity. A particle with none is a soft ball.
    pub texture: Option<Handle<Texture>>,
    /// Above 0 it shines by itself, with white this bright in cd/m². At 0 it is lit like any surface.
    pub glow: f32,
    /// Whether it adds its light and hides nothing.
    pub additive: bool,
    /// It fades over this many metres in front of a surface. With none, over its own size.
    pub softness: Option<f32>,
    /// A particle is drawn out over the way that it travels in this many seconds.
    pub stretch: f32,
    /// Above 0, a particle starts at a random angle and turns either way at up to this many degrees a second.
    pub spin: f32,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            size: 0.1.into(),
            color: Vec4::ONE.into(),
            texture: None,
            glow: 0.0,
            additive: false,
            softness: None,
            stretch: 0.0,
            spin: 0.0,
        }
    }
}
