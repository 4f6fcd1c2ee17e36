//! vello_cpu, in its 8-bit `OptimizeSpeed` mode, with and without its glyph atlas.

pub mod game;

use std::sync::Arc;

use onionskin::tiny_skia::{self, IntRect};
use onionskin_benches::{
    BACKGROUND, Effect, Op, Paint, Player, Rgba, SHADOW_COLOR, SHADOW_OFFSET, STOPS, Segment,
    Workload, is_opaque, placement, repaint, xywh,
};
use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};
use vello_cpu::filter_effects::{EdgeMode, Filter, FilterPrimitive};
use vello_cpu::kurbo::{self, Affine, BezPath};
use vello_cpu::peniko::{self, Color, Extend, Gradient, ImageQuality};
use vello_cpu::{
    Glyph, Image, ImageSource, Level, PaintType, Pixmap, RasterizerSettings, RenderContext,
    RenderMode, RenderSettings, Resources, TargetInit,
};

use super::{Modes, boxed, font_file};

struct Vello<'a> {
    work: &'a Workload,
    canvas: Pixmap,
    ctx: RenderContext,
    resources: Resources,
    images: Vec<Arc<Pixmap>>,
    cells: Vec<(usize, IntRect)>,
    paths: Vec<BezPath>,
    paint: PaintType,
    filter: Option<Filter>,
    font: peniko::FontData,
    /// It does no shaping, so the glyphs of each text are laid out beforehand.
    runs: Vec<Vec<Glyph>>,
    glyph_atlas: bool,
}

pub fn modes(work: &Workload, avx2: bool) -> Modes<'_> {
    let lacks = |op: &Op| matches!(op, Op::Read(_) | Op::Write(_) | Op::Decode);
    // It blends a scene only with itself, not with the pixels that a canvas already holds.
    if work.state.composite.is_some() || work.ops().any(lacks) {
        return Vec::new();
    }
    let atlas_modes = [false, true]
        .into_iter()
        .filter(|atlas| !atlas || !work.texts.is_empty());
    boxed(atlas_modes.filter_map(|atlas| Vello::new(work, avx2, atlas)))
}

impl<'a> Vello<'a> {
    fn new(work: &'a Workload, avx2: bool, glyph_atlas: bool) -> Option<Self> {
        let [width, height] = work.size.map(|length| length as u16);
        let mut canvas = Pixmap::new(width, height);
        canvas
            .data_as_u8_slice_mut()
            .as_chunks_mut()
            .0
            .fill(BACKGROUND);
        let settings = RenderSettings {
            level: level(avx2)?,
            num_threads: 0,
        };
        let sprites = work.sprites();
        let lay_out = |text: &String| lay_out(text, work.state.font_size as f32);
        Some(Self {
            work,
            canvas,
            ctx: RenderContext::new_with(width, height, settings),
            resources: Resources::new(),
            images: sprites.images.iter().map(upload).collect(),
            cells: sprites.cells,
            paths: work
                .shapes
                .iter()
                .map(|shape| path(&shape.segments()))
                .collect(),
            paint: paint(work),
            filter: match work.state.effect {
                Some(effect) => Some(filter(effect)?),
                None => None,
            },
            font: peniko::FontData::new(font_file().to_vec().into(), 0),
            runs: work.texts.iter().map(lay_out).collect::<Option<_>>()?,
            glyph_atlas,
        })
    }

    fn set_state(&mut self) {
        let state = self.work.state;
        let (cap, join) = match state.round {
            true => (kurbo::Cap::Round, kurbo::Join::Round),
            false => (kurbo::Cap::Butt, kurbo::Join::Miter),
        };
        let stroke = kurbo::Stroke::new(state.line_width)
            .with_caps(cap)
            .with_join(join);
        let stroke = stroke
            .with_miter_limit(10.0)
            .with_dashes(0.0, state.dash.iter().flatten());
        self.ctx.set_stroke(stroke);
        self.ctx.set_paint(self.paint.clone());
        self.move_to([0.0; 2]);
    }

