//! GLSL to SPIR-V.

use std::fs;
use std::path::Path;

use shaderc::{CompileOptions, Compiler, EnvVersion, ResolvedInclude, ShaderKind, TargetEnv};

use crate::constants;

/// The folder of the engine's GLSL. `#include` looks in its `include/`.
pub const FOLDER: &str = env!("CARGO_MANIFEST_DIR");

/// The stage that a file's extension names, if it is a shader.
pub fn stage_of(path: &Path) -> Option<ShaderKind> {
    match path.extension()?.to_str()? {
        "vert" => Some(ShaderKind::Vertex),
        "frag" => Some(ShaderKind::Fragment),
        "comp" => Some(ShaderKind::Compute),
        _ => None,
    }
}

/// Compiles a `.vert`, `.frag` or `.comp` file with the engine's includes and constants. The error is
/// the compiler's message.
pub fn compile(path: &Path) -> Result<Vec<u8>, String> {
    let read = |path: &Path| fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()));
    let stage = stage_of(path).ok_or_else(|| format!("{} is not a .vert, .frag or .comp file", path.display()))?;
    let source = read(path)?;
    let build = || {
        // Not optimised: drivers do that again anyway, and the names help debuggers and the layout test.
        let mut options = CompileOptions::new()?;
        options.set_target_env(TargetEnv::Vulkan, EnvVersion::Vulkan1_3 as u32);
        options.set_warnings_as_errors();
        for (name, value) in constants::ALL {
            options.add_macro_definition(name, Some(&value.to_string()));
        }
        options.set_include_callback(|name, _, _, _| {
            let content = read(&Path::new(FOLDER).join("include").join(name))?;
            Ok(ResolvedInclude { resolved_name: format!("include/{name}"), content })
        });
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Compiler::new()?.compile_into_spirv(&source, stage, &name, "main", Some(&options))
    };
    build().map(|spirv| spirv.as_binary_u8().to_vec()).map_err(|error| error.to_string())
}
