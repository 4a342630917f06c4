//! What shadow discs cost for their pixels, and what following the sky costs the demo.

use std::path::Path;

use moonwake::app::Options;
use moonwake::prelude::*;
use moonwake::profile::{Frame, SpanKind, Stats};

use crate::profile_demo;

const SIZE: [u32; 2] = [640, 360];
const FRAMES: usize = 30;

/// The ground in view is this many metres from top to bottom.
const VIEW_HEIGHT: f32 = 36.0;

pub fn run(folder: &Path) {
    println!("  the ao pass at {}x{}, the median of {FRAMES} frames", SIZE[0], SIZE[1]);
    println!("  {:>7}{:>10}{:>16}{:>9}", "discs", "radius", "pixels covered", "ms");
    for (count, radius) in [(1000, 0.01), (1000, 0.5), (1000, 1.0), (1000, 2.0), (250, 4.0)] {
        let pixels = count as f32 * (2.0 * radius * SIZE[1] as f32 / VIEW_HEIGHT).powi(2);
        println!("  {count:>7}{radius:>10}{pixels:>16.0}{:>9.2}", discs(count, radius));
    }

    let options = format!("--size {}x{} --frames {FRAMES} --at 20 --camera bay", SIZE[0], SIZE[1]);
    let stats = profile_demo(&options, &folder.join("sunset.json")).stats;
    let (sky, frame) = (stats.passes["atmosphere"].p50, stats.frame_ms.p50);
    println!("  following the sunset: {sky:.2} ms of the demo's {frame:.1} ms, or {:.1}%", 100.0 * sky / frame);
}

/// The `ao` pass's milliseconds for discs that are scattered wholly in view, seen from straight above.
fn discs(count: u32, radius: f32) -> f64 {
    let mut app = App::new("discs");
    // With no ambient light to dim, discs would not be drawn.
    app.insert_resource(Ambient { color: Vec3::ONE, ..Ambient::default() });
    let lens = Camera { orthographic_height: Some(VIEW_HEIGHT), ..Camera::default() };
    app.add_camera("above", lens, Transform::at(Vec3::Y * 20.0).looking_at(Vec3::ZERO));
    app.add_system(Stage::Start, "spawn", move |world: &mut World, context: &mut Context| {
        let (mut assets, mut random) = (context.resource_mut::<Assets>(), Random::new(1));
        let (mesh, material) =
            (assets.meshes.add(Mesh::plane(Vec2::splat(99.0))), assets.materials.add(Material::default()));
        world.spawn((Transform::default(), Model { mesh, material }));
        world.extend((0..count).map(|_| {
            let place = Transform::at(vec3(random.range(-27.0..27.0), 0.0, random.range(-13.0..13.0)));
            (place, ShadowDisc { radius, ..ShadowDisc::under(1.0) })
        }));
    });
    let options = Options { size: Some(SIZE.into()), quality: Some("low".into()), ..Options::default() };
    let mut offscreen = app.offscreen(options).unwrap();
    (0..FRAMES).for_each(|_| offscreen.draw().unwrap());
    let ao = |frame: &Frame| {
        frame.spans.iter().find(|span| span.kind == SpanKind::Pass && span.name == "ao").unwrap().milliseconds()
    };
    Stats::of(&Vec::from_iter(offscreen.history().unwrap().frames().iter().map(ao))).p50
}
