//! A square to paint leaves on, stroke by stroke.

use moonwake::prelude::*;

/// X runs right and Y up, from 0 to 1. What leaves one edge comes in at the other.
pub struct Canvas(Vec<Vec4>);

impl Canvas {
    /// In texels.
    pub const SIDE: u32 = 256;

    /// Clear, but in a colour, which filtering mixes into the edges of what is painted.
    pub fn new(color: Vec3) -> Self {
        Self(vec![color.extend(0.0); Self::SIDE.pow(2) as usize])
    }

    /// At texture coordinates.
    pub fn texel(&self, uv: Vec2) -> Vec4 {
        self.0[Self::index(vec2(uv.x, 1.0 - uv.y) * Self::SIDE as f32)]
    }

    fn index(texel: Vec2) -> usize {
        let wrapped = texel.floor().as_ivec2() & (Self::SIDE as i32 - 1);
        wrapped.y as usize * Self::SIDE as usize + wrapped.x as usize
    }

    /// A pointed leaf that is folded along its rib, so that its upper half is the lighter.
    pub fn leaf(&mut self, root: Vec2, tip: Vec2, width: f32, color: Vec3) {
        self.stroke(root, tip, |along| 2.0 * width * along * (1.0 - along), color);
    }

    /// A blade or a branch that tapers along a smooth curve.
    pub fn stem(&mut self, points: &[Vec2], widths: [f32; 2], colors: [Vec3; 2]) {
        const PIECES: u32 = 8;
        for t in steps(PIECES).take(PIECES as usize) {
            let [from, to] = [t, t + 1.15 / PIECES as f32].map(|t| spline(points, t));
            let half_width = |along: f32| widths[0].lerp(widths[1], t + along / PIECES as f32) / 2.0;
            self.stroke(from, to, half_width, colors[0].lerp(colors[1], t));
        }
    }

    fn stroke(&mut self, from: Vec2, to: Vec2, half_width: impl Fn(f32) -> f32, color: Vec3) {
        let side = Self::SIDE as f32;
        let (from, to, margin) = (from * side, to * side, half_width(0.0).max(half_width(0.5)) * side + 1.0);
        let (way, length) = (to - from).normalize_and_length();
        let (min, max) = ((from.min(to) - margin).as_ivec2(), (from.max(to) + margin).as_ivec2());
        for texel in (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| vec2(x as f32, y as f32) + 0.5)) {
            let (along, across) = ((texel - from).dot(way) / length, way.perp_dot(texel - from));
            let cover = (half_width(along) * side - across.abs() + 0.5).min(1.0);
            if (0.0..=1.0).contains(&along) && cover > 0.0 {
                let paint = color * if across * way.x > 0.0 { 1.12 } else { 0.85 };
                let under = &mut self.0[Self::index(texel)];
                *under = under.lerp(paint.extend(1.0), cover);
            }
        }
    }
}
