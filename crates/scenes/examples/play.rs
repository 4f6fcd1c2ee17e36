//! Plays the platformer: in a window, or, built for wasm32 by `cargo xtask web`, in `play.html`.

fn main() -> Result<(), onionskin::run::RunError> {
    onionskin::window::play(scenes::Platformer::load)
}
