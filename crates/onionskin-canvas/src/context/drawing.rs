//! How a call gets into the recording: as one draw at once if that takes only arithmetic, or else
//! as a figure for later.

use onionskin_raster::{Area, Blend, Clip, Draw, DrawList, Paint, Shape};

use super::keeping::Listeners;
use super::{Context, State};
use crate::figure::{Figure, Form, Recording};
use crate::limits::MAX_PATH_PIECES;
use crate::paint::{Effects, Look, Painter};
use crate::path::Path;
use crate::{CompositeOperation, LoggedCall, Mistake};

/// Adds a call's draw if it needs no working memory, and says whether it did.
type AtOnce<'a> = &'a dyn Fn(&mut Painter<'_>, &State, &Path) -> bool;

impl Context {
    /// Draws with the whole state: `at_once` if that can, or else the figure of `form`.
    #[inline(always)]
    #[track_caller]
    pub(super) fn draw(
        &mut self,
        at_once: impl Fn(&mut Painter<'_>, &State, &Path) -> bool,
        form: impl Fn(&State) -> Form,
    ) {
        if self.is_direct() {
            let (state, recording) = (&self.state, &mut self.surface.pending().recording);
            let painter = &mut Painter::new(&mut recording.list, state.look(), &state.clip.rect);
            if !at_once(painter, state, &self.path) {
                recording.defer(state.figure(form(state), state.look(), None), &self.path);
            }
            self.finish_draw();
        } else if self.state.invertible {
            self.record(&|recording, state, path| {
                with_effects(recording, state, path, &at_once, &form)
            });
        }
    }

    /// Whether a call is just its own draws, and no one is listening.
    #[inline(always)]
    pub(super) fn is_direct(&self) -> bool {
        let thins = self.opaque & (self.state.operation != CompositeOperation::SourceOver);
        self.state.invertible & !self.state.has_effects & !thins & self.listeners.is_none()
    }

    /// Makes a rectangle of user space transparent, whatever the operator and the effects.
    #[track_caller]
    pub(super) fn erase(&mut self, rect: [f64; 4]) {
        self.record(&|recording, state, path| {
            let look = Look {
                blend: Blend::Clear,
                ..state.look()
            };
            let painter = &mut Painter::new(&mut recording.list, look, &state.clip.rect);
            if state.clip.path.is_some() || !painter.clear_upright(rect) {
                recording.defer(state.figure(Form::Clear(rect), look, None), path);
            }
        });
    }

    /// Has `add` add to the recording, and to the log if there is one.
    #[track_caller]
    fn record(&mut self, add: &dyn Fn(&mut Recording, &State, &Path)) {
        let recording = &mut self.surface.pending().recording;
        let first = recording.list.draws.len();
        add(recording, &self.state, &self.path);
        if self.opaque {
            keep_opaque(&mut recording.list, first);
        }
        self.add_to_log(add);
        self.finish_draw();
    }

    #[inline]
    #[track_caller]
    pub(super) fn add_to_log(&mut self, add: &dyn Fn(&mut Recording, &State, &Path)) {
        if self.is_logging() {
            let (mut own, site) = (Recording::default(), self.call_site());
            add(&mut own, &self.state, &self.path);
            let Listeners { log, words, .. } = &mut **self.listeners.get_or_insert_default();
            log.get_or_insert_default()
                .push(LoggedCall::new(site, std::mem::take(words), own));
        }
    }

    #[inline(always)]
    #[track_caller]
    fn finish_draw(&mut self) {
        let pending = self.surface.pending();
        let overflows = pending.recording.has_doubts()
            && pending
                .workshops
                .with(|scratch| pending.recording.overflows(scratch));
        pending.run_if_full();
        if overflows {
            self.report_overflow();
        }
    }

    #[cold]
    #[track_caller]
    pub(super) fn report_overflow(&mut self) {
        self.warn(Mistake::Limit(format!(
            "the shape comes to more than {MAX_PATH_PIECES} straight pieces, so it was skipped"
        )));
    }
}

/// The standard's drawing model: the shadow, and then the thing itself.
fn with_effects(
    recording: &mut Recording,
    state: &State,
    path: &Path,
    at_once: AtOnce<'_>,
    form: &dyn Fn(&State) -> Form,
) {
    let (look, filters) = (state.look(), &state.styles.filter);
    let figure = |shadow| {
        let effects = Effects {
            shadow,
            filters: filters.clone(),
        };
        state.figure(form(state), look, Some(Box::new(effects)))
    };
    if state.styles.shadow.is_visible() && look.blend != Blend::Copy {
        recording.defer(figure(Some(state.styles.shadow.clone())), path);
    }
    if filters.is_some() || look.erases_around() {
        return recording.defer(figure(None), path);
    }
    let painter = &mut Painter::new(&mut recording.list, look, &state.clip.rect);
    if state.clip.path.is_some() || !at_once(painter, state, path) {
        recording.defer(state.figure(form(state), look, None), path);
    }
}

/// Puts black behind whatever the draws from `first` on may have made transparent.
fn keep_opaque(list: &mut DrawList, first: usize) {
    if let [
        draw @ Draw {
            shape: Shape::Full,
            blend: Blend::Clear,
            clip: None,
            ..
        },
    ] = &mut list.draws[first..]
    {
        *draw = Draw::new((draw.area, Shape::Full), BLACK);
    }
    let thinned = list.draws[first..]
        .iter()
        .filter(|draw| draw.blend != Blend::SourceOver);
    back_with_black(
        list,
        thinned.fold(Area::default(), |all, draw| all.union(draw.area)),
    );
}

const BLACK: Paint = Paint::Solid([0, 0, 0, 255]);

/// Puts black behind whatever is in `area`.
pub(super) fn back_with_black(list: &mut DrawList, area: Area) {
    let draw = Draw {
        blend: Blend::DestinationOver,
        ..Draw::new((area, Shape::Full), BLACK)
    };
    list.push(draw, &Clip::new(area));
}

impl State {
    #[inline(always)]
    fn figure(&self, form: Form, look: Look, effects: Option<Box<Effects>>) -> Figure {
        Figure {
            form,
            look,
            clip: self.clip.clone(),
            effects,
        }
    }
}
