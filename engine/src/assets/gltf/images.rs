//! Decodes the images that materials use, in parallel.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;

use glam::UVec2;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use rayon::prelude::*;

use super::buffers::Bytes;
use super::fault::{Checked, Fault, Place, fault, require};
use super::files::Files;
use super::schema;
use super::source::Source;
use crate::assets::{Assets, Handle, Texels, Texture, own_bake};

/// In texels. Desktop GPUs go no further.
const MAX_SIDE: u32 = 16_384;
/// Of all a file's textures together: 4 GB.
const MAX_TEXELS: usize = 1 << 30;
/// What a blank 1-bit PNG reaches, which no JPEG does. WebP has no such bound.
const BEST_TEXELS_PER_BYTE: usize = 8 * 1032;

/// What a material reads an image as.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usage {
    Color,
    Data,
}

impl Usage {
    fn texels(self, rgba: Vec<[u8; 4]>) -> Texels {
        if self == Self::Color { Texels::Color(rgba) } else { Texels::Data(rgba) }
    }
}

/// The textures to fill, by image and usage.
#[derive(Default)]
pub struct Images(BTreeMap<usize, BTreeMap<Usage, Handle<Texture>>>);

impl Images {
    /// A texture that is empty until [`Self::decode`].
    pub fn reserve(&mut self, image: usize, usage: Usage, assets: &mut Assets) -> Handle<Texture> {
        let empty = || assets.textures.add(Texture { size: UVec2::ZERO, texels: usage.texels(Vec::new()) });
        *self.0.entry(image).or_default().entry(usage).or_insert_with(empty)
    }

    /// Every header is checked before any image is decoded.
    pub fn decode(self, source: &Source, files: &mut Files, assets: &mut Assets) -> Checked {
        let (mut jobs, mut texels) = (Vec::new(), 0);
        for (index, uses) in self.0 {
            let image = &source.root.images[index];
            let place = match image.uri.as_deref().filter(|uri| !uri.starts_with("data:")).map(Path::new) {
                Some(path) => format!("images[{index}] ({:.100})", path.display().to_string()),
                None => format!("images[{index}]"),
            };
            let bytes = fetch(source, image, files).within(format_args!("images[{index}]"))?;
            let size = measure(bytes.get()).within(&place)?;
            texels += size.element_product() as usize * uses.len();
            require!(texels <= MAX_TEXELS, "{place}: with it the textures pass the limit of {} MB", MAX_TEXELS >> 18);
            jobs.push((place, bytes, uses));
        }
        let decoded: Vec<_> = jobs.par_iter().map(|(place, bytes, _)| decode(bytes.get()).within(place)).collect();
        for ((_, bytes, uses), image) in jobs.into_iter().zip(decoded) {
            let (size, rgba) = image?;
            let is_own_bake = own_bake::is_marked(&mut open(bytes.get())?);
            let copies = std::iter::repeat_n(rgba, uses.len());
            for ((usage, handle), rgba) in uses.into_iter().zip(copies) {
                let texels =
                    if is_own_bake && usage == Usage::Data { Texels::Occlusion(rgba) } else { usage.texels(rgba) };
                assets.textures.replace(handle, Texture { size, texels });
            }
        }
        Ok(())
    }
}

/// A picture file's bytes as a texture of colours.
pub fn color_texture(bytes: &[u8]) -> Checked<Texture> {
    measure(bytes)?;
    decode(bytes).map(|(size, rgba)| Texture { size, texels: Texels::Color(rgba) })
}

fn fetch<'a>(source: &Source<'a>, image: &schema::Image, files: &mut Files) -> Checked<Bytes<'a>> {
    match (&image.uri, image.buffer_view) {
        (_, Some(view)) => Ok(view.find("bufferViews", &source.views).within("bufferView")?.1.bytes.clone()),
        (Some(uri), None) => Ok(Bytes::whole(files.fetch(uri).within("uri")?)),
        (None, None) => Err(fault("it has neither a uri nor a bufferView")),
    }
}

fn open(bytes: &[u8]) -> Checked<impl ImageDecoder> {
    match image::guess_format(bytes) {
        Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)) => {
            ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(undecodable)
        }
        _ => Err(fault("it is not a PNG, JPEG or WebP image")),
    }
}

fn measure(bytes: &[u8]) -> Checked<UVec2> {
    let (width, height) = open(bytes)?.dimensions();
    let fits = |side| (1..=MAX_SIDE).contains(&side);
    require!(fits(width) && fits(height), "it is {width} by {height} texels, and a side must be from 1 to {MAX_SIDE}");
    let is_webp = bytes.starts_with(b"RIFF");
    let could_hold = is_webp || (width * height) as usize / BEST_TEXELS_PER_BYTE <= bytes.len();
    require!(could_hold, "it is truncated: {} bytes cannot hold {width} by {height} texels", bytes.len());
    require!(!is_cut_jpeg(bytes), "it is truncated: the JPEG has no end marker");
    Ok(UVec2::new(width, height))
}

/// The decoder would make up the missing part without a word.
fn is_cut_jpeg(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0xff, 0xd8]) && !bytes.windows(2).rev().any(|marker| marker == [0xff, 0xd9])
}

fn decode(bytes: &[u8]) -> Checked<(UVec2, Vec<[u8; 4]>)> {
    let image = DynamicImage::from_decoder(open(bytes)?).map_err(undecodable)?.into_rgba8();
    let size = image.dimensions().into();
    Ok((size, bytemuck::try_cast_vec(image.into_raw()).unwrap_or_else(|(_, bytes)| bytes.as_chunks().0.to_vec())))
}

fn undecodable(error: image::ImageError) -> Fault {
    fault(format!("it does not decode: {}", error.to_string().trim_end()))
}
