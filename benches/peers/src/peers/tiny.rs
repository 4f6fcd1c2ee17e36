//! Games on tiny-skia's own painter.

use std::rc::Rc;

use onionskin::call::GradientShape;
use onionskin::tiny_skia::{self as sk, Pixmap, Transform};
use onionskin::{LineCap, LineJoin};
use onionskin_benches::is_opaque;
use onionskin_benches::tiny::{blend_mode, color, path, point, quality, rect};

use crate::games::play::Surface;
use crate::games::steps::{Clip, Draw, Form, Paint, bytes, numbers, stretch};

pub struct Canvas {
    pixmap: Pixmap,
    opaque: bool,
    clip: Option<Rc<Clip>>,
    mask: Option<sk::Mask>,
}

fn transform(matrix: [f64; 6]) -> Transform {
    let [a, b, c, d, e, f] = matrix.map(|number| number as f32);
    Transform::from_row(a, b, c, d, e, f)
}

fn rule(even_odd: bool) -> sk::FillRule {
    if even_odd {
        sk::FillRule::EvenOdd
    } else {
        sk::FillRule::Winding
    }
}

fn picture<'a>(
    source: &'a Canvas,
    placing: onionskin::Matrix,
    repeats: bool,
    draw: &Draw,
) -> sk::Shader<'a> {
    let spread = if repeats {
        sk::SpreadMode::Repeat
    } else {
        sk::SpreadMode::Pad
    };
    sk::Pattern::new(
        source.pixmap.as_ref(),
        spread,
        quality(draw.smooth),
        1.0,
        transform(numbers(placing)),
    )
}

fn shader<'a>(paint: &Paint, draw: &Draw, source: Option<&'a Canvas>) -> Option<sk::Shader<'a>> {
    let data = match paint {
        Paint::Color(rgba) => return Some(sk::Shader::SolidColor(color(*rgba))),
        Paint::Pattern(_, placing, repeats) => {
            return Some(picture(source?, **placing, *repeats, draw));
        }
        Paint::Gradient(data) => data,
    };
    let stops = data
        .stops
        .iter()
        .map(|&(at, rgba)| sk::GradientStop::new(at as f32, color(bytes(rgba))))
        .collect();
    let (pad, still) = (sk::SpreadMode::Pad, Transform::identity());
    match data.shape {
        GradientShape::Linear([x0, y0, x1, y1]) => {
            sk::LinearGradient::new(point([x0, y0]), point([x1, y1]), stops, pad, still)
        }
        GradientShape::Radial([x0, y0, r0, x1, y1, r1]) => sk::RadialGradient::new(
            point([x0, y0]),
            r0 as f32,
            point([x1, y1]),
            r1 as f32,
            stops,
            pad,
            still,
        ),
        GradientShape::Conic(_) => None,
    }
}

impl Canvas {
    fn mask_of(&self, clip: &Clip) -> Option<sk::Mask> {
        let (mut mask, still) = (
            sk::Mask::new(self.pixmap.width(), self.pixmap.height())?,
            Transform::identity(),
        );
        mask.fill_path(
            &sk::PathBuilder::from_rect(rect(clip.rect)),
            rule(false),
            true,
            still,
        );
        for (segments, even_odd) in &clip.paths {
            mask.intersect_path(&path(segments)?, rule(*even_odd), true, still);
        }
        Some(mask)
    }
}

impl Surface for Canvas {
    fn image(picture: &Pixmap) -> Option<Self> {
        Some(Self {
            pixmap: picture.clone(),
            opaque: is_opaque(picture),
            clip: None,
            mask: None,
        })
    }

    fn canvas([width, height]: [u32; 2], _avx2: bool) -> Option<Self> {
        Some(Self {
            pixmap: Pixmap::new(width, height)?,
            opaque: false,
            clip: None,
            mask: None,
        })
    }

    fn draw(&mut self, draw: &Draw, source: Option<&Self>) -> Option<()> {
        if draw.changes_clip(&mut self.clip) {
            self.mask = draw.clip.as_deref().and_then(|clip| self.mask_of(clip));
        }
        let (placing, mask) = (transform(draw.matrix()), self.mask.as_ref());
        let mut paint = sk::Paint {
            blend_mode: blend_mode(draw.composite())?,
            ..sk::Paint::default()
        };
        match &draw.form {
            Form::Clear(_) => paint.blend_mode = sk::BlendMode::Clear,
            Form::Rect(_, own) | Form::Fill(_, _, own) | Form::Stroke(_, _, own) => {
                paint.shader = shader(own, draw, source)?
            }
            Form::Image(_, cell, to) => {
                (paint.shader, paint.anti_alias) = (
                    picture(source?, stretch(cell.map(f64::from), *to), false, draw),
                    placing.has_skew(),
                );
                if source?.opaque
                    && draw.alpha == 1.0
                    && draw.composite().is_none()
                    && mask.is_none()
                {
                    paint.blend_mode = sk::BlendMode::Source;
                }
            }
        }
        paint.shader.apply_opacity(draw.alpha as f32);
        match &draw.form {
            Form::Clear(area) | Form::Rect(area, _) | Form::Image(_, _, area) => {
                self.pixmap.fill_rect(rect(*area), &paint, placing, mask)
            }
            Form::Fill(segments, even_odd, _) => {
                self.pixmap
                    .fill_path(&path(segments)?, &paint, rule(*even_odd), placing, mask)
            }
            Form::Stroke(segments, pen, _) => {
                let stroke = sk::Stroke {
                    width: pen.width as f32,
                    miter_limit: pen.miter_limit as f32,
                    line_cap: match pen.cap {
                        LineCap::Butt => sk::LineCap::Butt,
                        LineCap::Round => sk::LineCap::Round,
                        LineCap::Square => sk::LineCap::Square,
                    },
                    line_join: match pen.join {
                        LineJoin::Miter => sk::LineJoin::Miter,
                        LineJoin::Round => sk::LineJoin::Round,
                        LineJoin::Bevel => sk::LineJoin::Bevel,
                    },
                    dash: sk::StrokeDash::new(
                        pen.dashes.iter().map(|&length| length as f32).collect(),
                        pen.dash_offset as f32,
                    ),
                };
                self.pixmap
                    .stroke_path(&path(segments)?, &paint, &stroke, placing, mask);
            }
        }
        Some(())
    }

    fn pixels(&mut self) -> Vec<u8> {
        self.pixmap.data().to_vec()
    }
}
