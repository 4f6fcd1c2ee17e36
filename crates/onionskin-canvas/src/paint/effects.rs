//! The standard's drawing model, for draws that need a picture of their own first: filters, shadows
//! and the operators that also act outside the figure.

use std::sync::Arc;

use onionskin_raster::{Area, Bitmap, Blend, Clip, Draw, DrawList, Engine, Paint, Shape};
use tiny_skia::Pixmap;

use super::{Figure, Painter, filter};

/// A figure drawn by itself.
pub(super) struct Layer {
    pub area: Area,
    pub pixmap: Pixmap,
}

impl Layer {
    /// The picture of `list`, with `margin` clear pixels around it as far as `within` goes.
    pub fn of(list: &DrawList, margin: i32, within: Area) -> Option<Self> {
        let area = Some(list.bounds())
            .filter(|area| !area.is_empty())?
            .grown(margin)
            .intersect(within);
        Some(Self {
            area,
            pixmap: Engine::default().render(list, area)?,
        })
    }

    /// The draw that puts the layer back where it was.
    pub fn into_draw(self, list: &mut DrawList) -> Draw {
        let source = list.source(&Arc::new(Bitmap::new(self.pixmap)));
        Draw::new(
            (self.area, Shape::Full),
            Paint::Sprite {
                source,
                dx: -self.area.left,
                dy: -self.area.top,
            },
        )
    }
}

/// Paints `figure` with the state's filter, shadow and operator.
pub(crate) fn paint_with_effects(painter: &mut Painter<'_>, figure: Figure<'_>) {
    let state = painter.state;
    let filtered = |painter: &mut Painter<'_>| match &state.filter {
        Some(filters) => {
            let layer = filter::apply(painter, &filters.functions, figure);
            painter.push_layer(layer);
        }
        None => figure(painter),
    };
    if state.shadow.is_visible() && painter.blend != Blend::Copy {
        painter.composite(&|painter| painter.cast_shadow(&filtered));
    }
    painter.composite(&filtered);
}

impl Painter<'_> {
    /// The draws of `figure` within `area`: source-over, at full strength and otherwise unclipped.
    pub(super) fn draws_of(&mut self, area: Area, figure: Figure<'_>) -> DrawList {
        let (mut list, clip) = (DrawList::default(), Clip::new(area));
        let Self { state, shift, .. } = *self;
        figure(&mut Painter {
            list: &mut list,
            scratch: self.scratch,
            state,
            clip: &clip,
            shift,
            blend: Blend::SourceOver,
            alpha: 1.0,
        });
        list
    }

    pub(super) fn layer(&mut self, area: Area, figure: Figure<'_>) -> Option<Layer> {
        Layer::of(&self.draws_of(area, figure), 0, area)
    }

    pub(super) fn push_layer(&mut self, layer: Option<Layer>) {
        if let Some(draw) = layer.map(|layer| layer.into_draw(self.list)) {
            self.push((draw.area, draw.shape), draw.paint, self.alpha);
        }
    }

    /// Paints `figure`, and erases the rest of the clip if the operator does that.
    fn composite(&mut self, figure: Figure<'_>) {
        let (all, blend) = (self.area(), self.blend);
        match blend {
            Blend::Copy => {
                self.erase((all, Shape::Full));
                self.blend = Blend::SourceOver;
                figure(self);
                self.blend = blend;
            }
            _ if blend.erases() && blend != Blend::Clear => {
                let layer = self.layer(all, figure);
                let kept = layer
                    .as_ref()
                    .map_or(all.with_rows(all.top, all.top), |layer| layer.area);
                self.push_layer(layer);
                for outside in [
                    all.with_rows(all.top, kept.top),
                    Area {
                        left: all.left,
                        right: kept.left,
                        ..kept
                    },
                    Area {
                        left: kept.right,
                        right: all.right,
                        ..kept
                    },
                    all.with_rows(kept.bottom, all.bottom),
                ] {
                    self.erase((outside, Shape::Full));
                }
            }
            _ => figure(self),
        }
    }
}
