//! A fishing boat that struck a reef long ago: her bow stands out of the sea, and her stern is only ribs.

use std::f32::consts::{FRAC_PI_2, TAU};

use moonwake::glam::EulerRot;
use moonwake::prelude::*;

/// The X and Z of her middle.
pub const CENTRE: Vec2 = vec2(-21.0, 28.0);

/// The turn of her bow about Y from -Z, in radians.
const HEADING: f32 = 1.45;

/// In metres.
const LENGTH: f32 = 13.0;
const HALF_BEAM: f32 = 2.3;

const RIBS: u32 = 19;
const STRAKES: u32 = 9;

/// The X and Z of the open water between her ribs.
pub fn pool() -> Vec2 {
    CENTRE + vec3(-0.2, 0.0, 1.6).rotate_y(HEADING).xz()
}

/// Whether she or her reef lies at this X and Z.
pub fn covers(point: Vec2) -> bool {
    let offset = (point - CENTRE).extend(0.0).xzy().rotate_y(-HEADING).xz();
    (offset / vec2(HALF_BEAM + 1.0, LENGTH / 2.0 + 1.0)).length() < 1.0
}

/// From her own space, with the keel at a height of 0, to the world: down by the stern, and heeled to seaward.
fn pose() -> Transform {
    Transform::at(vec3(CENTRE.x, -0.55, CENTRE.y)).rotated(Quat::from_euler(EulerRot::YXZ, HEADING, 0.17, 0.17))
}

/// The hull at `t` of the way from the stern to the bow and `up` of the way to the gunwale, on a `side` of 1 or -1.
fn hull(t: f32, up: f32, side: f32) -> Vec3 {
    let half_beam = HALF_BEAM * spline(&[0.55, 0.9, 1.0, 0.97, 0.72, 0.03], t);
    let (out, under) = (up * FRAC_PI_2 * 1.08).sin_cos();
    let height = spline(&[2.9, 2.5, 2.5, 2.8, 3.5], t) * (1.0 - under).lerp(up, 0.25 + 0.6 * t * t) * 0.92;
    vec3(side * half_beam * out, height, LENGTH * (0.5 - t) + (1.0 - up).abs().powi(2) * 2.0 * t.powi(5) - 0.6 * up * t)
}

/// A squared timber along a curve, which ends in a splinter.
fn timber(pieces: u32, size: Vec2, curve: impl Fn(f32) -> Vec3) -> Mesh {
    let path: Vec<_> = steps(pieces).map(|t| 0.94 * t).chain([1.0]).map(curve).collect();
    let corner = |uv: Vec2| Vec2::from_angle((uv.x + 0.125) * TAU) * size * 0.7;
    Mesh::sweep(&path, 4, |uv| if uv.y < 1.0 { corner(uv) } else { size * 0.3 }).creased(60.0)
}

/// Grey driftwood, each piece in its own tone.
fn weathered(mesh: Mesh, random: &mut Random) -> Mesh {
    mesh.colored(vec3(0.2, 0.12, 0.065).lerp(vec3(0.27, 0.23, 0.18), random.unit()) * random.range(0.6..1.1))
}

