//! GLSL to SPIR-V.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use shaderc::{CompileOptions, Compiler, EnvVersion, OptimizationLevel, ResolvedInclude, ShaderKind, TargetEnv};

use crate::constants;

/// The folder of the engine's GLSL. `#include` looks beside a shader, and then in this folder's `include/`.
pub const FOLDER: &str = env!("CARGO_MANIFEST_DIR");

/// For a build script: compiles every `.vert`, `.frag` and `.comp` file in `folder`, and fails the build with the
/// compiler's messages. `moonwake::include_shaders!()` then names each: `glow.frag` is `shaders::GLOW_FRAG`.
pub fn build(folder: impl AsRef<Path>) -> io::Result<()> {
    let folder = folder.as_ref();
    println!("cargo::rerun-if-changed={}", folder.display());
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("call this from a build script"))?);
    let entries = fs::read_dir(folder).map_err(|error| io::Error::other(format!("{}: {error}", folder.display())))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| stage_of(path).is_some());
    paths.sort();

    // While one compiler lives, the others share its tables of built-ins, which are slow to make.
    let _tables = Compiler::new();
    let (mut code, mut all) = (String::new(), String::new());
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match compile(&path) {
            Ok(spirv) => fs::write(out.join(&*name), spirv)?,
            Err(message) => message.lines().for_each(|line| println!("cargo::error={line}")),
        }
        let constant = name.to_uppercase().replace(|letter: char| !letter.is_alphanumeric(), "_");
        let shader = format!("Shader {{ name: {name:?}, spirv: include_bytes!({name:?}) }}");
        code += &format!("/// `{name}`\npub static {constant}: Shader = {shader};\n");
        all += &format!("&{constant}, ");
    }
    fs::write(out.join("shaders.rs"), format!("{code}/// Every shader.\npub static ALL: &[&Shader] = &[{all}];\n"))
}

/// The stage that a file's extension names, if it is a shader.
fn stage_of(path: &Path) -> Option<ShaderKind> {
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
        let mut options = CompileOptions::new()?;
        // Drivers optimise again, but start sooner on code that is inlined already. Debuggers and the layout test want the names.
        options.set_optimization_level(OptimizationLevel::Performance);
        options.set_generate_debug_info();
        options.set_target_env(TargetEnv::Vulkan, EnvVersion::Vulkan1_3 as u32);
        options.set_warnings_as_errors();
        for (name, value) in constants::ALL {
            options.add_macro_definition(name, Some(&value.to_string()));
        }
        options.set_include_callback(|name, _, _, _| {
            let beside = path.parent().unwrap_or(path).join(name);
            if beside.is_file() {
                return Ok(ResolvedInclude { resolved_name: name.into(), content: read(&beside)? });
            }
            let content = read(&Path::new(FOLDER).join("include").join(name))?;
            Ok(ResolvedInclude { resolved_name: format!("include/{name}"), content })
        });
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Compiler::new()?.compile_into_spirv(&source, stage, &name, "main", Some(&options))
    };
    build().map(|spirv| spirv.as_binary_u8().to_vec()).map_err(|error| error.to_string())
}
