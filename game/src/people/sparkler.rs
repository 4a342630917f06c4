//! Someone by the fire, who draws loops in the air with a sparkler.

use std::f64::consts::TAU;

use moonwake::prelude::*;

use super::Bodies;
use super::body::{CHEST, HIPS, LIMBS};

/// How long one figure of eight takes, in seconds.
const LOOP_SECONDS: f64 = 2.4;

/// The hand, from the elbow, and the burning tip from the hand, in metres of the unscaled body.
const HAND: Vec3 = vec3(0.01, -0.32, 0.0);
const TIP: Vec3 = vec3(0.0, -0.34, -0.14);

/// Marks the one who holds it.
pub struct Waving;

/// Marks the wire, which is a child of theirs.
struct Sparkler;

pub fn wire() -> Mesh {
    Mesh::rod(Vec3::ZERO, TIP, 0.006, 4).colored(Vec3::splat(0.45))
}

pub fn spawn(world: &mut World, holder: Entity, wire: Model) {
    let sparkler = world.spawn((Name::new("sparkler"), Sparkler, Parent(holder), Transform::default(), wire));
    let tip = |name| (Name::new(name), Parent(sparkler), Transform::at(TIP));
    let burning = |glow, size: Animated<f32>| Style {
        size,
        color: Animated::keyed([
            (0.0, vec4(1.0, 0.85, 0.6, 1.0)),
            (0.4, vec4(1.0, 0.5, 0.15, 0.6)),
            (1.0, vec4(1.0, 0.2, 0.03, 0.0)),
        ]),
        glow,
        additive: true,
        ..Style::default()
    };
    let sparks = Emitter {
        rate: 260.0.into(),
        lifetime: Animated::from(0.3).varied(0.25, 1.0),
        spread: 2.6.into(),
        inherit_velocity: 0.5,
        gravity: Vec3::NEG_Y * 3.0,
        drag: 5.0,
        style: Style { stretch: 0.07, ..burning(22.0, 0.003.into()) }.into(),
        ..Emitter::default()
    };
    // The eye's afterimage of the tip.
    let afterglow = Emitter {
        rate: 60.0.into(),
        lifetime: 0.9.into(),
        style: burning(5.0, Animated::keyed([(0.0, 0.007), (1.0, 0.002)])).into(),
        ..Emitter::default()
    };
    let ribbon = Ribbon { smoothing_mode: SmoothingMode::Smooth, ..Ribbon::default() };
    let light = Light { glare: 0.1, ..Light::point(vec3(1.0, 0.8, 0.55), 0.6, 2.2) };

    let (name, parent, place) = tip("sparks");
    world.spawn((name, parent, place, sparks, light));
    let (name, parent, place) = tip("afterglow");
    world.spawn((name, parent, place, afterglow, Trail { ribbon, attached: true, ..Trail::default() }));
}

/// The turns of the right shoulder and elbow.
fn arm(seconds: f64) -> [Quat; 2] {
    let phase = (seconds / LOOP_SECONDS * TAU % TAU) as f32;
    let lift = 0.22 * (2.0 * phase).sin();
    [
        Quat::from_rotation_y(0.5 * phase.sin() - 0.45) * Quat::from_rotation_x(1.05 + lift),
        Quat::from_rotation_x(0.35 + lift),
    ]
}

/// Moves the sparkler to where the hand is in this step, so that a replay lays the same trail.
pub fn carry_sparkler(world: &mut World, context: &mut Context) {
    let (limbs, [shoulder, elbow]) = (&LIMBS[1], arm(context.time));
    let joints = &context.resource::<Bodies>().rest;
    let trunk: Vec3 = [HIPS, CHEST, limbs.shoulder].map(|at| joints[at].translation).iter().sum();
    let hand = trunk + shoulder * (joints[limbs.elbow].translation + elbow * HAND);
    for transform in world.query_mut::<&mut Transform>().with::<&Sparkler>() {
        *transform = Transform::at(hand).rotated(shoulder * elbow);
    }
}

/// Poses the arm for the moment shown.
pub fn wave(world: &mut World, context: &mut Context) {
    let [resting, waving] = LIMBS;
    for skin in world.query_mut::<&mut Skin>().with::<&Waving>() {
        [skin.pose[waving.shoulder].rotation, skin.pose[waving.elbow].rotation] = arm(context.time);
        skin.pose[resting.shoulder].rotation = Quat::from_rotation_z(-0.14);
        skin.pose[resting.elbow].rotation = Quat::from_rotation_x(0.25);
    }
}
