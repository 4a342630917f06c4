//! Where everything is. Points are X and Z in metres; the sea lies toward +Z.

use moonwake::prelude::*;

use super::{beach_point, deck_height, ground_height};

/// A rectangle on the map.
#[derive(Clone, Copy, Debug)]
pub struct Plot {
    pub min: Vec2,
    pub max: Vec2,
}

impl Plot {
    pub fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// How far outside it the point lies, or 0.
    pub fn distance(self, point: Vec2) -> f32 {
        point.distance(point.clamp(self.min, self.max))
    }
}

/// Somewhere to sit.
#[derive(Clone, Copy, Debug)]
pub struct Seat {
    /// The middle of the surface that is sat on.
    pub top: Vec3,
    /// The way the sitter faces: a unit vector in X and Z.
    pub facing: Vec2,
}

/// The height of the terrace, and of the pier that runs out from it.
pub const FLOOR: f32 = 1.25;
pub const TERRACE: Plot = Plot { min: vec2(3.0, -21.5), max: vec2(20.0, -11.0) };

/// Three treads that lead from the terrace down to the sand.
pub const STEPS: Plot = Plot { min: vec2(7.0, -11.0), max: vec2(9.4, -9.95) };
pub const TREADS: u32 = 3;
pub const RISER: f32 = 0.16;

/// The outline of the bar's eaves, and the heights of the eaves and the ridge above the terrace.
pub const ROOF: Plot = Plot { min: vec2(3.2, -21.6), max: vec2(12.4, -14.6) };
pub const EAVES: f32 = 2.55;
pub const RIDGE: f32 = 5.3;

/// The bar's top, and its height above the terrace. Guests are on its +Z side.
pub const COUNTER: Plot = Plot { min: vec2(4.6, -16.95), max: vec2(9.4, -16.25) };
pub const COUNTER_HEIGHT: f32 = 1.08;

/// The store room behind the bar, whose door is in its +Z wall.
pub const STORE: Plot = Plot { min: vec2(4.3, -20.7), max: vec2(11.3, -18.6) };

/// The box around the pool's water.
pub const POOL: Plot = Plot { min: vec2(13.9, -18.6), max: vec2(18.7, -15.4) };

/// A gap in the dune grass behind the landing ground.
pub const CLEARING: Plot = Plot { min: vec2(-29.0, -13.0), max: vec2(-24.0, -5.0) };

/// The middles of the terrace's tables.
pub const TABLES: [Vec2; 2] = [vec2(4.9, -12.8), vec2(11.6, -12.8)];

/// Where torches stand. The last is on the pier.
pub const TORCHES: [Vec2; 5] = [vec2(6.3, -9.7), vec2(10.1, -9.7), vec2(-2.6, -9.6), vec2(21.0, -7.6), vec2(16.2, 1.0)];

/// The height of whatever one would stand on at X and Z: sand, steps, terrace or deck.
pub fn floor_height(point: Vec2) -> f32 {
    if TERRACE.distance(point) == 0.0 {
        FLOOR
    } else if STEPS.distance(point) == 0.0 {
        FLOOR - RISER * ((point.y - STEPS.min.y) / STEPS.size().y * TREADS as f32).ceil()
    } else {
        deck_height(point).unwrap_or_else(|| ground_height(point))
    }
}

/// The point on the floor at X and Z.
pub fn on_floor(point: Vec2) -> Vec3 {
    vec3(point.x, floor_height(point), point.y)
}

/// The middle of the camp fire, on the sand.
pub fn hearth() -> Vec3 {
    on_floor(beach_point(3.0, 4.6))
}

/// The middles of three logs around the fire, each 1.7 m long. The side toward the sea is open.
pub fn fire_seats() -> [Seat; 3] {
    [-78.0_f32, 4.0, 82.0].map(|degrees| {
        let facing = Vec2::from_angle(degrees.to_radians()).rotate(Vec2::Y);
        Seat { top: on_floor(hearth().xz() - facing * 1.75) + Vec3::Y * 0.4, facing }
    })
}

/// The bar's stools, whose foot rings are 0.3 m above the terrace.
pub fn stools() -> [Seat; 4] {
    [5.3, 6.4, 7.5, 8.6].map(|x| Seat { top: vec3(x, FLOOR + 0.76, COUNTER.max.y + 0.42), facing: Vec2::NEG_Y })
}
