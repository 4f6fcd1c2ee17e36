//! The draw list: what to paint, as plain data in device space.

mod clip;
mod gradient;
mod mask;
mod part;
mod sampling;
mod tilted;
mod whole;

use std::sync::Arc;

pub use clip::Clip;
pub use gradient::{Geometry, Gradient, Ramp, Segment};
pub use mask::{Mask, MaskRef};
pub use part::Part;
pub use sampling::{Axis, Filter, Sampling, Wrap};
pub use tilted::{Slab, Tilted};
pub use whole::Whole;

use crate::outline::Edge;
use crate::{Area, Bitmap, FineRect, Outline, Outliner, Pixel, Point, Rule, Work};

/// One painting operation. Indices refer to the tables of the [`DrawList`] that holds it.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    /// The pixels that it may change.
    pub area: Area,
    /// How much of each of them it covers.
    pub shape: Shape,
    /// The colour that it brings to each.
    pub paint: Paint,
    /// Scales the paint; 255 leaves it as it is.
    pub alpha: u8,
    /// How the paint meets what is there.
    pub blend: Blend,
    /// The entry of [`DrawList::clips`] that cuts it, where `area` alone does not.
    pub clip: Option<u32>,
    /// The rectangle of its source that it shows, before any cut. It changes no pixel: it lets the
    /// engine know a sprite again.
    pub part: Part,
}

/// The coverage of a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Every pixel of the area.
    Full,
    /// An entry of [`DrawList::frames`].
    Frame(u32),
    /// An entry of [`DrawList::tilted`].
    Tilted(u32),
    /// An entry of [`DrawList::outlines`].
    Outline(u32),
    /// An entry of [`DrawList::masks`].
    Mask(u32),
    /// One of the [`Figures`](crate::Figures), which stands for any number of draws within the area.
    /// Those have their own paint and clip.
    Figure(u32),
}

/// The colours of a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    /// One colour.
    Solid(Pixel),
    /// A source's own pixels.
    Sprite {
        /// An entry of [`DrawList::sources`].
        source: u32,
        /// Added to a device column to give the source's.
        dx: i32,
        /// Added to a device row to give the source's.
        dy: i32,
    },
    /// A source, resampled.
    Image {
        /// An entry of [`DrawList::sources`].
        source: u32,
        /// An entry of [`DrawList::samplings`].
        sampling: u32,
    },
    /// An entry of [`DrawList::gradients`].
    Gradient(u32),
}

/// The operators of the Compositing and Blending standard. They apply only where a draw covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the variants are the standard's own keywords")]
pub enum Blend {
    SourceOver,
    SourceIn,
    SourceOut,
    SourceAtop,
    DestinationOver,
    DestinationIn,
    DestinationOut,
    DestinationAtop,
    Lighter,
    Copy,
    Clear,
    Xor,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
}

impl Blend {
    /// Whether a transparent source takes away what is below, rather than leave it alone.
    #[inline]
    pub fn erases(self) -> bool {
        matches!(
            self,
            Self::Clear
                | Self::Copy
                | Self::SourceIn
                | Self::SourceOut
                | Self::DestinationIn
                | Self::DestinationAtop
        )
    }
}

/// An upright rectangle less a hole, which may be empty.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// The rectangle.
    pub outer: FineRect,
    /// The hole, inside the rectangle.
    pub inner: FineRect,
}

/// Draws in painting order, and the tables that they refer to.
#[derive(Clone, Debug, Default)]
pub struct DrawList {
    /// The draws, back to front.
    pub draws: Vec<Draw>,
    /// Pictures as they were when they were drawn.
    pub sources: Vec<Arc<Bitmap>>,
    /// The ways that sources are resampled.
    pub samplings: Vec<Sampling>,
    /// Gradients, placed in device space.
    pub gradients: Vec<Gradient>,
    /// Rectangles with fractional edges or holes.
    pub frames: Vec<Frame>,
    /// Parallelograms.
    pub tilted: Vec<Tilted>,
    /// Sets of polygons.
    pub outlines: Vec<Outline>,
    /// Coverage given byte by byte.
    pub masks: Vec<MaskRef>,
    /// Clips that are not whole-pixel rectangles.
    pub clips: Vec<Clip>,
    /// The bytes of `masks`.
    pub coverage: Vec<u8>,
    /// The edges of `outlines`.
    pub(crate) edges: Vec<Edge>,
    /// What each figure takes to resolve.
    figures: Vec<Work>,
    /// The memory that the tables fill or keep alive, or that the figures will.
    held_bytes: usize,
    pixels: usize,
}

/// How many of the latest sources a new draw is checked against before it adds its own.
const RECENT_SOURCES: usize = 16;

/// A list that holds this much is full.
const MOST_BYTES: usize = 64 << 20;

/// The pixels of a canvas that has had to copy them count this many times. It is being redrawn
/// between uses, and will go on copying for as long as lists hold them.
const COPY_WEIGHT: usize = 64;

impl DrawList {
    /// Adds `draw`, cut to `clip`.
    #[inline(always)]
    pub fn push(&mut self, mut draw: Draw, clip: &Clip) {
        let Some((area, pixels)) = whole::cut(draw.area, clip.area()) else {
            return;
        };
        draw.area = area;
        if clip.is_soft() {
            draw.clip = self.soft_clip(clip, draw.area);
        }
        self.pixels += pixels;
        self.draws.push(draw);
    }

    /// The areas of the draws, added up.
    #[inline]
    pub fn pixels(&self) -> usize {
        self.pixels
    }

