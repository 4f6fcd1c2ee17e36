//! Whole numbers and strings as bytes, and the deflated columns of a segment.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::{Fault, MOST_SEGMENT_BYTES, column};

/// No list that recording writes is longer.
const LONGEST_LIST: usize = 1 << 16;

/// LEB128.
#[inline]
pub(super) fn put_varint(out: &mut Vec<u8>, mut value: u64) {
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}

pub(super) fn put_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    put_varint(out, bytes.len() as u64);
    out.extend_from_slice(bytes);
}

/// Reads bytes that it borrows or owns.
#[derive(Clone, Default)]
pub(super) struct Reader<B> {
    bytes: B,
    at: usize,
}

pub(super) type Cursor<'a> = Reader<&'a [u8]>;
pub(super) type Column = Reader<Vec<u8>>;

#[cold]
fn too_short() -> Fault {
    "its data ends too soon".into()
}

impl<B: AsRef<[u8]>> Reader<B> {
    pub fn new(bytes: B) -> Self {
        Self { bytes, at: 0 }
    }

    pub fn is_at_end(&self) -> bool {
        self.at == self.bytes.as_ref().len()
    }

    #[inline]
    pub fn take(&mut self, count: usize) -> Result<&[u8], Fault> {
        let rest = &self.bytes.as_ref()[self.at..];
        let taken = rest.get(..count).ok_or_else(too_short)?;
        self.at += count;
        Ok(taken)
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        Ok(self.take(N)?.try_into()?)
    }

    #[inline]
    pub fn byte(&mut self) -> Result<u8, Fault> {
        Ok(self.take(1)?[0])
    }

    #[inline]
    pub fn varint(&mut self) -> Result<u64, Fault> {
        let mut value = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.byte()?;
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(value);
            }
        }
        Err("a number in it never ends".into())
    }

    /// A whole number of at most `most`.
    #[inline]
    pub fn count(&mut self, most: usize) -> Result<usize, Fault> {
        match self.varint()? {
            count if count <= most as u64 => Ok(count as usize),
            count => Err(format!("it has {count} where the limit is {most}").into()),
        }
    }

    pub fn bytes(&mut self) -> Result<&[u8], Fault> {
        let length = self.count(u32::MAX as usize)?;
        self.take(length)
    }

    pub fn text(&mut self) -> Result<&str, Fault> {
        Ok(str::from_utf8(self.bytes()?)?)
    }

    pub fn list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        (0..self.count(LONGEST_LIST)?).map(|_| item(self)).collect()
    }
}

/// Empties `columns` into a segment: for each that holds anything, its index and its deflated bytes.
pub(super) fn pack_segment(columns: &mut [Vec<u8>]) -> Vec<u8> {
    let mut segment = Vec::new();
    // Setting a compressor up takes longer than most columns do.
    let mut deflater = DeflateEncoder::new(Vec::new(), Compression::new(6));
    for (index, bytes) in columns.iter_mut().enumerate() {
        if bytes.is_empty() {
            continue;
        }
        put_varint(&mut segment, index as u64);
        if index == column::PICTURES {
            put_bytes(&mut segment, bytes);
        } else {
            let packed =
                write_in_stretches(&mut deflater, bytes).and_then(|()| deflater.reset(Vec::new()));
            put_bytes(
                &mut segment,
                &packed.expect("writing to memory cannot fail"),
            );
        }
        bytes.clear();
    }
    segment
}

/// Brings the stream to a whole byte at places that the bytes just before them choose, about 12 KiB
/// apart. After a change it then falls into step with the old stream again, and Git shares the rest.
fn write_in_stretches(deflater: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    let (mut start, mut rolling) = (0, 0_u64);
    for (at, &byte) in bytes.iter().enumerate() {
        rolling =
            (rolling << 1).wrapping_add((u64::from(byte) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        if rolling >> 51 == 0 && at - start >= 4096 {
            deflater.write_all(&bytes[start..at])?;
            deflater.flush()?;
            start = at;
        }
    }
    deflater.write_all(&bytes[start..])
}

pub(super) fn unpack_segment(segment: &[u8]) -> Result<Vec<Column>, Fault> {
    let mut columns = vec![Column::default(); column::COUNT];
    let (mut from, mut room, mut least) = (Cursor::new(segment), MOST_SEGMENT_BYTES, 0);
    while !from.is_at_end() {
        let index = from.count(column::COUNT - 1)?;
        if index < std::mem::replace(&mut least, index + 1) {
            return Err("its columns are out of order".into());
        }
        let (packed, bytes) = (from.bytes()?, &mut columns[index].bytes);
        if index == column::PICTURES {
            bytes.extend_from_slice(packed);
        } else {
            DeflateDecoder::new(packed)
                .take(room as u64 + 1)
                .read_to_end(bytes)?;
        }
        room = room
            .checked_sub(bytes.len())
            .ok_or("a part of it inflates to more than 64 MiB")?;
    }
    Ok(columns)
}
