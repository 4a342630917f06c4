//! One pipeline for each set of features that a shader is used with.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use moonwake_shaders::constants::{FEATURE_ALPHA, FEATURE_LINES, FEATURE_POINTS};

use crate::Result;
use crate::gpu::{DepthTest, Device, GraphicsDesc, Pipeline, Topology};

pub(super) struct Variants {
    desc: GraphicsDesc<'static>,
    /// The `FEATURE_` bits that the shaders heed.
    relevant: u32,
    pipelines: HashMap<u32, Pipeline>,
    device: Rc<Device>,
}

impl Variants {
    pub(super) fn new(device: &Rc<Device>, desc: GraphicsDesc<'static>, relevant: u32) -> Self {
        Self { desc, relevant, pipelines: HashMap::new(), device: device.clone() }
    }

    /// Makes the pipeline for these features, unless it exists.
    pub(super) fn prepare(&mut self, features: u32) -> Result {
        let features = self.key(features);
        if let Entry::Vacant(entry) = self.pipelines.entry(features) {
            let topology = match features & (FEATURE_LINES | FEATURE_POINTS) {
                FEATURE_LINES => Topology::LINE_LIST,
                FEATURE_POINTS => Topology::POINT_LIST,
                _ => self.desc.topology,
            };
            let fragment = self.desc.fragment.filter(|_| self.desc.color.is_some() || features & FEATURE_ALPHA != 0);
            // Only the depth pass tests alpha, so a cut-out is shaded just where that left it.
            let is_cut =
                features & FEATURE_ALPHA != 0 && self.desc.color.is_some() && self.desc.depth == DepthTest::Write;
            let depth = if is_cut { DepthTest::Equal } else { self.desc.depth };
            entry.insert(Pipeline::graphics(
                &self.device,
                &GraphicsDesc { constants: &[features, self.desc.samples], topology, fragment, depth, ..self.desc },
            )?);
        }
        Ok(())
    }

    /// A pipeline that has been prepared.
    pub(super) fn get(&self, features: u32) -> &Pipeline {
        &self.pipelines[&self.key(features)]
    }

    /// Depth alone needs no fragment shader, and so no texture, unless the material is cut out.
    fn key(&self, features: u32) -> u32 {
        let is_plain_depth = self.desc.color.is_none() && features & FEATURE_ALPHA == 0;
        features & if is_plain_depth { FEATURE_LINES | FEATURE_POINTS } else { self.relevant }
    }
}
