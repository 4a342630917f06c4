//! Tests with a driver that fails: a device's functions are wrapped, and one of them starts to return an error.

use std::cell::Cell;
use std::ffi::{CStr, c_void};
use std::sync::Mutex;

use ash::vk;
use glam::UVec2;

use crate::App;
use crate::app::Options;
use crate::assets::{Assets, Texels, Texture};

thread_local! {
    /// The function that fails from now on, and how.
    static FAULT: Cell<Option<(&'static CStr, vk::Result)>> = const { Cell::new(None) };
}

/// The driver's own functions, which are the same for each of its devices.
static REAL: Mutex<Option<ash::Device>> = Mutex::new(None);

/// The same device, with functions that can be made to fail.
pub(super) fn wrap(instance: &ash::Instance, real: ash::Device) -> ash::Device {
    let handle = real.handle();
    *REAL.lock().unwrap() = Some(real);
    let load = |name: &CStr| match name.to_bytes() {
        b"vkQueueSubmit2" => submit as *const c_void,
        b"vkWaitSemaphores" => wait as *const c_void,
        b"vkAllocateMemory" => allocate as *const c_void,
        // SAFETY: the device is this instance's.
        _ => unsafe { instance.get_device_proc_addr(handle, name.as_ptr()) }
            .map_or(std::ptr::null(), |found| found as *const c_void),
    };
    // SAFETY: each wrapper has the signature of the function that it stands for.
    unsafe { ash::Device::load_with(load, handle) }
}

macro_rules! wrapper {
    ($wrapper:ident, $name:literal, $table:ident.$function:ident($($argument:ident: $kind:ty),*)) => {
        unsafe extern "system" fn $wrapper($($argument: $kind),*) -> vk::Result {
            let real = REAL.lock().unwrap().as_ref().unwrap().$table().$function;
            match FAULT.get() {
                Some((name, error)) if name == $name => error,
                // SAFETY: the caller's own arguments are passed on.
                _ => unsafe { real($($argument),*) },
            }
        }
    };
}

wrapper!(submit, c"vkQueueSubmit2", fp_v1_3.queue_submit2(
    queue: vk::Queue, count: u32, infos: *const vk::SubmitInfo2<'_>, fence: vk::Fence
));
wrapper!(wait, c"vkWaitSemaphores", fp_v1_2.wait_semaphores(
    device: vk::Device, info: *const vk::SemaphoreWaitInfo<'_>, timeout: u64
));
wrapper!(allocate, c"vkAllocateMemory", fp_v1_0.allocate_memory(
    device: vk::Device, info: *const vk::MemoryAllocateInfo<'_>, callbacks: *const vk::AllocationCallbacks<'_>,
    memory: *mut vk::DeviceMemory
));

#[test]
fn a_lost_device_or_full_memory_ends_the_run_with_its_cause_and_no_misuse() {
    for (function, fault, cause) in [
        (c"vkQueueSubmit2", vk::Result::ERROR_DEVICE_LOST, "the GPU was lost"),
        (c"vkWaitSemaphores", vk::Result::ERROR_DEVICE_LOST, "the GPU was lost"),
        (c"vkAllocateMemory", vk::Result::ERROR_OUT_OF_DEVICE_MEMORY, "the GPU has no room for"),
    ] {
        let options = Options { size: Some(UVec2::splat(16)), validate: true, ..Options::default() };
        let mut offscreen = App::new("faults").offscreen(options).unwrap();
        offscreen.draw().unwrap();
        if function == c"vkAllocateMemory" {
            // More than the allocator has to spare.
            let large = Texture { size: UVec2::splat(4096), texels: Texels::Data(vec![[0; 4]; 4096 * 4096]) };
            offscreen.simulation().resources.get_mut::<Assets>().textures.add(large);
        }

        FAULT.set(Some((function, fault)));
        let error = (0..3).try_for_each(|_| offscreen.draw()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert!(offscreen.draw().is_err() && offscreen.screen_picture().is_err());
        FAULT.set(None);
        offscreen.finish().unwrap();
    }
}
