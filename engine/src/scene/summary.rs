//! A scene in words, for `moonwake inspect`.

use std::collections::HashSet;

use clap::ValueEnum;
use glam::Vec3;
use indexmap::IndexSet;

use super::traits::Traits;
use super::{BakeOptions, PlacedModel, Scene, label, printable};
use crate::assets::{AlphaMode, Assets, DocumentLight, Material, Node};
use crate::bake::{BakeSettings, Layout};
use crate::geometry::Topology;
use crate::lighting::{Falloff, Luminary};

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
        section(if self.baked.is_some() { "Baked" } else { "If it is baked" }, self.bake_rows(assets));
        section("Ignored", self.ignored_rows());
        lines.iter().map(|line| printable(line) + "\n").collect()
    }

    fn light_rows(&self) -> Vec<String> {
        let own = self.lights.iter().enumerate().map(|(index, entry)| {
            (label("light", index, entry.name.as_deref().unwrap_or_default()), entry.light, entry.traits)
        });
        let carried = self.models.iter().flat_map(|model| {
            model.nodes().filter_map(move |(index, node)| {
                Some((label("node", index, &node.name), node.light?, model.traits(index)))
            })
        });
        own.chain(carried)
            .map(|(name, light, traits)| format!("{name}: {}", self.light_parts(light, traits).join(", ")))
            .collect()
    }

    fn light_parts(&self, given: DocumentLight, traits: Traits) -> Vec<String> {
        let light = self.styled(given.lamp(), traits);
        let is_curved = light.falloff != Falloff::InverseSquare;
        let strength = format!("{} {}", short(light.intensity), if is_curved { "lux" } else { "cd" });
        let mut parts = vec![match light.cone {
            _ if given.is_directional => format!("directional, {} lux", short(given.intensity)),
            Some(cone) => format!("spot of {}° to {}°, {strength}", short(cone.inner), short(cone.outer)),
            None => format!("point, {strength}"),
        }];
        parts.push(format!("colour {}", triple(if given.is_directional { given.color } else { light.color }, " ")));
        if !given.is_directional {
            parts.extend(
                is_curved.then(|| format!("{} fade to {}", word(light.falloff), triple(light.outer_color, " "))),
            );
            let faint_at = super::spawn::faint_range(light.color * light.intensity, self.exposure);
            parts.push(match light.range.is_finite() {
                true => format!("range {} m", short(light.range)),
                false => format!("no range, so it ends at {} m where it is too faint", short(faint_at)),
            });
            parts.extend(traits.lamp.sector.map(|[from, to]| format!("sector {from}° to {to}°")));
            let sizes = [("radius", light.radius), ("glare", light.glare)].into_iter().filter(|size| size.1 > 0.0);
            parts.extend(sizes.map(|(name, metres)| format!("{name} {} m", short(metres))));
            parts.extend(traits.lamp.flickers().map(|[amount, _]| format!("flickers by {}%", short(amount * 100.0))));
        }
        let in_bake = match () {
            _ if given.is_directional && traits.moving == Some(true) => "moving, so never baked",
            _ if given.is_directional => "in a bake",
            _ if light.model_only => "only on models, so never baked",
            _ if traits.moving == Some(true) => "moving, so never baked",
            _ if traits.lamp.flickers().is_some() => "in a bake's layer",
            _ => "in a bake",
        };
        parts.push(in_bake.into());
        parts.extend((traits.lamp.casts_shadows == Some(false)).then(|| "with no shadows".into()));
        parts
    }

    fn bake_rows(&self, assets: &Assets) -> Vec<String> {
        let options = self.baked_with.unwrap_or_else(|| self.settled(&BakeOptions::default()));
        let BakeSettings { layout, bounces, ao_distance, .. } = options.settings(self.exposure);
        let layout = match layout {
            Layout::Density(_) if options.density.is_none() => "a density to suit its size".into(),
            Layout::Density(density) => format!("{density} texels a metre"),
            Layout::OnePage => "one page".into(),
            Layout::KeepUvs => "the file's own UVs".into(),
        };
        let (preset, bounces) = (options.preset.map(word).unwrap_or_default(), counted(bounces as usize, "bounce"));
        let mut rows = vec![format!("{preset}, {layout}, {bounces}, occlusion to {ao_distance} m")];
        let Some(baked) = &self.baked else { return rows };
        rows.push(format!("{} texels a metre on {}", short(baked.density), counted(baked.pages.len(), "page")));
        rows.extend(baked.pages.iter().filter_map(|&page| assets.lightmaps.get(page)).enumerate().map(
            |(index, page)| {
                format!("page {index}: {} x {}, {}", page.size.x, page.size.y, counted(page.layers.len(), "layer"))
            },
        ));
        rows.extend(
            baked.light.probes.iter().map(|grid| {
                format!("{} probes, {} m apart", triple(grid.counts.as_vec3(), " x "), short(grid.spacing))
            }),
        );
        rows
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
        let files = self.files.iter();
        files.flat_map(|file| file.ignored.iter().map(|it| format!("{}: {it}", file.path.display()))).collect()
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

/// As the command line spells it.
fn word(choice: impl ValueEnum) -> String {
    choice.to_possible_value().map_or(String::new(), |value| value.get_name().into())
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
