//! What a bake is given: a level as plain data.

use glam::{Affine2, Affine3A, UVec2, Vec3};

use super::BakeSettings;
use crate::assets::{Texture, Wrap};
use crate::geometry::{Mesh, Transform};
use crate::lighting::{DirectionalLight, Light, Sector};

/// A level to bake.
#[derive(Clone, Debug, Default)]
pub struct Job {
    /// What the instances are made of.
    pub meshes: Vec<Mesh>,
    /// What their surfaces read.
    pub textures: Vec<Texture>,
    /// The meshes where they stand.
    pub instances: Vec<Instance>,
    /// Point, cone and glowing lights. Leave moving and model-only lights out.
    pub lamps: Vec<Lamp>,
    /// Each reaches every texel that can see the sky in its direction.
    pub suns: Vec<Sun>,
    /// A sky that never changes. Without one, the pages' occlusion lets a live sky in.
    pub sky: Option<BakedSky>,
}

impl Job {
    /// Adds a mesh that is in world space already, with a light grey surface. Change the rest through the result.
    pub fn add(&mut self, mesh: Mesh) -> &mut Instance {
        self.meshes.push(mesh);
        self.instances.push_mut(Instance::new(self.meshes.len() - 1, Affine3A::IDENTITY))
    }

    /// Hands `write` everything that decides the result, as bytes to hash.
    pub(crate) fn fingerprint(&self, settings: &BakeSettings, mut write: impl FnMut(&[u8])) {
        use bytemuck::cast_slice as bytes;
        let mut write_part = |part: &[u8]| {
            write(&(part.len() as u64).to_le_bytes());
            write(part);
        };
        // Debug output names every field and prints floats exactly.
        let Self { meshes, textures, instances, lamps, suns, sky } = self;
        let sizes = (meshes.len(), textures.len(), sky.as_ref().map(|sky| sky.size));
        write_part(format!("{settings:?}{sizes:?}{instances:?}{lamps:?}{suns:?}").as_bytes());
        for mesh in meshes {
            let (uvs, second_uvs, colors) = (bytes(&mesh.uvs), bytes(&mesh.second_uvs), bytes(&mesh.colors));
            let shape = [bytes(&mesh.positions), bytes(&mesh.normals), bytes(&mesh.indices), &[mesh.topology as u8]];
            shape.into_iter().chain([uvs, second_uvs, colors]).for_each(&mut write_part);
        }
        for texture in textures {
            write_part(format!("{}{:?}", texture.size, std::mem::discriminant(&texture.texels)).as_bytes());
            write_part(texture.bytes());
        }
        sky.iter().for_each(|sky| write_part(bytes(&sky.radiance)));
    }
}

/// A mesh where it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Instance {
    /// What errors call it.
    pub name: String,
    /// An index into [`Job::meshes`].
    pub mesh: usize,
    /// From the mesh's space to the world.
    pub pose: Affine3A,
    /// What it is made of.
    pub surface: Surface,
    /// Whether it takes and blocks light.
    pub role: Role,
    /// Multiplies the density of its texels.
    pub detail: f32,
}

impl Instance {
    /// A lit, light grey instance.
    pub fn new(mesh: usize, pose: Affine3A) -> Self {
        Self { name: String::new(), mesh, pose, surface: Surface::default(), role: Role::Lit, detail: 1.0 }
    }
}

/// The part that an instance plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// World geometry: it gets a lightmap, casts shadows and bounces light.
    #[default]
    Lit,
    /// It gets a lightmap but blocks nothing, as glass does, or whatever is marked to cast no shadows.
    Shadowless,
    /// A door: it gets a lightmap where it stands now, and leaves no shadow there.
    Moving,
    /// World geometry with no lightmap. It casts shadows and bounces light.
    Caster,
    /// A still model that probes light. It is a `Caster` if [`BakeSettings::props_cast`], or else left out.
    Prop,
    /// An invisible volume that blocks light, as around a tree's trunk.
    ShadowOnly,
}

impl Role {
    /// Whether it gets a lightmap.
    pub fn is_lit(self) -> bool {
        matches!(self, Self::Lit | Self::Shadowless | Self::Moving)
    }
}

/// What the baker needs of a material.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    /// The share of light that it bounces, multiplied by the texture and the vertex colours.
    pub color: Vec3,
    /// Opacity, multiplied likewise.
    pub alpha: f32,
    /// Light passes where the opacity is under this.
    pub cut_out: Option<f32>,
    /// Its own light, in cd/m².
    pub emission: Vec3,
    /// Multiplies the colour and the opacity.
    pub color_texture: Option<SurfaceTexture>,
    /// Multiplies the emission.
    pub emission_texture: Option<SurfaceTexture>,
    /// Whether its back is meant to be seen. What sees mostly the backs of other surfaces counts as buried.
    pub two_sided: bool,
}

impl Default for Surface {
    fn default() -> Self {
        Self::matte(Vec3::splat(0.6))
    }
}

impl Surface {
    /// An opaque surface of one linear colour.
    pub const fn matte(color: Vec3) -> Self {
        Self {
            color,
            alpha: 1.0,
            cut_out: None,
            emission: Vec3::ZERO,
            color_texture: None,
            emission_texture: None,
            two_sided: false,
        }
    }
}

/// A texture as a [`Surface`] reads it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SurfaceTexture {
    /// An index into [`Job::textures`].
    pub texture: usize,
    /// Along u and v.
    pub wrap: [Wrap; 2],
    /// Whether it is read at the mesh's `second_uvs`.
    pub second_uvs: bool,
    /// Applied to the coordinates.
    pub transform: Affine2,
}

/// A light at a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    /// Where it is, and where its cone and sector point. The scale is ignored.
    pub transform: Transform,
    /// Its range may be infinite.
    pub light: Light,
    /// Confines it to a range of bearings.
    pub sector: Option<Sector>,
    /// Without shadows it shines through everything.
    pub casts_shadows: bool,
    /// For a light whose strength varies: the layer that holds it, from 0. Lamps may share one.
    pub layer: Option<u32>,
}

impl Lamp {
    /// A steady lamp that casts shadows.
    pub const fn new(transform: Transform, light: Light) -> Self {
        Self { transform, light, sector: None, casts_shadows: true, layer: None }
    }
}

/// A light infinitely far away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// The way that its light travels.
    pub direction: Vec3,
    /// Its colour and strength.
    pub light: DirectionalLight,
    /// The angle from its centre to its rim, which softens shadows, in degrees.
    pub radius: f32,
    /// Without shadows it shines through everything.
    pub casts_shadows: bool,
}

impl Sun {
    /// A sun that casts sharp shadows.
    pub const fn new(direction: Vec3, light: DirectionalLight) -> Self {
        Self { direction, light, radius: 0.0, casts_shadows: true }
    }
}

/// A sky as an equirectangular picture whose top is up and whose middle is -Z. Keep it small and soft, 64 × 32 or so,
/// and give a sun as a [`Sun`].
#[derive(Clone, Debug, PartialEq)]
pub struct BakedSky {
    /// In pixels.
    pub size: UVec2,
    /// In cd/m², row by row.
    pub radiance: Vec<Vec3>,
}

impl BakedSky {
    /// The same radiance from every side.
    pub fn uniform(radiance: Vec3) -> Self {
        Self { size: UVec2::ONE, radiance: vec![radiance] }
    }
}
