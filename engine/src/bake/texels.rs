//! Finds the point of the world that each texel stands for.

use glam::{UVec2, Vec2, Vec3};

use crate::geometry::Mesh;

/// Bilinear filtering reads texels whose centres lie up to √2 texels outside a chart.
const FILTER_REACH: f32 = 1.42;

/// A point on a surface.
#[derive(Clone, Copy)]
pub(super) struct Texel {
    pub position: Vec3,
    /// The smooth normal, which shades.
    pub normal: Vec3,
    /// The triangle's own normal, which shadow rays leave along.
    pub face_normal: Vec3,
    /// From the texel's centre to its triangle, in texels.
    gap: f32,
}

/// Each texel of the page, row by row. One just outside a chart takes the nearest point inside, so
/// that filtering never blends in black.
pub(super) fn locate(meshes: &[Mesh], uvs: fn(&Mesh) -> &[Vec2], size: UVec2) -> Vec<Option<Texel>> {
    let mut texels: Vec<Option<Texel>> = vec![None; size.element_product() as usize];
    for mesh in meshes {
        for corners in mesh.triangles() {
            let [a, b, c] = corners.map(|corner| mesh.positions[corner]);
            let on_page = corners.map(|corner| uvs(mesh)[corner] * size.as_vec2());
            let Some(face_normal) = (b - a).cross(c - a).try_normalize() else { continue };
            let min = (on_page[0].min(on_page[1]).min(on_page[2]) - FILTER_REACH).as_uvec2();
            let max = (on_page[0].max(on_page[1]).max(on_page[2]) + FILTER_REACH).ceil().as_uvec2().min(size);
            for (x, y) in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| (x, y))) {
                let (weights, gap) = nearest_point(on_page, UVec2::new(x, y).as_vec2() + 0.5);
                let texel = &mut texels[(y * size.x + x) as usize];
                if gap < texel.map_or(FILTER_REACH, |texel| texel.gap) {
                    let blend =
                        |values: &[Vec3]| (0..3).map(|corner| values[corners[corner]] * weights[corner]).sum::<Vec3>();
                    let normal = blend(&mesh.normals).normalize_or(face_normal);
                    *texel = Some(Texel { position: blend(&mesh.positions), normal, face_normal, gap });
                }
            }
        }
    }
    texels
}

/// The barycentric weights of the triangle's nearest point to `point`, and how far off that is.
fn nearest_point(triangle: [Vec2; 3], point: Vec2) -> (Vec3, f32) {
    let [a, b, c] = triangle.map(|corner| corner - point);
    let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let weights = areas / areas.element_sum();
    if weights.is_finite() && weights.min_element() >= 0.0 {
        return (weights, 0.0);
    }
    let on_edge = |from: usize| {
        let to = (from + 1) % 3;
        let edge = triangle[to] - triangle[from];
        let along = ((point - triangle[from]).dot(edge) / edge.length_squared().max(1e-12)).clamp(0.0, 1.0);
        (Vec3::AXES[from].lerp(Vec3::AXES[to], along), point.distance(triangle[from] + edge * along))
    };
    (1..3).map(on_edge).fold(on_edge(0), |best, next| if next.1 < best.1 { next } else { best })
}
