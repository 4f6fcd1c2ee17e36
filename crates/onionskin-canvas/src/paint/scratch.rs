//! What one thread needs to resolve figures, kept from one to the next.

#[cfg(not(test))]
pub(crate) use onionskin_raster::Engine;
use onionskin_raster::{Area, DrawList, FineRect, Frame, Level, Mask, Outliner, Rule, Shape};

use super::art::Stamps;
use super::filtered::FilteredSprites;
use super::text::GlyphMasks;
use crate::Matrix;
use crate::matrix::edges;
use crate::path::{LineStyle, Path, Polygons, Stroker};
#[cfg(test)]
pub(crate) use crate::tests::Engine;

#[derive(Default)]
pub(crate) struct Scratch {
    pub polygons: Polygons,
    pub stroker: Stroker,
    pub(super) outliner: Outliner,
    pub(super) glyphs: GlyphMasks,
    pub(super) stamps: Stamps,
    pub(super) filtered: FilteredSprites,
    /// For layers and masks.
    pub(super) engine: Engine,
    /// That of the latest mask.
    list: DrawList,
}

impl Scratch {
    pub fn new(engine: Engine) -> Self {
        Self {
            outliner: Outliner::new(engine.settings.level),
            engine,
            ..Self::default()
        }
    }

    #[inline]
    pub(super) fn level(&self) -> Level {
        self.engine.settings.level
    }

    /// Adds the part of the polygons that is within `bounds` to the tables of `list`.
    #[inline]
    pub(super) fn shape(&mut self, list: &mut DrawList, rule: Rule, bounds: Area) -> (Area, Shape) {
        match self.polygons.as_frame(rule) {
            Some([outer, inner]) => list.frame(Frame {
                outer: FineRect::new(outer, bounds),
                inner: FineRect::new(inner, bounds),
            }),
            None => list.outline(&mut self.outliner, self.polygons.iter(), rule, bounds),
        }
    }

    /// The coverage of the polygons within `bounds`.
    pub fn mask(&mut self, rule: Rule, bounds: Area) -> Mask {
        let mut list = std::mem::take(&mut self.list);
        list.clear();
        let shape = self.shape(&mut list, rule, bounds);
        let mask = self.engine.coverage(&list, shape);
        self.list = list;
        mask
    }

    /// Makes `polygons` the fill of `path`, or its stroke by `pen`. Returns the strength to paint with.
    pub(super) fn trace(
        &mut self,
        path: &Path,
        to_device: Matrix,
        pen: Option<&LineStyle>,
        area: Area,
    ) -> f64 {
        let Some(pen) = pen else {
            self.polygons.fill(path.segments(), to_device, edges(area));
            return 1.0;
        };
        self.stroker.stroke(
            path.segments(),
            pen,
            [Matrix::IDENTITY, to_device],
            edges(area),
            &mut self.polygons,
        )
    }
}
