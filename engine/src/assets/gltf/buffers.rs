//! Buffers and their views, fetched, checked and decompressed.

use std::ops::Range;
use std::sync::Arc;

use super::budget::Budget;
use super::fault::{Checked, Place, each, fault, require};
use super::files::Files;
use super::meshopt;
use super::schema::{self, Index, Root, Whole};

/// The widest gap from one vertex to the next that glTF and meshopt allow.
pub const MAX_STRIDE: usize = 256;

/// Bytes in the `.glb` file, or from elsewhere.
#[derive(Clone)]
pub enum Bytes<'a> {
    Borrowed(&'a [u8]),
    Shared(Arc<Vec<u8>>, Range<usize>),
}

impl Bytes<'_> {
    pub fn whole(bytes: Arc<Vec<u8>>) -> Self {
        let range = 0..bytes.len();
        Self::Shared(bytes, range)
    }

    pub fn get(&self) -> &[u8] {
        match self {
            Self::Borrowed(bytes) => bytes,
            Self::Shared(bytes, range) => &bytes[range.clone()],
        }
    }

    fn part(&self, offset: usize, length: usize) -> Option<Self> {
        (offset + length <= self.get().len()).then(|| match self {
            Self::Borrowed(bytes) => Self::Borrowed(&bytes[offset..][..length]),
            Self::Shared(bytes, range) => {
                Self::Shared(bytes.clone(), range.start + offset..range.start + offset + length)
            }
        })
    }
}

pub struct View<'a> {
    pub bytes: Bytes<'a>,
    /// From one element to the next, unless they are packed tightly.
    pub stride: Option<usize>,
}

/// The buffers that views read. The others, such as meshopt's fallbacks, need not exist and are left empty.
pub fn fetch_buffers<'a>(root: &Root, binary: Option<&'a [u8]>, files: &mut Files) -> Checked<Vec<Bytes<'a>>> {
    let mut is_read = vec![false; root.buffers.len()];
    each("bufferViews", &root.buffer_views, |_, view| {
        let buffer = view.extensions.meshopt.as_ref().map_or(view.buffer, |compressed| compressed.buffer);
        is_read[buffer.find("buffers", &root.buffers).within("buffer")?.0] = true;
        Ok(())
    })?;
    each("buffers", &root.buffers, |index, buffer| {
        let bytes = match (&buffer.uri, binary) {
            _ if !is_read[index] => return Ok(Bytes::Borrowed(&[])),
            (Some(uri), _) => Bytes::whole(files.fetch(uri).within("uri")?),
            (None, Some(binary)) if index == 0 => Bytes::Borrowed(binary),
            (None, _) => return Err(fault("it has no uri, and no binary chunk holds it")),
        };
        let (stated, found) = (buffer.byte_length.0, bytes.get().len());
        bytes
            .part(0, stated)
            .ok_or_else(|| fault(format!("it is truncated: it should have {stated} bytes, and has {found}")))
    })
}

pub fn read_view<'a>(view: &schema::BufferView, buffers: &[Bytes<'a>], budget: &Budget) -> Checked<View<'a>> {
    let part = |buffer: Index, Whole(offset), Whole(length)| {
        let (index, bytes) = buffer.find("buffers", buffers)?;
        let (end, size) = (offset + length, bytes.get().len());
        bytes
            .part(offset, length)
            .ok_or_else(|| fault(format!("it ends at byte {end}, but buffers[{index}] has {size}")))
    };
    let Whole(stride) = view.byte_stride;
    require!(stride <= MAX_STRIDE, "its byteStride of {stride} is over {MAX_STRIDE}");
    let bytes = match &view.extensions.meshopt {
        None => part(view.buffer, view.byte_offset, view.byte_length)?,
        Some(compressed) => {
            let encoded = part(compressed.buffer, compressed.byte_offset, compressed.byte_length)?;
            Bytes::whole(Arc::new(meshopt::decode(compressed, encoded.get(), budget)?))
        }
    };
    Ok(View { bytes, stride: (stride > 0).then_some(stride) })
}
