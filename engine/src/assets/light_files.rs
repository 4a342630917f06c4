//! Writes pages of baked light in the formats that other programs read. The first row is v = 0.

use std::io::{self, Seek, Write};

use exr::prelude::{AnyChannel, AnyChannels, Encoding, FlatSamples, Image, WritableImage};
use glam::UVec2;
use half::f16;
use ktx2::dfd::{Basic, Block};
use ktx2::{Format, Header, Index, LevelIndex};

/// OpenEXR, with half floats in channels of these names.
pub(crate) fn write_exr<const N: usize>(
    out: impl Write + Seek,
    size: UVec2,
    channels: [(&str, Vec<f16>); N],
) -> exr::error::UnitResult {
    let channels = channels.into_iter().map(|(name, values)| AnyChannel::new(name, FlatSamples::F16(values)));
    let size = (size.x as usize, size.y as usize);
    let picture = Image::from_encoded_channels(size, Encoding::UNCOMPRESSED, AnyChannels::sort(channels.collect()));
    picture.write().non_parallel().to_buffered(out)
}

/// KTX 2, as one level of `R16G16B16A16_SFLOAT`, which any GPU filters.
pub(crate) fn write_ktx2(mut out: impl Write, size: UVec2, texels: &[[f16; 4]]) -> io::Result<()> {
    let format = Format::R16G16B16A16_SFLOAT;
    let (basic, type_size) = Basic::from_format(format).map_err(io::Error::other)?;
    let block = Block::Basic(basic).to_vec();
    let descriptor = [&(4 + block.len() as u32).to_le_bytes(), &block[..]].concat();
    let descriptor_start = Header::LENGTH + LevelIndex::LENGTH;
    let level_start = (descriptor_start + descriptor.len()).next_multiple_of(size_of::<[f16; 4]>());

    let index = Index {
        dfd_byte_offset: descriptor_start as u32,
        dfd_byte_length: descriptor.len() as u32,
        kvd_byte_offset: 0,
        kvd_byte_length: 0,
        sgd_byte_offset: 0,
        sgd_byte_length: 0,
    };
    let header = Header {
        format: Some(format),
        type_size,
        pixel_width: size.x,
        pixel_height: size.y,
        pixel_depth: 0,
        layer_count: 0,
        face_count: 1,
        level_count: 1,
        supercompression_scheme: None,
        index,
    };
    let length = size_of_val(texels) as u64;
    let level = LevelIndex { byte_offset: level_start as u64, byte_length: length, uncompressed_byte_length: length };
    let mut head = [&header.as_bytes()[..], &level.as_bytes(), &descriptor].concat();
    head.resize(level_start, 0);
    out.write_all(&head)?;
    out.write_all(bytemuck::cast_slice(texels))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_formats_read_back_with_the_first_row_first() {
        let texels: Vec<[f16; 4]> = (0..6_u8).map(|n| [n, 2 * n, 3 * n, 1].map(f16::from)).collect();
        let (size, mut exr, mut ktx) = (UVec2::new(2, 3), io::Cursor::new(Vec::new()), Vec::new());
        let channel = |index: usize| (["R", "G", "B"][index], texels.iter().map(|texel| texel[index]).collect());
        write_exr(&mut exr, size, [0, 1, 2].map(channel)).unwrap();
        assert_eq!(image::load_from_memory(exr.get_ref()).unwrap().to_rgb32f().get_pixel(1, 2).0, [5.0, 10.0, 15.0]);

        write_ktx2(&mut ktx, size, &texels).unwrap();
        let reader = ktx2::Reader::new(&ktx).unwrap();
        assert_eq!((reader.header().pixel_width, reader.header().pixel_height), (2, 3));
        assert_eq!(reader.transfer_function(), Some(ktx2::TransferFunction::Linear));
        assert_eq!(reader.levels().next().unwrap().data, bytemuck::cast_slice::<_, u8>(&texels));
    }
}
