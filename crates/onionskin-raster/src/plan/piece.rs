//! The one place where a draw is classified: which kernel paints it, and whether it is opaque.

use super::sprites::{Known, Purpose, Sprites};
use super::{Hull, Work};
use crate::{Area, Blend, Draw, DrawList, Paint, Part, Shape};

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
    /// A sprite from a stamp that is packed, at full strength.
    PackedStamp,
    /// A sprite from a stamp of runs, at full strength.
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

    /// One that paints nothing.
    pub const NONE: Self = Self {
        area: Area::of_size(0, 0),
        draw: 0,
        known: Self::UNKNOWN,
        top: 0,
        list: 0,
        kernel: Kernel::General,
        replaces: false,
    };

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
            ..Self::NONE
        };
        let over = draw.blend == Blend::SourceOver && draw.clip.is_none();
        let plain = over && draw.alpha == 255;
        match (draw.shape, draw.paint) {
            (Shape::Full, Paint::Sprite { source, dy, .. }) if draw.clip.is_none() => {
                let source = &*list.sources[source as usize];
                let purpose = if over {
                    Purpose::over(draw.alpha)
                } else {
                    Purpose::Blended
                };
                let sprites =
                    sprites.filter(|_| !draw.blend.erases() && draw.part != Part::default());
                let found = sprites.and_then(|all| all.find(source, draw.part, purpose));
                piece.kernel = Kernel::of_sprite(draw);
                if let Some(stamp) = found.and_then(|found| Self::stamp((index, draw), dy, &found))
                {
                    return stamp;
                }
                piece.replaces = plain
                    && found
                        .map_or_else(|| source.is_opaque(draw.area.len()), |found| found.replaces);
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

    /// As [`of`](Self::of), for the commonest draw alone: source-over, of a stamp that was used lately.
    #[inline(always)]
    pub fn of_recent(
        list: &DrawList,
        (index, draw): (usize, &Draw),
        sprites: &Sprites,
    ) -> Option<Self> {
        let Draw {
            shape: Shape::Full,
            paint: Paint::Sprite { source, dy, .. },
            alpha,
            blend: Blend::SourceOver,
            clip: None,
            ..
        } = *draw
        else {
            return None;
        };
        let found = sprites.recent(
            list.sources.get(source as usize)?,
            draw.part,
            Purpose::over(alpha),
        )?;
        Self::stamp((index, draw), dy, found)
    }

    /// `None` if the sprite that was `found` has no stamp, or the draw lacks some of its columns.
    #[inline(always)]
    fn stamp((index, draw): (usize, &Draw), dy: i32, found: &Known) -> Option<Self> {
        let (area, part, kernel) = (draw.area, draw.part.area(), found.kernel?);
        (part.right - part.left == area.right - area.left).then_some(Self {
            area,
            draw: index as u32,
            known: found.index,
            top: part.top - dy,
            list: 0,
            kernel,
            replaces: found.replaces,
        })
    }

    #[inline(always)]
    pub fn is_stamp(&self) -> bool {
        matches!(
            self.kernel,
            Kernel::PackedStamp | Kernel::Stamp | Kernel::StyledStamp
        )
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
        let pixels = self.area.size() as Work;
        let cheap = matches!(
            self.kernel,
            Kernel::PackedStamp | Kernel::Stamp | Kernel::Set | Kernel::Sprite | Kernel::Tiles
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
        && (found.is_some_and(|found| found.replaces) || source.is_opaque(draw.area.len()));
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
