//! Graphics and compute pipelines.

use std::rc::Rc;

use ash::vk::{self, BlendFactor as Factor, Format, PrimitiveTopology as Topology};
use moonwake_shaders::Shader;

use super::Device;
use super::garbage::Garbage;
use crate::{Error, Result};

/// How a fragment's depth meets the depth buffer. Depth is reversed: nearer is greater.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum DepthTest {
    /// The pass has no depth buffer.
    #[default]
    None,
    /// Passes where it is nearer, and writes.
    Write,
    /// Passes where it is at least as near.
    Read,
    /// Passes where an earlier pass drew this very surface.
    Equal,
}

/// How a fragment's colour meets the target's.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Blend {
    /// Replaces it.
    #[default]
    Replace,
    /// Premultiplied alpha, so an alpha of 0 adds light.
    Over,
    /// Multiplies it.
    Multiply,
}

/// One vertex buffer: its attributes lie packed in order, and take the next free locations.
#[derive(Clone, Copy)]
pub struct VertexStream {
    /// Whether the buffer advances for each instance, not for each vertex.
    pub per_instance: bool,
    /// The format of each attribute.
    pub attributes: &'static [Format],
}

/// Everything that makes a graphics pipeline.
#[derive(Clone, Copy)]
pub struct GraphicsDesc<'a> {
    /// The vertex shader.
    pub vertex: &'a Shader,
    /// The fragment shader. A pipeline that writes only depth needs none.
    pub fragment: Option<&'a Shader>,
    /// Values of the specialization constants, from `constant_id` 0 up.
    pub constants: &'a [u32],
    /// The vertex buffers.
    pub streams: &'a [VertexStream],
    /// What the vertices make.
    pub topology: Topology,
    /// The colour target's format, if there is one.
    pub color: Option<Format>,
    /// How colour is blended.
    pub blend: Blend,
    /// How depth is tested.
    pub depth: DepthTest,
    /// The depth target's format, if depth is tested.
    pub depth_format: Format,
    /// Whether what lies outside the range of depths is flattened onto its ends, and not cut off.
    pub clamps_depth: bool,
    /// Samples a pixel.
    pub samples: u32,
}

impl<'a> GraphicsDesc<'a> {
    /// Triangles from no buffers, which replace the colour of a single-sampled target.
    pub fn new(vertex: &'a Shader, fragment: &'a Shader, color: Format) -> Self {
        Self { fragment: Some(fragment), color: Some(color), ..Self::depth_only(vertex) }
    }

    /// The same with no fragment shader and no colour target.
    pub fn depth_only(vertex: &'a Shader) -> Self {
        Self {
            vertex,
            fragment: None,
            constants: &[],
            streams: &[],
            topology: Topology::TRIANGLE_LIST,
            color: None,
            blend: Blend::Replace,
            depth: DepthTest::None,
            depth_format: Format::D32_SFLOAT,
            clamps_depth: false,
            samples: 1,
        }
    }
}

/// Compiled shaders and the state that they run with.
pub struct Pipeline {
    pub(super) raw: vk::Pipeline,
    pub(super) topology: Topology,
    device: Rc<Device>,
}

impl Pipeline {
    /// A pipeline that draws.
    pub fn graphics(device: &Rc<Device>, desc: &GraphicsDesc) -> Result<Self> {
        let entries: Vec<_> = (0..desc.constants.len() as u32)
            .map(|id| vk::SpecializationMapEntry { constant_id: id, offset: id * 4, size: 4 })
            .collect();
        let constants =
            vk::SpecializationInfo::default().map_entries(&entries).data(bytemuck::cast_slice(desc.constants));
        let mut modules = vec![Module::new(device, desc.vertex, vk::ShaderStageFlags::VERTEX)?];
        if let Some(fragment) = desc.fragment {
            modules.push(Module::new(device, fragment, vk::ShaderStageFlags::FRAGMENT)?);
        }
        let stages: Vec<_> = modules.iter().map(|module| module.stage().specialization_info(&constants)).collect();

        let (bindings, attributes) = vertex_input(desc.streams);
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&bindings)
            .vertex_attribute_descriptions(&attributes);
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(desc.topology);
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let raster =
            vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0).depth_clamp_enable(desc.clamps_depth);
        let samples = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::from_raw(desc.samples));
        let has_depth = desc.depth != DepthTest::None;
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(has_depth)
            .depth_write_enable(desc.depth == DepthTest::Write)
            .depth_compare_op(match desc.depth {
                DepthTest::Equal => vk::CompareOp::EQUAL,
                _ => vk::CompareOp::GREATER_OR_EQUAL,
            });
        let blend = desc.color.map(|_| blend_state(desc.blend));
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(blend.as_slice());
        use vk::DynamicState as State;
        let dynamic = [State::VIEWPORT, State::SCISSOR, State::CULL_MODE, State::FRONT_FACE];
        let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&dynamic);
        let mut rendering = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(desc.color.as_slice())
            .depth_attachment_format(if has_depth { desc.depth_format } else { Format::UNDEFINED });

        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&samples)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .dynamic_state(&dynamic)
            .layout(device.layout.pipeline)
            .push_next(&mut rendering);
        // SAFETY: everything that `info` points to lives until the call returns.
        let created = unsafe { device.raw.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None) };
        Ok(Self::named(
            device,
            created.map_err(|(_, error)| error)?[0],
            desc.fragment.unwrap_or(desc.vertex),
            desc.topology,
        ))
    }

    /// A pipeline that computes.
    pub fn compute(device: &Rc<Device>, shader: &Shader) -> Result<Self> {
        let module = Module::new(device, shader, vk::ShaderStageFlags::COMPUTE)?;
        let info = vk::ComputePipelineCreateInfo::default().stage(module.stage()).layout(device.layout.pipeline);
        // SAFETY: the module lives until the call returns.
        let created = unsafe { device.raw.create_compute_pipelines(vk::PipelineCache::null(), &[info], None) };
        Ok(Self::named(device, created.map_err(|(_, error)| error)?[0], shader, Topology::default()))
    }

    fn named(device: &Rc<Device>, raw: vk::Pipeline, shader: &Shader, topology: Topology) -> Self {
        device.set_name(raw, shader.name);
        device.pipelines_made.update(|count| count + 1);
        Self { raw, topology, device: device.clone() }
    }
}

