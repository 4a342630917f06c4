//! Jobs and settings that are broken, too large or cancelled.

use moonwake::Error;
use moonwake::bake::{Instance, SurfaceTexture};
use moonwake::progress::Progress;

use super::*;

#[track_caller]
fn assert_refused(job: &Job, settings: BakeSettings, words: &str) {
    let error = bake(job, &settings, &Default::default()).map(drop).unwrap_err().to_string();
    assert!(error.contains(words), "{error:?} lacks {words:?}");
}

#[test]
fn settings_out_of_range_are_named() {
    let (job, good) = (job([floor(1.0)], []), plain(1.0));
    [0.0, -1.0, f32::NAN, 1e9].into_iter().for_each(|density| assert_refused(&job, plain(density), "the density"));
    let cases = [
        (BakeSettings { page_size: 130, ..good }, "multiple of 4"),
        (BakeSettings { page_size: 1 << 20, ..good }, "the page size"),
        (BakeSettings { shadow_samples: 0, ..good }, "the shadow samples"),
        (BakeSettings { bounces: 17, ..good }, "the bounces"),
        (BakeSettings { bleed: f32::NAN, ..good }, "the bleed"),
        (BakeSettings { ao_distance: -1.0, ..good }, "occlusion"),
        (BakeSettings { probe_spacing: f32::INFINITY, ..good }, "the probe spacing"),
    ];
    cases.into_iter().for_each(|(settings, words)| assert_refused(&job, settings, words));
}

#[test]
fn ten_thousand_crates_on_two_kilometres_get_more_pages_or_a_refusal() {
    let mut job = job([floor(2000.0)], []);
    job.meshes.push(Mesh::cuboid(Vec3::ONE));
    let place = |index: u32| vec3((index % 100) as f32 * 19.0 - 950.0, 0.5, (index / 100) as f32 * 19.0 - 950.0);
    job.instances.extend((0..10_000).map(|index| Instance::new(1, Affine3A::from_translation(place(index)))));
    assert_refused(&job, plain(8.0), "lower the density");
    assert_refused(&job, BakeSettings { page_size: 16, ..plain(1.0) }, "1024 pages of 16");
    assert_refused(&job, BakeSettings { probe_spacing: 0.5, ..plain(0.1) }, "raise the probe spacing");
    assert_refused(&job, BakeSettings { layout: Layout::OnePage, page_size: 64, ..plain(1.0) }, "raise the page size");
    let baked = bake(&job, &BakeSettings { page_size: 256, ..plain(0.1) }, &Default::default()).unwrap();
    assert!(baked.pages.len() > 8 && baked.patches.len() > 10_000);
}

#[test]
fn triangles_with_no_area_are_skipped_and_counted() {
    let mut mesh = floor(2.0);
    mesh.positions.extend([Vec3::ZERO, Vec3::ONE, Vec3::ONE * 3.0, Vec3::NAN, Vec3::INFINITY, Vec3::ONE]);
    mesh = Mesh { normals: vec![Vec3::Y; 10], uvs: Vec::new(), tangents: Vec::new(), ..mesh };
    mesh.indices.extend([4, 5, 6, 0, 0, 1, 0, 1, 7, 0, 1, 8, 5, 9, 0]);
    let mut job = job([mesh, floor(1.0)], [lamp(Vec3::Y, 1.0)]);
    job.instances[1].pose = Affine3A::ZERO;
    let baked = Baked::new(&job, BakeSettings::physical());
    assert_eq!((baked.bake.skipped_triangles, baked.bake.patches.len()), (7, 1));
    assert_near(baked.ground(0.0), 1.0, 0.01);
    assert_eq!(Baked::new(&Job { instances: Vec::new(), ..job }, BakeSettings::physical()).bake.pages, []);
}

#[test]
fn a_broken_job_is_refused_with_the_name_of_what_is_broken() {
    let refused = |words: &str, change: fn(&mut Job)| {
        let mut job = job([floor(1.0)], [lamp(Vec3::Y, 1.0)]);
        job.instances[0].name = "quay".into();
        change(&mut job);
        assert_refused(&job, plain(1.0), words);
    };
    refused("quay: its mesh is broken: it has the index 9", |job| job.meshes[0].indices[0] = 9);
    refused("there is no mesh 3", |job| job.instances[0].mesh = 3);
    refused("its pose", |job| job.instances[0].pose = Affine3A::NAN);
    refused("a texture is missing", |job| job.instances[0].surface.color_texture = Some(SurfaceTexture::default()));
    refused("lamp 0: its colours", |job| job.lamps[0].light.intensity = f32::NAN);
    refused("more layers", |job| job.lamps[0].layer = Some(u32::MAX));
    refused("sun 0: it has no direction", |job| job.suns.push(sun(Vec3::ZERO, 1.0)));
}

#[test]
fn faces_that_share_coordinates_are_repacked_or_named() {
    let mut twice: Mesh = [floor(1.0), floor(1.0).moved(Vec3::X * 3.0)].into_iter().collect();
    twice.second_uvs = twice.positions.iter().map(|it| vec2((it.x + 0.5) % 3.0, it.z + 0.5)).collect();
    let mut job = job([twice], [lamp(Vec3::Y, 1.0)]);
    job.instances[0].name = "quay".into();
    let keep = BakeSettings { layout: Layout::KeepUvs, page_size: 16, ..plain(8.0) };
    assert_refused(&job, keep, "quay overlaps itself");
    assert_near(Baked::new(&job, plain(8.0)).ground(3.0), 10_f32.powf(-1.5), 0.01);
    job.meshes[0].second_uvs[0].x = 2.0;
    assert_refused(&job, keep, "outside 0 to 1");
    job.meshes[0].second_uvs.clear();
    assert_refused(&job, keep, "has no TEXCOORD_1");
}

#[test]
fn a_bake_stops_when_another_thread_cancels_it() {
    let job = job([inverted(Mesh::cuboid(Vec3::splat(9.0)))], [lamp(Vec3::ZERO, 1.0)]);
    let (progress, endless) = (Progress::default(), BakeSettings { bounces: 16, gather_quality: 64, ..plain(8.0) });
    std::thread::scope(|scope| {
        let baking = scope.spawn(|| bake(&job, &endless, &progress));
        while progress.share() == 0.0 && !baking.is_finished() {
            std::thread::yield_now();
        }
        progress.cancel();
        assert!(matches!(baking.join().unwrap(), Err(Error::Cancelled)) && progress.share() < 0.5);
    });
}
