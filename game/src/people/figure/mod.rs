//! What people look like: each is one skinned mesh, made from a few numbers and colours.

mod body;
mod clothes;
mod form;
mod hair;
mod head;
mod props;
mod weights;

use moonwake::prelude::*;

use self::form::Form;
use self::weights::{Weights, bound};
use super::rig::{Build, CHEST, HEAD, SIDES};
use crate::scenery::kit::triangles_where;
pub use clothes::Garment;
pub use hair::{Hair, Hat};
pub use props::{Prop, guitar_place};

/// Someone's appearance. Colours are linear.
#[derive(Clone, Copy)]
pub struct Appearance {
    /// In metres.
    pub height: f32,
    pub build: Build,
    pub skin: Vec3,
    pub hair: Hair,
    pub hair_color: Vec3,
    pub has_beard: bool,
    /// From 0, a closed smile, to 1, a laugh.
    pub grin: f32,
    pub hat: Option<Hat>,
    pub prop: Option<Prop>,
    pub clothes: &'static [Garment],
}

impl Appearance {
    pub fn mesh(&self) -> Mesh {
        let mut form = Form::new(self.skin);
        body::add_body(&mut form, &self.build);
        let mut mesh: Mesh =
            self.clothes.iter().map(|&garment| clothes::put_on(&mut form, &self.build, garment)).collect();
        // The jaw shades the neck.
        mesh.append(form.into_mesh(|at| Vec3::ONE.lerp(vec3(0.66, 0.56, 0.54), smoothstep(1.47, 1.56, at.y))));
        mesh.append(Mesh::from_iter(SIDES.map(|side| body::fingers(&self.build, side))).colored(self.skin));

        shade(&mut mesh);

        let hair = hair::hair(self.hair, self.hair_color, self.hat.is_some());
        let place = head::place(self);
        let head = Mesh::from_iter([head::head(self), self.hat.map(hair::hat).unwrap_or_default()]);
        mesh.append(bound(head.transformed(place), |_| Weights::of(HEAD)));
        // Long hair lies on the back, however the head turns.
        mesh.append(bound(hair.transformed(place), |at| Weights::of(HEAD).toward(CHEST, smoothstep(1.56, 1.38, at.y))));
        mesh.append(self.prop.map(|prop| props::prop(prop, &self.build)).unwrap_or_default());

        // Where a surface closes to a point, half of its triangles have no area.
        mesh.part(&triangles_where(&mesh, |[a, b, c]| a.distance(b).min(b.distance(c)).min(c.distance(a)) > 1e-5))
    }
}

/// Darkens what little light reaches: soles, the insides of the limbs, and the flanks under the arms.
fn shade(body: &mut Mesh) {
    for ((color, at), normal) in body.colors.iter_mut().zip(&body.positions).zip(&body.normals) {
        let inward = (-normal.x * at.x.signum()).max(0.0);
        let flank = normal.x.abs() * smoothstep(0.22, 0.0, (at.y - 1.24).abs()) * smoothstep(0.24, 0.18, at.x.abs());
        let open = (1.0 - 0.35 * inward) * (1.0 - 0.35 * flank) * (0.5 + 0.5 * smoothstep(0.0, 0.03, at.y));
        *color *= vec4(open.powf(0.85), open, open, 1.0);
    }
}
