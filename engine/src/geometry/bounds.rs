//! Boxes, and the volume that a view can see.

use glam::{Affine3A, BVec3, Mat3A, Mat4, Vec3, Vec3A, Vec4};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The least corner.
    pub min: Vec3,
    /// The greatest corner.
    pub max: Vec3,
}

impl Default for Bounds {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Bounds {
    /// Holds nothing, and adds nothing to a union.
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    /// The least box that holds `points`.
    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    /// The box that reaches `reach` from `centre` along each axis.
    pub fn around(centre: Vec3, reach: Vec3) -> Self {
        Self { min: centre - reach, max: centre + reach }
    }

    /// The least box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether it holds no point at all.
    pub fn is_empty(&self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// The middle.
    pub fn centre(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    /// The length along each axis.
    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    /// One of the eight corners. Bits 0, 1 and 2 of `number` choose the greater X, Y and Z.
    pub(crate) fn corner(&self, number: u8) -> Vec3 {
        Vec3::select(BVec3::from([1, 2, 4].map(|bit| number & bit != 0)), self.max, self.min)
    }

    /// A point's place along a curve through the box that keeps near points near.
    pub(crate) fn morton_code(&self, point: Vec3) -> u32 {
        let cell = ((point - self.min) / self.size().max_element() * 1023.0).as_uvec3();
        let spread = [(16, 0x0300_00ff_u32), (8, 0x0300_f00f), (4, 0x030c_30c3), (2, 0x0924_9249)];
        spread.iter().fold(cell, |bits, &(shift, mask)| (bits | bits << shift) & mask).dot([1, 2, 4].into())
    }

    /// The least box that holds this one after `matrix` has moved it.
    pub fn transformed(&self, matrix: &Affine3A) -> Self {
        if self.is_empty() {
            return Self::EMPTY;
        }
        let axes = Mat3A::from_cols(matrix.x_axis.abs(), matrix.y_axis.abs(), matrix.z_axis.abs());
        Self::around(matrix.transform_point3(self.centre()), axes * (self.size() * 0.5))
    }
}

/// The volume that a projection can see.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frustum {
    /// Each is positive on its inner side.
    planes: [Vec4; 6],
}

impl Frustum {
    /// What `clip_from_world` puts inside Vulkan's clip volume.
    pub fn new(clip_from_world: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        Self { planes: [w + x, w - x, w + y, w - y, z, w - z] }
    }

    /// The same volume in a model's space, given the rows of its matrix.
    pub(crate) fn in_model(&self, [x, y, z]: [Vec4; 3]) -> Self {
        Self { planes: self.planes.map(|plane| Mat4::from_cols(x, y, z, Vec4::W) * plane) }
    }

    /// Whether all of the box can be seen.
    pub(crate) fn holds(&self, bounds: &Bounds) -> bool {
        self.is_within(bounds.centre(), bounds.size() * -0.5)
    }

    /// False only if none of the box can be seen, or if it is empty or not a number.
    pub fn touches(&self, bounds: &Bounds) -> bool {
        self.is_within(bounds.centre(), bounds.size() * 0.5)
    }

    fn is_within(&self, centre: Vec3, reach: Vec3) -> bool {
        let (centre, reach) = (centre.extend(1.0), Vec3A::from(reach));
        self.planes.iter().all(|plane| plane.dot(centre) + Vec3A::from_vec4(plane.abs()).dot(reach) >= 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Camera, View};

    #[test]
    fn a_turned_box_grows_to_hold_its_corners() {
        let turned = Bounds::around(Vec3::ZERO, Vec3::ONE).transformed(&Affine3A::from_rotation_y(45_f32.to_radians()));
        assert!(turned.max.abs_diff_eq(Vec3::new(2_f32.sqrt(), 1.0, 2_f32.sqrt()), 1e-5));
    }

    #[test]
    fn a_frustum_keeps_what_reaches_into_view_and_drops_the_rest() {
        let view = View::new(Camera::with_fov(90.0), Affine3A::IDENTITY, [100, 100].into());
        let frustum = Frustum::new(view.clip_from_world());
        let sees = |x, z| frustum.touches(&Bounds::around(Vec3::new(x, 0.0, z), Vec3::ONE));
        assert!(sees(0.0, -1e6) && sees(11.9, -10.0) && sees(0.0, 0.5));
        assert!(!sees(12.1, -10.0) && !sees(0.0, 1.5) && !sees(f32::NAN, -5.0));
        assert!(!frustum.touches(&Bounds::EMPTY));
    }
}
