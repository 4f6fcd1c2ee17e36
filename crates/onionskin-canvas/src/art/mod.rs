//! Vector art as plain data: what an SVG image and a colour glyph both are. `paint::art` draws it.

mod gradient;

use std::sync::Arc;

use onionskin_raster::{Bitmap, Blend, Fingerprint, Rule};

pub(crate) use gradient::{ColorLine, Spread};

use crate::Matrix;
use crate::matrix::{NO_BOUNDS, widen};
use crate::path::{LineStyle, Path};
use crate::style::Ink;

/// Left, top, right and bottom.
pub(crate) type Rect = [f64; 4];

pub(crate) const EVERYWHERE: Rect = [f64::MIN, f64::MIN, f64::MAX, f64::MAX];

/// A picture that is sharp at any scale.
pub(crate) struct Art {
    pub root: Group,
    /// Nothing is painted outside this.
    pub bounds: Rect,
    /// How many segments and items it has, as a measure of the work of painting it.
    pub pieces: usize,
    /// No other art has it.
    pub fingerprint: Fingerprint,
}

pub(crate) enum Item {
    Mark(Mark),
    /// At its own size, and smoothed or not.
    Picture(Arc<Bitmap>, bool),
    Group(Box<Group>),
}

/// A path, filled or stroked.
pub(crate) struct Mark {
    pub path: Arc<Path>,
    pub rule: Rule,
    /// `None` for a fill.
    pub pen: Option<LineStyle>,
    pub brush: Brush,
    pub opacity: f64,
    /// Whether each pixel is covered wholly or not at all.
    pub hard: bool,
}

pub(crate) enum Brush {
    Ink(Ink),
    /// Art from the origin to this width and height, repeated, under a transform.
    #[cfg(feature = "svg")]
    Tile(Box<Group>, [f64; 2], Matrix),
}

/// Items that go through these steps together, in the order of the fields.
pub(crate) struct Group {
    pub items: Vec<Item>,
    #[cfg(feature = "svg")]
    pub filters: Vec<usvg::filtra_types::Filter<()>>,
    pub clip: Option<(Arc<Path>, Rule)>,
    pub masks: Vec<Mask>,
    pub transform: Matrix,
    pub opacity: f64,
    pub blend: Blend,
    /// Whether its items blend only with each other even when nothing else makes them.
    pub isolated: bool,
}

/// Art that says how much of a group shows.
pub(crate) struct Mask {
    pub art: Group,
    /// By its luminance, rather than by its alpha.
    pub luminance: bool,
}

impl Art {
    pub fn new(root: Group) -> Self {
        Self {
            bounds: root.bounds(),
            pieces: root.pieces(),
            fingerprint: Fingerprint::unique(),
            root,
        }
    }
}

impl Mark {
    /// A plain fill.
    pub fn fill(path: Arc<Path>, ink: Ink) -> Self {
        Self {
            path,
            rule: Rule::NonZero,
            pen: None,
            brush: Brush::Ink(ink),
            opacity: 1.0,
            hard: false,
        }
    }

    pub fn bounds(&self) -> Rect {
        let [left, top, right, bottom] = self.path.bounds();
        let reach = self.pen.as_ref().map_or(0.0, LineStyle::reach);
        [left - reach, top - reach, right + reach, bottom + reach]
    }
}

impl Group {
    /// `items` under `transform`, and no more.
    pub fn new(transform: Matrix, items: Vec<Item>) -> Self {
        Self {
            items,
            #[cfg(feature = "svg")]
            filters: Vec::new(),
            clip: None,
            masks: Vec::new(),
            transform,
            opacity: 1.0,
            blend: Blend::SourceOver,
            isolated: false,
        }
    }

    /// Whether its items have to be painted by themselves first.
    pub fn needs_layer(&self) -> bool {
        #[cfg(feature = "svg")]
        if !self.filters.is_empty() {
            return true;
        }
        self.isolated
            || self.opacity < 1.0
            || self.blend != Blend::SourceOver
            || !self.masks.is_empty()
    }

    /// A box around what it paints, after its transform.
    fn bounds(&self) -> Rect {
        let boxes = self.items.iter().map(|item| match item {
            Item::Mark(mark) => mark.bounds(),
            Item::Picture(bitmap, _) => crate::matrix::edges(bitmap.area()),
            Item::Group(group) => group.bounds(),
        });
        let mut all = boxes.fold(NO_BOUNDS, union);
        #[cfg(feature = "svg")]
        if let Some(last) = self.filters.last() {
            all = edges_of(last.region);
        }
        if let Some((path, _)) = &self.clip {
            all = overlap(all, path.bounds());
        }
        match has_area(all) {
            true => self.transform.bounds(all),
            false => NO_BOUNDS,
        }
    }

    fn pieces(&self) -> usize {
        let own = self.items.iter().map(|item| match item {
            Item::Mark(mark) => mark.path.len(),
            Item::Picture(bitmap, _) => bitmap.area().len() / 256,
            Item::Group(group) => group.pieces(),
        });
        let masks = self.masks.iter().map(|mask| mask.art.pieces());
        1 + own.chain(masks).sum::<usize>()
    }
}

/// The path around `rect`, under `transform`.
pub(crate) fn rect_path([left, top, right, bottom]: Rect, transform: Matrix) -> Arc<Path> {
    let mut path = Path::default();
    path.pen(transform)
        .rect(left, top, right - left, bottom - top);
    Arc::new(path)
}

pub(crate) fn has_area([left, top, right, bottom]: Rect) -> bool {
    left < right && top < bottom
}

/// The box around both. One with no area adds nothing.
pub(crate) fn union(all: Rect, more @ [left, top, right, bottom]: Rect) -> Rect {
    match has_area(more) {
        true => widen(widen(all, [left, top]), [right, bottom]),
        false => all,
    }
}

/// What is in both, which may have no area.
pub(crate) fn overlap(a: Rect, b: Rect) -> Rect {
    [
        a[0].max(b[0]),
        a[1].max(b[1]),
        a[2].min(b[2]),
        a[3].min(b[3]),
    ]
}

#[cfg(feature = "svg")]
pub(crate) fn edges_of(rect: usvg::filtra_types::Rect) -> Rect {
    [rect.x, rect.y, rect.x + rect.width, rect.y + rect.height].map(f64::from)
}
