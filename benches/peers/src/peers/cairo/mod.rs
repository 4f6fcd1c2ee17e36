//! Cairo's image backend.

pub mod game;

use cairo::{Context, Extend, Filter, Format, ImageSurface, Matrix, Operator, SurfacePattern};
use onionskin::tiny_skia::{IntRect, Pixmap};
use onionskin_benches::{
    BACKGROUND, Op, Paint, Player, Point, Rgba, STOPS, Segment, Workload, is_opaque, placement,
    xywh,
};

use super::{Modes, boxed, swap_red_and_blue};

struct Cairo<'a> {
    work: &'a Workload,
    canvas: ImageSurface,
    ctx: Context,
    images: Vec<SurfacePattern>,
    cells: Vec<(usize, IntRect)>,
    shapes: Vec<Vec<Segment>>,
    /// Images come between shapes, and take the place of their paint.
    mixes: bool,
}

pub fn modes(work: &Workload, _avx2: bool) -> Modes<'_> {
    let has = |op: &Op| match op {
        Op::Read(_) | Op::Write(_) => false,
        Op::Decode => work.file.starts_with(b"\x89PNG"),
        _ => true,
    };
    let able = work.state.effect.is_none() && work.ops().all(has);
    boxed(able.then(|| Cairo::new(work)).flatten())
}

impl<'a> Cairo<'a> {
    fn new(work: &'a Workload) -> Option<Self> {
        let (state, [width, height]) = (work.state, work.size);
        let canvas = ImageSurface::create(Format::ARgb32, width as _, height as _).ok()?;
        let ctx = Context::new(&canvas).ok()?;
        set_color(&ctx, BACKGROUND, 1.0);
        ctx.paint().ok()?;
        set_paint(&ctx, work)?;
        ctx.set_operator(operator(state.composite)?);
        ctx.set_line_width(state.line_width);
        if state.round {
            ctx.set_line_cap(cairo::LineCap::Round);
            ctx.set_line_join(cairo::LineJoin::Round);
        }
        if let Some(dash) = state.dash {
            ctx.set_dash(&dash, 0.0);
        }
        if !work.texts.is_empty() {
            set_font(&ctx, state.font_size)?;
        }
        let sprites = work.sprites();
        let upload = |sprite| pattern(sprite, Extend::Pad, state.smooth);
        Some(Self {
            work,
            canvas,
            ctx,
            images: sprites.images.iter().map(upload).collect::<Option<_>>()?,
            cells: sprites.cells,
            shapes: work.shapes.iter().map(|shape| shape.segments()).collect(),
            mixes: work.ops().any(|op| matches!(op, Op::Stretch(..))),
        })
    }

    fn draw_cell(&self, op: Op) -> Result<(), cairo::Error> {
        let ctx = &self.ctx;
        let (image, cell, [a, b, c, d, e, f]) = placement(op, &self.cells).expect("an image");
        let [x, y, width, height] = xywh(cell).map(f64::from);
        ctx.set_matrix(Matrix::new(
            a,
            b,
            c,
            d,
            e - a * x - c * y,
            f - b * x - d * y,
        ));
        ctx.set_source(&self.images[image])?;
        ctx.rectangle(x, y, width, height);
        ctx.identity_matrix();
        if self.work.state.alpha == 1.0 {
            return ctx.fill();
        }
        ctx.clip();
        ctx.paint_with_alpha(self.work.state.alpha)?;
        ctx.reset_clip();
        Ok(())
    }

    fn draw(&self, op: Op) -> Result<(), cairo::Error> {
        let ctx = &self.ctx;
        if self.mixes && matches!(op, Op::Fill(..) | Op::Stroke(..) | Op::Text(..)) {
            set_paint(ctx, self.work);
        }
        match op {
            Op::Clear => {
                ctx.save()?;
                ctx.set_operator(Operator::Clear);
                ctx.paint()?;
                ctx.restore()
            }
            Op::FillRect([x, y, width, height]) => {
                ctx.rectangle(x, y, width, height);
                ctx.fill()
            }
            Op::StrokeRect([x, y, width, height]) => {
                ctx.rectangle(x, y, width, height);
                ctx.stroke()
            }
            Op::Fill(shape, at) => {
                trace(ctx, &self.shapes[shape], at);
                ctx.fill()
            }
            Op::Stroke(shape, at) => {
                trace(ctx, &self.shapes[shape], at);
                ctx.stroke()
            }
            Op::Text(text, [x, y]) => {
                ctx.move_to(x, y);
                ctx.show_text(&self.work.texts[text])
            }
            Op::Clip(shape, at) => {
                ctx.save()?;
                trace(ctx, &self.shapes[shape], at);
                ctx.clip();
                Ok(())
            }
            Op::Unclip => ctx.restore(),
            Op::Repaint(area, rgba) => {
                let layer = Context::new(self.images[0].surface()?)?;
                let [x, y, width, height] = xywh(area).map(f64::from);
                set_color(&layer, rgba, 1.0);
                layer.rectangle(x, y, width, height);
                layer.fill()
            }
            Op::Decode => {
                let image = ImageSurface::create_from_png(&mut &self.work.file[..]);
                ctx.set_source_surface(image.expect("a valid file"), 0.0, 0.0)?;
                ctx.paint()
            }
            _ => self.draw_cell(op),
        }
    }
}

