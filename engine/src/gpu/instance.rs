//! The Vulkan loader and instance, and the validation layer's messages.

use std::ffi::{CStr, c_void};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use ash::{ext, khr, vk};
use winit::raw_window_handle::RawDisplayHandle;

use crate::{Error, Result};

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

/// Newer layers leave these hazards out of synchronization validation unless they are asked for.
/// Version 1.4.341 warns that it does not know the second, yet obeys it.
const EXTRA_CHECKS: [&CStr; 2] = [c"syncval_shader_accesses_heuristic", c"syncval_load_op_after_store_op_validation"];

/// A connection to the Vulkan drivers.
pub struct Instance {
    pub(super) entry: ash::Entry,
    pub(super) raw: ash::Instance,
    pub(super) has_debug_utils: bool,
    messenger: Option<vk::DebugUtilsMessengerEXT>,
    /// The layer holds this address until the instance is destroyed.
    pub(super) errors: Arc<AtomicU32>,
}

/// The error for a machine that cannot run Vulkan at all.
pub(super) fn no_driver(cause: impl std::fmt::Display) -> Error {
    Error::Failed(format!(
        "no Vulkan driver was found ({cause}); install your GPU's driver, or on Debian and Ubuntu \
         the packages libvulkan1 and mesa-vulkan-drivers"
    ))
}

pub(super) fn has_extension(offered: &[vk::ExtensionProperties], name: &CStr) -> bool {
    offered.iter().any(|found| found.extension_name_as_c_str() == Ok(name))
}

impl Instance {
    /// Loads Vulkan, able to draw on `display` if there is one, and with core and synchronization
    /// validation if `validate`.
    pub fn new(display: Option<RawDisplayHandle>, validate: bool) -> Result<Arc<Self>> {
        // SAFETY: the system's Vulkan loader is trusted, and `entry` outlives all that it loads.
        let entry = unsafe { ash::Entry::load() }.map_err(no_driver)?;
        // SAFETY: a query with no arguments.
        let offered = unsafe { entry.enumerate_instance_extension_properties(None) }?;
        let offers = |name: &CStr| has_extension(&offered, name);

        let mut extensions = match display {
            Some(display) => ash_window::enumerate_required_extensions(display)?.to_vec(),
            None => Vec::new(),
        };
        let has_debug_utils = offers(ext::debug_utils::NAME);
        if has_debug_utils {
            extensions.push(ext::debug_utils::NAME.as_ptr());
        }
        let mut flags = vk::InstanceCreateFlags::empty();
        if offers(khr::portability_enumeration::NAME) {
            extensions.push(khr::portability_enumeration::NAME.as_ptr());
            flags |= vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR;
        }

        let errors = Arc::new(AtomicU32::new(0));
        let messenger_info = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(vk::DebugUtilsMessageSeverityFlagsEXT::ERROR)
            .message_type(vk::DebugUtilsMessageTypeFlagsEXT::VALIDATION)
            .pfn_user_callback(Some(count_error))
            .user_data(Arc::as_ptr(&errors).cast_mut().cast());
        let synchronization = [vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION];
        let mut features = vk::ValidationFeaturesEXT::default().enabled_validation_features(&synchronization);
        let checks = EXTRA_CHECKS.map(|name| {
            let flag = vk::LayerSettingEXT::default()
                .layer_name(VALIDATION_LAYER)
                .setting_name(name)
                .ty(vk::LayerSettingTypeEXT::BOOL32);
            vk::LayerSettingEXT { value_count: 1, p_values: std::ptr::from_ref(&vk::TRUE).cast(), ..flag }
        });
        let mut settings = vk::LayerSettingsCreateInfoEXT::default().settings(&checks);
        let layers = [VALIDATION_LAYER.as_ptr()];
        let application = vk::ApplicationInfo::default().engine_name(c"Moonwake").api_version(vk::API_VERSION_1_3);
        let mut info = vk::InstanceCreateInfo::default().flags(flags).application_info(&application);
        if validate {
            extensions.push(ext::validation_features::NAME.as_ptr());
            info = info.enabled_layer_names(&layers).push_next(&mut features);
            // SAFETY: a query by name. A missing layer is reported below.
            let layer_offers = unsafe { entry.enumerate_instance_extension_properties(Some(VALIDATION_LAYER)) };
            if layer_offers.is_ok_and(|offered| has_extension(&offered, ext::layer_settings::NAME)) {
                // The layer reads these without the extension being turned on, which older loaders refuse.
                info = info.push_next(&mut settings);
            }
        }

        // SAFETY: everything that `info` points to lives until the call returns.
        let created = unsafe { entry.create_instance(&info.enabled_extension_names(&extensions), None) };
        let raw = created.map_err(|error| match error {
            vk::Result::ERROR_LAYER_NOT_PRESENT => Error::Failed(
                "--validate needs Vulkan's validation layer, which is not installed; get it from the Vulkan SDK, \
                 or on Debian and Ubuntu the package vulkan-validationlayers"
                    .into(),
            ),
            other => no_driver(format_args!("{other:?}")),
        })?;

        let mut instance = Self { entry, raw, has_debug_utils, messenger: None, errors };
        if validate {
            // SAFETY: the counter behind `user_data` is dropped after the messenger is destroyed.
            instance.messenger = Some(unsafe { instance.debug().create_debug_utils_messenger(&messenger_info, None) }?);
        }
        Ok(Arc::new(instance))
    }

    pub(super) fn is_validating(&self) -> bool {
        self.messenger.is_some()
    }

    fn debug(&self) -> ext::debug_utils::Instance {
        ext::debug_utils::Instance::new(&self.entry, &self.raw)
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: devices and surfaces hold the instance alive, so none is left.
        unsafe {
            if let Some(messenger) = self.messenger {
                self.debug().destroy_debug_utils_messenger(messenger, None);
            }
            self.raw.destroy_instance(None);
        }
    }
}

unsafe extern "system" fn count_error(
    _severity: vk::DebugUtilsMessageSeverityFlagsEXT,
    _kind: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    errors: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes valid data, and the address of the instance's counter.
    let (message, errors) = unsafe { ((*data).message_as_c_str(), &*errors.cast::<AtomicU32>()) };
    errors.fetch_add(1, Ordering::Relaxed);
    eprintln!("validation: {}", message.unwrap_or_default().to_string_lossy());
    vk::FALSE
}
