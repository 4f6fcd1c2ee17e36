//! An `f64`, exactly, in about a byte.
//!
//! A number is a varint whose low two bits say what the rest is: a whole step from the last number
//! in its column, a whole number, how many fractions ago the same fraction came, or nothing, with
//! its eight bytes following.

use rustc_hash::FxHashMap;

use super::bytes::{Column, put_varint};
use super::{Fault, column};

const STEP: u64 = 0;
const WHOLE: u64 = 1;
const RECENT: u64 = 2;
const RAW: u64 = 3;

/// How many fractions are remembered.
const RECENT_COUNT: usize = 1 << 16;

/// What writing and reading both keep of the numbers so far.
pub(super) struct Numbers {
    last: Vec<f64>,
    recent: Vec<u64>,
    fractions: usize,
    /// For writing: for each recent fraction, how many had come before its last use. A table that
    /// forgot by chance would let one changed number alter the bytes of unrelated columns.
    places: FxHashMap<u64, usize>,
}

impl Default for Numbers {
    fn default() -> Self {
        Self {
            last: vec![0.0; column::COUNT],
            recent: vec![0; RECENT_COUNT],
            fractions: 0,
            places: FxHashMap::default(),
        }
    }
}

#[inline]
fn zigzag(value: i32) -> u64 {
    u64::from(((value << 1) ^ (value >> 31)) as u32)
}

#[inline]
fn unzigzag(value: u64) -> f64 {
    f64::from((value >> 1) as i32 ^ -((value & 1) as i32))
}

impl Numbers {
    #[inline]
    pub fn write(&mut self, columns: &mut [Vec<u8>], column: usize, value: f64) {
        let (last, out) = (
            std::mem::replace(&mut self.last[column], value),
            &mut columns[column],
        );
        let step = (value - last) as i32;
        // What a NaN becomes in a sum differs between machines.
        if (last + f64::from(step)).to_bits() == value.to_bits() && !value.is_nan() {
            put_varint(out, zigzag(step) << 2 | STEP);
        } else {
            self.write_afresh(out, value);
        }
    }

    fn write_afresh(&mut self, out: &mut Vec<u8>, value: f64) {
        let bits = if value.is_nan() { f64::NAN } else { value }.to_bits();
        if f64::from(value as i32).to_bits() == bits {
            return put_varint(out, zigzag(value as i32) << 2 | WHOLE);
        }
        if self.places.len() == 2 * RECENT_COUNT {
            self.places
                .retain(|_, place| self.fractions - *place < RECENT_COUNT);
        }
        match self
            .places
            .insert(bits, self.fractions)
            .map(|place| self.fractions - place)
        {
            Some(ago) if ago < RECENT_COUNT => put_varint(out, (ago as u64) << 2 | RECENT),
            _ => {
                put_varint(out, RAW);
                out.extend(bits.to_be_bytes());
            }
        }
        self.remember(bits);
    }

    #[inline]
    pub fn read(&mut self, columns: &mut [Column], column: usize) -> Result<f64, Fault> {
        let from = &mut columns[column];
        let code = from.varint()?;
        let value = match code & 3 {
            STEP => self.last[column] + unzigzag(code >> 2),
            WHOLE => unzigzag(code >> 2),
            RECENT => self.remember(self.ago((code >> 2) as usize)),
            _ => self.remember(u64::from_be_bytes(from.array()?)),
        };
        self.last[column] = value;
        Ok(value)
    }

    fn ago(&self, ago: usize) -> u64 {
        self.recent[self.fractions.wrapping_sub(ago) % RECENT_COUNT]
    }

    fn remember(&mut self, bits: u64) -> f64 {
        self.recent[self.fractions % RECENT_COUNT] = bits;
        self.fractions += 1;
        f64::from_bits(bits)
    }
}
