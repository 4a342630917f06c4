//! The baker against closed forms and known faults, with no GPU.

mod bad_input;
mod direct;
mod gathered;
mod layout;
mod leaks;
mod occlusion;
mod probes;

use moonwake::bake::{Bake, BakeSettings, Job, Lamp, Layout, Sun, bake};
use moonwake::prelude::*;

/// A bake, with each patch as a mesh in the world.
struct Baked {
    bake: Bake,
    meshes: Vec<Mesh>,
    /// Each page's light with every layer at full weight, and its occlusion in w.
    texels: Vec<Vec<Vec4>>,
}

impl Baked {
    fn new(job: &Job, settings: BakeSettings) -> Self {
        let bake = bake(job, &settings, &Default::default()).unwrap();
        let mut meshes = Vec::new();
        for patch in &bake.patches {
            let instance = &job.instances[patch.instance];
            let mesh = meshes.push_mut(patch.mesh(&job.meshes[instance.mesh]));
            mesh.positions.iter_mut().for_each(|it| *it = instance.pose.transform_point3(*it));
        }
        Self { bake, meshes, texels: Vec::new() }.weighted(|_| 1.0)
    }

    fn weighted(self, weight: impl Fn(u32) -> f32) -> Self {
        let texels = |page: &LightmapPage| {
            let lux = page.irradiance(&weight).into_iter();
            lux.zip(&page.still).map(|(lux, still)| lux.extend(still[3].to_f32())).collect()
        };
        Self { texels: self.bake.pages.iter().map(texels).collect(), ..self }
    }

    /// What bilinear filtering shows at a point of one of a patch's triangles.
    fn filtered(&self, patch: usize, corners: [usize; 3], weights: Vec3) -> Vec4 {
        let page = self.bake.patches[patch].page;
        let uv: Vec2 = (0..3).map(|it| self.meshes[patch].second_uvs[corners[it]] * weights[it]).sum();
        let size = self.bake.pages[page].size;
        let place = uv * size.as_vec2() - 0.5;
        let texel = |x, y| self.texels[page][((place.y as u32 + y) * size.x + place.x as u32 + x) as usize];
        let row = |y| texel(0, y).lerp(texel(1, y), place.fract().x);
        row(0).lerp(row(1), place.fract().y)
    }

    /// The light on each triangle that holds a point.
    fn all_at(&self, point: Vec3) -> Vec<Vec4> {
        let triangles =
            self.meshes.iter().enumerate().flat_map(|(patch, it)| it.triangles().map(move |it| (patch, it)));
        let light = |(patch, corners): (usize, [usize; 3])| {
            let [a, b, c] = corners.map(|corner| self.meshes[patch].positions[corner] - point);
            let normal = (b - a).cross(c - a);
            let weights =
                Vec3::from([b.cross(c), c.cross(a), a.cross(b)].map(|it| it.dot(normal))) / normal.length_squared();
            let holds = weights.min_element() > -1e-4 && a.dot(normal.normalize()).abs() < 2e-3;
            holds.then(|| self.filtered(patch, corners, weights))
        };
        triangles.filter_map(light).collect()
    }

    fn at(&self, point: Vec3) -> Vec4 {
        *self.all_at(point).first().unwrap_or_else(|| panic!("no triangle holds {point}"))
    }

    /// The red light on the ground at `x`.
    fn ground(&self, x: f32) -> f32 {
        self.at(Vec3::X * x).x
    }

    /// The red light at the corners, edges and middle of each triangle of an instance.
    fn all_over(&self, instance: usize) -> Vec<f32> {
        let points = [Vec3::X, Vec3::Y, Vec3::Z, vec3(0.5, 0.5, 0.0), vec3(0.0, 0.3, 0.7), Vec3::splat(1.0 / 3.0)];
        let patches = (0..self.meshes.len()).filter(|&patch| self.bake.patches[patch].instance == instance);
        let triangles = patches.flat_map(|patch| self.meshes[patch].triangles().map(move |it| (patch, it)));
        triangles.flat_map(|(patch, corners)| points.map(|it| self.filtered(patch, corners, it).x)).collect()
    }
}

/// The physical preset with direct light alone.
fn plain(density: f32) -> BakeSettings {
    let layout = Layout::Density(density);
    BakeSettings { layout, bounces: 0, ao_distance: 0.0, probe_spacing: 0.0, ..BakeSettings::physical() }
}

fn job(meshes: impl IntoIterator<Item = Mesh>, lamps: impl IntoIterator<Item = Lamp>) -> Job {
    let mut job = Job { lamps: lamps.into_iter().collect(), ..Job::default() };
    for mesh in meshes {
        job.add(mesh);
    }
    job
}

fn floor(side: f32) -> Mesh {
    Mesh::plane(Vec2::splat(side))
}

/// A white lamp with no range.
fn lamp(position: Vec3, candela: f32) -> Lamp {
    Lamp::new(Transform::at(position), Light::point(Vec3::ONE, candela, f32::INFINITY))
}

fn sun(direction: Vec3, illuminance: f32) -> Sun {
    Sun::new(direction, DirectionalLight { color: Vec3::ONE, illuminance })
}

/// Facing the other way.
fn inverted(mut mesh: Mesh) -> Mesh {
    mesh.indices.reverse();
    mesh.normals.iter_mut().for_each(|normal| *normal = -*normal);
    mesh
}

#[track_caller]
fn assert_near(found: f32, expected: f32, share: f32) {
    assert!((found - expected).abs() <= share * expected.abs(), "found {found}, expected {expected} within {share}");
}
