//! Plays a workload through tiny-skia's own painter.

use std::hint::black_box;

use image::RgbaImage;
use tiny_skia::{self as sk, IntRect, Pixmap, Transform};

use crate::{
    BACKGROUND, Op, Paint, Player, Point, Rgba, STOPS, Segment, Sprites, Workload, is_opaque,
    placement, repaint,
};

/// tiny-skia.
pub struct TinySkia<'a> {
    work: &'a Workload,
    canvas: Pixmap,
    sprites: Sprites,
    opaque: Vec<bool>,
    straight: RgbaImage,
    paths: Vec<sk::Path>,
    paint: sk::Paint<'a>,
    stroke: sk::Stroke,
    mask: sk::Mask,
    clipped: bool,
}

impl<'a> TinySkia<'a> {
    /// Sets up a pixmap, unless the workload needs something that tiny-skia lacks.
    pub fn new(work: &'a Workload) -> Option<Self> {
        let (state, sprites) = (work.state, work.sprites());
        let has = |op: &Op| match *op {
            Op::Text(..) => false,
            Op::Decode => cfg!(feature = "png") && work.file.starts_with(b"\x89PNG"),
            // Under a pure translation it samples the nearest pixel, whatever it is asked for.
            Op::Stretch(cell, [.., width, _]) => width != f64::from(work.cells[cell].width()),
            _ => true,
        };
        if state.effect.is_some() || !work.ops().all(has) {
            return None;
        }
        let [width, height] = work.size;
        let mut canvas = Pixmap::new(width, height)?;
        canvas.fill(color(BACKGROUND));
        let mut paint = sk::Paint {
            shader: shader(work)?,
            blend_mode: blend_mode(state.composite)?,
            ..sk::Paint::default()
        };
        paint.shader.apply_opacity(state.alpha as f32);
        let dash = |dash: [f64; 2]| sk::StrokeDash::new(dash.map(|x| x as f32).into(), 0.0);
        let mut stroke = sk::Stroke {
            width: state.line_width as f32,
            miter_limit: 10.0,
            dash: state.dash.and_then(dash),
            ..sk::Stroke::default()
        };
        if state.round {
            (stroke.line_cap, stroke.line_join) = (sk::LineCap::Round, sk::LineJoin::Round);
        }
        Some(Self {
            work,
            canvas,
            opaque: sprites.images.iter().map(is_opaque).collect(),
            sprites,
            straight: onionskin::to_rgba_image(&work.sheet),
            paths: work
                .shapes
                .iter()
                .map(|shape| path(&shape.segments()))
                .collect::<Option<_>>()?,
            paint,
            stroke,
            mask: sk::Mask::new(width, height)?,
            clipped: false,
        })
    }

    fn draw_cell(&mut self, image: usize, cell: IntRect, matrix: [f64; 6]) {
        let [a, b, c, d, e, f] = matrix.map(|value| value as f32);
        let (state, mask) = (self.work.state, self.clipped.then_some(&self.mask));
        let mut paint = sk::Paint {
            shader: sk::Pattern::new(
                self.sprites.images[image].as_ref(),
                sk::SpreadMode::Pad,
                quality(state.smooth),
                state.alpha as f32,
                Transform::from_translate(-cell.x() as f32, -cell.y() as f32),
            ),
            blend_mode: self.paint.blend_mode,
            anti_alias: b != 0.0,
            ..sk::Paint::default()
        };
        if self.opaque[image] && state.alpha == 1.0 && state.composite.is_none() && mask.is_none() {
            paint.blend_mode = sk::BlendMode::Source;
        }
        let area = cell.size().to_int_rect(0, 0).to_rect();
        let transform = Transform::from_row(a, b, c, d, e, f);
        self.canvas.fill_rect(area, &paint, transform, mask);
    }

    /// A path in canvas space, so that the paint does not move with it.
    fn moved(&self, shape: usize, [x, y]: Point) -> sk::Path {
        let moved = self.paths[shape].clone();
        let moved = moved.transform(Transform::from_translate(x as f32, y as f32));
        moved.expect("finite numbers")
    }

    fn write(&mut self, [left, top]: [i32; 2]) {
        let width = self.canvas.width() as usize;
        let rows = self.canvas.pixels_mut().chunks_mut(width);
        for (row, source) in rows.skip(top as usize).zip(self.straight.rows()) {
            for (pixel, source) in row[left as usize..].iter_mut().zip(source) {
                let [red, green, blue, alpha] = source.0;
                *pixel = sk::ColorU8::from_rgba(red, green, blue, alpha).premultiply();
            }
        }
    }
}

