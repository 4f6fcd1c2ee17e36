//! Follows a stream of calls, and keeps for each canvas the draws that made its pixels.

use std::rc::Rc;

use onionskin::Matrix;
use onionskin::call::{Call, Method, Operand, Role};
use onionskin::limits::MAX_SAVE_DEPTH;
use rustc_hash::{FxHashMap, FxHashSet};

use super::draw::{Draw, Figure, Path, Settings, Source, State, Step, sets_initial};
use super::list::List;
use crate::calls::{Digest, Identities};

/// A canvas that is never cleared forgets its draws once it has this many, as do a path, a clip and
/// a transform that are never started afresh.
const MOST_DRAWS: usize = 100_000;
const MOST_STEPS: usize = 20_000;
const MOST_TRANSFORMS: usize = 32;
/// What is kept is weighed after this many bytes more, and may come to `MOST_BYTES`.
const SWEEP_BYTES: usize = 64 << 20;
const MOST_BYTES: usize = 256 << 20;
/// About what a call takes here.
const CALL_BYTES: usize = 400;

/// The draws that made a canvas's pixels.
#[derive(Clone, Default)]
pub(super) struct Content {
    pub size: (u32, u32),
    pub draws: List<Draw>,
    /// Draws of earlier frames may have been forgotten.
    pub since: u32,
}

impl Content {
    fn source(&self) -> Source {
        Source {
            hash: Digest::of((self.draws.hash, self.size)),
            size: self.size,
        }
    }
}

#[derive(Default)]
struct Canvas {
    content: Content,
    /// Whether it has been shown or drawn since it was last drawn on.
    is_read: bool,
    state: State,
    saved: Vec<State>,
    path: Path,
    lettering: Settings,
}

/// The canvases of one run, as of its latest frame.
#[derive(Default)]
pub(crate) struct Fold {
    canvases: FxHashMap<u32, Canvas>,
    /// What canvases held when they were drawn or shown, by hash.
    contents: FxHashMap<u64, Content>,
    identities: Identities,
    unswept_bytes: usize,
    frame: u32,
    pub(super) shown: Option<Source>,
}

impl Fold {
    pub fn add(&mut self, mut call: Call) {
        self.unswept_bytes += CALL_BYTES + bytes_of(&call.operand);
        if self.unswept_bytes > SWEEP_BYTES {
            self.sweep();
        }
        let operand = self.identities.operand(&call.operand);
        let source = self.read(&call.operand);
        if let Operand::Pixels(pixels) = &call.operand {
            // Their hash and their size are all that a diff needs.
            call.operand = Operand::List([pixels.width(), pixels.height()].map(f64::from).into());
        }
        let is_finite = call.numbers().iter().all(|number| number.is_finite());
        let (method, number) = (call.method, call.canvas);
        let step = Step {
            call,
            operand,
            source,
        };
        let canvas = self.canvases.entry(number).or_default();
        match (method, method.role()) {
            (Method::Release, _) => drop(self.canvases.remove(&number)),
            (Method::Snapshot, _) => {
                let content = source.and_then(|source| self.contents.get(&source.hash));
                canvas.content = content.cloned().unwrap_or_default();
            }
            (Method::SetFonts | Method::SetInheritedText, _) => set(&mut canvas.lettering, step),
            (Method::NewCanvas, _) | (_, Role::Draw) => canvas.draw(step, self.frame),
            (_, Role::Canvas) => {}
            _ if !is_finite => {}
            (_, Role::State) => set(&mut canvas.state.settings, step),
            (_, Role::Transform) => transform(&mut canvas.state, step),
            (Method::BeginPath, _) => canvas.path = Path::default(),
            (_, Role::Path) => {
                canvas.path.push(step, canvas.state.matrix);
                cap(&mut canvas.path.steps, MOST_STEPS);
            }
            (_, Role::Clip) => {
                let figure = canvas.figure(step);
                let hash = figure.hash();
                cap(&mut canvas.state.clips, MOST_TRANSFORMS);
                canvas.state.clips.push(figure, hash);
            }
            (Method::Save, _) if canvas.saved.len() == MAX_SAVE_DEPTH => {
                canvas.saved.drain(..MAX_SAVE_DEPTH / 2);
                canvas.saved.push(canvas.state.clone());
            }
            (Method::Save, _) => canvas.saved.push(canvas.state.clone()),
            (_, Role::Stack) => {
                if let Some(state) = canvas.saved.pop() {
                    canvas.state = state;
                }
            }
        }
    }

