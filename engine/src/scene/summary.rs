//! A scene in words, for `moonwake inspect`.

use std::collections::HashSet;

use glam::Vec3;

use super::traits::Traits;
use super::{PlacedModel, Scene, label, printable};
use crate::assets::{AlphaMode, Assets, DocumentLight, Material, Node};
use crate::geometry::Topology;
use crate::lighting::Luminary;

impl Scene {
    /// What is in it, how each part is treated and what is ignored, in lines that are safe to print.
    pub fn summary(&self, assets: &Assets) -> String {
        let mut lines = vec![self.path.display().to_string()];
        if !self.bounds.is_empty() {
            lines.push(format!(
                "  {} m, around {}",
                triple(self.bounds.size(), " x "),
                triple(self.bounds.centre(), ", ")
            ));
        }
        let mut section = |title: &str, rows: Vec<String>| {
            if !rows.is_empty() {
                lines.extend([String::new(), title.into()]);
                lines.extend(rows.iter().map(|row| format!("  {row}")));
            }
        };
        for model in &self.models {
            section(&format!("Model \"{}\", from {}", model.name(), model.file.path.display()), model.rows(assets));
        }
        section("Lights", self.light_rows());
        section("Emitters", self.emitter_rows());
        section("Cameras", self.camera_rows());
        section("Environment", self.environment_rows());
        section("Rim light", self.rim_rows());
        section("Ignored", self.ignored_rows());
        lines.iter().map(|line| printable(line) + "\n").collect()
    }

    fn light_rows(&self) -> Vec<String> {
        let row = |name: String, light: &DocumentLight, traits: Traits| {
            let mut parts = vec![match light.cone {
                _ if light.is_directional => format!("directional, {} lux", short(light.intensity)),
                Some(cone) => {
                    format!("spot of {}° to {}°, {} cd", short(cone.inner), short(cone.outer), short(light.intensity))
                }
                None => format!("point, {} cd", short(light.intensity)),
            }];
            parts.push(format!("colour {}", triple(light.color, " ")));
            if !light.is_directional {
                let faint_at = super::spawn::faint_range(light.color * light.intensity, self.exposure);
                let unranged = || format!("no range, so it ends at {} m where it is too faint", short(faint_at));
                parts.push(light.range.map_or_else(unranged, |range| format!("range {} m", short(range))));
                parts.extend(traits.sector.map(|[from, to]| format!("sector {from}° to {to}°")));
                parts.extend(traits.radius.map(|radius| format!("radius {} m", short(radius))));
                parts.extend(traits.glare.map(|glare| format!("glare {} m", short(glare))));
            }
            format!("{name}: {}", parts.join(", "))
        };
        let own = self.lights.iter().enumerate().map(|(index, entry)| {
            row(label("light", index, entry.name.as_deref().unwrap_or_default()), &entry.light, entry.traits)
        });
        let carried = self.models.iter().flat_map(|model| {
            model.nodes().filter_map(move |(index, node)| {
                Some(row(label("node", index, &node.name), node.light.as_ref()?, model.traits(index)))
            })
        });
        own.chain(carried).collect()
    }

    fn camera_rows(&self) -> Vec<String> {
        let row = |(index, camera): (usize, &super::SceneCamera)| {
            let lens = match camera.lens.orthographic_height {
                Some(height) => format!("orthographic, {} m high", short(height)),
                None => format!("{}° high", short(camera.lens.fov)),
            };
            let default = if index == 0 { " (the default)" } else { "" };
            format!("\"{}\"{default}: {lens}, at {}", camera.name, triple(camera.place.translation, ", "))
        };
        self.cameras.iter().enumerate().map(row).collect()
    }

    fn environment_rows(&self) -> Vec<String> {
        let luminary = |name, Luminary { illuminance, bearing, elevation, .. }| {
            (illuminance > 0.0)
                .then(|| format!("{name}: {illuminance} lux, bearing {bearing}°, elevation {elevation}°"))
        };
        let sky = match (&self.environment.map_file, self.environment.ambient.color) {
            (Some(file), _) => format!("the panorama {}", file.display()),
            _ if self.sky.glows() => "lit air".into(),
            (_, Vec3::ZERO) => "black".into(),
            (_, color) => format!("black, with an ambient colour of {color}"),
        };
        let reason = match self.environment.exposure {
            Some(_) => "as the file says",
            None if self.has_lights() => "metered on the scene's own lights",
            None => "for daylight",
        };
        let rows = [
            luminary("sun", self.sky.sun),
            luminary("moon", self.sky.moon),
            Some(format!("sky: {sky}")),
            self.environment.sea.map(|_| "sea: at a height of 0".into()),
            Some(format!("exposure: EV100 {:.2}, {reason}", self.exposure.ev100)),
        ];
        rows.into_iter().flatten().collect()
    }

    fn rim_rows(&self) -> Vec<String> {
        let rim = &self.environment.rim;
        let colors = |rim: Vec3, sun: Option<Vec3>| {
            let sun = sun.map(|sun| format!(", character sun {}", triple(sun, " ")));
            format!("rim {}{}", triple(rim, " "), sun.unwrap_or_default())
        };
        let settings = self.environment.settings.iter().filter(|(name, _)| name.starts_with("rim."));
        let mut rows: Vec<_> = settings.map(|(name, value)| format!("{name} = {value}")).collect();
        if !rows.is_empty() || *rim != Default::default() {
            rows.push(format!("default region: {}", colors(rim.color, rim.character_sun_color)));
        }
        rows.extend(rim.regions.iter().enumerate().map(|(index, region)| {
            let (corners, colors) = (region.polygon.len(), colors(region.rim_color, region.character_sun_color));
            let crate::lighting::LightRegion { priority, strength, fade_radius, .. } = region;
            format!("region {index}: {corners} corners, {colors}, priority {priority}, strength {strength}, fade {fade_radius} m")
        }));
        rows
    }

    fn ignored_rows(&self) -> Vec<String> {
        let rows =
            |place: String, phrases: &[String]| Vec::from_iter(phrases.iter().map(|it| format!("{place}: {it}")));
        let models = self.models.iter().map(|model| rows(format!("model \"{}\"", model.name()), &model.entry.ignored));
        let lights =
            self.lights.iter().enumerate().map(|(index, light)| rows(format!("light {index}"), &light.ignored));
        let files = self.files.iter().map(|file| rows(file.path.display().to_string(), &file.ignored));
        models.chain(lights).chain(files).flatten().collect()
    }
}

impl PlacedModel {
    fn rows(&self, assets: &Assets) -> Vec<String> {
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
            format!("{}: {}", label("node", index, &node.name), self.treatment(index, node, assets).join(", "))
        }));
        rows
    }

    fn treatment(&self, index: usize, node: &Node, assets: &Assets) -> Vec<String> {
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
        parts
    }
}

fn triangles(node: &Node, assets: &Assets) -> usize {
    node.primitives.iter().filter_map(|&(mesh, _)| assets.meshes.get(mesh)).map(|mesh| mesh.triangles().count()).sum()
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// To four significant digits.
fn short(number: f32) -> f32 {
    format!("{number:.3e}").parse::<f32>().unwrap_or(number) + 0.0
}

fn triple(vector: Vec3, separator: &str) -> String {
    vector.to_array().map(|part| short(part).to_string()).join(separator)
}