fn frame(random: &mut Random) -> Mesh {
    let mut frame = Mesh::default();
    for (rib, side) in (0..RIBS).flat_map(|rib| [(rib, -1.0), (rib, 1.0)]) {
        let t = 0.03 + 0.86 * rib as f32 / (RIBS - 1) as f32;
        // The sea has broken most on the seaward side, amidships.
        let is_broken = random.unit() < 0.2 || (side < 0.0 && (6..9).contains(&rib));
        let top = if is_broken { random.range(0.55..0.75) } else { random.range(1.0..1.16) };
        let lean = Vec3::Z * random.range(-0.35..0.35) * (1.0 - t) + Vec3::Z * 0.5 * (1.0 - t).powi(3);
        let rib = timber(5, vec2(0.15, 0.15), |s| {
            let up = if t < 0.5 { 0.35 } else { 0.1 }.lerp(top, s);
            hull(t, up, side * 0.95) + lean * up * up
        });
        frame.append(weathered(rib, random));
    }
    let beams = [0.63, 0.7, 0.77, 0.84]
        .map(|t| timber(1, vec2(0.16, 0.14), |s| hull(t, 0.92, -1.0).lerp(hull(t, 0.92, 1.05), s)));
    let stem = timber(8, vec2(0.2, 0.3), |s| hull(1.0, 1.3 * s, 0.0));
    let keel = timber(4, vec2(0.24, 0.34), |s| hull(0.5 + 0.52 * s, 0.0, 0.0));
    let sternpost = timber(2, vec2(0.2, 0.26), |s| hull(0.0, 0.5, 0.0) + vec3(0.0, 2.4, 0.7) * s);
    let rail = timber(9, vec2(0.2, 0.1), |s| hull(1.0 - 0.72 * s, 1.0, 1.0));
    let stump = timber(5, vec2(0.2, 0.1), |s| hull(1.0 - 0.36 * s, 1.0, -1.0));
    let stringer = timber(6, vec2(0.08, 0.16), |s| hull(0.34 - 0.3 * s, 0.92 - 0.08 * s, 1.0));
    let rest = beams.into_iter().chain([stem, keel, sternpost, rail, stump, stringer]);
    rest.for_each(|piece| frame.append(weathered(piece, random)));
    frame
}

/// Overlapping planks that hold at the bow, and have sprung or gone toward the stern.
fn planking(random: &mut Random) -> Mesh {
    let mut planks = Mesh::default();
    for (strake, side) in (0..STRAKES).flat_map(|strake| [(strake, -1.0), (strake, 1.0)]) {
        let low = strake as f32 / STRAKES as f32;
        let end = if side < 0.0 { 0.46 + 0.2 * low } else { 0.2 + 0.36 * low } + random.range(-0.09..0.09);
        let (start, sprung) = (if strake == 5 { 0.85 } else { 1.0 }, random.range(0.0..0.3));
        let plank = Mesh::sheet(10, 1, |uv| {
            let point = hull(start.lerp(end + 0.025 * uv.y, uv.x), low + 0.93 * uv.y / STRAKES as f32, side);
            point + vec3(side, -0.5, 0.0) * (0.05 * (1.0 - uv.y) + sprung * uv.x.powi(6))
        });
        // Her paint survives on the top strakes.
        planks.append(match strake {
            7 => plank.colored(vec3(0.45, 0.42, 0.35)),
            6 | 8 => plank.colored(vec3(0.07, 0.2, 0.21)),
            _ => weathered(plank, random),
        });
    }
    planks
}

/// The mast's foot and head, and the ends of its yard.
const MAST: [Vec3; 2] = [vec3(0.0, 0.4, -2.4), vec3(0.9, 7.4, -1.9)];
const YARD: [Vec3; 2] = [vec3(0.3, 4.7, -4.3), vec3(0.7, 6.4, 0.0)];

/// The mast and the yard, with a rag of sail.
fn spars(random: &mut Random) -> Mesh {
    let spar = |[from, to]: [Vec3; 2], radius: f32| {
        Mesh::tube(&[(0.0, 1.0), (0.95, 0.65), (1.0, 0.1)].map(|(t, girth)| (from.lerp(to, t), radius * girth)), 6)
    };
    let rag = Mesh::sheet(9, 3, |uv| {
        let drop = spline(&[0.3, 1.2, 0.7, 1.9, 1.5, 0.5, 1.1, 0.2], uv.x) * uv.y;
        YARD[0].lerp(YARD[1], 0.08 + 0.8 * uv.x) + vec3(0.2 + 0.12 * (uv.x * 22.0).sin(), -1.0, 0.2) * drop
    });
    Mesh::from_iter([
        weathered(spar(MAST, 0.15), random),
        weathered(spar(YARD, 0.08), random),
        rag.colored(vec3(0.4, 0.35, 0.27)),
    ])
}

