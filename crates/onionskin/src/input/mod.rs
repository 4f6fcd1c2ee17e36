//! What the player does, and the scripts that say on which frame.

mod line;
mod script;

use std::fmt;

/// A physical key, named as `KeyboardEvent.code` names it. `Display` and `FromStr` use those names.
pub use keyboard_types::Code as Key;
pub use script::InputScript;

/// Something the player does. Positions are pixels from the canvas's top left corner.
///
/// `Display` writes it as a line of an [`InputScript`] has it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputEvent {
    /// A key goes down.
    KeyDown(Key),
    /// A key comes up.
    KeyUp(Key),
    /// A character is typed.
    Type(char),
    /// The pointer moves to x, y.
    MouseMove(f64, f64),
    /// The pointer moves to x, y and its main button goes down.
    MouseDown(f64, f64),
    /// The pointer moves to x, y and its main button comes up.
    MouseUp(f64, f64),
    /// The pointer moves to x, y and its main button goes down and up.
    Click(f64, f64),
    /// The pointer moves to x, y and its main button goes down and up twice.
    DoubleClick(f64, f64),
    /// The pointer moves to x, y and another of its buttons goes down.
    ButtonDown(Button, f64, f64),
    /// The pointer moves to x, y and another of its buttons comes up.
    ButtonUp(Button, f64, f64),
    /// The pointer moves, and its wheel turns.
    Wheel {
        /// Where to, across.
        x: f64,
        /// Where to, down.
        y: f64,
        /// Pixels to scroll to the right.
        dx: f64,
        /// Pixels to scroll down. A notch of a wheel is about 100.
        dy: f64,
    },
    /// The finger of that number lands at x, y.
    TouchStart(u8, f64, f64),
    /// The finger of that number slides to x, y.
    TouchMove(u8, f64, f64),
    /// The finger of that number slides to x, y and lifts.
    TouchEnd(u8, f64, f64),
    /// The window takes this width and height.
    Resize(u32, u32),
    /// Something is done to the element of a page that a CSS selector names. A scene has none.
    On(Gesture, &'static str),
}

/// A button of the mouse other than the main one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// The right one, which asks for a menu.
    Right,
    /// The middle one, or the wheel.
    Middle,
}

/// What can be done to an element of a page, in its middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gesture {
    /// The pointer moves onto it.
    Hover,
    /// It is clicked.
    Click,
    /// It is clicked twice.
    DoubleClick,
    /// It is clicked with the right button.
    RightClick,
    /// A finger taps it.
    Tap,
}

impl Gesture {
    const ALL: [Self; 5] = [
        Self::Hover,
        Self::Click,
        Self::DoubleClick,
        Self::RightClick,
        Self::Tap,
    ];

    /// What a script calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hover => "mousemove",
            Self::Click => "click",
            Self::DoubleClick => "dblclick",
            Self::RightClick => "rightclick",
            Self::Tap => "tap",
        }
    }
}

impl InputEvent {
    /// Whether it needs a touch screen.
    pub fn is_touch(self) -> bool {
        matches!(
            self,
            Self::TouchStart(..)
                | Self::TouchMove(..)
                | Self::TouchEnd(..)
                | Self::On(Gesture::Tap, _)
        )
    }
}

impl fmt::Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Right => "right",
            Self::Middle => "middle",
        })
    }
}

/// Goldens store a hash of this text, so an event must keep its wording.
impl fmt::Display for InputEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::KeyDown(key) => write!(f, "keydown {key}"),
            Self::KeyUp(key) => write!(f, "keyup {key}"),
            Self::Type('\n') => write!(f, r#"type "\n""#),
            Self::Type('\t') => write!(f, r#"type "\t""#),
            Self::Type(letter @ ('"' | '\\')) => write!(f, r#"type "\{letter}""#),
            Self::Type(letter) => write!(f, r#"type "{letter}""#),
            Self::MouseMove(x, y) => write!(f, "mousemove {x} {y}"),
            Self::MouseDown(x, y) => write!(f, "mousedown {x} {y}"),
            Self::MouseUp(x, y) => write!(f, "mouseup {x} {y}"),
            Self::Click(x, y) => write!(f, "click {x} {y}"),
            Self::DoubleClick(x, y) => write!(f, "dblclick {x} {y}"),
            Self::ButtonDown(button, x, y) => write!(f, "mousedown {x} {y} {button}"),
            Self::ButtonUp(button, x, y) => write!(f, "mouseup {x} {y} {button}"),
            Self::Wheel { x, y, dx, dy } => write!(f, "wheel {x} {y} {dx} {dy}"),
            Self::TouchStart(finger, x, y) => write!(f, "touchstart {x} {y} {finger}"),
            Self::TouchMove(finger, x, y) => write!(f, "touchmove {x} {y} {finger}"),
            Self::TouchEnd(finger, x, y) => write!(f, "touchend {x} {y} {finger}"),
            Self::Resize(width, height) => write!(f, "resize {width} {height}"),
            Self::On(gesture, selector) => write!(f, "{} {selector}", gesture.name()),
        }
    }
}
