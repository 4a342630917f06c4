//! What a scene file or a node's extras say about an object.

use toml::{Table, Value};

use super::fields::Fields;
use super::label;
use super::values::{bearings, flag, not_negative, positive, within};
use crate::assets::{Document, Node};
use crate::systems::ShadowGradient;

/// Keys that are taken, and that nothing acts on yet.
const WITHOUT_EFFECT: [&str; 8] =
    ["moving", "prop", "shadow_only", "model_only", "flicker", "inner_color", "outer_color", "sprite_sheet"];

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
    pub sector: Option<[f32; 2]>,
    pub radius: Option<f32>,
    pub glare: Option<f32>,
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
            ..Self::default()
        };
        let ShadowGradient { start, end, .. } = traits.shadow_gradient();
        if start < end {
            return traits;
        }
        let key = if traits.gradient_start.is_some() { "gradient_start" } else { "gradient_end" };
        fields.refuse(key, format!("gradient_start ({start}) must be below gradient_end ({end})"));
        Self { gradient_start: None, gradient_end: None, ..traits }
    }

    pub(super) fn of_lamp(fields: &mut Fields) -> Self {
        Self {
            sector: fields.get("sector", bearings),
            radius: fields.get("radius", not_negative),
            glare: fields.get("glare", not_negative),
            ..Self::default()
        }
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
            sector: self.sector.or(others.sector),
            radius: self.radius.or(others.radius),
            glare: self.glare.or(others.glare),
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

/// A phrase for each key here that is taken but changes nothing.
pub(super) fn without_effect(fields: &mut Fields) -> Vec<String> {
    WITHOUT_EFFECT
        .into_iter()
        .filter(|key| fields.has(key))
        .map(|key| format!("{key}, which has no effect yet"))
        .collect()
}

/// Each node's traits, with those that it inherits. What is passed over is added to `ignored`.
pub(super) fn of_nodes(document: &Document, ignored: &mut Vec<String>) -> Result<Vec<Traits>, String> {
    let nodes = &document.nodes;
    let mut traits = vec![Traits::default(); nodes.len()];
    let mut waiting: Vec<usize> = (0..nodes.len()).rev().filter(|&index| nodes[index].parent.is_none()).collect();
    while let Some(index) = waiting.pop() {
        let node = &nodes[index];
        waiting.extend(node.children.iter().rev());
        traits[index] = node.parent.map_or(Traits::default(), |parent| traits[parent]);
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
    let lamp = if holds_lamp { Traits::of_lamp(&mut fields) } else { Traits::default() };
    if let Some(fault) = fields.take_fault() {
        return Err(fault.cause);
    }

    // Other programs' properties share these names, as in `"terrain": "grass"`, and such a file must still open.
    let surface = Traits::of_surface(&mut fields);
    let mut passed_over = without_effect(&mut fields);
    passed_over.extend(fields.take_fault().map(|fault| fault.cause));
    passed_over.extend(fields.unread().map(|key| format!("{key}, which means nothing on this node")));
    Ok((lamp.or(surface), passed_over))
}
