//! Light as data, in lux and candela. Knows neither the ECS nor Vulkan.

mod ambient;
mod beam;
mod environment;
mod exposure;
mod falloff;
mod light;
mod lightmap;
mod moon;
mod probes;
mod rim;
mod sector;
mod sky;
mod stars;
mod texel;

pub use ambient::Ambient;
pub use beam::{Beam, LampShadow, Strobe};
pub(crate) use environment::CubeLayout;
pub use environment::EnvironmentMap;
pub use exposure::{Adaptation, Exposure};
pub use falloff::Falloff;
pub use light::{Cone, DirectionalLight, Light, luminance};
pub(crate) use lightmap::{LAYER_TILE, tile_places};
pub use lightmap::{LightmapLayer, LightmapPage};
pub(crate) use moon::moon_face;
pub use probes::{Probe, ProbeGrid};
pub(crate) use rim::rim_direction;
pub use rim::{LightRegion, RimLight};
pub(crate) use sector::Spheres;
pub use sector::{Sector, SectorMask, SectorProfile};
pub use sky::{Luminary, Sky};
pub use stars::ShootingStar;
pub(crate) use stars::{STAR_COUNT, stars};
