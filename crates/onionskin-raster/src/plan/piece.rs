//! The one place where a draw is classified: which kernel paints it, and whether it is opaque.

use super::sprites::{Purpose, Sprites};
use super::{Hull, Work};
use crate::{Area, Blend, Draw, DrawList, Paint, Shape};

/// Part of a draw that has to be painted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub area: Area,
    pub draw: u32,
    /// The entry of [`Sprites`] for its source rectangle, or [`Self::UNKNOWN`].
    pub known: u32,
    /// For a stamp, the row of the picture that its first row goes on.
    pub top: i32,
    /// 0 for the recorded list, and from 1 on those that figures were resolved into.
    pub list: u16,
    pub kernel: Kernel,
    /// It leaves nothing of what was in its area, which therefore need not be read.
    pub replaces: bool,
}

/// All but the last four are source-over and unclipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kernel {
    /// A sprite from its stamp, at full strength.
    Stamp,
    /// Whole pixels set to a colour, or cleared.
    Set,
    /// Any shape in a colour.
    Fill,
    /// Whole pixels of a gradient.
    Gradient,
    /// Whole pixels of a sprite.
    Sprite,
    /// Whole pixels of a pattern that is copies of its source.
    Tiles,
    /// Whole pixels of an upright image.
    Scaled,
    /// A sprite from its stamp, faded or under another operator.
    StyledStamp,
    /// Whole pixels of a colour or a sprite, under any operator.
    Direct,
    /// Anything else.
    General,
    /// None yet: it has to be resolved first.
    Figure,
}

impl Piece {
    pub const UNKNOWN: u32 = u32::MAX;

    /// The whole of draw number `index`. A source rectangle that recurs is looked up in `sprites`.
    #[inline(always)]
    pub fn of(
        list: &DrawList,
        (index, draw): (usize, &Draw),
        sprites: Option<&mut Sprites>,
    ) -> Self {
        let mut piece = Self {
            area: draw.area,
            draw: index as u32,
            known: Self::UNKNOWN,
            top: 0,
            list: 0,
            kernel: Kernel::General,
            replaces: false,
        };
        let over = draw.blend == Blend::SourceOver && draw.clip.is_none();
        let plain = over && draw.alpha == 255;
        match (draw.shape, draw.paint) {
            (Shape::Full, Paint::Sprite { source, dy, .. }) if draw.clip.is_none() => {
                let source = &*list.sources[source as usize];
                let purpose = if plain {
                    Purpose::Stamp
                } else {
                    Purpose::StyledStamp
                };
                let sprites = sprites.filter(|_| !draw.blend.erases());
                let found = sprites.and_then(|all| all.find(source, draw.part, purpose));
                piece.kernel = Kernel::of_sprite(draw);
                let Some(found) = found else {
                    piece.replaces = plain && source.is_opaque(draw.area.len());
                    return piece;
                };
                piece.replaces = plain && found.opaque;
                let part = draw.part.area();
                if found.stamped && part.right - part.left == draw.area.right - draw.area.left {
                    piece.kernel = if plain {
                        Kernel::Stamp
                    } else {
                        Kernel::StyledStamp
                    };
                    (piece.known, piece.top) = (found.index, part.top - dy);
                }
            }
            (Shape::Figure(_), _) => piece.kernel = Kernel::Figure,
            (shape, Paint::Solid(color)) => {
                let whole = shape == Shape::Full && draw.clip.is_none();
                piece.replaces = whole && (draw.blend == Blend::Clear || plain && color[3] == 255);
                piece.kernel = match () {
                    () if piece.replaces => Kernel::Set,
                    () if plain => Kernel::Fill,
                    () if whole => Kernel::Direct,
                    () => Kernel::General,
                };
            }
            (Shape::Full, Paint::Gradient(index)) if plain => {
                piece.kernel = Kernel::Gradient;
                piece.replaces = list.gradients[index as usize].is_opaque();
            }
            (_, Paint::Image { source, sampling }) => {
                (piece.known, piece.kernel, piece.replaces) =
                    classify_image(list, draw, [source, sampling], over, sprites);
            }
            _ => {}
        }
        piece
    }

    #[inline(always)]
    pub fn is_stamp(&self) -> bool {
        matches!(self.kernel, Kernel::Stamp | Kernel::StyledStamp)
    }

    /// The part within `area`, which may be narrower than a stamp can paint. It is a draw of `list`.
    #[inline(always)]
    pub fn cut_to(&self, area: Area, list: &DrawList) -> Self {
        let mut part = Self { area, ..*self };
        if self.is_stamp() && (area.left, area.right) != (self.area.left, self.area.right) {
            part.kernel = Kernel::of_sprite(&list.draws[self.draw as usize]);
        }
        part
    }

    /// What painting it takes.
    #[inline(always)]
    pub fn work(&self) -> Work {
        const SETTING_UP: Work = 200;
        let Area {
            left,
            top,
            right,
            bottom,
        } = self.area;
        let pixels = Work::from((right - left) as u32) * Work::from((bottom - top) as u32);
        let cheap = matches!(
            self.kernel,
            Kernel::Stamp | Kernel::Set | Kernel::Sprite | Kernel::Tiles
        );
        SETTING_UP + if cheap { pixels } else { 3 * pixels }
    }
}

/// A piece's `known`, `kernel` and `replaces`. Were the piece passed, every one would be built in
/// memory, and read back in words that the processor cannot forward.
#[inline(never)]
fn classify_image(
    list: &DrawList,
    draw: &Draw,
    [source, sampling]: [u32; 2],
    over: bool,
    sprites: Option<&mut Sprites>,
) -> (u32, Kernel, bool) {
    let (source, sampling) = (
        &*list.sources[source as usize],
        &list.samplings[sampling as usize],
    );
    let scaled = over && draw.shape == Shape::Full && sampling.is_separable();
    let turned = matches!(draw.shape, Shape::Tilted(_)) && !draw.blend.erases();
    let read = Hull::rect_for(draw, sampling).filter(|_| scaled || turned);
    let found = sprites
        .zip(read)
        .and_then(|(all, read)| all.find(source, read.into(), Purpose::Hull));
    let known = found.map_or(Piece::UNKNOWN, |found| found.index);
    if !scaled {
        return (known, Kernel::General, false);
    }
    let replaces = draw.alpha == 255
        && (found.is_some_and(|found| found.opaque) || source.is_opaque(draw.area.len()));
    let wide = source.area().width().min(draw.area.width()) >= NARROWEST_TILES;
    match replaces && sampling.is_tiling() && wide {
        true => (known, Kernel::Tiles, true),
        false => (known, Kernel::Scaled, replaces),
    }
}

/// Narrower copies are quicker to sample than to paint one by one.
const NARROWEST_TILES: usize = 8;

impl Kernel {
    /// For whole pixels of a sprite that nothing clips, without its stamp.
    #[inline(always)]
    fn of_sprite(draw: &Draw) -> Self {
        if draw.blend == Blend::SourceOver {
            Self::Sprite
        } else {
            Self::Direct
        }
    }
}
