//! A picture that has come back from the GPU.

use glam::UVec2;
use half::f16;
use image::{DynamicImage, Rgb32FImage, RgbImage};

use super::targets::HDR;
use crate::Result;
use crate::gpu::{Format, Frames, Image, ImageDesc};

/// Its pixels are as the GPU holds them, so that the device can be closed before they take more room.
pub(crate) struct Download {
    bytes: Vec<u8>,
    desc: ImageDesc,
    exposure: f32,
}

impl Download {
    /// Waits for the GPU. `exposure` is what the light in an HDR image was multiplied by.
    pub fn of(frames: &mut Frames, image: &Image, exposure: f32) -> Result<Self> {
        Ok(Self { bytes: frames.download(image)?, desc: *image.desc(), exposure })
    }

    /// RGB, as floats in cd/m² if the image was HDR, and otherwise as bytes.
    pub fn decode(self) -> DynamicImage {
        let Self { bytes, desc: ImageDesc { size: UVec2 { x: width, y: height }, format, .. }, exposure } = self;
        let at = |x: u32, y: u32| y as usize * width as usize + x as usize;
        if format == HDR {
            let pixels = bytes.as_chunks::<2>().0.as_chunks::<4>().0;
            let pixel =
                |x, y| [0, 1, 2].map(|channel| f16::from_ne_bytes(pixels[at(x, y)][channel]).to_f32() / exposure);
            return Rgb32FImage::from_fn(width, height, |x, y| pixel(x, y).into()).into();
        }
        let order = if format == Format::B8G8R8A8_UNORM { [2, 1, 0] } else { [0, 1, 2] };
        RgbImage::from_fn(width, height, |x, y| order.map(|channel| bytes[4 * at(x, y) + channel]).into()).into()
    }
}
