//! The lamps that reach into view.

use glam::camera::rh::proj::vulkan;
use glam::{Mat4, Vec2, Vec3};
use hecs::World;
use moonwake_shaders::constants::{FEATURE_CURVES, FEATURE_LAMP_SHADOW, FEATURE_LAMPS, FEATURE_SECTORS};

use super::batch::feature_bits;
use super::beams::Beams;
use crate::ecs::Simulation;
use crate::geometry::{Bounds, Frustum, Transform, View};
use crate::lighting::{Beam, Falloff, LampShadow, Light, Sector, SectorMask, Strobe, luminance};
use crate::render::clusters::{Clusters, Reach};
use crate::render::shared::{FrameUniforms, Lamp};
use crate::settings::{SEA_DETAIL, SHADOW_SIZE, SHADOWS};
use crate::systems::Placement;

/// A shadow map covers a cone out to this half-angle, in degrees.
const WIDEST_SHADOW: f32 = 70.0;

/// Pixels along each side of a texel of the beams' image, at each level of detail.
const BEAM_TEXELS: [u32; 3] = [3, 2, 2];

type Query<'a> =
    (&'a Light, &'a Placement, Option<&'a Sector>, Option<&'a Beam>, Option<&'a LampShadow>, Option<&'a Strobe>);

/// What the world's lamps need, whether they are on or not.
#[derive(Clone, Copy, Default, PartialEq)]
struct Needs {
    lamps: bool,
    curves: bool,
    sectors: bool,
    glare: bool,
    beams: bool,
    shadow: bool,
}

#[derive(Default)]
pub(in crate::render) struct Lamps {
    pub lamps: Vec<Lamp>,
    /// A lamp's index, and its glare's radius.
    pub glares: Vec<Vec2>,
    pub beams: Beams,
    pub clusters: Clusters,
    pub features: u32,
    /// Texels along each side of the shadow map, if any lamp casts shadows, lit or not.
    pub shadow_side: Option<u32>,
    /// What the one that casts them now sees.
    pub shadow_view: Option<Frustum>,
    reaches: Vec<Reach>,
    needs: Needs,
}

impl Lamps {
    pub(super) fn extract(&mut self, uniforms: &mut FrameUniforms, simulation: &Simulation, view: &View, blend: f32) {
        let Simulation { world, settings, .. } = simulation;
        let needs = Needs::of(world, settings.get(&SHADOWS));
        // Some drivers compile a pipeline at its first draw. So in the first frame that could need it, glare, beams and
        // shadows are drawn even for lamps that are off or out of view, and no frame stalls when one comes on.
        let rehearses = std::mem::replace(&mut self.needs, needs) != needs;
        let frustum = Frustum::new(if rehearses { Mat4::ZERO } else { view.clip_from_world() });
        self.start(needs, settings.get(&SEA_DETAIL), settings.get(&SHADOW_SIZE));

        let mut caster: Option<(f32, usize, f32)> = None;
        for (light, placement, sector, beam, shadow, strobe) in &mut world.query::<Query>() {
            let is_dark = strobe.is_some_and(|strobe| !strobe.is_lit(simulation.shown_seconds(blend)));
            let scale = if is_dark { 0.0 } else { light.intensity * uniforms.exposure };
            let shines = (light.color * scale).is_finite() && (light.color * scale).max_element() > 0.0;
            let is_wanted = shines || rehearses && (light.glare > 0.0 || beam.is_some() || shadow.is_some());
            let pose = placement.shown(blend);
            let (position, range) = (Vec3::from(pose.translation), light.range.min(1e6));
            if !(is_wanted && light.range > 0.0 && frustum.touches(&Bounds::around(position, Vec3::splat(range)))) {
                continue;
            }

            let (index, axis) = (self.lamps.len(), pose.transform_vector3(light.axis()).normalize_or_zero());
            let cone = light.cone.map(|cone| cone.outer.to_radians()).map(|outer| (axis, outer.cos(), outer.sin()));
            let reach = Reach { position, range, cone, sector: sector.map(|sector| sector.mask) };
            self.lamps.push(lamp(light, &reach, axis, if shines { scale } else { 0.0 }));
            self.reaches.push(reach);
            if light.glare > 0.0 {
                self.glares.push(Vec2::new(index as f32, light.glare));
            }
            if let Some(&beam) = beam {
                self.beams.add(
                    index,
                    &reach,
                    if shines { beam } else { Beam { length: 1.0, haze: 1.0 } },
                    view,
                    &frustum,
                );
            }
            let strength = luminance(self.lamps[index].intensity);
            if let Some(shadow) = shadow.filter(|_| needs.shadow && cone.is_some())
                && caster.is_none_or(|(strongest, ..)| strength > strongest)
            {
                caster = Some((strength, index, shadow.near));
            }
        }

        if let Some((_, index, near)) = caster {
            let sight = self.aim_shadow(uniforms, index, near.max(0.01));
            self.shadow_view = Some(if rehearses { frustum } else { sight });
        }
        self.clusters.build(view, &self.reaches);
        self.clusters.data[0] = uniforms.directional_count;
        uniforms.slice_from_root_depth = self.clusters.slice_from_root_depth;
        uniforms.beam_texel_angle = uniforms.pixel_angle * self.beams.texel_size.unwrap_or(1) as f32;
    }

