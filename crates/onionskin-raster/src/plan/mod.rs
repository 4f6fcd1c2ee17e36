//! Decides, before any pixel is touched, what has to be painted and how.
//!
//! The result is a list of pieces for each band of rows. A band is small enough to stay in the
//! cache while its pieces are painted, and is the unit that a thread takes.

mod cull;
mod opacity;
mod stamp;

use fearless_simd::Simd;

use crate::{Area, Blend, Draw, DrawList, Paint, Shape};
use cull::{Culler, Hides, PIECE_ROWS};
pub(crate) use opacity::Opacity;
pub(crate) use stamp::{Stamp, Stamps};

/// Draws of fewer pixels are quicker to paint than to look into.
const FEWEST_PIXELS: usize = 200;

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
    Stamp(Stamp),
}

#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub bands: Bands,
    pub stamps: Stamps,
    culler: Culler,
}

#[derive(Debug, Default)]
pub(crate) struct Bands {
    top: i32,
    row_bits: u32,
    /// For each band from the top, its pieces from back to front. Spare ones are empty.
    pub pieces: Vec<Vec<Piece>>,
}

impl Bands {
    pub fn rows(&self) -> usize {
        1 << self.row_bits
    }

    /// The areas of all pieces, added up.
    pub fn pixels(&self) -> usize {
        self.pieces
            .iter()
            .flatten()
            .map(|piece| piece.area.len())
            .sum()
    }

    fn reset(&mut self, picture: Area, rows: usize) {
        (self.top, self.row_bits) = (picture.top, rows.ilog2());
        self.pieces.iter_mut().for_each(Vec::clear);
        let count = picture.height().div_ceil(self.rows());
        self.pieces
            .resize_with(count.max(self.pieces.len()), Vec::new);
    }

    #[inline(always)]
    fn add(&mut self, mut piece: Piece) {
        let bottom = piece.area.bottom;
        while piece.area.top < bottom {
            let band = (piece.area.top - self.top) >> self.row_bits;
            piece.area.bottom = bottom.min(self.top + ((band + 1) << self.row_bits));
            self.pieces[band as usize].push(piece);
            piece.area.top = piece.area.bottom;
        }
    }
}

impl Plan {
    /// Plans `list` for `picture`, in bands of at most `rows`.
    #[inline(always)]
    pub fn make<S: Simd>(&mut self, simd: S, list: &DrawList, picture: Area, rows: usize) {
        self.bands.reset(picture, rows);
        self.stamps.start(simd, picture.width());
        // Unless the picture is painted more than once over, too little is hidden to look for it.
        if list.pixels() <= picture.len() + picture.len() / 4 {
            for (index, draw) in (0..).zip(&list.draws) {
                let method = self.method(simd, list, draw);
                self.bands.add(Piece {
                    area: draw.area,
                    draw: index,
                    method,
                });
            }
            return;
        }
        self.culler.reset(picture);
        for (index, draw) in list.draws.iter().enumerate().rev() {
            let whole = Piece {
                area: draw.area,
                draw: index as u32,
                method: self.method(simd, list, draw),
            };
            if draw.area.len() < FEWEST_PIXELS {
                self.bands.add(whole);
                continue;
            }
            let hides = self.hides(list, draw, whole.method);
            // Each of these is compiled by itself, with what it knows taken out of the loops.
            match (hides, whole.method) {
                (Hides::All, Method::Stamp(_)) => {
                    self.add_what_shows(simd, whole, Hides::All, false)
                }
                (Hides::Where(..), Method::Stamp(_)) => {
                    self.add_what_shows(simd, whole, hides, false)
                }
                // Each piece of an outline would have to go through all its edges.
                _ if matches!(draw.shape, Shape::Outline(_)) => self.bands.add(whole),
                (_, method) => {
                    self.add_what_shows(simd, whole, hides, !matches!(method, Method::Stamp(_)))
                }
            }
            if matches!(hides, Hides::All) && draw.area == picture {
                break;
            }
        }
        self.bands
            .pieces
            .iter_mut()
            .for_each(|pieces| pieces.reverse());
    }

    #[inline(always)]
    fn add_what_shows<S: Simd>(&mut self, simd: S, whole: Piece, hides: Hides<'_>, narrow: bool) {
        let mut rest = whole.area;
        while rest.top < rest.bottom {
            let part = rest.with_rows(rest.top, rest.bottom.min(rest.top + PIECE_ROWS));
            self.bands.add(Piece {
                area: self.culler.reveal(simd, part, hides, narrow),
                ..whole
            });
            rest.top = part.bottom;
        }
    }

    #[inline(always)]
    fn method<S: Simd>(&mut self, simd: S, list: &DrawList, draw: &Draw) -> Method {
        if draw.shape != Shape::Full || draw.clip.is_some() {
            return Method::Blend;
        }
        let (source, read) = match (draw.blend, draw.paint) {
            (Blend::Clear, _) => return Method::Replace,
            (Blend::SourceOver, Paint::Solid([.., 255])) if draw.alpha == 255 => {
                return Method::Replace;
            }
            (blend, Paint::Sprite { source, dx, dy }) if !blend.erases() => {
                let (source, read) = (&list.sources[source as usize], draw.area.moved(dx, dy));
                if let Some(stamp) = self.stamps.find(source, read) {
                    return Method::Stamp(stamp);
                }
                (source, read)
            }
            (Blend::SourceOver, Paint::Image { source, sampling })
                if list.samplings[sampling as usize].is_separable() =>
            {
                (
                    &list.sources[source as usize],
                    list.samplings[sampling as usize].footprint(draw.area),
                )
            }
            _ => return Method::Blend,
        };
        match source.opacity(draw.area.len()) {
            Some(opacity)
                if draw.alpha == 255
                    && draw.blend == Blend::SourceOver
                    && opacity.opaque.all(simd, read) =>
            {
                Method::Replace
            }
            _ => Method::Blend,
        }
    }

    #[inline(always)]
    fn hides<'a>(&self, list: &'a DrawList, draw: &Draw, method: Method) -> Hides<'a> {
        match (method, draw) {
            (Method::Replace, _) => Hides::All,
            (
                Method::Stamp(stamp),
                Draw {
                    alpha: 255,
                    blend: Blend::SourceOver,
                    ..
                },
            ) if stamp.opaque => Hides::All,
            (
                _,
                &Draw {
                    shape: Shape::Full,
                    paint: Paint::Sprite { source, dx, dy },
                    alpha: 255,
                    blend: Blend::SourceOver,
                    clip: None,
                    area,
                },
            ) => {
                let opacity = list.sources[source as usize].opacity(if method == Method::Blend {
                    0
                } else {
                    area.len()
                });
                opacity.map_or(Hides::Nothing, |opacity| Hides::Where(opacity, dx, dy))
            }
            _ => Hides::Nothing,
        }
    }
}
