//! Sector lights, which shine over a range of bearings at every elevation.

use glam::{Affine3A, BVec4A, Vec2, Vec3, Vec4};

/// Confines the [`Light`](super::Light) on the same entity to a range of bearings. A component.
///
/// Bearings are in degrees: 0 along the entity's -Z, and clockwise seen from its +Y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sector {
    /// The bearing where the light starts.
    pub from: f32,
    /// The bearing where it ends, going clockwise. A whole turn on from `from`, it shines all round.
    pub to: f32,
    /// How the light ends at those bearings.
    pub profile: SectorProfile,
    /// Where the sector lies in the world, as the `sectors` system last found it.
    pub mask: SectorMask,
}

/// How a [`Sector`]'s light ends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum SectorProfile {
    /// At once.
    #[default]
    Sharp,
    /// As Annex I of the collision regulations asks. An edge at dead ahead is a sidelight's, and is cut off
    /// from 1° to 3° past it. Any other is full until 5° inside, over half at the edge, and out by 5° outside.
    Regulation,
}

impl SectorProfile {
    /// How far outside `bearing` half the light is left, and over how wide an angle it all goes, in degrees.
    fn edge(self, bearing: f32) -> (f32, f32) {
        match self {
            Self::Sharp => (0.0, 0.0),
            Self::Regulation if bearing.rem_euclid(360.0) == 0.0 => (2.0, 1.5),
            Self::Regulation => (0.5, 7.5),
        }
    }
}

impl Sector {
    /// The sector from one bearing clockwise to another.
    pub const fn new(from: f32, to: f32) -> Self {
        Self { from, to, profile: SectorProfile::Sharp, mask: SectorMask::ALL_ROUND }
    }

    /// The same with the [`SectorProfile::Regulation`] profile.
    pub const fn regulation(from: f32, to: f32) -> Self {
        Self { profile: SectorProfile::Regulation, ..Self::new(from, to) }
    }

    /// The sector in the world, for a lamp in this pose.
    pub fn placed(&self, pose: &Affine3A) -> SectorMask {
        let width = (self.to - self.from).rem_euclid(360.0);
        if width == 0.0 && self.to != self.from {
            return SectorMask::ALL_ROUND;
        }
        let [(before, from_softness), (after, to_softness)] = [self.from, self.to].map(|edge| self.profile.edge(edge));
        let (from, width) = (self.from - before, (width + before + after).min(360.0));
        let (starboard, ahead) = (from + width / 2.0).to_radians().sin_cos();
        let (sin_half, cos_half) = (width / 2.0).to_radians().sin_cos();
        let up = pose.y_axis.normalize_or_zero();
        let centre = pose.x_axis.normalize_or_zero() * starboard - pose.z_axis.normalize_or_zero() * ahead;
        SectorMask {
            up: up.into(),
            centre: centre.reject_from_normalized(up).normalize_or_zero().into(),
            cos_half,
            sin_half,
            softness: Vec2::new(from_softness, to_softness).map(f32::to_radians),
        }
    }
}

/// A sector in the world: a wedge around the lamp's vertical axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SectorMask {
    /// The lamp's vertical axis.
    pub up: Vec3,
    /// The middle bearing, as a direction at right angles to `up`.
    pub centre: Vec3,
    /// The cosine of half the sector's width.
    pub(crate) cos_half: f32,
    /// Its sine.
    pub(crate) sin_half: f32,
    /// The angles over which the light goes at its first and its last bearing, in radians.
    pub(crate) softness: Vec2,
}

impl SectorMask {
    /// The mask of a lamp with no sector.
    pub(crate) const ALL_ROUND: Self =
        Self { up: Vec3::ZERO, centre: Vec3::ZERO, cos_half: -1.0, sin_half: 0.0, softness: Vec2::ZERO };

    /// Whether a sphere, `offset` from the lamp, reaches into the wedge.
    pub fn touches(&self, offset: Vec3, radius: f32) -> bool {
        self.touches_each(&Spheres::all(offset, radius)).any()
    }

