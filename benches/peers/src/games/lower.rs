//! Turns kept calls into a [`Script`], in the form that suits the peers best.

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Context as _, Result};
use onionskin::call::{Call, Method, Operand, Player, Role};
use onionskin::tiny_skia::{IntRect, Pixmap};
use onionskin::{CompositeOperation, Context, Image, Matrix, Path2D, Repetition};
use onionskin_benches::{Rect, whole};

use super::kept::Kept;
use super::outline::{Tracer, as_rect, intersection, segments};
use super::steps::{Clip, Draw, Form, Paint, Pen, Script, Step, bytes, stretch};

/// A peer is given each cell of an atlas up to this size as an image of its own.
const LARGEST_CELL: i32 = 256;

const BLACK: Paint = Paint::Color([0, 0, 0, 255]);

/// The state that a `Context` does not give out.
#[derive(Clone, Default)]
struct State {
    styles: [Operand; 2],
    clip: Option<Rc<Clip>>,
}

#[derive(Default)]
struct Canvas {
    surface: usize,
    size: [u32; 2],
    opaque: bool,
    state: State,
    saved: Vec<State>,
    path: Tracer,
}

#[derive(Default)]
struct Lowering {
    script: Script,
    steps: Vec<Step>,
    canvases: HashMap<u32, Canvas>,
    /// The surface of each part of an image, by the address of its pixels.
    cells: HashMap<(*const u8, [i32; 4]), usize>,
}

pub fn lower(kept: &Kept) -> Result<Script> {
    // The player keeps the state, and draws nothing.
    let (mut lowering, mut player) = (Lowering::default(), Player::default());
    for (calls, shown) in &kept.frames {
        for call in calls {
            let starts_afresh = matches!(call.method, Method::Reset | Method::Resize);
            if call.method.role() != Role::Draw || starts_afresh {
                player.play(call)?;
            }
            let mut canvas = lowering.canvases.remove(&call.canvas).unwrap_or_default();
            if call.numbers().iter().all(|number| number.is_finite()) {
                lowering.add(
                    call,
                    &mut canvas,
                    player.canvas(call.canvas).map(|ctx| &*ctx),
                );
            }
            lowering.canvases.insert(call.canvas, canvas);
        }
        let shown = lowering
            .canvases
            .get(shown)
            .context("a frame has no canvas")?
            .surface;
        lowering.steps.push(Step::Flush(shown));
        lowering
            .script
            .frames
            .push((std::mem::take(&mut lowering.steps), shown));
    }
    Ok(lowering.script)
}

impl Lowering {
    fn add(&mut self, call: &Call, canvas: &mut Canvas, ctx: Option<&Context>) -> Option<()> {
        let [a, b, c, d, e, f, g, h] = padded(call);
        match call.method {
            Method::NewCanvas | Method::Snapshot => self.start(call, canvas)?,
            Method::Release => self.steps.push(Step::Drop(canvas.surface)),
            Method::GetImageData => self.steps.push(Step::Flush(canvas.surface)),
            Method::Resize => self.reset(canvas, [a as u32, b as u32].map(|side| side.max(1))),
            Method::Reset => self.reset(canvas, canvas.size),
            Method::SetOpaque if a != 0.0 => {
                canvas.opaque = true;
                self.plainly(
                    canvas,
                    Form::Rect(canvas.all(), BLACK),
                    CompositeOperation::SourceOver,
                );
            }
            Method::Save => canvas.saved.push(canvas.state.clone()),
            Method::Restore => canvas.state = canvas.saved.pop()?,
            Method::SetFillStyle => canvas.state.styles[0] = call.operand.clone(),
            Method::SetStrokeStyle => canvas.state.styles[1] = call.operand.clone(),
            Method::PutImageData => {
                let Operand::Pixels(pixels) = &call.operand else {
                    return None;
                };
                let (size, pixmap) = (
                    pixels.dimensions(),
                    Image::from_rgba(pixels).ok()?.pixmap().clone(),
                );
                let (source, to) = (
                    self.surface(Some(pixmap)),
                    [a, b, size.0.into(), size.1.into()],
                );
                self.plainly(
                    canvas,
                    Form::Image(source, [0, 0, size.0 as i32, size.1 as i32], to),
                    CompositeOperation::Copy,
                );
            }
            Method::Clip => canvas.clip(call, ctx?.get_transform())?,
            Method::ClearRect => self.draw(canvas, ctx?, Form::Clear(positive([a, b, c, d]))),
            Method::DrawImage => {
                let form = self.image(
                    &call.operand,
                    positive([a, b, c, d]),
                    positive([e, f, g, h]),
                )?;
                self.draw(canvas, ctx?, form);
            }
            method if method.role() == Role::Path => canvas.path.add(call, ctx?.get_transform())?,
            method if method.role() == Role::Draw => {
                let form = self.shape(call, canvas, ctx?)?;
                self.draw(canvas, ctx?, form);
            }
            _ => {}
        }
        Some(())
    }

