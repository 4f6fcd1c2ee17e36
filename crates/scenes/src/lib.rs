//! The reference scenes: small examples to copy, and the subjects of the project's golden tests.
//!
//! All but `straight-walk`, `overworld` and `platformer` are ports of the pages in `fixtures/scenes/`.

mod bouncing_box;
mod character;
mod overworld;
mod platformer;
mod random_walk;
mod scrolling_ground;
mod straight_walk;
mod tilemap;

use std::path::{Path, PathBuf};

use onionskin::run::Animation;
#[cfg(not(target_arch = "wasm32"))]
use onionskin_golden::Golden;

pub use bouncing_box::BouncingBox;
pub use character::Character;
pub use overworld::Overworld;
pub use platformer::Platformer;
pub use random_walk::{RandomWalk, Wake};
pub use scrolling_ground::{ScrollingGround, TimedGround};
pub use straight_walk::StraightWalk;
pub use tilemap::Tilemap;

/// Every scene, with its name.
pub fn all() -> Vec<(&'static str, Box<dyn Animation>)> {
    vec![
        ("tilemap", Box::new(Tilemap::load)),
        ("scrolling-ground", Box::new(ScrollingGround::load)),
        ("scrolling-ground-timed", Box::new(TimedGround::load)),
        ("bouncing-box", Box::new(BouncingBox::default)),
        ("character", Box::new(Character::load)),
        ("random-walk", Box::new(|| RandomWalk::new(Wake::None))),
        (
            "random-walk-trail",
            Box::new(|| RandomWalk::new(Wake::Pixels)),
        ),
        ("random-walk-path", Box::new(|| RandomWalk::new(Wake::Path))),
        ("straight-walk", Box::new(StraightWalk::default)),
        ("overworld", Box::new(Overworld::load)),
        ("platformer", Box::new(Platformer::load)),
    ]
}

/// The scene called `name`.
pub fn find(name: &str) -> Option<Box<dyn Animation>> {
    all()
        .into_iter()
        .find(|(known, _)| *known == name)
        .map(|(_, scene)| scene)
}

/// The golden of the scene called `name`, as the tests check it and `cargo xtask bless` records it.
#[cfg(not(target_arch = "wasm32"))]
pub fn golden(name: &str) -> Golden {
    Golden::new(name)
        .root(goldens())
        .accept_command(format!("cargo xtask bless {name}"))
}

/// The project's `golden/` folder.
pub fn goldens() -> PathBuf {
    project().join("golden")
}

/// The project's `fixtures/` folder.
pub fn fixtures() -> PathBuf {
    project().join("fixtures")
}

/// The folder of the scenes' images.
pub fn art() -> PathBuf {
    fixtures().join("scenes").join("art")
}

/// The project's own folder.
pub fn project() -> &'static Path {
    let this_crate = Path::new(env!("CARGO_MANIFEST_DIR"));
    this_crate.ancestors().nth(2).unwrap_or(this_crate)
}

/// Compiles the README's example.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