impl Player for Cairo<'_> {
    fn play(&mut self, batch: &[Op]) {
        batch
            .iter()
            .try_for_each(|&op| self.draw(op))
            .expect("Cairo draws");
        self.canvas.flush();
    }

    fn picture(&mut self) -> Vec<u8> {
        download(&self.canvas)
    }
}

fn download(canvas: &ImageSurface) -> Vec<u8> {
    let mut picture = Vec::new();
    let read = canvas.with_data(|data| picture = swap_red_and_blue(data));
    read.expect("an image surface");
    picture
}

fn trace(ctx: &Context, segments: &[Segment], [dx, dy]: Point) {
    for segment in segments {
        match *segment {
            Segment::Move([x, y]) => ctx.move_to(dx + x, dy + y),
            Segment::Line([x, y]) => ctx.line_to(dx + x, dy + y),
            Segment::Cubic(points) => {
                let [[a, b], [c, d], [x, y]] = points.map(|[x, y]| [dx + x, dy + y]);
                ctx.curve_to(a, b, c, d, x, y);
            }
            Segment::Close => ctx.close_path(),
        }
    }
}

fn unit(rgba: Rgba) -> [f64; 4] {
    rgba.map(|level| f64::from(level) / 255.0)
}

fn set_color(ctx: &Context, rgba: Rgba, global_alpha: f64) {
    let [red, green, blue, alpha] = unit(rgba);
    ctx.set_source_rgba(red, green, blue, alpha * global_alpha);
}

fn set_paint(ctx: &Context, work: &Workload) -> Option<()> {
    let set_gradient = |gradient: &cairo::Gradient| {
        for (offset, rgba) in STOPS {
            let [red, green, blue, alpha] = unit(rgba);
            gradient.add_color_stop_rgba(offset, red, green, blue, alpha);
        }
        ctx.set_source(gradient).ok()
    };
    match work.state.paint {
        Paint::Solid(rgba) => {
            set_color(ctx, rgba, work.state.alpha);
            Some(())
        }
        Paint::Linear([x0, y0], [x1, y1]) => {
            set_gradient(&cairo::LinearGradient::new(x0, y0, x1, y1))
        }
        Paint::Radial([x, y], r) => set_gradient(&cairo::RadialGradient::new(x, y, 0.0, x, y, r)),
        Paint::Conic(_) => None,
        Paint::Pattern(scale) => {
            let pattern = pattern(&work.sheet, Extend::Repeat, work.state.smooth)?;
            pattern.set_matrix(Matrix::new(1.0 / scale, 0.0, 0.0, 1.0 / scale, 0.0, 0.0));
            ctx.set_source(pattern).ok()
        }
    }
}

fn set_font(ctx: &Context, size: f64) -> Option<()> {
    let mut options = cairo::FontOptions::new().ok()?;
    options.set_antialias(cairo::Antialias::Gray);
    options.set_hint_style(cairo::HintStyle::None);
    options.set_hint_metrics(cairo::HintMetrics::Off);
    ctx.set_font_options(&options);
    ctx.select_font_face(
        "Liberation Sans",
        cairo::FontSlant::Normal,
        cairo::FontWeight::Normal,
    );
    ctx.set_font_size(size);
    Some(())
}

fn upload(sprite: &Pixmap) -> Option<ImageSurface> {
    let format = if is_opaque(sprite) {
        Format::Rgb24
    } else {
        Format::ARgb32
    };
    let (width, height) = (sprite.width() as i32, sprite.height() as i32);
    let data = swap_red_and_blue(sprite.data());
    ImageSurface::create_for_data(data, format, width, height, width * 4).ok()
}

fn pattern(sprite: &Pixmap, extend: Extend, smooth: bool) -> Option<SurfacePattern> {
    let pattern = SurfacePattern::create(upload(sprite)?);
    pattern.set_extend(extend);
    pattern.set_filter(filter(smooth));
    Some(pattern)
}

fn filter(smooth: bool) -> Filter {
    if smooth {
        Filter::Bilinear
    } else {
        Filter::Nearest
    }
}

fn operator(composite: Option<&str>) -> Option<Operator> {
    Some(match composite {
        None => Operator::Over,
        Some("copy") => Operator::Source,
        Some("destination-over") => Operator::DestOver,
        Some("screen") => Operator::Screen,
        Some("lighter") => Operator::Add,
        Some("multiply") => Operator::Multiply,
        Some("destination-out") => Operator::DestOut,
        Some("source-atop") => Operator::Atop,
        Some("overlay") => Operator::Overlay,
        Some("color-dodge") => Operator::ColorDodge,
        Some("hue") => Operator::HslHue,
        Some(_) => return None,
    })
}
