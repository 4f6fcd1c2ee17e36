//! The compositing operators that are sums of products, in integers.

use fearless_simd::prelude::*;

use super::lanes::{Lanes, Pairs, add, alphas, outlined, over, split, twice};
use super::mix::mix;
use super::special::over_255;
use crate::Blend;

/// A loop that blends.
pub(super) trait Pass<S: Simd> {
    /// `blend` composites its first vector onto its second.
    fn run(self, simd: S, blend: impl Fn(Lanes<S>, Lanes<S>) -> Lanes<S>);
}

/// Runs `pass` in a function of its own. The operators that light, tint and cut out each get one
/// in which the choice is made already.
#[inline(always)]
pub(super) fn with_operator<S: Simd>(simd: S, mode: Blend, pass: impl Pass<S>) {
    macro_rules! run {
        ($mode:expr) => {
            outlined(
                simd,
                #[inline(always)]
                move || {
                    pass.run(
                        simd,
                        #[inline(always)]
                        move |source, below| blend::<S>($mode, source, below),
                    )
                },
            )
        };
    }
    match mode {
        Blend::Lighter => run!(Blend::Lighter),
        Blend::Multiply => run!(Blend::Multiply),
        Blend::DestinationOut => run!(Blend::DestinationOut),
        Blend::SourceAtop => run!(Blend::SourceAtop),
        _ => run!(mode),
    }
}

/// `source` composited onto `below`.
#[inline(always)]
pub(super) fn blend<S: Simd>(mode: Blend, source: Lanes<S>, below: Lanes<S>) -> Lanes<S> {
    let (source_alpha, below_alpha) = (alphas::<S>(source), alphas::<S>(below));
    let (source_rest, below_rest) = (source_alpha ^ 255, below_alpha ^ 255);
    match mode {
        Blend::SourceOver => over::<S>(source, below),
        Blend::SourceIn => times::<S>(source, [below_alpha; 2]),
        Blend::SourceOut => times::<S>(source, [below_rest; 2]),
        Blend::SourceAtop => weighted::<S>(source, below_alpha, below, source_rest),
        Blend::DestinationOver => add::<S>(below, times::<S>(source, [below_rest; 2])),
        Blend::DestinationIn => times::<S>(below, [source_alpha; 2]),
        Blend::DestinationOut => times::<S>(below, [source_rest; 2]),
        Blend::DestinationAtop => weighted::<S>(source, below_rest, below, source_alpha),
        Blend::Lighter => add::<S>(source, below),
        Blend::Copy => source,
        Blend::Clear => Lanes::<S>::splat(source.token(), 0),
        Blend::Xor => weighted::<S>(source, below_rest, below, source_rest),
        Blend::Multiply => {
            let (s, d) = (split::<S>(source), split::<S>(below));
            let even = s[0] * (below_rest + d[0]) + d[0] * source_rest;
            over_255::<S>(even, s[1] * (below_rest + d[1]) + d[1] * source_rest)
        }
        Blend::Overlay => hard_light::<S>(below, source),
        Blend::HardLight => hard_light::<S>(source, below),
        Blend::Screen => add::<S>(source, times::<S>(below, split::<S>(!source))),
        Blend::Darken | Blend::Lighten => {
            let on_top = add::<S>(source, times::<S>(below, [source_rest; 2])).to_bytes();
            let beneath = add::<S>(below, times::<S>(source, [below_rest; 2])).to_bytes();
            if mode == Blend::Darken {
                on_top.min(beneath)
            } else {
                on_top.max(beneath)
            }
            .bitcast()
        }
        _ => mix::<S>(mode, source, below),
    }
}

#[inline(always)]
fn hard_light<S: Simd>(source: Lanes<S>, below: Lanes<S>) -> Lanes<S> {
    let (sa, da) = (alphas::<S>(source), alphas::<S>(below));
    let mut channels = split::<S>(source);
    for (channel, d) in channels.iter_mut().zip(split::<S>(below)) {
        let s = *channel;
        let mixed = (s + s)
            .simd_le(sa)
            .select((s + s) * d, sa * da - (((sa - s) * (da - d)) << 1));
        *channel = mixed + s * (da ^ 255) + d * (sa ^ 255);
    }
    over_255::<S>(channels[0], channels[1])
}

/// `blended` where `coverage` is 255, `below` where it is 0, and in proportion between.
#[inline(always)]
pub(super) fn partly<S: Simd>(blended: Lanes<S>, below: Lanes<S>, coverage: Lanes<S>) -> Lanes<S> {
    let share = twice::<S>(coverage);
    weighted::<S>(blended, share, below, share ^ 255)
}

/// `(a * a_share + b * b_share) / 255`, for shares that keep the sum within 255².
#[inline(always)]
fn weighted<S: Simd>(a: Lanes<S>, a_share: Pairs<S>, b: Lanes<S>, b_share: Pairs<S>) -> Lanes<S> {
    let (a, b) = (split::<S>(a), split::<S>(b));
    over_255::<S>(
        a[0] * a_share + b[0] * b_share,
        a[1] * a_share + b[1] * b_share,
    )
}

/// `straight` with its colours multiplied by its alpha.
#[inline(always)]
pub(crate) fn premultiplied<S: Simd>(straight: Lanes<S>) -> Lanes<S> {
    times::<S>(straight | 0xff00_0000, [alphas::<S>(straight); 2])
}

#[inline(always)]
fn times<S: Simd>(pixels: Lanes<S>, factors: [Pairs<S>; 2]) -> Lanes<S> {
    let [even, odd] = split::<S>(pixels);
    over_255::<S>(even * factors[0], odd * factors[1])
}
