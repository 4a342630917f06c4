//! Marks an occlusion picture as our own bake, so that its range is never scaled, whichever model uses it.

use image::codecs::png::PngEncoder;
use image::{GrayImage, ImageDecoder, ImageEncoder};

/// Exif data with one entry: the `Software` tag, whose 17 bytes of text lie 26 bytes in.
const MARK: &[u8] = b"II*\0\x08\0\0\0\x01\0\x31\x01\x02\0\x11\0\0\0\x1a\0\0\0\0\0\0\0moonwake bake-ao\0";

/// A baked occlusion picture as a PNG file, with the mark.
pub fn occlusion_png(picture: &GrayImage) -> Vec<u8> {
    let mut png = Vec::new();
    let mut encoder = PngEncoder::new(&mut png);
    encoder.set_exif_metadata(MARK.into()).expect("a PNG holds Exif data");
    picture.write_with_encoder(encoder).expect("a PNG holds grey pixels");
    png
}

pub(super) fn is_marked(decoder: &mut impl ImageDecoder) -> bool {
    decoder.exif_metadata().is_ok_and(|exif| exif.as_deref() == Some(MARK))
}
