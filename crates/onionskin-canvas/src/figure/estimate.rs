//! What a figure may cover and cost, known without resolving it.

use onionskin_raster::{Area, Work};

use super::{Figure, Form, Trace};
use crate::Matrix;
use crate::limits::MAX_PATH_PIECES;
use crate::paint::{Effects, LARGEST_MASKED};
use crate::path::{Extent, LineStyle, Path};

/// Past this, rounding could move an edge by more than the margin that is allowed for it.
const TRUSTED: f64 = 1e6;

/// The work of a figure, of one straight piece of it, of a glyph's mask and of a pixel of an effect.
const FIGURE_WORK: f64 = 1000.0;
const PIECE_WORK: f64 = 150.0;
const GLYPH_WORK: f64 = 400.0;
const EFFECT_WORK: usize = 30;

/// The memory of one straight piece.
const PIECE_BYTES: f64 = 12.0;

pub(super) struct Estimate {
    /// No pixel outside this is painted.
    pub area: Area,
    /// About how many straight pieces it is cut into, erring on the high side.
    pub pieces: f64,
    pub work: Work,
    /// The memory of its draws.
    pub bytes: usize,
}

impl Estimate {
    /// Whether it is anywhere near the limit on pieces.
    pub fn is_doubtful(&self) -> bool {
        is_doubtful(self.pieces)
    }
}

pub(super) fn is_doubtful(pieces: f64) -> bool {
    pieces.is_nan() || pieces > (MAX_PATH_PIECES / 16) as f64
}

impl Figure {
    /// `current` is the canvas's path.
    #[inline]
    pub(super) fn estimate(&self, current: &Path) -> Estimate {
        let transform = self.look.transform;
        let placed = |trace: &Trace| match trace {
            Trace::Current(_) => current.extent(),
            Trace::Kept(path) => path.extent().through(transform),
        };
        let of_rect = |rect: [f64; 4]| Extent::of_rect(rect).through(transform);
        let (extent, line) = match &self.form {
            Form::Clear(rect) | Form::FillRect(rect, _) => (of_rect(*rect), None),
            Form::StrokeRect(rect, _, line) => (of_rect(*rect), Some(line)),
            Form::Fill(trace, ..) => (placed(trace), None),
            Form::Stroke(trace, _, line) => (placed(trace), Some(line)),
            Form::Text(text, [x, y], _, line) => (
                text.extent()
                    .through(transform * Matrix::translation(*x, *y)),
                line.as_ref(),
            ),
            Form::Image(_, [.., x, y, width, height], _) => {
                (of_rect([*x, *y, x + width, y + height]), None)
            }
            Form::Art(_, window, to_user) => (of_rect(to_user.bounds(*window)), None),
        };
        let (mut bounds, pieces) = match line {
            Some(line) => stroked(&extent, line, transform),
            None => (extent.bounds, extent.pieces()),
        };
        let mut work = FIGURE_WORK + pieces * PIECE_WORK;
        let (mut piece_bytes, mut pixel_bytes, mut pixel_work) = (pieces * PIECE_BYTES, 0, 0);
        match &self.form {
            Form::Text(text, ..) => {
                // Glyphs move to a grid.
                bounds = grown(bounds, [1.0; 2]);
                if text.size() * transform.scale() <= LARGEST_MASKED {
                    work = FIGURE_WORK + text.glyphs.len() as f64 * GLYPH_WORK;
                    (piece_bytes, pixel_bytes) = (0.0, 1);
                }
                if text.has_special {
                    pixel_bytes = 4;
                }
            }
            Form::Art(art, ..) => {
                work += art.pieces as f64 * PIECE_WORK;
                pixel_bytes = 4;
            }
            Form::Image(..) if self.look.has_mipmaps() => {
                (pixel_bytes, pixel_work) = (4, EFFECT_WORK)
            }
            _ => {}
        }
        if let Some(effects) = &self.effects {
            bounds = spread(bounds, effects);
            (pixel_bytes, pixel_work) = (4, EFFECT_WORK);
        }
        let clip = self.clip.rect.area();
        let everywhere = self.effects.is_some() && self.look.erases_around();
        let far = transform.e.abs().max(transform.f.abs()) > TRUSTED * TRUSTED;
        let area = if everywhere || far {
            clip
        } else {
            around(bounds, clip)
        };
        Estimate {
            area,
            pieces,
            work: work.min(1e12) as Work + (area.len() as Work) * pixel_work as Work,
            bytes: piece_bytes.min(1e8) as usize + area.len().min(1 << 26) * pixel_bytes,
        }
    }
}

/// The pixels of `clip` that something within `bounds` may touch, whatever the rounding.
#[inline]
pub(super) fn around([left, top, right, bottom]: [f64; 4], clip: Area) -> Area {
    if !((right - left).abs() + (bottom - top).abs() + left.abs() + top.abs()).lt(&TRUSTED) {
        return clip;
    }
    // Truncation is a floor once the number is positive.
    let floor = |edge: f64| (edge + TRUSTED + TRUSTED) as i32 - 2 * TRUSTED as i32;
    const SLACK: f64 = 0.25;
    Area::new(
        floor(left - SLACK),
        floor(top - SLACK),
        floor(right + SLACK) + 1,
        floor(bottom + SLACK) + 1,
    )
    .intersect(clip)
}

/// The bounds and pieces of a stroke along `extent`, which is in device space.
#[inline]
fn stroked(extent: &Extent, line: &LineStyle, transform: Matrix) -> ([f64; 4], f64) {
    let Matrix { a, b, c, d, .. } = transform;
    let (scale, determinant) = (transform.scale(), (a * d - b * c).abs());
    let corner = 4.0 + 4.0 * (line.width * scale).sqrt();
    let dashes = line.dashes.as_deref().map_or(0.0, |lengths| {
        let (period, least_scale) = (lengths.iter().sum::<f64>(), determinant / scale);
        if period > 0.0 {
            extent.length / least_scale / period * lengths.len() as f64
        } else {
            0.0
        }
    });
    let pieces = 2.0 * extent.pieces() + (extent.segments + dashes) * corner;
    // The path goes to user space and back, which a transform that is nearly flat does not survive.
    let reach = if scale * scale < determinant * TRUSTED {
        line.reach()
    } else {
        f64::INFINITY
    };
    (
        grown(
            extent.bounds,
            [reach * (a.abs() + c.abs()), reach * (b.abs() + d.abs())],
        ),
        pieces,
    )
}

fn spread(bounds: [f64; 4], effects: &Effects) -> [f64; 4] {
    // Moving a layer by a fraction, and the smallest blurs, reach a little past its margin.
    let filtered = grown(bounds, [effects.filter_reach().into(); 2]);
    let Some(shadow) = &effects.shadow else {
        return filtered;
    };
    let ([left, top, right, bottom], [dx, dy]) = (filtered, shadow.offset);
    if dx.abs() + dy.abs() > TRUSTED {
        return [f64::NAN; 4];
    }
    grown(
        [left + dx, top + dy, right + dx, bottom + dy],
        [f64::from(shadow.reach() + 5); 2],
    )
}

#[inline]
fn grown([left, top, right, bottom]: [f64; 4], [across, down]: [f64; 2]) -> [f64; 4] {
    [left - across, top - down, right + across, bottom + down]
}
