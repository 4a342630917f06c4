//! The beach bar, and the terrace that it stands on.

mod counter;
mod lights;
mod pool;
mod roof;
mod store;
mod terrace;

pub use store::swing_door;

use super::set::Set;

pub fn build(set: &mut Set) {
    for part in [roof::build, store::build] {
        part(set);
    }
    // These are low, thin or under the roof.
    for part in [terrace::build, pool::build, counter::build, lights::build] {
        set.without_live_shadows(part);
    }
}
