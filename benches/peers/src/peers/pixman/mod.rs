//! pixman, called directly: images and whole-pixel rectangles.

pub mod game;

use onionskin::tiny_skia::{ColorU8, IntRect, Pixmap};
use onionskin_benches::{
    BACKGROUND, Op, Paint, Player, Rgba, Source, Workload, is_opaque, placement, whole, xywh,
};
use pixman::{Box32, Color, Filter, FormatCode, Image, Operation, Repeat, Solid, Transform};

use super::{Modes, boxed, swap_red_and_blue};

type Bits = Image<'static, 'static>;

struct Pixman {
    canvas: Bits,
    images: Vec<Bits>,
    cells: Vec<(usize, IntRect)>,
    operation: Operation,
    color: Color,
    global_alpha: Option<Solid<'static>>,
}

pub fn modes(work: &Workload, _avx2: bool) -> Modes<'_> {
    boxed(Pixman::new(work))
}

impl Pixman {
    fn new(work: &Workload) -> Option<Self> {
        let state = work.state;
        let has = |op: &Op| match *op {
            Op::FillRect(area) => whole(area).is_some(),
            // It would sample beyond a source rectangle.
            Op::Stretch(..) | Op::Rotate(..) => {
                work.source == Source::Atlas || work.cells.len() == 1
            }
            Op::Clear | Op::Blit(..) | Op::Repaint(..) => true,
            _ => false,
        };
        let Paint::Solid([red, green, blue, alpha]) = state.paint else {
            return None;
        };
        if state.effect.is_some() || !work.ops().all(has) {
            return None;
        }
        let [width, height] = work.size;
        let mut canvas = Image::new(FormatCode::A8R8G8B8, width as _, height as _, true).ok()?;
        fill(
            &mut canvas,
            Operation::Src,
            color(BACKGROUND),
            [0, 0, width as _, height as _],
        );
        let sprites = work.sprites();
        let on_pixels = work
            .ops()
            .any(|op| matches!(*op, Op::Stretch(_, to) if whole(to).is_some()));
        let upload = |sprite: &Pixmap| {
            let mut image = upload(sprite);
            // Padding keeps the edge of a scaled image solid; without it the edge is smoothed.
            image.set_repeat(if on_pixels { Repeat::Pad } else { Repeat::None });
            image
                .set_filter(filter(state.smooth), &[])
                .expect("a plain filter");
            image
        };
        Some(Self {
            canvas,
            images: sprites.images.iter().map(upload).collect(),
            cells: sprites.cells,
            operation: operation(state.composite)?,
            color: color([
                red,
                green,
                blue,
                (f64::from(alpha) * state.alpha).round() as u8,
            ]),
            global_alpha: (state.alpha < 1.0)
                .then(|| Solid::new([state.alpha; 4]).expect("memory")),
        })
    }

    fn composite(&mut self, image: usize, from: (i32, i32), [x, y, width, height]: [i32; 4]) {
        let (source, mask) = (&self.images[image], self.global_alpha.as_deref());
        let (to, size) = ((x, y), (width, height));
        self.canvas
            .composite32(self.operation, source, mask, from, (0, 0), to, size);
    }
}

/// Gives `image` the transform that puts its `cell` where `matrix` takes a cell at the origin.
/// Returns the rectangle to composite.
fn place(image: &mut Bits, cell: [i32; 4], [a, b, c, d, e, f]: [f64; 6]) -> Option<[i32; 4]> {
    let [from_x, from_y, w, h] = cell.map(f64::from);
    let span = |start: f64, p: f64, q: f64| {
        let low = (start + p.min(0.0) + q.min(0.0) + 1e-9).floor();
        (low, (start + p.max(0.0) + q.max(0.0) - 1e-9).ceil() - low)
    };
    let ((left, width), (top, height)) = (span(e, a * w, c * h), span(f, b * w, d * h));
    let (x, y, det) = (left - e, top - f, a * d - b * c);
    let inverse = Transform::new([
        [d / det, -c / det, (d * x - c * y) / det + from_x],
        [-b / det, a / det, (a * y - b * x) / det + from_y],
        [0.0, 0.0, 1.0],
    ]);
    image.set_transform(inverse).ok()?;
    Some([left, top, width, height].map(|value| value as i32))
}

