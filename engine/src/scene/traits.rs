//! What a scene file or a node's extras say about an object.

use std::collections::HashSet;

use toml::{Table, Value};

use super::fields::Fields;
use super::label;
use super::lamps::LampTraits;
use super::sheets::Cut;
use super::values::{flag, positive, within};
use crate::assets::{Document, Node};
use crate::systems::ShadowGradient;

/// How an object is treated. What it leaves unsaid, it takes from the node above it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Traits {
    pub casts_shadows: Option<bool>,
    pub terrain: Option<bool>,
    pub tree: Option<bool>,
    pub shadow_disc: Option<bool>,
    /// From sole to crown, in the file's metres.
    pub model_height: Option<f32>,
    pub shadow_factor: Option<f32>,
    pub gradient_start: Option<f32>,
    pub gradient_end: Option<f32>,
    pub moving: Option<bool>,
    pub prop: Option<bool>,
    pub shadow_only: Option<bool>,
    /// Multiplies the density of its texels.
    pub lightmap_detail: Option<f32>,
    pub sprite_sheet: Option<Cut>,
    pub lamp: LampTraits,
}

impl Traits {
    pub(super) fn of_surface(fields: &mut Fields) -> Self {
        let traits = Self {
            casts_shadows: fields.get("casts_shadows", flag),
            terrain: fields.get("terrain", flag),
            tree: fields.get("tree", flag),
            shadow_disc: fields.get("shadow_disc", flag),
            model_height: fields.get("model_height", positive),
            shadow_factor: fields.get("shadow_factor", within(0.0, 1.0)),
            gradient_start: fields.get("gradient_start", within(0.0, 1.0)),
            gradient_end: fields.get("gradient_end", within(0.0, 1.0)),
            moving: fields.get("moving", flag),
            prop: fields.get("prop", flag),
            shadow_only: fields.get("shadow_only", flag),
            lightmap_detail: fields.get("lightmap_detail", within(0.01, 100.0)),
            sprite_sheet: fields.get("sprite_sheet", Cut::parse),
            lamp: LampTraits::default(),
        };
        let ShadowGradient { start, end, .. } = traits.shadow_gradient();
        if start < end {
            return traits;
        }
        let key = if traits.gradient_start.is_some() { "gradient_start" } else { "gradient_end" };
        fields.refuse(key, format!("gradient_start ({start}) must be below gradient_end ({end})"));
        Self { gradient_start: None, gradient_end: None, ..traits }
    }

    pub(super) fn of_light(fields: &mut Fields) -> Self {
        let lamp = LampTraits { casts_shadows: fields.get("casts_shadows", flag), ..LampTraits::read(fields) };
        Self { moving: fields.get("moving", flag), lamp, ..Self::default() }
    }

    /// These, and `others` for whatever these leave unsaid.
    pub(super) fn or(self, others: Self) -> Self {
        Self {
            casts_shadows: self.casts_shadows.or(others.casts_shadows),
            terrain: self.terrain.or(others.terrain),
            tree: self.tree.or(others.tree),
            shadow_disc: self.shadow_disc.or(others.shadow_disc),
            model_height: self.model_height.or(others.model_height),
            shadow_factor: self.shadow_factor.or(others.shadow_factor),
            gradient_start: self.gradient_start.or(others.gradient_start),
            gradient_end: self.gradient_end.or(others.gradient_end),
            moving: self.moving.or(others.moving),
            prop: self.prop.or(others.prop),
            shadow_only: self.shadow_only.or(others.shadow_only),
            lightmap_detail: self.lightmap_detail.or(others.lightmap_detail),
            sprite_sheet: self.sprite_sheet.or(others.sprite_sheet),
            lamp: self.lamp.or(others.lamp),
        }
    }

    pub(super) fn shadow_gradient(&self) -> ShadowGradient {
        let usual = ShadowGradient::default();
        ShadowGradient {
            shadow_factor: self.shadow_factor.unwrap_or(usual.shadow_factor),
            start: self.gradient_start.unwrap_or(usual.start),
            end: self.gradient_end.unwrap_or(usual.end),
        }
    }
}

/// Each node's traits, with those that it inherits. What is passed over is added to `ignored`.
pub(super) fn of_nodes(document: &Document, ignored: &mut Vec<String>) -> Result<Vec<Traits>, String> {
    let nodes = &document.nodes;
    let mut traits = vec![Traits::default(); nodes.len()];
    // An animated node counts as moving, and what a joint carries is a character's prop.
    let animated: HashSet<usize> = document.clips.iter().flat_map(|clip| &clip.channels).map(|it| it.node).collect();
    let joints: HashSet<usize> = document.skins.iter().flat_map(|skin| &skin.joints).copied().collect();
    let mut waiting: Vec<usize> = (0..nodes.len()).rev().filter(|&index| nodes[index].parent.is_none()).collect();
    while let Some(index) = waiting.pop() {
        let node = &nodes[index];
        waiting.extend(node.children.iter().rev());
        traits[index] = node.parent.map_or(Traits::default(), |parent| traits[parent]);
        if joints.contains(&index) {
            traits[index].prop = Some(true);
        }
        if animated.contains(&index) || joints.contains(&index) {
            traits[index].moving = Some(true);
        }
        if !node.extras.is_empty() {
            let place = format!("the extras of {}", label("node", index, &node.name));
            let (own, passed_over) = of_extras(document, node).map_err(|cause| format!("{place}: {cause}"))?;
            ignored.extend(passed_over.iter().map(|phrase| format!("in {place}: {phrase}")));
            traits[index] = own.or(traits[index]);
        }
    }
    Ok(traits)
}

fn of_extras(document: &Document, node: &Node) -> Result<(Traits, Vec<String>), String> {
    let as_toml = |(key, value): (&String, _)| Some((key.clone(), Value::try_from(value).ok()?));
    // `effects::of_nodes` reads these.
    let is_emitter = |(key, value): &(&String, &serde_json::Value)| *key == "emitter" && value.is_object();
    let table: Table = node.extras.iter().filter(|extra| !is_emitter(extra)).filter_map(as_toml).collect();
    let mut fields = Fields::new(&table);

    // Some exporters turn a lamp by putting it on a child of the node that has its properties.
    let is_lamp = |node: &Node| node.light.is_some_and(|light| !light.is_directional);
    let holds_lamp = is_lamp(node) || node.children.iter().any(|&child| is_lamp(&document.nodes[child]));
    let mut lamp = if holds_lamp { LampTraits::read(&mut fields) } else { LampTraits::default() };
    if let Some(fault) = fields.take_fault() {
        return Err(fault.cause);
    }

    // Other programs' properties share these names, as in `"terrain": "grass"`, and such a file must still open.
    let surface = Traits::of_surface(&mut fields);
    let holds_light = node.light.is_some() || node.children.iter().any(|&child| document.nodes[child].light.is_some());
    lamp.casts_shadows = surface.casts_shadows.filter(|_| holds_light && node.primitives.is_empty());
    let mut passed_over = Vec::from_iter(fields.take_fault().map(|fault| fault.cause));
    passed_over.extend(fields.unread().map(|key| format!("{key}, which means nothing on this node")));
    Ok((Traits { lamp, ..surface }, passed_over))
}
