//! Flames, embers and smoke.

use moonwake::prelude::*;

/// The land breeze, in metres a second.
const BREEZE: Vec3 = vec3(-0.45, 0.0, 0.25);

#[derive(Clone, Copy)]
pub struct Sprites {
    flame: Handle<Texture>,
    smoke: Handle<Texture>,
}

impl Sprites {
    pub fn paint(assets: &mut Assets) -> Self {
        // A tongue that is broad below, wavers to a point above, and is hottest in its middle.
        let flame = Texture::color(64, |uv| {
            let up = 1.0 - uv.y;
            let across = (uv.x * 2.0 - 1.0 + 0.5 * up * noise(uv * vec2(2.0, 4.0), 8, 21)).abs();
            let width = 2.1 * up.sqrt() * (1.0 - up) + 1e-3;
            let heat = smoothstep(1.0, 0.15, across / width) * smoothstep(0.03, 0.3, up) * smoothstep(0.98, 0.8, up);
            vec3(1.0, 0.45 + 0.55 * heat, 0.2 + 0.8 * heat * heat).extend(heat)
        });
        let smoke = Texture::color(64, |uv| {
            let billows = fractal_noise(uv * 4.0, 4, 3, 22);
            let out = (uv * 2.0 - 1.0).length();
            Vec3::ONE.extend(smoothstep(0.95, 0.1, out) * (0.65 + 0.8 * billows).clamp(0.0, 1.0))
        });
        Self { flame: assets.textures.add(flame), smoke: assets.textures.add(smoke) }
    }

    /// The camp fire's emitters, each with its name and its height above the sand.
    pub fn camp_fire(self) -> [(&'static str, f32, Emitter); 3] {
        let flames = Emitter { rate: 44.0.into(), shape: Shape::Disc(0.21), ..flames(self.flame, 1.3) };
        [("flames", 0.2, flames), ("embers", 0.4, embers()), ("smoke", 0.82, smoke(self.smoke))]
    }

    pub fn torch_flame(self) -> Emitter {
        let lifetime = Animated::from(0.42).varied(0.75, 1.0);
        Emitter { rate: 20.0.into(), shape: Shape::Disc(0.02), lifetime, ..flames(self.flame, 0.62) }
    }
}

fn flames(texture: Handle<Texture>, size: f32) -> Emitter {
    let style = Style {
        size: Animated::keyed([(0.0, 0.09 * size), (0.3, 0.15 * size), (1.0, 0.04 * size)]).varied(0.7, 1.25),
        color: Animated::keyed([
            (0.0, vec4(1.0, 0.55, 0.16, 0.0)),
            (0.15, vec4(1.0, 0.48, 0.11, 0.8)),
            (0.6, vec4(1.0, 0.26, 0.035, 0.6)),
            (1.0, vec4(0.7, 0.08, 0.01, 0.0)),
        ]),
        texture: Some(texture),
        glow: 2.4,
        additive: true,
        softness: Some(0.06),
        stretch: 0.16,
        ..Style::default()
    };
    Emitter {
        lifetime: Animated::from(0.75).varied(0.55, 1.0),
        velocity: (Vec3::Y * 0.45).into(),
        spread: 0.1.into(),
        gravity: Vec3::Y * 2.6,
        drag: 0.7,
        wind: BREEZE,
        style: style.into(),
        ..Emitter::default()
    }
}

fn embers() -> Emitter {
    let style = Style {
        size: Animated::from(0.009).varied(0.6, 1.2),
        color: Animated::keyed([
            (0.0, vec4(1.0, 0.5, 0.12, 1.0)),
            (0.6, vec4(1.0, 0.22, 0.03, 0.8)),
            (1.0, vec4(0.8, 0.08, 0.01, 0.0)),
        ]),
        glow: 14.0,
        additive: true,
        stretch: 0.04,
        ..Style::default()
    };
    Emitter {
        // Now and then a log cracks.
        duration: 5.3,
        bursts: vec![Burst { time: 1.2, count: 12 }, Burst { time: 3.9, count: 6 }],
        rate: 11.0.into(),
        shape: Shape::Sphere(0.15),
        lifetime: Animated::from(2.6).varied(0.35, 1.0),
        velocity: (Vec3::Y * 1.3).into(),
        spread: 0.8.into(),
        gravity: Vec3::Y * 0.7,
        drag: 1.0,
        wind: BREEZE,
        style: style.into(),
        ..Emitter::default()
    }
}

fn smoke(texture: Handle<Texture>) -> Emitter {
    let grey = |opacity| vec3(0.22, 0.27, 0.38).extend(opacity);
    let style = Style {
        size: Animated::keyed([(0.0, 0.14), (1.0, 0.62)]).varied(0.8, 1.2),
        color: Animated::keyed([(0.0, grey(0.0)), (0.1, grey(0.07)), (0.4, grey(0.19)), (1.0, grey(0.0))]),
        texture: Some(texture),
        spin: 30.0,
        ..Style::default()
    };
    Emitter {
        rate: 3.6.into(),
        lifetime: Animated::from(4.5).varied(0.8, 1.0),
        velocity: (Vec3::Y * 0.75).into(),
        spread: 0.16.into(),
        gravity: Vec3::Y * 0.3,
        drag: 0.55,
        wind: BREEZE,
        style: style.into(),
        ..Emitter::default()
    }
}
