//! Tries a scene out in a world of its own, to see how large it is and how brightly lit.

use std::collections::HashMap;
use std::sync::Arc;

use super::bake_options::white_lux;
use super::{Scene, meter, spawn};
use crate::Result;
use crate::assets::Assets;
use crate::ecs::Simulation;
use crate::geometry::{Bounds, View};
use crate::lighting::Exposure;
use crate::systems::{self, Animator, Model, Placement, Playing, SkinOf};

/// How many moments of each clip are measured.
const MOMENTS: u32 = 12;

/// What travels farther than this many times the scene's size would leave everything else a speck.
const FARTHEST_TRAVEL: f32 = 4.0;

impl Scene {
    /// The scene at its start and before any frame, in a world of its own.
    pub(super) fn trial(&self, assets: &Assets) -> Result<Simulation> {
        let mut trial = Simulation::default();
        systems::add_built_in(&mut trial);
        spawn::add_systems(&mut trial);
        trial.resources.insert(assets.clone());
        trial.resources.insert(Arc::new(self.clone()));
        trial.start().map(|()| trial)
    }

    /// The exposure is metered unless it is given, here or in the file.
    pub(super) fn survey(&mut self, assets: &Assets, exposure: Option<Exposure>) -> Result {
        let mut trial = self.trial(assets)?;
        trial.present(1.0, View::default())?;

        for (model, copy) in self.models.iter_mut().zip(&trial.resources.get::<spawn::Copies>().0) {
            self.bounds = self.bounds.union(copy.bounds);
            let animator = trial.world.get::<&Animator>(copy.root);
            model.playing = animator.iter().flat_map(|animator| animator.playing()).map(Playing::clip).collect();
        }
        self.lamp_room = self.bounds.size().length() / self.lamp_traits().count().max(1) as f32;
        self.locate_cameras(&trial.world);
        self.exposure =
            exposure.or(self.environment.exposure).unwrap_or_else(|| meter::exposure(self, &trial.world, assets));
        self.white = white_lux(self.exposure);

        if self.models.iter().any(|model| !model.playing.is_empty()) {
            let travelled = self.bounds.union(travel(&mut trial, assets)?);
            if travelled.size().length() <= FARTHEST_TRAVEL * self.bounds.size().length() {
                self.bounds = travelled;
            }
        }
        self.aim_overview(View::default().size.as_vec2());
        Ok(())
    }
}

/// Around the places that the playing clips take rigid models to.
fn travel(trial: &mut Simulation, assets: &Assets) -> Result<Bounds> {
    let (mut whole, mut of_meshes) = (Bounds::EMPTY, HashMap::new());
    for moment in 0..MOMENTS {
        for animator in trial.world.query_mut::<&mut Animator>() {
            let durations: Vec<_> = animator.clips().iter().map(|clip| clip.duration).collect();
            for playing in animator.playing_mut() {
                playing.at_time((durations[playing.clip()] * moment as f32 / MOMENTS as f32).into());
            }
        }
        trial.step()?;
        for (model, placement) in trial.world.query_mut::<(&Model, &Placement)>().without::<&SkinOf>() {
            let measure = || assets.meshes.get(model.mesh).map_or(Bounds::EMPTY, |mesh| mesh.bounds());
            whole = whole.union(of_meshes.entry(model.mesh.key).or_insert_with(measure).transformed(&placement.now));
        }
    }
    Ok(whole)
}
