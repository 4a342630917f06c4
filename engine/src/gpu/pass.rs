//! A named pass, and the draws and dispatches inside it.

use std::ffi::CStr;
use std::ops::Range;

use ash::vk;
use bytemuck::Pod;
use glam::{UVec2, Vec2};

use super::barriers::Use;
use super::layout::{self, ALL_STAGES, PUSH_CONSTANT_BYTES};
use super::{Binding, Buffer, Encoder, Image, Pipeline, Topology};

/// The images that draws go to. One that [is blank](Image::is_blank) is cleared first.
#[derive(Clone, Copy, Default)]
pub struct Attachments<'a> {
    /// The colour target.
    pub color: Option<&'a Image>,
    /// The depth target, which clears to infinitely far.
    pub depth: Option<&'a Image>,
    /// What the colour target clears to.
    pub clear: [f32; 4],
}

/// Which triangles are skipped. Front faces wind counter-clockwise unless the model is mirrored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cull {
    /// Whether back faces are skipped.
    pub back_faces: bool,
    /// Whether the transform turns the winding round.
    pub mirrored: bool,
}

/// A labelled and timed part of the frame.
pub struct Pass<'a> {
    pub(super) encoder: &'a mut Encoder,
    name: &'static str,
}

impl<'a> Pass<'a> {
    pub(super) fn open(encoder: &'a mut Encoder, name: &'static str) -> Self {
        if let Some(debug) = &encoder.device.debug {
            let mut text = [0; 64];
            text[..63].iter_mut().zip(name.bytes()).for_each(|(slot, byte)| *slot = byte);
            let label =
                vk::DebugUtilsLabelEXT::default().label_name(CStr::from_bytes_until_nul(&text).unwrap_or_default());
            // SAFETY: the encoder is recording, and `drop` ends the label.
            unsafe { debug.cmd_begin_debug_utils_label(encoder.commands, &label) };
        }
        Self { encoder, name }
    }

    /// Starts drawing to `attachments`, reading `bindings`.
    pub fn render(&mut self, attachments: Attachments, bindings: &[Binding]) -> RenderPass<'_> {
        self.render_and_resolve(attachments, bindings, None)
    }

    /// Names more that the next [`Self::render`] reads.
    pub fn also_read(&mut self, bindings: &[Binding]) {
        self.encoder.declare(vk::PipelineBindPoint::GRAPHICS, bindings);
    }

    /// Runs a compute shader once for each of `jobs`, each with its own bindings, push constants and
    /// number of workgroups. The jobs share `bindings`, and must write to different places.
    pub fn compute<'b, T: Pod, const N: usize>(
        &mut self,
        pipeline: &Pipeline,
        bindings: &[Binding],
        jobs: impl IntoIterator<Item = ([Binding<'b>; N], T, u32)>,
    ) {
        let point = vk::PipelineBindPoint::COMPUTE;
        let encoder = &mut *self.encoder;
        encoder.declare(point, bindings);
        encoder.flush_barriers();
        // SAFETY: the encoder is recording, outside any render pass.
        unsafe { encoder.device.raw.cmd_bind_pipeline(encoder.commands, point, pipeline.raw) };
        for (own_bindings, constants, groups) in jobs {
            encoder.declare(point, &own_bindings);
            encoder.flush_barriers();
            encoder.push_constants(&constants);
            if groups > encoder.device.adapter.limits.max_compute_work_group_count[0] {
                encoder.refusal.get_or_insert_with(|| format!("the pass {} runs {groups} workgroups", self.name));
                continue;
            }
            // SAFETY: a pipeline and its resources are bound.
            unsafe { encoder.device.raw.cmd_dispatch(encoder.commands, groups, 1, 1) };
        }
    }

    /// As [`Self::render`]; the one attachment is resolved into `resolve` at the end.
    pub(super) fn render_and_resolve(
        &mut self,
        attachments: Attachments,
        bindings: &[Binding],
        resolve: Option<&Image>,
    ) -> RenderPass<'_> {
        let encoder = &mut *self.encoder;
        let desc = *attachments.color.or(attachments.depth).expect("a render pass has an attachment").desc();
        let mut attach = |image: &Image, usage: Use, clear_value, mode| {
            assert_eq!(image.desc().size, desc.size, "the attachments of {} differ in size", self.name);
            let load = if image.is_blank() { vk::AttachmentLoadOp::CLEAR } else { vk::AttachmentLoadOp::LOAD };
            let info = vk::RenderingAttachmentInfo::default()
                .image_view(image.view)
                .image_layout(usage.layout())
                .load_op(load)
                .clear_value(clear_value);
            let usage = if resolve.is_some() && usage == Use::DepthAttachment { Use::DepthResolve } else { usage };
            encoder.barriers.image(image, usage);
            resolve.map_or(info, |resolve| {
                encoder.barriers.image(resolve, usage);
                info.resolve_mode(mode).resolve_image_view(resolve.view).resolve_image_layout(usage.layout())
            })
        };
        let clear = vk::ClearValue { color: vk::ClearColorValue { float32: attachments.clear } };
        let color =
            attachments.color.map(|image| attach(image, Use::ColorAttachment, clear, vk::ResolveModeFlags::AVERAGE));
        let depth = attachments.depth.map(|image| {
            attach(image, Use::DepthAttachment, vk::ClearValue::default(), vk::ResolveModeFlags::SAMPLE_ZERO)
        });
        encoder.declare(vk::PipelineBindPoint::GRAPHICS, bindings);
        encoder.flush_barriers();

        let mut info = vk::RenderingInfo::default()
            .render_area(desc.extent().into())
            .layer_count(1)
            .color_attachments(color.as_slice());
        if let Some(depth) = &depth {
            info = info.depth_attachment(depth);
        }
        // SAFETY: the attachments are in these layouts, and the render pass ends when it is dropped.
        unsafe { encoder.device.raw.cmd_begin_rendering(encoder.commands, &info) };
        let mut pass = RenderPass {
            encoder,
            pipeline: vk::Pipeline::null(),
            topology: Topology::default(),
            cull: None,
            size: desc.size,
        };
        pass.viewport(UVec2::ZERO, desc.size);
        pass.cull(Cull::default());
        pass
    }
}

