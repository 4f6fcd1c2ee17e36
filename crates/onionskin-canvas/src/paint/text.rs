//! Lines of glyphs: small ones through masks that are kept, large ones as paths.

use onionskin_raster::{Area, Mask, Point, Rule};
use rustc_hash::FxHashMap;

use super::{Painter, Scratch};
use crate::Matrix;
use crate::art::{EVERYWHERE, Item};
use crate::matrix::edges;
use crate::path::{LineStyle, Path};
use crate::style::Ink;
use crate::text::{Glyph, Line, Typeface};

/// Up to this size on the canvas, Chromium moves glyphs to a grid and adjusts their contrast.
pub(crate) const LARGEST_MASKED: f64 = 256.0;
/// No glyph's ink is taken to be farther from its origin than this many times its size.
const REACH_IN_EMS: f64 = 4.0;
/// All that a mask may span, around its glyph's origin.
const MASK_REACH: i32 = 2 * (REACH_IN_EMS * LARGEST_MASKED) as i32;
/// The cache is emptied when it passes either.
const MOST_STRIKES: usize = 128;
const MOST_BYTES: usize = 16 << 20;

/// Glyphs' coverage, kept from one draw to the next.
#[derive(Debug, Default)]
pub(super) struct GlyphMasks {
    strikes: Vec<Strike>,
    masks: Vec<Mask>,
    bytes: usize,
    /// The line being drawn: indices into `masks`, and whole-pixel positions.
    placed: Vec<(usize, i32, i32)>,
}

/// The glyphs of one typeface drawn one way.
#[derive(Debug)]
struct Strike {
    typeface: Typeface,
    cut: Cut,
    /// By glyph, and quarter pixel across and down.
    masks: FxHashMap<u64, usize>,
}

#[derive(Clone, Debug, PartialEq)]
struct Cut {
    /// The transform without its translation.
    linear: Matrix,
    /// `None` for a fill.
    pen: Option<LineStyle>,
    /// The paint's lightness, from 0 to 7.
    lightness: u8,
}