impl Drop for Pipeline {
    fn drop(&mut self) {
        self.device.retire(Garbage::Pipeline(self.raw));
    }
}

fn blend_state(blend: Blend) -> vk::PipelineColorBlendAttachmentState {
    let (source, target) = match blend {
        Blend::Replace => (Factor::ONE, Factor::ZERO),
        Blend::Over => (Factor::ONE, Factor::ONE_MINUS_SRC_ALPHA),
        Blend::Multiply => (Factor::ZERO, Factor::SRC_COLOR),
    };
    vk::PipelineColorBlendAttachmentState::default()
        .blend_enable(blend != Blend::Replace)
        .src_color_blend_factor(source)
        .dst_color_blend_factor(target)
        .src_alpha_blend_factor(source)
        .dst_alpha_blend_factor(target)
        .color_write_mask(vk::ColorComponentFlags::RGBA)
}

fn vertex_input(
    streams: &[VertexStream],
) -> (Vec<vk::VertexInputBindingDescription>, Vec<vk::VertexInputAttributeDescription>) {
    let (mut bindings, mut attributes) = (Vec::new(), Vec::new());
    for (binding, stream) in (0..).zip(streams) {
        let mut offset = 0;
        for &format in stream.attributes {
            attributes.push(vk::VertexInputAttributeDescription {
                location: attributes.len() as u32,
                binding,
                format,
                offset,
            });
            offset += match format {
                Format::R32_SFLOAT | Format::R8G8B8A8_UNORM => 4,
                Format::R32G32_SFLOAT | Format::R16G16B16A16_SNORM | Format::R16G16B16A16_SFLOAT => 8,
                Format::R32G32B32_SFLOAT => 12,
                Format::R32G32B32A32_SFLOAT => 16,
                other => panic!("{other:?} is not a supported vertex format"),
            };
        }
        let input_rate = if stream.per_instance { vk::VertexInputRate::INSTANCE } else { vk::VertexInputRate::VERTEX };
        bindings.push(vk::VertexInputBindingDescription { binding, stride: offset, input_rate });
    }
    (bindings, attributes)
}

/// A shader module, which is needed only while a pipeline is made.
struct Module<'a> {
    raw: vk::ShaderModule,
    stage: vk::ShaderStageFlags,
    device: &'a Device,
}

impl<'a> Module<'a> {
    fn new(device: &'a Device, shader: &Shader, stage: vk::ShaderStageFlags) -> Result<Self> {
        let words = ash::util::read_spv(&mut std::io::Cursor::new(shader.code()))
            .map_err(|error| Error::Failed(format!("the shader {} is not SPIR-V: {error}", shader.name)))?;
        // SAFETY: the words come from shaderc.
        let raw =
            unsafe { device.raw.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&words), None) }?;
        Ok(Self { raw, stage, device })
    }

    fn stage(&self) -> vk::PipelineShaderStageCreateInfo<'static> {
        vk::PipelineShaderStageCreateInfo::default().stage(self.stage).module(self.raw).name(c"main")
    }
}

impl Drop for Module<'_> {
    fn drop(&mut self) {
        // SAFETY: a pipeline does not need its modules once it is made.
        unsafe { self.device.raw.destroy_shader_module(self.raw, None) };
    }
}
