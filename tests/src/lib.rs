//! What the rendered-pixel tests share: small scenes, drawn through the real shaders under validation.

pub mod endurance;

/// Compiles and runs the guide's listings.
#[cfg(doctest)]
#[doc = include_str!("../../docs/extending.md")]
struct Guide;

use image::{Rgb32FImage, RgbImage};
use moonwake::app::{Offscreen, Options};
use moonwake::glam::UVec2;
use moonwake::prelude::*;

/// The exposure at which white is exactly 1 cd/m².
pub const WHITE_IS_ONE: Exposure = Exposure { ev100: -0.263_034_4 };

/// A black scene, with `spawn` to fill it, seen through `camera` from `place`.
pub fn scene(camera: Camera, place: Transform, spawn: impl Fn(&mut World, &mut Context) + 'static) -> App {
    let mut app = App::new("test");
    app.insert_resource(WHITE_IS_ONE).add_camera("eye", camera, place).add_system(Stage::Start, "spawn", spawn);
    app
}

/// A scene seen straight down from `height` metres, with -Z at the top and twice that height in view.
pub fn from_above(height: f32, spawn: impl Fn(&mut World, &mut Context) + 'static) -> App {
    scene(Camera::with_fov(90.0), Transform::at(Vec3::Y * height).looking_at(Vec3::ZERO), spawn)
}

/// Puts every camera in a new place.
pub fn move_camera(world: &mut World, place: Transform) {
    world.query_mut::<(&mut Transform, &Camera)>().into_iter().for_each(|(transform, _)| *transform = place);
}

/// Adds a mesh and a material.
pub fn model(context: &Context, mesh: Mesh, material: Material) -> Model {
    let mut assets = context.resource_mut::<Assets>();
    Model { mesh: assets.meshes.add(mesh), material: assets.materials.add(material) }
}

/// A level square of `material`, `side` metres wide, at the origin.
pub fn floor(context: &Context, side: f32, material: Material) -> (Transform, Model) {
    (Transform::default(), model(context, Mesh::plane(Vec2::splat(side)), material))
}

/// A white directional light from `direction`.
pub fn sun(direction: Vec3, illuminance: f32) -> (Transform, DirectionalLight) {
    (Transform::at(direction).looking_at(Vec3::ZERO), DirectionalLight { color: Vec3::ONE, illuminance })
}

/// Opens a scene at 192x192 under validation, with these `NAME=VALUE` settings. Bloom and edge smoothing are
/// off unless they say.
pub fn open(app: App, settings: &[&str]) -> Offscreen {
    open_at(app, 192, settings)
}

/// The same with this many pixels a side.
pub fn open_at(app: App, side: u32, settings: &[&str]) -> Offscreen {
    let set = ["bloom=false", "antialiasing=off"].iter().chain(settings).map(ToString::to_string).collect();
    let options = Options {
        size: Some(UVec2::splat(side)),
        quality: Some("low".into()),
        validate: true,
        set,
        ..Options::default()
    };
    app.offscreen(options).unwrap()
}

/// Draws a scene's first frame, and fails if validation finds anything.
pub fn render(app: App, settings: &[&str]) -> Picture {
    let mut offscreen = open(app, settings);
    let picture = Picture::draw(&mut offscreen);
    offscreen.finish().unwrap();
    picture
}

/// One frame.
pub struct Picture {
    /// In cd/m².
    pub scene: Rgb32FImage,
    /// As the screen shows it.
    pub screen: RgbImage,
    /// What it was seen from.
    pub view: View,
    /// What the profiler knows of it.
    pub frame: moonwake::profile::Frame,
}

impl Picture {
    /// Draws the next frame, every pixel of which must be finite and not negative.
    pub fn draw(offscreen: &mut Offscreen) -> Self {
        offscreen.draw().unwrap();
        let frame = offscreen.history().unwrap().frames().back().unwrap().clone();
        let (scene, screen) = (offscreen.scene_picture().unwrap(), offscreen.screen_picture().unwrap());
        assert!(scene.iter().all(|value| value.is_finite() && *value >= 0.0));
        Self { scene, screen, view: offscreen.view(), frame }
    }

    /// The luminance, in cd/m², of the pixel that shows a point of the world.
    pub fn at(&self, point: Vec3) -> Vec3 {
        let pixel = self.view.project(point).expect("the point is in front of the camera").as_uvec2();
        self.scene.get_pixel(pixel.x, pixel.y).0.into()
    }

    /// Whether the frame recorded the pass with this name.
    pub fn has_pass(&self, name: &str) -> bool {
        self.frame.spans.iter().any(|span| span.kind == moonwake::profile::SpanKind::Pass && span.name == name)
    }
}

/// A linear value from 0 to 1 in sRGB, worked out apart from the engine.
pub fn srgb(linear: f32) -> f32 {
    if linear < 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

/// Asserts that each channel is within `tolerance` of what is expected.
#[track_caller]
pub fn assert_near(found: Vec3, expected: impl Into<Vec3>, tolerance: f32) {
    let expected = expected.into();
    assert!(found.abs_diff_eq(expected, tolerance), "found {found}, expected {expected} within {tolerance}");
}
