//! Blend2D with its JIT, drawing synchronously.

mod api;
pub mod game;

use std::hint::black_box;

use api::*;
use onionskin::tiny_skia::{IntRect, Pixmap};
use onionskin_benches::{
    BACKGROUND, Op, Paint, Player, Rect, Rgba, STOPS, Segment, Shape, Workload, is_opaque,
    placement, repaint, whole, xywh,
};

use super::{Modes, boxed, font_file, swap_red_and_blue};

const ISOLATED_JIT_WITH_OWN_CPU_FEATURES: u32 = 0x0200_0000 | 0x0800_0000;
const FEATURES_UP_TO_AVX2: u32 = 0x7f;
const HINT_PATTERN_QUALITY: u32 = 2;
const TRANSFORM_RESET: u32 = 0;
const TRANSFORM_ASSIGN: u32 = 1;
const CAP_ROUND: u32 = 2;
const JOIN_MITER_OR_BEVEL: u32 = 1;
const JOIN_ROUND: u32 = 4;
const FLUSH_SYNC: u32 = 0x8000_0000;

struct Blend2d<'a> {
    work: &'a Workload,
    ctx: Object,
    canvas: Object,
    images: Vec<Object>,
    cells: Vec<(usize, IntRect)>,
    paths: Vec<Object>,
    font: Object,
}

pub fn modes(work: &Workload, avx2: bool) -> Modes<'_> {
    let has = |op: &Op| match *op {
        Op::Clip(shape, _) => work.shapes[shape].as_rect().is_some(),
        // Beyond one pixel, making the pixels straight is most of the work.
        Op::Read(area) => area.width() == 1,
        Op::Write(_) => false,
        _ => true,
    };
    // It stores a dash pattern but does not draw it.
    let able = work.state.effect.is_none() && work.state.dash.is_none() && work.ops().all(has);
    boxed(able.then(|| Blend2d::new(work, avx2)).flatten())
}

impl<'a> Blend2d<'a> {
    fn new(work: &'a Workload, avx2: bool) -> Option<Self> {
        let (state, (canvas, mut ctx)) = (work.state, blank(work.size, avx2));
        bl_context_fill_all_rgba32(&mut ctx, argb(BACKGROUND));
        set_paint(&mut ctx, work);
        bl_context_set_comp_op(&mut ctx, operator(state.composite)?);
        bl_context_set_global_alpha(&mut ctx, state.alpha);
        bl_context_set_hint(&mut ctx, HINT_PATTERN_QUALITY, state.smooth.into());
        bl_context_set_stroke_width(&mut ctx, state.line_width);
        bl_context_set_stroke_miter_limit(&mut ctx, 10.0);
        bl_context_set_stroke_join(&mut ctx, JOIN_MITER_OR_BEVEL);
        if state.round {
            bl_context_set_stroke_caps(&mut ctx, CAP_ROUND);
            bl_context_set_stroke_join(&mut ctx, JOIN_ROUND);
        }
        let sprites = work.sprites();
        Some(Self {
            work,
            ctx,
            canvas,
            images: sprites.images.iter().map(upload).collect(),
            cells: sprites.cells,
            paths: work.shapes.iter().map(path).collect(),
            font: Object::font(font_file(), state.font_size as f32),
        })
    }

    /// Returns Blend2D's result code.
    fn draw(&mut self, op: Op) -> u32 {
        let (work, ctx) = (self.work, &mut self.ctx);
        let source = |cell: usize| (&self.images[self.cells[cell].0], xywh(self.cells[cell].1));
        match op {
            Op::Clear => bl_context_clear_all(ctx),
            Op::Blit(cell, at) => {
                let (image, cell) = source(cell);
                bl_context_blit_image_i(ctx, &at, image, &cell)
            }
            Op::Stretch(cell, to) => {
                let (image, cell) = source(cell);
                stretch(ctx, to, image, &cell)
            }
            Op::Rotate(..) => {
                let (image, cell, matrix) = placement(op, &self.cells).expect("an image");
                bl_context_apply_transform_op(ctx, TRANSFORM_ASSIGN, &matrix)
                    | bl_context_blit_image_i(ctx, &[0, 0], &self.images[image], &xywh(cell))
                    | bl_context_apply_transform_op(ctx, TRANSFORM_RESET, &matrix)
            }
            Op::FillRect(area) => fill_rect(ctx, area),
            Op::StrokeRect(area) => bl_context_stroke_rect_d(ctx, &area),
            Op::Fill(shape, at) => bl_context_fill_path_d(ctx, &at, &self.paths[shape]),
            Op::Stroke(shape, at) => bl_context_stroke_path_d(ctx, &at, &self.paths[shape]),
            Op::Text(text, at) => ctx.fill_text(&at, &self.font, &work.texts[text]),
            Op::Clip(shape, [dx, dy]) => {
                let [x, y, width, height] = work.shapes[shape].as_rect().expect("a rectangle");
                bl_context_clip_to_rect_d(ctx, &[x + dx, y + dy, width, height])
            }
            Op::Unclip => bl_context_restore_clipping(ctx),
            Op::Repaint(area, rgba) => {
                let bgra = argb(rgba).to_le_bytes();
                repaint(self.images[0].pixels(), work.sheet.width(), area, bgra);
                0
            }
            Op::Read(area) => {
                let at = area.y() as usize * work.size[0] as usize + area.x() as usize;
                black_box(self.canvas.pixels()[at * 4..][..4].to_vec());
                0
            }
            Op::Decode => {
                let all = [0, 0, work.sheet.width() as i32, work.sheet.height() as i32];
                bl_context_blit_image_i(ctx, &[0, 0], &Object::decode(&work.file), &all)
            }
            Op::Write(_) => unreachable!("{op:?} was declined"),
        }
    }
}

