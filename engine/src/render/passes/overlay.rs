//! Draws the HUD's triangles over the finished picture.

use std::ops::Range;
use std::rc::Rc;

use egui::epaint::{ImageDelta, Primitive, Vertex};
use egui::{ClippedPrimitive, ColorImage, ImageData, Pos2, Rect, TextureId, TexturesDelta};
use glam::{UVec2, Vec2};
use moonwake_shaders::constants::SLOT_COLOR;
use moonwake_shaders::{OVERLAY_FRAG, OVERLAY_VERT};

use crate::Result;
use crate::gpu::{
    Attachments, Binding, Blend, Buffer, Device, Encoder, Format, GraphicsDesc, Image, ImageDesc, Pipeline, Sampler,
    VertexStream,
};
use crate::render::shared::OverlayConstants;

/// An egui [`Vertex`].
const STREAMS: &[VertexStream] = &[VertexStream {
    per_instance: false,
    attributes: &[Format::R32G32_SFLOAT, Format::R32G32_SFLOAT, Format::R8G8B8A8_UNORM],
}];

/// One frame of egui as flat arrays. Its only texture is the font's.
#[derive(Default)]
pub(crate) struct Painting {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    /// The indices of each draw, and the rectangle in points that it is confined to.
    draws: Vec<(Range<u32>, Rect)>,
    pixels_per_point: f32,
    glyphs: ColorImage,
    /// Counts the changes to `glyphs`.
    glyphs_edition: u64,
}

impl Painting {
    /// Replaces the triangles, and adds the glyphs that are new.
    pub fn set(&mut self, primitives: Vec<ClippedPrimitive>, mut textures: TexturesDelta, pixels_per_point: f32) {
        self.pixels_per_point = pixels_per_point;
        self.vertices.clear();
        self.indices.clear();
        self.draws.clear();
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let (first_index, first_vertex) = (self.indices.len() as u32, self.vertices.len() as u32);
            self.indices.extend(mesh.indices.iter().map(|index| first_vertex + index));
            self.vertices.extend(mesh.vertices);
            self.draws.push((first_index..self.indices.len() as u32, clip_rect));
        }
        textures.set.remove(&TextureId::default()).into_iter().flatten().for_each(|delta| self.add_glyphs(delta));
        textures.clear();
    }

    fn add_glyphs(&mut self, ImageDelta { image: ImageData::Color(patch), pos, .. }: ImageDelta) {
        self.glyphs_edition += 1;
        let Some([left, top]) = pos else { return self.glyphs.clone_from(&patch) };
        for (row, pixels) in patch.pixels.chunks(patch.width().max(1)).enumerate() {
            let start = (top + row) * self.glyphs.width() + left;
            self.glyphs.pixels[start..][..pixels.len()].copy_from_slice(pixels);
        }
    }
}

pub(crate) struct Overlay {
    pipeline: Pipeline,
    vertices: Buffer,
    indices: Buffer,
    /// With the edition that it holds.
    glyphs: Option<(Image, u64)>,
    device: Rc<Device>,
}

impl Overlay {
    pub fn new(device: &Rc<Device>, output: Format) -> Result<Self> {
        let plain = GraphicsDesc::new(&OVERLAY_VERT, &OVERLAY_FRAG, output);
        Ok(Self {
            pipeline: Pipeline::graphics(device, &GraphicsDesc { streams: STREAMS, blend: Blend::Over, ..plain })?,
            vertices: Buffer::new(device, "overlay vertices", 0)?,
            indices: Buffer::new(device, "overlay indices", 0)?,
            glyphs: None,
            device: device.clone(),
        })
    }

    pub fn record(&mut self, encoder: &mut Encoder, painting: Option<&Painting>, output: &Image) -> Result {
        let Some(painting) = painting.filter(|painting| !painting.draws.is_empty()) else { return Ok(()) };
        let mut pass = encoder.pass("overlay");
        pass.upload(&mut self.vertices, &painting.vertices)?;
        pass.upload(&mut self.indices, &painting.indices)?;
        // New glyphs are rare, so all are sent again.
        let glyphs = match self.glyphs.take() {
            Some((image, edition)) if edition == painting.glyphs_edition => image,
            _ => {
                let size = UVec2::from(painting.glyphs.size.map(|side| side as u32));
                let image =
                    Image::new(&self.device, "glyphs", ImageDesc::texture(size, Format::R8G8B8A8_UNORM, false))?;
                pass.upload_image(&image, painting.glyphs.as_raw())?;
                image
            }
        };
        let (glyphs, _) = self.glyphs.insert((glyphs, painting.glyphs_edition));

        let mut draw = pass.render(
            Attachments { color: Some(output), ..Attachments::default() },
            &[Binding::Texture(SLOT_COLOR, glyphs, Sampler::Clamp)],
        );
        draw.pipeline(&self.pipeline);
        draw.constants(&OverlayConstants {
            clip_per_point: 2.0 * painting.pixels_per_point / output.desc().size.as_vec2(),
        });
        draw.vertices(0, &self.vertices, 0);
        draw.indices(&self.indices);
        let pixel = |point: Pos2| (Vec2::new(point.x, point.y) * painting.pixels_per_point).round().as_uvec2();
        for (indices, clip) in &painting.draws {
            draw.scissor(pixel(clip.min), pixel(clip.max));
            draw.draw_indexed(indices.clone(), 0..1);
        }
        Ok(())
    }
}
