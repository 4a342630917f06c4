//! Copies the opaque picture, for the sea to refract and mirror.

use super::Frame;
use crate::gpu::Encoder;

pub(in crate::render) fn record(encoder: &mut Encoder, Frame { scene, targets, .. }: &Frame) {
    if scene.has_sea {
        let mut pass = encoder.pass("copy");
        pass.resolve(&targets.color, &targets.color_copy);
        if targets.depth_copy.is_blank() {
            pass.resolve(&targets.depth, &targets.depth_copy);
        }
    }
}
