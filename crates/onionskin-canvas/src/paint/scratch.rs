//! What one thread needs to resolve figures, kept from one to the next.

#[cfg(not(test))]
pub(crate) use onionskin_raster::Engine;
use onionskin_raster::{Area, DrawList, FineRect, Frame, Level, Mask, Outliner, Rule, Shape};

use super::art::Stamps;
use super::filtered::FilteredSprites;
use super::text::GlyphMasks;
use crate::path::{Polygons, Stroker};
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
}
