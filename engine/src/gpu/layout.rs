//! The one pipeline layout, the samplers, and how a resource is bound to a slot.

use std::collections::HashMap;

use ash::vk::{self, DescriptorType as Kind};
use moonwake_shaders::constants::{STORAGE_SLOTS, TEXTURE_SLOTS, UNIFORM_SLOTS};

use super::adapter::Adapter;
use super::barriers::{Barriers, Use};
use super::{Buffer, Device, Image};
use crate::Result;
use crate::assets::{Sampling, Wrap};

/// The least that Vulkan guarantees.
pub(super) const PUSH_CONSTANT_BYTES: u32 = 128;

pub(super) const ALL_STAGES: vk::ShaderStageFlags = vk::ShaderStageFlags::from_raw(
    vk::ShaderStageFlags::VERTEX.as_raw()
        | vk::ShaderStageFlags::FRAGMENT.as_raw()
        | vk::ShaderStageFlags::COMPUTE.as_raw(),
);

/// How a texture is filtered, and what lies past its edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sampler {
    /// The nearest texel, clamped to the edge.
    Nearest,
    /// Bilinear in the first level, clamped to the edge.
    Clamp,
    /// Bilinear over comparisons with a reversed depth, for shadows.
    Compare,
    /// As a material asks. Anisotropic, except where the CPU would pay for that.
    Material(Sampling),
}

impl Sampler {
    /// Trilinear and repeating.
    pub const REPEAT: Self =
        Self::Material(Sampling { wrap: [Wrap::Repeat; 2], pixelated: false, without_mipmaps: false });

    fn all() -> impl Iterator<Item = Self> {
        let wraps = [Wrap::Repeat, Wrap::Mirror, Wrap::Clamp];
        let material = move |index: usize| {
            let wrap = [wraps[index / 12], wraps[index / 4 % 3]];
            Self::Material(Sampling { wrap, pixelated: index & 2 != 0, without_mipmaps: index & 1 != 0 })
        };
        [Self::Nearest, Self::Clamp, Self::Compare].into_iter().chain((0..36).map(material))
    }

    fn describe(self, adapter: &Adapter) -> vk::SamplerCreateInfo<'static> {
        use vk::SamplerAddressMode as Edge;
        let plain = |filter, [u, v]: [Edge; 2]| {
            vk::SamplerCreateInfo::default().mag_filter(filter).min_filter(filter).address_mode_u(u).address_mode_v(v)
        };
        let clamped = |filter| plain(filter, [Edge::CLAMP_TO_EDGE; 2]);
        let Sampling { wrap, pixelated, without_mipmaps } = match self {
            Self::Nearest => return clamped(vk::Filter::NEAREST),
            Self::Clamp => return clamped(vk::Filter::LINEAR),
            Self::Compare => {
                return clamped(vk::Filter::LINEAR).compare_enable(true).compare_op(vk::CompareOp::GREATER_OR_EQUAL);
            }
            Self::Material(sampling) => sampling,
        };
        let edges = wrap.map(|wrap| match wrap {
            Wrap::Repeat => Edge::REPEAT,
            Wrap::Mirror => Edge::MIRRORED_REPEAT,
            Wrap::Clamp => Edge::CLAMP_TO_EDGE,
        });
        plain(if pixelated { vk::Filter::NEAREST } else { vk::Filter::LINEAR }, edges)
            .mipmap_mode(vk::SamplerMipmapMode::LINEAR)
            .max_lod(if without_mipmaps { 0.0 } else { vk::LOD_CLAMP_NONE })
            .anisotropy_enable(adapter.features.sampler_anisotropy == vk::TRUE && !adapter.is_software() && !pixelated)
            .max_anisotropy(adapter.limits.max_sampler_anisotropy.min(8.0))
    }
}

