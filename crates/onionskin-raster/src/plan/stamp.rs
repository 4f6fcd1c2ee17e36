//! A sprite laid out for painting, so that its clear parts cost no memory traffic.
//!
//! A small one is the box around what shows, whose rows all take the same steps. Any other is the
//! runs of pixels that show, each with its place on the canvas, so painting it is a flat loop.

use super::sprites::Purpose;
use crate::bitmap::all_opaque;
use crate::kernel::lanes::{MOST_LANES, to_cache_line};
use crate::kernel::rows::narrow_width;
use crate::{Area, Bitmap, Pixel};

/// The most pixels in a rectangle that becomes a stamp.
const LARGEST: usize = 1 << 16;

/// From this width on, a stamp has longer runs, and its opaque ones are worth a loop of their own.
const WIDE: usize = 48;

/// So are those of a narrower stamp whose rows have room for this many.
const FEWEST_RUNS: usize = 4;

/// Up to this width, vectors are no longer than this, and so touch fewer cache lines.
const NARROW: usize = 8;

#[derive(Debug)]
pub(crate) enum Stamp {
    Packed(Packed),
    Runs(Runs),
}

#[derive(Debug)]
pub(crate) struct Packed {
    /// From the sprite's corner, and from one vector to [`narrow_width`] wide.
    pub area: Area,
    pub opaque: bool,
    pub per_row: u32,
    pub pixels: Aligned,
}

#[derive(Debug)]
pub(crate) struct Runs {
    /// The pixels in each: one vector, or a narrower one, or [`MOST_LANES`].
    pub length: usize,
    /// For each row and one more, its first run in each of `lists`.
    rows: Vec<[u32; 2]>,
    /// Those that have to be blended, and those that are opaque: how many pixels after the sprite's
    /// corner each goes, and their pixels.
    lists: [(Vec<u32>, Aligned); 2],
}

/// Pixels that start on a cache line.
#[derive(Debug)]
pub(crate) struct Aligned {
    pub padded: Vec<Pixel>,
    pub padding: usize,
}

impl Stamp {
    /// A wide rectangle with nothing to leave out is painted as quickly from where it is.
    pub(super) fn is_worthwhile(rect: Area, lanes: usize, opaque: bool) -> bool {
        rect.len() <= LARGEST && !(opaque && rect.width() > narrow_width(lanes))
    }

    /// The stamp of the pixels `rect` of `source`, for vectors of `lanes` and rows of `stride`.
    pub(super) fn new(
        source: &Bitmap,
        rect: Area,
        [lanes, stride]: [usize; 2],
        purpose: Purpose,
    ) -> Self {
        // Only source-over has loops for packed stamps.
        let packed = (purpose != Purpose::Blended).then(|| Packed::new(source, rect, lanes));
        let runs = || Runs::new(source, rect, [lanes, stride], purpose == Purpose::Plain);
        packed
            .flatten()
            .map_or_else(|| Self::Runs(runs()), Self::Packed)
    }

    /// The memory that it holds.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Packed(packed) => packed.pixels.bytes(),
                Self::Runs(Runs { rows, lists, .. }) => {
                    let bytes = |(offsets, pixels): &(Vec<u32>, Aligned)| {
                        size_of_val(&offsets[..]) + pixels.bytes()
                    };
                    size_of_val(&rows[..]) + lists.iter().map(bytes).sum::<usize>()
                }
            }
    }
}

fn shows(pixel: &Pixel) -> bool {
    *pixel != [0; 4]
}

/// The pixels in a vector for a sprite of this width.
fn vector_for(width: usize, lanes: usize) -> usize {
    if width <= NARROW {
        lanes.min(NARROW)
    } else {
        lanes
    }
}

