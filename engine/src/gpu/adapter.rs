//! Chooses among the machine's physical devices.

use std::ffi::CStr;

use ash::{khr, vk};
use moonwake_shaders::constants::STORAGE_SLOTS;

use super::instance::{has_extension, no_driver};
use super::{Instance, Surface};
use crate::{Error, Result};

/// A physical device and what it can do.
pub struct Adapter {
    /// The name that the driver gives it.
    pub name: String,
    /// The driver's name and version.
    pub driver: String,
    pub(super) raw: vk::PhysicalDevice,
    pub(super) limits: vk::PhysicalDeviceLimits,
    pub(super) queue_family: u32,
    pub(super) timestamp_bits: u32,
    pub(super) extensions: Vec<&'static CStr>,
    /// The optional features of Vulkan 1.0 that it has and the engine uses.
    pub(super) features: vk::PhysicalDeviceFeatures,
    /// The largest buffer or block of memory, in bytes.
    pub(super) max_allocation: u64,
    /// What a device that is layered over another API, as on macOS, can do. Each of these is off unless asked for.
    pub(super) portability: Option<vk::PhysicalDevicePortabilitySubsetFeaturesKHR<'static>>,
    kind: vk::PhysicalDeviceType,
}

impl Adapter {
    /// The best usable device whose name contains `wanted`: a real GPU first, a software driver last.
    pub(super) fn choose(instance: &Instance, surface: Option<&Surface>, wanted: Option<&str>) -> Result<Self> {
        // SAFETY: the instance is alive.
        let devices = unsafe { instance.raw.enumerate_physical_devices() };
        let (mut usable, mut refused) = (Vec::new(), Vec::new());
        for raw in devices.map_err(|error| no_driver(format_args!("{error:?}")))? {
            match Self::inspect(instance, raw, surface) {
                Ok(adapter) => usable.push(adapter),
                Err(reason) => refused.push(reason.to_string()),
            }
        }
        if usable.is_empty() {
            return Err(no_driver(if refused.is_empty() { "no devices".into() } else { refused.join("; ") }));
        }

        usable.sort_by_key(Self::rank);
        let wanted = wanted.unwrap_or_default();
        match usable.iter().position(|adapter| adapter.answers_to(wanted)) {
            Some(index) => Ok(usable.swap_remove(index)),
            None => {
                let names: Vec<_> = usable.into_iter().map(|adapter| adapter.name).chain(refused).collect();
                Err(Error::Usage(format!("no usable device is named \"{wanted}\"; found: {}", names.join("; "))))
            }
        }
    }

    /// Whether the CPU does this device's work.
    pub fn is_software(&self) -> bool {
        self.kind == vk::PhysicalDeviceType::CPU
    }

    /// Whether this is a GPU with memory of its own.
    pub fn is_discrete(&self) -> bool {
        self.kind == vk::PhysicalDeviceType::DISCRETE_GPU
    }

    /// The longest side of an image that can be drawn to, in pixels.
    pub fn max_image_side(&self) -> u32 {
        let limits = &self.limits;
        limits.max_image_dimension2_d.min(limits.max_framebuffer_width).min(limits.max_framebuffer_height)
    }

    fn answers_to(&self, wanted: &str) -> bool {
        // Mesa's software driver is known as lavapipe, but names its device llvmpipe.
        self.name.to_lowercase().contains(&wanted.to_lowercase().replace("lavapipe", "llvmpipe"))
    }

    fn rank(&self) -> u8 {
        match self.kind {
            vk::PhysicalDeviceType::DISCRETE_GPU => 0,
            vk::PhysicalDeviceType::INTEGRATED_GPU => 1,
            vk::PhysicalDeviceType::CPU => 3,
            _ => 2,
        }
    }

