//! Splits a query across rayon, with the same result on any number of threads.

use hecs::{Batch, Query, World};
use rayon::prelude::*;

use crate::{Error, Result};

/// How many entities one task takes. It is fixed, so that the slices do not depend on the machine.
pub const SLICE_LENGTH: u32 = 4096;

/// Gives rayon this many threads, before its first use.
pub fn start_workers(threads: u16) -> Result {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
    pool.map_err(|error| Error::Failed(format!("cannot start {threads} threads: {error}")))
}

/// Cuts a query into slices, and runs `work` on each with its own element of `outputs`. The elements
/// stand in the query's order, and are added as needed and never removed, so their memory is reused.
pub(super) fn par_slices<Q: Query, T: Default + Send>(
    world: &mut World,
    outputs: &mut Vec<T>,
    work: impl Fn(Batch<Q>, &mut T) + Sync,
) where
    for<'q> Q::Item<'q>: Send,
{
    let matching = || world.archetypes().filter(|archetype| archetype.satisfies::<Q>());
    let slices: u32 = matching().map(|archetype| archetype.len().div_ceil(SLICE_LENGTH)).sum();
    let entities: u32 = matching().map(|archetype| archetype.len()).sum();
    outputs.resize_with(outputs.len().max(slices as usize), T::default);

    let jobs = world.query_mut::<Q>().into_iter_batched(SLICE_LENGTH).zip(outputs);
    // Waking the workers costs more than one slice does.
    if entities <= SLICE_LENGTH {
        jobs.for_each(|(slice, output)| work(slice, output));
    } else {
        jobs.par_bridge().for_each(|(slice, output)| work(slice, output));
    }
}
