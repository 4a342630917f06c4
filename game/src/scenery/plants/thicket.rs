//! Plants as painted cards that face the bay.

use moonwake::prelude::*;

use super::sprites::Sprite;
use crate::scenery::kit::level;

/// The X and Z that cards face.
const AUDIENCE: Vec2 = vec2(0.0, 60.0);

pub fn toward_audience(place: Vec3) -> Vec3 {
    level((AUDIENCE - place.xz()).normalize(), 0.0)
}

/// Cards that will be one mesh.
pub struct Thicket {
    cards: Vec<Mesh>,
    pub random: Random,
}

impl Thicket {
    pub fn new(seed: u64) -> Self {
        Self { cards: Vec::new(), random: Random::new(seed) }
    }

    /// One card of this width and height, turned aside by up to `stray` radians. It leans back, so that it has a top
    /// when seen from the air, and its normals fan out as a rounded mass's would.
    pub fn card(&mut self, sprite: Sprite, foot: Vec3, size: Vec2, stray: f32, tint: Vec3) {
        let front = toward_audience(foot).rotate_y(self.random.range(-stray..stray));
        let (right, is_mirrored) = (Vec3::Y.cross(front), self.random.unit() < 0.5);
        let up = Vec3::Y - front * 0.3 + right * self.random.range(-0.1..0.1);
        let mut card = Mesh::sheet(1, 1, |uv| foot + right * (uv.x - 0.5) * size.x + up * (0.92 - uv.y) * size.y);
        for (uv, normal) in card.uvs.iter_mut().zip(&mut card.normals) {
            *normal = (front * 0.5 + right * (uv.x - 0.5) * 1.4 + Vec3::Y * (1.3 - uv.y)).normalize();
            *uv = sprite.in_atlas(if is_mirrored { uv.with_x(1.0 - uv.x) } else { *uv });
        }
        self.cards.push(card.colored(tint));
    }

    /// From blue-green to yellow-green, in drifts.
    pub fn tint(&mut self, place: Vec3) -> Vec3 {
        let warmth = 0.45 + 0.6 * noise(place.xz() / 26.0, 256, 56) + self.random.range(-0.35..0.35);
        vec3(0.42, 0.6, 0.8).lerp(vec3(1.15, 0.98, 0.75), warmth.clamp(0.0, 1.0)) * self.random.range(0.7..1.05)
    }

    /// A forest tree whose crown is about this wide. Now and then it is one that stands above the rest.
    pub fn tree(&mut self, foot: Vec3, width: f32) {
        let (kind, tint) = (self.random.unit(), self.tint(foot));
        let (sprite, shape) = match kind {
            ..0.07 => (Sprite::Umbrella, vec2(1.15, 1.1)),
            ..0.55 => (Sprite::Crown, vec2(1.0, 0.66)),
            _ => (Sprite::RaggedCrown, vec2(1.1, 0.6)),
        };
        let size = shape * width * self.random.range(0.75..1.2);
        self.card(sprite, foot, size, 0.35, tint);
    }

    /// A palm that is too far away for its leaflets to count. Returns its trunk.
    pub fn palm(&mut self, foot: Vec3, height: f32) -> Mesh {
        let (lean, tint) = (self.random.direction().with_y(0.0) * height * 0.22, self.tint(foot));
        let top = foot + lean + Vec3::Y * height;
        self.card(Sprite::PalmTop, top + vec3(0.0, -2.3, 0.0) + toward_audience(top) * 0.9, vec2(6.6, 5.4), 0.3, tint);
        let path = [(foot, 0.22), (foot + lean * 0.75 + Vec3::Y * height * 0.55, 0.16), (top, 0.13)];
        let right = Vec3::Y.cross(toward_audience(foot));
        Mesh::loft(&path.map(|(middle, radius)| [middle + right * radius, middle - right * radius]))
            .colored(vec3(0.24, 0.2, 0.15))
    }

    /// Several cards that cross, for a bush of about this radius that may be seen from near.
    pub fn bush(&mut self, foot: Vec3, radius: f32) {
        let (tint, kind) = (self.tint(foot), self.random.unit());
        for (sprite, share) in [(Sprite::RaggedCrown, 2.2), (Sprite::Bush, 1.8)] {
            let place = foot + self.random.direction().with_y(-0.2) * radius * 0.6;
            self.card(sprite, place, vec2(1.1, 0.7) * radius * share, 0.7, tint);
        }
        if kind < 0.45 {
            let sprite = if kind < 0.2 { Sprite::Banana } else { Sprite::Pandanus };
            let place = foot + self.random.direction().with_y(0.0) * radius;
            self.card(sprite, place, Vec2::splat(1.5 + 0.8 * radius), 0.4, tint * 1.1);
        }
    }

    /// Every `nth` card, grown about its foot to fill the gaps, for when they are far away.
    pub fn thinned(&self, nth: usize) -> Mesh {
        let grown = |card: &Mesh| {
            let (mut card, foot) = (card.clone(), card.positions[2].midpoint(card.positions[3]));
            card.positions.iter_mut().for_each(|point| *point = foot + (*point - foot) * vec3(1.5, 1.1, 1.5));
            card
        };
        self.cards.iter().step_by(nth).map(grown).collect()
    }

    /// The nearest come first, and hide what they can of the rest.
    pub fn into_mesh(mut self) -> Mesh {
        self.cards.sort_by_key(|card| card.positions[0].xz().distance(AUDIENCE).to_bits());
        self.cards.into_iter().collect()
    }
}
