//! What a scene says about a lamp, and the components that follow from it.

use glam::{Quat, Vec3};
use hecs::{Entity, EntityBuilder, World};
use indexmap::IndexSet;
use toml::Value;

use super::Scene;
use super::bake_options::Preset;
use super::fields::{Fields, Parsed};
use super::live_traits::LiveTraits;
use super::spawn::attach;
use super::traits::Traits;
use super::values::{bearings, flag, levels, named, not_negative, numbers, within};
use crate::geometry::Transform;
use crate::lighting::{Cone, Falloff, Light};
use crate::systems::{Flicker, LightLayer, Parent};

/// A lamp with no range whose curve needs one ends where its candela would give between these shares of white:
/// early in a crowd, whose light adds up, and late when it has a room to itself.
const LAST_SHARES: [f32; 2] = [0.15, 0.02];

/// Flames that flicker alike take turns among this many rhythms. Each is a layer of the bake.
const RHYTHMS: u64 = 8;

/// Makes the entity's [`Light`] end where it is too faint to see at the present exposure. A component.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Unranged;

/// Marks a light that the scene's bake holds. A component.
pub(super) struct BakedLamp {
    pub casts_shadows: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct LampTraits {
    pub sector: Option<[f32; 2]>,
    pub radius: Option<f32>,
    pub glare: Option<f32>,
    pub model_only: Option<bool>,
    /// Apart from a surface's, since a shade that casts no shadow often holds a lamp that does.
    pub casts_shadows: Option<bool>,
    /// The amount and the rate.
    pub flicker: Option<[f32; 2]>,
    pub falloff: Option<Falloff>,
    pub inner_color: Option<Vec3>,
    pub outer_color: Option<Vec3>,
    /// In whites.
    pub brightness: Option<f32>,
    pub live: LiveTraits,
}

impl LampTraits {
    /// The keys that only a point or spot light has.
    pub(super) const NOT_FOR_SUNS: [&str; 14] = [
        "sector",
        "radius",
        "glare",
        "model_only",
        "flicker",
        "falloff",
        "inner_color",
        "outer_color",
        "brightness",
        "sector_profile",
        "beam",
        "haze",
        "live_shadows",
        "strobe",
    ];

    pub(super) fn read(fields: &mut Fields) -> Self {
        Self {
            sector: fields.get("sector", bearings),
            radius: fields.get("radius", not_negative),
            glare: fields.get("glare", not_negative),
            model_only: fields.get("model_only", flag),
            casts_shadows: None,
            flicker: fields.get("flicker", flicker),
            falloff: fields.get("falloff", named),
            inner_color: fields.get("inner_color", levels),
            outer_color: fields.get("outer_color", levels),
            brightness: fields.get("brightness", within(0.0, 1000.0)),
            live: LiveTraits::read(fields),
        }
    }

    /// These, and `others` for whatever these leave unsaid.
    pub(super) fn or(self, others: Self) -> Self {
        Self {
            sector: self.sector.or(others.sector),
            radius: self.radius.or(others.radius),
            glare: self.glare.or(others.glare),
            model_only: self.model_only.or(others.model_only),
            casts_shadows: self.casts_shadows.or(others.casts_shadows),
            flicker: self.flicker.or(others.flicker),
            falloff: self.falloff.or(others.falloff),
            inner_color: self.inner_color.or(others.inner_color),
            outer_color: self.outer_color.or(others.outer_color),
            brightness: self.brightness.or(others.brightness),
            live: self.live.or(others.live),
        }
    }

    pub(super) fn has_own_colors(&self) -> bool {
        self.inner_color.is_some() || self.outer_color.is_some()
    }

    /// The amount and the rate, if it flickers at all.
    pub(super) fn flickers(&self) -> Option<[f32; 2]> {
        self.flicker.filter(|&[amount, _]| amount > 0.0)
    }
}

/// A flag, an amount, or an amount and a rate. Blender writes `true` as 1, so that is a torch's amount too.
fn flicker(value: &Value) -> Parsed<[f32; 2]> {
    let Flicker { amount, rate, .. } = Flicker::torch(1.0, 0);
    let on_or_off = flag(value).map(|is_on| if is_on { amount } else { 0.0 });
    let pair = on_or_off.or_else(|_| not_negative(value)).map(|amount| [amount, rate]).ok().or(numbers(value));
    let pair = pair.filter(|[amount, rate]| (0.0..=1.0).contains(amount) && (0.0..=100.0).contains(rate));
    pair.ok_or_else(|| "true, an amount from 0 to 1, or [amount, waverings a second]".into())
}

impl Scene {
    /// What is said about each point and spot light.
    pub(super) fn lamp_traits(&self) -> impl Iterator<Item = LampTraits> {
        let carried = self.models.iter().flat_map(|model| {
            let lamps = model.nodes().filter(|(_, node)| node.light.is_some_and(|light| !light.is_directional));
            lamps.map(|(index, _)| model.traits(index).lamp)
        });
        self.lights.iter().map(|light| light.traits.lamp).chain(carried)
    }

