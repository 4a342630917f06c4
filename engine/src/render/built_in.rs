//! The meshes and textures that the engine makes for its own passes.

use std::f32::consts::TAU;
use std::rc::Rc;

use glam::{Vec2, Vec3};
use moonwake_shaders::constants::NOISE_SIDE;

use super::resident::upload_texture;
use crate::Result;
use crate::assets::Texture;
use crate::geometry::{Mesh, Random, fractal_noise};
use crate::gpu::{Buffer, Device, Format, Image, Pass, VertexStream};

/// Positions and triangles, and nothing else.
pub(super) struct Shape {
    pub positions: Buffer,
    pub indices: Buffer,
    pub index_count: u32,
}

impl Shape {
    pub(super) const STREAM: VertexStream =
        VertexStream { per_instance: false, attributes: &[Format::R32G32B32_SFLOAT] };

    fn new(upload: &mut Pass, mesh: &Mesh) -> Result<Self> {
        let (positions, indices) =
            (upload.buffer("shape", &mesh.positions)?, upload.buffer("shape indices", &mesh.indices)?);
        Ok(Self { positions, indices, index_count: mesh.indices.len() as u32 })
    }
}

pub(super) struct BuiltIn {
    pub noise: Image,
    /// From -1 to 1.
    pub cube: Shape,
    pub sea: Shape,
}

impl BuiltIn {
    pub(super) fn new(device: &Rc<Device>, upload: &mut Pass) -> Result<Self> {
        Ok(Self {
            noise: upload_texture(device, upload, &noise())?,
            cube: Shape::new(upload, &Mesh::cuboid(Vec3::splat(2.0)))?,
            sea: Shape::new(upload, &sea_rings())?,
        })
    }
}

/// Wavelet slopes in red and green, foam in blue and cloud in alpha.
fn noise() -> Texture {
    const WAVELETS: usize = 56;
    let mut random = Random::new(5);
    // Whole numbers of waves across the tile, so that it repeats. Each octave gets the same slope.
    let wavelets: [_; WAVELETS] = std::array::from_fn(|index| {
        let waves = 4.0 * 9_f32.powf(index as f32 / WAVELETS as f32);
        ((Vec2::from_angle(random.range(0.3..2.8)) * waves).round(), random.unit())
    });
    Texture::data(NOISE_SIDE, |uv| {
        let slope: Vec2 =
            wavelets.iter().map(|(waves, phase)| waves.normalize() * ((waves.dot(uv) + phase) * TAU).cos()).sum();
        let foam = 1.0 - 2.2 * fractal_noise(uv * 6.0, 6, 4, 3).abs();
        let cloud = 0.5 + 0.55 * fractal_noise(uv * 5.0, 5, 5, 4);
        (0.5 + slope * 0.25 / (WAVELETS as f32).sqrt()).extend(foam).extend(cloud)
    })
}

/// Rings that are 7% apart while the swell shows, as `waves.glsl` assumes, and then race to the horizon.
fn sea_rings() -> Mesh {
    const FINE_RINGS: f32 = 84.0;
    const RINGS: u32 = 96;
    Mesh::sheet(88, RINGS, |uv| {
        let ring = (uv.y * RINGS as f32).round();
        let radius = 0.5 * 1.07_f32.powf(ring.min(FINE_RINGS)) * 1.7_f32.powf((ring - FINE_RINGS).max(0.0));
        Vec3::Z.rotate_y(uv.x.fract() * TAU) * if ring == 0.0 { 0.0 } else { radius }
    })
}
