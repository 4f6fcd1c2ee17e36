//! The peers: each interprets a workload, in every mode that could be its fastest.

#[cfg(feature = "blend2d")]
#[expect(unsafe_code, reason = "current Blend2D has no Rust bindings")]
mod blend2d;
#[cfg(feature = "cairo")]
mod cairo;
#[cfg(feature = "pixman")]
mod pixman;
mod plain_copy;
#[cfg(feature = "sdl2")]
mod sdl2;
mod tiny;
mod vello;

use onionskin_benches::{Player, TinySkia, Workload};
pub use plain_copy::PlainCopy;

use crate::games::play::{Start, start};

/// A peer's players for a workload: none if it cannot do the work.
type Modes<'a> = Vec<Box<dyn Player + 'a>>;

/// Another rasterizer.
pub struct Peer {
    pub name: &'static str,
    /// Takes the workload and whether to keep to AVX2. `None` if the peer is not installed.
    pub modes: Option<fn(&Workload, bool) -> Modes<'_>>,
    /// The same, for a game.
    pub games: Option<Start>,
}

macro_rules! if_installed {
    ($feature:literal, $modes:expr) => {{
        #[cfg(feature = $feature)]
        let modes = Some($modes as _);
        #[cfg(not(feature = $feature))]
        let modes = None;
        modes
    }};
}

/// Every peer, in the order of the table's columns.
pub const PEERS: [Peer; 6] = [
    Peer {
        name: "Blend2D",
        modes: if_installed!("blend2d", blend2d::modes),
        games: if_installed!("blend2d", start::<blend2d::game::Canvas>),
    },
    Peer {
        name: "pixman",
        modes: if_installed!("pixman", pixman::modes),
        games: if_installed!("pixman", start::<pixman::game::Canvas>),
    },
    Peer {
        name: "Cairo",
        modes: if_installed!("cairo", cairo::modes),
        games: if_installed!("cairo", start::<cairo::game::Canvas>),
    },
    Peer {
        name: "SDL2",
        modes: if_installed!("sdl2", sdl2::modes),
        games: if_installed!("sdl2", start::<sdl2::game::Canvas>),
    },
    Peer {
        name: "vello_cpu",
        modes: Some(vello::modes),
        games: Some(start::<vello::game::Canvas>),
    },
    Peer {
        name: "tiny-skia",
        modes: Some(|work, _| boxed(TinySkia::new(work))),
        games: Some(start::<tiny::Canvas>),
    },
];

fn boxed<'a>(players: impl IntoIterator<Item = impl Player + 'a>) -> Modes<'a> {
    players
        .into_iter()
        .map(|player| Box::new(player) as _)
        .collect()
}

/// Liberation Sans, as onionskin embeds it.
fn font_file() -> &'static [u8] {
    onionskin_fonts::SANS[0]
}

/// Converts between RGBA and the BGRA for which the C peers have their fast paths.
#[cfg(any(
    feature = "blend2d",
    feature = "cairo",
    feature = "pixman",
    feature = "sdl2"
))]
fn swap_red_and_blue(pixels: &[u8]) -> Vec<u8> {
    pixels
        .as_chunks()
        .0
        .iter()
        .flat_map(|&[r, g, b, a]| [b, g, r, a])
        .collect()
}