impl Painter<'_> {
    /// Fills `line`, whose baseline starts at `x`, `y`, or strokes it with `pen`.
    #[inline]
    pub fn text(
        &mut self,
        scratch: &mut Scratch,
        line: &Line,
        [x, y]: Point,
        ink: &Ink,
        pen: Option<&LineStyle>,
    ) {
        let to_device = self.transform() * Matrix::translation(x, y);
        if line.has_special {
            self.special_glyphs(scratch, line, to_device, ink, pen);
        }
        let scale = to_device.scale();
        let pen_reach = pen.map_or(0.0, LineStyle::reach) * scale;
        let reach = REACH_IN_EMS * line.size() * scale + pen_reach;

        let [left, top, right, bottom] = edges(self.area());
        let in_view = line
            .glyphs
            .iter()
            .filter(|glyph| !glyph.is_special)
            .map(|glyph| (glyph, to_device.apply(glyph.at)))
            .filter(|(_, [x, y])| {
                (left - reach..right + reach).contains(x)
                    && (top - reach..bottom + reach).contains(y)
            });

        if line.size() * scale > LARGEST_MASKED || reach > f64::from(MASK_REACH) {
            let mut path = Path::default();
            for (glyph, _) in in_view {
                let outline = line.typefaces[glyph.typeface].outline(glyph.id);
                path.pen(Matrix::translation(glyph.at[0], glyph.at[1]))
                    .append(&outline);
            }
            let area = self.area();
            let strength = scratch.trace(&path, to_device, pen, area);
            let shape = scratch.shape(self.list, Rule::NonZero, area);
            return self.styled(Some(scratch), shape, ink, strength);
        }

        let cut = Cut {
            linear: Matrix {
                e: 0.0,
                f: 0.0,
                ..to_device
            },
            pen: pen.cloned(),
            lightness: lightness(ink),
        };
        let [upright, level] = whole_axes(to_device);
        let mut latest = (usize::MAX, 0);
        scratch.glyphs.start_line();
        for (glyph, at) in in_view {
            if latest.0 != glyph.typeface {
                latest = (
                    glyph.typeface,
                    scratch.glyphs.strike(&line.typefaces[glyph.typeface], &cut),
                );
            }
            let [x, y] = [quarters(at[0], upright), quarters(at[1], level)];
            let mask = scratch.glyph_mask(latest.1, glyph.id, [x & 3, y & 3]);
            scratch.glyphs.placed.push((mask, x >> 2, y >> 2));
        }
        // Strokes overlap their neighbours, and Chromium paints each over the last.
        let (count, area) = (scratch.glyphs.placed.len(), self.area());
        let together = if pen.is_some() { 1 } else { count.max(1) };
        for first in (0..count).step_by(together) {
            let GlyphMasks { masks, placed, .. } = &scratch.glyphs;
            let placed = placed[first..first + together].iter();
            let shape = self
                .list
                .masks(placed.map(|&(mask, x, y)| (&masks[mask], x, y)), area);
            self.styled(Some(scratch), shape, ink, 1.0);
        }
    }

    /// Draws the glyphs that are art, or of a crisp face.
    #[inline(never)]
    fn special_glyphs(
        &mut self,
        scratch: &mut Scratch,
        line: &Line,
        to_device: Matrix,
        ink: &Ink,
        pen: Option<&LineStyle>,
    ) {
        let (linear, area) = (
            Matrix {
                e: 0.0,
                f: 0.0,
                ..to_device
            },
            self.area(),
        );
        let [red, green, blue, alpha] = match ink {
            Ink::Color(color) => *color,
            _ => [0.0, 0.0, 0.0, 1.0],
        };
        let mut crisp = Path::default();
        for &Glyph {
            id, typeface, at, ..
        } in line.glyphs.iter().filter(|glyph| glyph.is_special)
        {
            let typeface = &line.typefaces[typeface];
            let (pixels, mut place) = (typeface.size() * to_device.scale(), to_device.apply(at));
            let art = typeface.art(id, pixels, [red, green, blue]);
            if typeface.is_crisp() {
                // Rounding the two apart keeps the distances between glyphs as the text moves.
                let (start, along) = ([to_device.e, to_device.f], linear.apply(at));
                place =
                    [0, 1].map(|axis| (start[axis] + 0.5).floor() + (along[axis] + 0.5).floor());
            } else if pixels <= LARGEST_MASKED && place[0].abs().max(place[1].abs()) < 1e6 {
                let whole = whole_axes(to_device);
                place = [0, 1].map(|axis| f64::from(quarters(place[axis], whole[axis])) / 4.0);
                // Chromium keeps the quarters for a bitmap, and drops them for layers.
                if !art
                    .as_ref()
                    .is_some_and(|art| matches!(art.root.items[..], [Item::Picture(..)]))
                {
                    place = place.map(f64::floor);
                }
            }
            let placed = Matrix::translation(place[0], place[1]) * linear;
            match (art, to_device.inverse()) {
                (Some(art), _) => self.stamp(
                    scratch,
                    &art,
                    EVERYWHERE,
                    placed * typeface.art_to_pixels(),
                    alpha.into(),
                ),
                (None, Some(back)) => crisp.pen(back * placed).append(&typeface.outline(id)),
                (None, None) => {}
            }
        }
        if crisp.len() > 0 {
            scratch.trace(&crisp, to_device, pen, area);
            let shape = self.hard_shape(scratch, Rule::NonZero);
            self.styled(Some(scratch), shape, ink, 1.0);
        }
    }
}

/// Whether glyphs stand on whole pixels across, and down, rather than on quarters. A level or
/// upright baseline does.
#[inline]
fn whole_axes(Matrix { a, b, .. }: Matrix) -> [bool; 2] {
    [a.abs() <= b.abs() * 1e-9, b.abs() <= a.abs() * 1e-9]
}

