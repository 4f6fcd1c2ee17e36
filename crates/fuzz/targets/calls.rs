//! Sequences of canvas calls with wild numbers: no panic, and only valid premultiplied pixels.

#![no_main]

#[expect(dead_code, reason = "the library's own tests use the rest")]
#[path = "../../onionskin-canvas/src/tests/programs.rs"]
mod programs;

use onionskin::*;
use programs::{Numbers, Program};

libfuzzer_sys::fuzz_target!(|bytes: Vec<u8>| {
    let mut bytes = bytes.into_iter();
    let source = move || f64::from(bytes.next().unwrap_or(255)) / 256.0;
    let picture = Program::choosing_by(Box::new(source), Numbers::Wild).any_calls();
    assert!(
        picture
            .pixels()
            .iter()
            .all(|p| p.red().max(p.green()).max(p.blue()) <= p.alpha())
    );
});
