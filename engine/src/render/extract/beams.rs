//! The boxes around the air that lamps light.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat3, Vec2, Vec3};

use crate::geometry::{Bounds, Frustum, View};
use crate::lighting::Beam;
use crate::render::clusters::Reach;
use crate::render::shared::{Rows, rows};

/// A cone up to this half-angle, as its cosine, fits a pyramid better than a box.
const WIDEST_PYRAMID: f32 = 0.6;

/// Boxes are this many texels too large, for the blur at a beam's edge.
const MARGIN: f32 = 2.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::render) struct BeamBox {
    world_from_box: Rows,
    lamp: f32,
    length: f32,
    haze: f32,
    /// The width at -Z over that at +Z.
    taper: f32,
}

#[derive(Default)]
pub(in crate::render) struct Beams {
    pub boxes: Vec<BeamBox>,
    pub first_has_shadow: bool,
    /// The corners of the part of the picture that they cover, in pixels.
    pub covered: [Vec2; 2],
    /// Pixels along each side of a texel of their image, if any lamp has a beam, lit or not.
    pub texel_size: Option<u32>,
}

impl Beams {
    pub(super) fn clear(&mut self, texel_size: Option<u32>) {
        self.boxes.clear();
        (self.first_has_shadow, self.covered, self.texel_size) = (false, [Vec2::MAX, Vec2::ZERO], texel_size);
    }

    /// Adds the beam of the lamp at `index`, if `frustum` holds any of it.
    pub(super) fn add(&mut self, index: usize, lamp: &Reach, beam: Beam, view: &View, frustum: &Frustum) {
        let (length, texel) = (beam.length.min(lamp.range), MARGIN * self.texel_size.unwrap_or(1) as f32);
        let margin = texel * view.pixel_angle() * lamp.position.distance(view.position());
        let (matrix, taper) = enclose(lamp, length, margin);
        let is_lit = beam.length > 0.0 && beam.haze > 0.0 && beam.haze.is_finite();
        if !(is_lit && frustum.touches(&Bounds::around(Vec3::ZERO, Vec3::ONE).transformed(&matrix))) {
            return;
        }
        self.boxes.push(BeamBox { world_from_box: rows(&matrix), lamp: index as f32, length, haze: beam.haze, taper });
        for corner in 0..8 {
            let [x, y, z] = [1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 });
            let corner = (Vec2::new(x, y) * if z < 0.0 { taper } else { 1.0 }).extend(z);
            // A corner behind the eye may stretch the box across any of the picture.
            let pixel = view.project(matrix.transform_point3(corner));
            let [min, max] = pixel.map_or([Vec2::ZERO, Vec2::MAX], |pixel| [pixel - texel, pixel + texel]);
            self.covered = [self.covered[0].min(min), self.covered[1].max(max)];
        }
    }

    /// Puts the beam of the lamp at `index` first, to be drawn with its shadow.
    pub(super) fn give_shadow(&mut self, index: usize) {
        if let Some(place) = self.boxes.iter().position(|beam| beam.lamp == index as f32) {
            self.boxes.swap(0, place);
            self.first_has_shadow = true;
        }
    }
}

/// From a cube of -1 to 1 to a box around the lit air, and the box's taper.
fn enclose(lamp: &Reach, length: f32, margin: f32) -> (Affine3A, f32) {
    let (ahead, up, half_size, behind, taper) = match (lamp.cone, lamp.sector) {
        (Some((axis, cos, sin)), _) if cos > WIDEST_PYRAMID => {
            let radius = length * sin / cos + margin;
            (axis, axis.any_orthonormal_vector(), Vec2::splat(radius), margin, margin / radius)
        }
        (_, Some(sector)) if sector.cos_half > 0.0 => {
            let slack = margin + length * sector.softness.max_element();
            (sector.centre, sector.up, Vec2::new((length * sector.sin_half + slack).min(length), length), slack, 1.0)
        }
        _ => (Vec3::Z, Vec3::Y, Vec2::splat(length), length, 1.0),
    };
    let axes = Mat3::from_cols(up.cross(ahead) * half_size.x, up * half_size.y, ahead * (length + behind) / 2.0);
    (Affine3A::from_mat3_translation(axes, lamp.position + ahead * (length - behind) / 2.0), taper)
}
