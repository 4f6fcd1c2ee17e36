//! Any paint through any clip with any blend mode, a vector at a time.

use fearless_simd::prelude::*;

use super::blend::{blend, partly};
use super::lanes::{Lanes, fade, lanes, leading, load, outlined, over, splat, store, widen};
use super::sample::Sampler;
use super::{Target, gradient};
use crate::cover::{Sink, rect_coverage};
use crate::{Area, Bitmap, Blend, Clip, Draw, DrawList, Paint};

enum Shader<'a, S: Simd> {
    Solid(Lanes<S>),
    Sprite {
        source: &'a Bitmap,
        dx: i32,
        dy: i32,
    },
    Image(Sampler<'a, S>),
    Gradient(gradient::Shader<'a>),
}

pub(super) struct General<'a, 't, S: Simd> {
    simd: S,
    shader: Shader<'a, S>,
    alpha: u8,
    blend: Blend,
    clip: Option<&'a Clip>,
    target: &'a mut Target<'t>,
}

impl<'a, 't, S: Simd> General<'a, 't, S> {
    #[inline(always)]
    pub fn new(simd: S, list: &'a DrawList, draw: &Draw, target: &'a mut Target<'t>) -> Self {
        let shader = match draw.paint {
            Paint::Solid(color) => Shader::Solid(splat(simd, color)),
            Paint::Sprite { source, dx, dy } => Shader::Sprite {
                source: &list.sources[source as usize],
                dx,
                dy,
            },
            Paint::Image { source, sampling } => Shader::Image(Sampler::new(
                simd,
                &list.sources[source as usize],
                &list.samplings[sampling as usize],
            )),
            Paint::Gradient(index) => {
                Shader::Gradient(gradient::Shader::new(&list.gradients[index as usize]))
            }
        };
        let clip = draw.clip.map(|index| &list.clips[index as usize]);
        Self {
            simd,
            shader,
            alpha: draw.alpha,
            blend: draw.blend,
            clip,
            target,
        }
    }

    #[inline(always)]
    fn paint(&mut self, x: i32, y: i32, mut coverage: Lanes<S>) {
        let simd = self.simd;
        if let Some(clip) = self.clip {
            coverage = (coverage * (rect_coverage(simd, clip.rect(), x, y) + 1)) >> 8;
            if let Some(mask) = clip.mask() {
                coverage = (coverage * (widen(simd, mask.from(x, y)) + 1)) >> 8;
            }
        }
        if coverage.simd_eq(0).all_true() {
            return;
        }
        let mut source = match &mut self.shader {
            Shader::Solid(colors) => *colors,
            Shader::Sprite { source, dx, dy } => load(
                simd,
                &source.pixels()[source.area().index(x + *dx, y + *dy)..],
            ),
            Shader::Image(sampler) => sampler.colors(x, y),
            Shader::Gradient(shader) => shader.colors(simd, x, y),
        };
        if self.alpha != 255 {
            source = fade::<S>(source, Lanes::<S>::splat(simd, self.alpha.into()));
        }
        let pixels = self.target.from(x, y);
        let below = load(simd, pixels);
        let painted = match (self.blend, coverage.simd_eq(255).all_true()) {
            (Blend::SourceOver, false) => over::<S>(fade::<S>(source, coverage), below),
            (mode, whole) => {
                let blended = blend::<S>(mode, source, below);
                if whole {
                    blended
                } else {
                    partly::<S>(blended, below, coverage)
                }
            }
        };
        store::<S>(painted, pixels);
    }
}

impl<S: Simd> Sink<S> for General<'_, '_, S> {
    #[inline(always)]
    fn block(&mut self, area: Area, coverage: u32) {
        self.column(area, Lanes::<S>::splat(self.simd, coverage));
    }

    /// Also takes a wider area, and repeats the coverage along it.
    #[inline(always)]
    fn column(&mut self, area: Area, coverage: Lanes<S>) {
        outlined(
            self.simd,
            #[inline(always)]
            || {
                for y in area.top..area.bottom {
                    for x in (area.left..area.right).step_by(lanes::<S>()) {
                        self.paint(
                            x,
                            y,
                            coverage & leading(self.simd, (area.right - x) as usize),
                        );
                    }
                }
            },
        );
    }
}
