//! Helpers that turn the clock's readings into fixed steps and a frame rate.

use std::collections::VecDeque;

/// Counts off updates at a steady rate, whatever the frame rate.
///
/// The count is worked out from the time since the start rather than added up, so rounding never
/// loses or gains a step.
///
/// ```
/// let mut physics = onionskin::FixedStep::new(60.0);
/// assert_eq!(physics.steps_due(1000.0 / 30.0), 2);
/// assert_eq!(physics.steps_due(1000.0 / 30.0 + 5.0), 0);
/// ```
#[derive(Clone, Debug)]
pub struct FixedStep {
    hertz: f64,
    start_ms: f64,
    taken: u64,
    leftover: f64,
}

impl FixedStep {
    /// Part of a step that absorbs the rounding in a timestamp, for up to a billion steps.
    const SLACK: f64 = 1e-6;

    /// `hertz` steps a second, counted from time 0.
    pub fn new(hertz: f64) -> Self {
        Self::starting_at(hertz, 0.0)
    }

    /// `hertz` steps a second, counted from `start_ms`.
    pub fn starting_at(hertz: f64, start_ms: f64) -> Self {
        Self {
            hertz,
            start_ms,
            taken: 0,
            leftover: 0.0,
        }
    }

    /// How many steps have fallen due by `now_ms` since the last call.
    pub fn steps_due(&mut self, now_ms: f64) -> u64 {
        let owed = (now_ms - self.start_ms) * self.hertz / 1000.0;
        let due = ((owed + Self::SLACK) as u64).saturating_sub(self.taken);
        self.taken += due;
        self.leftover = (owed - self.taken as f64).max(0.0);
        due
    }

    /// The length of one step in seconds.
    pub fn seconds(&self) -> f64 {
        1.0 / self.hertz
    }

    /// How far the clock was into the next step, from 0 to 1: the weight for interpolating a drawing.
    pub fn leftover(&self) -> f64 {
        self.leftover
    }
}

/// Measures how often something happens, over the last second of the clock that it is given.
///
/// ```
/// let mut meter = onionskin::FrameMeter::default();
/// for now in [20.0, 40.0, 60.0] {
///     meter.tick(now);
/// }
/// assert_eq!(meter.fps(), 50.0);
/// ```
#[derive(Clone, Debug)]
pub struct FrameMeter {
    /// The ticks of the last second, after the one that came before them.
    ticks: VecDeque<f64>,
}

impl Default for FrameMeter {
    fn default() -> Self {
        Self {
            ticks: VecDeque::from([0.0]),
        }
    }
}

impl FrameMeter {
    /// Counts a frame that ended at `now_ms`.
    pub fn tick(&mut self, now_ms: f64) {
        self.ticks.push_back(now_ms);
        while self
            .ticks
            .get(1)
            .is_some_and(|&tick| tick < now_ms - 1000.0)
        {
            self.ticks.pop_front();
        }
    }

    /// Frames a second; 0 until some time has passed.
    pub fn fps(&self) -> f64 {
        let frames = self.ticks.len() - 1;
        let span = self.ticks[frames] - self.ticks[0];
        if span > 0.0 {
            frames as f64 * 1000.0 / span
        } else {
            0.0
        }
    }
}