    /// Adds the draw of the next figure, which paints within `area` under `blend`. Resolving it is
    /// likely to take `work`, and with the figure itself `bytes`.
    #[inline]
    pub fn push_figure(&mut self, area: Area, blend: Blend, work: Work, bytes: usize) {
        let shape = Shape::Figure(append(&mut self.figures, work));
        self.held_bytes += bytes;
        self.pixels += area.len();
        self.draws.push(Draw {
            blend,
            ..Draw::new((area, shape), Paint::Solid([0; 4]))
        });
    }

    #[inline]
    pub(crate) fn has_figures(&self) -> bool {
        !self.figures.is_empty()
    }

    pub(crate) fn figure_count(&self) -> usize {
        self.figures.len()
    }

    #[inline]
    pub(crate) fn work_to_resolve(&self, draw: &Draw) -> Work {
        match draw.shape {
            Shape::Figure(index) => self.figures[index as usize],
            _ => 0,
        }
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        self.held_bytes + size_of_val(&self.draws[..])
    }

    /// Whether nothing else holds any of its sources.
    pub(crate) fn owns_sources(&self) -> bool {
        self.sources
            .iter()
            .all(|source| Arc::strong_count(source) == 1)
    }

    #[cold]
    fn soft_clip(&mut self, clip: &Clip, area: Area) -> Option<u32> {
        if clip.leaves_whole(area) {
            return None;
        }
        if self.clips.last() != Some(clip) {
            self.held_bytes += clip.mask().map_or(0, |mask| mask.area().len());
            self.clips.push(clip.clone());
        }
        Some(self.clips.len() as u32 - 1)
    }

    /// The index of `bitmap` among the sources.
    #[inline(always)]
    pub fn source(&mut self, bitmap: &Arc<Bitmap>) -> u32 {
        match self.sources.last() {
            Some(last) if Arc::ptr_eq(last, bitmap) => self.sources.len() as u32 - 1,
            _ => self.other_source(bitmap),
        }
    }

    #[cold]
    fn other_source(&mut self, bitmap: &Arc<Bitmap>) -> u32 {
        let mut recent = self.sources.iter().enumerate().rev().take(RECENT_SOURCES);
        if let Some((index, _)) = recent.find(|(_, source)| Arc::ptr_eq(source, bitmap)) {
            return index as u32;
        }
        // A picture that is held twice is in this list already, or is in use elsewhere anyway.
        let weight = if bitmap.copied {
            COPY_WEIGHT
        } else {
            usize::from(Arc::strong_count(bitmap) <= 2)
        };
        self.held_bytes += bitmap.pixmap().data().len().min(MOST_BYTES / weight.max(1)) * weight;
        append(&mut self.sources, Arc::clone(bitmap))
    }

    /// The paint that resamples `bitmap`.
    pub fn image(&mut self, bitmap: &Arc<Bitmap>, sampling: Sampling) -> Paint {
        self.held_bytes += size_of::<Sampling>();
        Paint::Image {
            source: self.source(bitmap),
            sampling: append(&mut self.samplings, sampling),
        }
    }

    /// The paint of `gradient`.
    pub fn gradient(&mut self, gradient: Gradient) -> Paint {
        self.held_bytes += size_of::<Gradient>() + size_of_val(gradient.ramp.segments());
        Paint::Gradient(append(&mut self.gradients, gradient))
    }

    /// The area and shape of `frame`.
    #[inline]
    pub fn frame(&mut self, mut frame: Frame) -> (Area, Shape) {
        let area = frame.outer.touched();
        if frame.inner.0.is_empty() {
            if area == frame.outer.filled() {
                return (area, Shape::Full);
            }
            frame.inner = FineRect::default();
        }
        self.held_bytes += size_of::<Frame>();
        (area, Shape::Frame(append(&mut self.frames, frame)))
    }

    /// The area and shape of the part of `polygons` that is within `bounds`.
    pub fn outline<'a>(
        &mut self,
        outliner: &mut Outliner,
        polygons: impl Iterator<Item = &'a [Point]>,
        rule: Rule,
        bounds: Area,
    ) -> (Area, Shape) {
        let outline = outliner.outline(polygons, rule, bounds, &mut self.edges);
        self.held_bytes += size_of::<Outline>() + outline.edges.len() * size_of::<Edge>();
        (
            outline.area,
            Shape::Outline(append(&mut self.outlines, outline)),
        )
    }

    /// Whether the list has grown to where it should be run.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        const MOST_DRAWS: usize = 1 << 16;
        (self.draws.len() >= MOST_DRAWS) | (self.held_bytes >= MOST_BYTES)
    }

    /// The pixels that the draws may change.
    pub fn bounds(&self) -> Area {
        self.draws
            .iter()
            .fold(Area::default(), |all, draw| all.union(draw.area))
    }

    /// Empties the list and lets go of its sources.
    pub fn clear(&mut self) {
        self.draws.clear();
        self.sources.clear();
        self.samplings.clear();
        self.gradients.clear();
        self.frames.clear();
        self.tilted.clear();
        self.outlines.clear();
        self.masks.clear();
        self.clips.clear();
        self.coverage.clear();
        self.edges.clear();
        self.figures.clear();
        (self.held_bytes, self.pixels) = (0, 0);
    }
}

impl Draw {
    /// An unclipped source-over draw at full strength.
    #[inline(always)]
    pub fn new((area, shape): (Area, Shape), paint: Paint) -> Self {
        Self {
            area,
            shape,
            paint,
            alpha: 255,
            blend: Blend::SourceOver,
            clip: None,
            part: Part::default(),
        }
    }
}

#[inline]
fn append<T>(table: &mut Vec<T>, entry: T) -> u32 {
    table.push(entry);
    table.len() as u32 - 1
}
