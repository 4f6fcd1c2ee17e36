//! Decides, before any pixel is touched, what has to be painted and how.
//!
//! The result is a list of pieces for each band of rows. A band is small enough to stay in the
//! cache while its pieces are culled and painted, and is the unit that a thread takes.

mod cull;
mod opacity;
mod stamp;
mod wall;

use fearless_simd::Simd;

use crate::{Area, Blend, Draw, DrawList, Paint, Shape};
pub(crate) use cull::Culler;
pub(crate) use opacity::Opacity;
pub(crate) use stamp::{Placed, Stamps, TILE_RUN};
use wall::Wall;

/// Part of a draw that has to be painted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub area: Area,
    pub draw: u32,
    pub method: Method,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// As the draw says.
    Blend,
    /// The paint is known to be opaque, so what is below need not be read.
    Replace,
    /// From [`Plan::stamps`].
    Stamp(Placed),
}

#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub bands: Bands,
    pub stamps: Stamps,
    /// The areas of the pieces, added up.
    pub pixels: usize,
    /// Those of them that are stamps.
    stamped: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Bands {
    top: i32,
    rows: i32,
    /// 2³² over that, rounded up, which divides exactly for any height of a picture.
    per_row: u64,
    /// For each band from the top, its pieces from front to back. Spare ones are empty.
    pub pieces: Vec<Vec<Piece>>,
}

impl Bands {
    fn reset(&mut self, picture: Area, rows: usize) {
        (self.top, self.rows, self.per_row) =
            (picture.top, rows as i32, (1u64 << 32).div_ceil(rows as u64));
        self.pieces.iter_mut().for_each(Vec::clear);
        let count = picture.height().div_ceil(rows);
        self.pieces
            .resize_with(count.max(self.pieces.len()), Vec::new);
    }

    #[inline(always)]
    fn add(&mut self, mut piece: Piece) {
        let bottom = piece.area.bottom;
        while piece.area.top < bottom {
            let band = (((piece.area.top - self.top) as u64 * self.per_row) >> 32) as i32;
            piece.area.bottom = bottom.min(self.top + (band + 1) * self.rows);
            self.pieces[band as usize].push(piece);
            piece.area.top = piece.area.bottom;
        }
    }
}

impl Plan {
    /// Plans `list` for `picture`, in bands of `rows`.
    #[inline(always)]
    pub fn make<S: Simd>(&mut self, simd: S, list: &DrawList, picture: Area, rows: usize) {
        self.bands.reset(picture, rows);
        self.stamps.start(simd, picture.width());
        let (mut wall, mut pixels, mut stamped) = (Wall::default(), 0, 0);
        for (index, draw) in (0..list.draws.len() as u32).zip(&list.draws).rev() {
            let piece = |area, method| Piece {
                area,
                draw: index,
                method,
            };
            if let Some((placed, solid)) = self.stamp(list, draw) {
                self.bands.add(piece(draw.area, Method::Stamp(placed)));
                stamped += draw.area.len();
                if solid {
                    wall.add(draw.area);
                }
                continue;
            }
            let method = match replaces(simd, list, draw) {
                true => Method::Replace,
                false => Method::Blend,
            };
            let mut add = |area: Area| {
                self.bands.add(piece(area, method));
                pixels += area.len();
            };
            if draw.shape == Shape::Full
                && let Some(parts) = wall.around(draw.area)
            {
                parts.into_iter().filter(|it| !it.is_empty()).for_each(add);
            } else {
                add(draw.area);
            }
            if method == Method::Replace {
                if draw.area == picture {
                    break;
                }
                wall.add(draw.area);
            }
        }
        (self.pixels, self.stamped) = (pixels + stamped, stamped);
    }

    /// Whether enough may be hidden for culling to pay. Stamps are quick to paint, so they count half.
    pub fn is_overdrawn(&self, picture: Area) -> bool {
        self.pixels - self.stamped / 2 > picture.len() + picture.len() / 4
    }

    /// The stamp for `draw`, and whether it leaves nothing of what was in its area.
    #[inline(always)]
    fn stamp(&mut self, list: &DrawList, draw: &Draw) -> Option<(Placed, bool)> {
        match *draw {
            Draw {
                shape: Shape::Full,
                paint: Paint::Sprite { source, dx, dy },
                clip: None,
                area,
                alpha,
                blend,
            } if !blend.erases() => {
                let (source, plain) = (
                    &list.sources[source as usize],
                    (blend == Blend::SourceOver) & (alpha == 255),
                );
                let stamp = self.stamps.find(source, area.moved(dx, dy), plain)?;
                let placed = Placed {
                    stamp,
                    top: area.top,
                    plain,
                };
                Some((placed, plain & self.stamps.get(placed).opaque))
            }
            _ => None,
        }
    }
}

/// Whether `draw` leaves nothing of what was in its area.
#[inline(always)]
fn replaces<S: Simd>(simd: S, list: &DrawList, draw: &Draw) -> bool {
    if draw.shape != Shape::Full || draw.clip.is_some() {
        return false;
    }
    let (source, read) = match (draw.blend, draw.alpha, draw.paint) {
        (Blend::Clear, ..) | (Blend::SourceOver, 255, Paint::Solid([.., 255])) => return true,
        (Blend::SourceOver, 255, Paint::Sprite { source, dx, dy }) => {
            (source, draw.area.moved(dx, dy))
        }
        (Blend::SourceOver, 255, Paint::Image { source, sampling })
            if list.samplings[sampling as usize].is_separable() =>
        {
            (
                source,
                list.samplings[sampling as usize].footprint(draw.area),
            )
        }
        _ => return false,
    };
    match list.sources[source as usize].opacity(draw.area.len()) {
        Some(opacity) => opacity.opaque.all(simd, read),
        None => false,
    }
}
