//! Moonwake's GLSL, compiled to SPIR-V at build time, so that a program needs no compiler and no files.

#[cfg(feature = "compiler")]
pub mod compiler;
pub mod constants;

/// One compiled shader stage.
pub struct Shader {
    /// The name of its source file.
    pub name: &'static str,
    /// Its code.
    pub spirv: &'static [u8],
}

include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