/// The rocks that hold her bow, which reach down to the sea bed.
fn reef() -> Mesh {
    let rocks = [(vec3(0.2, 0.5, -4.2), 2.3), (vec3(-2.0, 0.9, -5.6), 1.5), (vec3(2.0, 0.45, -6.0), 1.2)];
    let rock = |(top, radius): (Vec3, f32)| {
        let profile = [(0.0, 0.0), (0.45, -0.08), (0.8, -0.5), (1.05, -1.4), (1.8, -9.0)];
        Mesh::lathe(&profile.map(|(out, down)| (out * radius, down)), 9)
            .warped(|point| point + 0.45 * vec3(1.0, 0.6, -1.0) * noise(point.xz() * 0.9 + top.xz(), 64, 3))
            .creased(25.0)
            .moved(top)
    };
    let place = Transform::at(CENTRE.extend(0.0).xzy()).rotated(Quat::from_rotation_y(HEADING));
    Mesh::from_iter(rocks.map(rock)).transformed(place).colored(vec3(0.11, 0.1, 0.09))
}

/// Streaks that have run down the wood, dark rot, and patches of lichen. It tiles.
fn rot() -> Texture {
    Texture::color(256, |uv| {
        let streaks = fractal_noise(uv * vec2(36.0, 6.0), 6, 3, 11);
        let damp = smoothstep(-0.1, 0.45, fractal_noise(uv * 5.0, 5, 4, 12));
        let lichen = smoothstep(0.25, 0.4, fractal_noise(uv * 9.0, 9, 4, 13));
        let wood = Vec3::splat(0.78 + 0.5 * streaks).lerp(vec3(0.25, 0.27, 0.22), 0.8 * damp);
        wood.lerp(vec3(0.8, 1.0, 0.85), 0.7 * lichen).extend(1.0)
    })
}

#[derive(Clone)]
struct Timbers(Model);

pub fn load(_: &mut World, context: &mut Context) {
    let (mut assets, random) = (context.resource_mut::<Assets>(), &mut Random::new(6));
    let mut mesh = Mesh::from_iter([frame(random), planking(random), spars(random)]).transformed(pose());
    mesh.append(reef());
    // Weed grows as high as the waves reach.
    for (color, position) in mesh.colors.iter_mut().zip(&mesh.positions) {
        *color = vec4(0.025, 0.04, 0.02, 1.0).lerp(*color, smoothstep(0.0, 0.8, position.y));
    }
    // Projected on a slant, so that no timber is seen edge on.
    mesh.uvs = mesh
        .positions
        .iter()
        .map(|at| vec2(at.x + 0.8 * at.z + 0.3 * at.y, at.y - 0.35 * at.x + 0.3 * at.z) / 2.5)
        .collect();
    let color_texture = Some(assets.textures.add(rot()).into());
    let material =
        assets.materials.add(Material { color_texture, roughness: 0.7, two_sided: true, ..Material::default() });
    context.insert_resource(Timbers(Model { mesh: assets.meshes.add(mesh), material }));
}

pub fn spawn(world: &mut World, context: &mut Context) {
    let mut ropes = Lines::new(0.025, vec3(0.2, 0.16, 0.1));
    let head = MAST[0].lerp(MAST[1], 0.9);
    for (from, to, sag) in
        [(head, hull(1.0, 1.2, 0.0), 0.7), (head, hull(0.66, 1.0, 1.0), 0.2), (YARD[1], hull(0.3, 1.0, 1.0), 0.8)]
    {
        let [from, to] = [from, to].map(|end| pose().matrix().transform_point3(end));
        ropes.add_path(steps(8).map(|t| from.lerp(to, t) - Vec3::Y * 4.0 * sag * t * (1.0 - t)));
    }
    world.spawn((Name::new("wreck"), Transform::default(), context.resource::<Timbers>().0, ropes));
}
