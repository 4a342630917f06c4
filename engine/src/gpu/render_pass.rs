//! The draws inside a pass.

use std::ops::Range;

use ash::vk;
use bytemuck::Pod;
use glam::{UVec2, Vec2};

use super::{Binding, Buffer, Encoder, Pipeline, Topology};

/// A software driver transforms vertices on one thread, and its others fill no pixel until it is nudged or the pass
/// ends. So it is nudged after about this many triangles, and both go on at once.
const TRIANGLES_PER_NUDGE: u32 = 12_000;

/// Which triangles are skipped. Front faces wind counter-clockwise unless the model is mirrored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cull {
    /// Whether back faces are skipped.
    pub back_faces: bool,
    /// Whether the transform turns the winding round.
    pub mirrored: bool,
}

/// Draws into one set of attachments until it is dropped.
pub struct RenderPass<'a> {
    encoder: &'a mut Encoder,
    pipeline: vk::Pipeline,
    topology: Topology,
    cull: Option<Cull>,
    size: UVec2,
    /// The frame's count of triangles at the last nudge.
    nudged_at: u64,
}

impl<'a> RenderPass<'a> {
    /// The encoder has just begun rendering to attachments of this size.
    pub(super) fn begun(encoder: &'a mut Encoder, size: UVec2) -> Self {
        let (pipeline, topology, nudged_at) = (vk::Pipeline::null(), Topology::default(), encoder.work.triangles);
        let mut pass = Self { encoder, pipeline, topology, cull: None, size, nudged_at };
        pass.viewport(UVec2::ZERO, size);
        pass.cull(Cull::default());
        pass
    }

    /// Uses `pipeline` for the draws that follow.
    pub fn pipeline(&mut self, pipeline: &Pipeline) {
        if std::mem::replace(&mut self.pipeline, pipeline.raw) != pipeline.raw {
            self.topology = pipeline.topology;
            // SAFETY: the encoder is recording.
            unsafe {
                self.api().cmd_bind_pipeline(self.encoder.commands, vk::PipelineBindPoint::GRAPHICS, pipeline.raw)
            };
        }
    }

    /// Binds uploaded resources. What a pass wrote needs a barrier, so it is named in [`Pass::render`](super::Pass::render).
    pub fn bind(&mut self, bindings: &[Binding]) {
        let needs_barrier = self.encoder.declare(vk::PipelineBindPoint::GRAPHICS, bindings);
        assert!(!needs_barrier, "name a resource that a pass has written when opening the render pass");
    }

    /// Sets the push constants.
    pub fn constants<T: Pod>(&mut self, constants: &T) {
        self.encoder.push_constants(constants);
    }

    /// Chooses which triangles are skipped. A render pass starts by skipping none.
    pub fn cull(&mut self, cull: Cull) {
        if self.cull.replace(cull) != Some(cull) {
            let mode = if cull.back_faces { vk::CullModeFlags::BACK } else { vk::CullModeFlags::NONE };
            let front = if cull.mirrored { vk::FrontFace::CLOCKWISE } else { vk::FrontFace::COUNTER_CLOCKWISE };
            // SAFETY: both states are dynamic in every pipeline.
            unsafe {
                self.api().cmd_set_cull_mode(self.encoder.commands, mode);
                self.api().cmd_set_front_face(self.encoder.commands, front);
            }
        }
    }

    /// Fits the picture to `size` pixels from `corner`. A render pass starts with the whole target.
    pub fn viewport(&mut self, corner: UVec2, size: UVec2) {
        let (Vec2 { x, y }, Vec2 { x: width, y: height }) = (corner.as_vec2(), size.as_vec2());
        let viewport = vk::Viewport { x, y, width, height, min_depth: 0.0, max_depth: 1.0 };
        // SAFETY: the viewport is dynamic in every pipeline.
        unsafe { self.api().cmd_set_viewport(self.encoder.commands, 0, &[viewport]) };
        self.scissor(corner, corner + size);
    }

    /// Draws only to the pixels from `min` up to `max`.
    pub fn scissor(&mut self, min: UVec2, max: UVec2) {
        // SAFETY: the rectangle lies inside the render area.
        unsafe { self.api().cmd_set_scissor(self.encoder.commands, 0, &[self.rectangle(min, max)]) };
    }

