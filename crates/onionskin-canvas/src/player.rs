//! Makes kept calls again, through the public methods alone.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::call::{Call, FontChange, GradientData, GradientShape, Method, Operand};
use crate::{
    Context, Direction, Error, FillRule, Fonts, Gradient, Image, ImageSource, InheritedText,
    Pattern, Style,
};

/// The canvases and snapshots that a series of calls has made.
#[derive(Default)]
pub struct Player {
    /// The canvas of the latest call, which is taken out of `others` so that it can draw them.
    latest: Option<(u32, Box<Context>)>,
    others: Others,
}

#[derive(Default)]
struct Others {
    canvases: FxHashMap<u32, Box<Context>>,
    snapshots: FxHashMap<u32, Image>,
    /// The latest that were made. The canvases of a program mostly share theirs.
    fonts: Option<(Arc<[FontChange]>, Fonts)>,
}

impl Player {
    /// Makes `call`.
    ///
    /// # Errors
    /// If it is not one that a [`Recorder`](crate::call::Recorder) could have kept at this point.
    #[inline]
    pub fn play(&mut self, call: &Call) -> Result<(), Error> {
        if let Method::NewCanvas | Method::Snapshot | Method::Release = call.method {
            return self.make_or_drop(call);
        }
        if !matches!(self.latest, Some((number, _)) if number == call.canvas) {
            self.put_back();
            self.latest = self.others.canvases.remove_entry(&call.canvas);
        }
        let (_, ctx) = self.latest.as_mut().ok_or_else(|| malformed(call))?;
        match call.operand {
            Operand::None => with_numbers(ctx, call),
            Operand::Text(ref text) => with_text(ctx, call, text),
            _ => self.others.with_operand(ctx, call),
        }
    }

    /// The canvas with this number, to read or to [log](Context::start_log).
    pub fn canvas(&mut self, number: u32) -> Option<&mut Context> {
        match &mut self.latest {
            Some((latest, ctx)) if *latest == number => Some(ctx),
            _ => self.others.canvases.get_mut(&number).map(Box::as_mut),
        }
    }

    /// The pixels of the canvas or snapshot with this number, if it has any.
    pub fn picture(&self, number: u32) -> Option<&Image> {
        match &self.latest {
            Some((latest, ctx)) if *latest == number => ctx.image(),
            _ => self.others.picture(number),
        }
    }

    fn put_back(&mut self) {
        self.others.canvases.extend(self.latest.take());
    }

    fn make_or_drop(&mut self, call: &Call) -> Result<(), Error> {
        self.put_back();
        let (others, [width, height, ..]) = (&mut self.others, call.numbers);
        let ctx = match (call.method, &call.operand) {
            (Method::NewCanvas, Operand::None) => Context::new(width as u32, height as u32)?,
            (Method::NewCanvas, Operand::Image(image)) => {
                Context::from_pixmap(image.pixmap().clone())?
            }
            (Method::Snapshot, Operand::Canvas(of)) => {
                let of = others.canvases.get(of).ok_or_else(|| malformed(call))?;
                others.snapshots.insert(call.canvas, of.to_image());
                return Ok(());
            }
            (Method::Release, Operand::None) => {
                others.canvases.remove(&call.canvas);
                others.snapshots.remove(&call.canvas);
                return Ok(());
            }
            _ => return Err(malformed(call)),
        };
        self.latest = Some((call.canvas, Box::new(ctx)));
        Ok(())
    }
}

impl Others {
    fn picture(&self, number: u32) -> Option<&Image> {
        match self.canvases.get(&number) {
            Some(ctx) => ctx.image(),
            None => self.snapshots.get(&number),
        }
    }

    #[inline]
    fn source<'a>(&'a self, operand: &'a Operand) -> Option<&'a Image> {
        match operand {
            Operand::Image(image) => Some(image),
            Operand::Canvas(number) => self.picture(*number),
            _ => None,
        }
    }

