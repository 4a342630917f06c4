//! A scene's lights and its bake, in words.

use clap::ValueEnum;

use super::{counted, short, triple};
use crate::assets::{Assets, DocumentLight};
use crate::bake::{BakeSettings, Layout};
use crate::lighting::Falloff;
use crate::scene::spawn::faint_range;
use crate::scene::traits::Traits;
use crate::scene::{BakeOptions, Scene, label};

impl Scene {
    pub(super) fn light_rows(&self) -> Vec<String> {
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
            let faint_at = faint_range(light.color * light.intensity, self.exposure);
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
            _ if traits.lamp.live.blinks() => "a strobe, so never baked",
            _ if traits.lamp.flickers().is_some() => "in a bake's layer",
            _ => "in a bake",
        };
        parts.push(in_bake.into());
        parts.extend((traits.lamp.casts_shadows == Some(false)).then(|| "with no shadows".into()));
        parts
    }

    pub(super) fn bake_rows(&self, assets: &Assets) -> Vec<String> {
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
}

/// As the command line spells it.
fn word(choice: impl ValueEnum) -> String {
    choice.to_possible_value().map_or(String::new(), |value| value.get_name().into())
}
