//! A named pass, which holds dispatches and render passes.

use std::ffi::CStr;

use ash::vk;
use bytemuck::Pod;

use super::barriers::Use;
use super::layout::{self, ALL_STAGES, PUSH_CONSTANT_BYTES};
use super::{Binding, Encoder, Image, Pipeline, RenderPass};

/// The most workgroups that every device takes in one dispatch.
pub const MAX_GROUPS: u32 = 65_535;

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

/// A labelled and timed part of the frame.
pub struct Pass<'a> {
    pub(super) encoder: &'a mut Encoder,
    name: &'static str,
}

impl<'a> Pass<'a> {
    pub(super) fn open(encoder: &'a mut Encoder, name: &'static str) -> Self {
        if let Some(debug) = &encoder.device.debug {
            // A label is whole UTF-8, and ends with a 0.
            let (mut text, length) = ([0; 64], name.floor_char_boundary(63));
            text[..length].copy_from_slice(&name.as_bytes()[..length]);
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
        RenderPass::begun(encoder, desc.size)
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
    pub(super) fn declare(&mut self, point: vk::PipelineBindPoint, bindings: &[Binding]) -> bool {
        if let Some(buffer) = bindings.iter().find_map(|binding| binding.oversized(&self.device.adapter)) {
            self.refusal.get_or_insert_with(|| format!("a shader reads {} MB of {}", buffer.size() >> 20, buffer.name));
        }
        layout::push(&self.device, self.commands, point, bindings);
        bindings.iter().fold(false, |any, binding| binding.track(&mut self.barriers) | any)
    }

    pub(super) fn push_constants<T: Pod>(&mut self, constants: &T) {
        const { assert!(size_of::<T>() <= PUSH_CONSTANT_BYTES as usize && size_of::<T>().is_multiple_of(4)) };
        if size_of::<T>() > 0 {
            let (device, bytes) = (&self.device, bytemuck::bytes_of(constants));
            // SAFETY: the constants fit the layout's range.
            unsafe { device.raw.cmd_push_constants(self.commands, device.layout.pipeline, ALL_STAGES, 0, bytes) };
        }
    }
}
