//! The images that the sea, beams and a lamp's shadow are drawn through. Each is one texel until a scene needs it.

use std::rc::Rc;

use glam::UVec2;

use crate::Result;
use crate::gpu::{Buffer, Device, Format, Image, ImageDesc};
use crate::render::extract::Scene;
use crate::render::targets::HDR;

/// The mirror gains nothing from more texels than this, since waves break it up.
const LARGEST_MIRROR: UVec2 = UVec2::new(1280, 360);

pub(super) struct ReducedTargets {
    pub mirror: Image,
    /// One word for each of [`Self::mirror_cells`].
    pub mirror_sources: Buffer,
    pub streaks: Image,
    pub beams: Image,
    pub lamp_shadow: Image,
}

impl ReducedTargets {
    pub fn new(device: &Rc<Device>) -> Result<Self> {
        let texel = |format| Image::new(device, "unused target", ImageDesc::target(UVec2::ONE, format, 1));
        Ok(Self {
            mirror: texel(HDR)?,
            mirror_sources: Buffer::new(device, "mirror sources", 0)?,
            streaks: texel(HDR)?,
            beams: texel(HDR)?,
            lamp_shadow: texel(Format::D32_SFLOAT)?,
        })
    }

    /// Starts a frame of `scene` at this render size.
    pub fn fit(&mut self, device: &Rc<Device>, scene: &Scene, size: UVec2) -> Result {
        let on_sea = scene.sea.as_ref().map(|_| (size / UVec2::new(2, 4)).min(LARGEST_MIRROR));
        for (image, name, size) in [
            (&mut self.mirror, "mirror", on_sea),
            (&mut self.streaks, "streaks", on_sea),
            (&mut self.beams, "beams", scene.lamps.beams.texel_size.map(|pixels| size / pixels)),
            (&mut self.lamp_shadow, "lamp shadow", scene.lamps.shadow_side.map(UVec2::splat)),
        ] {
            let size = size.unwrap_or_default().max(UVec2::ONE);
            if image.desc().size != size {
                *image = Image::new(device, name, ImageDesc::target(size, image.desc().format, 1))?;
            }
            image.discard();
        }
        let cells = self.mirror_cells().element_product() as usize;
        self.mirror_sources.reserve(cells * size_of::<u32>())
    }

    /// The size of the grid that the mirror is gathered from.
    pub fn mirror_cells(&self) -> UVec2 {
        self.mirror.desc().size * UVec2::new(1, 2)
    }
}
