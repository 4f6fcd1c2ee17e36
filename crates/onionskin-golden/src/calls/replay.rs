//! Plays calls within limits on memory and time, as a golden may come from anyone's pull request.

use std::time::{Duration, Instant};

use onionskin::Image;
use onionskin::call::{Call, Method, Operand, Player, Role};
use onionskin_canvas::internal::ContextInternals;
use rustc_hash::FxHashMap;

use super::{Fault, pixels};

/// As much as a page may use by default.
const MOST_BYTES: u64 = 1 << 30;
/// What a canvas takes besides its pixels.
const OWN_BYTES: u64 = 4096;

/// The time that one frame may take.
const PATIENCE: Duration = Duration::from_secs(if cfg!(fuzzing) { 1 } else { 10 });
/// A longer wait between two looks at the clock counts as this: the process may have been suspended.
const LONGEST_WAIT: Duration = Duration::from_secs(4);
/// Draws wait until pixels are read. So that none runs for long unseen, they are painted, and the
/// clock is read, once they could have come to this many pixels.
const WORK_BETWEEN_LOOKS: u64 = 1 << 31;
const CALL_WORK: u64 = 1 << 16;
/// A path or a text may be slow however few pixels it has.
const FIGURE_WORK: u64 = 1 << 24;

#[derive(Default)]
pub(crate) struct Replayer {
    player: Player,
    /// Each canvas's pixels, and the other bytes that it holds.
    canvases: FxHashMap<u32, (u64, u64)>,
    bytes: u64,
    clock: Option<Clock>,
}

struct Clock {
    last_look: Instant,
    spent: Duration,
    work: u64,
    /// How many times dearer a pixel may be, given the shadows and filters that have been set.
    weight: u64,
    waiting: Vec<u32>,
}

impl Replayer {
    /// One that also gives up on a frame that takes too long.
    pub fn timed() -> Self {
        Self {
            clock: Some(Clock {
                last_look: Instant::now(),
                spent: Duration::ZERO,
                work: 0,
                weight: 1,
                waiting: Vec::new(),
            }),
            ..Self::default()
        }
    }

    pub fn begin_frame(&mut self) {
        if let Some(clock) = &mut self.clock {
            (clock.last_look, clock.spent) = (Instant::now(), Duration::ZERO);
        }
    }

    #[inline]
    pub fn play(&mut self, call: &Call) -> Result<(), Fault> {
        let is_new = matches!(call.method, Method::NewCanvas | Method::Snapshot);
        if is_new || call.method == Method::Resize {
            self.make_room(call, is_new)?;
        }
        if call.method != Method::GetImageData {
            self.player.play(call)?;
        }
        match call.method.role() {
            Role::Draw | Role::Transform => {}
            _ => self.weigh(call)?,
        }
        if self.clock.is_some() {
            self.keep_time(call)?;
        }
        Ok(())
    }

    /// The picture that a frame shows.
    pub fn picture<'a>(&'a mut self, shows: &'a Operand) -> Option<&'a Image> {
        match shows {
            Operand::Canvas(canvas) => {
                if let Some(clock) = self
                    .clock
                    .as_mut()
                    .filter(|clock| clock.waiting == [*canvas])
                {
                    (clock.work, clock.waiting) = Default::default();
                }
                self.player.picture(*canvas)
            }
            Operand::Image(image) => Some(image),
            _ => None,
        }
    }

    fn make_room(&mut self, call: &Call, is_new: bool) -> Result<(), Fault> {
        if is_new == self.canvases.contains_key(&call.canvas) {
            return Err("a canvas is made twice, or never".into());
        }
        let size = match (&call.operand, call.numbers()) {
            (Operand::Image(image), _) => (image.width(), image.height()),
            (Operand::Canvas(of), _) => {
                let pixels = self.canvases.get(of).map_or(0, |canvas| canvas.0);
                return self.hold(call.canvas, |_| (pixels, OWN_BYTES));
            }
            (_, &[width, height]) => (width as u32, height as u32),
            _ => (0, 0),
        };
        pixels::check_size((size.0.max(1), size.1.max(1)))?;
        self.hold(call.canvas, |_| {
            (u64::from(size.0) * u64::from(size.1), OWN_BYTES)
        })
    }

    fn weigh(&mut self, call: &Call) -> Result<(), Fault> {
        if call.method == Method::Release {
            let (pixels, held) = self.canvases.remove(&call.canvas).unwrap_or_default();
            self.bytes -= pixels * 4 + held;
        } else if let Some(canvas) = self.player.canvas(call.canvas) {
            let held = OWN_BYTES + canvas.held_bytes() as u64;
            self.hold(call.canvas, |pixels| (pixels, held))?;
        }
        Ok(())
    }

    fn hold(&mut self, canvas: u32, now: impl FnOnce(u64) -> (u64, u64)) -> Result<(), Fault> {
        let entry = self.canvases.entry(canvas).or_default();
        self.bytes -= entry.0 * 4 + entry.1;
        *entry = now(entry.0);
        self.bytes += entry.0 * 4 + entry.1;
        if self.bytes > MOST_BYTES {
            return Err("its canvases take more than 1 GiB".into());
        }
        Ok(())
    }

    fn keep_time(&mut self, call: &Call) -> Result<(), Fault> {
        let Some(clock) = &mut self.clock else {
            return Ok(());
        };
        let pixels = || self.canvases.get(&call.canvas).map_or(0, |canvas| canvas.0);
        clock.work += match (call.method, call.method.role()) {
            (Method::SetFilter | Method::SetShadowColor, _) => {
                let weight = if call.method == Method::SetFilter {
                    512
                } else {
                    16
                };
                clock.weight = clock.weight.max(weight);
                CALL_WORK
            }
            (Method::DrawImage | Method::FillRect | Method::ClearRect, _) => {
                CALL_WORK + pixels() * clock.weight
            }
            (_, Role::Draw | Role::Clip | Role::Canvas) => FIGURE_WORK + pixels() * clock.weight,
            _ => CALL_WORK,
        };
        if call.method.role() == Role::Draw && clock.waiting.last() != Some(&call.canvas) {
            clock.waiting.push(call.canvas);
        }
        let is_large = matches!(call.operand, Operand::Fonts(_) | Operand::Pixels(_));
        if clock.work < WORK_BETWEEN_LOOKS && !is_large {
            return Ok(());
        }
        for canvas in clock.waiting.drain(..) {
            self.player.picture(canvas);
        }
        clock.work = 0;
        self.look_at_clock()
    }

    /// Fails once the frame has had its time.
    pub fn look_at_clock(&mut self) -> Result<(), Fault> {
        let Some(clock) = &mut self.clock else {
            return Ok(());
        };
        let last = std::mem::replace(&mut clock.last_look, Instant::now());
        clock.spent += (clock.last_look - last).min(LONGEST_WAIT);
        if clock.spent > PATIENCE {
            return Err("one frame takes more than 10 seconds to draw".into());
        }
        Ok(())
    }
}
