//! The fonts that [onionskin](https://docs.rs/onionskin) embeds: Liberation 2.1.5, unmodified.
//!
//! They are under the SIL Open Font License 1.1, whose text is in this crate's `LICENSE-OFL`.

#![no_std]

/// The TrueType files of one family: regular, bold, italic and bold italic.
pub type Family = [&'static [u8]; 4];

macro_rules! family {
    ($name:literal) => {
        [
            include_bytes!(concat!("../fonts/Liberation", $name, "-Regular.ttf")),
            include_bytes!(concat!("../fonts/Liberation", $name, "-Bold.ttf")),
            include_bytes!(concat!("../fonts/Liberation", $name, "-Italic.ttf")),
            include_bytes!(concat!("../fonts/Liberation", $name, "-BoldItalic.ttf")),
        ]
    };
}

/// Liberation Sans, which has the widths of Arial.
pub static SANS: Family = family!("Sans");

/// Liberation Serif, which has the widths of Times New Roman.
pub static SERIF: Family = family!("Serif");

/// Liberation Mono, which has the widths of Courier New.
pub static MONO: Family = family!("Mono");
