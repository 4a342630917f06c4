//! Timber, rope and other parts that much of the scenery is made of.

use std::f32::consts::TAU;

use moonwake::glam::Vec2Swizzles;
use moonwake::prelude::*;

use super::ground_height;

pub const ROPE: Vec3 = vec3(0.5, 0.39, 0.24);
pub const IRON: Vec3 = vec3(0.018, 0.024, 0.026);
pub const CREAM: Vec3 = vec3(0.8, 0.75, 0.63);
pub const CORAL: Vec3 = vec3(0.72, 0.13, 0.07);
pub const TEAL: Vec3 = vec3(0.04, 0.33, 0.34);
pub const OCHRE: Vec3 = vec3(0.8, 0.46, 0.06);
pub const BAMBOO: Vec3 = vec3(0.52, 0.35, 0.13);

/// The colour of a filament.
pub const WARM: Vec3 = vec3(1.0, 0.58, 0.25);

/// In radians. Things that are each turned by this much from the last spread evenly, and never line up.
pub const GOLDEN_ANGLE: f32 = 2.4;

/// One board's colour, from brown to weathered grey.
pub fn timber(random: &mut Random) -> Vec3 {
    vec3(0.36, 0.22, 0.12).lerp(vec3(0.37, 0.31, 0.25), random.unit()) * random.range(0.75..1.2)
}

/// A bevelled board whose `section` is its width and its depth. Each gets its own stretch of the grain.
pub fn board(from: Vec3, to: Vec3, section: Vec2) -> Mesh {
    let mut board = Mesh::bevelled_box(section.extend(from.distance(to)), (section.min_element() * 0.25).min(0.018));
    let shift = Vec2::splat(from.dot(vec3(7.3, 3.1, 5.7)).fract());
    board.uvs.iter_mut().for_each(|uv| *uv = *uv * vec2(0.5, 1.0) + shift);
    board.transformed(Transform::at(from.midpoint(to)).looking_at(to))
}

/// A tube in `rings` steps along a smooth curve, with the grain along it.
pub fn limb(points: &[Vec3], radii: &[f32], rings: u32, sides: u32) -> Mesh {
    grained(&steps(rings).map(|t| (spline(points, t), spline(radii, t))).collect::<Vec<_>>(), sides)
}

/// A tube with the grain along it.
pub fn grained(path: &[(Vec3, f32)], sides: u32) -> Mesh {
    let (mut tube, start) = (Mesh::tube(path, sides), path[0].0);
    for (uv, position) in tube.uvs.iter_mut().zip(&tube.positions) {
        *uv = vec2(position.distance(start) * 0.5, uv.x + start.x);
    }
    tube
}

/// A slightly crooked pole that tapers to a chamfered top.
pub fn pole(foot: Vec3, top: Vec3, radius: f32, sides: u32) -> Mesh {
    let crook = Random::new(foot.element_sum().to_bits().into()).direction() * radius * 0.3;
    let end = (top - foot).normalize() * radius * 0.3;
    let path =
        [(foot, 1.15), (foot.midpoint(top) + crook, 1.03), (top - end, 0.95), (top, 0.7), (top + end * 0.2, 0.0)];
    grained(&path.map(|(point, girth)| (point, girth * radius)), sides).creased(62.0)
}

/// The point `t` of the way along a line that hangs `sag` metres below straight.
pub fn hanging(from: Vec3, to: Vec3, sag: f32, t: f32) -> Vec3 {
    from.lerp(to, t) - Vec3::Y * sag * 4.0 * t * (1.0 - t)
}

/// A rope that is [`hanging`].
pub fn rope(from: Vec3, to: Vec3, sag: f32, radius: f32) -> Mesh {
    grained(&steps(6).map(|t| (hanging(from, to, sag, t), radius)).collect::<Vec<_>>(), 3).colored(ROPE)
}

/// Turns of rope around an upright post.
pub fn lashing(middle: Vec3, radius: f32) -> Mesh {
    let profile = [(-0.01, 0.08), (0.032, 0.04), (0.012, 0.0), (0.032, -0.04), (-0.01, -0.08)];
    let turns = Mesh::lathe(&profile.map(|(out, up)| (radius + out, up)), 6);
    turns.painted(|point| ROPE * if point.xz().length() > radius + 0.02 { 1.15 } else { 0.3 }).moved(middle)
}

/// A level ring about the origin.
pub fn hoop(radius: f32, thickness: f32, sections: u32, sides: u32) -> Mesh {
    let profile = steps(sides).map(|t| Vec2::from_angle(-t * TAU) * thickness).map(|at| (radius + at.x, at.y));
    Mesh::lathe(&profile.collect::<Vec<_>>(), sections)
}

/// A turned shape, sharp at its corners. See [`Mesh::lathe`].
pub fn turned(profile: &[(f32, f32)], sides: u32, color: Vec3) -> Mesh {
    Mesh::lathe(profile, sides).creased(62.0).colored(color)
}

