//! Moonwake's GLSL, compiled to SPIR-V at build time, so that a program needs no compiler and no files.

#[cfg(feature = "compiler")]
pub mod compiler;
pub mod constants;
#[cfg(feature = "compiler")]
pub mod reload;

use std::borrow::Cow;

/// One compiled shader stage.
pub struct Shader {
    /// The name of its source file.
    pub name: &'static str,
    /// Its code, as it was built.
    pub spirv: &'static [u8],
}

impl Shader {
    /// The code to make pipelines from: [`Self::spirv`], unless the source has been reloaded since.
    pub fn code(&self) -> Cow<'static, [u8]> {
        #[cfg(feature = "compiler")]
        if let Some(code) = reload::reloaded(self.name).filter(|_| ALL.iter().any(|&own| std::ptr::eq(own, self))) {
            return code.into();
        }
        self.spirv.into()
    }
}

include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
