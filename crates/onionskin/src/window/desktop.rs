//! The window itself: winit brings the events, and softbuffer shows the frames.

use std::fmt::Display;
use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::{Duration, Instant};

use softbuffer::Surface;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::{Window as Native, WindowId};

use super::Window;
use super::fit::Fit;
use super::recording::Recording;
use super::session::Session;
use crate::run::{Animation, Monitor, Pass, Problem, Run, RunError};
use crate::{Button, InputEvent, Key, Settings};

/// Pixels to a notch of a wheel.
const NOTCH: f64 = 100.0;
/// The longest side that a window is opened with.
const LONGEST: u32 = 16_384;

struct Printer;

impl Monitor for Printer {
    fn problem(&mut self, problem: &Problem) {
        eprintln!("{problem}");
    }
}

struct Player<'a> {
    choices: &'a Window,
    settings: &'a Settings,
    session: Session<'a>,
    started: Instant,
    /// Both are made once the system lets a window be.
    surface: Option<Surface<Rc<Native>, Rc<Native>>>,
    recording: Option<Recording>,
    title: String,
    picture_size: [u32; 2],
    /// Where the pointer is in the window.
    pointer: [f64; 2],
    result: Result<(), RunError>,
}

pub(super) fn play(
    choices: &Window,
    animation: &dyn Animation,
    settings: Settings,
) -> Result<u32, RunError> {
    choices.record.as_deref().map_or(Ok(()), Recording::check)?;
    let events = EventLoop::new().map_err(failed)?;
    let mut printer = Printer;
    let run = Run::start(animation, &settings, Pass::First, &mut printer)?;
    let mut player = Player {
        choices,
        settings: &settings,
        session: Session::start(run, settings.fps)?,
        started: Instant::now(),
        surface: None,
        recording: None,
        title: String::new(),
        picture_size: [1; 2],
        pointer: [0.0; 2],
        result: Ok(()),
    };
    let ended = events.run_app(&mut player).map_err(failed);
    let frames = player.session.frames();
    let noted = player.record(&format!("# {frames} frames were played.\n"));
    player.result.and(ended).and(noted).map(|()| frames)
}

fn failed(cause: impl Display) -> RunError {
    let cause = cause.to_string();
    // winit begins with a line of its own source.
    let located = cause.strip_prefix("os error at ");
    let reason = located.and_then(|rest| rest.split_once(": "));
    let reason = reason.map_or(&*cause, |(_, reason)| reason);
    RunError::Start(format!("cannot show a window: {reason}").into())
}