    /// Clears `size` pixels of the depth target from `corner`, which must lie inside it.
    pub fn clear_depth(&mut self, corner: UVec2, size: UVec2) {
        let depth = vk::ClearAttachment::default().aspect_mask(vk::ImageAspectFlags::DEPTH);
        let area = vk::ClearRect::default().rect(self.rectangle(corner, corner + size)).layer_count(1);
        // SAFETY: the rectangle lies inside the render area.
        unsafe { self.api().cmd_clear_attachments(self.encoder.commands, &[depth], &[area]) };
    }

    /// Takes the pipeline's vertex `stream` from `buffer`, starting `offset` bytes in.
    pub fn vertices(&mut self, stream: u32, buffer: &Buffer, offset: usize) {
        assert!(offset < buffer.size(), "the vertices start past the end of their buffer");
        self.bind(&[Binding::Vertices(buffer)]);
        // SAFETY: the offset is inside the buffer, which lives until the frame has run.
        unsafe { self.api().cmd_bind_vertex_buffers(self.encoder.commands, stream, &[buffer.raw], &[offset as u64]) };
    }

    /// Takes 32-bit indices from `buffer`.
    pub fn indices(&mut self, buffer: &Buffer) {
        self.bind(&[Binding::Vertices(buffer)]);
        // SAFETY: the buffer lives until the frame has run.
        unsafe { self.api().cmd_bind_index_buffer(self.encoder.commands, buffer.raw, 0, vk::IndexType::UINT32) };
    }

    /// Draws vertices in order.
    pub fn draw(&mut self, vertices: Range<u32>, instances: Range<u32>) {
        let (count, copies) = self.count(&vertices, &instances);
        // SAFETY: a pipeline is bound, inside a render pass.
        unsafe { self.api().cmd_draw(self.encoder.commands, count, copies, vertices.start, instances.start) };
    }

    /// Draws vertices by index.
    pub fn draw_indexed(&mut self, indices: Range<u32>, instances: Range<u32>) {
        if !self.encoder.device.adapter.is_software() || self.topology != Topology::TRIANGLE_LIST {
            return self.draw_indexed_at_once(indices, instances);
        }
        let most_indices = 3 * TRIANGLES_PER_NUDGE;
        for instances in pieces(instances, most_indices / (indices.len() as u32).max(1)) {
            for indices in pieces(indices.clone(), most_indices) {
                if self.encoder.work.triangles - self.nudged_at >= TRIANGLES_PER_NUDGE.into() {
                    self.nudged_at = self.encoder.work.triangles;
                    self.encoder.timestamps.nudge(self.encoder.commands);
                }
                self.draw_indexed_at_once(indices, instances.clone());
            }
        }
    }

    fn draw_indexed_at_once(&mut self, indices: Range<u32>, instances: Range<u32>) {
        let (count, copies) = self.count(&indices, &instances);
        // SAFETY: a pipeline is bound, inside a render pass. Meshes' indices are checked on upload.
        unsafe { self.api().cmd_draw_indexed(self.encoder.commands, count, copies, indices.start, 0, instances.start) };
    }

    fn rectangle(&self, min: UVec2, max: UVec2) -> vk::Rect2D {
        let min = min.min(self.size);
        let size = max.clamp(min, self.size) - min;
        vk::Rect2D {
            offset: vk::Offset2D { x: min.x as i32, y: min.y as i32 },
            extent: vk::Extent2D { width: size.x, height: size.y },
        }
    }

    fn count(&mut self, corners: &Range<u32>, instances: &Range<u32>) -> (u32, u32) {
        assert_ne!(self.pipeline, vk::Pipeline::null(), "choose a pipeline before drawing");
        let (corners, instances) = (corners.len() as u64, instances.len() as u64);
        self.encoder.work.draws += 1;
        self.encoder.work.triangles += instances
            * match self.topology {
                Topology::TRIANGLE_LIST => corners / 3,
                Topology::TRIANGLE_STRIP => corners.saturating_sub(2),
                _ => 0,
            };
        (corners as u32, instances as u32)
    }

    fn api(&self) -> &ash::Device {
        &self.encoder.device.raw
    }
}

/// A range, cut into pieces of at most `length`, or of 1.
fn pieces(Range { start, end }: Range<u32>, length: u32) -> impl Iterator<Item = Range<u32>> {
    let length = length.max(1);
    (start..end).step_by(length as usize).map(move |start| start..end.min(start.saturating_add(length)))
}

impl Drop for RenderPass<'_> {
    fn drop(&mut self) {
        // SAFETY: `Pass::render` began this render pass.
        unsafe { self.api().cmd_end_rendering(self.encoder.commands) };
    }
}
