//! Draws what the strongest directional light sees, one cascade to each tile of the shadow map, and what
//! the lamp that casts shadows sees. A cascade is kept for as long as neither it nor anything in it moves.

use std::rc::Rc;

use glam::{UVec2, Vec3, Vec4};
use moonwake_shaders::constants::{FEATURE_LAMP_SHADOW, FEATURE_SHADOWS, MAX_CASCADES};
use moonwake_shaders::{SHADOW_LAMP_VERT, SHADOW_VERT};

use super::Frame;
use super::models::ModelDrawer;
use crate::Result;
use crate::gpu::{Attachments, Device, Encoder, GraphicsDesc, Pass};
use crate::render::extract::{Batch, Draw, Scene};
use crate::render::targets::CASCADES;

pub(in crate::render) struct Shadow {
    cascades: ModelDrawer,
    lamp: ModelDrawer,
    tiles: [Tile; MAX_CASCADES as usize],
}

/// What a tile of the shadow map holds.
#[derive(Default)]
struct Tile {
    /// The cascade's centre and radius, and the way to the light.
    sight: (Vec4, Vec3),
    casters: Vec<Draw>,
}

impl Shadow {
    pub fn new(device: &Rc<Device>) -> Self {
        let drawer = |desc| ModelDrawer::depth(device, desc, Batch::casts_shadow);
        let cascades =
            GraphicsDesc { depth_format: CASCADES, clamps_depth: true, ..GraphicsDesc::depth_only(&SHADOW_VERT) };
        let lamp = GraphicsDesc::depth_only(&SHADOW_LAMP_VERT);
        Self { cascades: drawer(cascades), lamp: drawer(lamp), tiles: Default::default() }
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame) -> Result {
        let (scene, map) = (frame.scene, &frame.targets.shadow);
        for (drawer, feature) in [(&mut self.cascades, FEATURE_SHADOWS), (&mut self.lamp, FEATURE_LAMP_SHADOW)] {
            if scene.has(feature) {
                drawer.prepare(frame, [])?;
            }
        }
        let is_stale = std::array::from_fn(|index| {
            (self.tiles[index].follow(scene, index) || map.is_blank()) && scene.uniforms.cascades[index].radius > 0.0
        });
        let draws_cascades = scene.has(FEATURE_SHADOWS) && is_stale.contains(&true);
        if !draws_cascades && scene.lamps.shadow_view.is_none() {
            return Ok(());
        }

        let mut pass = encoder.pass("shadow");
        if draws_cascades {
            self.draw_cascades(&mut pass, frame, is_stale);
        }
        if scene.lamps.shadow_view.is_some() {
            let attachments = Attachments { depth: Some(&frame.targets.reduced.lamp_shadow), ..Attachments::default() };
            let mut draw = pass.render(attachments, &[frame.uniforms(), frame.posed_vertices()]);
            self.lamp.draw(&mut draw, frame, &scene.lamp_casters, Some(0));
        }
        Ok(())
    }

    fn draw_cascades(&self, pass: &mut Pass, frame: &Frame, is_stale: [bool; MAX_CASCADES as usize]) {
        let (scene, map) = (frame.scene, &frame.targets.shadow);
        let keeps_any =
            is_stale.iter().zip(scene.uniforms.cascades).any(|(stale, cascade)| !stale && cascade.radius > 0.0);
        if !keeps_any {
            map.discard();
        }
        let attachments = Attachments { depth: Some(map), ..Attachments::default() };
        let mut draw = pass.render(attachments, &[frame.uniforms(), frame.posed_vertices()]);
        let side = UVec2::splat(scene.uniforms.shadow_side as u32);
        let stale = || (0..MAX_CASCADES).filter(|&cascade| is_stale[cascade as usize]);
        let corner = |cascade: u32| UVec2::new(cascade & 1, cascade >> 1) * side;
        stale().filter(|_| keeps_any).for_each(|cascade| draw.clear_depth(corner(cascade), side));
        for cascade in stale() {
            draw.viewport(corner(cascade), side);
            self.cascades.draw(&mut draw, frame, &scene.casters[cascade as usize], Some(cascade));
        }
    }
}

impl Tile {
    /// Takes note of this frame's cascade, and says whether it differs from the last frame's.
    fn follow(&mut self, Scene { uniforms, models, casters, .. }: &Scene, index: usize) -> bool {
        let (cascade, casters) = (uniforms.cascades[index], &casters[index]);
        let sight = (cascade.centre.extend(cascade.radius), uniforms.directional[0].shading_direction);
        let is_same = std::mem::replace(&mut self.sight, sight) == sight
            && self.casters.len() == casters.len()
            && self.casters.iter().zip(casters).all(|(last, now)| last.is_like(now) && models.is_unchanged(now));
        self.casters.clone_from(casters);
        !is_same
    }
}
