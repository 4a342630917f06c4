//! `moonwake bake-ao`: a model's occlusion texture, with no GPU.

use std::path::{Path, PathBuf};

use moonwake::assets::{Assets, Document, Node, OcclusionCopy, OutputFile, load_gltf, occlusion_png};
use moonwake::bake::{MAX_TRIANGLES, OcclusionSettings, bake_occlusion};
use moonwake::geometry::{Mesh, Transform};
use moonwake::glam::Vec2;
use moonwake::{Error, Result};

#[derive(clap::Args)]
pub struct Options {
    /// A .glb or .gltf file
    model: PathBuf,
    /// The .png file to write
    #[arg(short, long, value_name = "IMAGE")]
    output: PathBuf,
    /// Also write a .glb or .gltf copy of the model that uses the texture
    #[arg(long, value_name = "MODEL")]
    copy: Option<PathBuf>,
    /// Texels along each side
    #[arg(long, default_value_t = OcclusionSettings::default().side, value_parser = clap::value_parser!(u32).range(1..=4096))]
    size: u32,
    /// Rays for each texel
    #[arg(long, default_value_t = OcclusionSettings::default().rays, value_parser = clap::value_parser!(u32).range(1..=65_536))]
    rays: u32,
    /// What is farther away hides nothing [default: no limit]
    #[arg(long, value_name = "METRES")]
    distance: Option<f32>,
    /// Bake only this node's mesh, while the rest still blocks light; repeatable
    #[arg(long = "node", value_name = "NAME")]
    nodes: Vec<String>,
    /// Use TEXCOORD_1, not TEXCOORD_0
    #[arg(long)]
    second_uvs: bool,
}

pub fn run(options: &Options) -> Result {
    let Options { model, output, copy, .. } = options;
    let distance = options.distance.unwrap_or(f32::INFINITY);
    if distance.is_nan() || distance <= 0.0 {
        return Err(Error::Usage(format!("--distance must be above 0, not {distance}")));
    }
    let mut assets = Assets::default();
    let document = load_gltf(model, &mut assets)?;
    let image_file = create(output, &["png"], &document)?;
    let copy_file = copy.as_ref().map(|copy| create(copy, &["glb", "gltf"], &document)).transpose()?;

    let parts = parts(&document, &assets).map_err(|cause| Error::reading(model, cause))?;
    let (nodes, receivers) = receivers(options, &document, &parts)?;
    let casters: Vec<_> = parts.into_iter().map(|(_, mesh)| mesh).collect();
    let settings = OcclusionSettings { side: options.size, rays: options.rays, distance };
    let picture = bake_occlusion(&receivers, &casters, settings).map_err(|error| Error::reading(model, error))?;
    if receivers.iter().map(uv_area).sum::<f32>() > 1.01 {
        eprintln!("warning: the UVs overlap or repeat, so surfaces share texels; try --node or --second-uvs");
    }

    let png = occlusion_png(&picture);
    if let Some(file) = copy_file {
        let (uv_set, is_binary) = (options.second_uvs.into(), has_extension(file.path(), "glb"));
        file.save(&OcclusionCopy { png: &png, nodes: &nodes, uv_set, is_binary }.of(model)?)?;
    }
    image_file.save(&png)
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn create(path: &Path, extensions: &[&str], document: &Document) -> Result<OutputFile> {
    if !extensions.iter().any(|extension| has_extension(path, extension)) {
        return Err(Error::Usage(format!("{} should end in .{}", path.display(), extensions.join(" or ."))));
    }
    OutputFile::sparing(path, &document.files)
}

/// The triangles of the default scene at rest, in world space, each mesh with its node.
fn parts(document: &Document, assets: &Assets) -> std::result::Result<Vec<(usize, Mesh)>, String> {
    let upward = |node| std::iter::successors(Some(node), |&node: &usize| document.nodes[node].parent);
    let roots = &document.scenes[document.default_scene].roots;
    let shown = || document.nodes.iter().enumerate().filter(|&(index, _)| upward(index).any(|it| roots.contains(&it)));
    let meshes = |node: &Node| Vec::from_iter(node.primitives.iter().filter_map(|&(mesh, _)| assets.meshes.get(mesh)));
    // Counted first, since each instance becomes a mesh of its own.
    let count = |node| meshes(node).iter().map(|mesh| mesh.indices.len() / 3).sum::<usize>();
    let triangles: usize = shown().map(|(_, node)| count(node) * node.instances.len().max(1)).sum();
    if triangles > MAX_TRIANGLES {
        return Err(format!("there are {triangles} triangles, and the limit is {MAX_TRIANGLES}"));
    }

    let mut parts = Vec::new();
    for (index, node) in shown() {
        // A skinned mesh is baked in its bind pose, where its first joint puts it.
        let skin = node.skin.map(|skin| &document.skins[skin]);
        let (holder, places) = match skin.and_then(|skin| skin.joints.first().zip(skin.inverse_bind.first())) {
            Some((&joint, bind)) => {
                let (scale, rotation, translation) = bind.to_scale_rotation_translation();
                (joint, vec![Transform { scale, rotation, translation }])
            }
            None if node.instances.is_empty() => (index, vec![Transform::default()]),
            None => (index, node.instances.clone()),
        };
        for mesh in meshes(node).into_iter().filter(|mesh| mesh.triangles().next().is_some()) {
            let in_world = |&place| {
                upward(holder).fold(mesh.clone().transformed(place), |mesh, above| {
                    mesh.transformed(document.nodes[above].transform)
                })
            };
            parts.extend(places.iter().map(|place| (index, in_world(place))));
        }
    }
    Ok(parts)
}

/// The meshes to bake, with the chosen coordinates in `uvs`, and their nodes.
fn receivers(options: &Options, document: &Document, parts: &[(usize, Mesh)]) -> Result<(Vec<usize>, Vec<Mesh>)> {
    let name = |node: usize| &document.nodes[node].name;
    if let Some(missing) = options.nodes.iter().find(|&wanted| parts.iter().all(|&(node, _)| name(node) != wanted)) {
        return Err(Error::Usage(format!("{} has no node named {missing:?} with triangles", options.model.display())));
    }
    if parts.is_empty() {
        return Err(Error::reading(&options.model, "it has no triangles to bake"));
    }
    let on_picture = |(node, mesh): &(usize, Mesh)| {
        let uvs = if options.second_uvs { &mesh.second_uvs } else { &mesh.uvs };
        if uvs.is_empty() {
            let (set, name) = (u8::from(options.second_uvs), name(*node));
            let advice = "unwrap it, or choose others with --node";
            return Err(Error::reading(
                &options.model,
                format!("node {node} {name:?} has no UVs (TEXCOORD_{set}); {advice}"),
            ));
        }
        // Textures repeat, and some exporters leave a whole mesh on another tile.
        let tile = (uvs.iter().sum::<Vec2>() / uvs.len() as f32).floor();
        Ok((*node, Mesh { uvs: uvs.iter().map(|uv| uv - tile).collect(), ..mesh.clone() }))
    };
    parts
        .iter()
        .filter(|(node, _)| options.nodes.is_empty() || options.nodes.contains(name(*node)))
        .map(on_picture)
        .collect()
}

/// In pictures.
fn uv_area(mesh: &Mesh) -> f32 {
    let corners = mesh.triangles().map(|corners| corners.map(|corner| mesh.uvs[corner]));
    corners.map(|[a, b, c]| (b - a).perp_dot(c - a).abs() / 2.0).sum()
}
