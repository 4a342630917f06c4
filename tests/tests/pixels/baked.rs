//! Pages, layers and probes at run time, from light that is written down and not baked.

use std::f32::consts::PI;
use std::sync::Arc;

use moonwake::glam::{UVec2, UVec3};
use moonwake::prelude::*;
use moonwake_tests::*;

/// The luminance of a rough white surface for each lux.
const WHITE_PER_LUX: f32 = 1.0 / PI;

/// An 8 m floor that covers its page.
fn lightmapped_floor(context: &Context, page: LightmapPage, material: Material) -> (Transform, Model, Lightmap) {
    let mut mesh = Mesh::plane(Vec2::splat(8.0));
    mesh.second_uvs = mesh.positions.iter().map(|position| position.xz() / 8.0 + 0.5).collect();
    let lightmap = Lightmap(context.resource_mut::<Assets>().lightmaps.add(page));
    (Transform::default(), model(context, mesh, material), lightmap)
}

#[test]
fn layers_follow_their_lights_under_the_ceiling_and_fullbright_shows_the_colour() {
    let app = || {
        let mut app = from_above(4.0, |world, context| {
            let size = UVec2::new(40, 20);
            let right_half = |lux| (0..800).map(|at| if at % 40 < 20 { Vec3::ZERO } else { lux }).collect::<Vec<_>>();
            let layers = [(0, Vec3::X * 2.0), (5, Vec3::Y * 8.0), (6, Vec3::Z)]
                .map(|(index, lux)| LightmapLayer::new(index, size, &right_half(lux), 0.0));
            let page = LightmapPage { layers: layers.into(), ceiling: 6.0, ..LightmapPage::even(size, Vec3::ONE) };
            world.spawn(lightmapped_floor(context, page, Material::matte(Vec3::splat(0.5))));
            let light = Light { baked: true, ..Light::point(Vec3::ONE, 4.0, 0.1) };
            world.extend(
                [0, 5].map(|index| (Transform::at(Vec3::Y), light, LightLayer { index, baked_intensity: 4.0 })),
            );
        });
        app.add_system(Stage::Simulate, "dim", |world, context| {
            let intensity = if context.time < 0.02 { 1.0 } else { 0.0 };
            world.query_mut::<&mut Light>().into_iter().for_each(|light| light.intensity = intensity);
        });
        app
    };
    let mut offscreen = open(app(), &["lightmaps.smooth=true"]);
    for lux in [vec3(3.0, 6.0, 1.0), vec3(1.5, 3.0, 1.0), Vec3::ONE] {
        let picture = Picture::draw(&mut offscreen);
        assert_near(picture.at(vec3(3.0, 0.0, 3.5)), lux * 0.5 * WHITE_PER_LUX, 0.005);
        assert_near(picture.at(Vec3::X * -2.0), Vec3::splat(0.5 * WHITE_PER_LUX), 0.005);
    }
    offscreen.finish().unwrap();
    assert_near(render(app(), &["lmfullbright=true"]).at(Vec3::X), Vec3::splat(0.5), 0.002);
}

#[test]
fn a_prop_takes_its_probe_in_the_grid_the_live_lamp_beyond_it_and_model_only_light_everywhere() {
    let mut probe = Probe::default();
    probe.add_light(vec3(0.6, 0.8, 0.0), Vec3::X * 2.0);
    let app = from_above(4.0, move |world, context| {
        let (origin, still) = (vec3(-2.0, 0.0, 0.0), vec![probe]);
        let grid = ProbeGrid { origin, spacing: 1.0, counts: UVec3::ONE, still, layers: Vec::new() };
        context.resource_mut::<BakedLight>().probes = Some(Arc::new(grid));
        world.spawn(lightmapped_floor(context, LightmapPage::even(UVec2::ONE, Vec3::ZERO), Material::default()));
        let tile = model(context, Mesh::plane(Vec2::ONE), Material::default());
        world.extend([-2.0, 2.0].map(|x| (Transform::at(vec3(x, 0.001, 0.0)), tile)));
        let far = |color| Light::point(color, 1e4, 1e4);
        let lights = [Light { baked: true, ..far(Vec3::Y) }, Light { model_only: true, ..far(Vec3::Z) }];
        world.extend(lights.map(|light| (Transform::at(Vec3::Y * 100.0), light)));
    });
    let picture = render(app, &[]);
    assert_near(picture.at(Vec3::X * -2.0), (probe.irradiance(Vec3::Y) + Vec3::Z) * WHITE_PER_LUX, 0.01);
    assert_near(picture.at(Vec3::X * 2.0), vec3(0.0, 1.0, 1.0) * WHITE_PER_LUX, 0.01);
    assert_eq!(picture.at(Vec3::ZERO), Vec3::ZERO);
}

#[test]
fn the_shader_and_the_cpu_agree_on_every_falloff_and_on_the_cone() {
    use Falloff::*;
    let lamps =
        [InverseSquare, Linear, Gaussian, Quartic, Quadratic, Smoothstep].into_iter().zip(0..).map(|(falloff, at)| {
            let cone = Some(Cone { axis: Vec3::NEG_Y, inner: 30.0, outer: 80.0 });
            let light =
                Light { falloff, cone, outer_color: Vec3::Z * 0.5, ..Light::point(vec3(1.0, 0.5, 0.0), 1.0, 1.3) };
            (vec3((at % 3 - 1) as f32 * 2.6, 0.5, (at / 3) as f32 * 3.0 - 1.5), light)
        });
    let spawned = lamps.clone();
    let app = from_above(4.0, move |world, context| {
        world.spawn(floor(context, 20.0, Material::default()));
        world.extend(spawned.clone().map(|(place, light)| (Transform::at(place), light)));
    });
    let picture = render(app, &[]);
    for ((place, light), out) in lamps.flat_map(|lamp| [0.0, 0.3, 0.6, 0.9].map(|out| (lamp, out))) {
        // The middle of a pixel, of which there are 24 to a metre.
        let point = (((place + Vec3::X * out) * 24.0).floor() + 0.5).with_y(0.0) / 24.0;
        let cosine = if light.falloff == InverseSquare { (place - point).normalize().y } else { 1.0 };
        let expected = light.illuminance(point - place) * cosine * WHITE_PER_LUX;
        assert_near(picture.at(point), expected, 0.001 + 0.025 * expected.max_element());
    }
}

#[test]
fn a_sprite_sheet_plays_at_its_own_rate() {
    let app = from_above(4.0, |world, context| {
        let sheet = Texture::color(8, |uv| (uv * 2.0).floor().extend(1.0).extend(1.0));
        let frames = SpriteSheet::cut(&mut context.resource_mut::<Assets>(), &sheet, UVec2::splat(2), 25.0).unwrap();
        let (place, model) = floor(context, 20.0, Material { unlit: true, ..Material::default() });
        world.spawn((place, model, frames));
    });
    let mut offscreen = open(app, &[]);
    for frame in [0, 0, 0, 1, 1, 2, 2, 2, 3, 3, 0] {
        assert_near(Picture::draw(&mut offscreen).at(Vec3::ZERO), [(frame % 2) as f32, (frame / 2) as f32, 1.0], 0.002);
    }
    offscreen.finish().unwrap();
}
