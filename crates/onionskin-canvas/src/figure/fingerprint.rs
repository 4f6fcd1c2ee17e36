//! A figure's fingerprint. Each type is taken apart in full, so that a new field cannot be forgotten.

use onionskin_raster::Fingerprint;

use super::{Figure, Form, Region, Trace};
use crate::Matrix;
use crate::paint::{Effects, Look, Shadow};
use crate::path::{LineStyle, Segment, fingerprint_of};
use crate::style::Ink;

impl Figure {
    /// `recorded` are the segments of its recording.
    pub(super) fn fingerprint(&self, recorded: &[Segment]) -> Fingerprint {
        let Self {
            form,
            look,
            clip: Region { rect, path },
            effects,
        } = self;
        let Look {
            transform,
            alpha,
            blend,
            smoothing,
            quality,
        } = *look;
        let start = |kind: u32, detail: u32| {
            let choices = [
                blend as u8,
                smoothing.into(),
                quality as u8,
                path.is_some().into(),
            ];
            let print = Fingerprint::START.and([
                alpha.to_bits(),
                u64::from(u32::from_le_bytes(choices)) << 32 | u64::from(kind << 16 | detail),
            ]);
            with_matrix(rect.after(print), transform)
        };
        let traced = |kind: u32, detail: u32, trace: &Trace| match trace {
            Trace::Current(range) => {
                start(kind, detail).with(fingerprint_of(&recorded[range.clone()]))
            }
            Trace::Kept(path) => start(kind, detail | 0x100).with(path.fingerprint()),
        };
        let mut print = match form {
            Form::Clear(rect) => start(0, 0).numbers(rect),
            Form::FillRect(rect, ink) => with_ink(start(1, 0).numbers(rect), ink),
            Form::StrokeRect(rect, ink, line) => {
                with_line(with_ink(start(2, 0).numbers(rect), ink), line)
            }
            Form::Fill(trace, ink, rule) => with_ink(traced(3, *rule as u32, trace), ink),
            Form::Stroke(trace, ink, line) => with_line(with_ink(traced(4, 0, trace), ink), line),
            Form::Text(text, origin, ink, line) => {
                let print = with_ink(
                    start(5, line.is_some().into())
                        .with(text.fingerprint)
                        .numbers(origin),
                    ink,
                );
                line.as_ref().map_or(print, |line| with_line(print, line))
            }
            Form::Image(bitmap, numbers, reductions) => start(6, reductions.is_some().into())
                .numbers(numbers)
                .with(bitmap.fingerprint()),
            Form::Art(art, window, to_user) => {
                with_matrix(start(7, 0).numbers(window), *to_user).with(art.fingerprint)
            }
        };
        if let Some(path) = path {
            print = print.with(path.fingerprint);
        }
        effects
            .as_deref()
            .map_or(print, |effects| with_effects(print, effects))
    }
}

#[inline]
pub(super) fn with_matrix(print: Fingerprint, Matrix { a, b, c, d, e, f }: Matrix) -> Fingerprint {
    print.numbers(&[a, b, c, d, e, f])
}

#[inline]
fn with_ink(print: Fingerprint, ink: &Ink) -> Fingerprint {
    // No colour has these words, which are NaN.
    let other = |kind| print.small([u32::MAX, u32::MAX, u32::MAX, kind]);
    match ink {
        Ink::Color(components) => print.small(components.map(f32::to_bits)),
        Ink::Nothing => other(0),
        Ink::Gradient(gradient) => other(1).with(gradient.fingerprint()),
        Ink::Pattern(pattern) => {
            let crate::style::Tiling {
                bitmap,
                wraps,
                transform,
            } = &**pattern;
            with_matrix(
                other(2 + ((wraps[0] as u32) << 8 | (wraps[1] as u32) << 16)),
                *transform,
            )
            .with(bitmap.fingerprint())
        }
    }
}

#[inline]
fn with_line(print: Fingerprint, line: &LineStyle) -> Fingerprint {
    let LineStyle {
        width,
        cap,
        join,
        miter_limit,
        dashes,
        dash_offset,
    } = line;
    let dashes = dashes.as_deref().unwrap_or_default();
    let choices = (dashes.len() as u64) << 16 | (*cap as u64) << 8 | *join as u64;
    print
        .numbers(&[*width, *miter_limit])
        .and([dash_offset.to_bits(), choices])
        .numbers(dashes)
}

fn with_effects(print: Fingerprint, Effects { shadow, filters }: &Effects) -> Fingerprint {
    let mut print = print.and([shadow.is_some().into(), filters.is_some().into()]);
    if let Some(Shadow {
        color,
        blur,
        offset: [dx, dy],
    }) = shadow
    {
        print = print
            .small(color.components().map(f32::to_bits))
            .numbers(&[*blur, *dx, *dy]);
    }
    filters
        .as_ref()
        .map_or(print, |filters| print.with(filters.fingerprint))
}
