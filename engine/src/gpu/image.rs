//! Images: textures, render targets and the swapchain's pictures.

use std::cell::Cell;
use std::rc::Rc;

use ash::vk::{self, Format, ImageUsageFlags as Usage};
use glam::UVec2;
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::Allocation;

use super::Device;
use super::barriers::History;
use super::garbage::Garbage;
use crate::{Error, Result};

/// What an [`Image`] is like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ImageDesc {
    /// In pixels.
    pub size: UVec2,
    /// The format of a pixel.
    pub format: Format,
    /// Samples a pixel: 1 or 4.
    pub samples: u32,
    pub(super) levels: u32,
    pub(super) usage: Usage,
}

impl ImageDesc {
    /// An image that is uploaded and sampled, with or without a full chain of mip levels.
    pub fn texture(size: UVec2, format: Format, mipmapped: bool) -> Self {
        let levels = if mipmapped { size.max_element().max(1).ilog2() + 1 } else { 1 };
        Self { size, format, samples: 1, levels, usage: Usage::SAMPLED | Usage::TRANSFER_SRC | Usage::TRANSFER_DST }
    }

    /// An image that passes draw to.
    pub fn target(size: UVec2, format: Format, samples: u32) -> Self {
        let mut desc = Self { samples, ..Self::texture(size, format, false) };
        desc.usage |= if desc.is_depth() { Usage::DEPTH_STENCIL_ATTACHMENT } else { Usage::COLOR_ATTACHMENT };
        desc
    }

    pub(super) fn is_depth(&self) -> bool {
        matches!(self.format, Format::D32_SFLOAT | Format::D16_UNORM)
    }

    /// The size of the first level, tightly packed.
    pub(super) fn bytes(&self) -> usize {
        let pixel = match self.format {
            Format::R8G8B8A8_UNORM | Format::R8G8B8A8_SRGB | Format::B8G8R8A8_UNORM | Format::D32_SFLOAT => 4,
            Format::R16G16B16A16_SFLOAT => 8,
            other => panic!("images of format {other:?} cannot be copied to or from the CPU"),
        };
        self.size.x as usize * self.size.y as usize * pixel
    }

    pub(super) fn extent(&self) -> vk::Extent2D {
        vk::Extent2D { width: self.size.x, height: self.size.y }
    }
}

/// A two-dimensional image on the GPU.
pub struct Image {
    pub(super) raw: vk::Image,
    pub(super) view: vk::ImageView,
    pub(super) history: Cell<History>,
    desc: ImageDesc,
    /// `None` for an image that the swapchain owns.
    memory: Option<Allocation>,
    device: Rc<Device>,
}

impl Image {
    /// An image in device-local memory, with nothing in it yet.
    pub fn new(device: &Rc<Device>, name: &str, desc: ImageDesc) -> Result<Self> {
        let (UVec2 { x, y }, limit) = (desc.size, device.adapter.max_image_side());
        if x.min(y) == 0 || x.max(y) > limit {
            return Err(Error::Failed(format!("the {name} image is {x}x{y}; this device allows 1 to {limit} a side")));
        }
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(desc.format)
            .extent(desc.extent().into())
            .mip_levels(desc.levels)
            .array_layers(1)
            .samples(vk::SampleCountFlags::from_raw(desc.samples))
            .usage(desc.usage);
        // SAFETY: the size was checked above, and the engine uses formats that Vulkan requires.
        let raw = unsafe { device.raw.create_image(&info, None) }?;
        let mut image = Self::without_view(device, raw, desc, Some(Allocation::default()));
        // SAFETY: the image is new, and is bound once, to memory that meets its requirements.
        unsafe {
            let requirements = device.raw.get_image_memory_requirements(raw);
            let memory = image.memory.insert(device.allocate(name, requirements, MemoryLocation::GpuOnly, false)?);
            device.raw.bind_image_memory(raw, memory.memory(), memory.offset())?;
        }
        device.set_name(raw, name);
        image.with_view()
    }

    /// What the image is like.
    pub fn desc(&self) -> &ImageDesc {
        &self.desc
    }

    /// Gives up the contents: the next pass that draws to the image clears it first.
    pub fn discard(&self) {
        self.history.update(|history| History { layout: vk::ImageLayout::UNDEFINED, ..history });
    }

    /// Whether no pass has used the image since it was made or discarded. Binding it counts, and leaves it undefined.
    pub fn is_blank(&self) -> bool {
        self.history.get().layout == vk::ImageLayout::UNDEFINED
    }

    pub(super) fn of_swapchain(device: &Rc<Device>, raw: vk::Image, desc: ImageDesc) -> Result<Self> {
        Self::without_view(device, raw, desc, None).with_view()
    }

    pub(super) fn all_levels(&self) -> vk::ImageSubresourceRange {
        let aspect = if self.desc.is_depth() { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR };
        vk::ImageSubresourceRange::default().aspect_mask(aspect).level_count(self.desc.levels).layer_count(1)
    }

    pub(super) fn level(&self, level: u32) -> vk::ImageSubresourceLayers {
        vk::ImageSubresourceLayers::default().aspect_mask(self.all_levels().aspect_mask).mip_level(level).layer_count(1)
    }

    fn without_view(device: &Rc<Device>, raw: vk::Image, desc: ImageDesc, memory: Option<Allocation>) -> Self {
        Self { raw, view: vk::ImageView::null(), history: Cell::default(), desc, memory, device: device.clone() }
    }

    fn with_view(mut self) -> Result<Self> {
        let info = vk::ImageViewCreateInfo::default()
            .image(self.raw)
            .view_type(vk::ImageViewType::TYPE_2D)
            .format(self.desc.format)
            .subresource_range(self.all_levels());
        // SAFETY: the image has its memory, and the view covers exactly what it holds.
        self.view = unsafe { self.device.raw.create_image_view(&info, None) }?;
        Ok(self)
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        self.device.retire(Garbage::View(self.view));
        if let Some(memory) = self.memory.take() {
            self.device.retire(Garbage::Image(self.raw));
            self.device.retire(Garbage::Memory(memory));
        }
    }
}
