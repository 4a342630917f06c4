//! Shadow discs, particles and ribbons.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use hecs::World;
use rayon::slice::ParallelSliceMut;

use crate::assets::{Handle, Texture};
use crate::ecs::STEP_SECONDS;
use crate::geometry::{Bounds, Facing, Frustum, RibbonVertex, View};
use crate::systems::{Look, Particle, Placement, ShadowDisc, Trail};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::render) struct DiscInstance {
    centre: Vec3,
    radius: f32,
    strength: Vec3,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::render) struct ParticleInstance {
    centre: Vec3,
    radius: f32,
    color: Vec4,
}

pub(in crate::render) struct RibbonDraw {
    pub vertices: Range<u32>,
    pub texture: Option<Handle<Texture>>,
    pub rides_waves: bool,
}

#[derive(Default)]
pub(in crate::render) struct Effects {
    pub discs: Vec<DiscInstance>,
    /// From back to front.
    pub particles: Vec<ParticleInstance>,
    pub ribbon_vertices: Vec<RibbonVertex>,
    pub ribbons: Vec<RibbonDraw>,
}

impl Effects {
    pub(super) fn extract(&mut self, world: &World, view: &View, frustum: &Frustum, blend: f32) {
        let is_seen = |centre: Vec3, reach: f32| frustum.touches(&Bounds::around(centre, Vec3::splat(reach)));

        self.discs.clear();
        for (&ShadowDisc { radius, strength }, placement) in &mut world.query::<(&ShadowDisc, &Placement)>() {
            let centre = placement.shown(blend).translation.into();
            self.discs.extend((radius > 0.0 && is_seen(centre, 2.0 * radius)).then_some(DiscInstance {
                centre,
                radius,
                strength,
            }));
        }

        self.particles.clear();
        let seconds_early = (1.0 - blend) * STEP_SECONDS as f32;
        for (particle, look) in &mut world.query::<(&Particle, &Look)>() {
            let (age, centre) = (particle.age - seconds_early, particle.position - particle.velocity * seconds_early);
            let (radius, color) = look.at(age / particle.lifetime);
            self.particles.extend((age >= 0.0 && is_seen(centre, radius)).then_some(ParticleInstance {
                centre,
                radius,
                color,
            }));
        }
        let backward = Vec3::from(view.pose.z_axis);
        self.particles.par_sort_unstable_by(|a, b| a.centre.dot(backward).total_cmp(&b.centre.dot(backward)));

        self.ribbon_vertices.clear();
        self.ribbons.clear();
        for trail in &mut world.query::<&Trail>() {
            let bounds = Bounds::of(trail.vertices().iter().map(|vertex| vertex.position));
            // A wake may be lifted by the swell, which a metre allows for.
            if frustum.touches(&Bounds { min: bounds.min - Vec3::Y, max: bounds.max + Vec3::Y }) {
                let first = self.ribbon_vertices.len() as u32;
                self.ribbon_vertices.extend_from_slice(trail.vertices());
                let (vertices, rides_waves) =
                    (first..self.ribbon_vertices.len() as u32, trail.ribbon.facing == Facing::Surface);
                self.ribbons.push(RibbonDraw { vertices, texture: trail.texture, rides_waves });
            }
        }
    }
}
