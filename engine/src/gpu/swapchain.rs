//! A window's surface, and the swapchain that follows its size.

use std::rc::Rc;
use std::sync::Arc;

use ash::khr;
use ash::vk::{self, Format};
use glam::UVec2;
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use winit::window::Window;

use super::barriers::{History, Scope};
use super::frames::IN_FLIGHT;
use super::garbage::Garbage;
use super::{Device, Image, ImageDesc, Instance};
use crate::{Error, Result};

/// How long an image is waited for, in nanoseconds. A compositor may keep those of a hidden window for ever.
const PATIENCE: u64 = 500_000_000;

/// The part of a window that Vulkan draws on.
pub struct Surface {
    raw: vk::SurfaceKHR,
    api: khr::surface::Instance,
    _instance: Arc<Instance>,
    window: Arc<Window>,
}

impl Surface {
    /// The surface of `window`, which it keeps open.
    pub fn new(instance: &Arc<Instance>, window: &Arc<Window>) -> Result<Self> {
        let no_handle = |error| Error::Failed(format!("cannot draw in the window: {error}"));
        let (display, handle) =
            (window.display_handle().map_err(no_handle)?, window.window_handle().map_err(no_handle)?);
        // SAFETY: the surface keeps the window and the instance alive.
        let raw = unsafe {
            ash_window::create_surface(&instance.entry, &instance.raw, display.as_raw(), handle.as_raw(), None)
        }?;
        let api = khr::surface::Instance::new(&instance.entry, &instance.raw);
        Ok(Self { raw, api, _instance: instance.clone(), window: window.clone() })
    }

    pub(super) fn is_served_by(&self, device: vk::PhysicalDevice, queue_family: u32) -> bool {
        // SAFETY: the device is this instance's, and has this family.
        unsafe { self.api.get_physical_device_surface_support(device, queue_family, self.raw) }.unwrap_or(false)
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        // SAFETY: a swapchain owns its surface, and is destroyed first.
        unsafe { self.api.destroy_surface(self.raw, None) };
    }
}

/// An image of the swapchain, lent for one frame.
pub struct Acquired<'a> {
    /// What the frame draws to.
    pub image: &'a Image,
    pub(super) ready: vk::Semaphore,
    pub(super) drawn: vk::Semaphore,
}

/// The images that a window shows. It rebuilds itself when the window changes.
pub struct Swapchain {
    raw: vk::SwapchainKHR,
    api: khr::swapchain::Device,
    format: Format,
    /// Each image has its own semaphore, because only its next acquisition proves that free again.
    images: Vec<(Image, vk::Semaphore)>,
    /// One for each frame in flight, free again once that frame has finished.
    ready: [vk::Semaphore; IN_FLIGHT],
    current: u32,
    /// The window's size and the vsync setting that the images were made for, while they are usable.
    built_for: Option<(UVec2, bool)>,
    device: Rc<Device>,
    surface: Surface,
}

impl Swapchain {
    /// A swapchain for `surface`. Its images are made on the first [`Self::acquire`].
    pub fn new(device: &Rc<Device>, surface: Surface) -> Result<Self> {
        // SAFETY: the device was chosen for this surface.
        let formats = unsafe { surface.api.get_physical_device_surface_formats(device.adapter.raw, surface.raw) }?;
        // Plain bytes, because the last pass encodes sRGB itself in order to dither.
        let format = [Format::B8G8R8A8_UNORM, Format::R8G8B8A8_UNORM]
            .into_iter()
            .find(|&format| {
                formats.contains(&vk::SurfaceFormatKHR { format, color_space: vk::ColorSpaceKHR::SRGB_NONLINEAR })
            })
            .ok_or_else(|| Error::Failed("the display offers no format with 8 bits a channel".into()))?;
        let mut swapchain = Self {
            raw: vk::SwapchainKHR::null(),
            api: khr::swapchain::Device::new(&device.instance.raw, &device.raw),
            format,
            images: Vec::new(),
            ready: Default::default(),
            current: 0,
            built_for: None,
            device: device.clone(),
            surface,
        };
        for semaphore in &mut swapchain.ready {
            *semaphore = device.create_semaphore(vk::SemaphoreType::BINARY)?;
        }
        Ok(swapchain)
    }

