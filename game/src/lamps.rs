//! Lamps that come on at dusk, and the glass that shows them.

use moonwake::prelude::*;

use crate::REGULATION_LANTERNS;

/// The colour of the small lamps that people work by.
pub const AMBER: Vec3 = vec3(1.0, 0.6, 0.27);

/// From dusk on, its entity's [`Light`] has this many candela, or its [`Lines`] glow with this many cd/m².
#[derive(Clone, Copy)]
pub struct NightLamp(pub f32);

/// The light, waiting for dusk.
pub fn from_dusk(light: Light) -> (Light, NightLamp) {
    (Light { intensity: 0.0, ..light }, NightLamp(light.intensity))
}

/// Hangs a lamp that waits for dusk on `parent`.
pub fn mount(world: &mut World, parent: Entity, name: &'static str, place: Transform, light: Light) -> Entity {
    let (light, switch) = from_dusk(light);
    world.spawn((Name::new(name), Parent(parent), place, light, switch))
}

/// What a lamp's glass scatters outside its beam: a glow of this radius and a streak, which light nothing.
pub fn stray_light(color: Vec3, intensity: f32, glare: f32) -> Light {
    Light { glare, ..Light::point(color, intensity, 0.01) }
}

/// A soft ball of light: a particle that never moves or ages, and stays steady when smaller than a pixel.
pub fn halo(position: Vec3, radius: f32, luminance: Vec3) -> (Particle, Look) {
    let glow = luminance.max_element();
    let color = (luminance / glow).extend(1.0).into();
    let style = Style { size: radius.into(), color, glow, additive: true, softness: Some(0.01), ..Style::default() };
    (Particle { position, velocity: Vec3::ZERO, age: 1.0, lifetime: f32::MAX }, Look::new(style))
}

/// A model's materials, lit and unlit. It follows the lamp on its entity, or else is lit from dusk on.
#[derive(Clone, Copy)]
pub struct Lens {
    lit: Handle<Material>,
    dark: Handle<Material>,
}

impl Lens {
    pub fn new(assets: &mut Assets, mesh: Mesh, materials: [Material; 2]) -> (Model, Self) {
        let [lit, dark] = materials.map(|material| assets.materials.add(material));
        (Model { mesh: assets.meshes.add(mesh), material: dark }, Self { lit, dark })
    }

    /// Glass of this shape, which shines with this many cd/m².
    pub fn glass(assets: &mut Assets, mesh: Mesh, glow: Vec3) -> (Model, Self) {
        let dark = Material { roughness: 0.2, ..Material::matte(glow / glow.max_element() * 0.25) };
        // With vertex colours it shares the scenery's shaders.
        Self::new(assets, mesh.colored(Vec3::ONE), [Material::glowing(glow), dark])
    }
}

/// The lamps burn from dusk on.
pub fn switch(world: &mut World, context: &mut Context) {
    let share = f32::from(context.resource::<Story>().has_reached("dusk"));
    for (lamp, light, lines) in world.query_mut::<(&NightLamp, Option<&mut Light>, Option<&mut Lines>)>() {
        light.into_iter().for_each(|light| light.intensity = lamp.0 * share);
        lines.into_iter().for_each(|lines| lines.glow = lamp.0 * share);
    }
}

/// Gives the lanterns the chosen profile, and lights each lens that sends light toward the eye.
pub fn light_lenses(world: &mut World, context: &mut Context) {
    let is_soft = context.settings.get(&REGULATION_LANTERNS);
    // A soft edge spills this many degrees past its bearing.
    let (profile, spill) = if is_soft { (SectorProfile::Regulation, 2.0) } else { (SectorProfile::Sharp, 0.0) };
    for sector in world.query_mut::<&mut Sector>().with::<&NightLamp>() {
        sector.profile = profile;
    }
    let is_night = context.resource::<Story>().has_reached("dusk");
    type Lamp<'a> = (&'a Lens, &'a Placement, Option<&'a Light>, Option<&'a Sector>, Option<&'a Strobe>, &'a mut Model);
    for (lens, placement, light, sector, strobe, model) in world.query_mut::<Lamp>() {
        let pose = placement.shown(context.blend);
        let to_eye = context.view.position() - Vec3::from(pose.translation);
        let is_lit = light.map_or(is_night, |light| light.intensity > 0.0)
            && sector.is_none_or(|sector| {
                Sector::new(sector.from - spill, sector.to + spill).placed(&pose).touches(to_eye, 0.0)
            })
            && strobe.is_none_or(|strobe| strobe.is_lit(context.time));
        model.material = if is_lit { lens.lit } else { lens.dark };
    }
}
