//! Which of a primitive's vertices a mesh keeps, and how it joins them.

use super::accessor::Accessor;
use super::fault::{Checked, Place, fault};
use super::schema::{Primitive, Shape};
use super::source::Source;
use crate::geometry::Topology;

/// The elements of a primitive's accessors that become a mesh's vertices.
pub struct Vertices {
    /// The count of each accessor.
    pub in_file: usize,
    /// `None` for all of them.
    picked: Option<Vec<u32>>,
}

impl Vertices {
    /// Chooses the vertices for these indices, and renumbers the indices to match. With `unwelded`, each
    /// corner gets its own. Primitives often share one long accessor, and then each keeps only its part.
    pub fn choose(indices: &mut Vec<u32>, in_file: usize, unwelded: bool) -> Self {
        let picked = if unwelded {
            Some(std::mem::replace(indices, (0..indices.len() as u32).collect()))
        } else if indices.len() < in_file {
            let mut used = indices.clone();
            used.sort_unstable();
            used.dedup();
            indices.iter_mut().for_each(|index| *index = used.partition_point(|vertex| vertex < index) as u32);
            Some(used)
        } else {
            None
        };
        Self { in_file, picked }
    }

    pub fn elements(&self) -> impl ExactSizeIterator<Item = usize> {
        let count = self.picked.as_ref().map_or(self.in_file, Vec::len);
        (0..count).map(|vertex| self.picked.as_ref().map_or(vertex, |picked| picked[vertex] as usize))
    }
}

/// A primitive's indices, as a plain list of whole points, lines or triangles.
pub fn read_indices(source: &Source, primitive: &Primitive, vertex_count: usize) -> Checked<(Topology, Vec<u32>)> {
    let mut run = match primitive.indices {
        Some(index) => Accessor::open(source, index, &[Shape::Scalar])
            .and_then(|indices| indices.read_indices(vertex_count))
            .within("indices")?,
        None => {
            source.budget.spend::<u32>(vertex_count).within("attributes.POSITION")?;
            (0..vertex_count as u32).collect()
        }
    };
    let mode = primitive.mode.map_or(4, |mode| mode.0);
    let (topology, corners) = match mode {
        0 => (Topology::Points, 1),
        1..=3 => (Topology::Lines, 2),
        4..=6 => (Topology::Triangles, 3),
        _ => return Err(fault(format!("{mode} is not a primitive mode"))).within("mode"),
    };
    if matches!(mode, 0 | 1 | 4) || run.len() < corners {
        run.truncate(run.len() / corners * corners);
        return Ok((topology, run));
    }

    source.budget.spend::<u32>(run.len() * corners)?;
    let count = run.len();
    let list = match mode {
        2 => (0..count).flat_map(|at| [run[at], run[(at + 1) % count]]).collect(),
        3 => (0..count - 1).flat_map(|at| [run[at], run[at + 1]]).collect(),
        // Every other triangle of a strip is turned over, so that all face the same way.
        5 => (0..count - 2).flat_map(|at| [run[at], run[at + 1 + at % 2], run[at + 2 - at % 2]]).collect(),
        _ => (0..count - 2).flat_map(|at| [run[at + 1], run[at + 2], run[0]]).collect(),
    };
    Ok((topology, list))
}
