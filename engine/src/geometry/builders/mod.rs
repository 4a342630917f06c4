//! Builders for modelling in code. The manual's page on modelling shows them at work.

mod bevel;
mod edit;
mod loft;
mod subdivide;
#[cfg(test)]
mod tests;

use glam::{IVec3, Vec3};

/// The same for vertices in the same place, to a tenth of a millimetre.
pub(super) fn weld(position: Vec3) -> IVec3 {
    (position * 1e4).round().as_ivec3()
}
