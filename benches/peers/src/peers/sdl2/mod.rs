//! SDL2's software blitter: one surface a sprite, with and without run-length encoding.

pub mod game;

use onionskin::tiny_skia::{IntRect, Pixmap};
use onionskin_benches::{BACKGROUND, Op, Paint, Player, Workload, is_opaque, whole, xywh};
use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::rect::Rect;
use sdl2::render::BlendMode;
use sdl2::surface::Surface;

use super::{Modes, boxed, swap_red_and_blue};

struct Sdl2 {
    canvas: Surface<'static>,
    images: Vec<Surface<'static>>,
    cells: Vec<(usize, IntRect)>,
    color: Color,
}

pub fn modes(work: &Workload, _avx2: bool) -> Modes<'_> {
    let state = work.state;
    let Paint::Solid(color) = state.paint else {
        return Vec::new();
    };
    let has = |op: &Op| match *op {
        Op::Clear | Op::Blit(..) => true,
        Op::Stretch(_, area) => !state.smooth && whole(area).is_some(),
        Op::FillRect(area) => color[3] == 255 && state.alpha == 1.0 && whole(area).is_some(),
        _ => false,
    };
    if state.effect.is_some() || state.composite.is_some() || !work.ops().all(has) {
        return Vec::new();
    }
    boxed([true, false].map(|rle| Sdl2::new(work, color, rle).expect("SDL2 makes surfaces")))
}

impl Sdl2 {
    fn new(work: &Workload, color: [u8; 4], rle: bool) -> Result<Self, String> {
        let mut canvas = Surface::new(work.size[0], work.size[1], PixelFormatEnum::ARGB8888)?;
        canvas.fill_rect(None, <(_, _, _, _)>::from(BACKGROUND).into())?;
        let sprites = work.sprites();
        let images = sprites
            .images
            .iter()
            .map(|sprite| upload(sprite, work.state.alpha, rle))
            .collect::<Result<_, _>>()?;
        let color = <(_, _, _, _)>::from(color).into();
        Ok(Self {
            canvas,
            images,
            cells: sprites.cells,
            color,
        })
    }
}

fn upload(sprite: &Pixmap, alpha: f64, rle: bool) -> Result<Surface<'static>, String> {
    let mut image = Surface::new(sprite.width(), sprite.height(), PixelFormatEnum::ARGB8888)?;
    let straight = swap_red_and_blue(&onionskin::to_rgba_image(sprite));
    image.with_lock_mut(|pixels| pixels.copy_from_slice(&straight));
    image.set_alpha_mod((alpha * 255.0).round() as u8);
    if rle {
        image.enable_RLE();
    } else if is_opaque(sprite) && alpha == 1.0 {
        image.set_blend_mode(BlendMode::NONE)?;
    }
    Ok(image)
}

fn rect([x, y, width, height]: [i32; 4]) -> Rect {
    Rect::new(x, y, width as u32, height as u32)
}

impl Player for Sdl2 {
    fn play(&mut self, batch: &[Op]) {
        let canvas = &mut self.canvas;
        for &op in batch {
            let drawn = match op {
                Op::Clear => canvas.fill_rect(None, Color::RGBA(0, 0, 0, 0)),
                Op::Blit(cell, [x, y]) => {
                    let (image, cell) = self.cells[cell];
                    let to = Rect::new(x, y, cell.width(), cell.height());
                    self.images[image]
                        .blit(rect(xywh(cell)), canvas, to)
                        .map(drop)
                }
                Op::Stretch(cell, to) => {
                    let (image, cell) = self.cells[cell];
                    let to = whole(to).map(rect);
                    self.images[image]
                        .blit_scaled(rect(xywh(cell)), canvas, to)
                        .map(drop)
                }
                Op::FillRect(area) => canvas.fill_rect(whole(area).map(rect), self.color),
                _ => unreachable!("{op:?} was declined"),
            };
            drawn.expect("SDL2 draws");
        }
    }

    fn picture(&mut self) -> Vec<u8> {
        self.canvas.with_lock(swap_red_and_blue)
    }
}
