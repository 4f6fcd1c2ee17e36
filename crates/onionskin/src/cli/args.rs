//! The flags that every command which runs frames takes.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use crate::InputScript;
use crate::output::Format;
use crate::run::{Animation, RunError, Selection, Settings};

/// How a scene or page is run.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Run")]
pub struct RunArgs {
    /// How many frames to run [default: the scene's own; 300 for a page]
    #[arg(long, value_name = "COUNT", conflicts_with = "only")]
    frames: Option<u32>,
    /// Keep only these frames, as in 0,59,100..110 (stops before 110) or 100..=110
    #[arg(long, value_name = "FRAMES")]
    only: Option<Selection>,
    /// Frames a second of virtual time [default: the scene's own; 60 for a page]
    #[arg(long, value_name = "F")]
    fps: Option<f64>,
    /// Seed of the random numbers [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Input script: one event a line, as in `10 keydown ArrowRight` or `100 click 400 200`
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Threads for drawing and encoding; the pixels are the same [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl RunArgs {
    /// Sets the thread count, and returns the animation's own settings with these flags laid over them.
    pub fn apply(&self, animation: &dyn Animation) -> Result<Settings, RunError> {
        self.over(animation.settings()?)
    }

    /// The same, with the flags laid over `own`.
    pub fn over(&self, own: Settings) -> Result<Settings, RunError> {
        crate::simd_level().map_err(|error| RunError::Start(error.into()))?;
        if let Some(threads) = self.threads {
            crate::set_threads(threads.get());
        }
        let settings = Settings {
            fps: self.fps.unwrap_or(own.fps),
            frames: self.frames.unwrap_or(own.frames),
            seed: self.seed.unwrap_or(own.seed),
            input: self
                .input
                .as_ref()
                .map_or(Ok(own.input), InputScript::open)?,
            only: self.only.clone().or(own.only),
        };
        settings.check().map(|()| settings)
    }
}

/// The form that frames are written in.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// What to write. For the single files, --out may name the file itself
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

impl OutputArgs {
    /// Whether the output is standard output or the very file `out`, rather than something in the folder `out`.
    pub fn is_one_stream(&self, out: &Path) -> bool {
        let extensions: &[&str] = match self.format {
            Format::Raw => return true,
            Format::Png => &[],
            Format::Apng => &["apng", "png"],
            Format::Gif => &["gif"],
            Format::Sheet | Format::Onion => &["png"],
        };
        let extension = out.extension().unwrap_or_default();
        extensions
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
    }

    /// Where the output of the scene or page `name` goes.
    pub(super) fn destination(&self, name: &str, out: &Path) -> PathBuf {
        let ending = match self.format {
            _ if self.is_one_stream(out) => return out.to_owned(),
            Format::Png | Format::Raw => return out.to_owned(),
            Format::Apng => ".apng",
            Format::Gif => ".gif",
            Format::Sheet => "-sheet.png",
            Format::Onion => "-onion.png",
        };
        let stem = Path::new(name).file_stem().unwrap_or("frames".as_ref());
        out.join(format!("{}{ending}", stem.display()))
    }
}
