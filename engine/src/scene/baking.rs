//! Bakes a scene that is being looked at: first behind a progress bar, and after each save in the background.

use std::sync::Arc;
use std::thread::JoinHandle;

use hecs::World;

use super::{BakeOptions, BakePlan, Scene};
use crate::assets::Assets;
use crate::bake::{Bake, Cache, bake_cached};
use crate::ecs::{Context, Resources};
use crate::progress::Progress;
use crate::{Error, Result};

/// A `Load` system.
pub(super) fn bake_at_load(options: BakeOptions) -> impl Fn(&mut World, &mut Context) -> Result {
    move |_, context| {
        let (mut scene, mut assets) = (context.resource_mut::<Arc<Scene>>(), context.resource_mut::<Assets>());
        let plan = scene.plan(&assets, &options)?;
        let bake = bake_cached(&plan.job, &plan.settings).map_err(|error| scene.blame_bake(error))?;
        Arc::make_mut(&mut scene).take_bake(plan.options, &plan.surfaces, bake, &mut assets).map_err(Error::Failed)
    }
}

/// A bake on threads of its own, so that frames do not queue behind it. Dropping it cancels it.
pub(super) struct Background {
    progress: Arc<Progress>,
    thread: Option<JoinHandle<Result<(BakePlan, Bake)>>>,
}

impl Background {
    pub(super) fn start(scene: Arc<Scene>, assets: Assets, options: BakeOptions) -> Self {
        let progress = Arc::new(Progress::default());
        let watched = progress.clone();
        let threads = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads().max(2) - 1);
        let threads = threads.build().map_err(|error| Error::Failed(error.to_string()));
        let work = move || {
            let plan = scene.plan(&assets, &options)?;
            let bake = threads?.install(|| Cache::default().bake(&plan.job, &plan.settings, &watched));
            Ok((plan, bake.map_err(|error| scene.blame_bake(error))?))
        };
        Self { progress, thread: Some(std::thread::spawn(work)) }
    }

    /// From 0 to 1.
    pub(super) fn share(&self) -> f64 {
        self.progress.share()
    }

    /// Once the bake has ended, gives it to the scene among `resources`.
    pub(super) fn deliver(&mut self, resources: &mut Resources) -> Option<Result> {
        let ended = self.thread.take_if(|thread| thread.is_finished())?.join();
        Some(ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and_then(|(plan, bake)| {
            let (mut scene, mut assets) = (resources.get_mut::<Arc<Scene>>(), resources.get_mut::<Assets>());
            Arc::make_mut(&mut scene).take_bake(plan.options, &plan.surfaces, bake, &mut assets).map_err(Error::Failed)
        }))
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
