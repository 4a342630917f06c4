//! Reads Radiance `.hdr` panoramas.

use std::path::Path;

use image::codecs::hdr::HdrDecoder;
use image::{DynamicImage, ImageDecoder, Rgb32FImage};

use super::Origin;
use crate::lighting::EnvironmentMap;
use crate::{Error, Result};

/// In pixels. The height is at most half of it.
const MAX_WIDTH: u32 = 8192;
const MAX_BYTES: u64 = 256 << 20;

/// Reads an equirectangular `.hdr` file of up to 8192 by 4096 pixels, whose values are taken as cd/m².
pub fn load_hdr(path: &Path) -> Result<EnvironmentMap> {
    read_hdr(&Origin::Disk, path)
}

pub(crate) fn read_hdr(origin: &Origin, path: &Path) -> Result<EnvironmentMap> {
    let picture = read_panorama(origin, path)?;
    Ok(EnvironmentMap::new(picture.dimensions().into(), |pixel| picture.get_pixel(pixel.x, pixel.y).0.into()))
}

pub(crate) fn read_panorama(origin: &Origin, path: &Path) -> Result<Rgb32FImage> {
    let bytes = origin.read(path, MAX_BYTES)?;
    let damaged = |error| Error::reading(path, format!("it is damaged, or not a Radiance .hdr picture ({error})"));
    let decoder = HdrDecoder::new(&bytes[..]).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if !(1..=MAX_WIDTH).contains(&width) || !(1..=MAX_WIDTH / 2).contains(&height) {
        let limit = format!("from 1 by 1 to {MAX_WIDTH} by {}", MAX_WIDTH / 2);
        return Err(Error::reading(path, format!("it is {width} by {height} pixels, and must be {limit}")));
    }
    Ok(DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgb32f())
}
