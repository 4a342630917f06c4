//! Packs and the cache.

use std::fs;
use std::path::PathBuf;

use moonwake::bake::{Bake, BakeSettings, Cache, Job, Lamp};
use moonwake::prelude::*;
use moonwake::progress::Progress;
use moonwake::scene::Scene;

use crate::Studio;
use crate::baking::{FLOOR, LAMP};

const QUICK: &str = "--bounces 0 --ao 0";

/// `FLOOR` under `LAMP` and a flickering copy of it, as the first release baked them.
const VERSION_1: &[u8] = include_bytes!("version-1.pack");

fn lit_floor() -> Studio {
    let studio = Studio::new();
    studio.write_scene(&format!("{FLOOR}{LAMP}"));
    studio
}

fn brightest(pack: &Studio, name: &str) -> f32 {
    let (_, simulation) = pack.open(name);
    let page = simulation.world.query::<&Lightmap>().iter().next().unwrap().0;
    let lux = simulation.resources.get::<Assets>().lightmaps.get(page).unwrap().irradiance(|_| 1.0);
    lux.iter().map(|lux| lux.x).fold(0.0, f32::max)
}

#[test]
fn a_pack_needs_no_other_file_and_has_the_same_bytes_from_any_folder_and_any_threads() {
    let (studio, elsewhere) = (lit_floor(), Studio::new());
    studio.run(&format!("bake scene.toml -o a.pack --threads 1 {QUICK}"));
    elsewhere.run(&format!("bake {} -o b.pack --threads 3 {QUICK}", studio.path("scene.toml").display()));
    assert!(fs::read(studio.path("a.pack")).unwrap() == fs::read(elsewhere.path("b.pack")).unwrap());

    drop(studio);
    fs::remove_dir_all(elsewhere.path("props")).unwrap();
    assert!((9.7..=10.0).contains(&brightest(&elsewhere, "b.pack")));
    elsewhere.run(&format!("bake b.pack -o c.pack --density 2 {QUICK}"));
    assert!(elsewhere.run("inspect c.pack").contains("2 texels a metre on 1 page"));
}

#[test]
fn a_pack_of_version_1_opens() {
    let studio = Studio::new();
    studio.write("old.pack", VERSION_1);
    assert!((18.5..=20.0).contains(&brightest(&studio, "old.pack")));
    let (_, simulation) = studio.open("old.pack");
    assert_eq!(simulation.resources.get::<BakedLight>().probes.as_ref().unwrap().layers.len(), 1);
    assert_eq!(simulation.world.query::<(&Flicker, &LightLayer)>().iter().count(), 1);
}

#[test]
fn a_damaged_pack_is_named_with_the_cause() {
    let studio = Studio::new();
    let changed = |place: usize| [&VERSION_1[..place], &[VERSION_1[place] ^ 2], &VERSION_1[place + 1..]].concat();
    let refusal = |bytes: &[u8]| {
        studio.write("bad.pack", bytes);
        Scene::load(&studio.path("bad.pack"), &mut Assets::default()).err().unwrap().to_string()
    };
    for (bytes, cause) in [
        (Vec::new(), "not a Moonwake pack"),
        (changed(8), "version 3, and this release reads version 1"),
        (changed(VERSION_1.len() / 2), "checksum"),
        (VERSION_1[..VERSION_1.len() - 1].into(), "should hold"),
    ] {
        let error = refusal(&bytes);
        assert!(error.contains("bad.pack: ") && error.contains(cause), "{error}");
    }
    (0..VERSION_1.len()).step_by(97).for_each(|place| drop(refusal(&changed(place))));
}

#[test]
fn a_failed_bake_leaves_the_old_pack_and_no_bake_overwrites_its_input() {
    let studio = lit_floor();
    studio.write("a.pack", VERSION_1);
    for (arguments, status, cause) in [
        ("scene.toml -o a.pack --density 0", 2, "density"),
        ("scene.toml -o a.pack --density -1", 2, "density"),
        ("scene.toml -o a.pack --density NaN", 2, "density"),
        ("scene.toml -o a.pack --page-size 30", 2, "multiple of 4"),
        ("scene.toml -o a.pack --density 2 --one-page", 2, "cannot be used with"),
        ("scene.toml -o a.pack --keep-uvs", 1, "floor has no TEXCOORD_1"),
        ("scene.toml -o a.pack --sky", 1, "[ambient]"),
        ("scene.toml -o a.pack --export scene.toml", 1, "not a folder"),
        ("scene.toml -o other.GLB", 2, "end it in .pack"),
        ("a.pack -o ./a.pack", 2, "is an input"),
        ("scene.toml -o props/../props/shapes.bin", 2, "is an input"),
    ] {
        let (found, error) = studio.fail(&format!("bake {arguments}"));
        assert!(found == status && error.contains(cause), "{arguments}: {error}");
    }
    assert!(fs::read(studio.path("a.pack")).unwrap() == VERSION_1);
}

fn cached(cache: &Cache, candela: f32, progress: &Progress) -> moonwake::Result<Bake> {
    let mut job = Job::default();
    job.add(Mesh::cuboid(Vec3::ONE));
    job.lamps.push(Lamp::new(Transform::at(Vec3::Y * 2.0), Light::point(Vec3::ONE, candela, 9.0)));
    cache.bake(&job, &BakeSettings { bounces: 0, ao_distance: 0.0, ..BakeSettings::default() }, progress)
}

fn kept(cache: &Cache) -> Vec<PathBuf> {
    let files = fs::read_dir(cache.folder.as_ref().unwrap()).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|it| it == "pack")).collect()
}

#[test]
fn the_cache_gives_a_bake_back_and_makes_a_changed_or_damaged_one_again() {
    let studio = Studio::new();
    let cache = Cache { folder: Some(studio.path("cache")), max_bytes: u64::MAX };
    // What is cancelled cannot bake, so it succeeds only from the cache.
    let (free, cancelled) = (Progress::default(), Progress::default());
    cancelled.cancel();
    assert!(cached(&cache, 5.0, &cancelled).is_err() && kept(&cache).is_empty());
    let first = cached(&cache, 5.0, &free).unwrap();
    assert!(cached(&cache, 5.0, &cancelled).unwrap() == first && cached(&cache, 6.0, &cancelled).is_err());

    for damage in [&b"MOONPACK"[..], VERSION_1] {
        fs::write(&kept(&cache)[0], damage).unwrap();
        assert!(cached(&cache, 5.0, &free).unwrap() == first && cached(&cache, 5.0, &cancelled).is_ok());
    }
    let unwritable = Cache { folder: Some(studio.path("props/shapes.bin/cache")), ..cache };
    assert!(cached(&unwritable, 5.0, &free).unwrap() == first);
}

#[test]
fn a_full_cache_drops_its_own_older_bakes_and_nothing_else() {
    let studio = Studio::new();
    let cache = Cache { folder: Some(studio.path("props")), max_bytes: 1 };
    studio.write("props/mine.pack", "kept");
    let progress = Progress::default();
    std::thread::scope(|scope| (0..2).for_each(|_| drop(scope.spawn(|| cached(&cache, 1.0, &progress).unwrap()))));
    cached(&cache, 2.0, &progress).unwrap();
    progress.cancel();
    assert!(
        kept(&cache).len() == 2 && studio.path("props/mine.pack").exists() && cached(&cache, 2.0, &progress).is_ok()
    );
}
