//! Ranges one behind another, which the haze sets apart. Their meshes are coarse, and their gullies are in textures.

use moonwake::prelude::*;
use moonwake::rayon::prelude::*;

use crate::scenery::kit::level;
use crate::scenery::set::Set;

/// An arc of high ground around the bay.
struct Range {
    /// Of its ends, in degrees clockwise from -Z.
    bearings: [f32; 2],
    /// From the origin to its foot and to its crest, in metres.
    distances: [f32; 2],
    /// Heights at even steps along it, in metres.
    crest: &'static [f32],
}

/// The moon rises through the pass between the first two. The last is an island.
const RANGES: [Range; 4] = [
    Range {
        bearings: [-14.0, 100.0],
        distances: [150.0, 560.0],
        crest: &[0., 14., 34., 62., 98., 168., 142., 96., 104., 132., 112., 120., 84., 62., 70., 48., 26., 0.],
    },
    Range {
        bearings: [-102.0, -6.0],
        distances: [150.0, 520.0],
        crest: &[0., 30., 52., 46., 72., 84., 70., 108., 122., 88., 92., 58., 40., 18., 0.],
    },
    Range {
        bearings: [-75.0, 70.0],
        distances: [420.0, 1500.0],
        crest: &[0., 190., 300., 260., 350., 290., 200., 150., 84., 120., 215., 270., 230., 340., 390., 330., 240., 0.],
    },
    Range {
        bearings: [170.0, 194.0],
        distances: [1500.0, 1800.0],
        crest: &[0., 34., 88., 112., 62., 70., 30., 14., 0.],
    },
];

/// The textures' side, in texels. Each range has a band of them.
const SIDE: usize = 768;
const BAND: usize = SIDE / RANGES.len();

/// How far from the foot to the back the crest lies.
const CREST: f32 = 0.8;

impl Range {
    /// The surface `uv.x` of the way along and `uv.y` of the way back, and how far it is from a gully (0) to a spur (1).
    fn point(&self, uv: Vec2) -> (Vec3, f32) {
        let ([foot, crest], bearing) = (self.distances, self.bearings[0].lerp(self.bearings[1], uv.x).to_radians());
        let rise = (uv.y / CREST).min((1.0 - uv.y) / (1.0 - CREST));
        // Rows crowd toward the crest, where the ground is steep.
        let distance = crest + (crest - foot) * (uv.y / CREST - 1.0) * (1.0 - 0.6 * rise);
        let (mut at, mut spur, mut weight) = (vec2(bearing * 7.5 + 40.0, uv.y * 1.7 + crest), 0.0, 0.5);
        for octave in 0..5 {
            let fold = noise(at, 4096, 60 + octave);
            spur += weight * (1.0 - 1.9 * fold.abs());
            // Lesser spurs branch off to both sides of the greater.
            at = (at + Vec2::X * 0.3 * fold.abs()) * vec2(2.1, 1.9);
            weight *= 0.5;
        }
        let relief = (spur - 0.6) * 0.5 * rise * (1.45 - rise);
        let height = spline(self.crest, uv.x) * (0.3 * rise + 0.7 * rise.powi(3) + relief);
        (level(vec2(bearing.sin(), -bearing.cos()) * distance, height - 2.0), spur)
    }

    /// Its normals all point up, so that the texture's alone count.
    fn mesh(&self, band: usize) -> Mesh {
        let columns = ((self.bearings[1] - self.bearings[0]) * 1.4) as u32;
        let mut mesh = Mesh::sheet(columns, 10, |uv| self.point(uv.with_y(1.0 - uv.y)).0);
        let in_band = |uv: &Vec2| uv.with_y((band as f32 + 0.99 - 0.98 * uv.y) / RANGES.len() as f32);
        mesh.uvs = mesh.uvs.iter().map(in_band).collect();
        mesh.normals.fill(Vec3::Y);
        mesh.tangents = vec![Vec3::X.extend(1.0); mesh.normals.len()];
        mesh
    }
}

pub fn build(set: &mut Set) {
    let survey = |index: usize| {
        let (column, row) = (index % SIDE, index / SIDE);
        RANGES[row / BAND].point(vec2(column as f32 / SIDE as f32, (row % BAND) as f32 / BAND as f32))
    };
    let points: Vec<(Vec3, f32)> = (0..SIDE * SIDE).into_par_iter().map(survey).collect();
    let surface = |uv: Vec2| {
        let texel = (uv * SIDE as f32).as_usizevec2().min([SIDE - 2; 2].into());
        let [(here, spur), (beside, _), (behind, _)] = [0, 1, SIDE].map(|to| points[texel.y * SIDE + texel.x + to]);
        (here, (beside - here).cross(behind - here).normalize_or(Vec3::Y), spur)
    };
    let normals = Texture::data(SIDE as u32, |uv| {
        let normal = surface(uv).1;
        (vec3(normal.x, -normal.z, normal.y) * 0.5 + 0.5).extend(1.0)
    });
    let colors = Texture::color(SIDE as u32, |uv| {
        let ((point, normal, spur), trees) = (surface(uv), noise(uv * vec2(330.0, 260.0), 1024, 66));
        let green = vec3(0.012, 0.045, 0.04).lerp(vec3(0.1, 0.2, 0.05), smoothstep(0.35, 0.95, spur + 0.15 * trees));
        let bare = smoothstep(0.45, 0.33, normal.y + 0.1 * trees) * smoothstep(60.0, 110.0, point.y);
        (green * (1.0 + 0.4 * trees)).lerp(vec3(0.15, 0.145, 0.14) * (0.4 + spur), bare).extend(1.0)
    });
    let [normal_texture, color_texture] = [normals, colors].map(|map| Some(set.assets.textures.add(map).into()));
    let material = Material { normal_texture, color_texture, translucency: 0.12, ..Material::default() };
    let material = set.assets.materials.add(material);
    for (band, range) in RANGES.iter().enumerate() {
        set.shadowless("mountains", range.mesh(band), material);
    }
}
