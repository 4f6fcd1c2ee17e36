//! What [`rows`](super::rows) paints from: a picture, a stamp's block or one colour.

use fearless_simd::prelude::*;

use super::lanes::{Lanes, load, load_partly, splat};
use super::target::Ahead;
use crate::{Area, Bitmap, Pixel};

/// How many rows ahead a picture is fetched.
const LEAD: usize = 4;

/// Pixels that are taken a row at a time.
pub(super) trait Source<S: Simd> {
    /// The next row, which is `width` wide and at least a vector, as the vector at each column.
    fn next_row(&mut self, simd: S, width: usize) -> impl Fn(u32) -> Lanes<S>;

    /// The first vector of the next row, which may be narrower than that.
    fn next_start(&mut self, simd: S) -> Lanes<S>;
}

impl<S: Simd> Source<S> for Pixel {
    #[inline(always)]
    fn next_row(&mut self, simd: S, _: usize) -> impl Fn(u32) -> Lanes<S> {
        let colors = splat(simd, *self);
        #[inline(always)]
        move |_| colors
    }

    #[inline(always)]
    fn next_start(&mut self, simd: S) -> Lanes<S> {
        splat(simd, *self)
    }
}

/// Rows of pixels. `COLD` ones may not be in the cache, and are fetched ahead.
pub(super) struct Rows<'a, const COLD: bool> {
    pub pixels: &'a [Pixel],
    /// Where the next row starts. 32 bits make each range check one comparison.
    pub at: u32,
    pub per_row: u32,
}

impl<'a> Rows<'a, true> {
    /// Those of `picture`, from the corner of `area`.
    #[inline(always)]
    pub fn of(picture: &'a Bitmap, area: Area) -> Self {
        Self {
            pixels: picture.pixels(),
            at: picture.area().index(area.left, area.top) as u32,
            per_row: picture.area().width() as u32,
        }
    }
}

impl<const COLD: bool> Rows<'_, COLD> {
    #[inline(always)]
    fn advance(&mut self) -> usize {
        let next = self.at.wrapping_add(self.per_row);
        std::mem::replace(&mut self.at, next) as usize
    }
}

impl<S: Simd, const COLD: bool> Source<S> for Rows<'_, COLD> {
    #[inline(always)]
    fn next_row(&mut self, simd: S, width: usize) -> impl Fn(u32) -> Lanes<S> {
        let (at, later) = (self.advance(), Ahead(LEAD as isize * self.per_row as isize));
        let row = &self.pixels[at..at + width];
        #[inline(always)]
        move |x| {
            if COLD {
                later.fetch(simd, row, x);
            }
            load(simd, row, x)
        }
    }

    #[inline(always)]
    fn next_start(&mut self, simd: S) -> Lanes<S> {
        let at = self.advance();
        load_partly(simd, &self.pixels[at..])
    }
}
