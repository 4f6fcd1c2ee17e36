//! Any paint through any clip with any blend mode.
//!
//! Vectors of pixels are gathered into a batch, and each stage (clip, paint, alpha, blend) goes
//! over the whole batch in a loop of its own. So no stage is compiled for every other one, and
//! the pixels are on their way from memory long before they are blended.

use fearless_simd::prelude::*;

use super::blend::{Pass, partly, with_operator};
use super::lanes::{
    Lanes, MOST_LANES, fade, lanes, leading, load, load_partly, outlined, paint_over, splat, store,
    widen,
};
use super::sample::Sampler;
use super::target::Ahead;
use super::{Target, direct, gradient, warp};
use crate::cover::{Sink, rect_coverage};
use crate::{Area, Blend, Clip, Draw, DrawList, Paint, Pixel};

pub(super) const BATCH: usize = 32;

/// From this width on, whole pixels are worth painting apart from the batch.
const DIRECT_WIDTH: usize = 48;

/// One vector of pixels to paint.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(super) struct Slot {
    coverage: [u32; MOST_LANES],
    colors: [Pixel; MOST_LANES],
    pub x: i32,
    pub y: i32,
    /// The lanes that may be covered.
    pub count: usize,
    /// Where the pixels are in the target.
    index: u32,
    /// Every lane is covered completely, so `coverage` has not been written.
    whole: bool,
}

impl Slot {
    #[inline(always)]
    pub fn set_colors<S: Simd>(&mut self, colors: Lanes<S>) {
        store::<S>(colors, &mut self.colors, 0);
    }

    #[inline(always)]
    fn coverage<S: Simd>(&self, simd: S) -> Lanes<S> {
        Lanes::<S>::from_slice(simd, &self.coverage[..lanes::<S>()])
    }

    #[inline(always)]
    fn set_coverage<S: Simd>(&mut self, coverage: Lanes<S>) {
        coverage.store_slice(&mut self.coverage[..lanes::<S>()]);
    }
}

#[derive(Debug, Default)]
pub(super) struct Batch {
    slots: [Slot; BATCH],
    /// Whole pixels, which need no slots.
    spans: Vec<Area>,
    warp: warp::Scratch,
}

pub(super) struct General<'a, S: Simd> {
    simd: S,
    list: &'a DrawList,
    draw: &'a Draw,
    target: Target<'a>,
    batch: &'a mut Batch,
    filled: usize,
}

impl<'a, S: Simd> General<'a, S> {
    #[inline(always)]
    pub fn new(
        simd: S,
        list: &'a DrawList,
        draw: &'a Draw,
        target: &'a mut Target<'_>,
        batch: &'a mut Batch,
    ) -> Self {
        Self {
            simd,
            list,
            draw,
            target: Target {
                pixels: target.pixels,
                ..*target
            },
            batch,
            filled: 0,
        }
    }

    /// Paints the batch so far.
    #[inline(never)]
    pub fn flush(&mut self) {
        let Self {
            simd, list, draw, ..
        } = *self;
        let (Batch { slots, spans, warp }, target) = (&mut *self.batch, &mut self.target);
        if !spans.is_empty() {
            direct::paint(simd, list, draw, target, spans);
            spans.clear();
        }
        let pixels = &mut *target.pixels;
        let slots = &mut slots[..std::mem::take(&mut self.filled)];
        // A function for each stage also keeps the stack small in builds that are not optimised.
        if let Some(clip) = draw.clip {
            outlined(
                simd,
                #[inline(always)]
                || apply_clip(simd, &list.clips[clip as usize], slots),
            );
        }
        shade(simd, list, draw.paint, slots, warp);
        if draw.alpha != 255 {
            recolor(
                simd,
                slots,
                #[inline(always)]
                move |slot| {
                    fade::<S>(
                        load(simd, &slot.colors, 0),
                        Lanes::<S>::splat(simd, draw.alpha.into()),
                    )
                },
            );
        }
        if draw.blend != Blend::SourceOver {
            return with_operator(simd, draw.blend, Composite { slots, pixels });
        }
        outlined(
            simd,
            #[inline(always)]
            move || {
                for slot in slots {
                    let source = load(simd, &slot.colors, 0);
                    let source = if slot.whole {
                        source
                    } else {
                        fade::<S>(source, slot.coverage(simd))
                    };
                    paint_over::<S>(source, pixels, slot.index);
                }
            },
        );
    }

