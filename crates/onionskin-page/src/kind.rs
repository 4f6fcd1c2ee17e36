//! The kinds of error that a user can accept: where a run may not show what a browser would.

use std::fmt;
use std::str::FromStr;

macro_rules! kinds {
    ($($(#[$doc:meta])* $variant:ident $name:literal $cost:literal,)*) => {
        /// Something that a page uses, that onionskin lacks or guesses, and that can reach the
        /// page's pixels. Each is an error unless it is [allowed](crate::Page::allow).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[$doc])* $variant,)*
        }

        impl Kind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// What errors and `--allow` call it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// What a run that allows it may get wrong.
            pub fn cost(self) -> &'static str {
                match self {
                    $(Self::$variant => $cost,)*
                }
            }
        }
    };
}

kinds! {
    /// A script's animation of an element.
    Animation "animation" "what waits on the animation, or reads it, is not on a browser's time",
    /// A member of the browser that no other kind covers.
    Api "api" "the page goes on without it, so at most its fallback is tested",
    /// A recording in which nothing is ever drawn.
    Blank "blank" "the golden proves only that nothing is drawn",
    /// A choice between several canvases that are drawn on.
    Canvas "canvas" "what is drawn on the other canvases is not tested as the page shows it",
    /// Wide gamut, HDR or floating-point colour.
    ColorSpace "color-space" "colours are 8-bit sRGB, and may differ from a browser's",
    /// `console.error`, or a `console.assert` that failed.
    ConsoleError "console-error" "a page that catches and logs its own failure passes",
    /// `confirm` or `prompt`.
    Dialog "dialog" "only the answer Cancel is tested",
    /// A character that no font has.
    Glyph "glyph" "those characters are drawn as boxes or not at all, so a change of them goes unseen",
    /// The inside of an `<iframe>`.
    Iframe "iframe" "nothing in the frame runs",
    /// Input that did not reach what a user's would.
    Input "input" "that input does not do what it would in a browser",
    /// A locale or a part of `Intl` that is not here.
    Intl "intl" "text is written and sorted as in en-US, perhaps without the options asked for",
    /// A size or position that had to be guessed.
    Layout "layout" "sizes and positions may differ from a browser's",
    /// Drawing past one of the [limits](onionskin::limits) of a canvas.
    Limit "limit" "what lies past the limit is not drawn",
    /// A file that the page needs and cannot have.
    MissingFile "missing-file" "the page runs without that file",
    /// Leaving or reloading the page, or opening another.
    Navigation "navigation" "the page goes on where a browser would have left it",
    /// A file on another host, or a connection to one.
    OutsideUrl "outside-url" "the page runs as it would offline",
    /// The samples of a sound.
    Sound "sound" "what is drawn from a sound shows silence",
    /// IndexedDB, or the Cache API.
    Storage "storage" "the page finds no such storage, so only its fallback runs",
    /// A part of an SVG image that is not drawn here.
    Svg "svg" "that part of the image is left out",
    /// A video.
    Video "video" "the video draws nothing",
    /// WebAssembly.
    Wasm "wasm" "the page finds no WebAssembly, so only a fallback in JavaScript runs",
    /// WebGL or WebGPU.
    WebGl "webgl" "only the page's Canvas 2D fallback is tested, and an engine that falls back may lose its tints, shaders and filters",
}

/// A name that no [`Kind`] has.
#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a kind of error; the kinds are {names}", names = Kind::ALL.iter().map(|kind| kind.name()).collect::<Vec<_>>().join(", "))]
pub struct UnknownKind(String);

impl FromStr for Kind {
    type Err = UnknownKind;

    fn from_str(name: &str) -> Result<Self, UnknownKind> {
        let named = Self::ALL.iter().find(|kind| kind.name() == name);
        named.copied().ok_or_else(|| UnknownKind(name.into()))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
