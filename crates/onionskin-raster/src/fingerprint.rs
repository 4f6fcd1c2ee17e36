//! 128 bits that stand for a draw, or for the pixels of a cell.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::Area;

/// Equal for equal sequences of words, and otherwise as good as never. It is never stored, and
/// need not be the same from run to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint([u64; 2]);

impl Fingerprint {
    /// That of no words. The constants here are digits of pi.
    pub const START: Self = Self([0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344]);

    /// One that nothing else has.
    pub fn unique() -> Self {
        Self::of_serial(serial())
    }

    #[inline]
    pub(crate) fn of_serial(serial: u64) -> Self {
        Self::START.and([serial, u64::MAX])
    }

    /// This followed by two more words. Each half is scrambled by the other, which loses nothing,
    /// so sequences that differ in one place always end differently.
    #[inline(always)]
    #[must_use]
    pub fn and(self, [x, y]: [u64; 2]) -> Self {
        let scrambled = |word: u64, factor: u64| {
            let product = u128::from(word) * u128::from(factor);
            product as u64 ^ (product >> 64) as u64
        };
        let low = self.0[0] ^ x;
        let high = self.0[1] ^ y ^ scrambled(low, 0xa409_3822_299f_31d1);
        Self([low ^ scrambled(high, 0x4528_21e6_38d0_1377), high])
    }

    /// This followed by `other`.
    #[inline(always)]
    #[must_use]
    pub fn with(self, other: Self) -> Self {
        self.and(other.0)
    }

    /// This followed by `numbers`, bit for bit.
    #[inline(always)]
    #[must_use]
    pub fn numbers(self, numbers: &[f64]) -> Self {
        let (pairs, odd) = numbers.as_chunks::<2>();
        let pairs = pairs.iter().map(|[x, y]| [x.to_bits(), y.to_bits()]);
        let odd = odd.iter().map(|x| [x.to_bits(), 0]);
        odd.fold(pairs.fold(self, Self::and), Self::and)
    }

    /// This followed by four small numbers.
    #[inline(always)]
    #[must_use]
    pub fn small(self, [a, b, c, d]: [u32; 4]) -> Self {
        let word = |low: u32, high: u32| u64::from(high) << 32 | u64::from(low);
        self.and([word(a, b), word(c, d)])
    }

    /// This followed by the edges of `area`.
    #[inline(always)]
    #[must_use]
    pub fn area(self, area: Area) -> Self {
        let Area {
            left,
            top,
            right,
            bottom,
        } = area;
        self.small([left as u32, top as u32, right as u32, bottom as u32])
    }
}

/// Whoever is given a serial number has this many from it on.
const SERIES: u64 = 1 << 10;

/// A number that has not been given out before.
pub(crate) fn serial() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(SERIES, Ordering::Relaxed)
}

/// Another for whoever has `last`, mostly without the cost of asking.
#[inline]
pub(crate) fn serial_after(last: u64) -> u64 {
    if (last + 1).is_multiple_of(SERIES) {
        serial()
    } else {
        last + 1
    }
}

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashSet;

    use super::*;

    #[test]
    fn near_sequences_differ_even_in_either_half() {
        let words = (0..64).map(|bit| 1 << bit).chain([0, 3, u64::MAX]);
        let pairs: Vec<_> = words.flat_map(|word| [[word, 5], [5, word]]).collect();
        let (mut lows, mut highs) = (FxHashSet::default(), FxHashSet::default());
        for &first in &pairs {
            for &second in &pairs {
                let Fingerprint([low, high]) = Fingerprint::START.and(first).and(second);
                assert!(
                    lows.insert(low) && highs.insert(high),
                    "{first:?} {second:?}"
                );
            }
        }
    }
}
