//! The vector operations that the kernels are made of, a pixel to a 32-bit lane.
//!
//! Everything here is `inline(always)`, so that it is compiled for its caller's instruction set.

use fearless_simd::prelude::*;

use crate::Pixel;

/// The most lanes that any instruction set has.
pub(crate) const MOST_LANES: usize = 16;

/// Pixels, or one number for each.
pub(crate) type Lanes<S> = <S as Simd>::u32s;

/// Two channels of each pixel, with room to multiply them.
pub(crate) type Pairs<S> = <S as Simd>::u16s;

#[inline(always)]
pub(crate) fn lanes<S: Simd>() -> usize {
    Lanes::<S>::LEN
}

/// Runs `work` in a function of its own that is compiled for `simd`.
#[inline(never)]
pub(crate) fn outlined<S: Simd, R>(simd: S, work: impl FnOnce() -> R) -> R {
    simd.vectorize(work)
}

/// 0, 1, 2 and so on.
#[inline(always)]
pub(crate) fn counting<S: Simd>(simd: S) -> S::i32s {
    S::i32s::from_fn(simd, |lane| lane as i32)
}

/// All ones in the first `count` lanes and zero in the rest.
#[inline(always)]
pub(crate) fn leading<S: Simd>(simd: S, count: usize) -> Lanes<S> {
    ((counting(simd) - count as i32) >> 31).bitcast()
}

#[inline(always)]
pub(crate) fn splat<S: Simd>(simd: S, pixel: Pixel) -> Lanes<S> {
    Lanes::<S>::splat(simd, u32::from_le_bytes(pixel))
}

/// The first vector of `pixels`, with zeros past their end.
#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, pixels: &[Pixel]) -> Lanes<S> {
    match pixels.get(..lanes::<S>()) {
        Some(whole) => S::u8s::from_slice(simd, whole.as_flattened()).bitcast(),
        None => S::u8s::from_slice(simd, padded(pixels)[..lanes::<S>()].as_flattened()).bitcast(),
    }
}

/// Writes as much of `vector` as fits in `pixels`.
#[inline(always)]
pub(crate) fn store<S: Simd>(vector: Lanes<S>, pixels: &mut [Pixel]) {
    match pixels.get_mut(..lanes::<S>()) {
        Some(whole) => vector.to_bytes().store_slice(whole.as_flattened_mut()),
        None => {
            let mut spare = [Pixel::default(); MOST_LANES];
            vector
                .to_bytes()
                .store_slice(spare[..lanes::<S>()].as_flattened_mut());
            truncated(&spare, pixels);
        }
    }
}

#[cold]
#[inline(never)]
fn padded<T: Copy + Default>(few: &[T]) -> [T; MOST_LANES] {
    std::array::from_fn(|lane| few.get(lane).copied().unwrap_or_default())
}

#[cold]
#[inline(never)]
fn truncated(all: &[Pixel; MOST_LANES], few: &mut [Pixel]) {
    few.copy_from_slice(&all[..few.len()]);
}

/// The first of `bytes`, one to a lane, with zeros past their end.
#[inline(always)]
pub(crate) fn widen<S: Simd>(simd: S, bytes: &[u8]) -> Lanes<S> {
    let bytes = bytes
        .first_chunk()
        .copied()
        .unwrap_or_else(|| padded(bytes));
    let blocks = S::u8s::block_splat(bytes.simd_into(simd));
    let spread: Lanes<S> = blocks
        .swizzle_dyn_within_blocks(counting(simd).to_bytes())
        .bitcast();
    spread & 255
}

/// The low byte of each lane.
#[inline(always)]
pub(crate) fn narrow<S: Simd>(vector: Lanes<S>) -> [u8; MOST_LANES] {
    let mut bytes = [0; MOST_LANES];
    for (byte, lane) in bytes.iter_mut().zip(vector.as_slice()) {
        *byte = *lane as u8;
    }
    bytes
}

/// The pixels at `indices`, which are all in range.
#[inline(always)]
pub(crate) fn gather<S: Simd>(pixels: &[Pixel], indices: S::i32s) -> Lanes<S> {
    let mut gathered: Lanes<S> = indices.bitcast();
    for lane in gathered.as_mut_slice() {
        *lane = u32::from_le_bytes(pixels[*lane as usize]);
    }
    gathered
}

/// For each lane of `indices`, that lane of `vector`.
#[inline(always)]
pub(crate) fn permute<S: Simd>(vector: Lanes<S>, indices: S::i32s) -> Lanes<S> {
    #[cfg(target_arch = "x86_64")]
    if let fearless_simd::Level::Avx2(avx2) = vector.token().level() {
        // AVX2 moves whole lanes in one instruction, and bytes in six.
        fearless_simd::kernel!(
            #[inline(always)]
            fn permute_lanes(avx2: Avx2, vector: &[u32], indices: &[i32]) -> [u32; 8] {
                let vector = fearless_simd::u32x8::from_slice(avx2, vector);
                let indices = fearless_simd::i32x8::from_slice(avx2, indices);
                bytemuck::cast(std::arch::x86_64::_mm256_permutevar8x32_epi32(
                    vector.into(),
                    indices.into(),
                ))
            }
        );
        let moved = permute_lanes(avx2, vector.as_slice(), indices.as_slice());
        return Lanes::<S>::from_slice(vector.token(), &moved);
    }
    vector.swizzle_dyn((indices * 0x0404_0404 + 0x0302_0100).to_bytes())
}

