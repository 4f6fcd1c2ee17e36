//! `Stage`: what a scene can ask of the world while it updates.

use super::{Random, Scene};
use crate::timers::{TimerId, Timers};
use crate::{Button, Context, InputEvent, Key};

type Callback<S> = Box<dyn FnMut(&mut S, &mut Stage<S>)>;

/// The clock, timers, random numbers, input state and canvas of a running scene `S`.
///
/// A timer's callback is handed the scene and the stage, so it needs no shared ownership to change
/// the scene or to set and clear other timers.
pub struct Stage<S> {
    pub(super) context: Context,
    pub(super) timers: Timers<Callback<S>>,
    pub(super) frame: u32,
    pub(super) previous_frame_end: f64,
    /// The interval that draws, if the scene is not drawn once a frame.
    pub(super) draw_timer: Option<TimerId>,
    random: Random,
    keys: Vec<Key>,
    pointer: Option<(f64, f64)>,
    pointer_down: bool,
    buttons: Vec<Button>,
    touches: Vec<(u8, f64, f64)>,
}

impl<S: Scene> Stage<S> {
    pub(super) fn new(context: Context, seed: u64) -> Self {
        Self {
            context,
            timers: Timers::default(),
            frame: 0,
            previous_frame_end: 0.0,
            draw_timer: None,
            random: Random::new(seed),
            keys: Vec::new(),
            pointer: None,
            pointer_down: false,
            buttons: Vec::new(),
            touches: Vec::new(),
        }
    }

    /// The number of the frame being made, from 0.
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// Milliseconds since the start, like `performance.now()`. Inside a timer, its due time.
    pub fn now(&self) -> f64 {
        self.timers.now()
    }

    /// Seconds since the previous frame ended.
    pub fn elapsed(&self) -> f64 {
        (self.now() - self.previous_frame_end) / 1000.0
    }

    /// The run's seeded random numbers.
    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    /// The canvas, for set-up such as fonts or a new size.
    pub fn context(&mut self) -> &mut Context {
        &mut self.context
    }

    /// Whether `key` is held.
    pub fn is_down(&self, key: Key) -> bool {
        self.keys.contains(&key)
    }

    /// Where the pointer last was, once it has been anywhere.
    pub fn pointer(&self) -> Option<(f64, f64)> {
        self.pointer
    }

    /// Whether the pointer's main button is held.
    pub fn is_pointer_down(&self) -> bool {
        self.pointer_down
    }

    /// Whether the right or the middle button is held.
    pub fn is_button_down(&self, button: Button) -> bool {
        self.buttons.contains(&button)
    }

    /// The number and the position of each finger that is down, in the order that they landed.
    pub fn touches(&self) -> &[(u8, f64, f64)] {
        &self.touches
    }

    /// Calls `callback` once after `delay_ms`, cut to whole milliseconds.
    pub fn set_timeout(
        &mut self,
        delay_ms: f64,
        callback: impl FnOnce(&mut S, &mut Self) + 'static,
    ) -> TimerId {
        let mut callback = Some(callback);
        let once = move |scene: &mut S, stage: &mut Self| {
            if let Some(callback) = callback.take() {
                callback(scene, stage);
            }
        };
        self.timers.set_timeout(delay_ms, Box::new(once))
    }

    /// Calls `callback` every `delay_ms`, cut to whole milliseconds, until the timer is cleared.
    pub fn set_interval(
        &mut self,
        delay_ms: f64,
        callback: impl FnMut(&mut S, &mut Self) + 'static,
    ) -> TimerId {
        self.timers.set_interval(delay_ms, Box::new(callback))
    }

    /// Cancels a timeout or an interval, even from inside itself.
    pub fn clear_timer(&mut self, id: TimerId) {
        self.timers.clear(id);
    }

    /// Draws the scene on an interval instead of once a frame, as games built on `setInterval` do.
    pub fn draw_every(&mut self, delay_ms: f64) {
        let timer = self.set_interval(delay_ms, |scene, stage| scene.draw(&mut stage.context));
        if let Some(earlier) = self.draw_timer.replace(timer) {
            self.clear_timer(earlier);
        }
    }

    pub(super) fn track(&mut self, event: InputEvent) {
        match event {
            InputEvent::KeyDown(key) if self.is_down(key) => {}
            InputEvent::KeyDown(key) => self.keys.push(key),
            InputEvent::KeyUp(key) => self.keys.retain(|&held| held != key),
            InputEvent::MouseMove(x, y) | InputEvent::Wheel { x, y, .. } => {
                self.pointer = Some((x, y))
            }
            InputEvent::MouseDown(x, y)
            | InputEvent::MouseUp(x, y)
            | InputEvent::Click(x, y)
            | InputEvent::DoubleClick(x, y) => {
                self.pointer = Some((x, y));
                self.pointer_down = matches!(event, InputEvent::MouseDown(..));
            }
            InputEvent::ButtonDown(button, x, y) | InputEvent::ButtonUp(button, x, y) => {
                self.pointer = Some((x, y));
                self.buttons.retain(|&held| held != button);
                self.buttons
                    .extend(matches!(event, InputEvent::ButtonDown(..)).then_some(button));
            }
            InputEvent::TouchStart(finger, x, y) | InputEvent::TouchMove(finger, x, y) => {
                match self.touches.iter_mut().find(|touch| touch.0 == finger) {
                    Some(touch) => *touch = (finger, x, y),
                    None => self.touches.push((finger, x, y)),
                }
            }
            InputEvent::TouchEnd(finger, ..) => self.touches.retain(|touch| touch.0 != finger),
            InputEvent::Type(_) | InputEvent::Resize(..) | InputEvent::On(..) => {}
        }
    }
}
