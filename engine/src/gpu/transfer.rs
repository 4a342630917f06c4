//! Copies: from the CPU through staging memory, between images, and back to the CPU.

use std::cell::Cell;
use std::rc::Rc;

use ash::vk;
use bytemuck::Pod;
use glam::UVec2;
use gpu_allocator::MemoryLocation;

use super::barriers::Use;
use super::{Attachments, Buffer, Device, Frames, Image, Pass};
use crate::Result;

const LEAST_STAGING_BYTES: usize = 1 << 20;

/// One frame's host-visible memory, which uploads pass through.
pub(super) struct Staging {
    buffer: Buffer,
    used: usize,
}

impl Staging {
    pub(super) fn new(device: &Rc<Device>) -> Result<Self> {
        Self::with_size(device, LEAST_STAGING_BYTES)
    }

    /// Starts a new frame, and gives back the memory that a one-off burst of uploads took.
    pub(super) fn reset(&mut self, device: &Rc<Device>) -> Result {
        let needed = self.used.max(LEAST_STAGING_BYTES);
        if self.buffer.size() > 8 * needed {
            *self = Self::with_size(device, 2 * needed)?;
        }
        self.used = 0;
        Ok(())
    }

    /// Stores `bytes`, and says where in the buffer they are.
    fn store(&mut self, device: &Rc<Device>, bytes: &[u8]) -> Result<u64> {
        // A multiple of every texel size.
        let mut start = self.used.next_multiple_of(16);
        if start + bytes.len() > self.buffer.size() {
            // The full buffer lives on until this frame has run.
            *self = Self::with_size(device, self.buffer.grown_size(bytes.len()))?;
            start = 0;
        }
        self.used = start + bytes.len();
        self.buffer.memory.mapped_slice_mut().expect("staging memory is mapped")[start..self.used]
            .copy_from_slice(bytes);
        Ok(start as u64)
    }

    fn with_size(device: &Rc<Device>, size: usize) -> Result<Self> {
        // `CpuToGpu` would prefer the small window into device memory, which staging gains nothing from.
        // The allocator gives both only coherent memory, so nothing is flushed.
        let buffer =
            Buffer::create(device, "staging", size, vk::BufferUsageFlags::TRANSFER_SRC, MemoryLocation::GpuToCpu)?;
        Ok(Self { buffer, used: 0 })
    }
}

