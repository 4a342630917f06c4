//! The far haze that the moon lights before it clears the dune, and the sheen of that haze on the sea.

use moonwake::prelude::*;

use crate::story::MOONRISE;

/// It gathers for so many seconds before the moon starts to rise, and fades for so many after.
const GATHERS: f32 = 9.0;
const FADES: f32 = 14.0;

/// It lies behind the farthest hills. In metres.
const DISTANCE: f32 = 2500.0;
const RADIUS: f32 = 0.62 * DISTANCE;

const COLOR: Vec3 = vec3(0.42, 0.62, 1.0);

/// At its brightest: in cd/m² before the nearer haze has taken its share, and in lux on the bay.
const LUMINANCE: f32 = 32.0;
const ILLUMINANCE: f32 = 0.24;

/// The elevation that its light comes from, in degrees.
const ELEVATION: f32 = 14.0;

/// Marks its light.
struct Sheen;

#[derive(Clone)]
struct Halo(Handle<Texture>);

pub fn load(_: &mut World, context: &mut Context) {
    let halo = Texture::color(128, |uv| {
        let out = ((uv * 2.0 - 1.0) * vec2(1.0, 1.7)).length();
        // The fall is in the colour, whose codes are fine near black. It is warm where it is thickest.
        let tint = COLOR.lerp(vec3(1.0, 0.9, 0.72), smoothstep(0.4, 0.05, out));
        (tint * (-4.2 * out).exp() * smoothstep(1.0, 0.5, out)).extend(f32::from(out < 1.05))
    });
    let halo = Halo(context.resource_mut::<Assets>().textures.add(halo));
    context.insert_resource(halo);
}

/// From 0 to 1, so many seconds after the moon starts to rise.
fn strength(seconds: f32) -> f32 {
    smoothstep(-GATHERS, 0.0, seconds) * smoothstep(FADES, 2.0, seconds)
}

pub fn spawn(world: &mut World, context: &mut Context) {
    let toward = |elevation| Luminary { elevation, ..Luminary::MOON }.direction();
    let fade = steps(16).map(|life| (life, Vec3::ONE.extend(strength((-GATHERS).lerp(FADES, life)))));
    let style = Style {
        size: RADIUS.into(),
        color: Animated::keyed(fade.collect::<Vec<_>>()),
        texture: Some(context.resource::<Halo>().0),
        glow: LUMINANCE,
        additive: true,
        softness: Some(1.0),
        ..Style::default()
    };
    let emitter = Emitter {
        duration: MOONRISE as f32,
        looping: false,
        bursts: vec![Burst { time: MOONRISE as f32 - GATHERS, count: 1 }],
        lifetime: (GATHERS + FADES).into(),
        style: style.into(),
        ..Emitter::default()
    };
    world.spawn((Name::new("moonglow"), Transform::at(toward(1.5) * DISTANCE), emitter));
    let light = DirectionalLight { color: COLOR, illuminance: 0.0 };
    world.spawn((Sheen, Transform::at(toward(ELEVATION)).looking_at(Vec3::ZERO), light));
}

/// The sheen lasts until the moon's own light outshines it.
pub fn shine(world: &mut World, context: &mut Context) {
    let seconds = (context.time - MOONRISE) as f32;
    for light in world.query_mut::<&mut DirectionalLight>().with::<&Sheen>() {
        light.illuminance = ILLUMINANCE * strength(seconds) * smoothstep(4.0, 0.0, seconds);
    }
}
