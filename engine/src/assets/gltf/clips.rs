//! Animations.

use super::accessor::Accessor;
use super::fault::{Checked, Place, each, require};
use super::schema::{self, Index, Shape};
use super::source::Source;
use super::transforms::unit_rotation;
use crate::assets::{Channel, Clip, Interpolation, Node, Property};

pub fn read_clip(source: &Source, index: usize, animation: &schema::Animation, nodes: &[Node]) -> Checked<Clip> {
    let channels = each("channels", &animation.channels, |_, channel| {
        let target = channel.target.node.map(|node| node.find("nodes", nodes)).transpose().within("target.node")?;
        let morph_targets = target.map_or(0, |(_, node)| node.morph_weights.len());
        let (node, property) = match (target, channel.target.path.as_str()) {
            (Some((node, _)), "translation") => (node, Property::Translation),
            (Some((node, _)), "rotation") => (node, Property::Rotation),
            (Some((node, _)), "scale") => (node, Property::Scale),
            (Some((node, _)), "weights") if morph_targets > 0 => (node, Property::MorphWeights),
            _ => {
                source.ignore(format!("the channels of animations[{index}] that move no node or morph target"));
                return Ok(None);
            }
        };
        let (sampler_index, sampler) = channel.sampler.find("samplers", &animation.samplers).within("sampler")?;
        read_channel(source, sampler, node, property, morph_targets).behind("samplers", sampler_index).map(Some)
    })?;
    let channels: Vec<Channel> = channels.into_iter().flatten().collect();
    let duration = channels.iter().filter_map(|channel| channel.times.last().copied()).fold(0.0, f32::max);
    Ok(Clip { name: animation.name.clone().unwrap_or_default(), duration, channels })
}

fn read_channel(
    source: &Source,
    sampler: &schema::AnimationSampler,
    node: usize,
    property: Property,
    morph_targets: usize,
) -> Checked<Channel> {
    let times = read_times(source, sampler.input).within("input")?;
    let (interpolation, values_per_key) = match sampler.interpolation {
        schema::Interpolation::Step => (Interpolation::Step, 1),
        schema::Interpolation::Linear => (Interpolation::Linear, 1),
        schema::Interpolation::CubicSpline => (Interpolation::Cubic, 3),
    };
    let open = |shape, elements_per_value: usize| {
        let output = Accessor::open(source, sampler.output, &[shape])?;
        let (keys, needed) = (times.len(), times.len() * values_per_key * elements_per_value);
        require!(output.count == needed, "it has {} elements, but {keys} keys need {needed}", output.count);
        Ok(output)
    };
    let read_values = || match property {
        Property::Translation | Property::Scale => {
            Ok(open(Shape::Vec3, 1)?.read(|xyz: [f32; 3]| xyz)?.into_flattened())
        }
        Property::MorphWeights => open(Shape::Scalar, morph_targets)?.read(|[weight]| weight),
        Property::Rotation => {
            let mut rotations = open(Shape::Vec4, 1)?.read(|xyzw: [f32; 4]| xyzw)?;
            // A cubic key's value lies between its tangents, which may have any length.
            let keys = rotations.iter_mut().skip(values_per_key / 2).step_by(values_per_key);
            keys.for_each(|key| *key = unit_rotation(*key).to_array());
            Ok(rotations.into_flattened())
        }
    };
    let values = read_values().within("output")?;
    Ok(Channel { node, property, interpolation, times, values })
}

fn read_times(source: &Source, input: Index) -> Checked<Vec<f32>> {
    let times = Accessor::open(source, input, &[Shape::Scalar])?.read(|[time]| time)?;
    require!(!times.is_empty(), "it has no keys");
    require!(times.is_sorted(), "its times do not rise");
    Ok(times)
}
