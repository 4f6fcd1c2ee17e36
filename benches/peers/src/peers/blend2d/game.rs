//! Games on Blend2D, which is told of only the state that changes. It has no dashes or path clips.

use std::rc::Rc;

use onionskin::call::GradientShape;
use onionskin::tiny_skia::Pixmap;
use onionskin::{CompositeOperation, LineCap, LineJoin, Matrix};
use onionskin_benches::{Segment, whole};

use super::*;
use crate::games::play::Surface;
use crate::games::steps::{Clip, Draw, Form, Paint, Pen, bytes, numbers};

pub struct Canvas {
    /// Dropped before the image.
    ctx: Option<Object>,
    image: Object,
    path: Object,
    transform: Option<Matrix>,
    look: (f64, CompositeOperation, bool),
    /// The fill and the stroke, while they are colours.
    colors: [Option<Rgba>; 2],
    even_odd: bool,
    pen: Option<Pen>,
    clip: Option<Rc<Clip>>,
}

impl Canvas {
    fn of(image: Object, ctx: Option<Object>) -> Self {
        Self {
            ctx,
            image,
            path: Object::path(),
            transform: None,
            look: (1.0, CompositeOperation::SourceOver, true),
            colors: [None; 2],
            even_odd: false,
            pen: None,
            clip: None,
        }
    }

    fn set_state(&mut self, draw: &Draw) -> Option<()> {
        let ctx = self.ctx.as_mut()?;
        if draw.changes_clip(&mut self.clip) {
            self.transform = None;
            bl_context_apply_transform_op(ctx, TRANSFORM_RESET, &[0.0; 6]);
            bl_context_restore_clipping(ctx);
            if let Some(clip) = &draw.clip {
                clip.paths
                    .is_empty()
                    .then(|| bl_context_clip_to_rect_d(ctx, &clip.rect))?;
            }
        }
        if self.transform != draw.transform {
            self.transform = draw.transform;
            let change = if draw.transform.is_some() {
                TRANSFORM_ASSIGN
            } else {
                TRANSFORM_RESET
            };
            bl_context_apply_transform_op(ctx, change, &draw.matrix());
        }
        let look = (draw.alpha, draw.operation, draw.smooth);
        if std::mem::replace(&mut self.look, look) != look {
            bl_context_set_global_alpha(ctx, draw.alpha);
            bl_context_set_comp_op(ctx, operator(draw.composite())?);
            bl_context_set_hint(ctx, HINT_PATTERN_QUALITY, draw.smooth.into());
        }
        Some(())
    }

    fn set_paint(&mut self, paint: &Paint, strokes: bool, source: Option<&Self>) -> Option<()> {
        let (ctx, known) = (self.ctx.as_mut()?, &mut self.colors[usize::from(strokes)]);
        let style = match paint {
            Paint::Color(color) => {
                if known.replace(*color) != Some(*color) {
                    [
                        bl_context_set_fill_style_rgba32,
                        bl_context_set_stroke_style_rgba32,
                    ][usize::from(strokes)](ctx, argb(*color));
                }
                return Some(());
            }
            Paint::Gradient(data) => {
                let mut gradient = match data.shape {
                    GradientShape::Linear([x0, y0, x1, y1]) => {
                        Object::gradient(0, [x0, y0, x1, y1, 0.0, 0.0])
                    }
                    GradientShape::Radial([x0, y0, r0, x1, y1, r1]) => {
                        Object::gradient(1, [x1, y1, x0, y0, r1, r0])
                    }
                    GradientShape::Conic([angle, x, y]) => {
                        Object::gradient(2, [x, y, angle, 1.0, 0.0, 0.0])
                    }
                };
                for &(offset, color) in &data.stops {
                    bl_gradient_add_stop_rgba32(&mut gradient, offset, argb(bytes(color)));
                }
                gradient
            }
            Paint::Pattern(_, matrix, repeats) => {
                Object::pattern(&source?.image, numbers(**matrix), *repeats)
            }
        };
        *known = None;
        [bl_context_set_fill_style, bl_context_set_stroke_style][usize::from(strokes)](ctx, &style);
        Some(())
    }

    fn set_pen(&mut self, pen: &Pen) -> Option<()> {
        let ctx = self.ctx.as_mut().filter(|_| pen.dashes.is_empty())?;
        if self.pen.as_ref() != Some(pen) {
            self.pen = Some(pen.clone());
            bl_context_set_stroke_width(ctx, pen.width);
            bl_context_set_stroke_miter_limit(ctx, pen.miter_limit);
            bl_context_set_stroke_caps(
                ctx,
                match pen.cap {
                    LineCap::Butt => 0,
                    LineCap::Square => 1,
                    LineCap::Round => CAP_ROUND,
                },
            );
            bl_context_set_stroke_join(
                ctx,
                match pen.join {
                    LineJoin::Miter => JOIN_MITER_OR_BEVEL,
                    LineJoin::Bevel => 3,
                    LineJoin::Round => JOIN_ROUND,
                },
            );
        }
        Some(())
    }

    fn trace(&mut self, segments: &[Segment]) -> Option<(&mut Object, &Object)> {
        bl_path_clear(&mut self.path);
        trace(&mut self.path, segments);
        Some((self.ctx.as_mut()?, &self.path))
    }
}

impl Surface for Canvas {
    fn image(picture: &Pixmap) -> Option<Self> {
        Some(Self::of(upload(picture), None))
    }

    fn canvas(size: [u32; 2], avx2: bool) -> Option<Self> {
        let (image, ctx) = blank(size, avx2);
        Some(Self::of(image, Some(ctx)))
    }

    fn draw(&mut self, draw: &Draw, source: Option<&Self>) -> Option<()> {
        self.set_state(draw)?;
        let status = match &draw.form {
            Form::Clear(rect) => match whole(*rect) {
                Some(rect) => bl_context_clear_rect_i(self.ctx.as_mut()?, &rect),
                None => bl_context_clear_rect_d(self.ctx.as_mut()?, rect),
            },
            Form::Rect(rect, paint) => {
                self.set_paint(paint, false, source)?;
                fill_rect(self.ctx.as_mut()?, *rect)
            }
            Form::Fill(segments, even_odd, paint) => {
                self.set_paint(paint, false, source)?;
                if std::mem::replace(&mut self.even_odd, *even_odd) != *even_odd {
                    bl_context_set_fill_rule(self.ctx.as_mut()?, (*even_odd).into());
                }
                self.trace(segments)
                    .map(|(ctx, path)| bl_context_fill_path_d(ctx, &[0.0; 2], path))?
            }
            Form::Stroke(segments, pen, paint) => {
                self.set_paint(paint, true, source).and(self.set_pen(pen))?;
                self.trace(segments)
                    .map(|(ctx, path)| bl_context_stroke_path_d(ctx, &[0.0; 2], path))?
            }
            Form::Image(_, cell, to) => match (whole(*to), self.ctx.as_mut()?, &source?.image) {
                (Some([x, y, size @ ..]), ctx, image) if size == cell[2..] => {
                    bl_context_blit_image_i(ctx, &[x, y], image, cell)
                }
                (_, ctx, image) => stretch(ctx, *to, image, cell),
            },
        };
        (status == 0).then_some(())
    }

    fn flush(&mut self) {
        self.ctx
            .iter_mut()
            .for_each(|ctx| _ = bl_context_flush(ctx, FLUSH_SYNC));
    }

    fn pixels(&mut self) -> Vec<u8> {
        self.image
            .rows()
            .flat_map(|row| swap_red_and_blue(row))
            .collect()
    }
}
