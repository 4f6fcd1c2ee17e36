//! `calls.bin`: what was drawn, from which every frame can be drawn again.
//!
//! The file holds one or more takes. A take is the calls of one run from its start, cut into
//! segments of whole frames. A segment has a column for each argument of each method, deflated by
//! itself: like values lie together, and a change to one argument leaves the other columns' bytes
//! as they were, which is what keeps a repository small.

mod bytes;
mod decode;
mod encode;
mod identity;
mod numbers;
mod pixels;
mod replay;
mod shelf;
mod source;
#[cfg(test)]
mod tests;

use twox_hash::XxHash3_64;

use bytes::{Cursor, put_bytes, put_varint};
pub(crate) use decode::{Decoder, Event};
pub(crate) use encode::Encoder;
pub(crate) use identity::{Digest, Identities, matrix_numbers, shape_numbers};
pub(crate) use replay::Replayer;
pub(crate) use source::{Files, Source, is_source_name};

pub(crate) const CALLS: &str = "calls.bin";
/// The NUL tells Git that the file is not text.
pub(crate) const MAGIC: &[u8] = b"onionskin calls\0";

/// The most that one segment's columns come to, inflated. A frame must fit in one.
const MOST_SEGMENT_BYTES: usize = 64 << 20;

/// The columns that every segment has. Each method's follow them.
mod column {
    /// A byte for each step: one of [`step`](super::step), or a method.
    pub const STEPS: usize = 0;
    /// The names of methods, changes of canvas, and what each frame shows.
    pub const CONTROL: usize = 1;
    /// Generated pictures, as PNGs.
    pub const PICTURES: usize = 2;
    /// The numbers inside operands: paths, gradients, lists.
    pub const NUMBERS: usize = 3;
    const FIXED: usize = 4;
    /// A method has one for each of its numbers, and one for its operand.
    const EACH: usize = onionskin::call::Call::MOST_NUMBERS + 1;
    pub const COUNT: usize = FIXED + EACH * super::step::MOST_METHODS;

    /// The operand column of the method that was named `method`th. Its numbers' come next.
    pub fn of_method(method: usize) -> usize {
        FIXED + EACH * method
    }
}

mod step {
    /// The frame is over; an operand says what it shows.
    pub const END_FRAME: u8 = 0;
    /// The calls that follow are on another canvas.
    pub const CANVAS: u8 = 1;
    /// Names the next method. Files hold names, so that the order of `Method` is free to change.
    pub const NAME_METHOD: u8 = 2;
    pub const FIRST_METHOD: u8 = 3;
    pub const MOST_METHODS: usize = 128;
}

/// The byte that begins an operand.
mod kind {
    pub const NONE: u8 = 0;
    pub const TEXT: u8 = 1;
    pub const LIST: u8 = 2;
    pub const BYTE_COLOR: u8 = 3;
    pub const FLOAT_COLOR: u8 = 4;
    pub const GRADIENT: u8 = 5;
    pub const PATTERN: u8 = 6;
    pub const CANVAS: u8 = 7;
    /// One of those below, which came earlier and is still on the shelf.
    pub const SHELVED: u8 = 8;
    pub const PATH: u8 = 9;
    pub const IMAGE_FILE: u8 = 10;
    pub const IMAGE: u8 = 11;
    pub const PIXELS: u8 = 12;
    pub const FONTS: u8 = 13;
    /// An image file that is text, which a checkout might alter if it lay beside the calls.
    pub const IMAGE_TEXT: u8 = 14;
}

/// The calls of one run.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Take {
    /// The low half of each frame's hash, by which a frame of the manifest finds its calls.
    pub marks: Vec<u32>,
    pub sources: Vec<Source>,
    segments: Vec<Vec<u8>>,
}

impl Take {
    /// Whether this take's frame `frame` has this hash.
    pub fn has(&self, frame: u32, hash: u64) -> bool {
        self.marks.get(frame as usize) == Some(&(hash as u32))
    }

    fn write(&self, out: &mut Vec<u8>) {
        put_varint(out, self.sources.len() as u64);
        self.sources.iter().for_each(|source| source.write(out));
        put_varint(out, self.segments.len() as u64);
        self.segments.iter().for_each(|bytes| put_bytes(out, bytes));
        let marks = self.marks.iter().flat_map(|mark| mark.to_le_bytes());
        put_bytes(out, &marks.collect::<Vec<_>>());
    }

    fn read(from: &mut Cursor<'_>) -> Result<Self, Fault> {
        let sources = from.list(Source::read)?;
        let segments = from.list(|from| Ok(from.bytes()?.to_vec()))?;
        let marks = from.bytes()?.as_chunks().0.iter().copied();
        Ok(Self {
            marks: marks.map(u32::from_le_bytes).collect(),
            sources,
            segments,
        })
    }
}

/// Why calls cannot be read or played.
pub(crate) type Fault = onionskin::run::AnyError;

pub(crate) fn write_takes(takes: &[&Take]) -> Vec<u8> {
    let mut out = MAGIC.to_vec();
    put_varint(&mut out, takes.len() as u64);
    takes.iter().for_each(|take| take.write(&mut out));
    let checksum = XxHash3_64::oneshot(&out);
    out.extend(checksum.to_le_bytes());
    out
}

pub(crate) fn read_takes(file: &[u8]) -> Result<Vec<Take>, Fault> {
    let (body, checksum) = file
        .split_last_chunk()
        .filter(|(body, _)| body.starts_with(MAGIC))
        .ok_or("it is not a file of calls")?;
    // A fuzzer could never guess the checksum, and so would not reach what follows.
    if XxHash3_64::oneshot(body) != u64::from_le_bytes(*checksum) && !cfg!(fuzzing) {
        return Err("it is cut short or altered".into());
    }
    Cursor::new(&body[MAGIC.len()..]).list(Take::read)
}
