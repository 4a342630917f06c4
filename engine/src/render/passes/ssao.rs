//! Screen-space occlusion, for the `ao` pass: a search of the depth buffer, and a blur of what that finds.

use std::rc::Rc;

use moonwake_shaders::constants::{GROUP_SIZE, SLOT_PASS_BUFFER};
use moonwake_shaders::{AO_BLUR_COMP, AO_SEARCH_COMP, AO_STORE_FRAG, FULLSCREEN_VERT};

use super::Frame;
use crate::Result;
use crate::gpu::{Attachments, Binding, Buffer, Device, GraphicsDesc, MAX_GROUPS, Pass, Pipeline};
use crate::render::shared::SsaoConstants;
use crate::render::targets::OCCLUSION;

pub(super) struct Ssao {
    search: Pipeline,
    blur: Pipeline,
    store: Pipeline,
    /// One float for each pixel.
    searched: Buffer,
    blurred: Buffer,
}

impl Ssao {
    pub(super) fn new(device: &Rc<Device>) -> Result<Self> {
        Ok(Self {
            search: Pipeline::compute(device, &AO_SEARCH_COMP)?,
            blur: Pipeline::compute(device, &AO_BLUR_COMP)?,
            store: Pipeline::graphics(device, &GraphicsDesc::new(&FULLSCREEN_VERT, &AO_STORE_FRAG, OCCLUSION))?,
            searched: Buffer::new(device, "searched occlusion", 0)?,
            blurred: Buffer::new(device, "blurred occlusion", 0)?,
        })
    }

    pub(super) fn record(&mut self, pass: &mut Pass, frame: &Frame) -> Result {
        let target = &frame.targets.occlusion;
        let size = target.desc().size;
        let pixels = size.element_product();
        self.searched.reserve(pixels as usize * size_of::<f32>())?;
        self.blurred.reserve(pixels as usize * size_of::<f32>())?;
        let jobs = (0..pixels).step_by((MAX_GROUPS * GROUP_SIZE) as usize).map(|first_place| {
            let constants = SsaoConstants { size, first_place, padding: 0 };
            ([], constants, (pixels - first_place).div_ceil(GROUP_SIZE).min(MAX_GROUPS))
        });

        let (uniforms, depth) = (frame.uniforms(), frame.depth_copy());
        pass.compute(&self.search, &[uniforms, depth, Binding::Output(SLOT_PASS_BUFFER, &self.searched)], jobs.clone());
        let searched = Binding::Storage(SLOT_PASS_BUFFER + 1, &self.searched);
        pass.compute(&self.blur, &[uniforms, depth, searched, Binding::Output(SLOT_PASS_BUFFER, &self.blurred)], jobs);
        let attachments = Attachments { color: Some(target), ..Attachments::default() };
        let mut draw = pass.render(attachments, &[uniforms, Binding::Storage(SLOT_PASS_BUFFER, &self.blurred)]);
        draw.pipeline(&self.store);
        draw.draw(0..3, 0..1);
        Ok(())
    }
}