    #[inline(always)]
    fn add(&mut self, x: i32, y: i32, count: usize, coverage: Option<Lanes<S>>) {
        let (index, slot) = (
            self.target.index(x, y),
            &mut self.batch.slots[self.filled % BATCH],
        );
        Ahead(0).fetch_ends(self.simd, self.target.pixels, index);
        (slot.x, slot.y, slot.count, slot.index, slot.whole) =
            (x, y, count, index, coverage.is_none());
        if let Some(coverage) = coverage {
            slot.set_coverage::<S>(coverage);
        }
        self.filled += 1;
        if self.filled == BATCH {
            self.flush();
        }
    }
}

impl<S: Simd> Sink<S> for General<'_, S> {
    #[inline(always)]
    fn block(&mut self, area: Area, coverage: u32) {
        if coverage == 255 && area.width() >= DIRECT_WIDTH && direct::serves(self.draw) {
            return self.batch.spans.push(area);
        }
        for y in area.top..area.bottom {
            let mut x = area.left;
            while x < area.right {
                let count = lanes::<S>().min((area.right - x) as usize);
                let whole = coverage == 255 && count == lanes::<S>();
                self.add(
                    x,
                    y,
                    count,
                    if whole {
                        None
                    } else {
                        Some(leading(self.simd, count) & coverage)
                    },
                );
                x += lanes::<S>() as i32;
            }
        }
    }

    #[inline(always)]
    fn column(&mut self, area: Area, coverage: Lanes<S>) {
        for y in area.top..area.bottom {
            self.add(area.left, y, area.width(), Some(coverage));
        }
    }
}

#[inline(always)]
fn apply_clip<S: Simd>(simd: S, clip: &Clip, slots: &mut [Slot]) {
    for slot in slots {
        let mut coverage = if slot.whole {
            Lanes::<S>::splat(simd, 255)
        } else {
            slot.coverage(simd)
        };
        coverage = (coverage * (rect_coverage(simd, clip.rect(), slot.x, slot.y) + 1)) >> 8;
        if let Some(mask) = clip.mask() {
            coverage = (coverage * (widen(simd, mask.from(slot.x, slot.y)) + 1)) >> 8;
        }
        slot.set_coverage::<S>(coverage);
        slot.whole = false;
    }
}

fn shade<S: Simd>(
    simd: S,
    list: &DrawList,
    paint: Paint,
    slots: &mut [Slot],
    scratch: &mut warp::Scratch,
) {
    match paint {
        Paint::Solid(color) => recolor(
            simd,
            slots,
            #[inline(always)]
            move |_| splat(simd, color),
        ),
        Paint::Sprite { source, dx, dy } => {
            let source = &list.sources[source as usize];
            let (pixels, area) = (source.pixels(), source.area().moved(-dx, -dy));
            recolor(
                simd,
                slots,
                #[inline(always)]
                move |slot| load_partly(simd, &pixels[area.index(slot.x, slot.y)..]),
            );
        }
        Paint::Image { source, sampling } => {
            let (source, sampling) = (
                &list.sources[source as usize],
                &list.samplings[sampling as usize],
            );
            if warp::serves(sampling) {
                return outlined(
                    simd,
                    #[inline(always)]
                    move || warp::shade(simd, source, sampling, slots, scratch),
                );
            }
            outlined(
                simd,
                #[inline(always)]
                move || {
                    let sampler = Sampler::new(simd, source, sampling);
                    for slot in slots {
                        slot.set_colors::<S>(sampler.colors(slot.x, slot.y));
                    }
                },
            );
        }
        Paint::Gradient(index) => outlined(
            simd,
            #[inline(always)]
            move || {
                let mut shader = gradient::Shader::new(simd, &list.gradients[index as usize]);
                for slot in slots {
                    slot.set_colors::<S>(shader.colors(shader.position(slot.x, slot.y)));
                }
            },
        ),
    }
}

fn recolor<S: Simd>(simd: S, slots: &mut [Slot], colors: impl Fn(&Slot) -> Lanes<S>) {
    outlined(
        simd,
        #[inline(always)]
        move || {
            for slot in slots {
                slot.set_colors::<S>(colors(slot));
            }
        },
    );
}

struct Composite<'a> {
    slots: &'a [Slot],
    pixels: &'a mut [Pixel],
}

impl<S: Simd> Pass<S> for Composite<'_> {
    #[inline(always)]
    fn run(self, simd: S, blend: impl Fn(Lanes<S>, Lanes<S>) -> Lanes<S>) {
        for slot in self.slots {
            let below = load(simd, self.pixels, slot.index);
            let blended = blend(load(simd, &slot.colors, 0), below);
            let painted = if slot.whole {
                blended
            } else {
                partly::<S>(blended, below, slot.coverage(simd))
            };
            store::<S>(painted, self.pixels, slot.index);
        }
    }
}
