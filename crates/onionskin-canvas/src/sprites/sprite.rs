//! Picking one sprite from a sheet, and drawing it.

use super::{SpriteSheet, names_near};
use crate::{Context, Mistake, Placement};

/// One picture of a [`SpriteSheet`], as [`SpriteId::locate`] finds it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    pub(super) page: u32,
    /// The x, y, width and height of its pixels in the page.
    pub(super) stored: [u32; 4],
    /// How much was trimmed from its left and its top.
    pub(super) trimmed: [u32; 2],
    pub(super) size: [u32; 2],
    pub(super) pivot: Option<[f64; 2]>,
}

impl Sprite {
    /// Its width and height before any trimming.
    pub fn size(&self) -> (u32, u32) {
        self.size.into()
    }

    /// The pivot that its atlas gives it, in pixels from its top left corner.
    pub fn pivot(&self) -> Option<[f64; 2]> {
        self.pivot
    }

    #[inline(always)]
    pub(super) fn whole(stored: [u32; 4]) -> Self {
        Self {
            page: 0,
            stored,
            trimmed: [0; 2],
            size: [stored[2], stored[3]],
            pivot: None,
        }
    }

    /// Turns a stretch of the untrimmed sprite into one of its page; `None` if no pixels are left.
    #[inline(always)]
    fn in_page(&self, [sx, sy, sw, sh, dx, dy, dw, dh]: [f64; 8]) -> Option<[f64; 8]> {
        let [x, y, width, height] = self.stored;
        let (x, y, width, height) = (x.into(), y.into(), width.into(), height.into());
        if self.trimmed == [0; 2] && sx == 0.0 && sy == 0.0 && sw == width && sh == height {
            return Some([x, y, sw, sh, dx, dy, dw, dh]);
        }
        let [sx, sw, dx, dw] = cut([sx, sw, dx, dw], self.trimmed[0].into(), width)?;
        let [sy, sh, dy, dh] = cut([sy, sh, dy, dh], self.trimmed[1].into(), height)?;
        Some([x + sx, y + sy, sw, sh, dx, dy, dw, dh])
    }
}

/// Along one axis, cuts a source to the `length` pixels from `start`, and its destination in
/// proportion. The source then counts from `start`.
fn cut(spans: [f64; 4], start: f64, length: f64) -> Option<[f64; 4]> {
    if !crate::matrix::all_finite(spans) {
        // Drawing it gives the warning.
        return Some(spans);
    }
    let [from, taken, to, covered] = spans;
    let (from, to) = (from + taken.min(0.0), to + covered.min(0.0));
    let (first, end) = (from.max(start), (from + taken.abs()).min(start + length));
    let (kept, scale) = (end - first, (covered / taken).abs());
    (kept > 0.0).then_some([
        first - start,
        kept,
        to + (first - from) * scale,
        kept * scale,
    ])
}

/// What picks a sprite from a sheet: a cell's number (`usize`, `u32`, `i32`, `u16` or `u8`), a
/// region's name (`&str` or `String`), or an animation that is [`Playing`](super::Playing).
pub trait SpriteId {
    /// The sprite, or the mistake of asking for it.
    fn locate(self, sheet: &SpriteSheet) -> Result<Sprite, Mistake>;
}

impl SpriteId for usize {
    #[inline(always)]
    fn locate(self, sheet: &SpriteSheet) -> Result<Sprite, Mistake> {
        let [columns, rows] = sheet.cells;
        if self < columns as usize * rows as usize {
            let (column, row) = (self as u32 % columns, self as u32 / columns);
            return Ok(Sprite::whole(sheet.grid.cell(column, row)));
        }
        let frame = sheet.frames.get(self).copied();
        frame.ok_or_else(|| Mistake::MissingCell {
            index: self,
            count: sheet.cell_count(),
        })
    }
}

impl SpriteId for i32 {
    #[inline(always)]
    fn locate(self, sheet: &SpriteSheet) -> Result<Sprite, Mistake> {
        let index = usize::try_from(self).map_err(|_| Mistake::NegativeCell(self))?;
        index.locate(sheet)
    }
}

impl SpriteId for &str {
    fn locate(self, sheet: &SpriteSheet) -> Result<Sprite, Mistake> {
        let region = sheet.regions.get(self).copied();
        region.ok_or_else(|| Mistake::MissingRegion {
            name: self.to_owned(),
            known: names_near(self, &sheet.regions),
        })
    }
}

/// Makes each type pick what the id that it converts to would.
macro_rules! same_as {
    ($($kind:ty: |$id:ident| $other:expr;)*) => {$(
        impl SpriteId for $kind {
            #[inline(always)]
            fn locate(self, sheet: &SpriteSheet) -> Result<Sprite, Mistake> {
                let $id = self;
                $other.locate(sheet)
            }
        }
    )*};
}
same_as! {
    u32: |id| id as usize;
    u16: |id| usize::from(id);
    u8: |id| usize::from(id);
    String: |id| id.as_str();
    &String: |id| id.as_str();
}

/// # Sprites
impl Context {
    /// Draws a sprite of `sheet` as [`draw_image`](Self::draw_image) would draw an image of that
    /// size: at `(x, y)`, stretched to `(x, y, width, height)`, or in a [`Pose`](crate::Pose).
    /// A frame that its atlas trimmed is drawn as if it were whole.
    ///
    /// A sprite that the sheet lacks draws nothing, and is a warning.
    #[inline(always)]
    #[track_caller]
    pub fn draw_sprite(&mut self, sheet: &SpriteSheet, sprite: impl SpriteId, at: impl Placement) {
        let sprite = match sprite.locate(sheet) {
            Ok(sprite) => sprite,
            Err(mistake) => return self.warn(mistake),
        };
        let size = [f64::from(sprite.size[0]), f64::from(sprite.size[1])];
        let matrix = at.pose().map(|pose| pose.matrix(size, sprite.pivot));
        if let Some(numbers) = sprite.in_page(at.rectangles(size[0], size[1])) {
            self.draw_part(&sheet.pages[sprite.page as usize], numbers, matrix);
        }
    }
}