    /// Ends the frame, which shows `shows`.
    pub fn end_frame(&mut self, shows: &Operand) {
        self.shown = self.read(shows);
        self.identities.end_frame();
        self.frame += 1;
    }

    pub(super) fn content(&self, source: Source) -> Option<&Content> {
        self.contents.get(&source.hash)
    }

    /// The hashes of all that its canvases hold, or held when they were used.
    pub(super) fn known(&self) -> FxHashSet<u64> {
        let now = self.canvases.values().map(|it| it.content.source().hash);
        now.chain(self.contents.keys().copied()).collect()
    }

    /// Keeps what the canvas in `operand` holds now.
    fn read(&mut self, operand: &Operand) -> Option<Source> {
        let canvas = match operand {
            Operand::Canvas(number) => self.canvases.get_mut(number)?,
            Operand::Pattern(pattern) => return self.read(&pattern.source),
            _ => return None,
        };
        let source = canvas.content.source();
        if !std::mem::replace(&mut canvas.is_read, true)
            || !self.contents.contains_key(&source.hash)
        {
            self.contents.insert(source.hash, canvas.content.clone());
        }
        Some(source)
    }

    /// Lets go of the contents that no canvas leads to, and of more if that is not enough.
    fn sweep(&mut self) {
        let (mut bytes, mut kept) = (0, FxHashMap::default());
        let mut wanted = std::collections::VecDeque::new();
        let mut visit = |content: &mut Content, wanted: &mut std::collections::VecDeque<u64>| {
            for draw in content.draws.latest_first() {
                let steps = draw.settings().chain([&draw.figure.step]);
                for step in steps {
                    bytes += CALL_BYTES / 2 + bytes_of(&step.call.operand);
                    wanted.extend(step.source.map(|source| source.hash));
                }
                bytes += draw.figure.path.steps.len * CALL_BYTES / 2;
                if bytes > MOST_BYTES {
                    break;
                }
            }
            if bytes > MOST_BYTES {
                content.draws.forget();
                content.since = self.frame + 1;
            }
        };
        let mut canvases: Vec<_> = self.canvases.iter_mut().collect();
        canvases.sort_by_key(|(number, canvas)| (canvas.content.draws.len, **number));
        for (_, canvas) in canvases {
            visit(&mut canvas.content, &mut wanted);
        }
        while let Some(hash) = wanted.pop_front() {
            if let Some(mut content) = self.contents.remove(&hash) {
                visit(&mut content, &mut wanted);
                kept.insert(hash, content);
            }
        }
        (self.contents, self.unswept_bytes) = (kept, 0);
    }
}

/// The memory that a kept call holds on to through its operand, unless others share it.
fn bytes_of(operand: &Operand) -> usize {
    match operand {
        Operand::Text(text) => text.len(),
        Operand::List(numbers) => numbers.len() * 8,
        Operand::Gradient(gradient) => gradient.stops.len() * 32,
        Operand::Path(path) => path.len() * 8,
        Operand::Image(image) if image.name().is_none() => image.pixmap().data().len() / 16,
        _ => 0,
    }
}

fn cap<T>(list: &mut List<T>, most: usize) {
    if list.len > most {
        list.forget();
    }
}

fn set(settings: &mut Settings, step: Step) {
    let settings = Rc::make_mut(settings);
    settings.retain(|other| other.call.method != step.call.method);
    if !sets_initial(&step.call) {
        settings.push(Rc::new(step));
    }
}

