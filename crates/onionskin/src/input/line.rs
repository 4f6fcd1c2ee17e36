//! One line of an input script, as the events that it stands for.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use super::{Button, Gesture, InputEvent as E, Key};
use crate::limits::MAX_SIDE;

/// Each action, with what it takes and an example.
const ACTIONS: &[(&str, &str, &str)] = &[
    ("keydown keyup press", "one key", "ArrowLeft"),
    ("hold", "a key and a number of frames", "ArrowLeft 30"),
    (
        "type",
        "text, in double quotes if it has a comment's `#` or spaces at its ends",
        "Ada",
    ),
    (
        "mousemove click dblclick rightclick tap",
        "two numbers, or in a page a CSS selector",
        "400 200",
    ),
    (
        "mousedown mouseup",
        "two numbers, then `right` or `middle` for that button",
        "400 200",
    ),
    (
        "wheel",
        "a position, then the pixels to scroll down, or right and down",
        "400 200 100",
    ),
    (
        "touchstart touchmove touchend",
        "two numbers, then the number of any other finger",
        "400 200",
    ),
    ("resize", "the window's width and height", "800 600"),
];

/// The events of a line, each with its frame.
pub(super) fn parse(line: &str) -> Result<Vec<(u32, E)>, String> {
    let (frame, rest) = first_word(line);
    let (action, arguments) = first_word(rest);
    if frame.is_empty() {
        return Ok(Vec::new());
    } else if action.is_empty() {
        return Err(format!(
            "{frame:?} is not a frame and an event, as in `10 keydown Space`"
        ));
    }
    let frame: u32 = frame.parse().map_err(|_| {
        format!("{frame:?} is not a frame number; a line reads like `10 keydown Space`")
    })?;
    let Some((_, takes, example)) = ACTIONS
        .iter()
        .find(|row| row.0.split(' ').any(|name| name == action))
    else {
        let names: Vec<_> = ACTIONS.iter().flat_map(|row| row.0.split(' ')).collect();
        return Err(format!(
            "`{action}` is not an event; use one of {}",
            names.join(", ")
        ));
    };
    let code = arguments.split('#').next().unwrap_or_default();
    let words: Vec<_> = code.split_whitespace().collect();
    let held = |key, frames| {
        let end = frame.checked_add(frames).filter(|_| frames > 0)?;
        Some(vec![(frame, E::KeyDown(key)), (end, E::KeyUp(key))])
    };
    let now = |events: Vec<E>| events.into_iter().map(|event| (frame, event)).collect();
    let events = match (action, &words[..]) {
        ("keydown", [name]) => Some(now(vec![E::KeyDown(key(name)?)])),
        ("keyup", [name]) => Some(now(vec![E::KeyUp(key(name)?)])),
        // A game that polls its keys would miss one that came up in the same frame.
        ("press", [name]) => held(key(name)?, 1),
        ("hold", [name, frames]) => held(key(name)?, frames.parse().unwrap_or(0)),
        ("type", _) => text(arguments).map(|text| now(text.chars().map(E::Type).collect())),
        ("resize", _) => resize(code).map(|event| now(vec![event])),
        _ => pointing(action, &words)
            .or_else(|| on_element(action, arguments))
            .map(now),
    };
    events.ok_or_else(|| format!("{action} takes {takes}, as in `10 {action} {example}`"))
}

/// The first word, which a comment ends, and what follows it.
fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_at(
        text.find(|c: char| c.is_whitespace() || c == '#')
            .unwrap_or(text.len()),
    );
    (
        word,
        if rest.starts_with('#') {
            ""
        } else {
            rest.trim_start()
        },
    )
}

fn key(name: &str) -> Result<Key, String> {
    name.parse().map_err(|_| {
        format!(
            "`{name}` is not a KeyboardEvent.code name such as KeyA, Digit1, Space or ArrowLeft"
        )
    })
}

fn resize(size: &str) -> Option<E> {
    let (width, height) = size
        .trim()
        .split_once(['x', 'X'])
        .or_else(|| size.split_once(char::is_whitespace))?;
    let side = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|side| (1..=MAX_SIDE).contains(side))
    };
    Some(E::Resize(side(width)?, side(height)?))
}