    #[inline]
    fn with_operand(&mut self, ctx: &mut Context, call: &Call) -> Result<(), Error> {
        let [a, b, c, d, e, f, g, h] = call.numbers;
        match (call.method, &call.operand) {
            (Method::DrawImage, source) => {
                let image = self.source(source).ok_or_else(|| malformed(call))?;
                ctx.draw_image(image, (a, b, c, d, e, f, g, h));
            }
            (Method::SetFillStyle, _) => ctx.set_fill_style(self.style(call)?),
            (Method::SetStrokeStyle, _) => ctx.set_stroke_style(self.style(call)?),
            (Method::SetShadowColor, Operand::Color(color)) => ctx.set_shadow_color(*color),
            (Method::Fill, Operand::Path(path)) => ctx.fill_path(path, rule(a)),
            (Method::Stroke, Operand::Path(path)) => ctx.stroke_path(path),
            (Method::Clip, Operand::Path(path)) => ctx.clip_path(path, rule(a)),
            (Method::SetLineDash, Operand::List(lengths)) => ctx.set_line_dash(lengths),
            (Method::RoundRect, Operand::List(radii)) => {
                let radii: Vec<(f64, f64)> =
                    radii.as_chunks().0.iter().map(|&[x, y]| (x, y)).collect();
                ctx.round_rect(a, b, c, d, &radii);
            }
            (Method::PutImageData, Operand::Pixels(pixels)) => {
                ctx.put_image_data(pixels, a as i32, b as i32);
            }
            (Method::SetFonts, Operand::Fonts(changes)) => ctx.set_fonts(self.fonts(changes)?),
            _ => return Err(malformed(call)),
        }
        Ok(())
    }

    #[inline]
    fn style(&self, call: &Call) -> Result<Style, Error> {
        Ok(match &call.operand {
            Operand::Color(color) => Style::Color(*color),
            Operand::Gradient(data) => Style::Gradient(gradient(data)?),
            Operand::Pattern(data) => {
                let pattern = Pattern::of(self.source(&data.source), None, data.repetition);
                pattern.set_transform(data.transform);
                Style::Pattern(pattern)
            }
            _ => return Err(malformed(call)),
        })
    }

    fn fonts(&mut self, changes: &Arc<[FontChange]>) -> Result<&Fonts, Error> {
        let known = match self.fonts.take() {
            Some(known) if known.0 == *changes => known,
            _ => (Arc::clone(changes), Fonts::after(changes)?),
        };
        Ok(&self.fonts.insert(known).1)
    }
}

#[inline]
fn with_numbers(ctx: &mut Context, call: &Call) -> Result<(), Error> {
    let [a, b, c, d, e, f, g, h] = call.numbers;
    match call.method {
        Method::GetImageData => drop(ctx.get_image_data(a as i32, b as i32, c as i32, d as i32)?),
        Method::Resize => ctx.resize(a as u32, b as u32)?,
        Method::Reset => ctx.reset(),
        Method::SetOpaque => ctx.set_opaque(a != 0.0),
        Method::ClearRect => ctx.clear_rect(a, b, c, d),
        Method::FillRect => ctx.fill_rect(a, b, c, d),
        Method::StrokeRect => ctx.stroke_rect(a, b, c, d),
        Method::Fill => ctx.fill_with(rule(a)),
        Method::Stroke => ctx.stroke(),
        Method::Save => ctx.save(),
        Method::Restore => ctx.restore(),
        Method::Clip => ctx.clip_with(rule(a)),
        Method::Translate => ctx.translate(a, b),
        Method::Scale => ctx.scale(a, b),
        Method::Rotate => ctx.rotate(a),
        Method::Transform => ctx.transform(a, b, c, d, e, f),
        Method::SetTransform => ctx.set_transform(a, b, c, d, e, f),
        Method::ResetTransform => ctx.reset_transform(),
        Method::BeginPath => ctx.begin_path(),
        Method::MoveTo => ctx.move_to(a, b),
        Method::LineTo => ctx.line_to(a, b),
        Method::QuadraticCurveTo => ctx.quadratic_curve_to(a, b, c, d),
        Method::BezierCurveTo => ctx.bezier_curve_to(a, b, c, d, e, f),
        Method::ClosePath => ctx.close_path(),
        Method::Rect => ctx.rect(a, b, c, d),
        Method::BezierEllipse => ctx.bezier_ellipse(a, b, c, d),
        Method::Arc => ctx.arc(a, b, c, d, e, f != 0.0),
        Method::Ellipse => ctx.ellipse(a, b, c, d, e, f, g, h != 0.0),
        Method::ArcTo => ctx.arc_to(a, b, c, d, e),
        Method::SetGlobalAlpha => ctx.set_global_alpha(a),
        Method::SetImageSmoothingEnabled => ctx.set_image_smoothing_enabled(a != 0.0),
        Method::SetShadowBlur => ctx.set_shadow_blur(a),
        Method::SetShadowOffsetX => ctx.set_shadow_offset_x(a),
        Method::SetShadowOffsetY => ctx.set_shadow_offset_y(a),
        Method::SetLineWidth => ctx.set_line_width(a),
        Method::SetMiterLimit => ctx.set_miter_limit(a),
        Method::SetLineDashOffset => ctx.set_line_dash_offset(a),
        _ => return Err(malformed(call)),
    }
    Ok(())
}

