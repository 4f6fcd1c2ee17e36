//! Where a picture goes in a window: in the middle, at a whole-number scale.

use tiny_skia::Pixmap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Fit {
    pub scale: u32,
    picture: [u32; 2],
    window: [u32; 2],
}

impl Fit {
    /// The largest scale that fits, or 1 if none does.
    pub fn new(picture: [u32; 2], window: [u32; 2]) -> Self {
        let scale = (window[0] / picture[0]).min(window[1] / picture[1]).max(1);
        Self {
            scale,
            picture,
            window,
        }
    }

    fn margin(self, axis: usize) -> u32 {
        self.window[axis].saturating_sub(self.picture[axis] * self.scale) / 2
    }

    /// The whole position under a point of the window, where the picture stands for `area`.
    pub fn position(self, point: [f64; 2], area: Option<[f64; 4]>) -> [f64; 2] {
        [0, 1].map(|axis| {
            let pixels = (point[axis] - f64::from(self.margin(axis))) / f64::from(self.scale);
            let side = f64::from(self.picture[axis]);
            let [start, length] = area.map_or([0.0, side], |it| [it[axis], it[axis + 2]]);
            (start + pixels * length / side).floor()
        })
    }

    /// Paints the window's `0RGB` pixels: the picture on white, as on a page, with black around it.
    pub fn paint(self, picture: &Pixmap, window: &mut [u32]) {
        let [scale, width, left, top] =
            [self.scale, self.window[0], self.margin(0), self.margin(1)].map(|it| it as usize);
        let (above, rest) = window.split_at_mut(top * width);
        above.fill(0);
        let pixels: &[[u8; 4]] = picture.data().as_chunks().0;
        let mut rows = pixels.chunks(picture.width() as usize);
        for band in rest.chunks_mut(width * scale) {
            let (first, others) = band.split_at_mut(width);
            first.fill(0);
            let row = rows.next().unwrap_or_default();
            for (to, &[red, green, blue, alpha]) in first[left..].chunks_mut(scale).zip(row) {
                let [red, green, blue] =
                    [red, green, blue].map(|it| it.saturating_add(255 - alpha));
                to.fill(u32::from_be_bytes([0, red, green, blue]));
            }
            others
                .chunks_mut(width)
                .for_each(|to| to.copy_from_slice(first));
        }
    }
}