/// A position near the canvas in quarters of a pixel, rounded to the nearest quarter or whole.
#[inline]
fn quarters(pixels: f64, whole: bool) -> i32 {
    // Truncation is a floor once the number is positive.
    const BIAS: i32 = 1 << 24;
    let eighths = (f64::from(pixels as f32) * 8.0 + f64::from(BIAS)) as i32 - BIAS;
    if whole {
        (eighths + 4) >> 3 << 2
    } else {
        (eighths + 1) >> 1
    }
}

#[inline]
fn lightness(ink: &Ink) -> u8 {
    let Ink::Color([red, green, blue, _]) = ink else {
        return 3;
    };
    ((red * 54.0 + green * 183.0 + blue * 19.0) * (255.0 / 256.0)) as u8 >> 5
}

/// Skia's adjustment of glyph coverage, for each lightness: what blending with a gamma of 1.2 over
/// the opposite lightness would give, after a little more weight for dark text.
static CONTRAST: std::sync::LazyLock<[[u8; 256]; 8]> = std::sync::LazyLock::new(|| {
    const GAMMA: f64 = 1.2;
    std::array::from_fn(|lightness| {
        let ink = lightness as f64 / 7.0;
        let paper = 1.0 - ink;
        let [linear_ink, linear_paper] = [ink, paper].map(|level| libm::pow(level, GAMMA));
        std::array::from_fn(|byte| {
            let plain = byte as f64 / 255.0;
            let coverage = plain + (1.0 - plain) * plain * 0.2 * linear_paper;
            let blended = libm::pow(
                linear_paper + (linear_ink - linear_paper) * coverage,
                1.0 / GAMMA,
            );
            ((blended - paper) / (ink - paper) * 255.0).round() as u8
        })
    })
});

impl GlyphMasks {
    #[inline]
    fn start_line(&mut self) {
        if self.strikes.len() > MOST_STRIKES || self.bytes > MOST_BYTES {
            *self = Self::default();
        }
        self.placed.clear();
    }

    #[inline]
    fn strike(&mut self, typeface: &Typeface, cut: &Cut) -> usize {
        let found = self
            .strikes
            .iter()
            .rposition(|strike| strike.typeface == *typeface && strike.cut == *cut);
        found.unwrap_or_else(|| {
            self.strikes.push(Strike {
                typeface: typeface.clone(),
                cut: cut.clone(),
                masks: FxHashMap::default(),
            });
            self.strikes.len() - 1
        })
    }
}

impl Scratch {
    /// The index of the mask of a glyph that stands `quarters` of a pixel across and down.
    #[inline]
    fn glyph_mask(&mut self, strike: usize, glyph: u32, quarters: [i32; 2]) -> usize {
        let key = u64::from(glyph) << 4 | (quarters[0] << 2 | quarters[1]) as u64;
        if let Some(&index) = self.glyphs.strikes[strike].masks.get(&key) {
            return index;
        }
        let mask = self.draw_glyph(strike, glyph, quarters.map(|count| f64::from(count) / 4.0));
        let GlyphMasks {
            strikes,
            masks,
            bytes,
            ..
        } = &mut self.glyphs;
        *bytes += size_of::<Mask>() + mask.size();
        strikes[strike].masks.insert(key, masks.len());
        masks.push(mask);
        masks.len() - 1
    }

    #[inline(never)]
    fn draw_glyph(&mut self, strike: usize, glyph: u32, [e, f]: Point) -> Mask {
        let Strike { typeface, cut, .. } = &self.glyphs.strikes[strike];
        let (path, cut) = (typeface.outline(glyph), cut.clone());
        let area = Area::new(-MASK_REACH, -MASK_REACH, MASK_REACH, MASK_REACH);
        let strength = self.trace(&path, Matrix { e, f, ..cut.linear }, cut.pen.as_ref(), area);
        let mut mask = self.mask(Rule::NonZero, area);
        let contrast = &CONTRAST[usize::from(cut.lightness)];
        for byte in mask.rows_mut().flatten() {
            *byte = contrast[(f64::from(*byte) * strength) as u8 as usize];
        }
        mask
    }
}
