//! Figures in user space become draws in device space.

mod art;
mod effects;
mod filter;
mod filtered;
mod images;
mod reduction;
mod scratch;
mod shadow;
mod shapes;
mod source;
mod text;

use onionskin_raster::{Area, Blend, Clip, Draw, DrawList, Paint, Pixel, Shape};

pub(crate) use effects::Effects;
pub(crate) use filter::Filters;
#[cfg(feature = "svg")]
pub(crate) use images::Placed;
pub(crate) use scratch::{Engine, Scratch};
pub(crate) use shadow::{Caster, Shadow};
pub(crate) use text::LARGEST_MASKED;

use crate::number::to_byte;
use crate::style::Ink;
use crate::{Matrix, SmoothingQuality};

/// Something to draw. It may be asked more than once: for its shadow, and for a layer.
type Drawing<'a> = &'a dyn Fn(&mut Painter<'_>, &mut Scratch);

/// The part of the state that bears on every kind of figure.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    pub transform: Matrix,
    pub alpha: f64,
    pub blend: Blend,
    pub smoothing: bool,
    pub quality: SmoothingQuality,
}

impl Look {
    /// Whether the operator also erases what the figure does not cover.
    #[inline]
    pub fn erases_around(&self) -> bool {
        self.blend.erases() && self.blend != Blend::Clear
    }

    /// Whether reduced images are drawn from averaged copies.
    #[inline]
    pub fn has_mipmaps(&self) -> bool {
        self.smoothing && self.quality != SmoothingQuality::Low
    }
}

/// Adds draws to a list.
pub(crate) struct Painter<'a> {
    list: &'a mut DrawList,
    look: Look,
    clip: &'a Clip,
    /// Added to every position in device space: the offset of the shadow being drawn.
    shift: [f64; 2],
}

impl<'a> Painter<'a> {
    #[inline]
    pub fn new(list: &'a mut DrawList, look: Look, clip: &'a Clip) -> Self {
        Self {
            list,
            look,
            clip,
            shift: [0.0; 2],
        }
    }

    /// The pixels that can be painted.
    #[inline]
    fn area(&self) -> Area {
        self.clip.area()
    }

    /// From user space to device space.
    #[inline]
    fn transform(&self) -> Matrix {
        self.shifted(self.look.transform)
    }

    #[inline]
    fn shifted(&self, transform: Matrix) -> Matrix {
        Matrix {
            e: transform.e + self.shift[0],
            f: transform.f + self.shift[1],
            ..transform
        }
    }

    /// Paints `shape` with `ink`, at `strength` times the global alpha. Without `scratch`, a pattern
    /// is not reduced.
    #[inline(always)]
    fn styled(
        &mut self,
        scratch: Option<&mut Scratch>,
        shape: (Area, Shape),
        ink: &Ink,
        strength: f64,
    ) {
        let alpha = self.look.alpha * strength;
        if let Ink::Color(color) = ink {
            let paint = Paint::Solid(premultiplied(*color, alpha));
            return self.push(Draw::new(shape, paint), 1.0);
        }
        self.shaded(scratch, shape, ink, alpha);
    }

    /// The same for a gradient or a pattern, at `alpha` in all.
    #[inline(never)]
    fn shaded(
        &mut self,
        scratch: Option<&mut Scratch>,
        shape: (Area, Shape),
        ink: &Ink,
        alpha: f64,
    ) {
        let paint = match ink {
            _ if shape.0.intersect(self.area()).is_empty() => None,
            Ink::Gradient(shading) => self
                .transform()
                .inverse()
                .map(|to_user| self.list.gradient(shading.place(to_user))),
            Ink::Pattern(tiling) => self.pattern(scratch, tiling, shape.0),
            Ink::Color(_) | Ink::Nothing => None,
        };
        if let Some(paint) = paint {
            self.push(Draw::new(shape, paint), alpha);
        }
    }

    #[inline(always)]
    fn push(&mut self, draw: Draw, alpha: f64) {
        let (alpha, blend) = (to_byte(alpha), self.look.blend);
        self.list.push(
            Draw {
                alpha,
                blend,
                ..draw
            },
            self.clip,
        );
    }

    /// Makes `shape` transparent.
    fn erase(&mut self, shape: (Area, Shape)) {
        self.list.push(
            Draw {
                blend: Blend::Clear,
                ..Draw::new(shape, Paint::Solid([0; 4]))
            },
            self.clip,
        );
    }
}

#[inline]
pub(crate) fn premultiplied([red, green, blue, own]: [f32; 4], alpha: f64) -> Pixel {
    let alpha = own * alpha as f32;
    let byte = |channel: f32| whole_part(channel * alpha * 255.0 + 0.5);
    [byte(red), byte(green), byte(blue), byte(1.0)]
}

/// That of a number from 0.5 up to 256. A cast would also check the range, at more than the rest costs.
#[inline(always)]
fn whole_part(number: f32) -> u8 {
    const NEARLY_HALF: f64 = 0.5 - f32::EPSILON as f64 / 4.0;
    onionskin_raster::nearest(f64::from(number) - NEARLY_HALF) as u8
}

/// The pixels whose centres are in a rectangle, rounded in `f32` as Chromium does.
#[inline]
fn centres_within(rect: [f64; 4]) -> Area {
    const REACH: f64 = (1 << 24) as f64;
    // Truncation is a floor once the number is positive.
    let pixel = |edge: f64| {
        (f64::from(edge as f32).clamp(-REACH, REACH) + (REACH + 0.5)) as i32 - REACH as i32
    };
    Area::new(
        pixel(rect[0]),
        pixel(rect[1]),
        pixel(rect[2]),
        pixel(rect[3]),
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_whole_part_is_what_a_cast_gives() {
        for whole in (1..=255u8).map(f32::from) {
            for number in [whole - 0.5, whole.next_down(), whole, whole + 0.5] {
                assert_eq!(super::whole_part(number), number as u8, "{number}");
            }
        }
    }
}