fn transform(state: &mut State, step: Step) {
    let by = match (step.call.method, step.call.numbers()) {
        (Method::Translate, &[x, y]) => Matrix::translation(x, y),
        (Method::Scale, &[x, y]) => Matrix::scaling(x, y),
        (Method::Rotate, &[angle]) => Matrix::rotation(angle),
        (_, &[a, b, c, d, e, f]) => Matrix::new(a, b, c, d, e, f),
        _ => Matrix::IDENTITY,
    };
    if matches!(
        step.call.method,
        Method::SetTransform | Method::ResetTransform
    ) {
        (state.matrix, state.transforms) = (Matrix::IDENTITY, List::default());
    }
    state.matrix = state.matrix * by;
    if step.call.method != Method::ResetTransform {
        cap(&mut state.transforms, MOST_TRANSFORMS);
        state.transforms.push(Rc::new(step), 0);
    }
}

impl Canvas {
    fn figure(&self, step: Step) -> Figure {
        let uses_path = matches!(
            step.call.method,
            Method::Fill | Method::Stroke | Method::Clip
        ) && matches!(step.call.operand, Operand::None);
        Figure {
            step,
            matrix: self.state.matrix,
            path: if uses_path {
                self.path.clone()
            } else {
                Path::default()
            },
        }
    }

    fn draw(&mut self, step: Step, frame: u32) {
        let method = step.call.method;
        let starts_afresh = matches!(method, Method::NewCanvas | Method::Resize | Method::Reset);
        if starts_afresh {
            (self.state, self.saved, self.path) = Default::default();
            if let &[width, height] = step.call.numbers() {
                self.content.size = (width as u32, height as u32);
            }
        }
        let state = match method {
            Method::PutImageData | Method::SetOpaque => State::default(),
            _ => self.state.clone(),
        };
        let figure = Figure {
            matrix: state.matrix,
            ..self.figure(step)
        };
        let draw = Draw::new(figure, frame, state, self.lettering.clone());
        let (content, was_read) = (&mut self.content, std::mem::take(&mut self.is_read));
        let is_stale = || {
            content
                .draws
                .latest_first()
                .next()
                .is_some_and(|last| last.frame < frame)
        };
        // Draws that were covered before anyone saw them stay, as covering them may be the fault.
        if (was_read || is_stale()) && (starts_afresh || hides_all(&draw, content.size)) {
            (content.draws, content.since) = Default::default();
        } else if content.draws.len > MOST_DRAWS
            && (is_stale() || content.draws.len > 4 * MOST_DRAWS)
        {
            content.since = frame + u32::from(!is_stale());
            content.draws.forget();
        }
        let hash = draw.exact;
        content.draws.push(draw, hash);
    }
}

/// Whether nothing that a canvas of this size held can show after `draw`.
fn hides_all(draw: &Draw, (width, height): (u32, u32)) -> bool {
    let is_opaque = |setting: &Step| match &setting.call.operand {
        Operand::Color(color) => color.components()[3] == 1.0,
        _ => setting.call.method == Method::SetImageSmoothingEnabled,
    };
    let (call, matrix) = (draw.call(), draw.figure.matrix);
    let rectangle = match (call.method, call.numbers(), &call.operand) {
        (Method::ClearRect, &[x, y, w, h], _) => [x, y, w, h],
        (Method::FillRect, &[x, y, w, h], _) if draw.settings().all(is_opaque) => [x, y, w, h],
        (Method::PutImageData, &[x, y], Operand::List(size)) if size.len() == 2 => {
            [x, y, size[0], size[1]]
        }
        _ => return false,
    };
    let [x, y, w, h] = rectangle;
    let ([left, top], [right, bottom]) = (matrix.apply([x, y]), matrix.apply([x + w, y + h]));
    (matrix.b, matrix.c, draw.state.clips.hash) == (0.0, 0.0, 0)
        && left.min(right) <= 0.0
        && top.min(bottom) <= 0.0
        && left.max(right) >= width.into()
        && top.max(bottom) >= height.into()
}
