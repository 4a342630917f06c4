//! Pictures that materials and effects sample.

use glam::{UVec2, Vec2, Vec4};
use rayon::prelude::*;

use crate::geometry::Random;

/// How many texels are read to find an occlusion texture's range.
const RANGE_SAMPLES: usize = 1000;

/// A texture's RGBA values, row by row from v = 0.
#[derive(Clone, Debug, PartialEq)]
pub enum Texels {
    /// Colours in sRGB, with linear alpha.
    Color(Vec<[u8; 4]>),
    /// Values from 0 to 1 that are not colours, such as normals.
    Data(Vec<[u8; 4]>),
    /// Occlusion from our own baker, whose range is right as it is.
    Occlusion(Vec<[u8; 4]>),
}

/// A two-dimensional picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    /// In texels.
    pub size: UVec2,
    /// `size.x` times `size.y` of them.
    pub texels: Texels,
}

impl Texture {
    /// A square of the linear colours that `paint` gives for coordinates from 0 to 1.
    pub fn color(side: u32, paint: impl Fn(Vec2) -> Vec4 + Sync) -> Self {
        let encode =
            |linear: f32| if linear < 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
        let texels = paint_square(side, |uv| {
            let color = paint(uv);
            color.truncate().map(encode).extend(color.w)
        });
        Self { size: UVec2::splat(side), texels: Texels::Color(texels) }
    }

    /// A square of the values that `paint` gives for coordinates from 0 to 1.
    pub fn data(side: u32, paint: impl Fn(Vec2) -> Vec4 + Sync) -> Self {
        Self { size: UVec2::splat(side), texels: Texels::Data(paint_square(side, paint)) }
    }

    /// A normal map of the surface whose `height` is in units of the texture's width.
    pub fn normals(side: u32, height: impl Fn(Vec2) -> f32 + Sync) -> Self {
        let step = 0.5 / side as f32;
        Self::data(side, |uv| {
            let slope = |along: Vec2| (height(uv + along * step) - height(uv - along * step)) / (2.0 * step);
            // Green points up the picture, toward v = 0, as in glTF.
            (Vec2::new(-slope(Vec2::X), slope(Vec2::Y)).extend(1.0).normalize() * 0.5 + 0.5).extend(1.0)
        })
    }

    /// What takes red up to 1 when it is read as occlusion, since many bakes top out near 0.63. It is 2 at
    /// most, and 1 for a texture of one value.
    pub(crate) fn occlusion_scale(&self) -> f32 {
        let Texels::Data(texels) = &self.texels else { return 1.0 };
        let mut random = Random::new(0);
        let reds =
            (0..RANGE_SAMPLES).filter_map(|_| texels.get(random.bits().checked_rem(texels.len() as u64)? as usize));
        let (least, most) = reds.fold((u8::MAX, 0), |(least, most), &[red, ..]| (red.min(least), red.max(most)));
        if least < most { (255.0 / f32::from(most)).min(2.0) } else { 1.0 }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        let (Texels::Color(texels) | Texels::Data(texels) | Texels::Occlusion(texels)) = &self.texels;
        texels.as_flattened()
    }
}

fn paint_square(side: u32, paint: impl Fn(Vec2) -> Vec4 + Sync) -> Vec<[u8; 4]> {
    let texel = |index: u32| {
        let uv = (UVec2::new(index % side, index / side).as_vec2() + 0.5) / side as f32;
        (paint(uv) * 255.0).round().to_array().map(|value| value as u8)
    };
    (0..side * side).into_par_iter().map(texel).collect()
}
