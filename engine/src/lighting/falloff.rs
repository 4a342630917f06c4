//! How a lamp's light fades with distance.

use crate::geometry::smoothstep;

/// The curve along which a lamp fades. All but the first are for stylised maps: they take the lamp's
/// intensity as lux, run from its colour to its outer colour over its range, and have no cosine term.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Falloff {
    /// Candela over the distance squared, times (1 - x⁴)²
    #[default]
    InverseSquare,
    /// 1 - x
    Linear,
    /// exp(-4.5x²), shifted and scaled to end at 0
    Gaussian,
    /// (1 - x²)²
    Quartic,
    /// (1 - x)²
    Quadratic,
    /// 1 - smoothstep(0, 1, x)
    Smoothstep,
}

impl Falloff {
    /// The curve at `x`, the distance over the range: 1 at the lamp, and 0 from the range on. For the inverse
    /// square this is the window alone. `falloff_share` in `falloff.glsl` is its twin.
    pub fn share(self, x: f32) -> f32 {
        const GAUSSIAN_END: f32 = 0.011_108_997;
        let x = x.min(1.0);
        match self {
            Self::InverseSquare => (1.0 - x.powi(4)).powi(2),
            Self::Linear => 1.0 - x,
            Self::Gaussian => ((-4.5 * x * x).exp() - GAUSSIAN_END).max(0.0) / (1.0 - GAUSSIAN_END),
            Self::Quartic => (1.0 - x * x).powi(2),
            Self::Quadratic => (1.0 - x).powi(2),
            Self::Smoothstep => 1.0 - smoothstep(0.0, 1.0, x),
        }
    }
}
