//! `moonwake bake`: a scene's lightmaps, occlusion and probes, with no GPU.

use std::path::PathBuf;
use std::time::Instant;

use moonwake::assets::Assets;
use moonwake::scene::{BakeOptions, Export, PackFile, Scene};
use moonwake::{Result, progress, rayon};

use crate::runs::counted;

#[derive(clap::Args)]
pub struct Options {
    /// A .glb or .gltf file, a .toml scene file, or a pack to bake again
    scene: PathBuf,
    /// The pack to write, which `moonwake view` opens with no other file
    #[arg(short, long, value_name = "PACK", required_unless_present = "export")]
    output: Option<PathBuf>,
    /// Write scene.glb, lightmap-N.exr, lightmap-N.ktx2 and ao-N.exr here, for other engines
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
    /// How many worker threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    bake: BakeOptions,
}

pub fn run(options: &Options) -> Result {
    let start = Instant::now();
    options.bake.check()?;
    options.threads.map_or(Ok(()), moonwake::ecs::start_workers)?;
    let mut assets = Assets::default();
    let scene = Scene::load(&options.scene, &mut assets)?;
    let plan = scene.plan(&assets, &options.bake)?;
    // The folder comes first, since the pack may go into it.
    let export = options.export.as_ref().map(|folder| Export::create(folder, &scene)).transpose()?;
    let pack = options.output.as_ref().map(|path| PackFile::create(path, &scene)).transpose()?;

    progress::catch_ctrl_c();
    let bake = progress::watch("Baking", |progress| moonwake::bake::bake(&plan.job, &plan.settings, progress));
    let bake = bake.map_err(|error| scene.blame_bake(error))?;
    let (packed, exported) = rayon::join(
        || pack.map(|pack| pack.finish(&plan, &bake)).transpose(),
        || export.map(|export| export.finish(&plan, &bake, &assets)).transpose(),
    );
    packed.and(exported)?;

    if bake.skipped_triangles > 0 {
        eprintln!("warning: skipped {} with no area", counted(bake.skipped_triangles as usize, "triangle"));
    }
    let texels: usize = bake.pages.iter().map(|page| page.still.len()).sum();
    let lights = counted(plan.job.lamps.len() + plan.job.suns.len(), "light");
    let probes = counted(bake.probes.as_ref().map_or(0, |grid| grid.still.len()), "probe");
    let (pages, density, seconds) = (counted(bake.pages.len(), "page"), bake.density, start.elapsed().as_secs_f32());
    crate::print_lines([format!(
        "Baked {lights} into {pages} ({texels} texels, {density:.2} a metre) and {probes} in {seconds:.2} s."
    )])
}
