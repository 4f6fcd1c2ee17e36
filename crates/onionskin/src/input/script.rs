//! Input scripts: events with the frames on which they arrive, and their text.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use onionskin_canvas::internal::text_of;

use super::{InputEvent, line};
use crate::error::RunError;

/// Input events, each with the frame on which it arrives.
///
/// As text it has a frame and an action on each line, and `#` starts a comment. Lines may come in
/// any order; the events of one frame keep theirs.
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
        Self::parse(&text_of(&bytes), &path.display().to_string())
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
        let (mut releases, mut events) = (Vec::new(), Vec::new());
        for (text, line) in lines.zip(1..) {
            let parsed = line::parse(text).map_err(|reason| RunError::Input {
                script: script.to_owned(),
                line,
                reason,
            })?;
            // A key that was held comes up first in its frame, so that it can be pressed again.
            let is_later = |event: &(u32, _)| event.0 > parsed[0].0;
            releases.extend(parsed.iter().copied().filter(is_later));
            events.extend(parsed.iter().copied().filter(|event| !is_later(event)));
        }
        Ok(releases.into_iter().chain(events).collect())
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
