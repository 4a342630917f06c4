//! Ribbons against a plain copy, and particle entities against plain vectors. No GPU takes part.

use std::hint::black_box;
use std::time::Instant;

use moonwake::ecs::{SLICE_LENGTH, STEP_SECONDS};
use moonwake::prelude::*;
use moonwake::profile::Stats;
use moonwake::rayon::prelude::*;
use moonwake::settings::PARTICLE_BUDGET;
use serde_json::json;

const MILLION: usize = 1_000_000;
const ROUNDS: usize = 41;
const SLICE: usize = SLICE_LENGTH as usize;
const DT: f32 = STEP_SECONDS as f32;

/// The mean lifetime, in steps, at which 1% of the particles die in each.
const LIFE_STEPS: usize = 100;

pub fn run() {
    let modes = [SmoothingMode::Off, SmoothingMode::Smooth, SmoothingMode::Narrow];
    let worst = |count, length| {
        let each = modes.map(|mode| ribbons(count, length, mode));
        let [ours, copy] = each.into_iter().max_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1]))).unwrap();
        println!("  {count:>7} ribbons of {length:<8}{ours:>10.5} ms, {:.2} times a copy", ours / copy);
        json!({ "ms": ours, "copy_ms": copy, "over_copy": ours / copy, "ms_by_smoothing_mode": each.map(|times| times[0]) })
    };
    let [ten, usual, long, short] =
        [(1, 10), (1000, 1000), (1, MILLION), (100_000, 10)].map(|(n, length)| worst(n, length));
    let [entities, vectors] = particles();
    println!("  a million particles step in {entities:.2} ms, and in plain vectors in {vectors:.2} ms");
    println!("  targets: ribbons_over_copy at most 3, particles_over_vec at most 2");
    let figures = json!({
        "ribbons_over_copy": usual["over_copy"],
        "particles_over_vec": entities / vectors,
        "threads": moonwake::rayon::current_num_threads(),
        "thousand_ribbons": usual,
        "ten_points": ten,
        "one_ribbon": long,
        "ribbons_of_ten": short,
        "particles_ms": entities,
        "vec_ms": vectors,
    });
    println!("{figures}");
}

/// The median milliseconds of each side. They take turns, so that other programs slow both alike.
fn race(repeats: usize, mut ours: impl FnMut(), mut plain: impl FnMut()) -> [f64; 2] {
    let time = |work: &mut dyn FnMut()| {
        let began = Instant::now();
        (0..repeats).for_each(|_| work());
        began.elapsed().as_secs_f64() * 1e3 / repeats as f64
    };
    let (first, second): (Vec<f64>, Vec<f64>) = (0..ROUNDS).map(|_| (time(&mut ours), time(&mut plain))).unzip();
    [Stats::of(&first).p50, Stats::of(&second).p50]
}

/// Camera-facing wakes along a wandering path, in which one joint in 200 turns at random.
fn ribbons(count: usize, length: usize, smoothing_mode: SmoothingMode) -> [f64; 2] {
    let (mut random, mut position, mut heading) = (Random::new(1), Vec3::ZERO, Vec3::X);
    let point = |index: usize| {
        let swerve = if random.unit() < 0.005 { 4.0 } else { 0.2 };
        heading = (heading + random.direction() * swerve).normalize();
        position += heading * 0.1;
        let (birth_distance, tiling) = (index as f64 * 0.1, vec2(2.0, 0.5));
        RibbonPoint { position, half_width: 0.2, color: Vec4::ONE, birth_distance, tiling, axis: Vec3::X }
    };
    let points: Vec<RibbonPoint> = (0..count * length).map(point).collect();
    let ribbon = Ribbon { smoothing_mode, mode: TrailMode::Wake, ..Ribbon::default() };
    let frame = RibbonFrame { eye: vec3(30.0, 20.0, 90.0), smoothing: 2, sharp_turn: 30.0 };
    let mut strips = vec![Vec::new(); count];
    let (source, mut target) = (vec![[1_u8; 64]; points.len()], vec![[2_u8; 64]; points.len()]);
    race(
        (10_000 / points.len()).max(1),
        || {
            let each = points.par_chunks(length).zip(black_box(&mut strips));
            each.for_each(|(points, pairs)| ribbon.build(points, &frame, pairs));
        },
        || {
            let each = black_box(&mut target).par_chunks_mut(SLICE).zip(source.par_chunks(SLICE));
            each.for_each(|(to, from)| to.copy_from_slice(from));
        },
    )
}

/// The particles' components as plain vectors.
#[derive(Default)]
struct Vectors {
    particles: Vec<Particle>,
    motions: Vec<Motion>,
    looks: Vec<Look>,
    dead: Vec<Vec<usize>>,
}

impl Vectors {
    fn step(&mut self, emitter: &mut Emitter, random: &Random) {
        self.dead.resize_with(self.dead.len().max(self.particles.len().div_ceil(SLICE)), Vec::new);
        let slices = self.particles.par_chunks_mut(SLICE).zip(self.motions.par_chunks(SLICE)).zip(&mut self.dead);
        slices.enumerate().for_each(|(slice, ((particles, motions), dead))| {
            for (index, (particle, motion)) in particles.iter_mut().zip(motions).enumerate() {
                particle.advance(motion, DT);
                if particle.is_dead() {
                    dead.push(slice * SLICE + index);
                }
            }
        });
        for row in self.dead.iter_mut().rev().flat_map(|rows| rows.drain(..).rev()) {
            self.particles.swap_remove(row);
            self.motions.swap_remove(row);
            self.looks.swap_remove(row);
        }
        let still = Placement { now: Affine3A::IDENTITY, before: Affine3A::IDENTITY };
        for birth in emitter.emit(&still, DT, usize::MAX, random) {
            self.particles.push(birth.particle);
            self.motions.push(birth.motion);
            self.looks.push(birth.look);
        }
    }
}

/// Our side is the engine's whole step, with every other system in it.
fn particles() -> [f64; 2] {
    let mut emitter = Emitter {
        rate: ((MILLION / LIFE_STEPS) as f32 / DT).into(),
        lifetime: Animated::from(LIFE_STEPS as f32 * DT).varied(0.5, 1.5),
        spread: 3.0.into(),
        gravity: Vec3::NEG_Y * 9.81,
        drag: 0.3,
        ..Emitter::default()
    };
    let mut simulation = App::new("trails").simulation;
    simulation.settings.prefer(&PARTICLE_BUDGET, 2 * MILLION as u32);
    simulation.start().unwrap();
    simulation.world.spawn((Transform::default(), emitter.clone()));

    let (mut vectors, mut random) = (Vectors::default(), Random::new(2));
    let mut plain = || vectors.step(&mut emitter, &Random::new(random.bits()));
    // By now deaths match births, and fall all over the rows.
    simulation.seek(3 * LIFE_STEPS as u64).unwrap();
    (0..3 * LIFE_STEPS).for_each(|_| plain());
    let times = race(1, || simulation.step().unwrap(), plain);
    for living in [simulation.world.len() as usize, vectors.particles.len()] {
        assert!(living.abs_diff(MILLION) < MILLION / 50, "{living} particles live");
    }
    times
}
