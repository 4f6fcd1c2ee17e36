//! Input events, and the scripts that say on which frame each one arrives.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

/// A physical key, named as `KeyboardEvent.code` names it. `Display` and `FromStr` use those names.
pub use keyboard_types::Code as Key;

use crate::run::RunError;

/// Something the player does. Positions are pixels from the canvas's top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputEvent {
    /// A key goes down.
    KeyDown(Key),
    /// A key comes up.
    KeyUp(Key),
    /// The pointer moves to x, y.
    MouseMove(f64, f64),
    /// The pointer moves to x, y and its main button goes down.
    MouseDown(f64, f64),
    /// The pointer moves to x, y and its main button comes up.
    MouseUp(f64, f64),
    /// The pointer moves to x, y and its main button goes down and up.
    Click(f64, f64),
}

impl InputEvent {
    fn parse(action: &str, arguments: &[&str]) -> Result<Self, String> {
        let key = || {
            match arguments {
            [name] => name.parse::<Key>().map_err(|_| {
                format!("`{name}` is not a KeyboardEvent.code name such as KeyA, Digit1, Space or ArrowLeft")
            }),
            _ => Err(format!("{action} takes one key, as in `10 {action} ArrowLeft`")),
        }
        };
        let pointer = |event: fn(f64, f64) -> Self| {
            let number = |text: &str| text.parse::<f64>().ok().filter(|n| n.is_finite());
            let position = match arguments {
                [x, y] => number(x).zip(number(y)),
                _ => None,
            };
            position
                .map(|(x, y)| event(x, y))
                .ok_or_else(|| format!("{action} takes two numbers, as in `10 {action} 400 200`"))
        };
        match action {
            "keydown" => key().map(Self::KeyDown),
            "keyup" => key().map(Self::KeyUp),
            "mousemove" => pointer(Self::MouseMove),
            "mousedown" => pointer(Self::MouseDown),
            "mouseup" => pointer(Self::MouseUp),
            "click" => pointer(Self::Click),
            _ => Err(format!(
                "`{action}` is not an event; use keydown, keyup, mousemove, mousedown, mouseup or click"
            )),
        }
    }
}

impl fmt::Display for InputEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::KeyDown(key) => write!(f, "keydown {key}"),
            Self::KeyUp(key) => write!(f, "keyup {key}"),
            Self::MouseMove(x, y) => write!(f, "mousemove {x} {y}"),
            Self::MouseDown(x, y) => write!(f, "mousedown {x} {y}"),
            Self::MouseUp(x, y) => write!(f, "mouseup {x} {y}"),
            Self::Click(x, y) => write!(f, "click {x} {y}"),
        }
    }
}

/// Input events, each with the frame on which it arrives.
///
/// As text it has one event a line, and `#` starts a comment. Lines may come in any order; the
/// events of one frame keep theirs.
///
/// ```
/// use onionskin::{InputEvent, InputScript, Key};
///
/// let written: InputScript = "10 keydown ArrowRight  # walk\n100 click 400 200".parse()?;
/// let built = InputScript::from_iter([
///     (10, InputEvent::KeyDown(Key::ArrowRight)),
///     (100, InputEvent::Click(400.0, 200.0)),
/// ]);
/// assert_eq!(written, built);
/// # Ok::<(), onionskin::run::RunError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InputScript {
    /// Sorted, and as long as `events`.
    frames: Vec<u32>,
    events: Vec<InputEvent>,
}

impl InputScript {
    /// Reads a script from a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, RunError> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(RunError::reading(path))?;
        Self::parse(
            &String::from_utf8_lossy(&bytes),
            &path.display().to_string(),
        )
    }

    /// The events that arrive on `frame`, in order.
    pub fn events_at(&self, frame: u32) -> &[InputEvent] {
        let start = self.frames.partition_point(|&at| at < frame);
        let end = self.frames.partition_point(|&at| at <= frame);
        &self.events[start..end]
    }

    /// Every event with its frame, in order of arrival.
    pub fn iter(&self) -> impl Iterator<Item = (u32, InputEvent)> {
        self.frames.iter().copied().zip(self.events.iter().copied())
    }

    fn parse(text: &str, script: &str) -> Result<Self, RunError> {
        // Splitting on CR as well keeps a comment from swallowing a file with CR line ends.
        let lines = text
            .trim_start_matches('\u{feff}')
            .lines()
            .flat_map(|line| line.split('\r'));
        lines
            .zip(1..)
            .filter_map(|(text, line)| {
                let event = parse_line(text).transpose()?;
                Some(event.map_err(|reason| RunError::Input {
                    script: script.to_owned(),
                    line,
                    reason,
                }))
            })
            .collect()
    }
}

fn parse_line(line: &str) -> Result<Option<(u32, InputEvent)>, String> {
    let code = line.split_once('#').map_or(line, |(code, _)| code);
    match code.split_whitespace().collect::<Vec<_>>()[..] {
        [] => Ok(None),
        [word] => Err(format!(
            "{word:?} is not a frame and an event, as in `10 keydown Space`"
        )),
        [frame, action, ref arguments @ ..] => {
            let frame = frame.parse().map_err(|_| {
                format!("{frame:?} is not a frame number; a line reads like `10 keydown Space`")
            })?;
            Ok(Some((frame, InputEvent::parse(action, arguments)?)))
        }
    }
}

impl FromStr for InputScript {
    type Err = RunError;

    fn from_str(text: &str) -> Result<Self, RunError> {
        Self::parse(text, "input script")
    }
}

impl FromIterator<(u32, InputEvent)> for InputScript {
    fn from_iter<I: IntoIterator<Item = (u32, InputEvent)>>(events: I) -> Self {
        let mut events: Vec<_> = events.into_iter().collect();
        events.sort_by_key(|&(frame, _)| frame);
        let (frames, events) = events.into_iter().unzip();
        Self { frames, events }
    }
}

impl fmt::Display for InputScript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter()
            .try_for_each(|(frame, event)| writeln!(f, "{frame} {event}"))
    }
}
