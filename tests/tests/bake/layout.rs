//! Charts and pages.

use std::collections::HashMap;

use moonwake::bake::Instance;

use super::*;

/// Each triangle's page, its corners there in texels, and its area in the world.
fn triangles(baked: &Baked) -> Vec<(usize, [Vec2; 3], f32)> {
    let mut triangles = Vec::new();
    for (patch, mesh) in baked.bake.patches.iter().zip(&baked.meshes) {
        for corners in mesh.triangles() {
            let ([a, b, c], size) = (corners.map(|it| mesh.positions[it]), baked.bake.pages[patch.page].size.as_vec2());
            triangles.push((
                patch.page,
                corners.map(|it| mesh.second_uvs[it] * size),
                (b - a).cross(c - a).length() / 2.0,
            ));
        }
    }
    triangles
}

fn texels([a, b, c]: [Vec2; 3]) -> f32 {
    (b - a).perp_dot(c - a).abs() / 2.0
}

/// A ramp that winds twice around, a ball and a crate.
fn shapes() -> [Mesh; 3] {
    let ramp = Mesh::sheet(48, 2, |uv| (Vec3::X * (1.0 + uv.y)).rotate_y(uv.x * 12.0) + Vec3::Y * uv.x);
    [
        ramp,
        Mesh::ellipsoid(vec3(1.0, 2.0, 1.5), 16).moved(Vec3::X * 4.0),
        Mesh::cuboid(vec3(1.0, 2.0, 3.0)).moved(Vec3::Z * 5.0),
    ]
}

#[test]
fn triangles_get_their_own_texels_at_an_even_density_on_as_many_pages_as_it_takes() {
    let baked =
        Baked::new(&job(shapes().into_iter().chain([floor(20.0)]), []), BakeSettings { page_size: 64, ..plain(8.0) });
    assert!(baked.bake.pages.len() > 7 && baked.bake.pages.iter().all(|page| page.size.max_element() <= 64));
    let (mut owners, mut total_area) = (HashMap::new(), 0.0);
    for (page, corners @ [a, b, c], area) in triangles(&baked) {
        assert!((0.6..1.4).contains(&(texels(corners) / area / 64.0)), "{corners:?} for {area} m²");
        let size = baked.bake.pages[page].size.as_vec2();
        assert!(corners.iter().all(|it| it.min(size - it).min_element() > 1.4));
        for texel in (0..64 * 64).map(|index| vec2((index % 64) as f32 + 0.503, (index / 64) as f32 + 0.507)) {
            let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).perp_dot(texel - from) > 0.0);
            assert!(
                sides[0] != sides[1] || sides[1] != sides[2] || owners.insert((page, texel.as_uvec2()), ()).is_none()
            );
        }
        total_area += area;
    }
    let area = |mesh: &Mesh| {
        let corners = mesh.triangles().map(|corners| corners.map(|it| mesh.positions[it]));
        corners.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum::<f32>()
    };
    assert_near(total_area, 400.0 + shapes().iter().map(area).sum::<f32>(), 1e-4);
}

#[test]
fn a_floor_that_is_cut_over_pages_keeps_its_light() {
    let baked =
        Baked::new(&job([floor(30.0)], [lamp(Vec3::Y * 9.0, 81.0)]), BakeSettings { page_size: 32, ..plain(3.0) });
    assert!(baked.bake.pages.len() > 8);
    for x in (-15..=15).map(|x| x as f32) {
        baked.all_at(Vec3::X * x).iter().for_each(|it| assert_near(it.x, (9.0 / x.hypot(9.0)).powi(3), 0.015));
    }
}

#[test]
fn one_page_is_filled_and_its_coordinates_can_be_kept() {
    let mut job = job(shapes(), [lamp(vec3(2.0, 5.0, 3.0), 50.0)]);
    let settings = BakeSettings { layout: Layout::OnePage, page_size: 132, ..plain(1.0) };
    let first = Baked::new(&job, settings);
    assert_eq!(first.bake.pages.iter().map(|page| page.size.to_array()).collect::<Vec<_>>(), [[132; 2]]);
    assert!(triangles(&first).iter().map(|it| texels(it.1)).sum::<f32>() > 0.4 * 132.0 * 132.0);

    job.meshes = first.meshes.clone();
    let kept = Baked::new(&job, BakeSettings { layout: Layout::KeepUvs, ..settings });
    assert!(kept.meshes == first.meshes && kept.bake.pages == first.bake.pages);
    assert_near(kept.bake.density, first.bake.density, 0.03);
}

#[test]
fn bars_share_a_chart_but_a_step_that_hangs_over_its_neighbour_does_not_lie_on_it() {
    let bars = (0..40).map(|bar| Mesh::plane(vec2(0.02, 2.0)).moved(Vec3::X * bar as f32 * 0.1));
    let grating = Baked::new(&job([bars.collect()], []), plain(8.0));
    assert!(grating.texels[0].len() < 1200, "{} texels", grating.texels[0].len());

    // Only the last triangles of this ramp lie over its first.
    let ramp = Mesh::sheet(20, 1, |uv| (Vec3::X * (1.0 + uv.y)).rotate_y(uv.x * 6.35) + Vec3::Y * uv.x * 0.5);
    let settings = BakeSettings { layout: Layout::OnePage, page_size: 256, ..plain(1.0) };
    let laid_out = Baked::new(&job([ramp], []), settings).meshes;
    assert!(
        bake(&job(laid_out, []), &BakeSettings { layout: Layout::KeepUvs, ..settings }, &Default::default()).is_ok()
    );
}

#[test]
fn a_mirror_other_units_and_a_far_place_change_neither_texels_nor_light() {
    let baked_under = |scale: f32, pose: Affine3A| {
        let place = pose * Affine3A::from_scale(Vec3::splat(scale));
        let meshes = shapes().into_iter().chain([floor(14.0).moved(Vec3::NEG_Y * 2.5)]);
        let meshes = meshes.map(|mesh| mesh.transformed(Transform::default().scaled(scale))).collect();
        let lamps = vec![lamp(place.transform_point3(vec3(3.0, 9.0, 2.0)), 50.0)];
        let job =
            Job { meshes, instances: (0..4).map(|it| Instance::new(it, pose)).collect(), lamps, ..Job::default() };
        let baked = Baked::new(&job, plain(4.0));
        let count: f32 = triangles(&baked).iter().map(|it| texels(it.1)).sum();
        (count, (0..4).flat_map(|instance| baked.all_over(instance)).sum::<f32>(), baked.all_over(2))
    };
    let (count, light, on_crate) = baked_under(1.0, Affine3A::IDENTITY);
    let mirror = Affine3A::from_scale(vec3(-1.0, 1.0, 1.0));
    for (scale, pose) in [
        (1.0, mirror),
        (100.0, Affine3A::from_scale(Vec3::splat(0.01))),
        (1.0, Affine3A::from_translation(Vec3::splat(1e4))),
    ] {
        let other = baked_under(scale, pose);
        assert_near(other.0, count, 0.002);
        assert_near(other.1, light, 0.01);
        other.2.iter().zip(&on_crate).for_each(|(&other, &lux)| assert_near(other, lux, 0.01));
    }
}
