//! Animations of sprites. Which frame shows follows from the time alone, so they hold no state.

use super::{Sprite, SpriteId, SpriteSheet, names_near};
use crate::{Error, Mistake, Number};

/// Milliseconds that absorb the rounding in a difference of two times.
const SLACK_MS: f64 = 1e-6;

/// Frames that play in order, or to and fro.
#[derive(Clone, Debug)]
pub(super) struct Animation {
    /// Each with the time at which it ends, on the first pass.
    frames: Vec<(Sprite, f64)>,
    /// Every second pass goes backwards, and none shows again the frame at which it turns.
    ping_pong: bool,
    /// `None` for ever.
    passes: Option<u32>,
}

impl Animation {
    /// `frames` come with their durations.
    pub fn new(name: &str, mut frames: Vec<(Sprite, f64)>) -> Result<Self, Error> {
        let mut end = 0.0;
        for (_, time) in &mut frames {
            end += *time;
            *time = end;
        }
        if !(end > 0.0 && end.is_finite()) {
            let reason = format!("the animation {name:?} needs frames that take some time");
            return Err(Error::Sheet(reason.into()));
        }
        Ok(Self {
            frames,
            ping_pong: false,
            passes: None,
        })
    }

    #[cfg(feature = "atlas")]
    pub fn repeating(self, passes: Option<u32>, ping_pong: bool) -> Self {
        Self {
            ping_pong: ping_pong && self.frames.len() > 1,
            passes,
            ..self
        }
    }

    /// When the frame before frame `index` ends.
    fn start_of(&self, index: usize) -> f64 {
        index.checked_sub(1).map_or(0.0, |last| self.frames[last].1)
    }

    /// The passes of one round, which ends where it began.
    fn round(&self) -> u32 {
        1 + u32::from(self.ping_pong)
    }

    /// When the first pass ends, and when the first frame shows again.
    fn turns(&self) -> (f64, f64) {
        let there = self.start_of(self.frames.len());
        let between = self.start_of(self.frames.len() - 1) - self.start_of(1);
        (there, there + if self.ping_pong { between } else { 0.0 })
    }

    fn duration(&self, passes: u32) -> f64 {
        let (there, back) = self.turns();
        let rest = match (self.ping_pong, passes % 2) {
            (false, _) => 0.0,
            (true, 0) => self.start_of(1),
            (true, _) => there,
        };
        f64::from(passes / self.round()) * back + rest
    }

    fn frame_at(&self, ms: f64, passes: Option<u32>) -> Sprite {
        let (ms, last) = (ms.max(0.0) + SLACK_MS, self.frames.len() - 1);
        let (there, back) = self.turns();
        let within = libm::fmod(ms, back);
        let index = match passes.filter(|&passes| ms >= self.duration(passes)) {
            Some(passes) if self.ping_pong && passes % 2 == 0 => 0,
            Some(_) => last,
            None if within < there => self.frames.partition_point(|it| it.1 <= within),
            None => {
                let mirrored = self.start_of(last) - (within - there);
                self.frames.partition_point(|it| it.1 < mirrored)
            }
        };
        self.frames[index].0
    }
}

/// Picks the frame that an animation of a [`SpriteSheet`] shows some milliseconds after its start.
///
/// It loops, unless its Aseprite tag says how often it repeats: then it stays on its last frame.
///
/// ```
/// use onionskin::{Context, Grid, Playing, SpriteSheet};
/// # let (mut ctx, image) = (Context::new(64, 48)?, Context::new(128, 32)?.to_image());
/// # let (now, started) = (1250.0, 1000.0);
///
/// let hero = SpriteSheet::grid(&image, Grid::new(32, 32))?.with_animation("run", 0..4, 100)?;
/// ctx.draw_sprite(&hero, Playing::new("run", now - started), (10, 20));
/// # Ok::<(), onionskin::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Playing<'a> {
    name: &'a str,
    ms: f64,
    once: bool,
}

impl<'a> Playing<'a> {
    /// The animation called `name`, `ms` after it started. All the frames of an atlas are called `""`.
    pub fn new(name: &'a str, ms: impl Number) -> Self {
        Self {
            name,
            ms: ms.into_f64(),
            once: false,
        }
    }

    /// Plays it once, there and back if it is a ping-pong, and then stays on the last frame.
    pub fn once(self) -> Self {
        Self { once: true, ..self }
    }
}

impl SpriteId for Playing<'_> {
    fn locate(self, sheet: &SpriteSheet) -> Result<Sprite, Mistake> {
        let Some(animation) = sheet.animations.get(self.name) else {
            return Err(Mistake::MissingAnimation {
                name: self.name.to_owned(),
                known: names_near(self.name, &sheet.animations),
            });
        };
        if !self.ms.is_finite() {
            return Err(Mistake::NotFinite {
                method: "Playing::new",
                parameter: "ms",
                value: if self.ms.is_nan() { "NaN" } else { "infinity" },
            });
        }
        let passes = self.once.then(|| animation.round()).or(animation.passes);
        Ok(animation.frame_at(self.ms, passes))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the animation {0:?} has a frame that the sheet lacks: {1}")]
struct LackedFrame(String, #[source] Mistake);

/// The `frames` of the animation `name`, each with the duration `ms`.
pub(super) fn frames_of(
    sheet: &SpriteSheet,
    name: &str,
    frames: impl IntoIterator<Item = impl SpriteId>,
    ms: f64,
) -> Result<Vec<(Sprite, f64)>, Error> {
    let found = frames.into_iter().map(|it| Ok((it.locate(sheet)?, ms)));
    (found.collect::<Result<_, _>>())
        .map_err(|mistake| Error::Sheet(LackedFrame(name.to_owned(), mistake).into()))
}

/// # Animations
impl SpriteSheet {
    /// Names a loop of `frames`, each shown for `ms`, to be drawn with [`Playing`].
    ///
    /// # Errors
    /// If the sheet lacks one of the frames, or they take no time.
    pub fn with_animation(
        mut self,
        name: &str,
        frames: impl IntoIterator<Item = impl SpriteId>,
        ms: impl Number,
    ) -> Result<Self, Error> {
        let animation = Animation::new(name, frames_of(&self, name, frames, ms.into_f64())?)?;
        self.animations.insert(name.to_owned(), animation);
        Ok(self)
    }

    /// The milliseconds that an animation takes: with its repeats, or [once](Playing::once) if it loops.
    pub fn duration(&self, animation: &str) -> Option<f64> {
        let animation = self.animations.get(animation)?;
        Some(animation.duration(animation.passes.unwrap_or(animation.round())))
    }
}
