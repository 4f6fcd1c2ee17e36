//! The commonest draws need no geometry: whole pixels onto whole pixels.
//!
//! There are so many that their numbers are worked on in vectors, of the kind that every processor has.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x2, i32x4, u64x2};

use super::Part;
use crate::Area;

/// A rectangle of a picture, and where the same of a source is.
#[derive(Clone, Copy, Debug)]
pub struct Whole {
    /// In the picture.
    pub area: Area,
    /// In the source.
    pub part: Part,
    /// From the first to the second.
    pub offset: [i32; 2],
}

impl Whole {
    /// `None` unless all the numbers are whole and within half a million, the size is not negative,
    /// and the rectangle at `from` is within a source of size `sheet`.
    #[inline(always)]
    pub fn new(to: [f64; 2], size: [f64; 2], from: [f64; 2], sheet: [i32; 2]) -> Option<Self> {
        dispatch!(Level::baseline(), simd => whole(simd, [to, size, from], sheet))
    }
}

#[inline(always)]
fn whole<S: Simd>(
    simd: S,
    [to, size, from]: [[f64; 2]; 3],
    [width, height]: [i32; 2],
) -> Option<Whole> {
    // After this is added, a number in range has its integer part in bits 32 to 51 and its
    // fraction below, under a fixed exponent.
    const SHIFTER: f64 = (3 << 19) as f64;
    const INTEGER_BITS: u64 = ((1 << 20) - 1) << 32;
    let shifted = |pair: [f64; 2]| (f64x2::simd_from(simd, pair) + SHIFTER).bitcast::<u64x2<S>>();
    let [to, size, from] = [shifted(to), shifted(size), shifted(from)];
    let zero = u64x2::splat(simd, SHIFTER.to_bits());
    let stray = ((to ^ zero) | (size ^ zero) | (from ^ zero)) & !INTEGER_BITS;
    let integers = |first: u64x2<S>, second: u64x2<S>| {
        first
            .bitcast::<i32x4<S>>()
            .unzip_high(second.bitcast::<i32x4<S>>())
            - (SHIFTER.to_bits() >> 32) as i32
    };
    let (to, from, size) = (integers(to, to), integers(from, from), integers(zero, size));
    let (part, limits) = (
        from + size,
        i32x4::simd_from(simd, [width, height, width, height]),
    );
    let outside = (size | part | (limits - part)) >> 31;
    let fits = (stray.bitcast::<i32x4<S>>() | outside)
        .simd_eq(0)
        .all_true();
    let offset = from - to;
    fits.then(|| Whole {
        area: from_lanes(to + size),
        part: Part::from_bits(part.saturating_narrow(part).bitcast::<u64x2<S>>()[0]),
        offset: [offset[0], offset[1]],
    })
}

/// `area` cut to `bounds`, and the pixels in that, if there are any.
#[inline(always)]
pub(super) fn cut(area: Area, bounds: Area) -> Option<(Area, usize)> {
    dispatch!(Level::baseline(), simd => {
        // With their bits turned over, the far edges are also cut by taking the greater.
        let far = i32x4::simd_from(simd, [0, 0, -1, -1]);
        let cut = (to_lanes(simd, area) ^ far).max(to_lanes(simd, bounds) ^ far) ^ far;
        let pairs = cut.bitcast::<u64x2<_>>();
        let starts = pairs.zip_low(pairs).bitcast::<i32x4<_>>();
        let ends = pairs.zip_high(pairs).bitcast::<i32x4<_>>();
        let size = ends - starts;
        ends.simd_gt(starts).all_true().then(|| (from_lanes(cut), size[0] as u32 as usize * size[1] as u32 as usize))
    })
}

#[inline(always)]
fn to_lanes<S: Simd>(
    simd: S,
    Area {
        left,
        top,
        right,
        bottom,
    }: Area,
) -> i32x4<S> {
    i32x4::simd_from(simd, [left, top, right, bottom])
}

#[inline(always)]
fn from_lanes<S: Simd>(edges: i32x4<S>) -> Area {
    Area::new(edges[0], edges[1], edges[2], edges[3])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_numbers_within_the_source_are_taken() {
        let new = |[x, y, width, height, from_x, from_y]: [f64; 6]| {
            Whole::new([x, y], [width, height], [from_x, from_y], [40, 30])
        };
        let fitting = [-7.0, 500_000.0, 8.0, 9.0, 32.0, 21.0];
        let Whole { area, part, offset } = new(fitting).unwrap();
        assert_eq!(area, Area::new(-7, 500_000, 1, 500_009));
        assert_eq!(
            (part.area(), offset),
            (Area::new(32, 21, 40, 30), [39, -499_979])
        );
        for index in 0..6 {
            let with = |number: f64| {
                new(std::array::from_fn(|at| {
                    if at == index { number } else { fitting[at] }
                }))
            };
            for number in [
                0.5,
                1e-6,
                600_000.0,
                -600_000.0,
                1e300,
                f64::INFINITY,
                f64::NAN,
            ] {
                assert!(with(number).is_none(), "{number} at {index}");
            }
            for number in [-1.0, fitting[index] + 1.0] {
                assert_eq!(with(number).is_some(), index < 2, "{number} at {index}");
            }
        }
    }
}