/// The running sum of `changes` on top of `before`, and its last lane in every lane.
#[inline(always)]
pub(crate) fn running_sum<S: Simd>(changes: S::i32s, before: S::i32s) -> (S::i32s, S::i32s) {
    let simd = changes.token();
    let mut sums = changes + changes.shift_elements_right::<1>(0);
    sums += sums.shift_elements_right::<2>(0);
    if lanes::<S>() > 4 {
        sums += sums.shift_elements_right::<4>(0);
    }
    if lanes::<S>() > 8 {
        sums += sums.shift_elements_right::<8>(0);
    }
    let last = permute::<S>(
        sums.bitcast(),
        S::i32s::splat(simd, lanes::<S>() as i32 - 1),
    );
    (sums + before, last.bitcast::<S::i32s>() + before)
}

/// Red and blue, then green and alpha.
#[inline(always)]
pub(crate) fn split<S: Simd>(pixels: Lanes<S>) -> [Pairs<S>; 2] {
    let pairs: Pairs<S> = pixels.bitcast();
    [pairs & 255, pairs >> 8]
}

/// The pixels whose channels are the high bytes of `even` and `odd`: the inverse of [`split`]
/// after a multiplication by 256.
#[inline(always)]
pub(crate) fn join_high<S: Simd>(even: Pairs<S>, odd: Pairs<S>) -> Lanes<S> {
    ((even >> 8) | (odd & 0xff00)).bitcast()
}

/// A number below 65,536 for each pixel, ready to multiply its channels.
#[inline(always)]
pub(crate) fn twice<S: Simd>(numbers: Lanes<S>) -> Pairs<S> {
    (numbers | (numbers << 16)).bitcast()
}

/// Each pixel's alpha, ready to multiply its channels.
#[inline(always)]
pub(crate) fn alphas<S: Simd>(pixels: Lanes<S>) -> Pairs<S> {
    let [_, odd] = split::<S>(pixels);
    let picks = Lanes::<S>::from_fn(pixels.token(), |lane| {
        0x0302_0302 + 0x0404_0404 * (lane as u32 % 4)
    });
    odd.swizzle_dyn_within_blocks(picks.to_bytes())
}

/// Every channel times `factors`, which run to 256, over 256.
#[inline(always)]
pub(crate) fn scale<S: Simd>(pixels: Lanes<S>, factors: Pairs<S>) -> Lanes<S> {
    let [even, odd] = split::<S>(pixels);
    join_high::<S>(even * factors, odd * factors)
}

/// `pixels` faded by `coverage`, which runs to 255.
#[inline(always)]
pub(crate) fn fade<S: Simd>(pixels: Lanes<S>, coverage: Lanes<S>) -> Lanes<S> {
    scale::<S>(pixels, twice::<S>(coverage) + 1)
}

/// Channel by channel, stopping at 255.
#[inline(always)]
pub(crate) fn add<S: Simd>(a: Lanes<S>, b: Lanes<S>) -> Lanes<S> {
    a.to_bytes().saturating_add(b.to_bytes()).bitcast()
}

/// Source-over, as Chromium does it. A clear source leaves `below` exactly as it was, which is
/// what lets kernels write whole vectors past the end of a row.
#[inline(always)]
pub(crate) fn over<S: Simd>(source: Lanes<S>, below: Lanes<S>) -> Lanes<S> {
    let rest = Pairs::<S>::splat(source.token(), 256) - alphas::<S>(source);
    add::<S>(source, scale::<S>(below, rest))
}

/// Paints `source` over the first vector of `pixels`.
#[inline(always)]
pub(crate) fn paint_over<S: Simd>(source: Lanes<S>, pixels: &mut [Pixel]) {
    store::<S>(over::<S>(source, load(source.token(), pixels)), pixels);
}

/// `a` where `mask` has ones and `b` where it has zeros.
#[inline(always)]
pub(crate) fn choose<S: Simd>(mask: Lanes<S>, a: Lanes<S>, b: Lanes<S>) -> Lanes<S> {
    (a & mask) | (b & !mask)
}

/// Red, green, blue and alpha, each from 0 to 255.
#[inline(always)]
pub(crate) fn to_channels<S: Simd>(pixels: Lanes<S>) -> [S::f32s; 4] {
    [
        channel::<S>(pixels),
        channel::<S>(pixels >> 8),
        channel::<S>(pixels >> 16),
        channel::<S>(pixels >> 24),
    ]
}

#[inline(always)]
fn channel<S: Simd>(pixels: Lanes<S>) -> S::f32s {
    (pixels & 255).bitcast::<S::i32s>().to_float()
}

/// The nearest premultiplied pixels to channels that run to 255 and are not NaN.
#[inline(always)]
pub(crate) fn from_channels<S: Simd>([red, green, blue, alpha]: [S::f32s; 4]) -> Lanes<S> {
    let alpha = alpha.max(0.0).min(255.0);
    let pixels = byte::<S>(red, alpha)
        | (byte::<S>(green, alpha) << 8)
        | (byte::<S>(blue, alpha) << 16)
        | (byte::<S>(alpha, alpha) << 24);
    pixels.bitcast()
}

#[inline(always)]
fn byte<S: Simd>(channel: S::f32s, most: S::f32s) -> S::i32s {
    (channel.max(0.0).min(most) + 0.5).to_int()
}
