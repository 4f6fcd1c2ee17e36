//! Keeps the calls of many canvases in the order that they are made.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::{Call, Method, Operand, PatternData};
use crate::{CallSite, Image};

type Tagger = Box<dyn Fn(&Call, CallSite) -> u64 + Send + Sync>;

thread_local! {
    /// A program makes its offscreen canvases itself, so nothing can be handed to them.
    static ENTERED: RefCell<Weak<Tape>> = const { RefCell::new(Weak::new()) };
}

/// Keeps the calls of every canvas that is made while it is [entered](Self::enter), for as long as
/// both live. Any other canvas that they draw is kept as an image.
#[derive(Default)]
pub struct Recorder(Arc<Tape>);

#[derive(Default)]
struct Tape {
    calls: Mutex<Vec<Call>>,
    members: AtomicU32,
    tagger: Option<Tagger>,
}

/// While this lives, canvases that are made on its thread join a [`Recorder`].
pub struct Entered {
    outer: Weak<Tape>,
    on_one_thread: PhantomData<*const ()>,
}

impl Recorder {
    /// A recorder with no canvases.
    pub fn new() -> Self {
        Self::default()
    }

    /// A recorder that asks `tagger` for each call's [`tag`](Call::tag), while the call is being made.
    pub fn tagging(tagger: impl Fn(&Call, CallSite) -> u64 + Send + Sync + 'static) -> Self {
        Self(Arc::new(Tape {
            tagger: Some(Box::new(tagger)),
            ..Tape::default()
        }))
    }

    /// Has the canvases that this thread makes join, and the images that it decodes keep their
    /// files, until the result is dropped.
    #[must_use]
    pub fn enter(&self) -> Entered {
        Entered {
            outer: ENTERED.replace(Arc::downgrade(&self.0)),
            on_one_thread: PhantomData,
        }
    }

    /// Does `work` with the recorder [entered](Self::enter).
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        let _entered = self.enter();
        work()
    }

    /// Takes the calls kept so far.
    pub fn take(&self) -> Vec<Call> {
        std::mem::take(&mut self.0.calls())
    }

    /// How many calls there are to take.
    pub fn waiting(&self) -> usize {
        self.0.calls().len()
    }

    /// The number of the canvas or snapshot that `image` is, if the calls that drew it are kept here.
    pub fn canvas_of(&self, image: &Image) -> Option<u32> {
        self.0.canvas_of(image)
    }
}

impl Drop for Entered {
    fn drop(&mut self) {
        ENTERED.set(std::mem::take(&mut self.outer));
    }
}

impl Tape {
    fn calls(&self) -> MutexGuard<'_, Vec<Call>> {
        self.calls.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn canvas_of(&self, image: &Image) -> Option<u32> {
        let (Origin::Canvas(member) | Origin::Snapshot(member)) = &image.origin else {
            return None;
        };
        std::ptr::eq(member.tape.as_ptr(), self).then_some(member.number)
    }

    /// `operand`, with a picture that kept calls drew named by its number.
    fn by_number(&self, operand: Operand) -> Operand {
        match operand {
            Operand::Image(mut image) => match self.canvas_of(&image) {
                // A snapshot that was given averaged reductions is no longer just its calls.
                Some(number) if !image.averages_reductions() => Operand::Canvas(number),
                _ => {
                    if image.file().is_none() {
                        image.origin = Origin::Unknown;
                    }
                    Operand::Image(image)
                }
            },
            Operand::Pattern(pattern) => {
                let pattern = Arc::unwrap_or_clone(pattern);
                Operand::Pattern(Arc::new(PatternData {
                    source: self.by_number(pattern.source),
                    ..pattern
                }))
            }
            other => other,
        }
    }

    fn new_member(self: &Arc<Self>) -> Arc<Member> {
        Arc::new(Member {
            tape: Arc::downgrade(self),
            number: self.members.fetch_add(1, Ordering::Relaxed),
        })
    }
}

/// A canvas or a snapshot, as its recorder knows it.
#[derive(Debug)]
pub(crate) struct Member {
    tape: Weak<Tape>,
    number: u32,
}

impl Member {
    /// A new member of the recorder that is entered, if one is.
    pub fn join() -> Option<Arc<Self>> {
        Some(ENTERED.with_borrow(Weak::upgrade)?.new_member())
    }

    /// Keeps `call` as one of this member's.
    pub fn keep(&self, mut call: Call, site: CallSite) {
        if let Some(tape) = self.tape.upgrade() {
            (call.canvas, call.operand) = (self.number, tape.by_number(call.operand));
            if let Some(tagger) = &tape.tagger {
                call.tag = tagger(&call, site);
            }
            tape.calls().push(call);
        }
    }

    fn keep_untagged(&self, method: Method, operand: Operand) {
        if let Some(tape) = self.tape.upgrade() {
            let call = Call::new(self.number, method, &[], operand);
            tape.calls().push(call);
        }
    }
}

impl Drop for Member {
    fn drop(&mut self) {
        self.keep_untagged(Method::Release, Operand::None);
    }
}

/// Where an image's pixels came from, as far as a recorder cares.
#[derive(Clone, Debug, Default)]
pub(crate) enum Origin {
    #[default]
    Unknown,
    File(Arc<[u8]>),
    /// A canvas as it is now. Such an image is only ever lent.
    Canvas(Arc<Member>),
    Snapshot(Arc<Member>),
}

impl Origin {
    /// That of an image that is being decoded from `bytes`.
    pub fn of_file(bytes: &[u8]) -> Self {
        match ENTERED.with_borrow(Weak::strong_count) {
            0 => Self::Unknown,
            _ => Self::File(bytes.into()),
        }
    }

    /// That of a copy, which may outlast the canvas's next draw.
    pub fn of_copy(&self) -> Self {
        let Self::Canvas(canvas) = self else {
            return self.clone();
        };
        canvas.tape.upgrade().map_or(Self::Unknown, |tape| {
            let snapshot = tape.new_member();
            snapshot.keep_untagged(Method::Snapshot, Operand::Canvas(canvas.number));
            Self::Snapshot(snapshot)
        })
    }
}
