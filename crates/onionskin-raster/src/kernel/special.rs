//! The few operations that x86 has one instruction for, and portable vectors do not.
//!
//! Each has a portable form with the same result, which every other instruction set uses.

#[cfg(target_arch = "x86_64")]
use fearless_simd::Level;
use fearless_simd::prelude::*;

use super::lanes::{Lanes, Pairs, join_high, lanes};
use crate::Pixel;

/// On the level named, returns `$body` for the vectors named, which it sees as `$register`s.
macro_rules! on_level {
    ($level:ident, $bytes:ident, $register:ident, |$first:ident $(, $rest:ident)*| $body:expr) => {
        #[cfg(target_arch = "x86_64")]
        if let Level::$level(token) = $first.token().level() {
            use std::arch::x86_64::*;
            use fearless_simd::$bytes;
            fearless_simd::kernel!(
                #[inline(always)]
                fn special(_token: $level, $first: $register $(, $rest: $register)*) -> $register {
                    $body
                }
            );
            let result = special(token, $bytes::from_slice(token, $first.to_bytes().as_slice()).into() $(, $bytes::from_slice(token, $rest.to_bytes().as_slice()).into())*);
            return S::u8s::from_slice($first.token(), $bytes::simd_from(token, result).as_slice()).bitcast();
        }
    };
}

/// For each lane of `indices`, that lane of `vector`.
#[inline(always)]
pub(super) fn permute<S: Simd>(vector: Lanes<S>, indices: S::i32s) -> Lanes<S> {
    on_level!(Avx2, u8x32, __m256i, |vector, indices| {
        _mm256_permutevar8x32_epi32(vector, indices)
    });
    vector.swizzle_dyn(bytes_of::<S>(indices))
}

/// As [`permute`], with the bytes then rearranged within blocks by `order`, if there is one.
#[inline(always)]
pub(super) fn permute_bytes<S: Simd>(
    vector: Lanes<S>,
    indices: S::i32s,
    order: Option<S::u8s>,
) -> Lanes<S> {
    match order {
        None => permute::<S>(vector, indices),
        // AVX2 can move only whole lanes from block to block.
        Some(order) if lanes::<S>() == 8 => {
            permute::<S>(vector, indices).swizzle_dyn_within_blocks(order)
        }
        Some(order) => vector.swizzle_dyn(bytes_of::<S>(indices).swizzle_dyn_within_blocks(order)),
    }
}

/// The places of the bytes of the lanes at `indices`.
#[inline(always)]
pub(super) fn bytes_of<S: Simd>(indices: S::i32s) -> S::u8s {
    (indices * 0x0404_0404 + 0x0302_0100).to_bytes()
}

/// For each lane of `indices`, that lane of `low` followed by `high`.
#[inline(always)]
pub(super) fn permute_two<S: Simd>(low: Lanes<S>, high: Lanes<S>, indices: S::i32s) -> Lanes<S> {
    on_level!(Avx512, u8x64, __m512i, |low, high, indices| {
        _mm512_permutex2var_epi32(low, indices, high)
    });
    let within = indices & (lanes::<S>() as i32 - 1);
    indices
        .simd_lt(lanes::<S>() as i32)
        .select(permute::<S>(low, within), permute::<S>(high, within))
}

/// Each byte times its weight, which is at most 64, with neighbouring products added.
#[inline(always)]
pub(super) fn dot_bytes<S: Simd>(bytes: Lanes<S>, weights: Lanes<S>) -> Pairs<S> {
    on_level!(Avx2, u8x32, __m256i, |bytes, weights| _mm256_maddubs_epi16(
        bytes, weights
    ));
    on_level!(Avx512, u8x64, __m512i, |bytes, weights| {
        _mm512_maddubs_epi16(bytes, weights)
    });
    let (bytes, weights): (Pairs<S>, Pairs<S>) = (bytes.bitcast(), weights.bitcast());
    (bytes & 255) * (weights & 255) + (bytes >> 8) * (weights >> 8)
}

/// Each lane of `left` with that of `right` after it, over two vectors, in whichever order
/// [`high_bytes`] undoes most quickly.
#[inline(always)]
pub(super) fn side_by_side<S: Simd>(left: S::i32s, right: S::i32s) -> [S::i32s; 2] {
    [
        first_pairs::<S>(left, right),
        second_pairs::<S>(left, right),
    ]
}

#[inline(always)]
fn first_pairs<S: Simd>(left: S::i32s, right: S::i32s) -> S::i32s {
    on_level!(Avx2, u8x32, __m256i, |left, right| _mm256_unpacklo_epi32(
        left, right
    ));
    left.zip_low(right)
}

#[inline(always)]
fn second_pairs<S: Simd>(left: S::i32s, right: S::i32s) -> S::i32s {
    on_level!(Avx2, u8x32, __m256i, |left, right| _mm256_unpackhi_epi32(
        left, right
    ));
    left.zip_high(right)
}

/// The pixels whose channels are the high bytes of two vectors in the order of [`side_by_side`].
#[inline(always)]
pub(super) fn high_bytes<S: Simd>([first, second]: [Pairs<S>; 2]) -> Lanes<S> {
    on_level!(Avx2, u8x32, __m256i, |first, second| {
        _mm256_packus_epi16(
            _mm256_srli_epi16::<8>(first),
            _mm256_srli_epi16::<8>(second),
        )
    });
    first.to_bytes().unzip_high(second.to_bytes()).bitcast()
}

/// The pixels whose channels are nearest to `even` and `odd` over 255, which are at most 255².
#[inline(always)]
pub(super) fn over_255<S: Simd>(even: Pairs<S>, odd: Pairs<S>) -> Lanes<S> {
    let (even, odd) = (even + 128, odd + 128);
    on_level!(Avx2, u8x32, __m256i, |even, odd| {
        let factor = _mm256_set1_epi16(257);
        let odd = _mm256_slli_epi16::<8>(_mm256_mulhi_epu16(odd, factor));
        _mm256_or_si256(_mm256_mulhi_epu16(even, factor), odd)
    });
    join_high::<S>(even + (even >> 8), odd + (odd >> 8))
}

/// Asks for the cache line at `pixel`, which may be any address. Elsewhere it does nothing.
#[inline(always)]
pub(super) fn prefetch<S: Simd>(simd: S, pixel: *const Pixel) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn hint(_sse2: Sse2, pixel: *const Pixel) {
                _mm_prefetch::<_MM_HINT_T0>(pixel.cast());
            }
        );
        hint(sse2, pixel);
    }
    let _ = (simd, pixel);
}
