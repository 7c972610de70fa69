//! The coverage mask: one bit for each pixel, set once an opaque polygon has covered its centre.
//!
//! The bits are kept in *tiles* of 32 by 8 pixels, one row to each lane of a vector, so that eight
//! rows are scan-converted and tested at once. A row of tiles is a *band*. Over them lies a coarse
//! level of one bit for each tile, so that most tests never read a tile.

use std::ops::Range;

use bytemuck::cast;
use glam::{UVec2, Vec2};

use wide::{f32x8, u32x8};

use super::outline::Outline;

/// Pixels.
const TILE: UVec2 = UVec2::new(u32::BITS, 8);
/// Pixels. A band's tiles have to fit the bits of one word.
pub const LONGEST_SIDE: u32 = TILE.x * u64::BITS;

/// The heights of a band's pixel centres.
const ROW_CENTRES: f32x8 = f32x8::from_array([0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5]);

/// The pixels from `start` up to, but not including, `end`. Row 0 is at the bottom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PixelRect {
    pub start: UVec2,
    pub end: UVec2,
}

#[derive(Default)]
pub struct CoverageMask {
    size: UVec2,
    tiles_across: u32,
    /// The lowest bit of a lane is the leftmost pixel. Bits beyond the picture are always set.
    tiles: Vec<u32x8>,
    /// The coarse level: for each band, a bit for each tile that still has a clear pixel.
    open_tiles: Vec<u64>,
    /// Bits that [`Self::commit`] is to set, each with its tile's column and band.
    pending: Vec<(UVec2, u32x8)>,
}

impl PixelRect {
    fn bands(&self) -> Range<u32> {
        self.start.y / TILE.y..self.end.y.div_ceil(TILE.y)
    }

    /// A bit for each column of tiles that it reaches into.
    fn columns(&self) -> u64 {
        columns_between(self.start.x / TILE.x, (self.end.x - 1) / TILE.x)
    }

    /// Its pixels in one tile.
    fn bits_in(&self, column: u32, band: u32) -> u32x8 {
        let from = |x: u32| u32::MAX.unbounded_shl(x.saturating_sub(column * TILE.x));
        let heights = ROW_CENTRES + (band * TILE.y) as f32;
        let rows = heights.simd_gt(self.start.y as f32) & heights.simd_lt(self.end.y as f32);
        u32x8::splat(from(self.start.x) & !from(self.end.x)) & rows.to_bits()
    }
}

