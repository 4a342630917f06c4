//! Where the cameras go.

use moonwake::ecs::Simulation;
use moonwake::prelude::*;
use night_beach::*;

use crate::{beach, chapter, part, play, water_height};

const CAMERAS: [&str; 8] = ["director", "bay", "boat", "boat-top", "fire", "pier", "canopy", "sky"];

/// The least distance from a lens to any surface, in metres.
const CLEARANCE: f32 = 0.25;

/// Whether any model's triangle has a box around it that comes within [`CLEARANCE`] of the eye, and a plane that does.
fn touches_a_model(beach: &Simulation, boxes: &[(Entity, Bounds)], eye: Vec3) -> bool {
    let assets = beach.resources.get::<Assets>();
    let is_near = |bounds: Bounds, point: Vec3| point.distance(point.clamp(bounds.min, bounds.max)) < CLEARANCE;
    boxes.iter().any(|&(entity, bounds)| {
        let point = beach.world.get::<&Placement>(entity).unwrap().now.inverse().transform_point3(eye);
        is_near(bounds, point) && {
            let mesh = assets.meshes.get(beach.world.get::<&Model>(entity).unwrap().mesh).unwrap();
            mesh.triangles().map(|corners| corners.map(|corner| mesh.positions[corner])).any(|[a, b, c]| {
                is_near(Bounds::of([a, b, c]), point)
                    && (b - a).cross(c - a).normalize().dot(point - a).abs() < CLEARANCE
            })
        }
    })
}

#[test]
fn no_camera_goes_under_water_or_sand_or_through_anything_and_cuts_are_clean() {
    let mut beach = beach();
    let bounds = |(entity, model): (Entity, &Model)| {
        (entity, beach.resources.get::<Assets>().meshes.get(model.mesh).unwrap().bounds())
    };
    let boxes: Vec<_> = beach.world.query::<(Entity, &Model)>().iter().map(bounds).collect();
    let (mut cuts, mut last) = (0, part::<Placement>(&beach, "director").position());
    play(&mut beach, 1, |beach| {
        let director = part::<Placement>(beach, "director");
        assert!(
            director.now.translation.distance(director.before.translation) < 0.4,
            "a smear at {} s",
            beach.seconds()
        );
        assert!(director.now.x_axis.y.abs() < 1e-4, "a sloping horizon at {} s", beach.seconds());
        cuts += u32::from(std::mem::replace(&mut last, director.position()).distance(last) > 1.0);

        let count =
            [(60, CAMERAS.len()), (6, 1)].into_iter().find(|(stride, _)| beach.step_count().is_multiple_of(*stride));
        for name in &CAMERAS[..count.map_or(0, |(_, count)| count)] {
            let eye = beach.world.get::<&Placement>(find_camera(&beach.world, name).unwrap()).unwrap().position();
            let floor = ground_height(eye.xz()).max(water_height(beach, eye.xz()));
            assert!(eye.y > floor + CLEARANCE, "{name} is too low at {} s", beach.seconds());
            assert!(!touches_a_model(beach, &boxes, eye), "{name} hits something at {eye}, at {} s", beach.seconds());
        }
    });
    assert!(cuts >= 15, "only {cuts} cuts");
}

#[test]
fn each_chapter_opens_with_the_boat_the_drone_and_any_canopy_aloft_well_inside_the_picture() {
    let (mut beach, mut opened) = (beach(), Vec::new());
    play(&mut beach, u64::MAX, |beach| {
        let view = View::new(part(beach, "director"), part::<Placement>(beach, "director").now, [1280, 720].into());
        let parasail = part::<Parasail>(beach, "parasail");
        let crown = part::<Placement>(beach, "parasail canopy").now.transform_point3(Vec3::Y * 7.0);
        let aloft = [parasail.position, crown].into_iter().filter(|_| parasail.landed_for.is_none());
        for subject in aloft.chain(["tow boat", "drone"].map(|name| part::<Placement>(beach, name).position())) {
            let seen = view.clip_from_world() * subject.extend(1.0);
            assert!(seen.x.abs().max(seen.y.abs()) < 0.95 * seen.w, "{} loses {subject}", chapter(beach));
        }
        opened.push(chapter(beach));
    });
    assert_eq!(opened, CHAPTERS);
}
