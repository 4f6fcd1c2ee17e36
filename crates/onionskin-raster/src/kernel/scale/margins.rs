//! Finds the clear rows above and below a scaled sprite from its source's opacity, before any is mixed.

use std::ops::Range;

use fearless_simd::Simd;

use crate::plan::Opacity;
use crate::{Area, Bitmap, Filter, Sampling, Wrap};

/// With fewer source rows than this, mixing them all is quicker than looking.
const FEWEST_ROWS: usize = 24;

#[derive(Clone, Copy)]
pub(super) struct Margins<'a> {
    opacity: &'a Opacity,
    sampling: &'a Sampling,
}

impl<'a> Margins<'a> {
    /// For a strip that reads this many `rows` of `source`. `None` if they are not worth finding.
    #[inline(always)]
    pub fn new(source: &'a Bitmap, sampling: &'a Sampling, rows: usize) -> Option<Self> {
        let Sampling { u, v, .. } = sampling;
        if rows < FEWEST_ROWS || v.per_y <= 0 || (u.wrap, v.wrap) != (Wrap::Clamp, Wrap::Clamp) {
            return None;
        }
        let opacity = source.opacity(0)?;
        Some(Self { opacity, sampling })
    }

    /// The rows of `part`, counted from its top, that are between the margins, if that is known.
    #[inline(always)]
    pub fn within<S: Simd>(self, simd: S, part: Area) -> Option<Range<usize>> {
        let (read, v) = (self.sampling.footprint(part), &self.sampling.v);
        let visible = self.opacity.visible_rows(simd, read)?;
        if visible.is_empty() {
            return Some(0..0);
        }
        let first_to_reach = |row: i32| {
            let distance = ((i64::from(row) << 32) - v.at(0, part.top)).max(0) as u64;
            (distance.div_ceil(v.per_y as u64) as usize).min(part.height())
        };
        // Past either end of what is read, the row there goes on.
        let mut rows = 0..part.height();
        if visible.start > read.top {
            let mixes_next = i32::from(self.sampling.filter != Filter::Nearest);
            rows.start = first_to_reach(visible.start - mixes_next);
        }
        if visible.end < read.bottom {
            rows.end = first_to_reach(visible.end);
        }
        Some(rows)
    }
}
