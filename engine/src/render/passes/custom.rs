//! Draws the program's own passes, each under its own name.

use std::rc::Rc;

use moonwake_shaders::constants::{FEATURE_PROBES, SLOT_COLOR, SLOT_PASS_BUFFER};

use super::Frame;
use super::variants::Variants;
use crate::Result;
use crate::gpu::{Binding, Blend, Buffer, DepthTest, Device, Encoder, GraphicsDesc, Sampler};
use crate::render::custom::{CustomPass, CustomPasses, Draw, Kind};
use crate::render::targets::HDR;

pub(in crate::render) struct Custom {
    passes: Vec<Ready>,
    samples: u32,
    device: Rc<Device>,
}

struct Ready {
    desc: CustomPass,
    variants: Variants,
    data: Buffer,
    draws: Vec<Draw>,
}

impl Custom {
    pub fn new(device: &Rc<Device>, samples: u32) -> Self {
        Self { passes: Vec::new(), samples, device: device.clone() }
    }

    /// Takes this frame's draws and their data.
    pub fn upload(&mut self, encoder: &mut Encoder, CustomPasses(passes): &CustomPasses) -> Result {
        for &(desc, _) in passes.iter().skip(self.passes.len()) {
            let (blend, depth) = match desc.kind {
                Kind::Solid => (Blend::Replace, DepthTest::Write),
                Kind::Blended => (Blend::Over, DepthTest::Read),
                Kind::Fullscreen => (Blend::Over, DepthTest::None),
            };
            let plain = GraphicsDesc::new(desc.vertex, desc.fragment, HDR);
            let pipeline = GraphicsDesc { blend, depth, samples: self.samples, ..plain };
            let variants = Variants::new(&self.device, pipeline, !FEATURE_PROBES);
            let data = Buffer::new(&self.device, desc.name, 0)?;
            self.passes.push(Ready { desc, variants, data, draws: Vec::new() });
        }
        for (ready, (_, draws)) in self.passes.iter_mut().zip(passes) {
            ready.draws.clone_from(&draws.list);
            if !draws.list.is_empty() && !draws.data.is_empty() {
                encoder.pass("upload").upload(&mut ready.data, &draws.data)?;
            }
        }
        Ok(())
    }

    /// Records those that follow the engine's pass with this name.
    pub fn record_after(&mut self, name: &str, encoder: &mut Encoder, frame: &Frame) -> Result {
        self.passes
            .iter_mut()
            .filter(|ready| ready.desc.after == name)
            .try_for_each(|ready| ready.record(encoder, frame))
    }
}

impl Ready {
    fn record(&mut self, encoder: &mut Encoder, frame: &Frame) -> Result {
        let Frame { scene, targets, resident, .. } = *frame;
        let kind = self.desc.kind;
        self.variants.prepare(scene.features)?;
        if self.draws.is_empty() {
            return Ok(());
        }
        let (mut pass, mut attachments) = (encoder.pass(self.desc.name), targets.scene());
        if kind != Kind::Solid {
            pass.resolve(&targets.depth, &targets.depth_copy);
        }
        if kind == Kind::Fullscreen {
            pass.resolve(&targets.color, &targets.color_copy);
            attachments.depth = None;
        }
        let mut draw = pass.render(attachments, &frame.lighting());
        draw.pipeline(self.variants.get(scene.features));
        for Draw { vertices, instances, constants, texture } in &self.draws {
            let texture = Binding::Texture(SLOT_COLOR, resident.texture(*texture), Sampler::REPEAT);
            draw.bind(&[Binding::Storage(SLOT_PASS_BUFFER, &self.data), texture]);
            draw.constants(constants);
            draw.draw(0..*vertices, instances.clone());
        }
        drop(draw);
        // Later passes trust a copy of the depth that they find.
        if kind == Kind::Solid && !targets.depth_copy.is_blank() {
            pass.resolve(&targets.depth, &targets.depth_copy);
        }
        Ok(())
    }
}
