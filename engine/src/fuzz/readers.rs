//! What is fuzzed, and how far each input is followed once it has been taken.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::{Mutator, run};
use crate::assets::{Assets, gltf_tests};
use crate::bake::{bake, pack};
use crate::ecs::Simulation;
use crate::geometry::View;
use crate::profile::{Columns, Profile, Run};
use crate::progress::Progress;
use crate::scene::{BakeOptions, Export, LiveScene, PackFile, Scene};
use crate::{Result, systems};

const SCENE: &str = include_str!("scene.toml");

/// Loads, describes and plays a scene, and now and then bakes and exports it.
fn is_usable(path: &Path, mutator: &mut Mutator) -> bool {
    let mut follow = || -> Result {
        let mut simulation = Simulation::default();
        systems::add_built_in(&mut simulation);
        let mut live = LiveScene::new(path, &mut simulation);
        live.load(&mut simulation, [16, 9].into(), &mut None)?;
        simulation.seek(3)?;
        simulation.present(0.5, View::default())?;
        let assets = simulation.resources.get::<Assets>();
        live.scene().summary(&assets);
        assets.meshes.slots().values().for_each(|mesh| mesh.check().unwrap());
        if mutator.below(16) == 0 { bake_beside(path, live.scene(), &assets) } else { Ok(()) }
    };
    follow().inspect_err(|error| assert!(!error.to_string().contains("panicked"), "{error}")).is_ok()
}

/// What is baked must load again, both as a pack and as an export.
fn bake_beside(path: &Path, scene: &Scene, assets: &Assets) -> Result {
    let few = BakeOptions { shadow_samples: Some(1), bounces: Some(1), gather_quality: Some(1), ..Default::default() };
    let probe_spacing = Some((scene.bounds().size().max_element() / 2.0).clamp(1.0, 1000.0));
    let plan = scene.plan(assets, &BakeOptions { one_page: true, page_size: Some(48), probe_spacing, ..few })?;
    let bake = bake(&plan.job, &plan.settings, &Progress::default())?;
    let folder = path.with_file_name("baked");
    Export::create(&folder, scene)?.finish(&plan, &bake, assets)?;
    PackFile::create(&folder.join("a.pack"), scene)?.finish(&plan, &bake)?;
    for name in ["a.pack", "scene.glb"] {
        Scene::load(&folder.join(name), &mut Assets::default()).unwrap();
    }
    Ok(())
}

/// A folder with `scene.toml` and all that it names.
fn studio() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let [character, _, level] = gltf_tests::mutation::samples();
    let files = [("character.glb", character.glb()), ("level.glb", level.glb()), ("scene.toml", SCENE.into())];
    files.into_iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

#[test]
fn gltf() {
    let (folder, samples) = (tempfile::tempdir().unwrap(), gltf_tests::mutation::samples());
    let path = folder.path().join("model.glb");
    run(1500, &[130_670, 224_821], |mutator| {
        let mut model = mutator.pick(&samples).clone();
        (0..mutator.below(4)).for_each(|_| mutator.json(&mut model.json));
        for _ in 0..mutator.below(3) {
            let at = mutator.below(model.binary.len()) & !*mutator.pick(&[0, 3]);
            mutator.overwrite(&mut model.binary[at..]);
        }
        let mut bytes = model.glb();
        (0..mutator.below(8) / 7).for_each(|_| mutator.bytes(&mut bytes));
        fs::write(&path, bytes).unwrap();
        gltf_tests::mutation::loads_soundly(&path) && is_usable(&path, mutator)
    });
}

#[test]
fn scenes() {
    let folder = studio();
    let path = folder.path().join("scene.toml");
    run(200, &[], |mutator| {
        fs::write(&path, (0..=mutator.below(3)).fold(SCENE.into(), |text: String, _| mutator.text(&text))).unwrap();
        is_usable(&path, mutator)
    });
}

#[test]
fn packs() {
    let (folder, mut assets) = (studio(), Assets::default());
    let (source, path) = (folder.path().join("scene.toml"), folder.path().join("damaged.pack"));
    bake_beside(&source, &Scene::load(&source, &mut assets).unwrap(), &assets).unwrap();
    let whole = fs::read(folder.path().join("baked/a.pack")).unwrap();
    let parts = pack::container::open(&whole).unwrap();
    run(200, &[], |mutator| {
        let mut parts = Vec::from_iter(parts.clone());
        let (kind, index) = (mutator.below(10), mutator.below(parts.len()));
        match (kind, &mut parts[index]) {
            (0..=2, _) => {}
            (3, (name, _)) => *name = mutator.text(name),
            (_, (name, json)) if name == "scene" => {
                let mut recipe: Value = serde_json::from_slice(json).unwrap();
                mutator.json(&mut recipe);
                *json = recipe.to_string().into();
            }
            (_, (_, contents)) => (0..=mutator.below(3)).for_each(|_| mutator.bytes(contents)),
        }
        let parts = Vec::from_iter(parts.into_iter().map(|(name, contents)| (name, contents.into())));
        let mut bytes = pack::container::seal(&parts).unwrap();
        if kind <= 2 {
            mutator.bytes(&mut bytes);
        }
        // Behind the checksum.
        if kind <= 1 && bytes.len() > 52 {
            pack::container::sign(&mut bytes);
        }
        fs::write(&path, bytes).unwrap();
        is_usable(&path, mutator)
    });
}

#[test]
fn profiles() {
    let column = || vec![1.5, 2.5, 40.0, 2.0];
    let named = || [("sea".into(), column())].into();
    let totals = Columns { frame_ms: column(), cpu_ms: column(), gpu_ms: column(), ..Columns::default() };
    let samples = Columns { systems: named(), passes: named(), counters: named(), ..totals };
    let whole = serde_json::to_value(Profile::new(Run::default(), &samples, &[("day", 0), ("dark", 2)])).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    run(500, &[], |mutator| {
        let mut json = whole.clone();
        (0..mutator.below(4)).for_each(|_| mutator.json(&mut json));
        let mut bytes = json.to_string().into_bytes();
        (0..mutator.below(4) / 3).for_each(|_| mutator.bytes(&mut bytes));
        fs::write(&file, bytes).unwrap();
        Profile::read(file.path()).map(|profile| profile.to_string()).is_ok()
    });
}