impl Player for Blend2d<'_> {
    fn play(&mut self, batch: &[Op]) {
        for &op in batch {
            assert_eq!(self.draw(op), 0, "Blend2D refused {op:?}");
        }
        bl_context_flush(&mut self.ctx, FLUSH_SYNC);
    }

    fn picture(&mut self) -> Vec<u8> {
        swap_red_and_blue(self.canvas.pixels())
    }
}

/// A transparent image and a context on it.
fn blank(size @ [width, height]: [u32; 2], avx2: bool) -> (Object, Object) {
    let mut canvas = Object::image(size, false, &vec![0; (width * height * 4) as usize]);
    let mut info = CreateInfo::default();
    if avx2 {
        (info.flags, info.cpu_features) = (ISOLATED_JIT_WITH_OWN_CPU_FEATURES, FEATURES_UP_TO_AVX2);
    }
    let ctx = Object::context(&mut canvas, &info);
    (canvas, ctx)
}

fn fill_rect(ctx: &mut Object, area: Rect) -> u32 {
    match whole(area) {
        Some(area) => bl_context_fill_rect_i(ctx, &area),
        None => bl_context_fill_rect_d(ctx, &area),
    }
}

fn stretch(ctx: &mut Object, to: Rect, image: &Object, cell: &[i32; 4]) -> u32 {
    match whole(to) {
        Some(to) => bl_context_blit_scaled_image_i(ctx, &to, image, cell),
        None => bl_context_blit_scaled_image_d(ctx, &to, image, cell),
    }
}

fn argb([red, green, blue, alpha]: Rgba) -> u32 {
    u32::from_be_bytes([alpha, red, green, blue])
}

fn upload(sprite: &Pixmap) -> Object {
    let size = [sprite.width(), sprite.height()];
    Object::image(size, is_opaque(sprite), &swap_red_and_blue(sprite.data()))
}

fn path(shape: &Shape) -> Object {
    let mut path = Object::path();
    trace(&mut path, &shape.segments());
    path
}

fn trace(path: &mut Object, segments: &[Segment]) {
    for &segment in segments {
        match segment {
            Segment::Move([x, y]) => bl_path_move_to(path, x, y),
            Segment::Line([x, y]) => bl_path_line_to(path, x, y),
            Segment::Cubic([[a, b], [c, d], [x, y]]) => bl_path_cubic_to(path, a, b, c, d, x, y),
            Segment::Close => bl_path_close(path),
        };
    }
}

fn set_paint(ctx: &mut Object, work: &Workload) {
    let gradient = |kind, values| {
        let mut gradient = Object::gradient(kind, values);
        for (offset, rgba) in STOPS {
            bl_gradient_add_stop_rgba32(&mut gradient, offset, argb(rgba));
        }
        gradient
    };
    let style = match work.state.paint {
        Paint::Solid(rgba) => {
            bl_context_set_fill_style_rgba32(ctx, argb(rgba));
            bl_context_set_stroke_style_rgba32(ctx, argb(rgba));
            return;
        }
        Paint::Linear([x0, y0], [x1, y1]) => gradient(0, [x0, y0, x1, y1, 0.0, 0.0]),
        Paint::Radial([x, y], radius) => gradient(1, [x, y, x, y, radius, 0.0]),
        Paint::Conic([x, y]) => gradient(2, [x, y, 0.0, 1.0, 0.0, 0.0]),
        Paint::Pattern(scale) => Object::pattern(
            &upload(&work.sheet),
            [scale, 0.0, 0.0, scale, 0.0, 0.0],
            true,
        ),
    };
    bl_context_set_fill_style(ctx, &style);
}

/// The `BLCompOp` for a composite operation.
fn operator(composite: Option<&str>) -> Option<u32> {
    Some(match composite {
        None => 0,
        Some("copy") => 1,
        Some("destination-over") => 5,
        Some("screen") => 16,
        Some("source-atop") => 4,
        Some("destination-out") => 8,
        Some("lighter") => 12,
        Some("multiply") => 15,
        Some("overlay") => 17,
        Some("darken") => 18,
        Some("lighten") => 19,
        Some("color-dodge") => 20,
        Some("color-burn") => 21,
        Some("hard-light") => 25,
        Some("soft-light") => 26,
        Some("difference") => 27,
        Some("exclusion") => 28,
        Some("xor") => 10,
        Some(_) => return None,
    })
}