/// A point of a loop with half-axes of 1, counter-clockwise from above, that is round at a `squareness` of 2.
pub fn rounded(angle: f32, squareness: f32) -> Vec2 {
    let direction = Vec2::from_angle(angle).yx();
    direction / direction.abs().powf(squareness).element_sum().powf(squareness.recip())
}

/// With each triangle in the one colour that `paint` gives for its mean texture coordinates, so stripes are crisp.
pub fn striped(mesh: &Mesh, paint: impl Fn(Vec2) -> Vec3) -> Mesh {
    let mut parts: Vec<(Vec3, Vec<u32>)> = Vec::new();
    for corners in mesh.triangles() {
        let color = paint(corners.iter().map(|&corner| mesh.uvs[corner]).sum::<Vec2>() / 3.0);
        let index = parts.iter().position(|part| part.0 == color).unwrap_or(parts.len());
        parts.resize(parts.len().max(index + 1), (color, Vec::new()));
        parts[index].1.extend(corners.map(|corner| corner as u32));
    }
    parts.iter().map(|(color, corners)| mesh.part(corners).colored(*color)).collect()
}

/// Without the triangles whose normal has a dot product of more than 0.5 with any of `hidden`.
pub fn without_sides(mesh: Mesh, hidden: &[Vec3]) -> Mesh {
    let shows =
        |[a, b, c]: [Vec3; 3]| hidden.iter().all(|side| (b - a).cross(c - a).normalize_or_zero().dot(*side) < 0.5);
    mesh.part(&triangles_where(&mesh, shows))
}

/// The indices of the triangles whose corners pass a test, for [`Mesh::part`].
pub fn triangles_where(mesh: &Mesh, passes: impl Fn([Vec3; 3]) -> bool) -> Vec<u32> {
    let kept = mesh.triangles().filter(|corners| passes(corners.map(|corner| mesh.positions[corner])));
    kept.flatten().map(|corner| corner as u32).collect()
}

/// One flat, convex face, such as a leaf.
pub fn face(corners: &[Vec3]) -> Mesh {
    let indices = (2..corners.len() as u32).flat_map(|corner| [0, corner - 1, corner]).collect();
    Mesh { positions: corners.into(), indices, ..Mesh::default() }.smoothed()
}

/// The point at X and Z, at this height.
pub fn level(point: Vec2, height: f32) -> Vec3 {
    vec3(point.x, height, point.y)
}

pub fn on_sand(point: Vec2) -> Vec3 {
    level(point, ground_height(point))
}

/// Upright at `foot`, turned to the left by `degrees`.
pub fn standing(foot: Vec3, degrees: f32) -> Transform {
    Transform::at(foot).rotated(Quat::from_rotation_y(degrees.to_radians()))
}

/// On the sand and tilted with it, turned to the left by `degrees`.
pub fn lying(point: Vec2, degrees: f32) -> Transform {
    let across = |axis: Vec2| on_sand(point + axis) - on_sand(point - axis);
    let tilt = Quat::from_rotation_arc(Vec3::Y, across(Vec2::Y).cross(across(Vec2::X)).normalize());
    Transform::at(on_sand(point)).rotated(tilt * Quat::from_rotation_y(degrees.to_radians()))
}

/// A stone that water has rounded, about 1 in radius.
pub fn cobble(random: &mut Random, sides: u32) -> Mesh {
    let flats = [(); 7].map(|_| (random.direction(), random.range(0.55..0.85)));
    let wear =
        |point: Vec3, &(normal, depth): &(Vec3, f32)| point - normal * 0.75 * (point.dot(normal) - depth).max(0.0);
    Mesh::ellipsoid(Vec3::splat(1.1), sides).warped(|point| flats.iter().fold(point, wear))
}

/// The iron and the glowing glass of a six-sided ship's lantern, around the origin.
pub fn lantern() -> [Mesh; 2] {
    let mut iron = Mesh::lathe(&[(0.0, 0.33), (0.05, 0.25), (0.08, 0.2), (0.2, 0.13), (0.0, 0.13)], 6);
    iron.append(Mesh::lathe(&[(0.105, -0.15), (0.085, -0.19), (0.0, -0.23)], 6));
    for turn in steps(6).skip(1).map(|t| t * TAU) {
        iron.append(Mesh::rod(vec3(0.0, -0.16, 0.095).rotate_y(turn), vec3(0.0, 0.14, 0.145).rotate_y(turn), 0.011, 3));
    }
    let glass = Mesh::lathe(&[(0.138, 0.13), (0.112, -0.02), (0.09, -0.16)], 6)
        .painted(|point| WARM * if point.y.abs() < 0.1 { 7.0 } else { 1.6 });
    [iron.creased(50.0).colored(IRON), glass]
}
