//! Gathers a scene's emitters, loads their textures and spawns them.

use std::path::Path;
use std::sync::Arc;

use hecs::{EntityBuilder, World};
use toml::Table;

use super::emitters::Effect;
use super::fields::Fields;
use super::{Scene, label};
use crate::Result;
use crate::assets::{Assets, Document, Handle, Texture, read_texture};
use crate::geometry::Transform;
use crate::systems::{Name, Parent, Spawned};

/// An emitter and where it is.
#[derive(Clone, Debug)]
pub(super) struct EmitterEntry {
    pub name: Option<String>,
    pub place: Transform,
    /// The model that carries it, and which node of that, if not its root.
    pub carrier: Option<(usize, Option<usize>)>,
    pub effect: Effect,
}

/// The nodes whose extras have an `emitter` table. A value of another kind may be another program's.
pub(super) fn of_nodes(document: &Document) -> std::result::Result<Vec<(usize, Effect)>, String> {
    let mut effects = Vec::new();
    for (index, node) in document.nodes.iter().enumerate() {
        let Some(value) = node.extras.get("emitter").filter(|value| value.is_object()) else { continue };
        let blame = |cause| format!("the emitter in the extras of {}: {cause}", label("node", index, &node.name));
        let table = Table::try_from(value).map_err(|error| blame(error.to_string()))?;
        effects.push((index, Fields::read(&table, Effect::read).map_err(|fault| blame(fault.cause))?));
    }
    Ok(effects)
}

impl Scene {
    /// Takes the scene file's emitters, which lies in `folder`, and adds those of the models.
    pub(super) fn gather_emitters(&mut self, own: Vec<EmitterEntry>, folder: &Path, assets: &mut Assets) -> Result {
        let mut found: Vec<_> = own.into_iter().map(|entry| (entry, folder.to_owned())).collect();
        for (index, model) in self.models.iter().enumerate() {
            let carried = |node, name, effect: &Effect| EmitterEntry {
                name: Some(format!("{name} emitter")),
                place: Transform::default(),
                carrier: Some((index, node)),
                effect: effect.clone(),
            };
            found.extend(model.entry.emitter.iter().map(|effect| (carried(None, model.name(), effect), folder.into())));
            for (node, effect) in model.file.emitters.iter().filter(|(node, _)| model.nodes.binary_search(node).is_ok())
            {
                let name = model.file.document.nodes[*node].name.clone();
                found.push((carried(Some(*node), name, effect), model.file.path.with_file_name("")));
            }
        }
        for (mut entry, folder) in found {
            if let Some(file) = &entry.effect.texture {
                let texture = self.sprite(&folder.join(file), assets)?;
                Arc::make_mut(&mut entry.effect.emitter.style).texture = Some(texture);
            }
            self.emitters.push(entry);
        }
        Ok(())
    }

    fn sprite(&mut self, path: &Path, assets: &mut Assets) -> Result<Handle<Texture>> {
        if let Some(&(_, texture)) = self.sprites.iter().find(|(known, _)| known == path) {
            return Ok(texture);
        }
        self.stamps.note(&self.origin, path);
        let texture = assets.textures.add(read_texture(&self.origin, path)?);
        self.sprites.push((path.into(), texture));
        Ok(texture)
    }

    /// `models` are the entities of each of the scene's models.
    pub(super) fn spawn_emitters(&self, world: &mut World, models: &[Spawned]) {
        for EmitterEntry { name, place, carrier, effect } in &self.emitters {
            let mut entity = EntityBuilder::new();
            entity.add(*place).add(effect.emitter.clone());
            if let Some(trail) = &effect.trail {
                entity.add(trail.clone());
            }
            if let Some(name) = name {
                entity.add(Name::new(name.clone()));
            }
            if let &Some((model, node)) = carrier {
                entity.add(Parent(node.and_then(|node| models[model].nodes[node]).unwrap_or(models[model].root)));
            }
            world.spawn(entity.build());
        }
    }
}
