//! The fonts that are built in, unless the `embedded-fonts` feature is off.

use std::sync::{Arc, LazyLock};

use super::FontDescriptors;
use super::face::Face;

/// The names that each family answers to and its files, in the order of fallback.
pub(crate) static FAMILIES: &[(&str, &[&[u8]; 4])] = &[
    #[cfg(feature = "embedded-fonts")]
    (
        "liberation serif,serif,times,times new roman,tinos",
        &onionskin_fonts::SERIF,
    ),
    #[cfg(feature = "embedded-fonts")]
    (
        "liberation sans,sans-serif,sans,system-ui,arial,helvetica,arimo",
        &onionskin_fonts::SANS,
    ),
    #[cfg(feature = "embedded-fonts")]
    (
        "liberation mono,monospace,courier,courier new,cousine",
        &onionskin_fonts::MONO,
    ),
];

/// The faces of each of them.
pub(super) static FACES: LazyLock<Vec<[Arc<Face>; 4]>> = LazyLock::new(|| {
    let load = |file: &'static [u8]| {
        let face = Face::new(file.into(), FontDescriptors::default());
        Arc::new(face.expect("the embedded fonts are valid"))
    };
    FAMILIES.iter().map(|(_, files)| files.map(load)).collect()
});

/// Which of them has this lower-case name.
pub(crate) fn index_of(name: &str) -> Option<usize> {
    FAMILIES
        .iter()
        .position(|(names, _)| names.split(',').any(|known| known == name))
}
