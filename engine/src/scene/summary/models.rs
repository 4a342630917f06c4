//! A placed model and its nodes, in words.

use std::collections::HashSet;

use glam::Vec3;
use indexmap::IndexSet;

use super::{counted, short};
use crate::assets::{AlphaMode, Assets, Material, Node};
use crate::geometry::Topology;
use crate::scene::{PlacedModel, label};

impl PlacedModel {
    pub(super) fn rows(&self, assets: &Assets) -> Vec<String> {
        let document = &self.file.document;
        let primitives = || self.nodes().flat_map(|(_, node)| &node.primitives);
        let materials: HashSet<_> = primitives().map(|(_, material)| material.key).collect();
        let slots =
            primitives().filter_map(|&(_, material)| assets.materials.get(material)).flat_map(Material::textures);
        let textures: HashSet<_> = slots.flatten().map(|used| used.texture.key).collect();
        let triangles = self.nodes().map(|(_, node)| triangles(node, assets) * node.instances.len().max(1)).sum();
        let counts = [
            (self.nodes.len(), "node"),
            (triangles, "triangle"),
            (materials.len(), "material"),
            (textures.len(), "texture"),
        ];

        let mut rows = vec![counts.map(|(count, noun)| counted(count, noun)).join(", ")];
        if document.scenes.len() > 1 {
            rows.extend(document.scenes.iter().enumerate().map(|(index, scene)| {
                format!(
                    "{}: {}",
                    label("scene", index, &scene.name),
                    if index == self.scene { "shown" } else { "not shown" }
                )
            }));
        }
        rows.extend(document.clips.iter().enumerate().map(|(index, clip)| {
            let plays = if self.playing.contains(&index) { ", plays" } else { "" };
            format!("{}: {} s{plays}", label("clip", index, &clip.name), short(clip.duration))
        }));
        let drawn = self.nodes().filter(|(_, node)| !node.primitives.is_empty());
        rows.extend(drawn.map(|(index, node)| {
            format!("{}: {}", label("node", index, &node.name), self.treatment(index, node, assets))
        }));
        rows
    }

    fn treatment(&self, index: usize, node: &Node, assets: &Assets) -> String {
        let traits = self.traits(index);
        let mut parts = vec![counted(triangles(node, assets), "triangle")];
        parts.push(match node.skin {
            Some(skin) => {
                format!(
                    "a character of {} that takes the rim",
                    counted(self.file.document.skins[skin].joints.len(), "joint")
                )
            }
            None if traits.terrain == Some(true) => "terrain".into(),
            None => "scenery".into(),
        });
        parts.extend(node.skin.and(traits.model_height).map(|height| format!("model height {height} m")));
        let counts = [(node.instances.len(), "instance"), (node.morph_weights.len(), "morph target")];
        parts.extend(counts.into_iter().filter(|&(count, _)| count > 0).map(|(count, noun)| counted(count, noun)));

        let has = |topology| {
            node.primitives.iter().any(|it| assets.meshes.get(it.0).is_some_and(|it| it.topology == topology))
        };
        let is =
            |test: fn(&Material) -> bool| node.primitives.iter().any(|it| assets.materials.get(it.1).is_some_and(test));
        let notes = [
            (has(Topology::Lines), "lines"),
            (has(Topology::Points), "points"),
            (is(|material| matches!(material.alpha_mode, AlphaMode::Mask(_))), "cut out"),
            (is(|material| material.alpha_mode == AlphaMode::Blend), "translucent"),
            (is(|material| material.two_sided), "two-sided"),
            (is(|material| material.unlit), "unlit"),
            (is(|material| material.emissive != Vec3::ZERO), "glows"),
            (traits.casts_shadows == Some(false), "casts no shadow"),
            (traits.tree == Some(true), "part of a tree"),
            (traits.shadow_disc == Some(false), "no shadow disc"),
        ];
        parts.extend(notes.into_iter().filter(|note| note.0).map(|note| note.1.into()));
        parts.extend(traits.sprite_sheet.map(|cut| match is(|material| material.color_texture.is_some()) {
            true => format!("a sprite sheet of {} at {} a second", counted(cut.frames, "frame"), cut.fps),
            false => "no texture for its sprite sheet".into(),
        }));
        let roles: IndexSet<_> =
            node.primitives.iter().map(|&primitive| self.role(index, primitive, assets).1).collect();
        format!("{}; in a bake, {}", parts.join(", "), Vec::from_iter(roles).join(" or "))
    }
}

fn triangles(node: &Node, assets: &Assets) -> usize {
    node.primitives.iter().filter_map(|&(mesh, _)| assets.meshes.get(mesh)).map(|mesh| mesh.triangles().count()).sum()
}
