//! A sparkler, and the figures that are drawn with it.

use std::f64::consts::TAU;

use moonwake::prelude::*;

/// How long one figure takes, and how long a spell of eights and a spell of rings take together, in seconds.
const LOOP_SECONDS: f64 = 1.8;
const CHANGE_SECONDS: f64 = 8.0 * LOOP_SECONDS;

/// The burning tip, from the grip, in metres of its holder's own space.
pub const TIP: Vec3 = vec3(0.0, 0.0, -0.46);

/// Marks the wire, which is a child of its holder.
struct Sparkler;

/// It shows its own colours, since its lamp lies on its axis and cannot light it.
pub fn wire() -> Mesh {
    let wire = Mesh::rod(Vec3::Z * 0.05, TIP, 0.0075, 4);
    wire.painted(|point| vec3(0.3, 0.2, 0.13).lerp(vec3(1.6, 0.9, 0.45), point.z.min(0.0) / TIP.z))
}

pub fn spawn(world: &mut World, holder: Entity, wire: Model) {
    let sparkler =
        world.spawn((Name::new("sparkler"), Sparkler, Parent(holder), Transform::default(), wire, CastsNoShadow));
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
        lifetime: 1.3.into(),
        style: burning(5.0, Animated::keyed([(0.0, 0.007), (1.0, 0.002)])).into(),
        ..Emitter::default()
    };
    let ribbon = Ribbon { smoothing_mode: SmoothingMode::Smooth, ..Ribbon::default() };
    let light = Light { glare: 0.06, ..Light::point(vec3(1.0, 0.8, 0.55), 1.0, 2.2) };

    let (parent, tip) = (Parent(sparkler), Transform::at(TIP));
    world.spawn((Name::new("sparks"), parent, tip, sparks, light));
    world.spawn((Name::new("afterglow"), parent, tip, afterglow, Trail { ribbon, attached: true, ..Trail::default() }));
}

/// Where the hand holds it, in its holder's space. It draws figures of eight, and then rings.
pub fn grip(seconds: f64) -> Transform {
    let angle = |period: f64| ((seconds / period).fract() * TAU) as f32;
    let (phase, ring) = (angle(LOOP_SECONDS), smoothstep(-0.4, 0.4, -angle(CHANGE_SECONDS).sin()));
    let figure = vec2(phase.sin(), 0.5 * (2.0 * phase).sin()).lerp(Vec2::from(phase.sin_cos()) * 0.75, ring);
    // Out to her right, where it never crosses her face. The wire points away from her elbow.
    let tip = vec3(0.78, 1.42, -0.28) + (figure * vec2(0.28, 0.4)).extend(0.0);
    Transform::at(tip.move_towards(vec3(0.22, 1.12, 0.05), TIP.length())).looking_at(tip)
}

/// Moves the sparkler in each step, so that a replay lays the same trail. The hand is posed to follow it.
pub fn carry(world: &mut World, context: &mut Context) {
    for transform in world.query_mut::<&mut Transform>().with::<&Sparkler>() {
        *transform = grip(context.time);
    }
}
