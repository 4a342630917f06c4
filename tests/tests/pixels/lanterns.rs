//! The tow boat's sidelights, as another boat sees them.

use moonwake::prelude::*;
use moonwake_tests::{Picture, open};

/// Where each frame is seen from: metres off, and degrees to starboard of dead ahead.
const STATIONS: [(f32, f32); 4] = [(30.0, 5.0), (30.0, -5.0), (30.0, 180.0), (80.0, 0.0)];

/// Whether red and whether green shows at the ends of the tower, from each station in turn: with sharp edges, and
/// then with the regulations' profile.
fn colours_seen() -> [[[bool; 2]; STATIONS.len()]; 2] {
    let mut app = night_beach::app();
    let lookout = |world: &mut World, context: &mut Context| {
        // Only the boat's lamps shine: it is dusk by the story, under a black sky.
        *context.resource_mut::<Sky>() = Sky::default();
        context.resource_mut::<RimLight>().color = Vec3::ZERO;
        while !context.resource::<Story>().has_reached("dusk") {
            context.resource_mut::<Story>().advance();
        }
        let (distance, bearing) = STATIONS[((context.time * 60.0).round() as usize).saturating_sub(1) % STATIONS.len()];
        let boat = *world.get::<&Transform>(find(world, "tow boat").unwrap()).unwrap();
        let (tower, aside) = (vec3(0.0, 1.88, 0.75), Vec3::NEG_Z.rotate_y(-bearing.to_radians()) * distance);
        let [eye, tower] = [tower + aside, tower].map(|point| boat.matrix().transform_point3(point));
        let lens = (Camera::with_fov(400.0 / distance), Transform::at(eye).looking_at(tower));
        context.resource_mut::<ActiveCamera>().0 = Some(world.spawn(lens));
    };
    app.add_system(Stage::Start, "lookout", lookout).add_system(Stage::Simulate, "lookout", lookout);
    let mut offscreen = open(app, &[]);
    Picture::draw(&mut offscreen);
    let mut look = |regulations: bool| {
        offscreen.simulation().settings.prefer(&night_beach::REGULATION_LANTERNS, regulations);
        let picture = Picture::draw(&mut offscreen);
        // The band across the picture that the tower's top is in.
        let band = picture.scene.enumerate_pixels().filter(|(_, y, _)| y.abs_diff(96) < 14);
        [(0, 1), (1, 0)].map(|(own, other)| band.clone().any(|(.., pixel)| pixel[own] > 2.0 + 4.0 * pixel[other]))
    };
    let seen = [false, true].map(|regulations| STATIONS.map(|_| look(regulations)));
    offscreen.finish().unwrap();
    seen
}

#[test]
fn only_the_near_sides_colour_shows_and_by_the_regulations_both_do_from_dead_ahead() {
    let [red, green, neither, both] = [[true, false], [false, true], [false, false], [true, true]];
    let [sharp, regulation] = colours_seen();
    assert_eq!(sharp[..3], [green, red, neither]);
    assert_eq!(regulation, [green, red, neither, both]);
}