impl Packed {
    /// `None` if what shows is too wide, or leaves too much of its box clear.
    fn new(source: &Bitmap, rect: Area, lanes: usize) -> Option<Self> {
        let spans = (0..).zip(source.rows(rect)).filter_map(|(y, row)| {
            let (first, last) = (row.iter().position(shows)?, row.iter().rposition(shows)?);
            Some(Area::new(first as i32, y, last as i32 + 1, y + 1))
        });
        let shown = spans.reduce(Area::union)?;
        if shown.width() > narrow_width(lanes) {
            return None;
        }
        let vector = vector_for(shown.width(), lanes);
        let (width, per_row) = (
            shown.width().max(vector),
            shown.width().next_multiple_of(vector),
        );
        let rows = source.rows(shown.moved(rect.left, rect.top));
        let vectors = rows.clone().flat_map(|row| row.chunks(vector));
        let showing = vectors.filter(|pixels| pixels.iter().any(shows)).count();
        // A vector of a run takes about half as long again.
        if 3 * showing * vector < 2 * per_row * shown.height() {
            return None;
        }
        let mut pixels = Vec::with_capacity(per_row * shown.height());
        for row in rows.clone() {
            pixels.extend_from_slice(row);
            pixels.resize(pixels.len() + per_row - row.len(), [0; 4]);
        }
        Some(Self {
            area: Area {
                right: shown.left + width as i32,
                ..shown
            },
            opaque: width == shown.width() && rows.into_iter().all(all_opaque),
            per_row: per_row as u32,
            pixels: Aligned::new(&pixels),
        })
    }
}

impl Runs {
    /// Those for `plain` draws may paint an opaque pixel twice.
    fn new(source: &Bitmap, rect: Area, [lanes, stride]: [usize; 2], plain: bool) -> Self {
        let wide = rect.width() >= WIDE;
        let length = if wide {
            MOST_LANES
        } else {
            vector_for(rect.width(), lanes)
        };
        let copies = wide || rect.width() >= FEWEST_RUNS * length;
        let mut rows = Vec::with_capacity(rect.height() + 1);
        let mut lists = <[(Vec<u32>, Vec<Pixel>); 2]>::default();
        let ends =
            |lists: &[(Vec<u32>, _); 2]| lists.each_ref().map(|(offsets, _)| offsets.len() as u32);
        for (y, row) in source.rows(rect).enumerate() {
            rows.push(ends(&lists));
            let mut x = 0;
            while let Some(clear) = row.get(x..).and_then(|rest| rest.iter().position(shows)) {
                x += clear;
                // A last run that reaches back can be copied, where a padded one would be blended.
                if let Some(last) = row
                    .len()
                    .checked_sub(length)
                    .filter(|&last| plain && last < x && all_opaque(&row[last..]))
                {
                    x = last;
                }
                let run = &row[x..row.len().min(x + length)];
                let (offsets, pixels) =
                    &mut lists[usize::from(copies && run.len() == length && all_opaque(run))];
                offsets.push((y * stride + x) as u32);
                pixels.extend_from_slice(run);
                pixels.resize(offsets.len() * length, [0; 4]);
                x += length;
            }
        }
        rows.push(ends(&lists));
        Self {
            length,
            rows,
            lists: lists.map(|(offsets, pixels)| (offsets, Aligned::new(&pixels))),
        }
    }

    /// The offsets and the pixels of those in `count` rows from row `first`: those to blend, and
    /// those that are opaque.
    #[inline(always)]
    pub fn in_rows(&self, first: usize, count: usize) -> [(&[u32], &[Pixel]); 2] {
        let (start, end) = (self.rows[first], self.rows[first + count]);
        [
            self.between(0, start[0], end[0]),
            self.between(1, start[1], end[1]),
        ]
    }

    #[inline(always)]
    fn between(&self, list: usize, start: u32, end: u32) -> (&[u32], &[Pixel]) {
        let (offsets, pixels) = &self.lists[list];
        (
            &offsets[start as usize..end as usize],
            &pixels.as_slice()[start as usize * self.length..],
        )
    }
}

impl Aligned {
    fn new(pixels: &[Pixel]) -> Self {
        let mut padded: Vec<Pixel> = Vec::with_capacity(pixels.len() + MOST_LANES);
        let padding = to_cache_line(padded.as_ptr());
        padded.resize(padding, [0; 4]);
        padded.extend_from_slice(pixels);
        Self { padded, padding }
    }

    #[inline(always)]
    fn as_slice(&self) -> &[Pixel] {
        &self.padded[self.padding..]
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.padded[..])
    }
}