impl Player<'_> {
    fn window(&self) -> Option<&Native> {
        self.surface.as_ref().map(|surface| &**surface.window())
    }

    fn fit(&self) -> Fit {
        let size = self.window().map(Native::inner_size).unwrap_or_default();
        Fit::new(self.picture_size, size.into())
    }

    fn open(&mut self, events: &ActiveEventLoop) -> Result<(), RunError> {
        let picture = self.session.run.shot()?.picture;
        self.picture_size = [picture.width(), picture.height()];
        let window = Native::default_attributes().with_inner_size(self.wanted_size(events));
        let window = Rc::new(events.create_window(window).map_err(failed)?);
        let display = softbuffer::Context::new(Rc::clone(&window)).map_err(failed)?;
        self.surface = Some(Surface::new(&display, window).map_err(failed)?);
        let start = |path| Recording::start(path, self.settings);
        self.recording = self.choices.record.as_deref().map(start).transpose()?;
        Ok(())
    }

    /// Unless a scale was chosen, the largest that leaves a fifth of the screen free.
    fn wanted_size(&self, events: &ActiveEventLoop) -> PhysicalSize<u32> {
        let screen = (events.primary_monitor()).or_else(|| events.available_monitors().next());
        let screen: [u32; 2] = screen.map_or([1280, 720], |screen| screen.size().into());
        let suiting = Fit::new(self.picture_size, screen.map(|side| side * 4 / 5)).scale;
        let most = Fit::new(self.picture_size, [LONGEST; 2]).scale;
        let scale = self.choices.scale.unwrap_or(suiting).clamp(1, most);
        self.picture_size.map(|side| side * scale).into()
    }

    fn record(&mut self, lines: &str) -> Result<(), RunError> {
        (self.recording.as_mut()).map_or(Ok(()), |recording| recording.add(lines))
    }

    fn advance(&mut self, events: &ActiveEventLoop) -> Result<(), RunError> {
        let made = (self.session).advance(self.started.elapsed().as_secs_f64() * 1000.0);
        let lines = self.session.take_script();
        self.record(&lines)?;
        if made? {
            self.show(events)?;
        }
        let name = self.choices.title.as_deref().unwrap_or("onionskin");
        let (flow, title) = match self.session.due_ms() {
            Some(ms) => {
                let due = self.started + Duration::from_secs_f64(ms / 1000.0);
                (ControlFlow::WaitUntil(due), name.to_owned())
            }
            None => {
                let frame = self.session.frames() - 1;
                let title = format!("{name}: paused at frame {frame} (F8 goes on, F10 steps)");
                (ControlFlow::Wait, title)
            }
        };
        events.set_control_flow(flow);
        if let Some(window) = self.window().filter(|_| title != self.title) {
            window.set_title(&title);
            self.title = title;
        }
        Ok(())
    }

    fn show(&mut self, events: &ActiveEventLoop) -> Result<(), RunError> {
        let Some(surface) = &mut self.surface else {
            return Ok(());
        };
        let (picture, window) = (
            self.session.run.shot()?.picture,
            surface.window().inner_size(),
        );
        let size = [picture.width(), picture.height()];
        if let Some((width, height)) =
            NonZeroU32::new(window.width).zip(NonZeroU32::new(window.height))
        {
            surface.resize(width, height).map_err(failed)?;
            let mut pixels = surface.buffer_mut().map_err(failed)?;
            Fit::new(size, window.into()).paint(picture, &mut pixels);
            pixels.present().map_err(failed)?;
        }
        if std::mem::replace(&mut self.picture_size, size) != size {
            let wanted = self.wanted_size(events);
            self.window()
                .map(|window| window.request_inner_size(wanted));
        }
        Ok(())
    }

    /// What a script would say for an event of the mouse.
    fn of_mouse(&mut self, event: &WindowEvent) -> Option<InputEvent> {
        if let WindowEvent::CursorMoved { position, .. } = *event {
            self.pointer = position.into();
        }
        let area = self.session.run.playback().input_area();
        let [x, y] = self.fit().position(self.pointer, area);
        Some(match *event {
            WindowEvent::MouseInput { state, button, .. } => {
                let other = match button {
                    MouseButton::Left => None,
                    MouseButton::Right => Some(Button::Right),
                    MouseButton::Middle => Some(Button::Middle),
                    _ => return None,
                };
                match (other, state.is_pressed()) {
                    (None, true) => InputEvent::MouseDown(x, y),
                    (None, false) => InputEvent::MouseUp(x, y),
                    (Some(button), true) => InputEvent::ButtonDown(button, x, y),
                    (Some(button), false) => InputEvent::ButtonUp(button, x, y),
                }
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let moved = match delta {
                    MouseScrollDelta::LineDelta(x, y) => [x, y].map(|it| f64::from(it) * NOTCH),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.into(),
                };
                // winit says which way the content moves, and a script which way the view does.
                let [dx, dy] = moved.map(|it| 0.0 - it.round());
                InputEvent::Wheel { x, y, dx, dy }
            }
            _ => InputEvent::MouseMove(x, y),
        })
    }

    fn end_on_error(&mut self, result: Result<(), RunError>, events: &ActiveEventLoop) {
        if result.is_err() && self.result.is_ok() {
            self.result = result;
            events.exit();
        }
    }
}

/// winit names keys as `KeyboardEvent.code` does, but for the two that it calls Super.
fn of_key(event: &KeyEvent) -> Option<InputEvent> {
    let PhysicalKey::Code(code) = event.physical_key else {
        return None;
    };
    let key: Key = format!("{code:?}").replace("Super", "Meta").parse().ok()?;
    Some(match event.state.is_pressed() {
        true => InputEvent::KeyDown(key),
        false => InputEvent::KeyUp(key),
    })
}

impl ApplicationHandler for Player<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.surface.is_none() {
            let opened = self.open(events);
            self.end_on_error(opened, events);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let mut input = None;
        match &event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested if !events.exiting() => {
                let shown = self.show(events);
                self.end_on_error(shown, events);
            }
            WindowEvent::Focused(false) => self.session.release_keys(),
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => input = of_key(event),
            WindowEvent::CursorMoved { .. }
            | WindowEvent::MouseInput { .. }
            | WindowEvent::MouseWheel { .. } => input = self.of_mouse(&event),
            _ => {}
        }
        input.into_iter().for_each(|it| self.session.send(it));
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.surface.is_some() && !events.exiting() {
            let advanced = self.advance(events);
            self.end_on_error(advanced, events);
        }
    }
}