    /// The format of the images.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Takes the next image, which must then be drawn, submitted and presented, and gives its size.
    /// `None` while the window has no area or is changing. The caller has waited for a free frame.
    pub fn acquire(&mut self, vsync: bool) -> Result<Option<UVec2>> {
        // Wayland never says that a swapchain is out of date, so follow the window's own size.
        let size = UVec2::from(<[u32; 2]>::from(self.surface.window.inner_size()));
        if self.built_for != Some((size, vsync)) && !self.rebuild(size, vsync)? {
            return Ok(None);
        }
        let ready = self.ready[0];
        // SAFETY: the frame that last waited on this semaphore has finished.
        match unsafe { self.api.acquire_next_image(self.raw, PATIENCE, ready, vk::Fence::null()) } {
            // A suboptimal image still signals, so the frame goes on; presenting it says so again.
            Ok((index, _suboptimal)) => self.current = index,
            Err(vk::Result::TIMEOUT | vk::Result::NOT_READY) => return Ok(None),
            Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => {
                self.built_for = None;
                return Ok(None);
            }
            Err(error) => return Err(error.into()),
        }
        self.ready.rotate_left(1);
        let image = self.acquired().image;
        // A stage that waits for `ready`, so that the image's first change of layout does too.
        let write = Scope(vk::PipelineStageFlags2::COLOR_ATTACHMENT_OUTPUT, vk::AccessFlags2::NONE);
        image.history.set(History { write, ..History::default() });
        Ok(Some(image.desc().size))
    }

    /// The image that [`Self::acquire`] has just taken.
    pub fn acquired(&self) -> Acquired<'_> {
        let (image, drawn) = &self.images[self.current as usize];
        Acquired { image, ready: self.ready[IN_FLIGHT - 1], drawn: *drawn }
    }

    /// Shows the acquired image once its frame has been drawn.
    pub fn present(&mut self) -> Result {
        let (drawn, swapchains, indices) = ([self.images[self.current as usize].1], [self.raw], [self.current]);
        let info =
            vk::PresentInfoKHR::default().wait_semaphores(&drawn).swapchains(&swapchains).image_indices(&indices);
        self.surface.window.pre_present_notify();
        // SAFETY: the image was acquired, and the frame that signals `drawn` was submitted.
        match unsafe { self.api.queue_present(self.device.queue, &info) } {
            Ok(false) => {}
            Ok(true) | Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => self.built_for = None,
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    /// Says whether the window has an area to build for.
    fn rebuild(&mut self, window_size: UVec2, vsync: bool) -> Result<bool> {
        let (surface, adapter) = (&self.surface, self.device.adapter.raw);
        // SAFETY: the device was chosen for this surface.
        let (limits, modes) = unsafe {
            (
                surface.api.get_physical_device_surface_capabilities(adapter, surface.raw)?,
                surface.api.get_physical_device_surface_present_modes(adapter, surface.raw)?,
            )
        };
        let pixels = |extent: vk::Extent2D| UVec2::new(extent.width, extent.height);
        let size = window_size.max(pixels(limits.min_image_extent)).min(pixels(limits.max_image_extent));
        if size.min(window_size).min_element() == 0 {
            return Ok(false);
        }

        let desc = ImageDesc::target(size, self.format, 1);
        let unsynced = [vk::PresentModeKHR::IMMEDIATE, vk::PresentModeKHR::MAILBOX];
        let mode = unsynced.into_iter().find(|mode| !vsync && modes.contains(mode)).unwrap_or(vk::PresentModeKHR::FIFO);
        let most_images = if limits.max_image_count == 0 { u32::MAX } else { limits.max_image_count };
        // The lowest bit on offer, which is OPAQUE wherever that is.
        let alpha = 1 << limits.supported_composite_alpha.as_raw().trailing_zeros();
        let info = vk::SwapchainCreateInfoKHR::default()
            .surface(surface.raw)
            .min_image_count(limits.min_image_count.max(3).min(most_images))
            .image_format(self.format)
            .image_extent(desc.extent())
            .image_array_layers(1)
            .image_usage(vk::ImageUsageFlags::COLOR_ATTACHMENT)
            .pre_transform(limits.current_transform)
            .composite_alpha(vk::CompositeAlphaFlagsKHR::from_raw(alpha))
            .present_mode(mode)
            .clipped(true)
            .old_swapchain(self.raw);
        // SAFETY: every value is within what the surface has just reported.
        let created = unsafe { self.api.create_swapchain(&info, None) };
        self.destroy_images();
        self.raw = created?;
        // SAFETY: the swapchain is alive.
        for raw in unsafe { self.api.get_swapchain_images(self.raw) }? {
            let image = Image::of_swapchain(&self.device, raw, desc)?;
            self.images.push((image, self.device.create_semaphore(vk::SemaphoreType::BINARY)?));
        }
        self.built_for = Some((window_size, vsync));
        Ok(true)
    }

    fn destroy_images(&mut self) {
        self.built_for = None;
        self.images.drain(..).for_each(|(_, drawn)| self.device.retire(Garbage::Semaphore(drawn)));
        // Presentation has no fence, so only an idle queue shows that the old images are free.
        self.device.wait_idle();
        // SAFETY: the queue is idle, and the images' views are gone.
        unsafe { self.api.destroy_swapchain(std::mem::take(&mut self.raw), None) };
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        // After a frame that failed, the swapchain may still be about to signal one of the semaphores.
        self.destroy_images();
        self.ready.iter().for_each(|&semaphore| self.device.retire(Garbage::Semaphore(semaphore)));
    }
}
