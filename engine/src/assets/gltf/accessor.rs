//! The one reader of accessors: interleaved, sparse, normalised or quantized.

use super::budget::Budget;
use super::fault::{Checked, Place, fault, require};
use super::schema::{self, Attributes, Component, Index, Shape, Whole};
use super::source::Source;

/// An accessor whose elements are known to lie within their views.
pub struct Accessor<'a> {
    pub count: usize,
    index: usize,
    component: Component,
    normalized: bool,
    /// Components in each element.
    width: usize,
    dense: Elements<'a>,
    /// The elements that are replaced, in rising order, each with its place in `replacements`.
    replaced: Vec<(u32, u32)>,
    replacements: Elements<'a>,
    budget: &'a Budget,
}

#[derive(Clone, Copy)]
struct Elements<'a> {
    bytes: &'a [u8],
    stride: usize,
}

impl<'a> Elements<'a> {
    const ZEROS: Self = Self { bytes: &[0; 64], stride: 0 };

    fn new(source: &'a Source, view: Index, Whole(offset): Whole, count: usize, size: usize) -> Checked<Self> {
        let (index, view) = view.find("bufferViews", &source.views).within("bufferView")?;
        let (bytes, stride) = (view.bytes.get(), view.stride.unwrap_or(size));
        require!(stride >= size, "its elements have {size} bytes, but bufferViews[{index}] has a stride of {stride}");
        let end = offset + count.checked_sub(1).map_or(0, |last| last * stride + size);
        require!(
            end <= bytes.len(),
            "its count of {count} needs {end} bytes, but bufferViews[{index}] has {}",
            bytes.len()
        );
        Ok(Self { bytes: &bytes[offset..end], stride })
    }

    /// The bytes from an element's start onward.
    fn at(self, element: usize) -> &'a [u8] {
        &self.bytes[element * self.stride..]
    }
}

impl<'a> Accessor<'a> {
    /// Opens an accessor, which must have one of these shapes.
    pub fn open(source: &'a Source, index: Index, shapes: &[Shape]) -> Checked<Self> {
        let (index, json) = index.find("accessors", &source.root.accessors)?;
        Self::check(source, index, json, shapes).behind("accessors", index)
    }

    /// Opens an attribute's accessor, if it has one. It must have `count` elements, where that is given.
    pub fn attribute(
        source: &'a Source,
        attributes: &Attributes,
        name: &str,
        shapes: &[Shape],
        count: Option<usize>,
    ) -> Checked<Option<Self>> {
        let open = |&index| {
            let accessor = Self::open(source, index, shapes)?;
            let (index, found, count) = (accessor.index, accessor.count, count.unwrap_or(accessor.count));
            require!(
                found == count,
                "accessors[{index}] has a count of {found}, but the other attributes have {count}"
            );
            Ok(accessor)
        };
        attributes.get(name).map(open).transpose().within(name)
    }

    fn check(source: &'a Source, index: usize, json: &schema::Accessor, shapes: &[Shape]) -> Checked<Self> {
        let name = |shape: Shape| format!("{shape:?}").to_uppercase();
        require!(shapes.contains(&json.shape), "it is a {}, where a {} is needed", name(json.shape), name(shapes[0]));
        let width = match json.shape {
            Shape::Scalar => 1,
            Shape::Vec2 => 2,
            Shape::Vec3 => 3,
            Shape::Vec4 | Shape::Mat2 => 4,
            Shape::Mat3 => 9,
            Shape::Mat4 => 16,
        };
        let (Whole(count), component) = (json.count, json.component_type);
        let size = width * component.size();
        let dense = match json.buffer_view {
            Some(view) => Elements::new(source, view, json.byte_offset, count, size)?,
            None => source.budget.afford(count, size).map(|()| Elements::ZEROS)?,
        };
        let (replaced, replacements) = match &json.sparse {
            Some(sparse) => read_sparse(source, sparse, count, size).within("sparse")?,
            None => (Vec::new(), Elements::ZEROS),
        };
        let (normalized, budget) = (json.normalized, &source.budget);
        Ok(Self { count, index, component, normalized, width, dense, replaced, replacements, budget })
    }

    /// One element's components. Any that it lacks are 1, as a colour's alpha is.
    pub fn get<const N: usize>(&self, element: usize) -> Checked<[f32; N]> {
        let (bytes, size) = (self.bytes(element), self.component.size());
        let values: [f32; N] = std::array::from_fn(|at| {
            if at < self.width { self.component.real(&bytes[at * size..], self.normalized) } else { 1.0 }
        });
        if values.iter().all(|value| value.is_finite()) {
            return Ok(values);
        }
        Err(fault(format!("element {element} is NaN or infinite"))).behind("accessors", self.index)
    }

    /// What `make` gives for each of these elements.
    pub fn read_some<const N: usize, T>(
        &self,
        elements: impl ExactSizeIterator<Item = usize>,
        make: impl Fn([f32; N]) -> T,
    ) -> Checked<Vec<T>> {
        self.budget.spend::<T>(elements.len()).behind("accessors", self.index)?;
        let mut values = Vec::with_capacity(elements.len());
        for element in elements {
            values.push(make(self.get(element)?));
        }
        Ok(values)
    }

    /// What `make` gives for every element.
    pub fn read<const N: usize, T>(&self, make: impl Fn([f32; N]) -> T) -> Checked<Vec<T>> {
        self.read_some(0..self.count, make)
    }

    /// Every element, as an index into `vertex_count` vertices.
    pub fn read_indices(&self, vertex_count: usize) -> Checked<Vec<u32>> {
        let read = || {
            self.component.require_unsigned()?;
            self.budget.spend::<u32>(self.count)?;
            let indices: Vec<u32> =
                (0..self.count).map(|element| self.component.unsigned(self.bytes(element))).collect();
            match indices.iter().find(|&&index| index as usize >= vertex_count) {
                Some(index) => {
                    Err(fault(format!("the index {index} is out of range: there are {vertex_count} vertices")))
                }
                None => Ok(indices),
            }
        };
        read().behind("accessors", self.index)
    }

    fn bytes(&self, element: usize) -> &'a [u8] {
        match self.replaced.binary_search_by_key(&element, |&(replaced, _)| replaced as usize) {
            Ok(found) => self.replacements.at(self.replaced[found].1 as usize),
            Err(_) => self.dense.at(element),
        }
    }
}

fn read_sparse<'a>(
    source: &'a Source,
    schema::Sparse { count: Whole(count), indices, values }: &schema::Sparse,
    element_count: usize,
    size: usize,
) -> Checked<(Vec<(u32, u32)>, Elements<'a>)> {
    let component = indices.component_type;
    component.require_unsigned().within("indices")?;
    let indices =
        Elements::new(source, indices.buffer_view, indices.byte_offset, *count, component.size()).within("indices")?;
    let values = Elements::new(source, values.buffer_view, values.byte_offset, *count, size).within("values")?;
    source.budget.spend::<(u32, u32)>(*count)?;
    let mut replaced: Vec<_> = (0..*count).map(|at| (component.unsigned(indices.at(at)), at as u32)).collect();
    replaced.sort_unstable();
    if let Some(&(last, _)) = replaced.last() {
        require!((last as usize) < element_count, "the index {last} is out of range: the count is {element_count}");
    }
    Ok((replaced, values))
}
