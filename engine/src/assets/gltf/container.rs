//! From a `.gltf` or `.glb` file's bytes to its parsed JSON.

use serde::de::DeserializeOwned;

use super::fault::{Checked, Place, fault, require};
use super::schema::{Header, Root};

const EXTENSIONS: [&str; 9] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_transform",
];

pub struct Container<'a> {
    pub root: Root,
    /// A `.glb` file's own buffer.
    pub binary: Option<&'a [u8]>,
    /// The optional extensions that are not read.
    pub unknown_extensions: Vec<String>,
}

impl<'a> Container<'a> {
    pub fn parse(bytes: &'a [u8]) -> Checked<Self> {
        let (json, binary) = split(bytes)?;
        let text = encoding_rs::UTF_8.decode(json).0;

        // The header comes first, since another version or a required extension may change the rest's shape.
        let Header { asset, extensions_used, extensions_required } = parse_json(&text)?;
        let version = asset.min_version.as_ref().unwrap_or(&asset.version);
        let readable =
            if asset.min_version.is_some() { version == "2.0" } else { version.split('.').next() == Some("2") };
        require!(readable, "asset: it is glTF {version}, and only 2.0 is read");
        let unknown = |mut names: Vec<String>| {
            names.retain(|name| !EXTENSIONS.contains(&name.as_str()));
            names
        };
        let refused = unknown(extensions_required).join(" and ");
        require!(refused.is_empty(), "extensionsRequired: it needs {refused}, which Moonwake does not read");

        Ok(Self { root: parse_json(&text)?, binary, unknown_extensions: unknown(extensions_used) })
    }
}

pub fn parse_json<T: DeserializeOwned>(text: &str) -> Checked<T> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text)).or_else(|error| {
        let cause = match error.inner() {
            cause if cause.is_eof() => format!("the JSON is truncated ({cause})"),
            cause if cause.is_syntax() => format!("it is not valid JSON ({cause})"),
            cause => cause.to_string(),
        };
        // The path is "." at the root, and ends in "?" where a key could not be read.
        let path = error.path().to_string();
        let place = format!("{:.100}", path.trim_end_matches(['?', '.']));
        if place.is_empty() { Err(fault(cause)) } else { Err(fault(cause)).within(place) }
    })
}

/// The JSON, and a `.glb` file's binary chunk.
pub fn split(bytes: &[u8]) -> Checked<(&[u8], Option<&[u8]>)> {
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes, None));
    }
    require!(bytes.len() >= 12, "the GLB header is truncated");
    let (version, length) = (word(&bytes[4..]), word(&bytes[8..]));
    require!(version == 2, "the GLB header: it is version {version}, and only 2 is read");
    require!(length <= bytes.len(), "it is truncated: the GLB header gives {length} bytes, and it has {}", bytes.len());

    let mut chunks = bytes.get(12..length).unwrap_or_default();
    let json = take_chunk(&mut chunks, b"JSON").within("the JSON chunk")?;
    let binary = take_chunk(&mut chunks, b"BIN\0").within("the binary chunk")?;
    Ok((json.ok_or_else(|| fault("the GLB header is not followed by a JSON chunk"))?, binary))
}

/// The next chunk's contents, if it is of this kind.
fn take_chunk<'a>(chunks: &mut &'a [u8], kind: &[u8; 4]) -> Checked<Option<&'a [u8]>> {
    let Some((header, rest)) = chunks.split_first_chunk::<8>().filter(|(header, _)| header.ends_with(kind)) else {
        return Ok(None);
    };
    let length = word(header);
    require!(length <= rest.len(), "it is truncated: it should have {length} bytes, and has {}", rest.len());
    *chunks = &rest[length..];
    Ok(Some(&rest[..length]))
}

fn word(bytes: &[u8]) -> usize {
    u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]) as usize
}

/// The reverse of [`split`].
pub fn glb(json: &[u8], binary: Option<&[u8]>) -> Checked<Vec<u8>> {
    let chunks = [(b"JSON", Some(json), b' '), (b"BIN\0", binary, 0)];
    let length = 12 + chunks.iter().filter_map(|chunk| Some(8 + chunk.1?.len().next_multiple_of(4))).sum::<usize>();
    require!(u32::try_from(length).is_ok(), "as a .glb file it would pass 4 GB");
    let word = |number: usize| (number as u32).to_le_bytes();
    let mut bytes = Vec::with_capacity(length);
    bytes.extend([*b"glTF", word(2), word(length)].as_flattened());
    for (kind, contents, padding) in chunks {
        let Some(contents) = contents else { continue };
        bytes.extend([word(contents.len().next_multiple_of(4)), *kind].as_flattened());
        bytes.extend_from_slice(contents);
        bytes.resize(bytes.len().next_multiple_of(4), padding);
    }
    Ok(bytes)
}