impl Player for TinySkia<'_> {
    fn play(&mut self, batch: &[Op]) {
        let (still, rule) = (Transform::identity(), sk::FillRule::Winding);
        for &op in batch {
            if let Some((image, cell, matrix)) = placement(op, &self.sprites.cells) {
                self.draw_cell(image, cell, matrix);
                continue;
            }
            let (paint, stroke) = (&self.paint, &self.stroke);
            match op {
                Op::Clear => self.canvas.data_mut().fill(0),
                Op::FillRect(area) => self.canvas.fill_rect(rect(area), paint, still, None),
                Op::StrokeRect(area) => {
                    let path = sk::PathBuilder::from_rect(rect(area));
                    self.canvas.stroke_path(&path, paint, stroke, still, None);
                }
                Op::Fill(shape, at) => {
                    let path = self.moved(shape, at);
                    self.canvas.fill_path(&path, paint, rule, still, None);
                }
                Op::Stroke(shape, at) => {
                    let path = self.moved(shape, at);
                    self.canvas.stroke_path(&path, paint, stroke, still, None);
                }
                Op::Clip(shape, at) => {
                    let path = self.moved(shape, at);
                    self.mask.clear();
                    self.mask.fill_path(&path, rule, true, still);
                    self.clipped = true;
                }
                Op::Unclip => self.clipped = false,
                Op::Repaint(area, rgba) => {
                    let data = self.sprites.images[0].data_mut();
                    repaint(data, self.work.sheet.width(), area, rgba);
                }
                Op::Read(area) => {
                    black_box(self.canvas.clone_rect(area).map(Pixmap::take_demultiplied));
                }
                Op::Write(corner) => self.write(corner),
                #[cfg(feature = "png")]
                Op::Decode => {
                    let image = Pixmap::decode_png(&self.work.file).expect("a valid file");
                    let paint = sk::PixmapPaint::default();
                    self.canvas
                        .draw_pixmap(0, 0, image.as_ref(), &paint, still, None);
                }
                _ => unreachable!("{op:?} was declined"),
            }
        }
        black_box(self.canvas.data());
    }

    fn picture(&mut self) -> Vec<u8> {
        self.canvas.data().to_vec()
    }
}

/// The colour of these bytes.
pub fn color([red, green, blue, alpha]: Rgba) -> sk::Color {
    sk::Color::from_rgba8(red, green, blue, alpha)
}

/// A rectangle of finite numbers.
pub fn rect(area: crate::Rect) -> sk::Rect {
    let [x, y, width, height] = area.map(|value| value as f32);
    sk::Rect::from_xywh(x, y, width, height).expect("finite numbers")
}

/// A point.
pub fn point([x, y]: Point) -> sk::Point {
    sk::Point::from_xy(x as f32, y as f32)
}

/// Bilinear or nearest sampling.
pub fn quality(smooth: bool) -> sk::FilterQuality {
    if smooth {
        sk::FilterQuality::Bilinear
    } else {
        sk::FilterQuality::Nearest
    }
}

/// `None` if the path has no area or length.
pub fn path(segments: &[Segment]) -> Option<sk::Path> {
    let mut path = sk::PathBuilder::new();
    for &segment in segments {
        match segment {
            Segment::Move([x, y]) => path.move_to(x as f32, y as f32),
            Segment::Line([x, y]) => path.line_to(x as f32, y as f32),
            Segment::Cubic(points) => {
                let [a, b, c] = points.map(point);
                path.cubic_to(a.x, a.y, b.x, b.y, c.x, c.y);
            }
            Segment::Close => path.close(),
        }
    }
    path.finish()
}

fn shader(work: &Workload) -> Option<sk::Shader<'_>> {
    let stops = STOPS
        .map(|(at, rgba)| sk::GradientStop::new(at as f32, color(rgba)))
        .into();
    let (pad, still) = (sk::SpreadMode::Pad, Transform::identity());
    match work.state.paint {
        Paint::Solid(rgba) => Some(sk::Shader::SolidColor(color(rgba))),
        Paint::Linear(from, to) => {
            sk::LinearGradient::new(point(from), point(to), stops, pad, still)
        }
        Paint::Radial(at, radius) => {
            sk::RadialGradient::new(point(at), 0.0, point(at), radius as f32, stops, pad, still)
        }
        Paint::Conic(at) => sk::SweepGradient::new(point(at), 0.0, 360.0, stops, pad, still),
        Paint::Pattern(scale) => Some(sk::Pattern::new(
            work.sheet.as_ref(),
            sk::SpreadMode::Repeat,
            quality(work.state.smooth),
            1.0,
            Transform::from_scale(scale as f32, scale as f32),
        )),
    }
}

/// The mode for a composite operation, if it is one that is compared.
pub fn blend_mode(composite: Option<&str>) -> Option<sk::BlendMode> {
    Some(match composite {
        None => sk::BlendMode::SourceOver,
        Some("copy") => sk::BlendMode::Source,
        Some("screen") => sk::BlendMode::Screen,
        Some("destination-over") => sk::BlendMode::DestinationOver,
        Some("lighter") => sk::BlendMode::Plus,
        Some("multiply") => sk::BlendMode::Multiply,
        Some("destination-out") => sk::BlendMode::DestinationOut,
        Some("source-atop") => sk::BlendMode::SourceAtop,
        Some("overlay") => sk::BlendMode::Overlay,
        Some("color-dodge") => sk::BlendMode::ColorDodge,
        Some("hue") => sk::BlendMode::Hue,
        Some(_) => return None,
    })
}
