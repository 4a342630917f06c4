//! A scene's cameras: their names, and the one that frames it all.

use std::collections::HashMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use hecs::World;

use super::description::CameraEntry;
use super::{Scene, printable};
use crate::geometry::{Bounds, Camera, Transform};
use crate::settings::{SHADOW_DISTANCE, Settings};
use crate::systems::{Name, Placement};

/// The camera that every scene has.
const OVERVIEW: &str = "overview";

/// From the middle of a scene toward its overview: in front, to the right and above.
const OVERVIEW_SIDE: Vec3 = Vec3::new(0.45, 0.4, 1.0);

/// The share of the picture's width or height that a framed box fills.
const FILL: f32 = 0.9;

#[derive(Clone, Debug)]
pub(super) struct SceneCamera {
    /// No other camera of the scene has it.
    pub name: String,
    /// glTF names both the node and the camera on it.
    pub other_name: String,
    pub lens: Camera,
    /// In the world, as the scene starts.
    pub place: Transform,
    /// The model and the node that carry it.
    pub node: Option<(usize, usize)>,
}

impl Scene {
    /// The names that `--camera` takes. The first is the default.
    pub fn camera_names(&self) -> impl Iterator<Item = &str> {
        self.cameras.iter().map(|camera| camera.name.as_str())
    }

    /// The camera with this name or, failing that, this other name.
    pub(super) fn camera(&self, name: &str) -> Option<&SceneCamera> {
        let mut cameras = self.cameras.iter();
        cameras.clone().find(|camera| camera.name == name).or_else(|| cameras.find(|camera| camera.other_name == name))
    }

    pub(super) fn name_cameras(&mut self, entries: Vec<CameraEntry>) {
        let free = |name: String, lens, place| SceneCamera { name, other_name: String::new(), lens, place, node: None };
        let own = entries.into_iter().map(|entry| free(entry.name.unwrap_or_default(), entry.camera, entry.place));
        self.cameras = own.collect();
        for (model_index, model) in self.models.iter().enumerate() {
            for (index, node) in model.nodes() {
                let Some((other_name, lens)) = node.camera.clone() else { continue };
                let name = if node.name.is_empty() { &other_name } else { &node.name }.clone();
                let node = Some((model_index, index));
                self.cameras.push(SceneCamera { other_name, node, ..free(name, lens, Transform::default()) });
            }
        }
        self.cameras.push(free(OVERVIEW.into(), Camera::default(), Transform::default()));

        // A second "deck" becomes "deck-2". Each name that is taken maps to its last number.
        let mut taken = HashMap::new();
        for camera in &mut self.cameras {
            let plain = if camera.name.is_empty() { "camera".into() } else { printable(&camera.name) };
            camera.name.clone_from(&plain);
            while taken.contains_key(&camera.name) {
                camera.name =
                    format!("{plain}-{}", taken.entry(plain.clone()).and_modify(|last| *last += 1).or_default());
            }
            taken.insert(camera.name.clone(), 1_usize);
        }
    }

    pub(super) fn locate_cameras(&mut self, world: &World) {
        let mut found = world.query::<(&Name, &Placement)>().with::<&Camera>();
        let positions: HashMap<_, _> = found.iter().map(|(name, placement)| (&*name.0, placement.position())).collect();
        for camera in &mut self.cameras {
            camera.place.translation = positions.get(&*camera.name).copied().unwrap_or_default();
        }
    }

    /// Frames the scene for a picture of this size.
    pub(super) fn aim_overview(&mut self, size: Vec2) {
        if let Some(overview) = self.cameras.last_mut() {
            let turn = Transform::at(OVERVIEW_SIDE).looking_at(Vec3::ZERO);
            (overview.lens, overview.place) = frame(self.bounds, turn, size);
        }
    }

    /// How far shadows must reach for one of its cameras, in metres.
    pub(super) fn shadow_distance(&self, camera: &SceneCamera) -> f32 {
        let usual = Settings::default().get(&SHADOW_DISTANCE);
        if self.bounds.is_empty() {
            return usual;
        }
        let (eye, Bounds { min, max }) = (camera.place.translation, self.bounds);
        let farthest = (eye - min).abs().max((eye - max).abs()).length();
        // Someone who stands in a vast level wants sharp shadows nearby more than blurred ones on the horizon.
        let aloofness = eye.distance(eye.clamp(min, max).with_y(min.y));
        (1.5 * farthest).min(usual.max(20.0 * aloofness)).clamp(0.01, 1e5)
    }
}

/// A camera that is turned as `turn` is and just holds `bounds` in a picture of this size.
pub(crate) fn frame(bounds: Bounds, turn: Transform, size: Vec2) -> (Camera, Transform) {
    let has_size = !bounds.is_empty() && bounds.size().length().is_normal();
    let around = |centre| Bounds::around(centre, Vec3::ONE);
    let bounds = if has_size { bounds } else { around(if bounds.min.is_finite() { bounds.min } else { Vec3::ZERO }) };
    let camera = Camera::default();
    let slopes = Vec2::new(size.x / size.y, 1.0) * (camera.fov.to_radians() / 2.0).tan() * FILL;
    let distance_for = |corner: u8| {
        let seen = turn.rotation.inverse() * (bounds.corner(corner) - bounds.centre());
        seen.z + (seen.xy().abs() / slopes).max_element()
    };
    let distance = (0..8).map(distance_for).fold(0.6 * bounds.size().length(), f32::max);
    let place = Transform::at(bounds.centre() - turn.forward() * distance).rotated(turn.rotation);
    (Camera { near: distance / 500.0, ..camera }, place)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::View;

    #[test]
    fn a_framed_box_fills_the_picture_at_any_scale_and_shape() {
        for (scale, size) in [(1e-3, [640, 360]), (1.0, [200, 900]), (5e3, [300, 300])] {
            let bounds = Bounds::around(Vec3::new(3.0, 1.0, -2.0) * scale, Vec3::new(2.0, 1.0, 0.5) * scale);
            let size = glam::UVec2::from(size);
            let (camera, place) = frame(bounds, Transform::at(OVERVIEW_SIDE).looking_at(Vec3::ZERO), size.as_vec2());
            let view = View::new(camera, place.matrix(), size);
            let corners = (0..8).map(|number| bounds.corner(number));
            let out = |corner| (view.project(corner).unwrap() / size.as_vec2() * 2.0 - 1.0).abs().max_element();
            assert!((corners.map(out).fold(0.0, f32::max) - FILL).abs() < 1e-3, "at {scale}");
            assert!(camera.near < 0.1 * scale);
        }
    }
}
