//! Pictures that materials and effects sample.

use glam::{UVec2, Vec2, Vec4};
use half::f16;
use rayon::prelude::*;

/// A texture's RGBA values, row by row from v = 0.
#[derive(Clone, Debug, PartialEq)]
pub enum Texels {
    /// Colours in sRGB, with linear alpha.
    Color(Vec<[u8; 4]>),
    /// Values from 0 to 1 that are not colours, such as normals.
    Data(Vec<[u8; 4]>),
    /// Linear light, as in a lightmap. It gets no mip levels.
    Light(Vec<[f16; 4]>),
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

    pub(crate) fn bytes(&self) -> &[u8] {
        match &self.texels {
            Texels::Color(texels) | Texels::Data(texels) => texels.as_flattened(),
            Texels::Light(texels) => bytemuck::cast_slice(texels),
        }
    }
}

fn paint_square(side: u32, paint: impl Fn(Vec2) -> Vec4 + Sync) -> Vec<[u8; 4]> {
    let texel = |index: u32| {
        let uv = (UVec2::new(index % side, index / side).as_vec2() + 0.5) / side as f32;
        (paint(uv) * 255.0).round().to_array().map(|value| value as u8)
    };
    (0..side * side).into_par_iter().map(texel).collect()
}
