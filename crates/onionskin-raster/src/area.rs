//! Rectangles in device space, in whole pixels and in 256ths of a pixel.

/// A rectangle of whole pixels. The right and bottom edges are outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Area {
    /// The first column.
    pub left: i32,
    /// The first row.
    pub top: i32,
    /// One past the last column.
    pub right: i32,
    /// One past the last row.
    pub bottom: i32,
}

impl Area {
    /// The area between these edges.
    #[inline]
    pub const fn new(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self {
            left,
            top,
            right,
            bottom,
        }
    }

    /// The area of a picture of this size.
    #[inline]
    pub const fn of_size(width: u32, height: u32) -> Self {
        Self::new(0, 0, width as i32, height as i32)
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> usize {
        (self.right - self.left).max(0) as usize
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> usize {
        (self.bottom - self.top).max(0) as usize
    }

    /// The number of pixels.
    #[inline]
    pub fn len(self) -> usize {
        self.width() * self.height()
    }

    /// As [`len`](Self::len), and quicker, for one that is not empty.
    #[inline(always)]
    pub(crate) fn size(self) -> usize {
        (self.right - self.left) as u32 as usize * (self.bottom - self.top) as u32 as usize
    }

    /// Whether there are no pixels.
    #[inline]
    pub fn is_empty(self) -> bool {
        (self.right <= self.left) | (self.bottom <= self.top)
    }

    /// Whether the pixel at `x`, `y` is inside.
    #[inline]
    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    /// The pixels that are in both areas.
    #[inline]
    #[must_use]
    pub fn intersect(self, other: Self) -> Self {
        Self::new(
            self.left.max(other.left),
            self.top.max(other.top),
            self.right.min(other.right),
            self.bottom.min(other.bottom),
        )
    }

    /// The smallest area that holds the pixels of both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (_, true) => self,
            (true, _) => other,
            _ => Self::new(
                self.left.min(other.left),
                self.top.min(other.top),
                self.right.max(other.right),
                self.bottom.max(other.bottom),
            ),
        }
    }

    /// The area moved right by `dx` and down by `dy`.
    #[inline]
    #[must_use]
    pub fn moved(self, dx: i32, dy: i32) -> Self {
        Self::new(
            self.left + dx,
            self.top + dy,
            self.right + dx,
            self.bottom + dy,
        )
    }

    /// The area with `margin` more pixels on every side.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: i32) -> Self {
        Self::new(
            self.left - margin,
            self.top - margin,
            self.right + margin,
            self.bottom + margin,
        )
    }

    /// The same columns on other rows.
    #[inline]
    #[must_use]
    pub fn with_rows(self, top: i32, bottom: i32) -> Self {
        Self {
            top,
            bottom,
            ..self
        }
    }

    /// Where the pixel at `x`, `y` is in a buffer that holds this area row by row.
    #[inline]
    pub fn index(self, x: i32, y: i32) -> usize {
        (y - self.top) as usize * self.width() + (x - self.left) as usize
    }
}

/// A rectangle with its edges in 256ths of a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FineRect(pub Area);

impl FineRect {
    /// The rectangle with these edges in pixels (left, top, right, bottom), cut to `bounds`.
    #[inline]
    pub fn new([left, top, right, bottom]: [f64; 4], bounds: Area) -> Self {
        let edges = Area::new(fine(left), fine(top), fine(right), fine(bottom));
        Self(edges.intersect(Self::from(bounds).0))
    }

    /// The pixels that the rectangle touches.
    #[inline]
    pub fn touched(self) -> Area {
        if self.0.is_empty() {
            return Area::default();
        }
        let Area {
            left,
            top,
            right,
            bottom,
        } = self.0;
        Area::new(left >> 8, top >> 8, (right + 255) >> 8, (bottom + 255) >> 8)
    }

    /// The pixels that the rectangle covers completely.
    #[inline]
    pub fn filled(self) -> Area {
        let Area {
            left,
            top,
            right,
            bottom,
        } = self.0;
        Area::new((left + 255) >> 8, (top + 255) >> 8, right >> 8, bottom >> 8)
    }

    /// How many 256ths of row `y` lie between the top and the bottom.
    #[inline]
    pub(crate) fn height_in_row(self, y: i32) -> i32 {
        (self.0.bottom.min((y + 1) << 8) - self.0.top.max(y << 8)).max(0)
    }

    /// How many 256ths of column `x` lie between the left and the right.
    #[inline]
    pub(crate) fn width_in_column(self, x: i32) -> i32 {
        (self.0.right.min((x + 1) << 8) - self.0.left.max(x << 8)).max(0)
    }
}

impl From<Area> for FineRect {
    #[inline]
    fn from(area: Area) -> Self {
        Self(Area::new(
            area.left << 8,
            area.top << 8,
            area.right << 8,
            area.bottom << 8,
        ))
    }
}

/// The most pixels from the origin that leave room for arithmetic in 256ths.
pub(crate) const REACH: f64 = (1 << 20) as f64;

/// Adding this leaves no bits for a fraction, and so the nearest whole number in the low word.
pub(crate) const ROUNDER: f64 = (3u64 << 51) as f64;

/// A coordinate in pixels as the nearest 256th, held within [`REACH`].
#[inline]
pub(crate) fn fine(pixels: f64) -> i32 {
    let low_enough = if pixels < REACH { pixels } else { REACH };
    let held = if low_enough > -REACH {
        low_enough
    } else {
        -REACH
    };
    nearest(held * 256.0)
}

/// The whole number nearest to `number`, which is within the range of the result.
#[inline(always)]
pub fn nearest(number: f64) -> i32 {
    (number + ROUNDER).to_bits() as i32
}
