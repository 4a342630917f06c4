//! The colour, opacity and emission at a point of a face.

use std::sync::LazyLock;

use glam::{Vec2, Vec3, Vec4};

use super::level::{Face, Level};
use super::raster::blend;
use super::{Role, SurfaceTexture};
use crate::assets::{Texels, Texture, Wrap};

static LINEAR_FROM_SRGB: LazyLock<[f32; 256]> = LazyLock::new(|| {
    let decode = |value: f32| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
    std::array::from_fn(|code| decode(code as f32 / 255.0))
});

/// `at` is always a point's barycentric weights.
impl Level<'_> {
    /// The share of light that bounces.
    pub fn albedo(&self, face: &Face, at: Vec3) -> Vec3 {
        if self.part(face).instance.role == Role::ShadowOnly {
            return Vec3::ZERO;
        }
        self.color(face, at).truncate().max(Vec3::ZERO).min(Vec3::ONE)
    }

    /// False where a cut-out lets light through.
    pub fn is_solid(&self, face: &Face, at: Vec3) -> bool {
        self.part(face).instance.surface.cut_out.is_none_or(|least| self.color(face, at).w >= least)
    }

    /// Whether this side of the face gives light of its own.
    pub fn emits(&self, face: &Face, is_back: bool) -> bool {
        let instance = self.part(face).instance;
        instance.surface.emission != Vec3::ZERO
            && instance.role != Role::ShadowOnly
            && (instance.surface.two_sided || !is_back)
    }

    /// In cd/m².
    pub fn emission(&self, face: &Face, at: Vec3) -> Vec3 {
        let surface = &self.part(face).instance.surface;
        (surface.emission * self.read(surface.emission_texture, face, at).truncate()).max(Vec3::ZERO)
    }

    fn color(&self, face: &Face, at: Vec3) -> Vec4 {
        let part = self.part(face);
        let (surface, tint) = (&part.instance.surface, vertex_value(&part.mesh.colors, face, at).unwrap_or(Vec4::ONE));
        surface.color.extend(surface.alpha) * tint * self.read(surface.color_texture, face, at)
    }

    /// The nearest texel, since many rays average it anyway.
    fn read(&self, used: Option<SurfaceTexture>, face: &Face, at: Vec3) -> Vec4 {
        let Some(used) = used else { return Vec4::ONE };
        let (mesh, Texture { size, texels }) = (&self.part(face).mesh, &self.textures[used.texture]);
        let uv = vertex_value(if used.second_uvs { &mesh.second_uvs } else { &mesh.uvs }, face, at);
        let uv = used.transform.transform_point2(uv.unwrap_or(Vec2::ZERO));
        let [x, y] = [0, 1].map(|axis| {
            let within = match used.wrap[axis] {
                Wrap::Repeat => uv[axis].rem_euclid(1.0),
                Wrap::Mirror => 1.0 - (uv[axis].rem_euclid(2.0) - 1.0).abs(),
                Wrap::Clamp => uv[axis],
            };
            ((within * size[axis] as f32) as usize).min(size[axis] as usize - 1)
        });
        let index = y * size.x as usize + x;
        let unit = |codes: [u8; 4]| Vec4::from(codes.map(f32::from)) / 255.0;
        match texels {
            Texels::Color(texels) => {
                Vec4::from(texels[index].map(|code| LINEAR_FROM_SRGB[code as usize])).with_w(unit(texels[index]).w)
            }
            Texels::Data(texels) | Texels::Occlusion(texels) => unit(texels[index]),
        }
    }
}

fn vertex_value<T>(values: &[T], face: &Face, at: Vec3) -> Option<T>
where
    T: Copy + std::ops::Mul<f32, Output = T> + std::ops::Add<Output = T>,
{
    (!values.is_empty()).then(|| blend(face.vertices.map(|vertex| values[vertex as usize]), at))
}