fn with_text(ctx: &mut Context, call: &Call, text: &str) -> Result<(), Error> {
    let [a, b, c, ..] = call.numbers;
    match call.method {
        Method::FillText => ctx.fill_text(text, a, b),
        Method::FillTextWithin => ctx.fill_text_within(text, a, b, c),
        Method::StrokeText => ctx.stroke_text(text, a, b),
        Method::StrokeTextWithin => ctx.stroke_text_within(text, a, b, c),
        Method::SetInheritedText => ctx.set_inherited_text(InheritedText {
            font_size: a,
            direction: if b == 0.0 {
                Direction::Ltr
            } else {
                Direction::Rtl
            },
            lang: text.to_owned(),
        }),
        Method::SetGlobalCompositeOperation => ctx.set_global_composite_operation(text.parse()?),
        Method::SetImageSmoothingQuality => ctx.set_image_smoothing_quality(text.parse()?),
        Method::SetFilter => ctx.set_filter(text),
        Method::SetLineCap => ctx.set_line_cap(text.parse()?),
        Method::SetLineJoin => ctx.set_line_join(text.parse()?),
        Method::SetFont => ctx.set_font(text),
        Method::SetTextAlign => ctx.set_text_align(text.parse()?),
        Method::SetTextBaseline => ctx.set_text_baseline(text.parse()?),
        Method::SetDirection => ctx.set_direction(text.parse()?),
        Method::SetLetterSpacing => ctx.set_letter_spacing(text),
        Method::SetWordSpacing => ctx.set_word_spacing(text),
        Method::SetFontKerning => ctx.set_font_kerning(text.parse()?),
        Method::SetFontStretch => ctx.set_font_stretch(text.parse()?),
        Method::SetFontVariantCaps => ctx.set_font_variant_caps(text.parse()?),
        Method::SetTextRendering => ctx.set_text_rendering(text.parse()?),
        Method::SetLang => ctx.set_lang(text),
        _ => return Err(malformed(call)),
    }
    Ok(())
}

fn gradient(data: &GradientData) -> Result<Gradient, Error> {
    let gradient = match data.shape {
        GradientShape::Linear([x0, y0, x1, y1]) => Gradient::linear(x0, y0, x1, y1),
        GradientShape::Radial([x0, y0, r0, x1, y1, r1]) => Gradient::radial(x0, y0, r0, x1, y1, r1),
        GradientShape::Conic([angle, x, y]) => Gradient::conic(angle, x, y),
    }?;
    for &(offset, color) in &data.stops {
        gradient.add_color_stop(offset, color)?;
    }
    Ok(gradient)
}

#[inline]
fn rule(even_odd: f64) -> FillRule {
    if even_odd == 0.0 {
        FillRule::NonZero
    } else {
        FillRule::EvenOdd
    }
}

#[cold]
fn malformed(call: &Call) -> Error {
    Error::Call(format!("{call} on canvas {}", call.canvas))
}
