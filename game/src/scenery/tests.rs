//! The scenery as it is spawned, against the layout that the people and the story rely on.

use moonwake::ecs::Simulation;
use moonwake::prelude::*;

use super::ground::along_and_inland;
use super::layout::{COUNTER, POOL, TERRACE, fire_seats, floor_height, hearth, stools};

fn started() -> Simulation {
    let mut app = App::new("scenery");
    super::add(&mut app);
    app.simulation.start().unwrap();
    app.simulation
}

/// The meshes, in world space, of the models whose names pass a test.
fn meshes(scene: &Simulation, is_wanted: impl Fn(&str) -> bool) -> Vec<Mesh> {
    let assets = scene.resources.get::<Assets>();
    let mut models = scene.world.query::<(&Name, &Model, &Transform)>();
    let wanted = models.iter().filter(|(name, ..)| is_wanted(&name.0));
    wanted.map(|(_, model, place)| assets.meshes.get(model.mesh).unwrap().clone().transformed(*place)).collect()
}

/// The height and the lightmap coordinates of the highest face that looks up at X and Z.
fn top(meshes: &[Mesh], point: Vec2) -> (f32, Vec2) {
    let hit = |mesh: &Mesh, corners: [usize; 3]| {
        let [a, b, c] = corners.map(|corner| mesh.positions[corner].xz() - point);
        let areas = vec3(c.perp_dot(b), a.perp_dot(c), b.perp_dot(a));
        let blend = |values: [f32; 3]| areas.dot(values.into()) / areas.element_sum();
        let uvs = corners.map(|corner| mesh.second_uvs.get(corner).copied().unwrap_or_default());
        let height = blend(corners.map(|corner| mesh.positions[corner].y));
        (areas.min_element() > 0.0).then(|| (height, vec2(blend(uvs.map(|uv| uv.x)), blend(uvs.map(|uv| uv.y)))))
    };
    let hits = meshes.iter().flat_map(|mesh| mesh.triangles().filter_map(move |corners| hit(mesh, corners)));
    hits.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_else(|| panic!("nothing at {point}"))
}

#[test]
fn what_is_stood_and_sat_on_is_where_the_layout_says() {
    let scene = started();
    let floors = meshes(&scene, |name| name.starts_with("sand") || ["terrace", "steps", "deck"].contains(&name));
    let mut random = Random::new(1);
    let beach = (0..150).map(|_| vec2(random.range(-12.0..13.0), random.range(-9.5..0.0)));
    let up_the_steps = steps(20).map(|t| vec2(8.1, -9.03 - 6.0 * t));
    let along_the_pier = (0..156).map(|plank| vec2(15.1, 24.85 - 0.3 * plank as f32));
    for point in beach
        .chain(up_the_steps)
        .chain(along_the_pier.filter(|&point| POOL.distance(point) > 0.3 && point.y > TERRACE.min.y))
    {
        let (drawn, said) = (top(&floors, point).0, floor_height(point));
        assert!((drawn - said).abs() < 0.02, "the floor at {point} is drawn at {drawn}, not {said}");
    }
    let seats = meshes(&scene, |name| ["logs", "stools"].contains(&name));
    for seat in fire_seats().into_iter().chain(stools()) {
        assert!((top(&seats, seat.top.xz() + 0.003).0 - seat.top.y).abs() < 0.035, "{seat:?}");
    }

    let is_landing_ground = |point: &Vec3| {
        let Vec2 { x: along, y: inland } = along_and_inland(point.xz());
        let is_litter = (point.y - floor_height(point.xz())).abs() < 0.06;
        (-44.0..-13.0).contains(&along) && (0.0..11.0).contains(&inland) && !is_litter
    };
    // The story's test sees that the pilot misses the lanterns.
    for mesh in meshes(&scene, |name| !name.starts_with("sand") && !name.starts_with("lantern")) {
        assert!(mesh.positions.iter().chain(&mesh.normals).all(|vector| vector.is_finite()));
        assert_eq!(mesh.positions.iter().find(|point| is_landing_ground(point)), None);
    }
}

#[test]
fn the_fire_is_a_layer_of_the_bake_and_the_roof_hides_the_sky() {
    let scene = started();
    let assets = scene.resources.get::<Assets>();
    let texel = |name: &str, point: Vec2| {
        let mut lit = scene.world.query::<(&Name, &Lightmap)>();
        let page = assets.lightmaps.get(lit.iter().find(|model| model.0.0 == name).unwrap().1.0).unwrap();
        let at = (top(&meshes(&scene, |other| other == name), point).1 * page.size.as_vec2()).as_uvec2();
        (page, (at.y * page.size.x + at.x) as usize)
    };
    let (page, by_the_fire) = texel("sand by the fire", hearth().xz() + vec2(0.1, 1.6));
    let [out, burning] = [0.0, 1.0].map(|weight| page.irradiance(|_| weight)[by_the_fire]);
    assert!(burning.x > 0.5 && burning.x > 10.0 * out.x && burning.x > 4.0 * burning.z, "{out} and {burning}");

    let sky = |point| {
        let (page, index) = texel("terrace", point);
        page.still[index][3].to_f32()
    };
    let (behind_the_counter, open) = (sky(COUNTER.centre() - vec2(0.0, 1.0)), sky(vec2(15.1, -13.2)));
    assert!(behind_the_counter < 0.6 && open > 0.9, "{behind_the_counter} and {open}");
}

#[test]
fn the_door_swings_wide_and_the_fronds_only_sway() {
    let mut scene = started();
    let mut turns = |step: u64| {
        scene.seek(step).unwrap();
        ["door", "fronds"].map(|wanted| {
            scene.world.query_mut::<(&Name, &Transform)>().into_iter().find(|it| it.0.0 == wanted).unwrap().1.rotation
        })
    };
    let (before, after) = (turns(60), turns(180));
    let [door, fronds] = [0, 1].map(|index| before[index].angle_between(after[index]).to_degrees());
    assert!((60.0..80.0).contains(&door) && (0.5..12.0).contains(&fronds), "{door}° and {fronds}°");
}
