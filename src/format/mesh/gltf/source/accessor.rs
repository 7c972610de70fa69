//! Typed arrays in a file's buffers. Each is checked when it is opened, and then read in place, so
//! one that many primitives share costs no more than what they take from it.

use std::ops::RangeInclusive;

use bytes::Bytes;
use gltf::accessor::DataType;
use gltf::accessor::sparse::{IndexType, Sparse};
use gltf::buffer::View;

use super::Source;
use crate::diag::Diagnostic;
use crate::limits;

pub struct Accessor {
    pub count: usize,
    /// Without these, every element is zero.
    dense: Option<Elements>,
    /// The indices of the elements that are replaced, in ascending order, and their values.
    sparse: Option<[Elements; 2]>,
}

#[derive(Clone, Copy)]
struct ElementLayout {
    data_type: DataType,
    components: usize,
    /// Integers stand for fractions of their largest value.
    is_normalized: bool,
}

struct Elements {
    bytes: Bytes,
    layout: ElementLayout,
    stride: usize,
    count: usize,
}

impl Accessor {
    /// `components` is how many numbers an element may have.
    pub fn open(
        source: &Source,
        accessor: &gltf::Accessor,
        components: RangeInclusive<usize>,
    ) -> Result<Self, Diagnostic> {
        let problem = |cause: &str| source.problem("accessors", accessor.index(), cause);
        let count = accessor.count();
        let layout = ElementLayout {
            data_type: accessor.data_type(),
            components: accessor.dimensions().multiplicity(),
            is_normalized: accessor.normalized(),
        };
        if !components.contains(&layout.components) {
            return Err(problem("its `type` is wrong for what it is used as"));
        }
        if count > limits::VERTICES {
            let limit = limits::VERTICES;
            return Err(problem(&format!("it has over {limit} elements, the limit")));
        }
        let elements = |view: View, offset, count, layout| {
            let bytes = source.bytes_of(&view)?;
            Elements::new(bytes, offset, view.stride(), count, layout)
                .ok_or_else(|| problem("it runs past the end of its buffer view"))
        };
        let dense = |view| elements(view, accessor.offset(), count, layout);
        let sparse = |sparse: Sparse| -> Result<_, Diagnostic> {
            let (indices, values, count) = (sparse.indices(), sparse.values(), sparse.count());
            let index_layout = ElementLayout::of_indices(&indices.index_type());
            Ok([
                elements(indices.view(), indices.offset(), count, index_layout)?,
                elements(values.view(), values.offset(), count, layout)?,
            ])
        };
        Ok(Self {
            count,
            dense: accessor.view().map(dense).transpose()?,
            sparse: accessor.sparse().map(sparse).transpose()?,
        })
    }

    /// `index` has to be under `count`. A component that it lacks, such as a colour's alpha, is 1.
    pub fn get<const N: usize>(&self, index: usize) -> [f64; N] {
        if let Some([indices, values]) = &self.sparse
            && let Some(place) = indices.search(index as f64)
        {
            return values.get(place);
        }
        let dense = self.dense.as_ref();
        dense.map_or([0.0; N], |dense| dense.get(index))
    }
}

impl ElementLayout {
    fn of_indices(index_type: &IndexType) -> Self {
        Self {
            data_type: match index_type {
                IndexType::U8 => DataType::U8,
                IndexType::U16 => DataType::U16,
                IndexType::U32 => DataType::U32,
            },
            components: 1,
            is_normalized: false,
        }
    }

    /// The number at the start of `bytes`.
    fn decode(self, bytes: &[u8]) -> f64 {
        let two = || [bytes[0], bytes[1]];
        let four = || [bytes[0], bytes[1], bytes[2], bytes[3]];
        let (value, largest): (f64, f64) = match self.data_type {
            DataType::F32 => return f32::from_le_bytes(four()).into(),
            DataType::I8 => (bytes[0].cast_signed().into(), i8::MAX.into()),
            DataType::U8 => (bytes[0].into(), u8::MAX.into()),
            DataType::I16 => (i16::from_le_bytes(two()).into(), i16::MAX.into()),
            DataType::U16 => (u16::from_le_bytes(two()).into(), u16::MAX.into()),
            DataType::U32 => (u32::from_le_bytes(four()).into(), u32::MAX.into()),
        };
        match self.is_normalized {
            true => (value / largest).max(-1.0),
            false => value,
        }
    }
}

impl Elements {
    /// `None` if they do not fit in `view`.
    fn new(
        view: Bytes,
        offset: usize,
        stride: Option<usize>,
        count: usize,
        layout: ElementLayout,
    ) -> Option<Self> {
        let size = layout.components * layout.data_type.size();
        let stride = stride.unwrap_or(size);
        let length = match count.checked_sub(1) {
            Some(last) => last.checked_mul(stride)?.checked_add(size)?,
            None => 0,
        };
        (offset.checked_add(length)? <= view.len()).then(|| Self {
            bytes: view.slice(offset..),
            layout,
            stride,
            count,
        })
    }

    fn get<const N: usize>(&self, index: usize) -> [f64; N] {
        let (element, size) = (
            &self.bytes[index * self.stride..],
            self.layout.data_type.size(),
        );
        std::array::from_fn(|component| match component < self.layout.components {
            true => self.layout.decode(&element[component * size..]),
            false => 1.0,
        })
    }

    /// The place of `wanted` among ascending scalars.
    fn search(&self, wanted: f64) -> Option<usize> {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            match self.get(middle) {
                [value] if value == wanted => return Some(middle),
                [value] if value < wanted => low = middle + 1,
                _ => high = middle,
            }
        }
        None
    }
}
