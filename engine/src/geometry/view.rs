//! Cameras, and what one sees in a given frame.

use glam::camera::rh::proj::vulkan;
use glam::{Affine3A, Mat3A, Mat4, UVec2, Vec2, Vec3};

/// An orthographic camera is drawn as a long lens from this many picture heights back. Its lines are
/// parallel to 0.1% over a depth of one height, and no pass needs a second form.
const ORTHOGRAPHIC_DISTANCE: f32 = 1000.0;

/// A lens that looks along its entity's -Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The vertical field of view, in degrees.
    pub fov: f32,
    /// The nearest distance that is drawn, in metres. There is no farthest.
    pub near: f32,
    /// Makes the camera orthographic, with a picture this many metres high.
    pub orthographic_height: Option<f32>,
}

impl Default for Camera {
    fn default() -> Self {
        Self::with_fov(45.0)
    }
}

impl Camera {
    /// A camera with this vertical field of view, in degrees.
    pub const fn with_fov(fov: f32) -> Self {
        Self { fov, near: 0.1, orthographic_height: None }
    }
}

/// A camera in its place, and the picture that it fills.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The lens.
    pub camera: Camera,
    /// From the camera's space to the world's, without scale.
    pub pose: Affine3A,
    /// The picture's size in pixels.
    pub size: UVec2,
}

impl Default for View {
    fn default() -> Self {
        Self::new(Camera::default(), Affine3A::IDENTITY, UVec2::new(1280, 720))
    }
}

impl View {
    /// Any scale or shear in `pose` is dropped.
    pub fn new(mut camera: Camera, mut pose: Affine3A, size: UVec2) -> Self {
        let back = pose.z_axis.normalize();
        if let Some(height) = camera.orthographic_height.take() {
            camera.fov = 2.0 * (0.5 / ORTHOGRAPHIC_DISTANCE).atan().to_degrees();
            camera.near += height * ORTHOGRAPHIC_DISTANCE;
            pose.translation += back * height * ORTHOGRAPHIC_DISTANCE;
        }
        let right = pose.y_axis.cross(back).normalize();
        Self { camera, pose: Affine3A { matrix3: Mat3A::from_cols(right, back.cross(right), back), ..pose }, size }
    }

    /// Where the eye is.
    pub fn position(&self) -> Vec3 {
        self.pose.translation.into()
    }

    /// Half the picture's width and height, one metre in front of the eye.
    pub fn half_extent(&self) -> Vec2 {
        Vec2::new(self.aspect(), 1.0) * (self.camera.fov.to_radians() / 2.0).tan()
    }

    /// The angle that a pixel in the middle of the picture spans, in radians.
    pub fn pixel_angle(&self) -> f32 {
        2.0 * self.half_extent().y / self.size.y as f32
    }

    /// To Vulkan's clip space, with depth reversed: 1 at the near plane and 0 infinitely far.
    pub fn clip_from_world(&self) -> Mat4 {
        vulkan::perspective_infinite_reverse(self.camera.fov.to_radians(), self.aspect(), self.camera.near)
            * self.pose.inverse()
    }

    /// Where a point lies in the picture, in pixels from the top left. `None` behind the eye.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.clip_from_world() * point.extend(1.0);
        (clip.w > 0.0).then(|| (Vec2::new(clip.x, clip.y) / clip.w * 0.5 + 0.5) * self.size.as_vec2())
    }

    fn aspect(&self) -> f32 {
        self.size.x as f32 / self.size.y as f32
    }
}