    /// A file's lamp as its traits and the bake's options make it.
    pub(super) fn styled(&self, plain: Light, traits: Traits) -> Light {
        let (lamp, options) = (traits.lamp, self.baked_with.unwrap_or_default());
        let is_stylised = lamp.has_own_colors() || options.preset == Some(Preset::Classic);
        let usual = if is_stylised { Falloff::Linear } else { Falloff::InverseSquare };
        let falloff = options.falloff.or(lamp.falloff).unwrap_or(usual);
        let is_curved = falloff != Falloff::InverseSquare;

        // A lamp that fades from one colour to another does so over its radius, unless it has a range too.
        let reach = lamp.radius.filter(|&radius| radius > 0.0 && lamp.has_own_colors() && plain.range.is_infinite());
        let [least, most] = LAST_SHARES.map(|share| (plain.intensity / (share * self.white)).sqrt());
        let suited = self.lamp_room.max(least).min(most).max(1e-3);
        let brightness = lamp.brightness.or((is_stylised && is_curved).then_some(plain.intensity.min(1.0)));
        let model_only = lamp.model_only == Some(true);
        Light {
            color: lamp.inner_color.unwrap_or(plain.color),
            outer_color: lamp.outer_color.unwrap_or_default(),
            intensity: brightness.map_or(plain.intensity, |brightness| brightness * self.white),
            range: reach.unwrap_or(if is_curved && plain.range.is_infinite() { suited } else { plain.range }),
            radius: lamp.radius.filter(|_| reach.is_none()).unwrap_or(0.0),
            glare: lamp.glare.unwrap_or(0.0),
            baked: self.baked_with.is_some() && !model_only && !lamp.live.blinks() && traits.moving != Some(true),
            falloff,
            model_only,
            ..plain
        }
    }
}

/// Gives a scene's lights their traits, one after another.
pub(super) struct Dresser<'a> {
    scene: &'a Scene,
    flames: u64,
    /// The bits of each layer's amount and rate, and its rhythm.
    layers: IndexSet<([u32; 2], u64)>,
}

impl<'a> Dresser<'a> {
    pub(super) fn new(scene: &'a Scene) -> Self {
        Self { scene, flames: 0, layers: IndexSet::new() }
    }

    /// `compass` turns the axes that a sector is measured in into the entity's own.
    pub(super) fn dress(&mut self, world: &mut World, mut lamp: Entity, traits: Traits, compass: Quat) {
        let mut parts = EntityBuilder::new();
        let mut is_baked = self.scene.baked_with.is_some() && traits.moving != Some(true);
        if let Ok(plain) = world.remove_one::<Light>(lamp) {
            let mut light = self.scene.styled(plain, traits);
            if let Some(bearings) = traits.lamp.sector {
                parts.add(traits.lamp.live.sector(bearings));
                if compass != Quat::IDENTITY {
                    lamp = world.spawn((Parent(lamp), Transform::default().rotated(compass)));
                    light.cone = light.cone.map(|cone| Cone { axis: compass.inverse() * cone.axis, ..cone });
                }
            }
            if light.range.is_infinite() {
                parts.add(Unranged);
            }
            if let Some(flicker) = traits.lamp.flickers() {
                self.kindle(&mut parts, &light, flicker);
            }
            traits.lamp.live.add_to(&mut parts);
            is_baked = light.baked;
            parts.add(light);
        }
        if is_baked {
            parts.add(BakedLamp { casts_shadows: traits.lamp.casts_shadows != Some(false) });
        }
        attach(world, lamp, parts.build());
    }

    fn kindle(&mut self, parts: &mut EntityBuilder, light: &Light, [amount, rate]: [f32; 2]) {
        let seed = self.flames % RHYTHMS;
        self.flames += 1;
        parts.add(Flicker { intensity: light.intensity, amount, rate, seed });
        if light.baked && light.intensity > 0.0 {
            let index = self.layers.insert_full(([amount, rate].map(f32::to_bits), seed)).0 as u32;
            parts.add(LightLayer { index, baked_intensity: light.intensity });
        }
    }
}