    fn surface(&mut self, picture: Option<Pixmap>) -> usize {
        self.script.surfaces.push(picture);
        self.script.surfaces.len() - 1
    }

    fn start(&mut self, call: &Call, canvas: &mut Canvas) -> Option<()> {
        let size = self
            .size_of(&call.operand)
            .unwrap_or([0, 1].map(|at| padded(call)[at] as u32));
        canvas.surface = self.surface(None);
        self.reset(canvas, size);
        let copy = self.image(&call.operand, canvas.all(), canvas.all())?;
        self.plainly(canvas, copy, CompositeOperation::Copy);
        Some(())
    }

    fn reset(&mut self, canvas: &mut Canvas, size: [u32; 2]) {
        let same = std::mem::replace(&mut canvas.size, size) == size;
        (canvas.state, canvas.saved, canvas.path) = Default::default();
        if !same {
            self.steps.push(Step::Blank(canvas.surface, size));
        }
        if same || canvas.opaque {
            self.plainly(
                canvas,
                canvas.cleared(canvas.all()),
                CompositeOperation::SourceOver,
            );
        }
    }

    fn size_of(&self, source: &Operand) -> Option<[u32; 2]> {
        match source {
            Operand::Image(image) => Some([image.width(), image.height()]),
            Operand::Canvas(number) => Some(self.canvases.get(number)?.size),
            _ => None,
        }
    }

    /// The surface that has `cell` of `source`, and where it is there.
    fn cell(
        &mut self,
        source: &Operand,
        cell @ [x, y, width, height]: [i32; 4],
    ) -> Option<(usize, [i32; 4])> {
        let image = match source {
            Operand::Image(image) => image.pixmap(),
            Operand::Canvas(number) => return Some((self.canvases.get(number)?.surface, cell)),
            _ => return None,
        };
        let all = [0, 0, image.width() as i32, image.height() as i32];
        let (part, there) = if width.max(height) <= LARGEST_CELL {
            (cell, [0, 0, width, height])
        } else {
            (all, [x, y, width, height])
        };
        let key = (image.data().as_ptr(), part);
        if !self.cells.contains_key(&key) {
            let rect = IntRect::from_xywh(part[0], part[1], part[2] as u32, part[3] as u32)?;
            let surface = self.surface(Some(image.clone_rect(rect)?));
            self.cells.insert(key, surface);
        }
        Some((self.cells[&key], there))
    }

    fn all_of(&mut self, source: &Operand) -> Option<usize> {
        let [width, height] = self.size_of(source)?;
        Some(self.cell(source, [0, 0, width as i32, height as i32])?.0)
    }

    fn image(&mut self, source: &Operand, from: Rect, to: Rect) -> Option<Form> {
        let ([width, height], placing) = (self.size_of(source)?, stretch(from, to));
        let from = intersection(from, [0.0, 0.0, width.into(), height.into()]);
        let to = upright(placing, from).filter(|to| to[2] > 0.0 && to[3] > 0.0)?;
        Some(match whole(from) {
            Some(cell) => self
                .cell(source, cell)
                .map(|(surface, cell)| Form::Image(surface, cell, to))?,
            None => Form::Rect(
                to,
                Paint::Pattern(self.all_of(source)?, Box::new(placing), false),
            ),
        })
    }

    fn paint(&mut self, style: &Operand) -> Option<Paint> {
        Some(match style {
            Operand::Color(color) => Paint::Color(bytes(*color)),
            Operand::Gradient(gradient) => Paint::Gradient(gradient.clone()),
            Operand::Pattern(pattern) => {
                let repeats = pattern.repetition != Repetition::NoRepeat;
                Paint::Pattern(
                    self.all_of(&pattern.source)?,
                    Box::new(pattern.transform),
                    repeats,
                )
            }
            _ => BLACK,
        })
    }

    /// The form of a call that fills or strokes.
    fn shape(&mut self, call: &Call, canvas: &mut Canvas, ctx: &Context) -> Option<Form> {
        let ([a, b, c, d, ..], mut path) = (padded(call), Path2D::new());
        match &call.operand {
            Operand::Text(text) => {
                let squeeze = if call.numbers().len() > 2 {
                    (c / ctx.measure_text(text).width).min(1.0)
                } else {
                    1.0
                };
                path.add_path(
                    &onionskin_canvas::internal::text_path(ctx, text),
                    Matrix::new(squeeze, 0.0, 0.0, 1.0, a, b),
                );
            }
            _ if call.numbers().len() == 4 => path.rect(a, b, c, d),
            operand => path = canvas.path.or_own(operand, ctx.get_transform())?,
        }
        let strokes = call.method.name().starts_with("stroke");
        let (path, paint) = (
            segments(&path),
            self.paint(&canvas.state.styles[usize::from(strokes)])?,
        );
        Some(match as_rect(&path) {
            _ if path.len() < 2 => return None,
            _ if strokes => Form::Stroke(path, Box::new(pen(ctx)), paint),
            Some(rect) => Form::Rect(rect, paint),
            None => Form::Fill(path, call.method == Method::Fill && a != 0.0, paint),
        })
    }

