//! What a scene file says, before any model is loaded.

use std::path::{Path, PathBuf};

use glam::{EulerRot, Quat, Vec3};
use toml::Table;

use super::bake_options::BakeOptions;
use super::effects::EmitterEntry;
use super::emitters::Effect;
use super::environment::Environment;
use super::fields::{Fault, Fields};
use super::lamps::LampTraits;
use super::traits::Traits;
use super::values::{
    self, Choice, choice, color, flag, not_negative, number, positive, text, vector, whole, within, word,
};
use crate::assets::DocumentLight;
use crate::geometry::{Camera, Transform};
use crate::lighting::Cone;

/// The newest form of scene file that this release reads.
const VERSION: i32 = 1;

#[derive(Clone, Debug, Default)]
pub(super) struct Description {
    pub models: Vec<ModelEntry>,
    pub lights: Vec<LightEntry>,
    pub emitters: Vec<EmitterEntry>,
    pub cameras: Vec<CameraEntry>,
    pub environment: Environment,
    pub bake: BakeOptions,
}

/// `[[model]]`
#[derive(Clone, Debug, Default)]
pub(super) struct ModelEntry {
    /// From the scene file's folder.
    pub file: PathBuf,
    pub name: Option<String>,
    pub place: Transform,
    pub scene: Option<Choice>,
    pub clip: Option<Choice>,
    pub speed: Option<f32>,
    pub looping: Option<bool>,
    pub emitter: Option<Effect>,
    pub traits: Traits,
}

/// `[[light]]`
#[derive(Clone, Debug)]
pub(super) struct LightEntry {
    pub name: Option<String>,
    pub place: Transform,
    pub light: DocumentLight,
    pub traits: Traits,
}

/// `[[camera]]`
#[derive(Clone, Debug)]
pub(super) struct CameraEntry {
    pub name: Option<String>,
    pub place: Transform,
    pub camera: Camera,
}

impl Description {
    /// A glTF file by itself.
    pub(super) fn of_model(file: &Path) -> Self {
        Self { models: vec![ModelEntry { file: file.into(), ..ModelEntry::default() }], ..Self::default() }
    }

    pub(super) fn read(table: &Table) -> Result<Self, Fault> {
        // Before any key is called unknown, since a newer file is bound to have some.
        if let Some(version) = Fields::new(table).get("version", whole).filter(|&version| version > VERSION) {
            let cause = format!("it is version {version}, and this release reads scene files up to version {VERSION}");
            return Err(Fault { trail: vec!["version".into()], cause });
        }
        Fields::read(table, |fields| {
            if fields.get("version", whole) != Some(VERSION) {
                fields.refuse("version", format!("a scene file starts with \"version = {VERSION}\""));
            }
            Self {
                models: fields.tables("model", read_model),
                lights: fields.tables("light", read_light),
                emitters: fields.tables("emitter", read_emitter),
                cameras: fields.tables("camera", read_camera),
                environment: Environment::read(fields),
                bake: fields.table("bake", BakeOptions::read).unwrap_or_default(),
            }
        })
    }
}

fn read_model(fields: &mut Fields) -> ModelEntry {
    ModelEntry {
        file: Path::new(&fields.require("file", text).unwrap_or_default()).components().collect(),
        name: fields.get("name", text),
        place: Transform { scale: fields.get("scale", values::scale).unwrap_or(Vec3::ONE), ..read_place(fields) },
        scene: fields.get("scene", choice),
        clip: fields.get("clip", choice),
        speed: fields.get("speed", number),
        looping: fields.get("looping", flag),
        emitter: fields.table("emitter", Effect::read),
        traits: Traits { lamp: LampTraits::read(fields), ..Traits::of_surface(fields) },
    }
}

fn read_light(fields: &mut Fields) -> LightEntry {
    let kind = fields.get("type", |value| word(value, &["point", "spot", "directional"].map(|kind| (kind, kind))));
    let kind = kind.unwrap_or("point");
    let misplaced: &[_] = match kind {
        "point" => &["inner_cone", "outer_cone"],
        "spot" => &[],
        _ => &["inner_cone", "outer_cone", "range"],
    };
    for key in misplaced.iter().chain(LampTraits::NOT_FOR_SUNS.iter().filter(|_| kind == "directional")) {
        if fields.has(key) {
            fields.refuse(key, format!("a light of type \"{kind}\" has no {key}"));
        }
    }

    let outer = fields.get("outer_cone", within(0.0, 180.0)).unwrap_or(45.0);
    let inner = fields.get("inner_cone", within(0.0, 180.0)).unwrap_or(0.0);
    if inner > outer {
        fields.refuse("inner_cone", format!("inner_cone ({inner}) is wider than outer_cone ({outer})"));
    }
    let traits = Traits::of_light(fields);
    let intensity = match traits.lamp.has_own_colors() || traits.lamp.brightness.is_some() {
        true => fields.get("intensity", not_negative),
        false => fields.require("intensity", not_negative),
    };
    let entry = LightEntry {
        name: fields.get("name", text),
        place: read_aimed_place(fields),
        light: DocumentLight {
            is_directional: kind == "directional",
            color: fields.get("color", color).unwrap_or(Vec3::ONE),
            intensity: intensity.unwrap_or(1.0),
            range: fields.get("range", positive),
            cone: (kind == "spot").then_some(Cone::spot(inner, outer)),
        },
        traits,
    };
    if let Some(name) = &entry.name
        && let Some(fault) = fields.take_fault()
    {
        fields.refuse(&fault.trail[0], format!("in the light {name:?}, {}", fault.cause));
    }
    entry
}

fn read_emitter(fields: &mut Fields) -> EmitterEntry {
    let (name, place) = (fields.get("name", text), read_aimed_place(fields));
    EmitterEntry { name, place, carrier: None, effect: Effect::read(fields) }
}

fn read_camera(fields: &mut Fields) -> CameraEntry {
    let mut camera = Camera { orthographic_height: fields.get("orthographic_height", positive), ..Camera::default() };
    fields.set("fov", &mut camera.fov, within(0.1, 179.0));
    fields.set("near", &mut camera.near, positive);
    CameraEntry { name: fields.get("name", text), place: read_aimed_place(fields), camera }
}

/// A rotation is degrees about X, then Y, then Z, as the rim's is.
fn read_place(fields: &mut Fields) -> Transform {
    let [x, y, z] = fields.get("rotation", vector).unwrap_or_default().to_array().map(f32::to_radians);
    Transform::at(fields.get("position", vector).unwrap_or_default()).rotated(Quat::from_euler(EulerRot::ZYX, z, y, x))
}

fn read_aimed_place(fields: &mut Fields) -> Transform {
    let place = read_place(fields);
    let Some(target) = fields.get("look_at", vector) else { return place };
    if fields.has("rotation") {
        fields.refuse("look_at", "look_at and rotation both say which way it points; keep one");
    } else if target == place.translation {
        fields.refuse("look_at", "look_at is the same point as position, which gives no direction");
    }
    place.looking_at(target)
}
