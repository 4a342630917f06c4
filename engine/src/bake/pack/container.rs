//! The outside of a pack: named parts, each compressed, under one checksum. Numbers are little-endian.
//!
//! | Bytes | What |
//! |---|---|
//! | 8 | `MOONPACK` |
//! | 4 | The version |
//! | 32 | BLAKE3 of all that follows |
//! | 8 | The length of all that follows this |
//! | For each part | Three 8-byte lengths (of its name, its contents and its Zstandard frame), the name and the frame |

use std::borrow::Cow;

use indexmap::IndexMap;
use rayon::prelude::*;

pub(super) const MAGIC: &[u8; 8] = b"MOONPACK";
const VERSION: u32 = 1;
const CHECKSUM: std::ops::Range<usize> = 12..44;

/// Of a pack's file, and of its parts unpacked.
pub(super) const MAX_BYTES: u64 = 2 << 30;
const MAX_PARTS: usize = 100_000;

/// Higher levels take several times as long on baked light, and save a few percent.
const LEVEL: i32 = 1;

/// What is wrong with a pack, as a phrase.
pub(super) type Checked<T> = Result<T, String>;

pub(crate) fn damaged(cause: impl std::fmt::Display) -> String {
    format!("the pack is damaged: {cause}")
}

/// The file that holds these parts.
pub(crate) fn seal(parts: &[(String, Cow<[u8]>)]) -> Checked<Vec<u8>> {
    check_size(parts.len(), parts.iter().map(|(_, contents)| contents.len() as u64).sum())?;
    // One job each, as a few parts are most of the work.
    let frames = parts.par_iter().with_max_len(1).map(|(_, contents)| zstd::bulk::compress(contents, LEVEL));
    let frames = frames.collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string())?;

    let length: usize = parts.iter().zip(&frames).map(|((name, _), frame)| 24 + name.len() + frame.len()).sum();
    let mut file = [&MAGIC[..], &VERSION.to_le_bytes(), &[0; 32], &(length as u64).to_le_bytes()].concat();
    check_size(parts.len(), (file.len() + length) as u64)?;
    file.reserve_exact(length);
    for ((name, contents), frame) in parts.iter().zip(&frames) {
        file.extend(
            [name.len(), contents.len(), frame.len()].map(|length| (length as u64).to_le_bytes()).as_flattened(),
        );
        file.extend_from_slice(name.as_bytes());
        file.extend_from_slice(frame);
    }
    sign(&mut file);
    Ok(file)
}

/// Fills in the checksum.
pub(crate) fn sign(file: &mut [u8]) {
    let checksum = blake3::hash(&file[CHECKSUM.end..]);
    file[CHECKSUM].copy_from_slice(checksum.as_bytes());
}

/// A file's parts, in order. Every length is checked before anything is unpacked, and no part outgrows its own.
pub(crate) fn open(file: &[u8]) -> Checked<IndexMap<String, Vec<u8>>> {
    let mut rest = file.strip_prefix(MAGIC).ok_or("it is not a Moonwake pack, or its start is damaged")?;
    let version = u32::from_le_bytes(take_array(&mut rest)?);
    if version != VERSION {
        return Err(format!("it is a pack of version {version}, and this release reads version {VERSION}"));
    }
    let checksum: [u8; 32] = take_array(&mut rest)?;
    let length = u64::from_le_bytes(take_array(&mut rest)?);
    if length != rest.len() as u64 {
        return Err(damaged(format!("it should hold {length} bytes, and holds {}", rest.len())));
    }
    if blake3::hash(&file[CHECKSUM.end..]) != checksum {
        return Err(damaged("its checksum does not match"));
    }

    let (mut packed, mut total) = (Vec::new(), 0_u64);
    while !rest.is_empty() {
        let mut length = || take_array(&mut rest).map(u64::from_le_bytes);
        let [name, contents, frame] = [length()?, length()?, length()?];
        let name = str::from_utf8(take(&mut rest, name)?).map_err(|_| damaged("a part's name is not UTF-8"))?;
        packed.push((name, contents as usize, take(&mut rest, frame)?));
        total = total.saturating_add(contents);
        check_size(packed.len(), total)?;
    }
    let parts = packed.into_par_iter().with_max_len(1).map(|(name, length, frame)| {
        let contents =
            unpack(frame, length).map_err(|cause| format!("its part {:?} {cause}", format!("{name:.100}")))?;
        Ok((name.to_owned(), contents))
    });
    parts.collect::<Vec<_>>().into_iter().collect()
}

fn unpack(frame: &[u8], length: usize) -> Checked<Vec<u8>> {
    let mut contents = Vec::new();
    contents.try_reserve_exact(length).map_err(|_| "does not fit in memory")?;
    match zstd::zstd_safe::decompress(&mut contents, frame) {
        Ok(found) if found == length => Ok(contents),
        _ => Err(format!("is damaged: it does not unpack to {length} bytes")),
    }
}

fn check_size(parts: usize, bytes: u64) -> Checked<()> {
    if parts > MAX_PARTS || bytes > MAX_BYTES {
        return Err(format!("it is past a pack's limit of {MAX_PARTS} parts and {} MB, unpacked", MAX_BYTES >> 20));
    }
    Ok(())
}

pub(super) fn take<'a>(rest: &mut &'a [u8], length: u64) -> Checked<&'a [u8]> {
    usize::try_from(length).ok().and_then(|length| rest.split_off(..length)).ok_or_else(|| damaged("it is cut short"))
}

fn take_array<const N: usize>(rest: &mut &[u8]) -> Checked<[u8; N]> {
    take(rest, N as u64).map(|bytes| std::array::from_fn(|index| bytes[index]))
}