fn filter(smooth: bool) -> Filter {
    if smooth {
        Filter::Bilinear
    } else {
        Filter::Nearest
    }
}

impl Player for Pixman {
    fn play(&mut self, batch: &[Op]) {
        for &op in batch {
            match op {
                Op::Clear => {
                    let all = [0, 0, self.canvas.width() as _, self.canvas.height() as _];
                    fill(&mut self.canvas, Operation::Src, color([0; 4]), all);
                }
                Op::Blit(cell, [x, y]) => {
                    let (image, cell) = self.cells[cell];
                    let [left, top, width, height] = xywh(cell);
                    self.composite(image, (left, top), [x, y, width, height]);
                }
                Op::FillRect(area) => {
                    let area = area.map(|value| value as i32);
                    fill(&mut self.canvas, self.operation, self.color, area);
                }
                Op::Repaint(area, rgba) => {
                    fill(&mut self.images[0], Operation::Src, color(rgba), xywh(area));
                }
                _ => {
                    let (image, cell, matrix) = placement(op, &self.cells).expect("an image");
                    let to = place(&mut self.images[image], xywh(cell), matrix).expect("memory");
                    self.composite(image, (0, 0), to);
                }
            }
        }
    }

    fn picture(&mut self) -> Vec<u8> {
        download(&self.canvas)
    }
}

fn download(canvas: &Bits) -> Vec<u8> {
    let (width, height) = (canvas.width(), canvas.height());
    let mut words = vec![0; width * height];
    let format = FormatCode::A8R8G8B8;
    let size = (width as i32, height as i32);
    Image::from_slice_mut(format, width, height, &mut words, width * 4, false)
        .expect("memory")
        .composite32(Operation::Src, canvas, None, (0, 0), (0, 0), (0, 0), size);
    swap_red_and_blue(
        &words
            .iter()
            .flat_map(|word| word.to_le_bytes())
            .collect::<Vec<_>>(),
    )
}

fn upload(sprite: &Pixmap) -> Bits {
    let (width, height) = (sprite.width() as usize, sprite.height() as usize);
    let bytes = swap_red_and_blue(sprite.data());
    let words: Vec<_> = bytes
        .as_chunks()
        .0
        .iter()
        .map(|&pixel| u32::from_le_bytes(pixel))
        .collect();
    let format = if is_opaque(sprite) {
        FormatCode::X8R8G8B8
    } else {
        FormatCode::A8R8G8B8
    };
    Image::from_slice_mut(format, width, height, words.leak(), width * 4, false).expect("memory")
}

fn fill(image: &mut Bits, operation: Operation, color: Color, [x1, y1, width, height]: [i32; 4]) {
    let area = Box32 {
        x1,
        y1,
        x2: x1 + width,
        y2: y1 + height,
    };
    image
        .fill_boxes(operation, color, &[area])
        .expect("pixman fills");
}

fn color([red, green, blue, alpha]: Rgba) -> Color {
    let pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    [pixel.red(), pixel.green(), pixel.blue(), alpha]
        .map(|level| u16::from(level) * 257)
        .into()
}

fn operation(composite: Option<&str>) -> Option<Operation> {
    Some(match composite {
        None => Operation::Over,
        Some("copy") => Operation::Src,
        Some("destination-over") => Operation::OverReverse,
        Some("screen") => Operation::Screen,
        Some("lighter") => Operation::Add,
        Some("multiply") => Operation::Multiply,
        Some("destination-out") => Operation::OutReverse,
        Some("source-atop") => Operation::Atop,
        Some("overlay") => Operation::Overlay,
        Some("color-dodge") => Operation::ColorDodge,
        Some("hue") => Operation::HslHue,
        Some(_) => return None,
    })
}
