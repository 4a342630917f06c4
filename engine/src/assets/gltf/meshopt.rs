//! Decompresses buffer views with meshoptimizer. Its safe wrappers need the stride at compile time, and a
//! file gives it at run time.

#![allow(unsafe_code)]

use meshopt::ffi;

use super::budget::Budget;
use super::buffers::MAX_STRIDE;
use super::fault::{Checked, require};
use super::schema::{Meshopt, MeshoptFilter as Filter, MeshoptMode as Mode};

/// Version 1 of the vertex codec spends at least 2 bits on each byte of a block of 256 elements.
const BEST_RATIO: usize = 1024;

pub fn decode(view: &Meshopt, encoded: &[u8], budget: &Budget) -> Checked<Vec<u8>> {
    let (count, stride) = (view.count.0, view.byte_stride.0);
    let suits_mode = match view.mode {
        Mode::Attributes => stride.is_multiple_of(4) && (4..=MAX_STRIDE).contains(&stride),
        Mode::Triangles => matches!((stride, view.filter), (2 | 4, Filter::None)) && count.is_multiple_of(3),
        Mode::Indices => matches!((stride, view.filter), (2 | 4, Filter::None)),
    };
    let suits_filter = match view.filter {
        Filter::None | Filter::Exponential => true,
        Filter::Octahedral | Filter::Color => matches!(stride, 4 | 8),
        Filter::Quaternion => stride == 8,
    };
    require!(suits_mode && suits_filter, "meshopt's mode and filter do not allow {count} elements of {stride} bytes");
    let length = count * stride;
    require!(length / BEST_RATIO <= encoded.len(), "its meshopt data is too short for {count} elements");
    budget.spend::<u8>(length)?;

    let decoder = match view.mode {
        Mode::Attributes => ffi::meshopt_decodeVertexBuffer,
        Mode::Triangles => ffi::meshopt_decodeIndexBuffer,
        Mode::Indices => ffi::meshopt_decodeIndexSequence,
    };
    let filter: Option<unsafe extern "C" fn(_, _, _)> = match view.filter {
        Filter::None => None,
        Filter::Octahedral => Some(ffi::meshopt_decodeFilterOct),
        Filter::Quaternion => Some(ffi::meshopt_decodeFilterQuat),
        Filter::Exponential => Some(ffi::meshopt_decodeFilterExp),
        Filter::Color => Some(ffi::meshopt_decodeFilterColor),
    };
    let mut words = vec![0_u32; length.div_ceil(4)];
    // SAFETY: `words` has room for `count` elements of `stride` bytes, aligned for the widest component. The
    // count and stride meet the decoder's preconditions, as checked above. It is made for untrusted input, and
    // reads only the `encoded.len()` bytes that it is given.
    let status = unsafe { decoder(words.as_mut_ptr().cast(), count, stride, encoded.as_ptr(), encoded.len()) };
    require!(status == 0, "its meshopt data does not decode to {count} elements of {stride} bytes");
    if let Some(filter) = filter {
        // SAFETY: it rewrites the same elements in place, whatever they hold, and the stride is one that it takes.
        unsafe { filter(words.as_mut_ptr().cast(), count, stride) };
    }
    Ok(bytemuck::cast_slice(&words)[..length].to_vec())
}
