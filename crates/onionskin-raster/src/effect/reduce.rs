//! Halving a picture: one step of a mipmap.

use tiny_skia::Pixmap;

use crate::Pixel;

/// The mean of each 2 by 2 block. Along a side of odd length, three pixels weigh 1, 2 and 1, so
/// that the last one counts too.
pub(crate) fn halve(pixmap: &Pixmap) -> Pixmap {
    let (width, height) = (pixmap.width() as usize, pixmap.height() as usize);
    let Some(mut half) = Pixmap::new((pixmap.width() / 2).max(1), (pixmap.height() / 2).max(1))
    else {
        return pixmap.clone();
    };
    let taps = |index: usize, size: usize| {
        [0, 1, 1, 2 * (size % 2)].map(|step| (2 * index + step).min(size - 1))
    };
    let mut sums = vec![0u16; width * 4];
    let row_bytes = half.width() as usize * 4;
    for (y, out) in half.data_mut().chunks_exact_mut(row_bytes).enumerate() {
        sums.fill(0);
        for row in taps(y, height) {
            for (sum, &byte) in sums.iter_mut().zip(&pixmap.data()[row * width * 4..]) {
                *sum += u16::from(byte);
            }
        }
        let columns = sums.as_chunks::<4>().0;
        let out: &mut [Pixel] = out.as_chunks_mut().0;
        for (x, pixel) in out.iter_mut().enumerate() {
            let [a, b, c, d] = taps(x, width).map(|column| columns[column]);
            *pixel = std::array::from_fn(|i| ((a[i] + b[i] + c[i] + d[i]) >> 4) as u8);
        }
    }
    half
}