impl CoverageMask {
    /// Clears every pixel. Neither side of `size` is 0, or over [`LONGEST_SIDE`].
    pub fn reset(&mut self, size: UVec2) {
        self.size = size;
        self.tiles_across = size.x.div_ceil(TILE.x);
        self.tiles.clear();
        self.open_tiles.clear();
        let whole = PixelRect {
            start: UVec2::ZERO,
            end: size,
        };
        for band in whole.bands() {
            let beyond = |column| !whole.bits_in(column, band);
            self.tiles.extend((0..self.tiles_across).map(beyond));
            self.open_tiles.push(whole.columns());
        }
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The pixels whose centres lie between two points, if there are any.
    pub fn pixels_between(&self, min: Vec2, max: Vec2) -> Option<PixelRect> {
        let nearest = |point: Vec2| (point + 0.5).as_uvec2().min(self.size);
        let (start, end) = (nearest(min), nearest(max));
        start.cmplt(end).all().then_some(PixelRect { start, end })
    }

    pub fn has_clear_pixel(&self, rect: &PixelRect) -> bool {
        let columns = rect.columns();
        rect.bands().any(|band| {
            set_bits(self.open_tiles[band as usize] & columns)
                .any(|column| self.has_clear_among(column, band, rect.bits_in(column, band)))
        })
    }

    /// Whether an outline, which lies within `rect`, covers the centre of a clear pixel. If
    /// `fills`, the next [`Self::commit`] sets its pixels.
    pub fn rasterise(&mut self, outline: &Outline, rect: &PixelRect, fills: bool) -> bool {
        let edges = outline.edges();
        let (columns, mut shows) = (rect.columns(), false);
        for band in rect.bands() {
            let open = self.open_tiles[band as usize] & columns;
            if open == 0 {
                continue;
            }
            let (left, right) = edges.spans(ROW_CENTRES + (band * TILE.y) as f32);
            for column in set_bits(open & columns_reached(left, right, open)) {
                let tile_left = (column * TILE.x) as f32;
                let bits = bits_from(left - tile_left) & !bits_from(right - tile_left);
                if !self.has_clear_among(column, band, bits) {
                    continue;
                }
                if !fills {
                    return true;
                }
                shows = true;
                self.pending.push((UVec2::new(column, band), bits));
            }
        }
        shows
    }

    /// Sets the pixels of the polygons that were rasterised since the last call. Until then they
    /// do not hide each other, as polygons in one plane must not: the depth test chooses among them.
    pub fn commit(&mut self) {
        for (place, bits) in self.pending.drain(..) {
            let tile = &mut self.tiles[(place.y * self.tiles_across + place.x) as usize];
            *tile |= bits;
            let is_full = *tile == u32x8::MAX;
            self.open_tiles[place.y as usize] &= !(u64::from(is_full) << place.x);
        }
    }

    /// A few rectangles that hold every clear pixel. There are none if the picture is covered.
    pub fn clear_parts(&self) -> impl Iterator<Item = PixelRect> {
        /// Bands to each rectangle. More rectangles fit better, but each costs two triangles.
        const STRIP: usize = 4;
        let strips = (0..).step_by(STRIP).zip(self.open_tiles.chunks(STRIP));
        strips.filter_map(|(first_band, bands): (u32, _)| {
            let is_open = |band: &u64| *band != 0;
            let lowest = first_band + bands.iter().position(is_open)? as u32;
            let highest = first_band + bands.iter().rposition(is_open)? as u32;
            let columns = bands.iter().fold(0, |all, band| all | band);
            let end = UVec2::new(u64::BITS - columns.leading_zeros(), highest + 1);
            Some(PixelRect {
                start: UVec2::new(columns.trailing_zeros(), lowest) * TILE,
                end: (end * TILE).min(self.size),
            })
        })
    }

    pub fn is_set(&self, pixel: UVec2) -> bool {
        let (place, within) = (pixel / TILE, pixel % TILE);
        self.tile(place.x, place.y).as_array()[within.y as usize] >> within.x & 1 != 0
    }

    fn tile(&self, column: u32, band: u32) -> u32x8 {
        self.tiles[(band * self.tiles_across + column) as usize]
    }

    fn has_clear_among(&self, column: u32, band: u32, bits: u32x8) -> bool {
        bits & !self.tile(column, band) != u32x8::ZERO
    }
}

/// The columns of tiles that some spans reach into. If few are `open`, it is quicker to try them.
fn columns_reached(left: f32x8, right: f32x8, open: u64) -> u64 {
    if open >> open.trailing_zeros() < 0b100 {
        return open;
    }
    let column = |x: f32| (x as u32 / TILE.x).min(u64::BITS - 1);
    let left = left.simd_lt(right).bitselect(left, f32x8::INFINITY);
    columns_between(
        column(left.fast_reduce_min()),
        column(right.fast_reduce_max()),
    )
}

/// The bits from `first` to `last`, with both.
fn columns_between(first: u32, last: u32) -> u64 {
    (u64::MAX << first) & (u64::MAX >> (u64::BITS - 1 - last))
}

/// In each row of a tile, the pixels whose centres are to the right of `x`.
///
/// That is all ones, shifted left by `x` rounded. Older processors cannot shift each lane by a
/// different amount, but the same bits are the integer -2^x, which is easy to build as a float.
fn bits_from(x: f32x8) -> u32x8 {
    const MANTISSA_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    /// Adding this to a small number rounds it, and leaves it in the lowest bits of the mantissa.
    const ROUNDER: f32 = (1 << MANTISSA_BITS) as f32;
    const WIDTH: f32 = TILE.x as f32;
    let shift = x.fast_max(f32x8::ZERO).fast_min(f32x8::splat(WIDTH)) + ROUNDER;
    let exponent = shift.to_bits() << MANTISSA_BITS;
    let power = f32x8::from_bits(f32x8::splat(-1.0).to_bits() + exponent);
    cast::<_, u32x8>(power.fast_trunc_int()) & shift.simd_lt(ROUNDER + WIDTH).to_bits()
}

/// The places of a word's set bits, lowest first.
fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        lowest
    })
}