impl Drop for Pass<'_> {
    fn drop(&mut self) {
        self.encoder.timestamps.end_pass(self.encoder.commands, self.name);
        if let Some(debug) = &self.encoder.device.debug {
            // SAFETY: `open` began this label.
            unsafe { debug.cmd_end_debug_utils_label(self.encoder.commands) };
        }
    }
}

impl Encoder {
    fn declare(&mut self, point: vk::PipelineBindPoint, bindings: &[Binding]) -> bool {
        if let Some(buffer) = bindings.iter().find_map(|binding| binding.oversized(&self.device.adapter)) {
            self.refusal.get_or_insert_with(|| format!("a shader reads {} MB of {}", buffer.size() >> 20, buffer.name));
        }
        layout::push(&self.device, self.commands, point, bindings);
        bindings.iter().fold(false, |any, binding| binding.track(&mut self.barriers) | any)
    }

    fn push_constants<T: Pod>(&mut self, constants: &T) {
        const { assert!(size_of::<T>() <= PUSH_CONSTANT_BYTES as usize && size_of::<T>().is_multiple_of(4)) };
        if size_of::<T>() > 0 {
            let (device, bytes) = (&self.device, bytemuck::bytes_of(constants));
            // SAFETY: the constants fit the layout's range.
            unsafe { device.raw.cmd_push_constants(self.commands, device.layout.pipeline, ALL_STAGES, 0, bytes) };
        }
    }
}

/// Draws into one set of attachments until it is dropped.
pub struct RenderPass<'a> {
    encoder: &'a mut Encoder,
    pipeline: vk::Pipeline,
    topology: Topology,
    cull: Option<Cull>,
    size: UVec2,
}

impl RenderPass<'_> {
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

    /// Binds uploaded resources. What a pass wrote needs a barrier, so it is named in [`Pass::render`].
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
        let min = min.min(self.size);
        let size = max.clamp(min, self.size) - min;
        let rectangle = vk::Rect2D {
            offset: vk::Offset2D { x: min.x as i32, y: min.y as i32 },
            extent: vk::Extent2D { width: size.x, height: size.y },
        };
        // SAFETY: the rectangle lies inside the render area.
        unsafe { self.api().cmd_set_scissor(self.encoder.commands, 0, &[rectangle]) };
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
        let (count, copies) = self.count(&indices, &instances);
        // SAFETY: a pipeline is bound, inside a render pass. Meshes' indices are checked on upload.
        unsafe { self.api().cmd_draw_indexed(self.encoder.commands, count, copies, indices.start, 0, instances.start) };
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

impl Drop for RenderPass<'_> {
    fn drop(&mut self) {
        // SAFETY: `Pass::render` began this render pass.
        unsafe { self.api().cmd_end_rendering(self.encoder.commands) };
    }
}