    pub(crate) fn touches_each(&self, spheres: &Spheres) -> BVec4A {
        let (squared, height) = (spheres.distances_squared(), spheres.along(self.up));
        let radii = spheres.radii + squared.sqrt() * self.softness.max_element();
        reach_into_angle(spheres.along(self.centre), squared - height * height, radii, self.cos_half, self.sin_half)
    }
}

/// Four spheres, seen from a lamp, which are tested at once.
pub(crate) struct Spheres {
    /// The X, the Y and the Z of each.
    pub offsets: [Vec4; 3],
    pub radii: Vec4,
}

impl Spheres {
    /// The same sphere four times.
    pub(crate) fn all(offset: Vec3, radius: f32) -> Self {
        Self { offsets: offset.to_array().map(Vec4::splat), radii: Vec4::splat(radius) }
    }

    /// Whether each reaches within a half-angle, of up to 180°, of `axis`.
    pub(crate) fn touch_cone(&self, axis: Vec3, cos_half: f32, sin_half: f32) -> BVec4A {
        reach_into_angle(self.along(axis), self.distances_squared(), self.radii, cos_half, sin_half)
    }

    fn along(&self, axis: Vec3) -> Vec4 {
        let [x, y, z] = self.offsets;
        x * axis.x + y * axis.y + z * axis.z
    }

    fn distances_squared(&self) -> Vec4 {
        let [x, y, z] = self.offsets;
        x * x + y * y + z * z
    }
}

/// For spheres that lie `along` an angle's axis, at these squared distances from its tip.
fn reach_into_angle(along: Vec4, squared: Vec4, radii: Vec4, cos_half: f32, sin_half: f32) -> BVec4A {
    let aside = (squared - along * along).max(Vec4::ZERO).sqrt();
    let past_edge = aside * cos_half - along * sin_half;
    let is_behind_edge = (along * cos_half + aside * sin_half).cmplt(Vec4::ZERO);
    past_edge.cmple(Vec4::ZERO) | (past_edge.cmple(radii) & (!is_behind_edge | squared.cmple(radii * radii)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn toward(bearing: f32) -> Vec3 {
        Vec3::NEG_Z.rotate_y(-bearing.to_radians())
    }

    #[test]
    fn a_sector_has_the_same_edges_at_every_elevation_and_in_any_pose() {
        let pose = Affine3A::from_rotation_y(1.0) * Affine3A::from_rotation_z(0.4);
        for (from, to, width) in [(0.0, 112.5, 112.5), (350.0, 10.0, 20.0), (247.5, 112.5, 225.0), (-90.0, 0.0, 90.0)] {
            let mask = Sector::new(from, to).placed(&pose);
            for height in [-20.0, 0.0, 3.0] {
                let lit = |past: f32| mask.touches(pose.transform_vector3(toward(from + past) + Vec3::Y * height), 0.0);
                assert!(lit(0.5) && lit(width / 2.0) && lit(width - 0.5), "{from} to {to}");
                assert!(!lit(-0.5) && !lit(width + 0.5) && !lit(width / 2.0 + 180.0), "{from} to {to}");
            }
        }
    }

    #[test]
    fn a_whole_turn_shines_all_round() {
        let mask = Sector::new(0.0, 360.0).placed(&Affine3A::IDENTITY);
        assert!((0..8).all(|eighth| mask.touches(toward(45.0 * eighth as f32), 0.0)));
    }

    #[test]
    fn a_sphere_touches_a_wedge_once_it_reaches_an_edge_or_the_axis() {
        let mask = Sector::new(0.0, 90.0).placed(&Affine3A::IDENTITY);
        let (beside, behind) = (Vec3::new(-2.0, 7.0, -5.0), Vec3::new(-3.0, 7.0, 4.0));
        assert!(mask.touches(beside, 2.01) && !mask.touches(beside, 1.99));
        assert!(mask.touches(behind, 5.01) && !mask.touches(behind, 4.99));
    }
}
