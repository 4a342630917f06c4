//! Shapes and the maths about them. Metres, Y up, -Z forward. Knows neither the ECS nor Vulkan.

mod animated;
mod bounds;
mod builders;
mod curve;
mod detail;
mod mesh;
mod noise;
mod parts;
mod random;
mod ray;
mod ribbon;
mod shapes;
mod transform;
mod view;
mod waves;

pub use animated::{Animated, Channels};
pub use bounds::Bounds;
pub(crate) use bounds::Frustum;
pub use curve::{spline, steps};
pub(crate) use detail::{Details, Level};
pub use mesh::{JointWeights, Mesh, MorphTarget, Topology};
pub use noise::{fractal_noise, nearest_spots, noise, smoothstep};
pub(crate) use parts::{PartSet, Parts};
pub use random::Random;
pub(crate) use ray::TriangleTree;
pub(crate) use ribbon::MAX_SMOOTHING;
pub use ribbon::{Facing, Ribbon, RibbonFrame, RibbonPoint, SmoothingMode, TrailMode, VertexPair};
pub use transform::Transform;
pub use view::{Camera, View};
pub use waves::{Swell, Waves};
