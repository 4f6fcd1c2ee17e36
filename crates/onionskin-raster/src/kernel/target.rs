//! The pixels being painted, and the prefetching that keeps them coming.
//!
//! A canvas is larger than the fast caches, and each row of a sprite is on a cache line of its own,
//! so plain blits mostly wait for memory. Kernels therefore ask for the pixels that they will
//! paint later, at a fixed distance from those that they paint now.

use fearless_simd::Simd;

use super::lanes::{MOST_LANES, lanes};
use super::special::prefetch;
use crate::plan::Piece;
use crate::{Area, Pixel};

/// Pieces of up to this many pixels fetch the next piece; larger ones fetch their own later rows.
const SMALL: usize = 48 * 48;

/// Smaller pieces than this are done before memory answers, so they pass over others of
/// about this many pixels in all.
const TINY: usize = 256;

/// About how many pixels ahead those later rows are.
const LEAD: usize = 512;

/// Whole rows of the picture being drawn.
#[derive(Debug)]
pub(crate) struct Target<'a> {
    pub pixels: &'a mut [Pixel],
    pub area: Area,
    pub(super) stride: usize,
    pub(super) ahead: Ahead,
    /// How many pixels on from the corner of this piece is that of one that is painted soon.
    pub(super) to_next: isize,
}

/// How many pixels on from the one being painted is one that will be wanted soon.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ahead(pub isize);

impl<'a> Target<'a> {
    pub fn new(pixels: &'a mut [Pixel], area: Area) -> Self {
        Self {
            pixels,
            area,
            stride: area.width(),
            ahead: Ahead(0),
            to_next: 0,
        }
    }

    /// Chooses what to fetch while `now` is painted, before the pieces that are `left`, the next last.
    /// Draws that follow each other tend to have one shape, so the same part of another is a good guess.
    #[inline(always)]
    pub(super) fn aim(&mut self, now: Area, left: &[Piece]) {
        let (stride, pixels) = (self.stride as isize, now.size());
        let later = left.get(
            left.len()
                .saturating_sub(1 + (TINY >> (pixels | 16).ilog2())),
        );
        self.to_next = later.map_or(0, |Piece { area, .. }| {
            (area.top - now.top) as isize * stride + (area.left - now.left) as isize
        });
        self.ahead = Ahead(match later.is_some() && pixels <= SMALL {
            true => self.to_next,
            false => (1 + (LEAD >> now.width().ilog2()).min(8)) as isize * stride,
        });
    }

    #[inline(always)]
    pub(super) fn index(&self, x: i32, y: i32) -> u32 {
        ((y - self.area.top) as u32)
            .wrapping_mul(self.stride as u32)
            .wrapping_add((x - self.area.left) as u32)
    }

    /// The pixel at `x`, `y` and all that follow it.
    #[inline(always)]
    pub(super) fn from(&mut self, x: i32, y: i32) -> &mut [Pixel] {
        let index = self.index(x, y);
        &mut self.pixels[index as usize..]
    }

    /// Whether a whole vector can be read and written from every pixel of `area`. Kernels rely on it.
    #[inline(always)]
    pub(super) fn has_room(&self, area: Area) -> bool {
        self.index(area.right, area.bottom - 1) as usize + MOST_LANES <= self.pixels.len()
    }

    /// Calls `paint` for the part of `area` that [has room](Self::has_room), and for the rest with
    /// a copy of the last rows in `spare`.
    #[cold]
    pub(super) fn make_room(
        &mut self,
        area: Area,
        spare: &mut Vec<Pixel>,
        paint: &mut dyn FnMut(&mut Target<'_>, Area),
    ) {
        let top = area
            .top
            .max(self.area.bottom - MOST_LANES.div_ceil(self.stride) as i32);
        if area.top < top {
            paint(self, area.with_rows(area.top, top));
        }
        let last_rows = self.area.with_rows(top, self.area.bottom);
        let pixels = self.from(last_rows.left, top);
        spare.clear();
        spare.extend_from_slice(pixels);
        spare.extend([Pixel::default(); MOST_LANES]);
        paint(
            &mut Target::new(spare, last_rows),
            area.with_rows(top, area.bottom),
        );
        pixels.copy_from_slice(&spare[..pixels.len()]);
    }
}

impl Ahead {
    /// Fetches the counterpart of the pixel `at` in `pixels`.
    #[inline(always)]
    pub fn fetch<S: Simd>(self, simd: S, pixels: &[Pixel], at: u32) {
        prefetch(
            simd,
            pixels
                .as_ptr()
                .wrapping_offset(self.0)
                .wrapping_add(at as usize),
        );
    }

    /// Fetches the counterparts of both ends of the vector there.
    #[inline(always)]
    pub fn fetch_ends<S: Simd>(self, simd: S, pixels: &[Pixel], at: u32) {
        self.fetch(simd, pixels, at);
        Self(self.0 + lanes::<S>() as isize - 1).fetch(simd, pixels, at);
    }
}