impl Pass<'_> {
    /// A new buffer that holds `items`.
    pub fn buffer<T: Pod>(&mut self, name: &'static str, items: &[T]) -> Result<Buffer> {
        let mut buffer = Buffer::new(&self.encoder.device, name, size_of_val(items))?;
        self.upload(&mut buffer, items)?;
        Ok(buffer)
    }

    /// A new buffer of `item(0)` up to `item(count)`, which are never all held on the CPU at once.
    pub fn buffer_of<T: Pod>(&mut self, name: &'static str, count: usize, item: impl Fn(usize) -> T) -> Result<Buffer> {
        const CHUNK: usize = 1 << 16;
        let (buffer, mut chunk) = (Buffer::new(&self.encoder.device, name, count * size_of::<T>())?, Vec::new());
        for first in (0..count).step_by(CHUNK) {
            chunk.clear();
            chunk.extend((first..count.min(first + CHUNK)).map(&item));
            self.upload_parts(&buffer, [(first, &chunk[..])])?;
        }
        Ok(buffer)
    }

    /// Replaces a buffer's contents, growing it if need be.
    pub fn upload<T: Pod>(&mut self, buffer: &mut Buffer, items: &[T]) -> Result {
        buffer.reserve(size_of_val(items))?;
        self.upload_parts(buffer, [(0, items)])
    }

    /// Fills a buffer with zeros.
    pub fn zero(&mut self, buffer: &Buffer) {
        let encoder = &mut *self.encoder;
        encoder.barriers.buffer(buffer, Use::CopyTo);
        encoder.flush_barriers();
        // SAFETY: the encoder is recording, outside any render pass.
        unsafe { encoder.device.raw.cmd_fill_buffer(encoder.commands, buffer.raw, 0, vk::WHOLE_SIZE, 0) };
    }

    /// Replaces parts of a buffer that do not overlap, each given as its first index and its items.
    pub fn upload_parts<'b, T: Pod>(
        &mut self,
        buffer: &Buffer,
        parts: impl IntoIterator<Item = (usize, &'b [T])>,
    ) -> Result {
        let encoder = &mut *self.encoder;
        let mut parts = parts.into_iter().filter(|(_, items)| !items.is_empty()).peekable();
        if parts.peek().is_some() && encoder.barriers.buffer(buffer, Use::CopyTo) {
            encoder.flush_barriers();
        }
        for (first, items) in parts {
            let (offset, bytes) = (first * size_of::<T>(), bytemuck::cast_slice(items));
            assert!(offset + bytes.len() <= buffer.size(), "an upload runs past the end of its buffer");
            let src_offset = encoder.staging.store(&encoder.device, bytes)?;
            let region = vk::BufferCopy { src_offset, dst_offset: offset as u64, size: bytes.len() as u64 };
            // SAFETY: the region lies inside both buffers.
            unsafe {
                encoder.device.raw.cmd_copy_buffer(encoder.commands, encoder.staging.buffer.raw, buffer.raw, &[region])
            };
            encoder.work.uploaded_bytes += region.size;
        }
        encoder.barriers.buffer(buffer, Use::Read);
        Ok(())
    }

    /// Fills an image with tightly packed rows, and makes its other mip levels from them.
    pub fn upload_image(&mut self, image: &Image, pixels: &[u8]) -> Result {
        assert_eq!(pixels.len(), image.desc().bytes(), "the pixels do not fill the image");
        let encoder = &mut *self.encoder;
        let region = whole_image(image).buffer_offset(encoder.staging.store(&encoder.device, pixels)?);
        encoder.work.uploaded_bytes += pixels.len() as u64;
        encoder.flush_barriers();
        encoder.barriers.image(image, Use::CopyTo);
        encoder.flush_barriers();
        let (from, to) = (Use::CopyFrom.layout(), Use::CopyTo.layout());
        // SAFETY: the staged pixels fill the level exactly.
        unsafe {
            encoder.device.raw.cmd_copy_buffer_to_image(
                encoder.commands,
                encoder.staging.buffer.raw,
                image.raw,
                to,
                &[region],
            )
        };

        let written = image.history.get();
        for level in 0..image.desc().levels {
            let history = Cell::new(written);
            encoder.barriers.levels(
                image,
                image.all_levels().base_mip_level(level).level_count(1),
                &history,
                Use::CopyFrom,
            );
            encoder.flush_barriers();
            image.history.set(history.get());
            if level + 1 < image.desc().levels {
                let corners = |level: u32| {
                    let size = (image.desc().size >> level).max(UVec2::ONE).as_ivec2();
                    [vk::Offset3D::default(), vk::Offset3D { x: size.x, y: size.y, z: 1 }]
                };
                let halve = vk::ImageBlit::default()
                    .src_subresource(image.level(level))
                    .src_offsets(corners(level))
                    .dst_subresource(image.level(level + 1))
                    .dst_offsets(corners(level + 1));
                // SAFETY: both levels exist, and are in these layouts.
                unsafe {
                    encoder.device.raw.cmd_blit_image(
                        encoder.commands,
                        image.raw,
                        from,
                        image.raw,
                        to,
                        &[halve],
                        vk::Filter::LINEAR,
                    )
                };
            }
        }
        encoder.barriers.image(image, Use::Sampled);
        encoder.flush_barriers();
        Ok(())
    }

    /// Lets later draws bind an image that this pass drew to as they would an uploaded one.
    pub fn share(&mut self, image: &Image) {
        self.encoder.barriers.image(image, Use::Sampled);
        self.encoder.flush_barriers();
    }

    /// Copies a target into a single-sampled one like it. Colour samples are averaged; of depth
    /// samples the first is taken.
    pub fn resolve(&mut self, source: &Image, target: &Image) {
        let (from, to) = (source.desc(), target.desc());
        assert!((from.size, from.format, 1) == (to.size, to.format, to.samples), "a resolve needs like images");
        target.discard();
        if from.samples > 1 || source.is_blank() {
            let attachments = match from.is_depth() {
                true => Attachments { depth: Some(source), ..Attachments::default() },
                false => Attachments { color: Some(source), ..Attachments::default() },
            };
            self.render_and_resolve(attachments, &[], (from.samples > 1).then_some(target));
        }
        if from.samples == 1 {
            let encoder = &mut *self.encoder;
            encoder.barriers.image(source, Use::CopyFrom);
            encoder.barriers.image(target, Use::CopyTo);
            encoder.flush_barriers();
            let region = vk::ImageCopy::default()
                .src_subresource(source.level(0))
                .dst_subresource(target.level(0))
                .extent(from.extent().into());
            let (from, to) = (Use::CopyFrom.layout(), Use::CopyTo.layout());
            // SAFETY: the images are alike, and in these layouts.
            unsafe { encoder.device.raw.cmd_copy_image(encoder.commands, source.raw, from, target.raw, to, &[region]) };
        }
    }
}

impl Frames {
    /// Waits for the GPU, and returns a single-sampled image's tightly packed rows.
    pub fn download(&mut self, image: &Image) -> Result<Vec<u8>> {
        let size = image.desc().bytes();
        let encoder = self.begin()?;
        let buffer = Buffer::create(
            &encoder.device,
            "download",
            size,
            vk::BufferUsageFlags::TRANSFER_DST,
            MemoryLocation::GpuToCpu,
        )?;
        encoder.barriers.image(image, Use::CopyFrom);
        encoder.barriers.buffer(&buffer, Use::CopyTo);
        encoder.flush_barriers();
        // SAFETY: the buffer holds exactly the image's first level.
        unsafe {
            let layout = Use::CopyFrom.layout();
            encoder.device.raw.cmd_copy_image_to_buffer(
                encoder.commands,
                image.raw,
                layout,
                buffer.raw,
                &[whole_image(image)],
            );
        }
        encoder.barriers.buffer(&buffer, Use::HostRead);
        self.submit(false, None)?;
        self.finish(|_| {})?;
        Ok(buffer.memory.mapped_slice().expect("download memory is mapped")[..size].to_vec())
    }
}

fn whole_image(image: &Image) -> vk::BufferImageCopy {
    vk::BufferImageCopy::default().image_subresource(image.level(0)).image_extent(image.desc().extent().into())
}
