//! Plays a workload through onionskin's public `Context`, as canvas code would.

use std::f64::consts::TAU;
use std::hint::black_box;

use image::RgbaImage;
use onionskin::{
    Color, Context, FillRule, Gradient, Image, ImageSource, LineCap, LineJoin, Matrix, Path2D,
    Pattern, Repetition,
};
use onionskin_canvas::internal::ContextInternals;

use crate::{
    BACKGROUND, Effect, Op, Paint, Player, Point, Rgba, SHADOW_COLOR, SHADOW_OFFSET, STOPS,
    Segment, Shape, Source, Workload, xywh,
};

/// Traces segments on a `Context` or a `Path2D`, which share method names but no trait.
macro_rules! trace {
    ($path:expr, $segments:expr, $x:expr, $y:expr) => {
        for segment in $segments {
            match *segment {
                Segment::Move([x, y]) => $path.move_to($x + x, $y + y),
                Segment::Line([x, y]) => $path.line_to($x + x, $y + y),
                Segment::Cubic([[a, b], [c, d], [x, y]]) => {
                    $path.bezier_curve_to($x + a, $y + b, $x + c, $y + d, $x + x, $y + y)
                }
                Segment::Close => $path.close_path(),
            }
        }
    };
}

/// onionskin.
pub struct Ours<'a> {
    work: &'a Workload,
    ctx: Context,
    image: Image,
    /// The source, when that is a canvas.
    layer: Option<Context>,
    straight: RgbaImage,
    /// For each long shape, the path kept between draws. Short ones are traced every time.
    kept: Vec<Option<Path2D>>,
}

impl<'a> Ours<'a> {
    /// Sets up a canvas with the workload's state, which remembers nothing from batch to batch.
    pub fn new(work: &'a Workload) -> Self {
        let [width, height] = work.size;
        let mut ctx = Context::new(width, height).expect("a canvas within the limits");
        ctx.set_remembering(false);
        ctx.set_fill_style(color(BACKGROUND));
        ctx.fill_rect(0.0, 0.0, width, height);
        let image = Image::from_pixmap(work.sheet.clone()).expect("a sheet within the limits");
        set_state(&mut ctx, work, &image);
        let layer = (work.source == Source::Canvas)
            .then(|| Context::from_pixmap(work.sheet.clone()).expect("a sheet within the limits"));
        let keep = |shape: &Shape| {
            shape.is_long().then(|| {
                let mut path = Path2D::new();
                trace!(path, &shape.segments(), 0.0, 0.0);
                path
            })
        };
        Self {
            work,
            ctx,
            image,
            layer,
            straight: onionskin::to_rgba_image(&work.sheet),
            kept: work.shapes.iter().map(keep).collect(),
        }
    }

    /// As [`Context::set_remembering`].
    pub fn set_remembering(&mut self, remembering: bool) {
        self.ctx.set_remembering(remembering);
    }

    fn trace(&mut self, shape: usize, [x, y]: Point) {
        self.ctx.begin_path();
        match self.work.shapes[shape] {
            Shape::Circle(radius) => self.ctx.arc(x, y, radius, 0.0, TAU, false),
            Shape::Rect(w, h) => self.ctx.rect(x - w / 2.0, y - h / 2.0, w, h),
            Shape::Outline(ref segments) => trace!(self.ctx, segments, x, y),
        }
    }

    fn draw_shape(&mut self, shape: usize, [x, y]: Point, stroke: bool) {
        let Some(path) = &self.kept[shape] else {
            self.trace(shape, [x, y]);
            return if stroke {
                self.ctx.stroke()
            } else {
                self.ctx.fill()
            };
        };
        self.ctx.translate(x, y);
        if stroke {
            self.ctx.stroke_path(path);
        } else {
            self.ctx.fill_path(path, FillRule::default());
        }
        self.ctx.reset_transform();
    }
}

