//! `moonwake fit`: which falloff curve best explains a mesh's vertex colours.

use std::path::PathBuf;

use clap::ValueEnum;
use moonwake::assets::Assets;
use moonwake::bake::{Job, Role};
use moonwake::glam::Vec3;
use moonwake::lighting::Falloff;
use moonwake::rayon::prelude::*;
use moonwake::scene::{BakeOptions, Preset, Scene};
use moonwake::{Error, Result};

use crate::runs::counted;

/// More vertices than this are thinned out evenly.
const MAX_VERTICES: usize = 100_000;

#[derive(clap::Args)]
pub struct Options {
    /// A .glb or .gltf file, or a .toml scene file, with lamps and vertex colours
    scene: PathBuf,
}

struct Vertex {
    position: Vec3,
    normal: Vec3,
    color: Vec3,
}

pub fn run(options: &Options) -> Result {
    let mut assets = Assets::default();
    let scene = Scene::load(&options.scene, &mut assets)?;
    let plan = |falloff| {
        scene
            .plan(&assets, &BakeOptions { preset: Some(Preset::Classic), falloff: Some(falloff), ..Default::default() })
    };
    let job = plan(Falloff::Linear)?.job;
    let vertices = vertices(&job);
    if vertices.is_empty() || job.lamps.is_empty() {
        let missing = if vertices.is_empty() { "still mesh with vertex colours (COLOR_0)" } else { "still lamp" };
        return Err(Error::Failed(format!("{} has no {missing} to fit", options.scene.display())));
    }
    let floor = vertices.iter().fold(Vec3::ONE, |floor, vertex| floor.min(vertex.color));

    let mut rows = Vec::new();
    for &curve in Falloff::value_variants() {
        let plan = plan(curve)?;
        let light: Vec<Vec3> =
            vertices.par_iter().map(|vertex| light(&plan.job, vertex) / plan.settings.white).collect();
        let error = |gain: f32| {
            let gap = |(light, vertex): (&Vec3, &Vertex)| ((light * gain).clamp(floor, Vec3::ONE) - vertex.color).abs();
            let sum: f64 = light.iter().zip(&vertices).map(|pair| f64::from(gap(pair).element_sum())).sum();
            sum / (3 * vertices.len()) as f64 * 255.0
        };
        let gain = best_gain(error);
        rows.push((curve.to_possible_value().unwrap_or_default().get_name().to_owned(), error(1.0), error(gain), gain));
    }
    rows.sort_by(|a, b| a.2.total_cmp(&b.2));

    let [red, green, blue] = (floor * 255.0).round().to_array();
    let (count, lamps) = (vertices.len(), counted(job.lamps.len(), "lamp"));
    let mut lines = vec![
        format!(
            "Mean error in levels of 255, over {count} vertices and {lamps}, with a floor of {red} {green} {blue}:"
        ),
        String::new(),
        format!("{:<14} {:>8} {:>8} {:>12}", "curve", "error", "scaled", "lamps times"),
    ];
    lines.extend(
        rows.iter().map(|(name, error, least, gain)| format!("{name:<14} {error:>8.2} {least:>8.2} {gain:>12.3}")),
    );
    lines.extend([String::new(), format!("The best fit is {}.", rows[0].0)]);
    crate::print_lines(lines)
}

/// Those with colours, in the world.
fn vertices(job: &Job) -> Vec<Vertex> {
    let shown = || job.instances.iter().filter(|instance| instance.role != Role::ShadowOnly);
    let count: usize = shown().map(|instance| job.meshes[instance.mesh].colors.len()).sum();
    let all =
        shown().flat_map(|instance| (0..job.meshes[instance.mesh].colors.len()).map(move |index| (instance, index)));
    let chosen = all.step_by(count.div_ceil(MAX_VERTICES).max(1)).map(|(instance, index)| {
        let mesh = &job.meshes[instance.mesh];
        Vertex {
            position: instance.pose.transform_point3(mesh.positions[index]),
            normal: (instance.pose.matrix3.inverse().transpose() * mesh.normals[index]).normalize_or_zero(),
            color: mesh.colors[index].truncate().clamp(Vec3::ZERO, Vec3::ONE),
        }
    });
    chosen.collect()
}

/// In lux, with no shadows.
fn light(job: &Job, &Vertex { position, normal, .. }: &Vertex) -> Vec3 {
    let lamps = job.lamps.iter().map(|lamp| {
        let offset = position - lamp.transform.translation;
        let is_reached = lamp.sector.is_none_or(|sector| sector.placed(&lamp.transform.matrix()).touches(offset, 0.0));
        let has_cosine = lamp.light.falloff == Falloff::InverseSquare;
        let facing = if has_cosine { normal.dot(-offset.normalize_or_zero()).max(0.0) } else { 1.0 };
        lamp.light.illuminance(lamp.transform.rotation.inverse() * offset) * facing * f32::from(is_reached)
    });
    let suns = job.suns.iter().map(|sun| sun.light.color * sun.light.illuminance * normal.dot(-sun.direction).max(0.0));
    lamps.chain(suns).sum()
}

/// The factor for all lights that gives the least error: first in coarse steps, then in ever finer ones.
fn best_gain(error: impl Fn(f32) -> f64) -> f32 {
    let mut best = 1.0;
    for octaves in [1.0, 0.1, 0.01, 0.001] {
        // From the middle outward, so that a tie changes nothing.
        let tries = (0..=12).flat_map(|step| [step, -step]).map(|step| best * (octaves * step as f32).exp2());
        best = tries.map(|gain| (gain, error(gain))).min_by(|a, b| a.1.total_cmp(&b.1)).map_or(best, |found| found.0);
    }
    best
}
