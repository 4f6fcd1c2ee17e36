//! Games on Cairo, which has no conic gradients.

use std::rc::Rc;

use cairo::{FillRule, LinearGradient, RadialGradient};
use onionskin::call::GradientShape;
use onionskin::{LineCap, LineJoin};

use super::*;
use crate::games::play::Surface;
use crate::games::steps::{Clip, Draw, Form, Paint, bytes, numbers, stretch};

pub struct Canvas {
    surface: ImageSurface,
    ctx: Context,
    clip: Option<Rc<Clip>>,
}

fn matrix([a, b, c, d, e, f]: [f64; 6]) -> Matrix {
    Matrix::new(a, b, c, d, e, f)
}

fn rule(even_odd: bool) -> FillRule {
    if even_odd {
        FillRule::EvenOdd
    } else {
        FillRule::Winding
    }
}

impl Canvas {
    fn of(surface: ImageSurface) -> Option<Self> {
        Some(Self {
            ctx: Context::new(&surface).ok()?,
            surface,
            clip: None,
        })
    }

    fn set_clip(&self, clip: Option<&Clip>) {
        let ctx = &self.ctx;
        ctx.identity_matrix();
        ctx.reset_clip();
        let Some(Clip {
            rect: [x, y, width, height],
            paths,
        }) = clip
        else {
            return;
        };
        ctx.rectangle(*x, *y, *width, *height);
        ctx.clip();
        for (segments, even_odd) in paths {
            trace(ctx, segments, [0.0; 2]);
            ctx.set_fill_rule(rule(*even_odd));
            ctx.clip();
        }
    }

    /// Gives the alpha that is still to be applied.
    fn set_paint(&self, paint: &Paint, draw: &Draw, source: Option<&Self>) -> Option<f64> {
        match paint {
            Paint::Color(color) => set_color(&self.ctx, *color, draw.alpha),
            Paint::Gradient(data) => {
                let gradient = match data.shape {
                    GradientShape::Linear([x0, y0, x1, y1]) => {
                        cairo::Gradient::clone(&LinearGradient::new(x0, y0, x1, y1))
                    }
                    GradientShape::Radial([x0, y0, r0, x1, y1, r1]) => {
                        cairo::Gradient::clone(&RadialGradient::new(x0, y0, r0, x1, y1, r1))
                    }
                    GradientShape::Conic(_) => return None,
                };
                for &(offset, color) in &data.stops {
                    let [red, green, blue, alpha] = unit(bytes(color));
                    gradient.add_color_stop_rgba(offset, red, green, blue, alpha * draw.alpha);
                }
                self.ctx.set_source(gradient).ok()?;
            }
            Paint::Pattern(_, placing, repeats) => {
                return self.set_picture(source?, **placing, *repeats, draw);
            }
        }
        Some(1.0)
    }

    fn set_picture(
        &self,
        source: &Self,
        placing: onionskin::Matrix,
        repeats: bool,
        draw: &Draw,
    ) -> Option<f64> {
        let pattern = SurfacePattern::create(&source.surface);
        pattern.set_extend(if repeats { Extend::Repeat } else { Extend::Pad });
        pattern.set_filter(filter(draw.smooth));
        pattern.set_matrix(matrix(numbers(placing.inverse()?)));
        self.ctx.set_source(pattern).ok().map(|()| draw.alpha)
    }
}

impl Surface for Canvas {
    fn image(picture: &Pixmap) -> Option<Self> {
        Self::of(upload(picture)?)
    }

    fn canvas([width, height]: [u32; 2], _avx2: bool) -> Option<Self> {
        Self::of(ImageSurface::create(Format::ARgb32, width as i32, height as i32).ok()?)
    }

    fn draw(&mut self, draw: &Draw, source: Option<&Self>) -> Option<()> {
        if draw.changes_clip(&mut self.clip) {
            self.set_clip(draw.clip.as_deref());
        }
        let ctx = &self.ctx;
        ctx.set_matrix(matrix(draw.matrix()));
        ctx.set_operator(operator(draw.composite())?);
        if let Form::Clear([x, y, width, height])
        | Form::Rect([x, y, width, height], _)
        | Form::Image(_, _, [x, y, width, height]) = draw.form
        {
            ctx.rectangle(x, y, width, height);
        }
        let alpha = match &draw.form {
            Form::Clear(_) => {
                ctx.set_operator(Operator::Clear);
                1.0
            }
            Form::Rect(_, paint) => self.set_paint(paint, draw, source)?,
            Form::Image(_, cell, to) => {
                self.set_picture(source?, stretch(cell.map(f64::from), *to), false, draw)?
            }
            Form::Fill(segments, even_odd, paint) => {
                trace(ctx, segments, [0.0; 2]);
                ctx.set_fill_rule(rule(*even_odd));
                self.set_paint(paint, draw, source)?
            }
            Form::Stroke(segments, pen, paint) => {
                trace(ctx, segments, [0.0; 2]);
                ctx.set_line_width(pen.width);
                ctx.set_miter_limit(pen.miter_limit);
                ctx.set_dash(&pen.dashes, pen.dash_offset);
                ctx.set_line_cap(match pen.cap {
                    LineCap::Butt => cairo::LineCap::Butt,
                    LineCap::Round => cairo::LineCap::Round,
                    LineCap::Square => cairo::LineCap::Square,
                });
                ctx.set_line_join(match pen.join {
                    LineJoin::Miter => cairo::LineJoin::Miter,
                    LineJoin::Round => cairo::LineJoin::Round,
                    LineJoin::Bevel => cairo::LineJoin::Bevel,
                });
                return self
                    .set_paint(paint, draw, source)
                    .and_then(|_| ctx.stroke().ok());
            }
        };
        if alpha == 1.0 {
            return ctx.fill().ok();
        }
        ctx.save().ok()?;
        ctx.clip();
        ctx.paint_with_alpha(alpha).and(ctx.restore()).ok()
    }

    fn flush(&mut self) {
        self.surface.flush();
    }

    fn pixels(&mut self) -> Vec<u8> {
        download(&self.surface)
    }
}