impl Player for Ours<'_> {
    fn play(&mut self, batch: &[Op]) {
        let work = self.work;
        for &op in batch {
            let ctx = &mut self.ctx;
            match op {
                Op::Clear => ctx.clear_rect(0.0, 0.0, work.size[0], work.size[1]),
                Op::Blit(cell, _) | Op::Stretch(cell, _) | Op::Rotate(cell, ..) => {
                    let cell = xywh(work.cells[cell]).map(f64::from);
                    match &self.layer {
                        Some(layer) => draw_cell(ctx, layer, cell, op),
                        None => draw_cell(ctx, &self.image, cell, op),
                    }
                }
                Op::FillRect([x, y, w, h]) => ctx.fill_rect(x, y, w, h),
                Op::StrokeRect([x, y, w, h]) => ctx.stroke_rect(x, y, w, h),
                Op::Fill(shape, at) => self.draw_shape(shape, at, false),
                Op::Stroke(shape, at) => self.draw_shape(shape, at, true),
                Op::Text(text, [x, y]) => ctx.fill_text(&work.texts[text], x, y),
                Op::Clip(shape, at) => {
                    ctx.save();
                    self.trace(shape, at);
                    self.ctx.clip();
                }
                Op::Unclip => ctx.restore(),
                Op::Repaint(rect, rgba) => {
                    let layer = self.layer.as_mut().expect("a canvas source");
                    let [x, y, w, h] = xywh(rect).map(f64::from);
                    layer.set_fill_style(color(rgba));
                    layer.fill_rect(x, y, w, h);
                }
                Op::Read(rect) => {
                    let [x, y, w, h] = xywh(rect);
                    black_box(ctx.get_image_data(x, y, w, h).expect("a small rectangle"));
                }
                Op::Write([x, y]) => ctx.put_image_data(&self.straight, x, y),
                Op::Decode => {
                    let image = Image::decode(&work.file).expect("a valid file");
                    ctx.draw_image(&image, (0.0, 0.0));
                }
            }
        }
        black_box(self.ctx.pixmap());
    }

    fn picture(&mut self) -> Vec<u8> {
        self.ctx.pixmap().data().to_vec()
    }
}

#[inline]
fn draw_cell(ctx: &mut Context, sheet: &impl ImageSource, [sx, sy, sw, sh]: [f64; 4], op: Op) {
    match op {
        Op::Blit(_, [x, y]) => {
            ctx.draw_image(sheet, (sx, sy, sw, sh, f64::from(x), f64::from(y), sw, sh));
        }
        Op::Stretch(_, [x, y, w, h]) => ctx.draw_image(sheet, (sx, sy, sw, sh, x, y, w, h)),
        Op::Rotate(_, [x, y], angle) => {
            ctx.save();
            ctx.translate(x, y);
            ctx.rotate(angle);
            ctx.draw_image(sheet, (sx, sy, sw, sh, -sw / 2.0, -sh / 2.0, sw, sh));
            ctx.restore();
        }
        _ => unreachable!("{op:?} draws no cell"),
    }
}

fn color([red, green, blue, alpha]: Rgba) -> Color {
    Color::rgba(red, green, blue, f64::from(alpha) / 255.0)
}

fn set_state(ctx: &mut Context, work: &Workload, sheet: &Image) {
    let state = work.state;
    set_paint(ctx, state.paint, sheet);
    ctx.set_global_alpha(state.alpha);
    ctx.set_image_smoothing_enabled(state.smooth);
    if let Some(mode) = state.composite {
        ctx.set_global_composite_operation(mode.parse().expect("a composite operation"));
    }
    ctx.set_line_width(state.line_width);
    if state.round {
        ctx.set_line_cap(LineCap::Round);
        ctx.set_line_join(LineJoin::Round);
    }
    if let Some(dash) = state.dash {
        ctx.set_line_dash(&dash);
    }
    ctx.set_font(&format!("{}px sans-serif", state.font_size));
    match state.effect {
        Some(Effect::Shadow(blur)) => {
            ctx.set_shadow_color(color(SHADOW_COLOR));
            ctx.set_shadow_offset_x(SHADOW_OFFSET);
            ctx.set_shadow_offset_y(SHADOW_OFFSET);
            ctx.set_shadow_blur(blur);
        }
        Some(Effect::Blur(deviation)) => ctx.set_filter(&format!("blur({deviation}px)")),
        Some(Effect::Filter(filter)) => ctx.set_filter(filter),
        None => {}
    }
}

fn set_paint(ctx: &mut Context, paint: Paint, sheet: &Image) {
    let gradient = match paint {
        Paint::Solid(rgba) => {
            ctx.set_fill_style(color(rgba));
            return ctx.set_stroke_style(color(rgba));
        }
        Paint::Pattern(scale) => {
            let pattern = Pattern::new(sheet, Repetition::default());
            pattern.set_transform(Matrix {
                a: scale,
                b: 0.0,
                c: 0.0,
                d: scale,
                e: 0.0,
                f: 0.0,
            });
            return ctx.set_fill_style(&pattern);
        }
        Paint::Linear([x0, y0], [x1, y1]) => Gradient::linear(x0, y0, x1, y1),
        Paint::Radial([x, y], radius) => Gradient::radial(x, y, 0.0, x, y, radius),
        Paint::Conic([x, y]) => Gradient::conic(0.0, x, y),
    };
    let gradient = gradient.expect("finite numbers");
    for (offset, rgba) in STOPS {
        let added = gradient.add_color_stop(offset, color(rgba));
        added.expect("an offset from 0 to 1");
    }
    ctx.set_fill_style(&gradient);
}
