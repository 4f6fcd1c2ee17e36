//! Games on SDL2, if they are only unsmoothed images and opaque rectangles on whole pixels.

use super::*;
use crate::games::play;
use crate::games::steps::{Draw, Form, Paint};

pub struct Canvas(Surface<'static>);

impl play::Surface for Canvas {
    fn image(picture: &Pixmap) -> Option<Self> {
        upload(picture, 1.0, !is_opaque(picture)).ok().map(Self)
    }

    fn canvas([width, height]: [u32; 2], _avx2: bool) -> Option<Self> {
        Surface::new(width, height, PixelFormatEnum::ARGB8888)
            .ok()
            .map(Self)
    }

    fn draw(&mut self, draw: &Draw, source: Option<&Self>) -> Option<()> {
        let plain = draw.transform.is_none()
            && draw.clip.is_none()
            && draw.composite().is_none()
            && draw.alpha == 1.0;
        let on_pixels = |area| whole(area).filter(|_| plain).map(rect);
        match draw.form {
            Form::Clear(area) => self
                .0
                .fill_rect(on_pixels(area)?, Color::RGBA(0, 0, 0, 0))
                .ok(),
            Form::Rect(area, Paint::Color([red, green, blue, 255])) => self
                .0
                .fill_rect(on_pixels(area)?, Color::RGB(red, green, blue))
                .ok(),
            Form::Image(_, cell, to) => match (on_pixels(to)?, rect(cell)) {
                (to, from) if to.size() == from.size() => {
                    source?.0.blit(from, &mut self.0, to).ok().map(drop)
                }
                (to, from) if !draw.smooth => {
                    source?.0.blit_scaled(from, &mut self.0, to).ok().map(drop)
                }
                _ => None,
            },
            _ => None,
        }
    }

    fn pixels(&mut self) -> Vec<u8> {
        self.0.with_lock(swap_red_and_blue)
    }
}