    /// Moves what is drawn next, but not its paint.
    fn move_to(&mut self, [x, y]: [f64; 2]) {
        let scale = if let Paint::Pattern(scale) = self.work.state.paint {
            scale
        } else {
            1.0
        };
        self.ctx.set_transform(Affine::translate((x, y)));
        self.ctx
            .set_paint_transform(Affine::new([scale, 0.0, 0.0, scale, -x, -y]));
    }

    fn draw_cell(&mut self, op: Op) {
        let (index, cell, matrix) = placement(op, &self.cells).expect("an image");
        let [x, y, width, height] = xywh(cell).map(f64::from);
        let smooth = self.work.state.smooth && !matches!(op, Op::Blit(..));
        let image = image(self.images[index].clone(), Extend::Pad, smooth);
        self.ctx
            .set_paint(image.with_alpha(self.work.state.alpha as f32));
        self.ctx.set_transform(Affine::new(matrix));
        self.ctx.set_paint_transform(Affine::translate((-x, -y)));
        self.ctx.fill_rect(&rect([0.0, 0.0, width, height]));
    }

    fn draw(&mut self, op: Op) {
        if let Op::Fill(_, at) | Op::Stroke(_, at) | Op::Text(_, at) | Op::Clip(_, at) = op {
            // An image may have taken the place of the paint.
            if let PaintType::Image(_) = self.ctx.paint()
                && !matches!(self.work.state.paint, Paint::Pattern(_))
            {
                self.ctx.set_paint(self.paint.clone());
            }
            self.move_to(at);
        }
        match op {
            Op::Clear => {}
            Op::FillRect(area) => self.ctx.fill_rect(&rect(area)),
            Op::StrokeRect(area) => self.ctx.stroke_rect(&rect(area)),
            Op::Fill(shape, _) => self.ctx.fill_path(&self.paths[shape]),
            Op::Stroke(shape, _) => self.ctx.stroke_path(&self.paths[shape]),
            Op::Text(text, _) => {
                let run = self.ctx.glyph_run(&mut self.resources, &self.font);
                let run = run.font_size(self.work.state.font_size as f32).hint(false);
                let drawn = run
                    .atlas_cache(self.glyph_atlas)
                    .fill_glyphs(self.runs[text].iter().copied());
                drawn.expect("outline glyphs");
            }
            Op::Clip(shape, _) => self.ctx.push_clip_path(&self.paths[shape]),
            Op::Unclip => self.ctx.pop_clip(),
            Op::Repaint(area, rgba) => {
                let layer = Arc::make_mut(&mut self.images[0]);
                let transparent = layer.may_have_transparency();
                repaint(
                    layer.data_as_u8_slice_mut(),
                    self.work.sheet.width(),
                    area,
                    rgba,
                );
                layer.set_may_have_transparency(transparent);
            }
            _ => self.draw_cell(op),
        }
    }
}

impl Player for Vello<'_> {
    fn play(&mut self, batch: &[Op]) {
        self.ctx.reset();
        self.set_state();
        for &op in batch {
            if let Some(filter) = &self.filter {
                self.ctx.push_filter_layer(filter.clone());
            }
            self.draw(op);
            if self.filter.is_some() {
                self.ctx.pop_layer();
            }
        }
        render(
            &mut self.ctx,
            &mut self.canvas,
            &mut self.resources,
            matches!(batch[0], Op::Clear),
        );
    }

    fn picture(&mut self) -> Vec<u8> {
        self.canvas.data_as_u8_slice().to_vec()
    }
}

fn render(ctx: &mut RenderContext, canvas: &mut Pixmap, resources: &mut Resources, clears: bool) {
    ctx.flush();
    let settings = RasterizerSettings {
        render_mode: RenderMode::OptimizeSpeed,
        target_init: if clears {
            TargetInit::Clear(Color::TRANSPARENT)
        } else {
            TargetInit::SrcOver
        },
        ..RasterizerSettings::default()
    };
    ctx.render_with(canvas, resources, settings);
}

