//! Writes pages of baked light in the formats that other programs read. The first row is v = 0.

use std::io::{self, Seek, Write};

use exr::block::chunk::{Chunk, CompressedBlock, CompressedScanLineBlock};
use exr::block::writer::ChunksWriter;
use exr::meta::BlockDescription;
use exr::prelude::{ChannelDescription, Compression, LineOrder, SampleType};
use glam::UVec2;
use half::f16;
use ktx2::dfd::{Basic, Block};
use ktx2::{Format, Header, Index, LevelIndex};

/// OpenEXR in half floats, whose red, green and blue are these `channels` of the texels.
pub(crate) fn write_exr(
    out: impl Write + Seek,
    size: UVec2,
    texels: &[[f16; 4]],
    channels: [usize; 3],
) -> exr::error::UnitResult {
    // The format keeps channels in the order of their names.
    let described = ["B", "G", "R"].into_iter().map(|name| ChannelDescription::named(name, SampleType::F16));
    let mut header =
        exr::meta::header::Header::new("page".into(), (size.x as usize, size.y as usize), described.collect())
            .with_encoding(Compression::Uncompressed, BlockDescription::ScanLines, LineOrder::Increasing);
    header.own_attributes.layer_name = None;
    // Row by row, since the library's sample-by-sample writer takes as long as a quick bake.
    exr::block::write(out, std::iter::once(header).collect(), true, |_, chunks| {
        texels.chunks(size.x as usize).enumerate().try_for_each(|(y, row)| {
            let planes =
                channels.iter().rev().map(|&channel| row.iter().map(move |texel| texel[channel].to_le_bytes()));
            let mut samples = Vec::with_capacity(3 * row.len());
            planes.for_each(|plane| samples.extend(plane));
            let line =
                CompressedScanLineBlock { y_coordinate: y as i32, compressed_pixels_le: samples.into_flattened() };
            chunks.write_chunk(y, Chunk { layer_index: 0, compressed_block: CompressedBlock::ScanLine(line) })
        })
    })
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
        write_exr(&mut exr, size, &texels, [0, 1, 2]).unwrap();
        assert_eq!(image::load_from_memory(exr.get_ref()).unwrap().to_rgb32f().get_pixel(1, 2).0, [5.0, 10.0, 15.0]);

        write_ktx2(&mut ktx, size, &texels).unwrap();
        let reader = ktx2::Reader::new(&ktx).unwrap();
        assert_eq!((reader.header().pixel_width, reader.header().pixel_height), (2, 3));
        assert_eq!(reader.transfer_function(), Some(ktx2::TransferFunction::Linear));
        assert_eq!(reader.levels().next().unwrap().data, bytemuck::cast_slice::<_, u8>(&texels));
    }
}
