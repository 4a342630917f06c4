//! Compiles every shader in this folder, and writes a constant for each.

#[path = "src/compiler.rs"]
mod compiler;
#[path = "src/constants.rs"]
#[allow(dead_code)]
mod constants;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=.");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut paths =
        fs::read_dir(compiler::FOLDER)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| compiler::stage_of(path).is_some());
    paths.sort();

    let (mut code, mut all) = (String::new(), String::new());
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match compiler::compile(&path) {
            Ok(spirv) => fs::write(out.join(&*name), spirv)?,
            Err(message) => message.lines().for_each(|line| println!("cargo::error={line}")),
        }
        let constant = name.to_uppercase().replace('.', "_");
        code += &format!(
            "/// `{name}`\npub static {constant}: Shader = Shader {{ name: {name:?}, spirv: include_bytes!({name:?}) }};\n"
        );
        all += &format!("&{constant}, ");
    }
    Ok(fs::write(
        out.join("shaders.rs"),
        code + &format!("/// Every shader.\npub static ALL: &[&Shader] = &[{all}];\n"),
    )?)
}