    /// Adds a draw that the state has no say in.
    fn plainly(&mut self, canvas: &Canvas, form: Form, operation: CompositeOperation) {
        let draw = Draw {
            form,
            transform: None,
            alpha: 1.0,
            operation,
            smooth: false,
            clip: None,
        };
        self.push(canvas, draw);
    }

    fn draw(&mut self, canvas: &Canvas, ctx: &Context, form: Form) {
        let mut draw = Draw {
            form,
            transform: Some(ctx.get_transform()).filter(|&matrix| matrix != Matrix::IDENTITY),
            alpha: ctx.global_alpha(),
            operation: ctx.global_composite_operation(),
            smooth: ctx.image_smoothing_enabled(),
            clip: canvas.state.clip.clone(),
        };
        if let Form::Clear(rect) = draw.form {
            (draw.form, draw.alpha, draw.operation) =
                (canvas.cleared(rect), 1.0, CompositeOperation::SourceOver);
        } else if draw.operation == CompositeOperation::Copy {
            self.plainly(
                canvas,
                canvas.cleared(canvas.all()),
                CompositeOperation::SourceOver,
            );
        }
        // An upright rectangle needs no transform, and one with hard edges is on whole pixels.
        let hard = matches!(draw.form, Form::Clear(_))
            || matches!(draw.form, Form::Image(..)) && !draw.smooth;
        if let Form::Clear(rect) | Form::Rect(rect, Paint::Color(_)) | Form::Image(_, _, rect) =
            &mut draw.form
            && let Some([x, y, width, height]) = upright(ctx.get_transform(), *rect)
        {
            let [left, top, right, bottom] =
                [x, y, x + width, y + height].map(|edge| (edge + 0.5).floor());
            *rect = if hard {
                [left, top, right - left, bottom - top]
            } else {
                [x, y, width, height]
            };
            draw.transform = None;
            if rect[2] <= 0.0 || rect[3] <= 0.0 {
                return;
            }
        }
        if draw
            .transform
            .is_none_or(|matrix| matrix.inverse().is_some())
        {
            self.push(canvas, draw);
        }
    }

    fn push(&mut self, canvas: &Canvas, draw: Draw) {
        let source = draw
            .source()
            .filter(|&source| self.script.surfaces[source].is_none());
        self.steps.extend(source.map(Step::Flush));
        self.steps.push(Step::Draw(canvas.surface, draw));
    }
}

impl Canvas {
    fn all(&self) -> Rect {
        [0.0, 0.0, self.size[0].into(), self.size[1].into()]
    }

    fn cleared(&self, rect: Rect) -> Form {
        if self.opaque {
            Form::Rect(rect, BLACK)
        } else {
            Form::Clear(rect)
        }
    }

    fn clip(&mut self, call: &Call, transform: Matrix) -> Option<()> {
        let mut placed = Path2D::new();
        placed.add_path(&self.path.or_own(&call.operand, transform)?, transform);
        let (path, all) = (
            segments(&placed),
            Clip {
                rect: self.all(),
                paths: Vec::new(),
            },
        );
        let mut clip = self.state.clip.as_deref().cloned().unwrap_or(all);
        match as_rect(&path) {
            Some(rect) => clip.rect = intersection(clip.rect, rect),
            None => clip.paths.push((path, call.numbers() != [0.0])),
        }
        self.state.clip = Some(Rc::new(clip));
        Some(())
    }
}

pub(super) fn padded(call: &Call) -> [f64; Call::MOST_NUMBERS] {
    std::array::from_fn(|at| call.numbers().get(at).copied().unwrap_or(0.0))
}

fn positive([x, y, width, height]: Rect) -> Rect {
    [
        x.min(x + width),
        y.min(y + height),
        width.abs(),
        height.abs(),
    ]
}

/// Where `matrix` takes `rect`, if it neither turns nor mirrors it.
fn upright(matrix: Matrix, [x, y, width, height]: Rect) -> Option<Rect> {
    let (Matrix { a, b, c, d, .. }, [x, y]) = (matrix, matrix.apply([x, y]));
    (b == 0.0 && c == 0.0 && a > 0.0 && d > 0.0).then_some([x, y, width * a, height * d])
}

fn pen(ctx: &Context) -> Pen {
    Pen {
        width: ctx.line_width(),
        cap: ctx.line_cap(),
        join: ctx.line_join(),
        miter_limit: ctx.miter_limit(),
        dashes: ctx.line_dash().to_vec(),
        dash_offset: ctx.line_dash_offset(),
    }
}
