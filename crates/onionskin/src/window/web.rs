//! The half of a web page's player that is in WebAssembly. `player.js` is the other.
#![expect(
    unsafe_code,
    reason = "naming imports and exports counts as unsafe; no pointer is followed here"
)]

use std::cell::RefCell;

use super::Window;
use super::session::Session;
use crate::run::{Animation, Monitor, Pass, Problem, Run, RunError};
use crate::{InputScript, Settings};

#[link(wasm_import_module = "onionskin")]
unsafe extern "C" {
    /// Hands over straight RGBA, and the number of frames made.
    safe fn show(pixels: *const u8, width: u32, height: u32, frames: u32);
    /// Hands over UTF-8.
    safe fn say(kind: Said, text: *const u8, length: usize);
}

#[repr(u32)]
enum Said {
    Script = 0,
    Problem = 1,
    Failure = 2,
}

thread_local! {
    static SESSION: RefCell<Option<Session<'static>>> = const { RefCell::new(None) };
    /// Where the page writes an event, as a line of script.
    static LINE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

fn tell(kind: Said, text: &str) {
    say(kind, text.as_ptr(), text.len());
}

struct Console;

impl Monitor for Console {
    fn problem(&mut self, problem: &Problem) {
        tell(Said::Problem, &problem.to_string());
    }
}

pub(super) fn play(
    _: &Window,
    animation: &dyn Animation,
    settings: Settings,
) -> Result<u32, RunError> {
    std::panic::set_hook(Box::new(|panic| tell(Said::Failure, &panic.to_string())));
    // The session lasts as long as the page.
    let (settings, console) = (Box::leak(Box::new(settings)), Box::leak(Box::new(Console)));
    tell(Said::Script, &settings.input.to_string());
    let mut session = Run::start(animation, settings, Pass::First, console)
        .and_then(|run| Session::start(run, settings.fps))
        .inspect_err(fail)?;
    present(&mut session).inspect_err(fail)?;
    SESSION.set(Some(session));
    Ok(0)
}

fn fail(error: &RunError) {
    tell(Said::Failure, &error.to_string());
}

fn present(session: &mut Session<'_>) -> Result<(), RunError> {
    let frames = session.frames();
    let picture = session.run.playback().picture();
    let pixels = picture.map_err(RunError::Start)?.to_rgba_image();
    show(pixels.as_ptr(), pixels.width(), pixels.height(), frames);
    Ok(())
}

fn with_session(work: impl FnOnce(&mut Session<'static>)) {
    SESSION.with_borrow_mut(|session| session.as_mut().map(work));
}

/// Makes room for a line of `length` bytes, and says where.
#[unsafe(no_mangle)]
extern "C" fn onionskin_line(length: usize) -> *mut u8 {
    LINE.with_borrow_mut(|line| {
        line.resize(length, 0);
        line.as_mut_ptr()
    })
}

/// Sends the event of that line, if it is one.
#[unsafe(no_mangle)]
extern "C" fn onionskin_send() {
    let script = LINE.with_borrow(|line| String::from_utf8_lossy(line).parse::<InputScript>());
    for (_, event) in script.unwrap_or_default().iter() {
        with_session(|session| session.send(event));
    }
}

#[unsafe(no_mangle)]
extern "C" fn onionskin_release_keys() {
    with_session(Session::release_keys);
}

/// Makes and shows the frames that are due at `now_ms`. Gives false while paused.
#[unsafe(no_mangle)]
extern "C" fn onionskin_advance(now_ms: f64) -> bool {
    let mut running = false;
    with_session(|session| {
        let made = session.advance(now_ms);
        tell(Said::Script, &session.take_script());
        let shown = made.and_then(|made| if made { present(session) } else { Ok(()) });
        running = shown.inspect_err(fail).is_ok() && session.due_ms().is_some();
    });
    running
}
