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

/// How many numbers or pixels after `start` is the next that begins a cache line.
#[inline(always)]
pub(crate) fn to_cache_line<T>(start: *const T) -> usize {
    start.addr().wrapping_neg() % 64 / size_of::<T>()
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

/// The vector at `at` in `pixels`. A 32-bit index makes the range check one comparison.
#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, pixels: &[Pixel], at: u32) -> Lanes<S> {
    S::u8s::from_slice(
        simd,
        pixels[at as usize..at as usize + lanes::<S>()].as_flattened(),
    )
    .bitcast()
}

#[inline(always)]
pub(crate) fn store<S: Simd>(vector: Lanes<S>, pixels: &mut [Pixel], at: u32) {
    vector
        .to_bytes()
        .store_slice(pixels[at as usize..at as usize + lanes::<S>()].as_flattened_mut());
}

/// Writes the first `count` lanes of `vector` to `pixels`, which have room for all of them.
#[inline(always)]
pub(crate) fn store_leading<S: Simd>(vector: Lanes<S>, count: usize, pixels: &mut [Pixel]) {
    // On AVX2 the compiler would turn `leading` into a masked store, which AMD processors do slowly.
    const STEP: [[u32; MOST_LANES]; 2] = [[u32::MAX; _], [0; _]];
    let (simd, from) = (vector.token(), MOST_LANES.saturating_sub(count));
    let mask = match lanes::<S>() {
        MOST_LANES => leading(simd, count),
        n => Lanes::<S>::from_slice(simd, &STEP.as_flattened()[from..from + n]),
    };
    store::<S>(choose::<S>(mask, vector, load(simd, pixels, 0)), pixels, 0);
}

/// The first vector of `pixels`, with zeros past their end.
#[inline(always)]
pub(crate) fn load_partly<S: Simd>(simd: S, pixels: &[Pixel]) -> Lanes<S> {
    if pixels.len() >= lanes::<S>() {
        load(simd, pixels, 0)
    } else {
        load(simd, &padded(pixels), 0)
    }
}

/// Writes as much of `vector` as fits in `pixels`.
#[inline(always)]
pub(crate) fn store_partly<S: Simd>(vector: Lanes<S>, pixels: &mut [Pixel]) {
    if pixels.len() >= lanes::<S>() {
        return store::<S>(vector, pixels, 0);
    }
    let mut spare = [Pixel::default(); MOST_LANES];
    store::<S>(vector, &mut spare, 0);
    copy_few(&spare, pixels);
}

#[inline(always)]
fn padded<T: Copy + Default>(few: &[T]) -> [T; MOST_LANES] {
    let mut all = [T::default(); MOST_LANES];
    copy_few(few, &mut all);
    all
}

/// The rare copy at the very end of a buffer. It must not become a call, even to `memcpy`: a call
/// anywhere in a loop makes the compiler keep that loop's vectors in memory.
#[inline(always)]
fn copy_few<T: Copy>(from: &[T], to: &mut [T]) {
    for (to, from) in to.iter_mut().zip(from) {
        *to = std::hint::black_box(*from);
    }
}

/// The first of `bytes`, one to a lane, with zeros past their end.
#[inline(always)]
pub(crate) fn widen<S: Simd>(simd: S, bytes: &[u8]) -> Lanes<S> {
    let bytes = match bytes.first_chunk() {
        Some(whole) => *whole,
        None => padded(bytes),
    };
    let blocks = S::u8s::block_splat(bytes.simd_into(simd));
    let spread: Lanes<S> = blocks
        .swizzle_dyn_within_blocks(counting(simd).to_bytes())
        .bitcast();
    spread & 255
}

/// The low byte of each lane, followed by any bytes.
#[inline(always)]
pub(crate) fn narrow<S: Simd>(vector: Lanes<S>) -> [u8; MOST_LANES] {
    let pairs: Pairs<S> = vector.bitcast();
    let halved = pairs.unzip_low(pairs).to_bytes();
    let mut bytes = [0; MOST_LANES];
    bytes.copy_from_slice(&halved.unzip_low(halved).as_slice()[..MOST_LANES]);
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

/// `pixels` at `alpha`, which is the same for all and mostly 255.
#[inline(always)]
pub(crate) fn faded<S: Simd>(pixels: Lanes<S>, alpha: u8) -> Lanes<S> {
    match alpha {
        255 => pixels,
        _ => scale::<S>(
            pixels,
            Pairs::<S>::splat(pixels.token(), u16::from(alpha) + 1),
        ),
    }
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

/// The operator that replaces what is below. With no arithmetic at all, the compiler would take the
/// vector for a block of bytes, and keep it in memory.
#[inline(always)]
pub(crate) fn instead<S: Simd>(source: Lanes<S>) -> Lanes<S> {
    source | 0
}

/// Paints `source` over the vector at `at` in `pixels`.
#[inline(always)]
pub(crate) fn paint_over<S: Simd>(source: Lanes<S>, pixels: &mut [Pixel], at: u32) {
    store::<S>(
        over::<S>(source, load(source.token(), pixels, at)),
        pixels,
        at,
    );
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