fn level(avx2: bool) -> Option<Level> {
    #[cfg(target_arch = "x86_64")]
    if avx2 {
        return Level::new().as_avx2().map(Level::Avx2);
    }
    (!avx2).then(Level::new)
}

fn color([red, green, blue, alpha]: Rgba) -> Color {
    Color::from_rgba8(red, green, blue, alpha)
}

fn rect([x, y, width, height]: [f64; 4]) -> kurbo::Rect {
    kurbo::Rect::new(x, y, x + width, y + height)
}

fn upload(sprite: &tiny_skia::Pixmap) -> Arc<Pixmap> {
    let mut pixmap = Pixmap::new(sprite.width() as u16, sprite.height() as u16);
    pixmap.data_as_u8_slice_mut().copy_from_slice(sprite.data());
    pixmap.set_may_have_transparency(!is_opaque(sprite));
    Arc::new(pixmap)
}

fn image(pixmap: Arc<Pixmap>, extend: Extend, smooth: bool) -> Image {
    let quality = if smooth {
        ImageQuality::Medium
    } else {
        ImageQuality::Low
    };
    let sampler = peniko::ImageSampler::new()
        .with_extend(extend)
        .with_quality(quality);
    Image {
        image: ImageSource::Pixmap(pixmap),
        sampler,
    }
}

fn path(segments: &[Segment]) -> BezPath {
    let point = |[x, y]: [f64; 2]| kurbo::Point::new(x, y);
    let element = |segment| match segment {
        Segment::Move(to) => kurbo::PathEl::MoveTo(point(to)),
        Segment::Line(to) => kurbo::PathEl::LineTo(point(to)),
        Segment::Cubic([a, b, to]) => kurbo::PathEl::CurveTo(point(a), point(b), point(to)),
        Segment::Close => kurbo::PathEl::ClosePath,
    };
    segments.iter().copied().map(element).collect()
}

fn lay_out(text: &str, size: f32) -> Option<Vec<Glyph>> {
    let font = skrifa::FontRef::new(font_file()).ok()?;
    let metrics = font.glyph_metrics(Size::new(size), LocationRef::default());
    let mut pen = 0.0;
    let place = |character| {
        let (id, x) = (font.charmap().map(character)?, pen);
        pen += metrics.advance_width(id)?;
        Some(Glyph {
            id: id.to_u32(),
            x,
            y: 0.0,
        })
    };
    text.chars().map(place).collect()
}

fn paint(work: &Workload) -> PaintType {
    let gradient = match work.state.paint {
        Paint::Solid(rgba) => return color(rgba).multiply_alpha(work.state.alpha as f32).into(),
        Paint::Pattern(_) => {
            return image(upload(&work.sheet), Extend::Repeat, work.state.smooth).into();
        }
        Paint::Linear([x0, y0], [x1, y1]) => Gradient::new_linear((x0, y0), (x1, y1)),
        Paint::Radial([x, y], radius) => Gradient::new_radial((x, y), radius as f32),
        Paint::Conic([x, y]) => Gradient::new_sweep((x, y), 0.0, std::f32::consts::TAU),
    };
    gradient
        .with_stops(STOPS.map(|(at, rgba)| (at as f32, color(rgba))))
        .into()
}

fn filter(effect: Effect) -> Option<Filter> {
    let edge_mode = EdgeMode::None;
    Some(Filter::from_primitive(match effect {
        Effect::Shadow(blur) => FilterPrimitive::DropShadow {
            dx: SHADOW_OFFSET as f32,
            dy: SHADOW_OFFSET as f32,
            std_deviation: blur as f32 / 2.0,
            color: color(SHADOW_COLOR),
            edge_mode,
        },
        Effect::Blur(deviation) => FilterPrimitive::GaussianBlur {
            std_deviation_x: deviation as f32,
            std_deviation_y: deviation as f32,
            edge_mode,
        },
        Effect::Filter(_) => return None,
    }))
}