/// The events of an action that starts with a position.
fn pointing(action: &str, words: &[&str]) -> Option<Vec<E>> {
    let number = |word: &str| word.parse::<f64>().ok().filter(|number| number.is_finite());
    let [x, y, more @ ..] = words else {
        return None;
    };
    let (x, y) = (number(x)?, number(y)?);
    let button = |name| {
        [Button::Right, Button::Middle]
            .into_iter()
            .find(|button| button.to_string() == name)
    };
    let click = |button| vec![E::ButtonDown(button, x, y), E::ButtonUp(button, x, y)];
    let finger = || more.first().map_or(Some(0), |number| number.parse().ok());
    Some(match (action, more) {
        ("mousemove", []) => vec![E::MouseMove(x, y)],
        ("mousedown", [] | ["left"]) => vec![E::MouseDown(x, y)],
        ("mouseup", [] | ["left"]) => vec![E::MouseUp(x, y)],
        ("click", [] | ["left"]) => vec![E::Click(x, y)],
        ("dblclick", []) => vec![E::DoubleClick(x, y)],
        ("mousedown", &[name]) => vec![E::ButtonDown(button(name)?, x, y)],
        ("mouseup", &[name]) => vec![E::ButtonUp(button(name)?, x, y)],
        ("click", &[name]) => click(button(name)?),
        ("rightclick", []) => click(Button::Right),
        ("wheel", [dy]) => vec![E::Wheel {
            x,
            y,
            dx: 0.0,
            dy: number(dy)?,
        }],
        ("wheel", [dx, dy]) => vec![E::Wheel {
            x,
            y,
            dx: number(dx)?,
            dy: number(dy)?,
        }],
        ("touchstart", [] | [_]) => vec![E::TouchStart(finger()?, x, y)],
        ("touchmove", [] | [_]) => vec![E::TouchMove(finger()?, x, y)],
        ("touchend", [] | [_]) => vec![E::TouchEnd(finger()?, x, y)],
        ("tap", [] | [_]) => vec![E::TouchStart(finger()?, x, y), E::TouchEnd(finger()?, x, y)],
        _ => return None,
    })
}

/// Selectors and text have `#` in them, so there only one that stands alone starts a comment.
fn before_comment(text: &str) -> &str {
    let is_gap = |letter: Option<char>| letter.is_none_or(char::is_whitespace);
    let stands_alone = |&at: &usize| {
        is_gap(text[..at].chars().next_back()) && is_gap(text[at + 1..].chars().next())
    };
    let end = text.match_indices('#').map(|(at, _)| at).find(stands_alone);
    text[..end.unwrap_or(text.len())].trim_end()
}

fn on_element(action: &str, arguments: &str) -> Option<Vec<E>> {
    let gesture = Gesture::ALL
        .into_iter()
        .find(|gesture| gesture.name() == action)?;
    let written = before_comment(arguments);
    let unquoted = |mark| written.strip_prefix(mark)?.strip_suffix(mark);
    let selector = unquoted('"')
        .or_else(|| unquoted('\''))
        .unwrap_or(written)
        .trim();
    // No selector starts as a number does: that is a position written wrongly.
    let first = selector.trim_start_matches('.').chars().next()?;
    let is_selector =
        (first.is_alphabetic() || "#[*:_".contains(first)) && before_comment(selector) == selector;
    is_selector.then(|| vec![E::On(gesture, keep(selector))])
}

/// Keeps one copy of each selector for good, so that events can be `Copy`.
fn keep(selector: &str) -> &'static str {
    static KEPT: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let copy = kept
        .get(selector)
        .copied()
        .unwrap_or_else(|| selector.to_owned().leak());
    kept.insert(copy);
    copy
}

/// Text as it stands, or in double quotes with `\n`, `\t`, `\"` and `\\`.
fn text(arguments: &str) -> Option<String> {
    let Some(quoted) = arguments.strip_prefix('"') else {
        return Some(before_comment(arguments).to_owned()).filter(|text| !text.is_empty());
    };
    let (mut letters, mut text) = (quoted.chars(), String::new());
    loop {
        text.push(match letters.next()? {
            '"' => return first_word(letters.as_str()).0.is_empty().then_some(text),
            '\\' => match letters.next()? {
                'n' => '\n',
                't' => '\t',
                letter @ ('"' | '\\') => letter,
                _ => return None,
            },
            letter => letter,
        });
    }
}
