//! Names for entities.

use std::borrow::Cow;

use hecs::{Entity, World};

use crate::error::unknown;
use crate::{Error, Result};

/// What an entity is called, in the HUD and for [`find`]. A component.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(pub Cow<'static, str>);

impl Name {
    /// A name from any text.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self(name.into())
    }
}

/// An entity with this name. It looks at every named entity, so keep the result.
pub fn find(world: &World, name: &str) -> Option<Entity> {
    world.query::<(Entity, &Name)>().iter().find(|(_, found)| found.0 == name).map(|(entity, _)| entity)
}

/// As [`find`], for an entity that must be there. The error gives the nearest name.
pub fn named(world: &World, name: &str) -> Result<Entity> {
    let nearest = || unknown("entity", name, world.query::<&Name>().iter().map(|known| &*known.0));
    find(world, name).ok_or_else(|| Error::Failed(nearest()))
}

/// An entity as a message names it.
pub(super) fn describe(entity: Entity, name: Option<&Name>) -> String {
    name.map_or_else(|| format!("entity {entity:?}"), |name| format!("\"{}\"", name.0))
}
