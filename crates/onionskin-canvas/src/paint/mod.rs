//! Canvas state applied: figures in user space become draws in device space.

mod effects;
mod filter;
mod images;
mod shadow;
mod shapes;
mod text;

use onionskin_raster::{Area, Blend, Clip, Draw, DrawList, Paint, Pixel, Shape};

pub(crate) use effects::paint_with_effects;
pub(crate) use images::Placed;

use crate::context::State;
use crate::path::{Polygons, Stroker};
use crate::{Color, Matrix, Style};

/// Something to draw. It may be asked more than once: for its shadow, for a layer, for the log.
pub(crate) type Figure<'a> = &'a dyn Fn(&mut Painter<'_>);

/// Working memory that is kept from one draw to the next.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub polygons: Polygons,
    pub stroker: Stroker,
    pub glyphs: text::GlyphMasks,
}

/// Adds draws to a list.
pub(crate) struct Painter<'a> {
    list: &'a mut DrawList,
    scratch: &'a mut Scratch,
    state: &'a State,
    clip: &'a Clip,
    /// Added to every position in device space: the offset of the shadow being drawn.
    pub shift: [f64; 2],
    blend: Blend,
    alpha: f64,
}

impl<'a> Painter<'a> {
    #[inline]
    pub fn new(list: &'a mut DrawList, scratch: &'a mut Scratch, state: &'a State) -> Self {
        Self {
            list,
            scratch,
            state,
            clip: &state.clip,
            shift: [0.0; 2],
            blend: state.operation.blend(),
            alpha: state.alpha,
        }
    }

    /// The pixels that can be painted.
    #[inline]
    pub fn area(&self) -> Area {
        self.clip.area()
    }

    /// From user space to device space.
    #[inline]
    pub fn transform(&self) -> Matrix {
        self.shifted(self.state.transform)
    }

    #[inline]
    fn shifted(&self, transform: Matrix) -> Matrix {
        Matrix {
            e: transform.e + self.shift[0],
            f: transform.f + self.shift[1],
            ..transform
        }
    }

    /// Paints `shape` with `style`, at `strength` times the global alpha.
    #[inline]
    fn styled(&mut self, shape: (Area, Shape), style: &Style, strength: f64) {
        let alpha = self.alpha * strength;
        let paint = match style {
            Style::Color(color) => {
                return self.push(shape, Paint::Solid(premultiplied(*color, alpha)), 1.0);
            }
            _ if shape.0.intersect(self.area()).is_empty() => None,
            Style::Gradient(gradient) => self
                .transform()
                .inverse()
                .and_then(|to_user| gradient.place(to_user))
                .map(|placed| self.list.gradient(placed)),
            Style::Pattern(pattern) => self.pattern(pattern, shape.0),
        };
        if let Some(paint) = paint {
            self.push(shape, paint, alpha);
        }
    }

    #[inline(always)]
    fn push(&mut self, shape: (Area, Shape), paint: Paint, alpha: f64) {
        self.list.push(
            Draw {
                alpha: to_byte(alpha),
                blend: self.blend,
                ..Draw::new(shape, paint)
            },
            self.clip,
        );
    }

    /// Stands, in the log, for pixels that were written directly, whatever the state.
    pub fn replaced(&mut self, area: Area) {
        self.list.push(
            Draw::new((area, Shape::Full), Paint::Solid([255; 4])),
            &Clip::new(area),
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

/// From 0 to 1, to the nearest 255th.
#[inline]
pub(crate) fn to_byte(share: f64) -> u8 {
    if share == 1.0 {
        255
    } else {
        (share as f32 * 255.0 + 0.5) as u8
    }
}

#[inline]
pub(crate) fn premultiplied(color: Color, alpha: f64) -> Pixel {
    let [red, green, blue, own] = color.components();
    let alpha = own * alpha as f32;
    let byte = |channel: f32| (channel * alpha * 255.0 + 0.5) as u8;
    [byte(red), byte(green), byte(blue), byte(1.0)]
}

/// The left, top, right and bottom of `area`.
#[inline]
pub(crate) fn edges(area: Area) -> [f64; 4] {
    [area.left, area.top, area.right, area.bottom].map(f64::from)
}

/// The pixels whose centres are in a rectangle, rounded in `f32` as Chromium does.
#[inline]
fn centres_within(rect: [f64; 4]) -> Area {
    const REACH: f64 = (1 << 24) as f64;
    let [left, top, right, bottom] = rect.map(|edge| {
        // Truncation is a floor once the number is positive.
        (f64::from(edge as f32).clamp(-REACH, REACH) + (REACH + 0.5)) as i32 - REACH as i32
    });
    Area::new(left, top, right, bottom)
}