/// A resource that a pass uses. Naming it both binds it and places its barrier.
#[derive(Clone, Copy)]
pub enum Binding<'a> {
    /// A uniform block in a slot.
    Uniform(u32, &'a Buffer),
    /// A storage buffer in a slot, which shaders read.
    Storage(u32, &'a Buffer),
    /// A storage buffer in a slot, which a compute shader writes.
    Output(u32, &'a Buffer),
    /// A buffer that the jobs of a compute shader write, each its own [`Self::Part`].
    Parted(&'a Buffer),
    /// Some bytes of such a buffer in a slot: where they start, on a multiple of 256, and how many they are.
    Part(u32, &'a Buffer, [usize; 2]),
    /// A texture in a slot.
    Texture(u32, &'a Image, Sampler),
    /// A buffer that an earlier pass wrote, and that draws will take vertices from.
    Vertices(&'a Buffer),
}

impl Binding<'_> {
    /// Its buffer, if it takes more of that than a shader may be given.
    pub(super) fn oversized(&self, adapter: &Adapter) -> Option<&Buffer> {
        let (_, kind, buffer, [_, size]) = self.buffer_range()?;
        let limits = &adapter.limits;
        let limit = if kind == Kind::UNIFORM_BUFFER {
            limits.max_uniform_buffer_range
        } else {
            limits.max_storage_buffer_range
        };
        (size > limit as usize).then_some(buffer)
    }

    /// The slot, its kind, and the first byte and the size of what it gets, if that is a buffer.
    fn buffer_range(&self) -> Option<(u32, Kind, &Buffer, [usize; 2])> {
        match *self {
            Self::Uniform(slot, buffer) => Some((slot, Kind::UNIFORM_BUFFER, buffer, [0, buffer.size()])),
            Self::Storage(slot, buffer) | Self::Output(slot, buffer) => {
                Some((slot, Kind::STORAGE_BUFFER, buffer, [0, buffer.size()]))
            }
            Self::Part(slot, buffer, range) => Some((slot, Kind::STORAGE_BUFFER, buffer, range)),
            Self::Texture(..) | Self::Vertices(_) | Self::Parted(_) => None,
        }
    }

    /// Says whether the binding had to add a barrier.
    pub(super) fn track(self, barriers: &mut Barriers) -> bool {
        match self {
            Self::Uniform(_, buffer) | Self::Storage(_, buffer) | Self::Vertices(buffer) => {
                barriers.buffer(buffer, Use::Read)
            }
            Self::Output(_, buffer) | Self::Parted(buffer) => barriers.buffer(buffer, Use::ComputeWrite),
            Self::Part(..) => false,
            Self::Texture(_, image, _) => barriers.image(image, Use::Sampled),
        }
    }
}

/// Binds resources to their slots with one command.
pub(super) fn push(device: &Device, commands: vk::CommandBuffer, point: vk::PipelineBindPoint, bindings: &[Binding]) {
    const SLOTS: usize = TEXTURE_SLOTS.end as usize;
    if bindings.iter().all(|binding| matches!(binding, Binding::Vertices(_) | Binding::Parted(_))) {
        return;
    }
    let mut buffers = [vk::DescriptorBufferInfo::default(); SLOTS];
    let mut images = [vk::DescriptorImageInfo::default(); SLOTS];
    let mut writes = [vk::WriteDescriptorSet::default(); SLOTS];
    let mut count = 0;
    for ((binding, buffer_info), image_info) in bindings.iter().zip(&mut buffers).zip(&mut images) {
        let write = vk::WriteDescriptorSet::default();
        let (slot, kind, write) = if let Some((slot, kind, buffer, [start, size])) = binding.buffer_range() {
            assert!(start.is_multiple_of(256) && start + size <= buffer.size(), "{} has no such part", buffer.name);
            *buffer_info = buffer_info.buffer(buffer.raw).offset(start as u64).range(size as u64);
            (slot, kind, write.buffer_info(std::slice::from_ref(buffer_info)))
        } else if let Binding::Texture(slot, image, sampler) = *binding {
            let sampler = device.layout.samplers[&sampler];
            *image_info = image_info.sampler(sampler).image_view(image.view).image_layout(Use::Sampled.layout());
            (slot, Kind::COMBINED_IMAGE_SAMPLER, write.image_info(std::slice::from_ref(image_info)))
        } else {
            continue;
        };
        assert!(slots().any(|known| known == (slot, kind)), "slot {slot} does not take a {kind:?}");
        writes[count] = write.dst_binding(slot).descriptor_type(kind);
        count += 1;
    }
    // SAFETY: each slot takes this kind of resource, and a dropped one lives until the frame has run.
    unsafe {
        device.push_descriptors.cmd_push_descriptor_set(commands, point, device.layout.pipeline, 0, &writes[..count])
    };
}

fn slots() -> impl Iterator<Item = (u32, Kind)> {
    [
        (UNIFORM_SLOTS, Kind::UNIFORM_BUFFER),
        (STORAGE_SLOTS, Kind::STORAGE_BUFFER),
        (TEXTURE_SLOTS, Kind::COMBINED_IMAGE_SAMPLER),
    ]
    .into_iter()
    .flat_map(|(slots, kind)| slots.map(move |slot| (slot, kind)))
}

#[derive(Default)]
pub(super) struct Layout {
    set: vk::DescriptorSetLayout,
    pub pipeline: vk::PipelineLayout,
    samplers: HashMap<Sampler, vk::Sampler>,
}

impl Layout {
    pub(super) fn create(&mut self, api: &ash::Device, adapter: &Adapter) -> Result {
        let binding = vk::DescriptorSetLayoutBinding::default().descriptor_count(1).stage_flags(ALL_STAGES);
        let bindings: Vec<_> = slots().map(|(slot, kind)| binding.binding(slot).descriptor_type(kind)).collect();
        let set = vk::DescriptorSetLayoutCreateInfo::default()
            .flags(vk::DescriptorSetLayoutCreateFlags::PUSH_DESCRIPTOR_KHR)
            .bindings(&bindings);
        let constants = [vk::PushConstantRange::default().stage_flags(ALL_STAGES).size(PUSH_CONSTANT_BYTES)];

        // SAFETY: the descriptions are whole, and within the 32 descriptors that can always be pushed.
        unsafe {
            self.set = api.create_descriptor_set_layout(&set, None)?;
            let sets = [self.set];
            let pipeline = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(&constants);
            self.pipeline = api.create_pipeline_layout(&pipeline, None)?;
            for sampler in Sampler::all() {
                self.samplers.insert(sampler, api.create_sampler(&sampler.describe(adapter), None)?);
            }
        }
        Ok(())
    }

    /// # Safety
    /// The device is idle, and the layout is not used again.
    pub(super) unsafe fn destroy(&self, api: &ash::Device) {
        // SAFETY: the caller's promise.
        unsafe {
            self.samplers.values().for_each(|&sampler| api.destroy_sampler(sampler, None));
            api.destroy_pipeline_layout(self.pipeline, None);
            api.destroy_descriptor_set_layout(self.set, None);
        }
    }
}