    /// Whether any lamp has glare, lit or not.
    pub(in crate::render) fn has_glare(&self) -> bool {
        self.needs.glare
    }

    fn start(&mut self, needs: Needs, detail: u32, shadow_side: u32) {
        self.lamps.clear();
        self.glares.clear();
        self.reaches.clear();
        self.beams.clear(needs.beams.then_some(BEAM_TEXELS[detail as usize - 1]));
        (self.shadow_side, self.shadow_view) = (needs.shadow.then_some(shadow_side), None);
        self.features = feature_bits([
            (FEATURE_LAMPS, needs.lamps),
            (FEATURE_CURVES, needs.curves),
            (FEATURE_SECTORS, needs.sectors),
            (FEATURE_LAMP_SHADOW, needs.shadow),
        ]);
    }

    /// Gives the shadow map to the spot light at `index`, and returns what can cast into it.
    fn aim_shadow(&mut self, uniforms: &mut FrameUniforms, index: usize, near: f32) -> Frustum {
        let Reach { position, range, cone, .. } = self.reaches[index];
        let (axis, cos, sin) = cone.unwrap_or_default();
        let half_angle = sin.atan2(cos).abs().clamp(1e-4, WIDEST_SHADOW.to_radians());
        let pose =
            Transform::at(position).rotated(glam::Quat::from_rotation_arc(Vec3::NEG_Z, axis.normalize_or(Vec3::Y)));
        let lamp_from_world = pose.matrix().inverse();
        uniforms.lamp_clip_from_world =
            vulkan::perspective_infinite_reverse(2.0 * half_angle, 1.0, near) * lamp_from_world;
        (uniforms.shadow_lamp, uniforms.shadow_lamp_position) = (index as u32, position);
        uniforms.lamp_shadow_texel = 2.0 * half_angle.tan() / self.shadow_side.unwrap_or(1) as f32;
        self.beams.give_shadow(index);
        Frustum::new(vulkan::perspective(2.0 * half_angle, 1.0, near, near + range) * lamp_from_world)
    }
}

impl Needs {
    fn of(world: &World, has_shadows: bool) -> Self {
        let mut needs = Self::default();
        for (light, _, sector, beam, shadow, _) in &mut world.query::<Query>() {
            needs.lamps = true;
            needs.curves |= light.falloff != Falloff::InverseSquare;
            needs.sectors |= sector.is_some();
            needs.glare |= light.glare > 0.0;
            needs.beams |= beam.is_some();
            needs.shadow |= has_shadows && shadow.is_some() && light.cone.is_some();
        }
        needs
    }
}

/// `scale` multiplies the light's colours.
fn lamp(light: &Light, reach: &Reach, axis: Vec3, scale: f32) -> Lamp {
    let (mask, ramp) = (reach.sector.unwrap_or(SectorMask::ALL_ROUND), light.cone_ramp());
    let sharpness = mask.sin_half.max(1e-6).recip();
    let scaled = |color: Vec3| if scale == 0.0 { Vec3::ZERO } else { color * scale };
    Lamp {
        position: reach.position,
        inverse_range_squared: reach.range.powi(-2),
        intensity: scaled(light.color),
        baked: if light.model_only { -1.0 } else { light.baked.into() },
        cone_axis: axis * ramp.x,
        cone_offset: ramp.y,
        sector_up: mask.up,
        sector_cos_half: mask.cos_half,
        sector_centre: mask.centre,
        sector_sharpness: sharpness,
        outer_intensity: scaled(light.outer_color),
        curve: light.falloff as u32,
        sector_skew: mask.centre.cross(mask.up) * (mask.softness.y - mask.softness.x) / 2.0 * sharpness,
        sector_softness: mask.softness.element_sum() / 2.0,
        padding: Vec3::ZERO,
        is_masked: (reach.cone.is_some() || reach.sector.is_some()).into(),
    }
}
