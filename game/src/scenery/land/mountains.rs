//! Ranges one behind another, which the haze sets apart. Their meshes are coarse, and their gullies are in textures.

use moonwake::assets::Texels;
use moonwake::glam::UVec2;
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

/// Of each range's textures, from its foot to its back.
const ROWS: u32 = 96;

/// The lightest colour that they hold.
const LIGHTEST: f32 = 0.3;

/// How far from the foot to the back the crest lies.
const CREST: f32 = 0.8;

impl Range {
    /// The surface `uv.x` of the way along and `uv.y` of the way back, and how far it is from a gully (0) to a spur (1).
    fn point(&self, uv: Vec2) -> (Vec3, f32) {
        let ([foot, crest], bearing) = (self.distances, self.bearings[0].lerp(self.bearings[1], uv.x).to_radians());
        let rise = (uv.y / CREST).min((1.0 - uv.y) / (1.0 - CREST));
        // Rows rise evenly, so they crowd toward the crest, where the ground is steep.
        let distance = crest + (crest - foot) * (uv.y / CREST - 1.0) * (0.32 + 0.68 * (1.0 - rise).powi(2));
        let (mut at, mut spur, mut weight) = (vec2(bearing * 8.0 + 40.0, uv.y * 1.5 + crest), 0.0, 0.45);
        for octave in 0..5 {
            let fold = noise(at, 4096, 60 + octave).abs();
            spur += weight * (1.0 - 1.9 * fold);
            // Lesser spurs branch off to both sides of the greater.
            at = (at + Vec2::X * 0.3 * fold) * vec2(2.1, 2.0);
            weight *= 0.56;
        }
        let relief = (spur - 0.6) * 0.85 * rise * (1.2 - rise);
        let height = spline(self.crest, uv.x) * (0.9 * rise + 0.1 * rise.powi(6) + relief);
        (level(vec2(bearing.sin(), -bearing.cos()) * distance, height - 2.0), spur)
    }

    /// One of so many lengths of it. Its normals all point up, so that the texture's alone count.
    fn mesh(&self, length: u32, lengths: u32) -> Mesh {
        let whole = |uv: Vec2| vec2((length as f32 + uv.x) / lengths as f32, 0.99 - 0.98 * uv.y);
        let mut mesh = Mesh::sheet(17, 5, |uv| self.point(whole(uv).with_y(1.0 - uv.y)).0);
        mesh.uvs = mesh.uvs.iter().copied().map(whole).collect();
        mesh.normals.fill(Vec3::Y);
        mesh.tangents = vec![Vec3::X.extend(1.0); mesh.normals.len()];
        mesh
    }

    /// Its colours, as shares of [`LIGHTEST`], and its normals.
    fn textures(&self, columns: u32) -> [Texture; 2] {
        let size = UVec2::new(columns, ROWS);
        let survey = |index| self.point(UVec2::new(index % columns, index / columns).as_vec2() / size.as_vec2());
        let points: Vec<_> = (0..columns * (ROWS + 1)).into_par_iter().map(survey).collect();
        let texel = |index: u32| {
            let [(here, spur), (beside, _), (behind, _)] = [0, 1, columns].map(|to| points[(index + to) as usize]);
            let normal = (beside - here).cross(behind - here).normalize_or(Vec3::Y);
            let trees = noise(vec2((index % columns) as f32, (index / columns) as f32) * vec2(0.37, 0.53), 4096, 66);
            let green =
                vec3(0.015, 0.05, 0.045).lerp(vec3(0.09, 0.18, 0.05), smoothstep(0.3, 1.0, spur + 0.12 * trees));
            let bare = smoothstep(0.33, 0.25, normal.y + 0.04 * trees) * smoothstep(60.0, 110.0, here.y);
            let color = (green * (1.0 + 0.35 * trees)).lerp(vec3(0.15, 0.15, 0.12) * (0.3 + spur), bare);
            // The sun and the moon both stand in the west, and the slopes that face it are the drier and paler.
            let color = color * (1.0 - 0.75 * (normal.x - 0.4 * normal.z).clamp(-1.0, 1.0));
            let bytes = |value: Vec3| (value.extend(1.0) * 255.0).round().as_u8vec4().to_array();
            (bytes(color / LIGHTEST), bytes(vec3(normal.x, -normal.z, normal.y) * 0.5 + 0.5))
        };
        let (colors, normals) = (0..columns * ROWS).into_par_iter().map(texel).unzip();
        [colors, normals].map(|texels| Texture { size, texels: Texels::Data(texels) })
    }
}

pub fn build(set: &mut Set) {
    for range in &RANGES {
        // Haze leaves little to see on the far ones.
        let (degrees, detail) = (range.bearings[1] - range.bearings[0], 500.0 / range.distances[1].sqrt());
        let maps = range.textures((0.5 * degrees * detail) as u32);
        let [color_texture, normal_texture] = maps.map(|map| Some(set.assets.textures.add(map).into()));
        let plain = Material::matte(Vec3::splat(LIGHTEST));
        let material = set.assets.materials.add(Material { color_texture, normal_texture, translucency: 0.2, ..plain });
        let lengths = (degrees / 22.0).round() as u32;
        (0..lengths).for_each(|length| set.shadowless("mountains", range.mesh(length, lengths), material));
    }
}
