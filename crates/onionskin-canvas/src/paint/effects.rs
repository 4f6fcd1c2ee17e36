//! The standard's drawing model, for draws that need a picture of their own first: filters, shadows
//! and the operators that also act outside the figure.

use std::sync::Arc;

use onionskin_raster::{Area, Bitmap, Blend, Clip, Draw, DrawList, Paint, Shape};
use tiny_skia::Pixmap;

use super::{Caster, Drawing, Filters, Look, Painter, Scratch, Shadow, filter};

/// What a figure goes through on its way to the canvas.
#[derive(Clone, Debug)]
pub(crate) struct Effects {
    /// If there is one, it is painted in place of the figure.
    pub shadow: Option<Shadow>,
    pub filters: Option<Arc<Filters>>,
}

impl Effects {
    /// How far the filters can spread a figure.
    pub fn filter_reach(&self) -> i32 {
        self.filters.as_ref().map_or(0, |filters| filters.reach())
    }
}

/// A figure drawn by itself.
pub(super) struct Layer {
    pub area: Area,
    pub pixmap: Pixmap,
}

impl Layer {
    /// The picture of `list`, with `margin` clear pixels around it as far as `within` goes.
    pub fn of(scratch: &mut Scratch, list: &DrawList, margin: i32, within: Area) -> Option<Self> {
        let area = Self::area_of(list, margin, within)?;
        Some(Self {
            area,
            pixmap: scratch.engine.render(list, area)?,
        })
    }

    /// The area of that picture.
    pub fn area_of(list: &DrawList, margin: i32, within: Area) -> Option<Area> {
        let bounds = list.bounds();
        (!bounds.is_empty()).then(|| bounds.grown(margin).intersect(within))
    }

    /// The draw that puts the layer back where it was.
    pub fn into_draw(self, list: &mut DrawList) -> Draw {
        whole_sprite(list, &Arc::new(Bitmap::new(self.pixmap)), self.area)
    }
}

/// The draw of all of `picture` onto `area`, which is as large.
pub(super) fn whole_sprite(list: &mut DrawList, picture: &Arc<Bitmap>, area: Area) -> Draw {
    let (source, dx, dy) = (list.source(picture), -area.left, -area.top);
    Draw::new((area, Shape::Full), Paint::Sprite { source, dx, dy })
}

impl Painter<'_> {
    /// Paints `drawing` through `effects`, under any operator.
    pub fn with_effects(
        &mut self,
        scratch: &mut Scratch,
        effects: &Effects,
        caster: Caster,
        drawing: Drawing<'_>,
    ) {
        let filtered = |painter: &mut Painter<'_>, scratch: &mut Scratch| match &effects.filters {
            Some(filters) => {
                if let Some(draw) = filter::apply(painter, scratch, filters, drawing) {
                    painter.push(draw, painter.look.alpha);
                }
            }
            None => drawing(painter, scratch),
        };
        let caster = if effects.filters.is_some() {
            Caster::Picture
        } else {
            caster
        };
        match &effects.shadow {
            Some(shadow) => self.composite(scratch, &|painter, scratch| {
                painter.cast_shadow(scratch, shadow, caster, &filtered)
            }),
            None => self.composite(scratch, &filtered),
        }
    }

    /// The draws of `drawing` within `area`: source-over, at full strength and otherwise unclipped.
    pub(super) fn draws_of(
        &self,
        scratch: &mut Scratch,
        area: Area,
        drawing: Drawing<'_>,
    ) -> DrawList {
        let (mut list, clip) = (DrawList::default(), Clip::new(area));
        let look = Look {
            blend: Blend::SourceOver,
            alpha: 1.0,
            ..self.look
        };
        drawing(
            &mut Painter {
                shift: self.shift,
                ..Painter::new(&mut list, look, &clip)
            },
            scratch,
        );
        list
    }

    pub(super) fn layer(
        &self,
        scratch: &mut Scratch,
        area: Area,
        drawing: Drawing<'_>,
    ) -> Option<Layer> {
        let list = self.draws_of(scratch, area, drawing);
        Layer::of(scratch, &list, 0, area)
    }

    pub(super) fn push_layer(&mut self, layer: Option<Layer>) {
        if let Some(draw) = layer.map(|layer| layer.into_draw(self.list)) {
            self.push(draw, self.look.alpha);
        }
    }

    /// Paints `drawing`, and erases the rest of the clip if the operator does that.
    pub(super) fn composite(&mut self, scratch: &mut Scratch, drawing: Drawing<'_>) {
        let all = self.area();
        if self.look.blend == Blend::Copy {
            self.erase((all, Shape::Full));
            self.look.blend = Blend::SourceOver;
        }
        if !self.look.erases_around() {
            return drawing(self, scratch);
        }
        let layer = self.layer(scratch, all, drawing);
        let kept = layer
            .as_ref()
            .map_or(all.with_rows(all.top, all.top), |layer| layer.area);
        self.push_layer(layer);
        for outside in [
            all.with_rows(all.top, kept.top),
            Area::new(all.left, kept.top, kept.left, kept.bottom),
            Area::new(kept.right, kept.top, all.right, kept.bottom),
            all.with_rows(kept.bottom, all.bottom),
        ] {
            self.erase((outside, Shape::Full));
        }
    }
}
