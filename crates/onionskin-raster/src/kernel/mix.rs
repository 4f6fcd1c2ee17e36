//! The blend modes that need colours without their alpha, in `f32`, as the standard writes them.

use fearless_simd::prelude::*;

use super::lanes::{Lanes, from_channels, outlined, to_channels};
use crate::Blend;

type Color<S> = [<S as Simd>::f32s; 3];

#[inline(always)]
pub(super) fn mix<S: Simd>(mode: Blend, source: Lanes<S>, below: Lanes<S>) -> Lanes<S> {
    outlined(
        source.token(),
        #[inline(always)]
        || {
            let (s, d) = (to_channels::<S>(source), to_channels::<S>(below));
            let [red, green, blue] = function::<S>(mode, straight::<S>(s), straight::<S>(d));
            let (s_rest, d_rest) = (
                (-s[3] + 255.0) * (1.0 / 255.0),
                (-d[3] + 255.0) * (1.0 / 255.0),
            );
            let both = s[3] * d[3] * (1.0 / 255.0);
            let mut channels = [red * both, green * both, blue * both, both];
            for (index, channel) in channels.iter_mut().enumerate() {
                *channel += s[index] * d_rest + d[index] * s_rest;
            }
            from_channels::<S>(channels)
        },
    )
}

/// Red, green and blue from 0 to 1. Dividing keeps a full channel at exactly 1.
#[inline(always)]
pub(crate) fn straight<S: Simd>([red, green, blue, alpha]: [S::f32s; 4]) -> Color<S> {
    let alpha = alpha.max(1.0);
    [red / alpha, green / alpha, blue / alpha]
}

#[inline(always)]
fn function<S: Simd>(mode: Blend, s: Color<S>, d: Color<S>) -> Color<S> {
    match mode {
        Blend::Hue => with_luminosity::<S>(with_saturation::<S>(s, d), d),
        Blend::Saturation => with_luminosity::<S>(with_saturation::<S>(d, s), d),
        Blend::Color => with_luminosity::<S>(s, d),
        Blend::Luminosity => with_luminosity::<S>(d, s),
        _ => [
            separable::<S>(mode, s[0], d[0]),
            separable::<S>(mode, s[1], d[1]),
            separable::<S>(mode, s[2], d[2]),
        ],
    }
}

/// Keeps a divisor from being zero without changing any other.
const TINY: f32 = 1e-12;

#[inline(always)]
fn separable<S: Simd>(mode: Blend, s: S::f32s, d: S::f32s) -> S::f32s {
    match mode {
        Blend::ColorDodge => (d / (-s + 1.0).max(TINY)).min(1.0),
        Blend::ColorBurn => -((-d + 1.0) / s.max(TINY)).min(1.0) + 1.0,
        Blend::SoftLight => {
            let lighter = d
                .simd_le(0.25)
                .select(((d * 16.0 - 12.0) * d + 4.0) * d, d.sqrt())
                - d;
            d + (s * 2.0 - 1.0) * s.simd_le(0.5).select(d * (-d + 1.0), lighter)
        }
        Blend::Difference => (s - d).abs(),
        _ => s + d - s * d * 2.0,
    }
}

#[inline(always)]
fn luminosity<S: Simd>([red, green, blue]: Color<S>) -> S::f32s {
    red * 0.3 + green * 0.59 + blue * 0.11
}

#[inline(always)]
fn range<S: Simd>([red, green, blue]: Color<S>) -> (S::f32s, S::f32s) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

#[inline(always)]
fn with_saturation<S: Simd>(color: Color<S>, like: Color<S>) -> Color<S> {
    let ((low, high), (like_low, like_high)) = (range::<S>(color), range::<S>(like));
    let stretch = (like_high - like_low) / (high - low).max(TINY);
    [
        (color[0] - low) * stretch,
        (color[1] - low) * stretch,
        (color[2] - low) * stretch,
    ]
}

#[inline(always)]
fn with_luminosity<S: Simd>(color: Color<S>, like: Color<S>) -> Color<S> {
    let (own, wanted) = (luminosity::<S>(color), luminosity::<S>(like));
    let tint = [color[0] - own, color[1] - own, color[2] - own];
    // As much of the tint as stays between black and white.
    let (low, high) = range::<S>(tint);
    let kept = (wanted / (-low).max(TINY))
        .min((-wanted + 1.0) / high.max(TINY))
        .min(1.0)
        .max(0.0);
    [
        tint[0] * kept + wanted,
        tint[1] * kept + wanted,
        tint[2] * kept + wanted,
    ]
}