    fn inspect(instance: &Instance, raw: vk::PhysicalDevice, surface: Option<&Surface>) -> Result<Self> {
        let api = &instance.raw;
        // SAFETY: `raw` came from this instance.
        let (properties, features, families, offered) = unsafe {
            (
                api.get_physical_device_properties(raw),
                api.get_physical_device_features(raw),
                api.get_physical_device_queue_family_properties(raw),
                api.enumerate_device_extension_properties(raw)?,
            )
        };
        let text = |name: std::result::Result<&CStr, _>| name.unwrap_or_default().to_string_lossy().into_owned();
        let name = text(properties.device_name_as_c_str());
        let lacks = |what: &str| Error::Failed(format!("{name} lacks {what}"));
        if properties.api_version < vk::API_VERSION_1_3 {
            return Err(lacks("Vulkan 1.3"));
        }

        let offers = |name: &CStr| has_extension(&offered, name);
        let mut extensions = vec![khr::push_descriptor::NAME];
        extensions.extend(surface.map(|_| khr::swapchain::NAME));
        if let Some(missing) = extensions.iter().find(|name| !offers(name)) {
            return Err(lacks(&missing.to_string_lossy()));
        }
        extensions.extend(Some(khr::portability_subset::NAME).filter(|name| offers(name)));

        let (queue_family, family) = (0..)
            .zip(&families)
            .find(|(index, family)| {
                family.queue_flags.contains(vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE)
                    && surface.is_none_or(|surface| surface.is_served_by(raw, *index))
            })
            .ok_or_else(|| lacks("a queue that can draw to this display"))?;

        // Vulkan promises less of these than every desktop GPU has.
        let limits = &properties.limits;
        if limits.max_per_stage_descriptor_storage_buffers < STORAGE_SLOTS.len() as u32 {
            return Err(lacks(&format!("{} storage buffers for each shader", STORAGE_SLOTS.len())));
        }
        if features.depth_clamp == vk::FALSE {
            return Err(lacks("depth clamping"));
        }
        // SAFETY: a query about a core format.
        let depth = unsafe { api.get_physical_device_format_properties(raw, vk::Format::D32_SFLOAT) };
        if !depth.optimal_tiling_features.contains(vk::FormatFeatureFlags::DEPTH_STENCIL_ATTACHMENT) {
            return Err(lacks("a 32-bit depth buffer"));
        }

        let mut driver = vk::PhysicalDeviceDriverProperties::default();
        let mut subgroups = vk::PhysicalDeviceSubgroupProperties::default();
        let mut memory = vk::PhysicalDeviceMaintenance3Properties::default();
        let mut buffers = vk::PhysicalDeviceMaintenance4Properties::default();
        let mut portability = offers(khr::portability_subset::NAME).then(Default::default);
        // SAFETY: the device has Vulkan 1.3, which includes these queries, and the extension if that is asked about.
        unsafe {
            let more = vk::PhysicalDeviceProperties2::default().push_next(&mut driver).push_next(&mut subgroups);
            api.get_physical_device_properties2(raw, &mut more.push_next(&mut memory).push_next(&mut buffers));
            if let Some(subset) = &mut portability {
                api.get_physical_device_features2(raw, &mut vk::PhysicalDeviceFeatures2::default().push_next(subset));
            }
        }
        if !subgroups.supported_stages.contains(vk::ShaderStageFlags::FRAGMENT)
            || !subgroups.supported_operations.contains(vk::SubgroupFeatureFlags::BALLOT)
        {
            return Err(lacks("subgroup ballots in fragment shaders"));
        }
        Ok(Self {
            driver: format!("{} {}", text(driver.driver_name_as_c_str()), text(driver.driver_info_as_c_str())),
            name,
            raw,
            limits: properties.limits,
            queue_family,
            timestamp_bits: family.timestamp_valid_bits,
            extensions,
            features: vk::PhysicalDeviceFeatures {
                depth_clamp: vk::TRUE,
                sampler_anisotropy: features.sampler_anisotropy,
                // Without it, an index past 2²⁴ - 1 is not allowed.
                full_draw_index_uint32: features.full_draw_index_uint32,
                ..Default::default()
            },
            max_allocation: memory.max_memory_allocation_size.min(buffers.max_buffer_size),
            portability,
            kind: properties.device_type,
        })
    }
}
