//! The layout that is lacking, and how to tell whether it matters.
//!
//! A box that uses it is laid out as if it did not. In a second set of boxes it is shaken: given
//! some other size. An answer that is the same in both does not rest on the guess.

use taffy::{BoxSizing, Dimension, LengthPercentage};

use super::{Kind, LayoutBox};
use crate::css::{Property as P, Style};

/// What a guess may have got wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Extent {
    /// The width of what is in the box.
    Width,
    /// The size of what is in it, and where each thing lies.
    Contents,
    /// Where floats are among lines. Only laying them out shows whether it was a guess.
    Floats,
    /// The width that a box asks for, where that follows a height that it is given later.
    Cycle,
    /// Its contents, and even a size that it asks for.
    Everything,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Guess {
    /// Completes "it rests on ...".
    pub what: &'static str,
    pub extent: Extent,
}

impl Guess {
    pub fn contents(what: &'static str) -> Self {
        Self {
            what,
            extent: Extent::Contents,
        }
    }

    pub fn everything(what: &'static str) -> Self {
        Self {
            what,
            extent: Extent::Everything,
        }
    }

    /// What a box with this style has to guess, whatever its element.
    pub fn of(style: &Style) -> Option<Self> {
        let is_set = |property| !matches!(style.word(property), "auto" | "none");
        let is_intrinsic = |property| style.word(property).ends_with("-content");
        Some(match style.word(P::Display) {
            "grid" | "inline-grid"
                if [P::GridTemplateColumns, P::GridTemplateRows]
                    .iter()
                    .any(|&tracks| style.word(tracks).starts_with("subgrid")) =>
            {
                Self::contents("a subgrid")
            }
            _ if style.text(P::Zoom) != "1"
                && !matches!(&*style.text(P::Zoom), "100%" | "normal") =>
            {
                Self::contents("`zoom`")
            }
            _ if !style.is(P::WritingMode, "horizontal-tb") => Self::contents("vertical text"),
            _ if is_set(P::ColumnCount) || is_set(P::ColumnWidth) => {
                Self::contents("columns of text")
            }
            _ if is_intrinsic(P::MaxHeight) => {
                Self::everything("a limit on height that is taken from the content")
            }
            "-webkit-box" | "-webkit-inline-box" => Self::contents("`display: -webkit-box`"),
            "ruby" => Self::contents("ruby text"),
            _ => return None,
        })
    }
}

/// How far a guess is moved. A box a few pixels from it is not spared, nor one far away blamed.
pub(super) const SHAKE: f32 = 17.0;

impl LayoutBox {
    pub(super) fn shake(&mut self, extent: Extent) {
        if matches!(extent, Extent::Floats | Extent::Cycle) {
            return;
        }
        let amounts = [SHAKE, if extent == Extent::Width { 0.0 } else { SHAKE }];
        if let (Kind::Replaced(natural), false) = (&mut self.kind, extent == Extent::Everything) {
            natural.size =
                [0, 1].map(|axis| natural.size[axis].map(|length| length + amounts[axis]));
            return;
        }
        let taffy::Style {
            padding,
            size,
            box_sizing,
            ..
        } = &mut self.taffy;
        if extent == Extent::Everything {
            *box_sizing = BoxSizing::ContentBox;
        }
        let axes = [
            (&mut padding.left, &mut size.width, P::PaddingLeft),
            (&mut padding.top, &mut size.height, P::PaddingTop),
        ];
        for ((padding, size, property), amount) in axes.into_iter().zip(amounts) {
            *padding = LengthPercentage::length(self.style.length(property, 0.0) + amount);
            if let (Some(asked), BoxSizing::ContentBox, false) = (
                size.into_option(),
                *box_sizing,
                extent == Extent::Everything,
            ) {
                *size = Dimension::length((asked - amount).max(0.0));
            }
        }
    }
}
